/-! ## The same game on lists -/

/-- Amy may take a free site that is adjacent to no red stone. -/
abbrev AmyMove (red blue : List Site) (a : Site) : Prop :=
  a ∉ red ∧ a ∉ blue ∧ ∀ r ∈ red, ¬ Adjacent a r

/-- Ben may take any free site. -/
abbrev BenMove (red blue : List Site) (b : Site) : Prop :=
  b ∉ red ∧ b ∉ blue

/-- `CanEnsure`, on lists. A stone only ever goes on a free site, so a list's length counts its stones. -/
inductive Ensures (K : Nat) : Nat → List Site → List Site → Prop
  /-- No round is left, and she has enough. -/
  | zero {red blue : List Site} (h : K ≤ red.length) : Ensures K 0 red blue
  /-- She is stuck, and has enough. -/
  | of_no_move {fuel : Nat} {red blue : List Site} (hm : ∀ a, ¬ AmyMove red blue a)
      (h : K ≤ red.length) : Ensures K (fuel + 1) red blue
  /-- She takes `a`. She has enough if Ben is then stuck, and goes on after each reply. -/
  | of_move {fuel : Nat} {red blue : List Site} {a : Site} (ha : AmyMove red blue a)
      (hend : (∀ b, ¬ BenMove (a :: red) blue b) → K ≤ (a :: red).length)
      (hcont : ∀ b, BenMove (a :: red) blue b → Ensures K fuel (a :: red) (b :: blue)) :
      Ensures K (fuel + 1) red blue

/-! ## The game depends only on the sites open to Amy -/

/-- Amy lasts so many plies on the open set `S`. The flag says that she moves. Ben may pass. -/
def Wins {α : Type} (adj : α → α → Prop) : Nat → Bool → (α → Prop) → Prop
  | 0, _, _ => True
  | n + 1, true, S => ∃ a, S a ∧ Wins adj n false fun c => S c ∧ c ≠ a ∧ ¬ adj c a
  | n + 1, false, S => Wins adj n true S ∧ ∀ b, Wins adj n true fun c => S c ∧ c ≠ b

