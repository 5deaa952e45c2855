/-- The vertices, from 0, in the order of the certificate. -/
abbrev Site := Fin @SIZE@

/-- By vertex. -/
def neighbours : List (List Nat) := @NEIGHBOURS@

abbrev Adjacent (a b : Site) : Prop := b.val ∈ neighbours.getD a.val []

@RULES@
/-! ## A numbering of the sites, for the data -/

theorem adjacent_iff {a b : Site} : Adjacent a b ↔ Adjacent a b := .rfl

def size : Nat := @SIZE@
def number (s : Site) : Nat := s
def site (c : Nat) : Site := Fin.ofNat @SIZE@ c

def near (c a : Nat) : Bool := Adjacent (site c) (site a)

theorem near_iff {c a : Nat} : near c a = true ↔ Adjacent (site c) (site a) := decide_eq_true_iff
