-- The laws of `FiniteSets`, for Lean's own hash sets.
instance : FiniteSets (Std.ExtHashSet Site) where
  univ := .ofList ((List.finRange _).flatMap fun x => (List.finRange _).map fun y => (x, y))
  filter p _ s := s.filter (p ·)
  card s := s.size
  mem_univ a := by simp only [Std.ExtHashSet.mem_ofList, List.contains_iff_mem, List.mem_flatMap, List.mem_map, List.mem_finRange, true_and]; exact ⟨_, _, rfl⟩
  mem_filter := by simp
  mem_insert := by grind [Std.ExtHashSet.insert_eq_insert]
  mem_union := Std.ExtHashSet.mem_union_iff
  mem_sdiff := Std.ExtHashSet.mem_diff_iff
  eq_empty := Std.ExtHashSet.eq_empty_iff_forall_not_mem
  card_empty := Std.ExtHashSet.size_empty
  card_insert h := by simp [Std.ExtHashSet.size_insert, h]

example : AmyEnsures (Std.ExtHashSet Site) 4 := result.1
