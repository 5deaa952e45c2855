abbrev Point := Int × Int

def origin : Point := (0, 0)

/-- At most `p` in each coordinate. Staying put is a jump. -/
abbrev Jump (p : Nat) (u v : Point) : Prop := (v.1 - u.1).natAbs ≤ p ∧ (v.2 - u.2).natAbs ≤ p

/-- From `u`, the Angel makes so many jumps to squares that are `Free`. The Devil burns up to `first` squares
before her first jump, and up to `q` before each later one. -/
def Survives (p q : Nat) : (rounds first : Nat) → (u : Point) → (Free : Point → Prop) → Prop
  | 0, _, _, _ => True
  | n + 1, first, u, Free => ∀ burned : List Point, burned.length ≤ first →
    ∃ v, Jump p u v ∧ Free v ∧ v ∉ burned ∧ Survives p q n q v fun s => Free s ∧ s ∉ burned
