/-! ## Facts about all games -/

section
variable {State : Type} {rules : State → Turn State} {side : Side} {Good Better : State → Prop} {state : State}

theorem Turn.Forces.mono (sub : ∀ s, Good s → Better s) {turn : Turn State} (h : turn.Forces side Good) :
    turn.Forces side Better := by
  induction turn with
  | wins | fault => exact h
  | goto => exact sub _ h
  | pick _ _ _ _ ih | choose _ _ _ ih => simp only [Forces] at h ⊢; grind

theorem Turn.Forces.meet {turn : Turn State} (mine : turn.Forces side Good) (theirs : turn.Forces side.other Better) :
    ∃ s, Good s ∧ Better s := by
  have differ : ∀ mover, mover = side.other ↔ ¬ mover = side := fun mover => by cases mover <;> cases side <;> decide
  induction turn with
  | wins => exact ((differ _).mp theirs mine).elim
  | fault => exact mine.elim
  | goto => exact ⟨_, mine, theirs⟩
  | pick _ _ _ _ ih | choose _ _ _ ih => simp only [Forces, differ] at mine theirs; grind

theorem Wins.step (h : (rules state).Forces side (Wins rules side)) : Wins rules side state :=
  fun Won closed => closed state (h.mono fun _ wins => wins Won closed)

/-- The two sides cannot both succeed. -/
theorem Wins.excludes (wins : Wins rules side state) : ¬ HoldsOut rules side.other state :=
  fun ⟨Safe, start, keeps⟩ => wins (¬ Safe ·) (fun s forces safe =>
    have ⟨_, outside, inside⟩ := forces.meet (keeps s safe); outside inside) start

theorem HoldsOut.excludes (holds : HoldsOut rules side state) : ¬ Wins rules side.other state :=
  fun wins => wins.excludes (by cases side <;> exact holds)

theorem Wins.holdsOut (wins : Wins rules side state) : HoldsOut rules side state :=
  ⟨Wins rules side, wins, fun _ h =>
    h (fun s => (rules s).Forces side (Wins rules side)) fun _ forces => forces.mono fun _ => Wins.step⟩

end
