/-! ## The game in units of θ is the triangle game -/

section
variable {θ total : R}

theorem scaled_lt (positive : 0 < θ) {a b : R} : a * θ < b * θ ↔ a < b := by
  have forth : ∀ {a b : R}, a < b → a * θ < b * θ := fun less => OrderedRing.mul_lt_mul_of_pos_right less positive
  refine ⟨fun less => ?_, forth⟩
  have := @forth b a
  grind

theorem taken {c : Prop} {_ : Decidable c} {a b : Turn (State R)} {Good : State R → Prop}
    (h : (if c then a else b).Forces .hero Good) (yes : c) : a.Forces .hero Good := by rwa [if_pos yes] at h

theorem guarantee_of_wins (positive : 0 < θ) (straight : total * θ = 180) (wins : Wins (rules total) .hero .start) :
    MulanCanGuarantee θ := by
  let Won (a b c : R) : Prop := MulanWins θ ⟨a * θ, b * θ, c * θ⟩
  have ends : ∀ {a b c : R}, (¬ (a = 1 ∨ b = 1 ∨ c = 1) → Won a b c) → Won a b c := fun {a b c} h => by
    by_cases one : a = 1 ∨ b = 1 ∨ c = 1
    · exact .win (by simp only [HasAngle]; grind)
    · exact h one
  have all : ∀ a b c : R, 0 < a ∧ 0 < b ∧ 0 < c ∧ total = a + b + c → Won a b c := by
    refine wins (fun
      | .start | .line4 => ∀ a b c : R, 0 < a ∧ 0 < b ∧ 0 < c ∧ total = a + b + c → Won a b c
      | .line6 a b c => total = a + b + c → Won a b c
      | .line9 b c => ∀ s a, Same s ⟨a, b * θ, c * θ⟩ → MulanWins θ s
      | .line10 b c x => Won b x (total - b - x) ∧ Won c (total - x) (x - c)) fun s forces => ?_
    cases s with
    | start => exact forces
    | line4 =>
      intro a b c legal
      have on := forces a b c
      refine ends fun none => ?_
      simp only [if_neg (not_not_intro legal), if_pos none] at on
      exact on legal.2.2.2
    | line6 a b c =>
      have ⟨corner, inside, on⟩ := forces
      obtain rfl | rfl | rfl : corner = 0 ∨ corner = 1 ∨ corner = 2 := by omega
      · exact fun _ => on _ (a * θ) (.inl rfl)
      · exact fun _ => on _ (b * θ) (.inr (.inr (.inl rfl)))
      · exact fun _ => on _ (c * θ) (.inr (.inl rfl))
    | line9 b c =>
      have ⟨x, on⟩ := forces
      by_cases legal : c < x ∧ x < total - b
      · simp only [if_neg (not_not_intro legal)] at on
        have above := (scaled_lt positive).mpr legal.1
        have below := (scaled_lt positive).mpr legal.2
        exact fun s a same => .cut a (b * θ) (c * θ) (x * θ) on.1 on.2 ⟨same, above, by grind, by congr 1; grind, by congr 1 <;> grind⟩
      · simp only [if_pos legal] at on
        exact nomatch on
    | line10 b c x =>
      have left := forces 1 (by omega)
      have right := forces 2 (by omega)
      exact ⟨ends fun none => taken left none (show total = b + x + (total - b - x) by grind),
        ends fun none => taken right none (show total = c + (total - x) + (x - c) by grind)⟩
  intro ⟨a, b, c⟩ ⟨⟨pa, pb, pc⟩, sum⟩
  have back : ∀ x : R, x / θ * θ = x := by grind
  have above : ∀ x : R, 0 < x → 0 < x / θ := fun x h => (scaled_lt positive).mp (by rw [back]; grind)
  simpa only [Won, back] using all (a / θ) (b / θ) (c / θ) ⟨above a pa, above b pb, above c pc, by dsimp only at sum; grind⟩

/-- The triangle has an angle 1, or she wins from it, however its angles are named. -/
def Settled (total : R) (a b c : R) : Prop := ¬ (a = 1 ∨ b = 1 ∨ c = 1) → Wins (rules total) .hero (.line6 a b c)

theorem wins_by_cut {b c : R} (x : R) (above : c < x) (below : x < total - b) (left : Settled total b x (total - b - x))
    (right : Settled total c (total - x) (x - c)) : Wins (rules total) .hero (.line9 b c) := by
  refine .step (my_choice x (by_test (fun illegal => (illegal ⟨above, below⟩).elim) fun _ => by_goto (.step ?_)))
  refine any_pick (by decide) fun half inside => ?_
  obtain rfl | rfl : half = 1 ∨ half = 2 := by omega
  · exact by_test (fun none => left none) fun _ => rfl
  · exact by_test (fun none => right none) fun _ => rfl

/-- What holds of some two angles, in either order, does not depend on how they are named. -/
theorem Same.some_pair {s : Angles R} {a b c : R} {P : R → R → Prop} (same : Same s ⟨a, b, c⟩) (flip : ∀ u v, P u v → P v u) :
    P s.2 s.3 ∨ P s.3 s.1 ∨ P s.1 s.2 ↔ P b c ∨ P c a ∨ P a b := by
  have swap (u v : R) : P u v ↔ P v u := ⟨flip u v, flip v u⟩
  rcases same with rfl | rfl | rfl | rfl | rfl | rfl <;> simp only [swap c b, swap a c, swap b a, or_comm, or_left_comm]

