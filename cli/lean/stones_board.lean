/-- A site is a column and a row, each from 0. -/
abbrev Site := Fin @WIDTH@ × Fin @HEIGHT@

def gap (x y : Nat) : Nat := (x - y) + (y - x)

/-- A knight's move: the two gaps are 1 and 2, in either order. -/
abbrev Adjacent (a b : Site) : Prop := gap a.1 b.1 * gap a.2 b.2 = 2

@RULES@
/-! ## A numbering of the sites, for the data -/

def size : Nat := @WIDTH@ * @HEIGHT@
def number (s : Site) : Nat := s.2 * @WIDTH@ + s.1
def site (c : Nat) : Site := (Fin.ofNat @WIDTH@ c, Fin.ofNat @HEIGHT@ (c / @WIDTH@))

instance (p : Site → Prop) [DecidablePred p] : Decidable (∀ s, p s) :=
  decidable_of_iff (∀ x y, p (x, y)) ⟨fun h s => h s.1 s.2, fun h x y => h (x, y)⟩
