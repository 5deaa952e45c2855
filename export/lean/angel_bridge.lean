/-! ## From `Survives` to a strategy -/

theorem burned_length (A : AngelStrategy) (D : DevilStrategy) : ∀ m, (play A D m).burned.length = m
  | 0 => rfl
  | m + 1 => by simp [play, burned_length A D m]

theorem current_succ (A : AngelStrategy) (D : DevilStrategy) (m : Nat) :
    current (play A D (m + 1)) = A (play A D m).visited (play A D (m + 1)).burned := by
  simp [current, play]

/-- She always jumps to a square from which she survives the rest. -/
theorem Survives.finiteAngelWins {p n : Nat} {Free : Point → Prop} (h : Survives p 1 n 1 origin Free) : FiniteAngelWins p n := by
  let Good (visited : List Point) (burned : List (Option Point)) (v : Point) : Prop :=
    Jump p (visited.getLastD origin) v ∧ some v ∉ burned ∧ Survives p 1 (n - burned.length) 1 v (some · ∉ burned)
  let A : AngelStrategy := fun visited burned => Classical.epsilon (Good visited burned)
  refine ⟨A, fun D => ?_⟩
  have step : ∀ m < n, Survives p 1 (n - m) 1 (current (play A D m)) (some · ∉ (play A D m).burned) →
      Good (play A D m).visited (play A D (m + 1)).burned (current (play A D (m + 1))) := fun m hm alive => by
    rw [show n - m = n - (m + 1) + 1 by omega] at alive
    have ⟨v, jump, old, new, later⟩ := alive (D (play A D m).visited).toList Option.length_toList_le
    rw [current_succ]
    refine Classical.epsilon_spec (p := Good _ _) ⟨v, jump, by simp only [play]; grind, ?_⟩
    rw [burned_length]
    exact later.mono (by simp only [play]; grind)
  have alive : ∀ m ≤ n, Survives p 1 (n - m) 1 (current (play A D m)) (some · ∉ (play A D m).burned) := fun m => by
    induction m with
    | zero => exact fun _ => h.mono fun _ _ => List.not_mem_nil
    | succ m ih => exact fun hm => by simpa only [burned_length] using (step m hm (ih (by omega))).2.2
  exact fun m hm => have ⟨jump, safe, _⟩ := step m hm (alive m (by omega)); ⟨jump, safe⟩

/-- Without power, she cannot leave the square that he burns first. -/
theorem powerless (n : Nat) (h : FiniteAngelWins 0 n) : n < 1 :=
  Nat.lt_of_not_le fun long => by
    obtain ⟨A, safe⟩ := h
    have ⟨jump, unburned⟩ := safe (fun _ => some origin) 0 long
    simp [Jump, current, play, origin, Prod.ext_iff] at jump unburned
    omega
