/-! ## Placement games

A move that is spoilt stays spoilt. Each move has a slot, and a position is the mask of the slots whose moves are still live. -/

def without (mask others : Nat) : Nat := Nat.xor mask (Nat.land mask others)

theorem has_without {mask others c : Nat} : Has (without mask others) c ↔ Has mask c ∧ ¬ Has others c := by
  simp only [Has, without, Nat.xor_eq, Nat.land_eq, Nat.testBit_xor, Nat.testBit_and]; grind

theorem has_land {a b c : Nat} : Has (Nat.land a b) c ↔ Has a c ∧ Has b c := by simp [Has]
theorem has_lor {a b c : Nat} : Has (Nat.lor a b) c ↔ Has a c ∨ Has b c := by simp [Has]
theorem has_bit {i c : Nat} : Has (Nat.pow 2 i) c ↔ i = c := by simp [Has, Nat.testBit_two_pow]
theorem has_zero {c : Nat} : ¬ Has 0 c := by simp [Has]

theorem mask_ext {a b : Nat} (h : ∀ c, Has a c ↔ Has b c) : a = b := Nat.eq_of_testBit_eq fun c => Bool.eq_iff_iff.mpr (h c)

theorem within_iff {small big : Nat} : within small big = true ↔ ∀ c, Has small c → Has big c :=
  ⟨within_sound, fun h => Nat.beq_eq ▸ mask_ext fun c => by have := h c; rw [has_land]; grind⟩

theorem without_lt {mask others c : Nat} (has : Has mask c) (taken : Has others c) : without mask others < mask :=
  Nat.lt_of_le_of_ne (Nat.le_of_testBit fun _ h => (has_without.mp h).1) fun same =>
    (has_without.mp (same.symm ▸ has : Has (without mask others) c)).2 taken

/-- The greatest first. The mask itself is enough fuel. -/
def membersIn : (fuel mask : Nat) → List Nat
  | 0, _ | _, 0 => []
  | fuel + 1, mask + 1 => (mask + 1).log2 :: membersIn fuel (without (mask + 1) (Nat.pow 2 (mask + 1).log2))

def members (mask : Nat) : List Nat := membersIn mask mask

theorem mem_members {mask c : Nat} : c ∈ members mask ↔ Has mask c := by
  suffices ∀ fuel mask, mask ≤ fuel → (c ∈ membersIn fuel mask ↔ Has mask c) from this _ _ (Nat.le_refl _)
  intro fuel
  induction fuel with intro mask small
  | zero => cases Nat.le_zero.mp small; simp [membersIn, Has]
  | succ fuel ih =>
    cases mask with
    | zero => simp [membersIn, Has]
    | succ mask =>
      have top : Has (mask + 1) (mask + 1).log2 := Nat.testBit_log2 (Nat.succ_ne_zero _)
      have := without_lt top (has_bit.mpr rfl)
      rw [membersIn, List.mem_cons, ih _ (by omega), has_without, has_bit]; grind

noncomputable def unionOf (each : Nat → Nat) (mask : Nat) : Nat := List.rec 0 (fun i _ rest => Nat.lor (each i) rest) (members mask)

theorem has_unionOf {each : Nat → Nat} {mask c : Nat} : Has (unionOf each mask) c ↔ ∃ i, Has mask i ∧ Has (each i) c := by
  simp only [← mem_members (mask := mask), unionOf]
  induction members mask with
  | nil => simp [Has]
  | cons i rest ih => exact has_lor.trans (by simp only [ih, List.mem_cons, exists_eq_or_imp])

/-- The row of a slot has the slots that its move spoils. -/
structure Graph where
  size : Nat
  row : Nat → Nat

namespace Graph
variable (graph : Graph)

def spoilt (i : Nat) : Nat := bif Nat.blt i graph.size then graph.row i else Nat.pow 2 i

def play (live i : Nat) : Nat := without live (graph.spoilt i)

