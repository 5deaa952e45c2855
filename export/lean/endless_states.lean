/-! ## A progress measure on listed states -/

instance decideLowers (mayStay : Bool) : ∀ (k : Nat) (old new : List Int), Decidable (Lowers mayStay k old new)
  | 0, _, _ => decidable_of_iff (mayStay = true) (by cases mayStay <;> simp [Lowers])
  | k + 1, _ :: old, _ :: new => have := decideLowers mayStay k old new; inferInstanceAs (Decidable (_ ∨ _))
  | _ + 1, [], _ | _ + 1, _ :: _, [] => isFalse id

instance decideProgress (colour : Int) (old new : List Int) : ∀ demands, Decidable (Progress demands colour old new)
  | [] => isFalse id
  | _ :: others => have := decideProgress colour old new others; inferInstanceAs (Decidable (_ ∨ _))

/-- A listed rank is one number. Its entries are its quotients by the weights. -/
def entriesOf (weights : List Nat) (rank : Nat) : List Int := weights.map fun weight => Int.ofNat (Nat.div rank weight)

section
variable {State : Type} [BEq State] [LawfulBEq State] {rules : State → Turn State} {colour : State → Int} {even side : Side}

noncomputable def Strategy.advances (strategy : Strategy State) (rules : State → Turn State) (colour : State → Int) (side : Side)
    (demands : Demands) (weights : List Nat) (key : Nat) (entry : Nat × Nat) : Bool :=
  (rules (strategy.decode key)).check side (strategy.lists fun rank =>
    Progress demands (colour (strategy.decode key)) (entriesOf weights entry.1) (entriesOf weights rank)) entry.2

theorem Strategy.prevails {strategy : Strategy State} {demands : Demands} {weights : List Nat} {state : State} (most : Nat)
    (h : strategy.table.all (strategy.advances rules colour side demands weights) = true) (suffice : demands.Suffice even side most)
    (listed : strategy.lists (fun _ => true) state = true) : Prevails rules colour even side state := by
  let Has (s : State) (rank : List Int) := (rules s).Forces side
    (strategy.lists (fun next => Progress demands (colour s) rank (entriesOf weights next)) · = true)
  have step {fits s} (listed : strategy.lists fits s = true) : ∃ rank, fits rank = true ∧ Has s (entriesOf weights rank) := by
    have ⟨entry, passes, good⟩ := Table.good_of_has h listed
    simp only [Bool.and_eq_true, beq_iff_eq] at passes
    exact ⟨entry.1, passes.1, passes.2 ▸ Turn.check_sound good⟩
  have ⟨_, _, first⟩ := step listed
  exact prevails_by_ranks suffice Has first fun _ _ forces => forces.mono fun _ inside =>
    have ⟨_, fits, has⟩ := step inside; ⟨_, has, of_decide_eq_true fits⟩

end
