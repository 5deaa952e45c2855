/-! ## Laws, of which the certificate gives instances -/

theorem some_witness (P : Int → Prop) : ∃ w, (∃ i, P i) → P w :=
  (Classical.em (∃ i, P i)).elim (fun ⟨w, h⟩ => ⟨w, fun _ => h⟩) fun none => ⟨0, (absurd · none)⟩

theorem all_witness (P : Int → Prop) : ∃ w, P w → ∀ i, P i :=
  (some_witness (¬ P ·)).imp fun _ h holds i => Classical.byContradiction fun fails => h ⟨i, fails⟩ holds

theorem some_at (P : Int → Prop) (i : Int) : P i → ∃ i, P i := (⟨i, ·⟩)
theorem all_at (P : Int → Prop) (i : Int) : (∀ i, P i) → P i := (· i)

theorem remainder_bounds (a m : Int) (h : 0 < m) : 0 ≤ remainder a m ∧ remainder a m < m := by
  rw [remainder, if_neg (by omega)]; exact ⟨Int.fmod_nonneg_of_pos a h, Int.fmod_lt_of_pos a h⟩

theorem remainder_is (a m q : Int) (h : 0 ≤ a - q * m ∧ a - q * m < m) : remainder a m = a - q * m := by
  rw [remainder, if_neg (by omega), Int.fmod_eq_emod_of_nonneg a (by omega), ← Int.emod_eq_of_lt h.1 h.2, Int.sub_mul_emod_self_right]

theorem times_number (u v k : Int) (h : u = k) : u * v = k * v := h ▸ rfl

theorem times_sum (u v k x rest : Int) (h : u = k * x + rest) : u * v = k * (x * v) + rest * v := by
  rw [h, Int.add_mul, Int.mul_assoc]

theorem choice_cases (c : Prop) [Decidable c] (a b : Int) :
    (c → (if c then a else b) = a) ∧ (c ∨ (if c then a else b) = b) := by split <;> simp [*]