theorem has_play {live i c : Nat} : Has (graph.play live i) c ↔ Has live c ∧ ¬ Has (graph.spoilt i) c := has_without

/-- Each move spoils itself, and those that spoil it. -/
abbrev Mutual : Prop := ∀ i, Has (graph.spoilt i) i ∧ ∀ j, Has (graph.spoilt i) j → Has (graph.spoilt j) i

noncomputable def isMutual : Bool :=
  allBelow graph.size fun i => (graph.spoilt i).testBit i && every (members (graph.spoilt i)) fun j => (graph.spoilt j).testBit i

theorem mutual_of (h : graph.isMutual = true) : graph.Mutual := fun i => by
  simp only [isMutual, allBelow_iff, every_iff, mem_members, Bool.and_eq_true] at h
  by_cases small : i < graph.size
  · exact h i small
  have alone (j : Nat) : Has (graph.spoilt i) j ↔ i = j := by
    rw [spoilt, Bool.eq_false_iff.mpr (mt Nat.blt_eq.mp small)]; exact has_bit
  exact ⟨(alone i).mpr rfl, fun j spoils => by cases (alone j).mp spoils; exact spoils⟩

/-- The player with the slots `mine` makes the last move. The flag says whether it is his turn. -/
inductive Ahead (mine theirs : Nat) : Bool → Nat → Prop
  | move {live i : Nat} : Has mine i → Has live i → Ahead mine theirs false (graph.play live i) → Ahead mine theirs true live
  | wait {live : Nat} : (∀ i, Has theirs i → Has live i → Ahead mine theirs true (graph.play live i)) → Ahead mine theirs false live

end Graph

/-- A shift or a symmetry, on the slots of `domain`. -/
structure Frame where
  domain : Nat
  place : Nat → Nat

namespace Frame
variable (frame : Frame) (graph : Graph)

noncomputable def image : Nat → Nat := unionOf fun i => Nat.pow 2 (frame.place i)

theorem has_image {mask c : Nat} : Has (frame.image mask) c ↔ ∃ i, Has mask i ∧ frame.place i = c := by
  simp only [image, has_unionOf, has_bit]

abbrev Keeps : Prop := ∀ i, Has frame.domain i → ∀ j, Has frame.domain j →
  (Has (graph.spoilt (frame.place i)) (frame.place j) ↔ Has (graph.spoilt i) j)

/-- No other slot has the image of one that a move spoils, since `back` undoes the frame. -/
noncomputable def keeps (back : Frame) : Bool :=
  every (members frame.domain) fun i => Nat.beq (back.place (frame.place i)) i &&
    Nat.beq (frame.image (Nat.land frame.domain (graph.spoilt i))) (Nat.land (frame.image frame.domain) (graph.spoilt (frame.place i)))

theorem keeps_sound {back : Frame} (h : frame.keeps graph back = true) : frame.Keeps graph := fun i hi j hj => by
  simp only [keeps, every_iff, mem_members, Bool.and_eq_true, Nat.beq_eq] at h
  have same := iff_of_eq (congrArg (Has · (frame.place j)) (h i hi).2)
  have undone := fun i hi => (h i hi).1
  simp only [has_image, has_land] at same
  clear h; grind

end Frame

/-- Each row has the domain of a frame, and then the image and the source of each slot, in 16 bits each. -/
structure Frames where
  size : Nat
  table : Table (Nat × Nat)

noncomputable def Frames.get (frames : Frames) (number : Nat) (back : Bool := false) : Frame :=
  let row := frames.table.get number
  ⟨row.1, fun i => bitsAt row.2 (Nat.add (Nat.mul i 32) (bif back then 16 else 0)) 16⟩

abbrev Frames.Keep (frames : Frames) (graph : Graph) : Prop := ∀ number < frames.size, (frames.get number).Keeps graph

