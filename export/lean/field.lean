open Lean.Grind (Field OrderedRing)
attribute [local instance] Lean.Grind.Ring.intCast Lean.Grind.Semiring.natCast

/-- The greatest whole number that is at most `x`. -/
class Floor (R : Type) [Field R] [LE R] [LT R] where
  floor : R → Int
  bounds (x : R) : (Int.cast (floor x) : R) ≤ x ∧ x < Int.cast (floor x) + 1

open Floor (floor)

-- Any ordered field with a floor, such as the reals.
variable {R : Type} [Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] [OrderedRing R] [Floor R]
