/-! ## A checker for finite turns -/

section
variable {State : Type} {rules : State → Turn State} {side : Side}

/-- Tries every pick of the opponent. The digits of `move` are the side's own picks. -/
noncomputable def Turn.check (side : Side) (good : State → Bool) (turn : Turn State) : (move : Nat) → Bool :=
  turn.rec (fun winner _ => decide (winner = side)) (fun _ => false) (fun next _ => good next)
    (fun mover low high _ after move =>
      let size := (high - low + 1).toNat
      bif decide (mover = side) then Nat.blt 0 size && after (low + Int.ofNat (move % size)) (move / size)
      else allBelow size fun i => after (low + Int.ofNat i) move)
    fun _ _ _ _ _ => false

theorem Turn.check_sound {good : State → Bool} {turn : Turn State} :
    ∀ {move : Nat}, turn.check side good move = true → turn.Forces side (good · = true) := by
  induction turn with
  | wins => exact of_decide_eq_true
  | fault | choose => exact nofun
  | goto => exact id
  | pick mover low high next ih =>
    intro move h
    by_cases mine : mover = side <;>
      simp only [check, Forces, mine, decide_true, decide_false, cond, Bool.and_eq_true, Nat.blt_eq, allBelow_iff,
        Int.ofNat_eq_natCast, if_true, if_false] at h ⊢
    · have := Nat.mod_lt move h.1
      exact ⟨_, by omega, ih _ h.2⟩
    · intro value inside
      have := ih _ (h (value - low).toNat (by omega))
      rwa [show low + ((value - low).toNat : Int) = value by omega] at this

def digit (number weight size : Nat) : Nat := Nat.mod (Nat.div number weight) size

def codeOfList (low : Int) (base : Nat) (list : List Int) : Nat := list.foldr (fun x rest => (x - low).toNat + 1 + base * rest) 0

def listOfCode (low : Int) (base : Nat) : (most code : Nat) → List Int
  | 0, _ => []
  | most + 1, code => bif Nat.beq code 0 then [] else (low + (code % base - 1 : Nat)) :: listOfCode low base most (code / base)

/-- The states that a strategy can meet, under their codes. Each has a rank and a move. -/
structure Strategy (State : Type) where
  code : State → Nat
  decode : Nat → State
  table : Table (Nat × Nat)

variable [BEq State] [LawfulBEq State] {strategy : Strategy State} {state : State}

noncomputable def Strategy.lists (strategy : Strategy State) (rankFits : Nat → Bool) (state : State) : Bool :=
  strategy.table.has (strategy.code state) fun entry => rankFits entry.1 && strategy.decode (strategy.code state) == state

/-- The entry leads only to other entries. Where play must end, they have lower ranks. -/
noncomputable def Strategy.keeps (strategy : Strategy State) (rules : State → Turn State) (side : Side) (ends : Bool)
    (key : Nat) (entry : Nat × Nat) : Bool :=
  (rules (strategy.decode key)).check side (strategy.lists fun rank => !ends || Nat.blt rank entry.1) entry.2

theorem Strategy.step {ends : Bool} {rankFits : Nat → Bool} (h : strategy.table.all (strategy.keeps rules side ends) = true)
    (listed : strategy.lists rankFits state = true) : ∃ rank, rankFits rank = true ∧
      (rules state).Forces side (strategy.lists (fun next => !ends || Nat.blt next rank) · = true) := by
  have ⟨entry, passes, good⟩ := Table.good_of_has h listed
  simp only [Bool.and_eq_true, beq_iff_eq] at passes
  exact ⟨entry.1, passes.1, passes.2 ▸ Turn.check_sound good⟩

theorem Strategy.holdsOut (h : strategy.table.all (strategy.keeps rules side false) = true)
    (listed : strategy.lists (fun _ => true) state = true) : HoldsOut rules side state :=
  ⟨(strategy.lists (fun _ => true) · = true), listed, fun _ inside => (Strategy.step h inside).elim fun _ => And.right⟩

theorem Strategy.wins (h : strategy.table.all (strategy.keeps rules side true) = true)
    (listed : strategy.lists (fun _ => true) state = true) : Wins rules side state := by
  have below : ∀ rank s, strategy.lists (Nat.blt · rank) s = true → Wins rules side s := fun rank => by
    induction rank using Nat.strongRecOn with
    | _ rank ih =>
      intro s inside
      have ⟨lower, less, forces⟩ := Strategy.step h inside
      exact .step (forces.mono (ih lower (by simpa using less)))
  have ⟨rank, _, forces⟩ := Strategy.step h listed
  exact .step (forces.mono (below rank))

end
