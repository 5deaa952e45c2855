/-- Amy may take a free site that is adjacent to no red stone. -/
abbrev AmyMove (red blue : List Site) (a : Site) : Prop :=
  a ∉ red ∧ a ∉ blue ∧ ∀ r ∈ red, ¬ Adjacent a r

/-- Ben may take any free site. -/
abbrev BenMove (red blue : List Site) (b : Site) : Prop :=
  b ∉ red ∧ b ∉ blue

/-- With Amy to move and `fuel` rounds left, she can reach `K` red stones in all.
A stone only ever goes on a free site, so a list's length counts its stones. -/
inductive CanEnsure (K : Nat) : Nat → List Site → List Site → Prop
  /-- No round is left, and she has enough. -/
  | zero {red blue : List Site} (h : K ≤ red.length) : CanEnsure K 0 red blue
  /-- She is stuck, and has enough. -/
  | of_no_move {fuel : Nat} {red blue : List Site} (hm : ∀ a, ¬ AmyMove red blue a)
      (h : K ≤ red.length) : CanEnsure K (fuel + 1) red blue
  /-- She takes `a`. She has enough if Ben is then stuck, and goes on after each reply. -/
  | of_move {fuel : Nat} {red blue : List Site} {a : Site} (ha : AmyMove red blue a)
      (hend : (∀ b, ¬ BenMove (a :: red) blue b) → K ≤ (a :: red).length)
      (hcont : ∀ b, BenMove (a :: red) blue b → CanEnsure K fuel (a :: red) (b :: blue)) :
      CanEnsure K (fuel + 1) red blue