theorem settled_of_wins (positive : 0 < θ) (straight : total * θ = 180) {s : Angles R} (wins : MulanWins θ s) :
    ∀ a b c : R, Same s ⟨a * θ, b * θ, c * θ⟩ → Settled total a b c := by
  have cancel : ∀ {a b : R}, a * θ = b * θ ↔ a = b := by grind
  have units : ∀ x : R, ∃ y, x = y * θ := fun x => ⟨x / θ, by grind⟩
  induction wins with
  | win has =>
    intro a b c same none
    have one : ∀ {a : R}, a * θ = θ → a = 1 := by grind
    have some := (same.some_pair (P := fun u v => u = θ ∨ v = θ) fun _ _ => Or.symm).mp (by rcases has with h | h | h <;> simp only [h, true_or, or_true])
    exact absurd (by rcases some with (h | h) | (h | h) | h | h <;> simp only [one h, true_or, or_true]) none
  | move cut _ _ left right =>
    obtain ⟨α, β, γ, x, named, above, below, sameL, sameR⟩ := cut
    obtain ⟨⟨α, rfl⟩, ⟨β, rfl⟩, ⟨γ, rfl⟩, x, rfl⟩ := And.intro (units α) (And.intro (units β) (And.intro (units γ) (units x)))
    rw [show 180 - β * θ - x * θ = (total - β - x) * θ by grind] at sameL
    rw [show 180 - x * θ = (total - x) * θ by grind, show x * θ - γ * θ = (x - γ) * θ by grind] at sameR
    rw [show 180 - β * θ = (total - β) * θ by grind, scaled_lt positive] at below
    rw [scaled_lt positive] at above
    have forth := wins_by_cut x above below (left _ _ _ sameL) (right _ _ _ sameR)
    have back : Wins (rules total) .hero (.line9 γ β) := wins_by_cut (total - x) (by grind) (by grind)
      (by rw [show total - γ - (total - x) = x - γ by grind]; exact right _ _ _ sameR)
      (by rw [show total - (total - x) = x by grind, show total - x - β = total - β - x by grind]; exact left _ _ _ sameL)
    intro a b c same _
    have some : Wins (rules total) .hero (.line9 b c) ∨ Wins (rules total) .hero (.line9 c a) ∨ Wins (rules total) .hero (.line9 a b) := by
      let Cut (u v : R) := ∀ x y, u = x * θ → v = y * θ → Wins (rules total) .hero (.line9 x y) ∧ Wins (rules total) .hero (.line9 y x)
      have flip (u v : R) (h : Cut u v) : Cut v u := fun x y hx hy => (h y x hy hx).symm
      have found := (same.some_pair flip).mp <| (named.some_pair flip).mpr <| .inl fun _ _ hx hy =>
        cancel.mp hx ▸ cancel.mp hy ▸ ⟨forth, back⟩
      exact found.imp (fun h => (h _ _ rfl rfl).1) (.imp (fun h => (h _ _ rfl rfl).1) fun h => (h _ _ rfl rfl).1)
    rcases some with h | h | h
    · exact .step (my_pick 0 (by decide) h)
    · exact .step (my_pick 1 (by decide) h)
    · exact .step (my_pick 2 (by decide) h)

theorem wins_of_guarantee (positive : 0 < θ) (straight : total * θ = 180) (always : MulanCanGuarantee θ) :
    Wins (rules total) .hero .start := by
  refine .step (by_goto (.step (any_choice (by decide) fun a => any_choice (by decide) fun b => any_choice (by decide) fun c => ?_)))
  refine by_test (fun _ => rfl) fun legal => by_test (fun none => ?_) fun _ => rfl
  have ⟨pa, pb, pc, sum⟩ := twice legal
  have above : ∀ {x : R}, 0 < x → 0 < x * θ := fun h => OrderedRing.mul_pos h positive
  exact settled_of_wins positive straight (always ⟨a * θ, b * θ, c * θ⟩ ⟨⟨above pa, above pb, above pc⟩, by dsimp only; grind⟩)
    a b c (.inl rfl) none

theorem guarantee_iff (positive : 0 < θ) (straight : total * θ = 180) : MulanCanGuarantee θ ↔ Wins (rules total) .hero .start :=
  ⟨wins_of_guarantee positive straight, guarantee_of_wins positive straight⟩

theorem total_above_one (positive : 0 < θ) (small : θ < 180) (straight : total * θ = 180) : 1 < total :=
  (scaled_lt positive).mp (by grind)

theorem floor_eq (x : R) (n : Int) (h : Int.cast n ≤ x ∧ x < Int.cast n + 1) : floor x = n := by
  have := whole_le (R := R) (floor x - n) (by grind)
  have := whole_le (R := R) (n - floor x) (by grind)
  omega

theorem whole_iff (positive : 0 < θ) (small : θ < 180) :
    180 / θ = Int.cast (floor (180 / θ)) ↔ ∃ n : Nat, 2 ≤ n ∧ θ = 180 / (Nat.cast n : R) := by
  have above := total_above_one (total := 180 / θ) positive small (by grind)
  constructor
  · intro whole
    have := whole_le (R := R) (2 - floor (180 / θ)) (by grind)
    obtain ⟨n, same⟩ := Int.eq_ofNat_of_zero_le (a := floor (180 / θ)) (by omega)
    rw [same, Lean.Grind.Ring.intCast_natCast] at whole
    exact ⟨n, by omega, by grind⟩
  · intro ⟨n, _, same⟩
    have total : 180 / θ = Int.cast (n : Int) := by rw [Lean.Grind.Ring.intCast_natCast]; grind
    rw [total, floor_eq _ n (by grind)]

end
