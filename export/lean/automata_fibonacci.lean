theorem isFibonacci_iff (z : Int) : isFibonacci z = true ↔ Accepts .fibonacci (singleOne 1) [z] := by
  have occurs : ∀ terms k, isFibonacci.occurs z (fibonacciAt k) (fibonacciAt (k + 1)) terms = true ↔
      ∃ j, k ≤ j ∧ j < k + terms ∧ z = fibonacciAt j := fun terms => by
    induction terms with
    | zero => simp [isFibonacci.occurs]; omega
    | succ terms ih =>
      intro k
      have := ih (k + 1)
      rw [fibonacciAt, Int.natCast_add, Int.add_comm] at this
      simp only [isFibonacci.occurs, Bool.or_eq_true, beq_iff_eq, this]
      exact ⟨by grind, fun ⟨j, _, _, eq⟩ => if same : j = k then .inl (same ▸ eq.symm) else .inr ⟨j, by omega, by omega, eq⟩⟩
  have large : ∀ j, 2 ^ (j / 2) ≤ fibonacciAt j ∧ fibonacciAt j ≤ fibonacciAt (j + 1) := fun j => by
    induction j using fibonacciAt.induct with
    | case1 | case2 => decide
    | case3 j _ ih => simp only [show (j + 1 + 1) / 2 = j / 2 + 1 by omega, Nat.succ_eq_add_one, fibonacciAt]; omega
  refine (occurs _ 0).trans (.trans (exists_congr fun j => ?_) (accepts_singleOne (by decide) 1 z).symm)
  refine ⟨fun h => ⟨Nat.mod_one j, h.2.2⟩, fun ⟨_, (eq : z = fibonacciAt j)⟩ => ⟨by omega, ?_, eq⟩⟩
  have := (Nat.le_log2 (by have := Nat.two_pow_pos (j / 2); have := large j; omega)).mpr (large j).1
  rw [eq, Int.natAbs_natCast]; omega
