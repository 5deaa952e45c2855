/-! ## Whole numbers in the field -/

grind_pattern Floor.bounds => floor x

theorem whole_le (a : Int) (h : (Int.cast a : R) < 1) : a ≤ 0 := by
  have := OrderedRing.lt_of_intCast_lt_intCast (R := R) a 1 (by grind)
  omega

instance : Height R where
  height x := (floor x + 1).toNat
  falls a b low less := by
    have := whole_le (R := R) (-floor a) (by grind)
    have := whole_le (R := R) (floor b + 1 - floor a) (by grind)
    omega
  stays a b le := by
    have := whole_le (R := R) (floor b - floor a) (by grind)
    omega
