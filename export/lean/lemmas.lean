/-! ## A checker for lemmas

A lemma says that a side succeeds from each state of a mask, at one place. -/

/-- The lemma holds if its links do, which must be below `limit`. -/
noncomputable def Lemmas.follows (lemmas : Lemmas) (outlines : List Outline) (limit lemma : Nat) : Bool :=
  let links := lemmas.links lemma
  (outlines.getD (lemmas.place lemma) .lost).check (lemmas.mask lemma) (links.headD (0, 0)).1
    (fun move place test => List.rec false (fun link _ others => (Nat.beq link.1 move).rec others
      (Nat.blt link.2 limit && (Nat.beq (lemmas.place link.2) place && test (lemmas.mask link.2)))) links) .always

/-- Where play must end, links point only to earlier lemmas. -/
noncomputable def Lemmas.check (lemmas : Lemmas) (outlines : List Outline) (ends : Bool) (lemma : Nat) : Bool :=
  lemmas.follows outlines (bif ends then lemma else lemmas.size) lemma

section
variable {State : Type} {rules : State → Turn State} {state : Nat → List Value → State} {side : Side} {board : Board}
  {values : List Value} {lemmas : Lemmas}

variable (rules state side board lemmas) in
/-- The state is in one of the first lemmas, or the side wins in its turn. -/
def Reached (limit : Nat) (s : State) : Prop :=
  (rules s).Forces side (fun _ => False) ∨
    ∃ lemma < limit, ∃ values, board.In (lemmas.mask lemma) values ∧ s = state (lemmas.place lemma) values

theorem Lemmas.follows_sound {limit lemma : Nat} (described : board.Describes rules state)
    (h : lemmas.follows (board.outlines side) limit lemma = true) (here : board.In (lemmas.mask lemma) values) :
    (rules (state (lemmas.place lemma) values)).Forces side (Reached rules state side board lemmas limit) := by
  dsimp only [follows] at h
  have h : Passes (board.Facts values) _ _ _ _ := ⟨.always, trivial, h⟩
  refine described.forces ?_
  rw [Board.outlines, List.getD_eq_getElem?_getD, List.getElem?_map] at h
  rw [List.getD_eq_getElem?_getD]
  generalize board.plans[lemmas.place lemma]? = found at h
  cases found
  · exact h.lost here.2
  simp only [Option.map_some, Option.getD_some, Thunk.get] at h ⊢
  refine Plan.outline_sound here.2 ?_ _ here.1 h
  intro move place fields next covered h
  rcases h.goto with settled | ⟨known, holds, found⟩
  · exact .inl (described.forces (Plan.outline_sound here.2 (fun _ _ _ _ _ => Passes.lost here.2) _ covered settled))
  clear h
  generalize lemmas.links lemma = links at found
  induction links with
  | nil => cases found
  | cons link _ others =>
    have found := (rec_true (test := Nat.beq link.1 move)).mp found
    cases same : Nat.beq link.1 move
    · exact others (found.1 same)
    have found := found.2 same
    simp only [Bool.and_eq_true, Nat.blt_eq, Nat.beq_eq] at found
    exact .inr ⟨link.2, found.1, next, Board.enters_sound here.2 covered holds found.2.2, by rw [found.2.1]⟩

variable (board lemmas) in
/-- The last lemma is at place 0, and holds the state with these values. -/
noncomputable def Starts (start : List Int) : Bool :=
  0 < lemmas.size && lemmas.place (lemmas.size - 1) == 0 && board.holds (lemmas.mask (lemmas.size - 1)) start

theorem Starts.reached {start : List Int} (h : Starts board lemmas start = true) :
    Reached rules state side board lemmas lemmas.size (state 0 (start.map .ofInt)) := by
  simp only [Starts, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq] at h
  exact .inr ⟨lemmas.size - 1, by omega, _, Board.holds_sound h.2, by rw [h.1.2]⟩

theorem Lemmas.holdsOut (start : List Int) (described : board.Describes rules state)
    (h : allFrom (lemmas.check (board.outlines side) false) 0 lemmas.size = true) (starts : Starts board lemmas start = true) :
    HoldsOut rules side (state 0 (start.map .ofInt)) := by
  simp only [check, allFrom_iff, Nat.zero_add] at h
  refine ⟨Reached rules state side board lemmas lemmas.size, Starts.reached starts, ?_⟩
  rintro _ (won | ⟨lemma, small, values, here, rfl⟩)
  · exact won.mono nofun
  · exact follows_sound described (h lemma small) here

theorem Lemmas.wins (start : List Int) (described : board.Describes rules state)
    (h : allFrom (lemmas.check (board.outlines side) true) 0 lemmas.size = true) (starts : Starts board lemmas start = true) :
    Wins rules side (state 0 (start.map .ofInt)) := by
  simp only [check, allFrom_iff, Nat.zero_add] at h
  suffices ∀ limit ≤ lemmas.size, ∀ s, Reached rules state side board lemmas limit s → Wins rules side s from
    this _ (Nat.le_refl _) _ (Starts.reached starts)
  intro limit
  induction limit using Nat.strongRecOn with | _ limit ih => ?_
  rintro _ _ (won | ⟨lemma, small, values, here, rfl⟩)
  · exact .step (won.mono nofun)
  · exact .step ((follows_sound described (h lemma (by omega)) here).mono (ih lemma small (by omega)))

end
