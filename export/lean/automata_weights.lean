/-! ## Numbers with a single 1 -/

theorem accepts_singleOne {D : Digits} (proper : 2 ≤ D.size) (stride : Nat) (z : Int) :
    Accepts D (singleOne stride) [z] ↔ ∃ j, j % stride = 0 ∧ z = D.weight j := by
  have next : ∀ s d, (singleOne stride).step (s + 1) [d] =
      if d = 0 then (if s = 0 then 1 else s % stride + 2) else if d = 1 ∧ s = 0 then 2 else 0 := by
    simp [Automaton.step, singleOne]
  have zeros : ∀ k r x, x < D.weight k → ((singleOne stride).run D k (r % stride + 2) [x] = true ↔ x = 0 ∧ (r + k) % stride = 0) := by
    intro k
    induction k with
    | zero => simp +contextual [D.weight_zero, Automaton.run, singleOne]
    | succ k ih =>
      intro r x _
      have positive := D.weight_pos proper k
      simp only [run_succ, tops, rests, List.map, next, Nat.div_eq_zero_iff_lt positive, Nat.succ_ne_zero, and_false, if_false]
      split
      · rw [Nat.mod_add_mod, Nat.mod_eq_of_lt (a := x) ‹_›, ih _ _ ‹_›, Nat.add_assoc, Nat.add_comm 1]
      · simp [run_dead]; omega
  have grows : ∀ j k, j < k → D.weight j < D.weight k := fun j k less => by
    induction less with
    | refl => exact (D.weight_grows proper j).2
    | step _ ih => exact Nat.lt_trans ih (D.weight_grows proper _).2
  have all : ∀ k x, x < D.weight k → ((singleOne stride).run D k 1 [x] = true ↔ ∃ j, j % stride = 0 ∧ x = D.weight j) := by
    intro k
    induction k with
    | zero =>
      intro x less
      refine iff_of_false (by simp [Automaton.run, singleOne]) fun ⟨j, _, _⟩ => ?_
      have := D.weight_pos proper j; have := D.weight_zero; omega
    | succ k ih =>
      intro x less
      have positive := D.weight_pos proper k
      simp only [run_succ, tops, rests, List.map, next 0, Nat.div_eq_zero_iff_lt positive, and_true, if_true]
      split
      · rw [Nat.mod_eq_of_lt ‹_›, ih _ ‹_›]
      have only : (∃ j, j % stride = 0 ∧ x = D.weight j) ↔ x = D.weight k ∧ k % stride = 0 :=
        ⟨fun ⟨j, fits, eq⟩ => by
          obtain rfl : j = k := by have := grows j k; have := grows (k + 1) j; by_cases j = k + 1 <;> grind
          exact ⟨eq, fits⟩, fun h => ⟨k, h.2, h.1⟩⟩
      have parts := Nat.div_add_mod x (D.weight k)
      have rest := zeros k 0 _ (Nat.mod_lt x positive)
      simp only [Nat.zero_mod, Nat.zero_add] at rest
      rw [only]
      split
      · rename_i one; rw [rest]; rw [one] at parts; omega
      · rename_i other; exact iff_of_false (by simp [run_dead]) fun h => other (by rw [h.1, Nat.div_self positive])
  refine (all _ z.toNat (short_sum proper _ (.head _))).trans (exists_congr fun j => ?_)
  have := D.weight_pos proper j
  omega