noncomputable def Frames.check (frames : Frames) (graph : Graph) (number : Nat) : Bool :=
  (frames.get number).keeps graph (frames.get number true)

theorem Frames.keep {frames : Frames} {graph : Graph} (h : allFrom (frames.check graph) 0 frames.size = true) : frames.Keep graph :=
  fun number small => Frame.keeps_sound _ _ (Nat.zero_add number ▸ allFrom_iff.mp h number small)

/-! ### From the rules to slots -/

/-- It is legal where each fact is one that it `accepts`. It `clears` some facts, and then `sets` some. -/
structure Move where
  (number slot accepts clears sets : Nat)

def Board.all (board : Board) : Nat := 2 ^ board.facts.length - 1

/-- Lost where the move is not legal, or the fields are not what it leaves. -/
noncomputable def Board.effect (board : Board) (move : Move) (scope fields : List Cases) : Outline :=
  board.facts.zipIdx.foldr (init := bif within move.sets board.all then .won else .lost) fun fact => Outline.and <|
    let before := scope.getD fact.1.1 (.just 0)
    let after := fields.getD fact.1.1 (.just 0)
    let is (cases : Cases) := cases.when (· == fact.1.2)
    let isNot (cases : Cases) := cases.when (!· == fact.1.2)
    .where_ (Cond.either (bif move.accepts.testBit fact.2 then .never else is before)
      (bif move.sets.testBit fact.2 then isNot after else bif move.clears.testBit fact.2 then is after
       else ((is after).both (isNot before)).either ((isNot after).both (is before)))) .lost

/-- From each state of the mask, the side wins at once, or forces one of the moves. `choice` is its own move's number. -/
noncomputable def Board.forces (board : Board) (side : Side) (place : Nat) (goals : List Nat) (moves : List Move) (mask choice : Nat) : Bool :=
  let scope := board.fields
  ((board.plans.getD place .fault).outline side (scope := (scope.getD · (.just 0))) (move := 0) fun number there fields =>
    (moves.find? fun move => Nat.beq move.number number && goals.contains there).elim .lost fun move =>
      .both (.goto 0 0 (board.transfer (fields ())) fun _ => .lost) (board.effect move scope (fields ()))).check
    mask choice (fun _ _ test => test board.all) .always

/-- The winner's places and moves, and the loser's. The opening leads from place 0 to one of those. -/
structure Placement where
  graph : Graph
  (myPlaces theirPlaces : List Nat)
  (myMoves theirMoves : List Move)
  opening : Move

namespace Placement
variable (game : Placement) (board : Board) (side : Side)

def mine : Nat := maskOf (game.myMoves.map (·.slot))
def theirs : Nat := maskOf (game.theirMoves.map (·.slot))
def start : Nat := Nat.lor game.mine game.theirs
def moves : List Move := game.myMoves ++ game.theirMoves
def places (myTurn : Bool) : List Nat := bif myTurn then game.myPlaces else game.theirPlaces

/-- A move spoils another by a fact that it sets. If it does not, it has no bearing on the other. -/
noncomputable def pairsFit : Bool :=
  every game.moves fun move => every game.moves fun other =>
    ((game.graph.spoilt move.slot).testBit other.slot).rec
      (within (Nat.lor move.sets (Nat.land move.accepts move.clears)) other.accepts) (!within move.sets other.accepts)

noncomputable def opens (starts : Bool) : Bool :=
  every board.facts (Nat.blt ·.1 board.variables) && board.forces side 0 (game.places starts) [game.opening] board.all 0 &&
    within board.all game.opening.clears && every game.moves (within game.opening.sets ·.accepts)

noncomputable def canMove : Bool :=
  every game.myPlaces fun place => every game.myMoves fun move => board.forces side place game.theirPlaces [move] move.accepts move.number

noncomputable def canWait : Bool :=
  every game.theirPlaces fun place => board.forces side place game.myPlaces game.theirMoves board.all 0

