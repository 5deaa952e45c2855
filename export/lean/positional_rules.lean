/-- The cells that a side's stones join to the first border, by paths of at most so many cells. -/
def reached (stones : List Nat) : Nat → List Nat
  | 0 => []
  | n + 1 =>
    let before := reached stones n
    stones.filter fun cell => firstBorder.contains cell || (neighbours.getD cell []).any before.contains

/-- The stones hold one of the side's sets, or a path between its borders. -/
def completes (side : Side) (stones : List Nat) : Bool :=
  (sets side).any (·.all stones.contains) || (side = pathOwner && lastBorder.any (reached stones cells).contains)

structure State where
  turns : List Side
  /-- The cells that the next stone may go on. An empty list allows all. -/
  allowed : List Nat
  stones : Side → List Nat

def State.after (s : State) (mover : Side) (cell : Nat) : State :=
  ⟨s.turns.tail, [], fun side => if side = mover then cell :: s.stones side else s.stones side⟩

def rules (s : State) : Turn State :=
  if completes .hero (s.stones .hero) then .wins .hero else
  if completes .foe (s.stones .foe) then .wins .foe else
  match s.turns with
  | [] => .wins .foe
  | mover :: _ => .pick mover 0 (cells - 1) fun cell =>
    if cell.toNat ∉ s.stones .hero ∧ cell.toNat ∉ s.stones .foe ∧ (s.allowed = [] ∨ cell.toNat ∈ s.allowed)
    then .goto (s.after mover cell.toNat) else .wins mover.other
