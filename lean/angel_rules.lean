abbrev Point := Int × Int

def origin : Point := (0, 0)

/-- At most `p` in each coordinate. Staying put is a jump. -/
abbrev Jump (p : Nat) (u v : Point) : Prop := (v.1 - u.1).natAbs ≤ p ∧ (v.2 - u.2).natAbs ≤ p

/-- Both lists run from the oldest entry. A pass of the Devil is `none`. -/
structure State where
  visited : List Point
  burned : List (Option Point)

def current (s : State) : Point := s.visited.getLastD origin

abbrev DevilStrategy := List Point → Option Point
abbrev AngelStrategy := List Point → List (Option Point) → Point

/-- The state after so many rounds. In each the Devil burns first, and the Angel sees where. -/
def play (A : AngelStrategy) (D : DevilStrategy) : Nat → State
  | 0 => ⟨[origin], []⟩
  | m + 1 =>
    let before := play A D m
    let burned := before.burned ++ [D before.visited]
    ⟨before.visited ++ [A before.visited burned], burned⟩

/-- Each of the first `n` jumps is legal, and lands on a square that is not burned. -/
def SafeFor (p : Nat) (A : AngelStrategy) (D : DevilStrategy) (n : Nat) : Prop :=
  ∀ m, m < n →
    Jump p (current (play A D m)) (current (play A D (m + 1))) ∧
    some (current (play A D (m + 1))) ∉ (play A D (m + 1)).burned

def FiniteAngelWins (p n : Nat) : Prop := ∃ A, ∀ D, SafeFor p A D n

/-! ## Why layers win -/

theorem exists_unburned : ∀ (squares : List Point) (burned : List (Option Point)), squares.Nodup →
    burned.length < squares.length → ∃ v ∈ squares, some v ∉ burned
  | v :: rest, burned, distinct, few => by
    by_cases hv : some v ∈ burned
    · have ⟨fresh, others⟩ := List.nodup_cons.mp distinct
      have ⟨w, mem, safe⟩ := exists_unburned rest (burned.erase (some v)) others (by grind)
      exact ⟨w, .tail _ mem, fun h => safe ((List.mem_erase_of_ne (by grind)).mpr h)⟩
    · exact ⟨v, .head _, hv⟩

theorem burned_length (A : AngelStrategy) (D : DevilStrategy) : ∀ m, (play A D m).burned.length = m
  | 0 => rfl
  | m + 1 => by simp [play, burned_length A D m]

theorem current_succ (A : AngelStrategy) (D : DevilStrategy) (m : Nat) :
    current (play A D (m + 1)) = A (play A D m).visited (play A D (m + 1)).burned := by
  simp [current, play]

/-- She stays in layer `m` after round `m`, if each square there reaches more than `m + 1` of the next. -/
theorem wins_of_layers {p n : Nat} (Layer : Nat → Point → Prop) (start : Layer 0 origin)
    (room : ∀ m < n, ∀ u, Layer m u →
      ∃ squares : List Point, squares.Nodup ∧ m + 1 < squares.length ∧ ∀ v ∈ squares, Jump p u v ∧ Layer (m + 1) v) :
    FiniteAngelWins p n := by
  let Good (visited : List Point) (burned : List (Option Point)) (v : Point) : Prop :=
    Jump p (visited.getLastD origin) v ∧ Layer burned.length v ∧ some v ∉ burned
  let A : AngelStrategy := fun visited burned => Classical.epsilon (Good visited burned)
  refine ⟨A, fun D => ?_⟩
  have step : ∀ m < n, Layer m (current (play A D m)) →
      Good (play A D m).visited (play A D (m + 1)).burned (current (play A D (m + 1))) := fun m hm inside => by
    have ⟨squares, distinct, many, good⟩ := room m hm _ inside
    have ⟨v, mem, safe⟩ := exists_unburned squares (play A D (m + 1)).burned distinct (by rwa [burned_length])
    rw [current_succ]
    exact Classical.epsilon_spec (p := Good _ _) ⟨v, (good v mem).1, by rw [burned_length]; exact (good v mem).2, safe⟩
  have inside : ∀ m ≤ n, Layer m (current (play A D m)) := fun m => by
    induction m with
    | zero => exact fun _ => start
    | succ m ih => exact fun hm => by simpa only [burned_length] using (step m hm (ih (by omega))).2.1
  exact fun m hm => have ⟨jump, _, safe⟩ := step m hm (inside m (by omega)); ⟨jump, safe⟩

/-- `layers` lists those after rounds 0, 1, 2 and so on. -/
abbrev LayersHold (p n : Nat) (layers : List (List Point)) : Prop :=
  origin ∈ layers.getD 0 [] ∧ ∀ m < n, (layers.getD (m + 1) []).Nodup ∧
    ∀ u ∈ layers.getD m [], m + 1 < ((layers.getD (m + 1) []).filter (Jump p u ·)).length

theorem layers_sound {p n : Nat} (layers : List (List Point)) (h : LayersHold p n layers) : FiniteAngelWins p n :=
  wins_of_layers (fun m u => u ∈ layers.getD m []) h.1 fun m hm u hu =>
    ⟨_, (h.2 m hm).1.sublist List.filter_sublist, (h.2 m hm).2 u hu,
      fun _ hv => have ⟨mem, jump⟩ := List.mem_filter.mp hv; ⟨of_decide_eq_true jump, mem⟩⟩

/-- Wherever she stands, she reaches more squares than are ever burned. -/
theorem counting_sound {p n : Nat} (h : n < (2 * p + 1) * (2 * p + 1)) : FiniteAngelWins p n := by
  refine wins_of_layers (fun _ _ => True) trivial fun m hm u _ => ?_
  let side := 2 * p + 1
  let square (i : Nat) : Point := (u.1 + (i / side : Nat) - p, u.2 + (i % side : Nat) - p)
  refine ⟨(List.range (side * side)).map square, ?_, by simp [side]; omega, fun v hv => ?_⟩
  · refine List.Pairwise.map square (fun i j ne same => ne ?_) List.nodup_range
    have ⟨column, row⟩ := Prod.mk.inj same
    rw [← Nat.div_add_mod i side, ← Nat.div_add_mod j side, show i / side = j / side by omega, show i % side = j % side by omega]
  · obtain ⟨i, hi, rfl⟩ := List.mem_map.mp hv
    have column : i / side < 2 * p + 1 := Nat.div_lt_of_lt_mul (List.mem_range.mp hi)
    have row : i % side < 2 * p + 1 := Nat.mod_lt _ (Nat.succ_pos _)
    simp only [Jump, square, and_true]
    generalize i / side = x, i % side = y at column row
    omega

/-- Without power, she cannot leave the square that he burns first. -/
theorem powerless (n : Nat) (h : FiniteAngelWins 0 n) : n < 1 :=
  Nat.lt_of_not_le fun long => by
    obtain ⟨A, safe⟩ := h
    have ⟨jump, unburned⟩ := safe (fun _ => some origin) 0 long
    simp [Jump, current, play, origin, Prod.ext_iff] at jump unburned
    omega
