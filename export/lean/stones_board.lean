/-- A site is a column and a row, each from 0. -/
abbrev Site := Fin @WIDTH@ × Fin @HEIGHT@

/-- A knight's move, in each of its eight directions. -/
def KnightAdj (a b : Site) : Prop :=
  (a.1.val + 1 = b.1.val ∧ a.2.val + 2 = b.2.val) ∨ (a.1.val + 2 = b.1.val ∧ a.2.val + 1 = b.2.val) ∨
  (a.1.val + 1 = b.1.val ∧ b.2.val + 2 = a.2.val) ∨ (a.1.val + 2 = b.1.val ∧ b.2.val + 1 = a.2.val) ∨
  (b.1.val + 1 = a.1.val ∧ a.2.val + 2 = b.2.val) ∨ (b.1.val + 2 = a.1.val ∧ a.2.val + 1 = b.2.val) ∨
  (b.1.val + 1 = a.1.val ∧ b.2.val + 2 = a.2.val) ∨ (b.1.val + 2 = a.1.val ∧ b.2.val + 1 = a.2.val)

instance : DecidableRel KnightAdj := fun _ _ => inferInstanceAs (Decidable (_ ∨ _))

@RULES@
/-! ## A numbering of the sites, for the data -/

def gap (x y : Nat) : Nat := Nat.add (Nat.sub x y) (Nat.sub y x)

abbrev Adjacent (a b : Site) : Prop := gap a.1 b.1 * gap a.2 b.2 = 2

theorem adjacent_iff {a b : Site} : KnightAdj a b ↔ Adjacent a b := by
  have two : ∀ x y : Nat, x * y = 2 ↔ x = 1 ∧ y = 2 ∨ x = 2 ∧ y = 1 := fun
    | 0, _ | 1, _ | 2, _ => by omega
    | x + 3, 0 => by omega
    | x + 3, y + 1 => by rw [Nat.mul_succ]; omega
  simp only [KnightAdj, Adjacent, two, gap, Nat.add_eq, Nat.sub_eq]
  grind (splits := 40)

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
