/-- An index out of range is a fault, which the rules test for first. -/
def entry {α : Type} [Inhabited α] (index : Int) (entries : List α) : α := entries.getD index.toNat (entries.headD default)

def sumOver {α : Type} [Add α] [Zero α] (low high : Int) (term : Int → α) : α :=
  ((List.range (high - low + 1).toNat).map fun (i : Nat) => term (low + i)).sum

/-- It has the sign of `m`. -/
def remainder (a m : Int) : Int := if m = 0 then 0 else a.fmod m

def raised {α : Type} [Pow α Nat] [Zero α] (base : α) (exponent : Int) : α := if exponent < 0 then 0 else base ^ exponent.toNat

def gcdOf (a b : Int) : Int := Int.gcd a b

def xorOf (a b : Int) : Int := if a < 0 ∨ b < 0 then 0 else (a.toNat ^^^ b.toNat : Nat)

/-- It tries the divisors below a power of two that is above the square root. -/
def isPrime (n : Int) : Bool :=
  2 ≤ n && (List.range (2 ^ (n.toNat.log2 / 2 + 1))).all fun d => d < 2 || n.toNat < d * d || n.toNat % d != 0

/-- One of 1, b, b², and so on. -/
def isPower (n base : Int) : Bool := (List.range (n.natAbs.log2 + 2)).any fun k => base ^ k == n

/-- One of 1, 2, 3, 5, 8, and so on. -/
def isFibonacci (n : Int) : Bool :=
  let rec occurs (a b : Int) : Nat → Bool
    | 0 => false
    | terms + 1 => a == n || occurs b (a + b) terms
  occurs 1 2 (2 * n.natAbs.log2 + 3)

/-- A multiset is the list of its members, in ascending order. -/
def withMember (members : List Int) (x : Int) : List Int := members.takeWhile (· < x) ++ x :: members.dropWhile (· < x)

def merged (members more : List Int) : List Int := more.foldl (fun all x => all.takeWhile (· < x) ++ x :: all.dropWhile (· < x)) members

def withoutAll (members gone : List Int) : List Int := gone.foldl List.erase members

def interval (low high : Int) : List Int := (List.range (high - low + 1).toNat).map fun (i : Nat) => low + i

def withoutMember (members : List Int) (x : Int) : List Int := members.erase x

def copiesIn (members : List Int) (x : Int) : Int := members.count x

/-- It counts from 0. -/
def memberAt (members : List Int) (index : Int) : Int := if index < 0 then 0 else members.getD index.toNat 0

def lengthOf (members : List Int) : Int := members.length