/-- A win carries over to any open set that holds a faithful copy. -/
theorem Wins.embed {α β : Type} {adj : α → α → Prop} {adj' : β → β → Prop} (f : α → β) :
    ∀ {n t} {S : α → Prop} {T : β → Prop}, (∀ a, S a → T (f a)) →
      (∀ a c, S a → S c → (f c = f a → c = a) ∧ (adj' (f c) (f a) → adj c a)) →
      Wins adj n t S → Wins adj' n t T
  | 0, _, _, _, _, _, _ => trivial
  | _ + 1, true, _, _, into, keeps, ⟨a, ha, h⟩ =>
    ⟨f a, into a ha, Wins.embed f (by grind) (by grind) h⟩
  | _ + 1, false, S, _, into, keeps, ⟨pass, h⟩ => by
    refine ⟨Wins.embed f into keeps pass, fun b => ?_⟩
    by_cases hb : ∃ a, S a ∧ f a = b
    · obtain ⟨a, ha, rfl⟩ := hb
      exact Wins.embed f (by grind) (by grind) (h a)
    · exact Wins.embed f (by grind) keeps pass

theorem Wins.mono {α : Type} {adj : α → α → Prop} {n t} {S T : α → Prop}
    (h : Wins adj n t S) (sub : ∀ a, S a → T a) : Wins adj n t T :=
  Wins.embed id sub (fun _ _ _ _ => ⟨id, id⟩) h

theorem Wins.shorter {α : Type} {adj : α → α → Prop} :
    ∀ {m n t} {S : α → Prop}, m ≤ n → Wins adj n t S → Wins adj m t S
  | 0, _, _, _, _, _ => trivial
  | _ + 1, _ + 1, true, _, le, ⟨a, ha, h⟩ => ⟨a, ha, h.shorter (by omega)⟩
  | _ + 1, _ + 1, false, _, le, ⟨pass, h⟩ => ⟨pass.shorter (by omega), fun b => (h b).shorter (by omega)⟩

theorem ensures_of_enough {K : Nat} : ∀ fuel red blue, K ≤ red.length → Ensures K fuel red blue
  | 0, _, _, h => .zero h
  | fuel + 1, red, blue, h => by
    by_cases hm : ∃ a, AmyMove red blue a
    · obtain ⟨a, ha⟩ := hm
      have more : K ≤ (a :: red).length := Nat.le_succ_of_le h
      exact .of_move ha (fun _ => more) fun _ _ => ensures_of_enough fuel _ _ more
    · exact .of_no_move (fun a ha => hm ⟨a, ha⟩) h

theorem ensures_of_wins {K : Nat} : ∀ need fuel red blue, K ≤ red.length + need → need ≤ fuel →
    Wins Adjacent (2 * need - 1) true (AmyMove red blue) → Ensures K fuel red blue
  | 0, fuel, red, blue, h, _, _ => ensures_of_enough fuel red blue h
  | 1, fuel + 1, _, _, h, _, ⟨_, ha, _⟩ =>
    .of_move ha (fun _ => h) fun _ _ => ensures_of_enough fuel _ _ h
  | need + 2, fuel + 1, red, blue, h, hf, ⟨a, ha, ⟨c, hc, _⟩, replies⟩ => by
    refine .of_move ha (fun stuck => (stuck c (by grind)).elim) fun b _ => ?_
    exact ensures_of_wins (need + 1) fuel _ _ (by grind) (by omega) ((replies b).mono (by grind))

theorem wins_of_ensures {K fuel : Nat} {red blue : List Site} (h : Ensures K fuel red blue) :
    ∀ need, red.length + need ≤ K → need ≤ fuel ∧ Wins Adjacent (2 * need - 1) true (AmyMove red blue) := by
  induction h with
  | zero h => intro need _; obtain rfl : need = 0 := (by omega); exact ⟨Nat.le_refl _, trivial⟩
  | of_no_move _ h => intro need _; obtain rfl : need = 0 := (by omega); exact ⟨Nat.zero_le _, trivial⟩
  | @of_move fuel red blue a ha hend _ ih =>
    intro need hk
    match need with
    | 0 => exact ⟨Nat.zero_le _, trivial⟩
    | 1 => exact ⟨by omega, a, ha, trivial⟩
    | need + 2 =>
      have ⟨b, hb⟩ : ∃ b, BenMove (a :: red) blue b :=
        Classical.byContradiction fun stuck => by have := hend fun b hb => stuck ⟨b, hb⟩; grind
      have next := fun b hb => ih b hb (need + 1) (by grind)
      refine ⟨by have := (next b hb).1; omega, a, ha, (next b hb).2.mono (by grind), fun c => ?_⟩
      by_cases hc : BenMove (a :: red) blue c
      · exact (next c hc).2.mono (by grind)
      · exact (next b hb).2.mono (by grind)

/-! ## Sites as numbers, and sets as bit masks -/

abbrev Near (c a : Nat) : Prop := Adjacent (site c) (site a)

/-- The numbering is one to one, and `mask` holds the sites open to Amy. -/
abbrev Describes (mask : Nat) (red blue : List Site) : Prop :=
  mask < 2 ^ size ∧ (∀ c < size, number (site c) = c) ∧
    ∀ s : Site, site (number s) = s ∧ (AmyMove red blue s ↔ Has mask (number s))

theorem below_size {mask c : Nat} (small : mask < 2 ^ size) (h : Has mask c) : c < size :=
  (Nat.pow_lt_pow_iff_right (by decide)).mp (Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit h) small)

theorem wins_iff {mask n : Nat} {red blue : List Site} (h : Describes mask red blue) :
    Wins Adjacent n true (AmyMove red blue) ↔ Wins Near n true (Has mask) := by
  obtain ⟨small, back, sites⟩ := h
  have inside := fun c hc => back c (below_size small hc)
  constructor
  · refine Wins.embed number (fun a => (sites a).2.mp) fun a c _ _ => ⟨fun e => ?_, ?_⟩
    · rw [← (sites c).1, e, (sites a).1]
    · simp only [Near, (sites c).1, (sites a).1, imp_self]
  · refine Wins.embed site (fun a ha => (sites _).2.mpr ((inside a ha).symm ▸ ha)) fun a c ha hc => ⟨fun e => ?_, id⟩
    rw [← inside c hc, e, inside a ha]

theorem lower_bound {K fuel mask : Nat} {red blue : List Site} (need : Nat) (start : Describes mask red blue)
    (counts : K ≤ red.length + need ∧ need ≤ fuel) (h : Wins Near (2 * need - 1) true (Has mask)) :
    Ensures K fuel red blue :=
  ensures_of_wins need fuel red blue counts.1 counts.2 ((wins_iff start).mpr h)

theorem upper_bound {fuel mask : Nat} {red blue : List Site} (need : Nat) (start : Describes mask red blue)
    (h : fuel < need ∨ ¬ Wins Near (2 * need - 1) true (Has mask)) (K : Nat) (ensured : Ensures K fuel red blue) :
    K < red.length + need :=
  Nat.lt_of_not_le fun le => by
    have ⟨fuelled, wins⟩ := wins_of_ensures ensured need le
    exact h.elim (by omega) fun lost => lost ((wins_iff start).mp wins)
