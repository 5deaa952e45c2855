theorem isPower_iff (b stride : Nat) (base : Int) (h : 2 ≤ b ∧ 0 < stride ∧ base = (b ^ stride : Nat)) (z : Int) :
    isPower z base = true ↔ Accepts (.base b) (singleOne stride) [z] := by
  obtain ⟨proper, positive, rfl⟩ := h
  simp only [accepts_singleOne (D := .base b) proper, isPower, List.any_eq_true, List.mem_range, beq_iff_eq, Digits.weight,
    ← Int.natCast_pow, ← Nat.pow_mul]
  refine ⟨fun ⟨k, _, eq⟩ => ⟨stride * k, Nat.mul_mod_right _ _, eq.symm⟩, fun ⟨j, multiple, eq⟩ => ?_⟩
  refine ⟨j / stride, ?_, by rw [Nat.mul_div_cancel' (Nat.dvd_of_mod_eq_zero multiple), eq]⟩
  have := (Nat.le_log2 (Nat.ne_of_gt (Nat.pow_pos (by omega)))).mpr (Nat.pow_le_pow_left proper j)
  have := Nat.div_le_self j stride
  rw [eq, Int.natAbs_natCast]; omega
