/-- What the game needs from a type of finite sets of sites. -/
class FiniteSets (F : Type) [EmptyCollection F] [Insert Site F] [Union F] [SDiff F] [Membership Site F] where
  univ : F
  filter : (p : Site → Prop) → [DecidablePred p] → F → F
  card : F → Nat
  mem_univ (a : Site) : a ∈ univ
  mem_filter {p : Site → Prop} [DecidablePred p] {s : F} {a : Site} : a ∈ filter p s ↔ a ∈ s ∧ p a
  mem_insert {s : F} {a b : Site} : a ∈ insert b s ↔ a = b ∨ a ∈ s
  mem_union {s t : F} {a : Site} : a ∈ s ∪ t ↔ a ∈ s ∨ a ∈ t
  mem_sdiff {s t : F} {a : Site} : a ∈ s \ t ↔ a ∈ s ∧ a ∉ t
  eq_empty {s : F} : s = ∅ ↔ ∀ a, a ∉ s
  card_empty : card ∅ = 0
  card_insert {s : F} {a : Site} : a ∉ s → card (insert a s) = card s + 1

open FiniteSets (univ filter card)
variable {F : Type} [EmptyCollection F] [Insert Site F] [Union F] [SDiff F] [Membership Site F] [FiniteSets F]

open Classical in
/-- The free sites that are adjacent to no red stone. -/
noncomputable def amyMoves (red blue : F) : F := filter (fun a => ∀ r ∈ red, ¬ @ADJACENT@ a r) (univ \ (red ∪ blue))

/-- All the free sites. -/
def benMoves (red blue : F) : F := univ \ (red ∪ blue)

/-- With Amy to move and `fuel` rounds left, she can reach `K` red stones in all. -/
inductive CanEnsure (K : Nat) : Nat → F → F → Prop
  /-- No round is left, and she has enough. -/
  | zero {red blue : F} (h : K ≤ card red) : CanEnsure K 0 red blue
  /-- She is stuck, and has enough. -/
  | of_no_move {fuel : Nat} {red blue : F} (hm : amyMoves red blue = ∅) (h : K ≤ card red) :
      CanEnsure K (fuel + 1) red blue
  /-- She takes `a`. She has enough if Ben is then stuck, and goes on after each reply. -/
  | of_move {fuel : Nat} {red blue : F} {a : Site} (ha : a ∈ amyMoves red blue)
      (hend : benMoves (insert a red) blue = ∅ → K ≤ card (insert a red))
      (hcont : ∀ b ∈ benMoves (insert a red) blue, CanEnsure K fuel (insert a red) (insert b blue)) :
      CanEnsure K (fuel + 1) red blue

variable (F) in
/-- From the start that was asked about. -/
def AmyEnsures (K : Nat) : Prop := CanEnsure (F := F) K @START@
