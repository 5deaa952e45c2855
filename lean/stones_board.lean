/-- A site is a column and a row, each from 0. -/
abbrev Site := Fin @WIDTH@ × Fin @HEIGHT@

/-- The distance between two numbers. -/
def gap (x y : Nat) : Nat := Nat.add (Nat.sub x y) (Nat.sub y x)

/-- A knight's move: the two gaps are 1 and 2, in either order. -/
abbrev Adjacent (a b : Site) : Prop := gap a.1 b.1 * gap a.2 b.2 = 2

@RULES@
/-! ## A numbering of the sites, for the data -/

def size : Nat := @WIDTH@ * @HEIGHT@
def number (s : Site) : Nat := s.2 * @WIDTH@ + s.1
def site (c : Nat) : Site := (Fin.ofNat @WIDTH@ c, Fin.ofNat @HEIGHT@ (c / @WIDTH@))

/-- Adjacency by number, in the operations that the kernel does fastest. -/
def near (c a : Nat) : Bool :=
  Nat.beq (Nat.mul (gap (Nat.mod c (nat_lit @WIDTH@)) (Nat.mod a (nat_lit @WIDTH@)))
    (gap (Nat.mod (Nat.div c (nat_lit @WIDTH@)) (nat_lit @HEIGHT@)) (Nat.mod (Nat.div a (nat_lit @WIDTH@)) (nat_lit @HEIGHT@)))) (nat_lit 2)

theorem near_iff {c a : Nat} : near c a = true ↔ Adjacent (site c) (site a) := Iff.of_eq Nat.beq_eq

instance (priority := low) (p : Site → Prop) [DecidablePred p] : Decidable (∀ s, p s) :=
  decidable_of_iff (∀ x y, p (x, y)) ⟨fun h s => h s.1 s.2, fun h x y => h (x, y)⟩
