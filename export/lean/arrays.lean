/-- An index out of range is a fault, which the rules test for first. -/
def entry {α : Type} [Inhabited α] (index : Int) (entries : List α) : α := entries.getD index.toNat (entries.headD default)

def sumOver {α : Type} [Add α] [Zero α] (low high : Int) (term : Int → α) : α :=
  ((List.range (high - low + 1).toNat).map fun (i : Nat) => term (low + i)).sum
