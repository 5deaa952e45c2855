/-! ## Rounds of play, and ranks over a box -/

section
variable {State : Type} {rules : State → Turn State} {side : Side} {Good : State → Prop} {state : State}

/-- The side can make play end in its win, or come to a state that is `Good`. -/
def Reaches (rules : State → Turn State) (side : Side) (Good : State → Prop) (state : State) : Prop :=
  ∀ Won : State → Prop, (∀ s, Good s → Won s) → (∀ s, (rules s).Forces side Won → Won s) → Won state

theorem Reaches.here (h : Good state) : Reaches rules side Good state := fun _ good _ => good _ h

theorem Reaches.step (h : (rules state).Forces side (Reaches rules side Good)) : Reaches rules side Good state :=
  fun Won good closed => closed state (h.mono fun _ reaches => reaches Won good closed)

theorem Side.other_ne (side : Side) : side.other ≠ side := by cases side <;> decide

theorem holdsOut_by_rounds (Kept : State → (List Int → Int) → Prop)
    (start : Reaches rules side (fun s => ∃ rank, Kept s rank) state)
    (round : ∀ s rank, Kept s rank → (rules s).Forces side (Reaches rules side fun t => ∃ next, Kept t next)) :
    HoldsOut rules side state :=
  ⟨_, start, fun _ reaches => reaches (fun s => (rules s).Forces side _) (fun s ⟨rank, kept⟩ => round s rank kept)
    fun _ forces => forces.mono fun _ => .step⟩

/-- A box is a list of pairs of ends, and a point is a list of indices. -/
def Somewhere : List (Int × Int) → (List Int → Prop) → Prop
  | [], P => P []
  | (low, high) :: box, P => ∃ i, (low ≤ i ∧ i ≤ high) ∧ Somewhere box fun rest => P (i :: rest)

def Everywhere : List (Int × Int) → (List Int → Prop) → Prop
  | [], P => P []
  | (low, high) :: box, P => ∀ i, low ≤ i ∧ i ≤ high → Everywhere box fun rest => P (i :: rest)

def Earlier : List Int → List Int → Prop
  | i :: p, j :: q => i < j ∨ (i = j ∧ Earlier p q)
  | _, _ => False

def Drops (before after : Int) : Prop := 0 ≤ before ∧ after < before

/-- Some value drops, and each that grows comes after one that drops. -/
def Lowers (box : List (Int × Int)) (before after : List Int → Int) : Prop :=
  (Somewhere box fun p => Drops (before p) (after p)) ∧
  Everywhere box fun p => before p < after p → Somewhere box fun q => Earlier q p ∧ Drops (before q) (after q)

def pointsOf : List (Int × Int) → List (List Int)
  | [] => [[]]
  | (low, high) :: box => (List.range (high - low + 1).toNat).flatMap fun (k : Nat) => (pointsOf box).map ((low + k) :: ·)

theorem somewhere_iff {box : List (Int × Int)} : ∀ {P}, Somewhere box P ↔ ∃ p ∈ pointsOf box, P p := by
  induction box with intro P
  | nil => simp [Somewhere, pointsOf]
  | cons ends box ih =>
    simp only [Somewhere, ih, pointsOf, List.mem_flatMap, List.mem_map, List.mem_range]
    exact ⟨fun ⟨i, _, p, mem, h⟩ => ⟨_, ⟨(i - ends.1).toNat, by omega, p, mem, by congr 1; omega⟩, h⟩,
      fun ⟨_, ⟨k, _, p, mem, is⟩, h⟩ => ⟨ends.1 + k, by omega, p, mem, is ▸ h⟩⟩

theorem Everywhere.at : ∀ {box P}, Everywhere box P → ¬ Somewhere box (¬ P ·)
  | [], _, h, fails => fails h
  | _ :: _, _, h, ⟨i, inside, fails⟩ => (h i inside).at fails

theorem Earlier.asymm : ∀ {p q}, Earlier p q → ¬ Earlier q p
  | _ :: p, _ :: q, h => by have := @asymm p q; simp only [Earlier] at *; grind
  | [], _, h | _ :: _, [], h => by simp [Earlier] at h

theorem pointsOf_sorted : ∀ box, (pointsOf box).Pairwise fun p q => Earlier p q
  | [] => by simp [pointsOf]
  | (low, _) :: box => by
    refine List.pairwise_flatMap.mpr ⟨fun _ _ => (pointsOf_sorted box).map _ fun _ _ h => .inr ⟨rfl, h⟩, List.pairwise_lt_range.imp ?_⟩
    simp only [List.forall_mem_map]
    exact fun _ _ _ _ _ => .inl (by omega)

theorem Lowers.falls {box before after} (h : Lowers box before after) :
    Falls ((pointsOf box).map before) ((pointsOf box).map after) := by
  have drops := somewhere_iff.mp h.1
  have grows := h.2.at
  have sorted := pointsOf_sorted box
  simp only [somewhere_iff] at grows
  generalize pointsOf box = points at drops grows sorted
  induction points with
  | nil => simp at drops
  | cons first rest ih =>
    have := @Earlier.asymm first
    rw [List.pairwise_cons] at sorted
    by_cases now : Drops (before first) (after first)
    · exact .inl now
    · exact .inr ⟨by grind, ih (by grind) (by grind) sorted.2⟩

theorem wins_by_rounds (box : List (Int × Int)) (Kept : State → (List Int → Int) → Prop)
    (start : Reaches rules side (fun s => ∃ rank, Kept s rank) state)
    (round : ∀ s rank, Kept s rank →
      (rules s).Forces side (Reaches rules side fun t => ∃ lower, Kept t lower ∧ Lowers box rank lower)) :
    Wins rules side state := by
  have all := falls_induction (pointsOf box).length
    (fun values => ∀ s rank, (pointsOf box).map rank = values → Kept s rank → Wins rules side s)
    fun _ _ ih s rank is kept => .step ((round s rank kept).mono fun _ reaches =>
      reaches _ (fun t ⟨lower, kept, lowers⟩ => ih _ (List.length_map _) (is ▸ lowers.falls) t lower rfl kept) fun _ => .step)
  exact start _ (fun s ⟨rank, kept⟩ => all _ (List.length_map _) s rank rfl kept) fun _ => .step

end
