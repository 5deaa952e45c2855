/-! ## Automata that read numbers -/

/-- A way to write numbers. Fibonacci digits stand for 1, 2, 3, 5, and so on. -/
inductive Digits
  | base (b : Nat)
  | fibonacci

def fibonacciAt : Nat → Nat
  | 0 => 1
  | 1 => 2
  | k + 2 => fibonacciAt (k + 1) + fibonacciAt k

/-- What a 1 is worth where `k` digits follow it. -/
def Digits.weight : Digits → Nat → Nat
  | .base b, k => b ^ k
  | .fibonacci, k => fibonacciAt k

/-- It starts in state 1, and state 0 rejects whatever follows. A step reads one digit of each number. -/
structure Automaton where
  accepting : Nat → Bool
  next : Nat → List Nat → Nat

/-- Each step is a state, the digits, and the next state. A missing step rejects. -/
def Automaton.listed (accepting : List Nat) (steps : List (Nat × List Nat × Nat)) : Automaton :=
  ⟨accepting.contains, fun state read => ((steps.find? fun step => step.1 == state && step.2.1 == read).map (·.2.2)).getD 0⟩

/-- Reads so many digits from the top. Each digit is as great as it can be. -/
def Automaton.run (a : Automaton) (digits : Digits) : (length state : Nat) → List Nat → Bool
  | 0, state, _ => state != 0 && a.accepting state
  | k + 1, state, numbers =>
    state != 0 && a.run digits k (a.next state (numbers.map (· / digits.weight k))) (numbers.map (· % digits.weight k))

/-- No number has more digits than their sum says. The automata here ignore leading zeros. -/
def Reads (digits : Digits) (a : Automaton) (numbers : List Nat) : Prop := a.run digits numbers.sum 1 numbers = true

/-- A negative number is read as 0. -/
def Accepts (digits : Digits) (a : Automaton) (numbers : List Int) : Prop := Reads digits a (numbers.map Int.toNat)