/-- The live slots are those of the legal moves. -/
abbrev Matches (live : Nat) (values : List Value) : Prop :=
  board.In board.all values ∧ ∀ move ∈ game.moves, Has live move.slot ↔ Inside move.accepts (board.Facts values)

end Placement

section
variable {State : Type} {rules : State → Turn State} {state : Nat → List Value → State} {side : Side} {board : Board}
  {game : Placement} {values next : List Value} {move : Move} {mask choice live : Nat}

abbrev Move.Leads (move : Move) (board : Board) (values next : List Value) : Prop :=
  board.In board.all next ∧ Inside move.accepts (board.Facts values) ∧
    ∀ c, board.Facts next c ↔ Has move.sets c ∨ ¬ Has move.clears c ∧ board.Facts values c

theorem Board.effect_sound {fields : List Cases} {linked : Nat → Nat → (Nat → Bool) → Bool}
    (listed : ∀ fact ∈ board.facts, fact.1 < board.variables) (here : board.In mask values) (there : board.In board.all next)
    (covered : Covered (board.Facts values) (fields.getD · (.just 0)) next)
    (h : Passes (board.Facts values) mask choice linked (board.effect move board.fields fields)) : move.Leads board values next := by
  have ⟨small, each⟩ := Passes.all h
  have small : within move.sets board.all = true :=
    Decidable.byContradiction fun no => Passes.lost here.2 (by rwa [Bool.eq_false_iff.mpr no] at small)
  suffices ∀ c, (board.Facts values c → Has move.accepts c) ∧
      (board.Facts next c ↔ Has move.sets c ∨ ¬ Has move.clears c ∧ board.Facts values c) from
    ⟨there, fun c => (this c).1, fun c => (this c).2⟩
  intro c
  cases found : board.facts[c]? with
  | none =>
    have unset : ¬ Has move.sets c := fun has => by
      simpa [Board.all, Has, Nat.not_lt.mpr (List.getElem?_eq_none_iff.mp found)] using within_sound small c has
    simp [Board.Facts, found, unset]
  | some fact =>
    have right := fun wrong => ((each (fact, c) (List.mem_zipIdx_iff_getElem?.mpr found)).where_ here.2 wrong).lost here.2
    have was := (here.1 fact.1).when (test := (· == fact.2))
    have wasNot := (here.1 fact.1).when (test := (!· == fact.2))
    have is := (covered fact.1).when (test := (· == fact.2))
    have isNot := (covered fact.1).when (test := (!· == fact.2))
    have := listed fact (List.mem_of_getElem? found)
    simp only [Board.Facts, found, Option.some.injEq, exists_eq_left', this, true_and, Has]
    simp only [Cond.either_holds, Bool.cond_eq_ite, apply_ite (Cond.Holds _), Cond.both_holds] at right
    clear h each small here there covered listed
    grind

theorem Board.forces_sound {place : Nat} {goals : List Nat} {moves : List Move} (described : board.Describes rules state)
    (listed : ∀ fact ∈ board.facts, fact.1 < board.variables) (h : board.forces side place goals moves mask choice = true)
    (here : board.In mask values) :
    (rules (state place values)).Forces side fun s =>
      ∃ move ∈ moves, ∃ goal ∈ goals, ∃ next, s = state goal next ∧ move.Leads board values next := by
  dsimp only [forces] at h
  refine described.forces (Plan.outline_sound here.2 (fun number there fields next covered h => ?_) _ here.1 ⟨.always, trivial, h⟩)
  generalize found : moves.find? _ = option at h
  cases option with
  | none => exact (Passes.lost here.2 h).elim
  | some move =>
    have same := List.find?_some found
    simp only [Bool.and_eq_true, List.contains_iff_mem] at same
    have ⟨enters, effect⟩ := Passes.both h
    have ⟨known, holds, enters⟩ := enters.goto.resolve_left (Passes.lost here.2)
    exact ⟨move, List.mem_of_find?_eq_some found, there, same.2, next, rfl,
      Board.effect_sound listed here (Board.enters_sound here.2 covered holds enters) covered effect⟩

theorem Placement.Matches.after (fit : game.pairsFit = true) (h : game.Matches board live values) (mem : move ∈ game.moves)
    (leads : move.Leads board values next) : game.Matches board (game.graph.play live move.slot) next := by
  refine ⟨leads.1, fun other listed => ?_⟩
  have pair := (rec_true (test := (game.graph.spoilt move.slot).testBit other.slot)).mp (every_iff.mp (every_iff.mp fit _ mem) _ listed)
  have ⟨_, legal, effect⟩ := leads
  rw [Graph.has_play, h.2 other listed]
  simp only [Bool.not_eq_true', ← Bool.not_eq_true, within_iff, has_lor, has_land] at pair
  simp only [Inside, effect] at legal ⊢
  clear h fit leads effect
  by_cases spoilt : Has (game.graph.spoilt move.slot) other.slot
  · exact iff_of_false (·.2 spoilt) fun all => pair.2 spoilt fun c has => all c (.inl has)
  · have := pair.1 spoilt
    clear pair; grind

theorem Placement.wins {starts : Bool} (first : List Int) (described : board.Describes rules state)
    (opens : (game.opens board side starts && board.holds board.all first) = true) (fit : game.pairsFit = true)
    (canMove : game.canMove board side = true) (canWait : game.canWait board side = true)
    (ahead : game.graph.Ahead game.mine game.theirs starts game.start) : Wins rules side (state 0 (first.map .ofInt)) := by
  simp only [Placement.opens, Bool.and_eq_true, every_iff, Nat.blt_eq] at opens
  obtain ⟨⟨⟨⟨listed, opening⟩, clears⟩, legal⟩, first⟩ := opens
  have won {myTurn live} (ahead : game.graph.Ahead game.mine game.theirs myTurn live) :
      ∀ place ∈ game.places myTurn, ∀ values, game.Matches board live values → Wins rules side (state place values) := by
    induction ahead with intro place turn values here
    | move own isLive _ ih =>
      obtain ⟨move, mem, rfl⟩ := List.mem_map.mp (has_maskOf.mp own)
      have known : move ∈ game.moves := List.mem_append_left _ mem
      refine .step ((Board.forces_sound described listed (every_iff.mp (every_iff.mp canMove _ turn) _ mem)
        ⟨here.1.1, (here.2 _ known).mp isLive⟩).mono ?_)
      rintro _ ⟨made, only, goal, turn, next, rfl, leads⟩
      exact ih goal turn next (here.after fit known (List.mem_singleton.mp only ▸ leads))
    | wait _ ih =>
      refine .step ((Board.forces_sound described listed (every_iff.mp canWait _ turn) here.1).mono ?_)
      rintro _ ⟨move, mem, goal, turn, next, rfl, leads⟩
      have known : move ∈ game.moves := List.mem_append_right _ mem
      exact ih _ (has_maskOf.mpr (List.mem_map_of_mem mem)) ((here.2 _ known).mpr leads.2.1) goal turn next
        (here.after fit known leads)
  have first := Board.holds_sound first
  refine .step ((Board.forces_sound described listed opening first).mono ?_)
  rintro _ ⟨made, only, goal, turn, next, rfl, leads⟩
  cases List.mem_singleton.mp only
  refine won ahead goal turn next ⟨leads.1, fun move mem => iff_of_true ?_ fun c has => ?_⟩
  · exact has_lor.mpr ((List.mem_append.mp mem).imp (has_maskOf.mpr <| List.mem_map_of_mem ·) (has_maskOf.mpr <| List.mem_map_of_mem ·))
  · exact within_sound (legal move mem) c (((leads.2.2 c).mp has).resolve_right fun old => old.1 (within_sound clears c (first.2 c old.2)))

end
