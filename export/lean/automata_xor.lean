theorem with_xor {r : Prop} (x y : Int) (h : ∀ n : Nat, xorOf x y = (if x < 0 ∨ y < 0 then 0 else n : Int) →
    Accepts (.base 2) xorAutomaton [x, y, n] → r) : r := by
  have all : ∀ k a b, xorAutomaton.run (.base 2) k 1 [a, b, a ^^^ b] = true := fun k => by
    induction k with
    | zero => exact fun _ _ => rfl
    | succ k ih =>
      intro a b
      simpa [Automaton.run, xorAutomaton, Digits.weight, Nat.xor_div_two_pow, Nat.xor_mod_two_pow] using ih (a % 2 ^ k) (b % 2 ^ k)
  exact h (x.toNat ^^^ y.toNat) rfl (all _ _ _)
