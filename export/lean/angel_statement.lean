/-- Both lists run from the oldest entry. A pass of the Devil is `none`. -/
structure State where
  visited : List Point
  burned : List (Option Point)

def current (s : State) : Point := s.visited.getLastD origin

abbrev DevilStrategy := List Point → Option Point
abbrev AngelStrategy := List Point → List (Option Point) → Point

/-- The state after so many rounds. In each the Devil burns first, and the Angel sees where. -/
def play (A : AngelStrategy) (D : DevilStrategy) : Nat → State
  | 0 => ⟨[origin], []⟩
  | m + 1 =>
    let before := play A D m
    let burned := before.burned ++ [D before.visited]
    ⟨before.visited ++ [A before.visited burned], burned⟩

/-- Each of the first `n` jumps is legal, and lands on a square that is not burned. -/
def SafeFor (p : Nat) (A : AngelStrategy) (D : DevilStrategy) (n : Nat) : Prop :=
  ∀ m, m < n →
    Jump p (current (play A D m)) (current (play A D (m + 1))) ∧
    some (current (play A D (m + 1))) ∉ (play A D (m + 1)).burned

def FiniteAngelWins (p n : Nat) : Prop := ∃ A, ∀ D, SafeFor p A D n

