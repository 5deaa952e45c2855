/-! ## Plays that never end -/

/-- The greatest colour that comes again and again. -/
def IsTop (colours : Nat → Int) (top : Int) : Prop :=
  (∀ i, ∃ j, i ≤ j ∧ colours j = top) ∧ ∃ i, ∀ j, i ≤ j → colours j ≤ top

/-- An even colour serves the side `even`, and an odd one the other side. -/
def served (even : Side) (colour : Int) : Side := if colour % 2 = 0 then even else even.other

/-- The states before the `i`-th, with the latest first. -/
def before {State : Type} (play : Nat → State) : Nat → List State
  | 0 => []
  | i + 1 => play i :: before play i

/-- The side has a strategy under which it wins every play. The strategy says which states it allows after each past.
From each of those, the side can win at once or keep to them. Each endless play that it allows has a top colour that
serves the side. -/
def Prevails {State : Type} (rules : State → Turn State) (colour : State → Int) (even side : Side) (state : State) : Prop :=
  ∃ Allows : List State → State → Prop, Allows [] state ∧
    (∀ past s, Allows past s → (rules s).Forces side (Allows (s :: past))) ∧
    ∀ play : Nat → State, (∀ i, Allows (before play i) (play i)) →
      ∃ top, IsTop (fun i => colour (play i)) top ∧ served even top = side
