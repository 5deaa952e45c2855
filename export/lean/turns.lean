/-! ## Games, and what it means to win one -/

inductive Side
  | hero
  | foe
  deriving DecidableEq

def Side.other : Side → Side
  | hero => foe
  | foe => hero

/-- What happens in one state. A draw counts as the foe's win, and an illegal move as the opponent's. -/
inductive Turn (State : Type) : Type 1
  | wins (side : Side)
  /-- The rules break down, as by a division by zero. It serves nobody. -/
  | fault
  | goto (next : State)
  /-- The mover picks a whole number from `low` to `high`, and loses if there is none. -/
  | pick (mover : Side) (low high : Int) (next : Int → Turn State)
  /-- The mover picks any value of a type. -/
  | choose (mover : Side) (Move : Type) (next : Move → Turn State)

/-- In this turn the side can win, or get to a state that is `Good`. -/
def Turn.Forces {State : Type} (side : Side) (Good : State → Prop) : Turn State → Prop
  | .wins winner => winner = side
  | .fault => False
  | .goto next => Good next
  | .pick mover low high next =>
    if mover = side then ∃ move, (low ≤ move ∧ move ≤ high) ∧ (next move).Forces side Good
    else ∀ move, low ≤ move ∧ move ≤ high → (next move).Forces side Good
  | .choose mover _ next =>
    if mover = side then ∃ move, (next move).Forces side Good else ∀ move, (next move).Forces side Good

/-- The side can make play end in its win: this is the least set that holds each state from which it can force the set. -/
def Wins {State : Type} (rules : State → Turn State) (side : Side) (state : State) : Prop :=
  ∀ Won : State → Prop, (∀ s, (rules s).Forces side Won → Won s) → Won state

/-- The side can win, or else play on for ever. -/
def HoldsOut {State : Type} (rules : State → Turn State) (side : Side) (state : State) : Prop :=
  ∃ Safe : State → Prop, Safe state ∧ ∀ s, Safe s → (rules s).Forces side Safe
