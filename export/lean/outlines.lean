/-! ## The rules, move by move

The rules are worked out once, as conditions. What is left for a set of states is a few operations on masks for each move. -/

/-- A place of the rules, as data. A pick takes the number 0 in the scope, and has at most `size` values from `first` on.
Each step from `first` adds `weight` to the move's number. -/
inductive Plan
  | wins (side : Side) | fault | goto (place : Nat) (fields : List Term) | test (cond : Term) (yes no : Plan)
  | pick (mover : Side) (low high : Term) (first : Int) (size weight : Nat) (next : Plan)

def Plan.turn {State : Type} (state : Nat → List Value → State) (scope : List Value) : Plan → Turn State
  | wins side => .wins side
  | fault => .fault
  | goto place fields => .goto (state place (fields.map (·.value scope)))
  | test cond yes no => if (cond.value scope).bool then yes.turn state scope else no.turn state scope
  | pick mover low high _ _ _ next =>
    .pick mover (low.value scope).int (high.value scope).int fun move => next.turn state (.ofInt move :: scope)

/-- The facts after a move, each as its bit and when it holds. Those of `kept` are as they were before. -/
structure Transfer where
  escapes : Cond
  (changed kept : List (Nat × Cond))
  keptMask : Nat

/-- What one side must show of a place. `goto` has the outline of the next turn, for where the game ends there. -/
inductive Outline
  | won | lost | given (cond : Cond) (next : Outline) | both (a b : Outline)
  | choose (size weight : Nat) (options : Nat → Outline)
  | goto (move place : Nat) (transfer : Transfer) (arrival : Unit → Outline)

open Cond (Inside rec_true within_bit)
open Term (Covered)

noncomputable def Transfer.enters (transfer : Transfer) (mask : Nat) (known : Cond) (target : Nat) : Bool :=
  let allowed (fact : Nat × Cond) : Bool := (within fact.1 target).rec ((fact.2.and known).refuted mask) true
  (transfer.escapes.and known).refuted mask && (every transfer.changed allowed &&
    (within (Nat.land mask transfer.keptMask) target || every transfer.kept allowed))

namespace Outline

def where_ : Cond → Outline → Outline
  | .never, _ => won
  | .always, next => next
  | cond, next => given cond next

/-- The same, for an exit. Only here is it worth working out `next` before some lemma needs it. -/
def exit (cond : Cond) : Outline → Outline
  | won => won
  | next => where_ cond next

def and : Outline → Outline → Outline
  | won, b => b
  | a, b => match b with | won => a | b => both a b

/-- `choice` is the number of the side's own move. `linked` tests the mask of the lemma that a move leads to. -/
noncomputable def check (mask choice : Nat) (linked : (move place : Nat) → (Nat → Bool) → Bool) (outline : Outline) :
    (known : Cond) → Bool :=
  outline.rec (fun _ => true) (Cond.refuted mask) (fun cond _ next known => (cond.may mask).rec true (next (cond.and known)))
    (fun _ _ a b known => (a known).rec false (b known))
    (fun size weight _ options => options (Nat.mod (Nat.div choice weight) size))
    fun move place transfer _ arrival known => (linked move place (transfer.enters mask known)).rec (arrival () known) true

end Outline

noncomputable def Plan.outline (side : Side) (after : (move place : Nat) → (Unit → List Cases) → Outline) (plan : Plan) :
    (scope : Nat → Cases) → (move : Nat) → Outline :=
  plan.rec (fun winner _ _ => if winner = side then .won else .lost) (fun _ _ => .lost)
    (fun place fields scope move => after move place fun _ => fields.map (·.cases scope))
    (fun cond _ _ yes no scope move =>
      (Outline.exit (cond.cases scope).yes (yes scope move)).and (.where_ (cond.cases scope).no (no scope move)))
    fun mover low high first size weight _ next scope move =>
      let outside (least most : Int) :=
        Outline.where_ (((low.cases scope).when (least < ·)).either ((high.cases scope).when (· < most))) .lost
      let pick (i : Nat) := next (fun j => j.rec (.just (first + i)) fun j _ => scope j) (move + i * weight)
      if mover = side then
        let options := (List.range size).map fun (i : Nat) => (outside (first + i) (first + i)).and (pick i)
        .choose size weight (options.getD · .lost)
      else
        (List.range size).foldr (fun (i : Nat) => Outline.and (.where_
            (((low.cases scope).when (· ≤ first + i)).both ((high.cases scope).when (first + i ≤ ·))) (pick i)))
          (.where_ (((low.cases scope).when (· < first)).either ((high.cases scope).when (first + size ≤ ·))) .lost)

structure Board where
  variables : Nat
  /-- Each is a variable and a value. -/
  facts : List (Nat × Int)
  plans : List Plan

namespace Board
variable (board : Board) (side : Side)

def own (i : Nat) : List ((Nat × Int) × Nat) := board.facts.zipIdx.filter (·.1.1 == i)

def field (i : Nat) : Cases :=
  (board.own i).map fun fact => (fact.1.2, .fact (2 ^ fact.2) (maskOf (((board.own i).filter (·.1.2 != fact.1.2)).map (·.2))))

def fields : List Cases := (List.range board.variables).map board.field

def isKept : Nat × Cond → Bool
  | (bit, .fact same _) => Nat.beq bit same
  | _ => false

def isNever : Nat × Cond → Bool
  | (_, .never) => true
  | _ => false

def part (i : Nat) (cases : Cases) : Transfer :=
  let gives := (board.own i).map fun fact => (2 ^ fact.2, cases.when (· == fact.1.2))
  { escapes := cases.when fun k => !(board.field i).any (·.1 == k)
    changed := gives.filter fun fact => !(isKept fact || isNever fact)
    kept := gives.filter isKept
    keptMask := (gives.filter isKept).foldr (Nat.lor ·.1) 0 }

/-- All the branches are equal. The kernel remembers what it has worked out for a numeral, so the moves that leave a variable
alone share its part. -/
noncomputable def sharedPart (cases : Cases) (i : Nat) : Transfer :=
  let part (i : Nat) : Transfer := (cases.same (board.field i)).rec (board.part i cases) (board.part i (board.field i))
  i.rec (part 0) fun j _ => part j.succ

noncomputable def transfer (fields : List Cases) : Transfer :=
  let parts := fields.zipIdx.map fun field => board.sharedPart field.1 field.2
  { escapes := parts.foldr (·.escapes.either) (bif fields.length == board.variables then .never else .always)
    changed := parts.foldr (·.changed ++ ·) []
    kept := parts.foldr (·.kept ++ ·) []
    keptMask := parts.foldr (Nat.lor ·.keptMask) 0 }

noncomputable def outlines : List Outline :=
  let scope := board.fields
  board.plans.map fun plan => plan.outline side (scope := (scope.getD · (.just 0))) (move := 0) fun move place fields =>
    let fields := fields ()
    let arrival : Thunk Outline := ⟨fun _ => (board.plans.getD place .fault).outline side (fun _ _ _ => .lost) (fields.getD · (.just 0)) 0⟩
    .goto move place (board.transfer fields) fun _ => arrival.get

def Facts (values : List Value) (c : Nat) : Prop :=
  ∃ fact, board.facts[c]? = some fact ∧ fact.1 < board.variables ∧ (values.getD fact.1 (.ofInt 0)).int = fact.2

/-- The state is one of the mask's. -/
def In (mask : Nat) (values : List Value) : Prop :=
  Covered (board.Facts values) (board.fields.getD · (.just 0)) values ∧ Inside mask (board.Facts values)

/-- The plans are the rules. -/
abbrev Describes {State : Type} (rules : State → Turn State) (state : Nat → List Value → State) : Prop :=
  (fun scope => board.plans.zipIdx.map fun plan => rules (state plan.2 scope)) =
    fun scope => board.plans.zipIdx.map fun plan => plan.1.turn state scope

end Board

section
variable {State : Type} {rules : State → Turn State} {state : Nat → List Value → State} {side : Side} {board : Board}
  {facts : Nat → Prop} {mask choice : Nat} {linked : Nat → Nat → (Nat → Bool) → Bool} {Good : State → Prop}
  {a b : Outline} {cond : Cond} {values : List Value} {fields : List Cases}

variable (facts mask choice linked) in
def Passes (outline : Outline) : Prop := ∃ known : Cond, known.Holds facts ∧ outline.check mask choice linked known = true

theorem Passes.lost (inside : Inside mask facts) : ¬ Passes facts mask choice linked .lost :=
  fun ⟨_, holds, h⟩ => Cond.refuted_sound inside h holds

theorem Passes.both (h : Passes facts mask choice linked (.both a b)) :
    Passes facts mask choice linked a ∧ Passes facts mask choice linked b := by
  have ⟨known, holds, h⟩ := h
  have h := (rec_true (test := a.check mask choice linked known)).mp h
  have first : a.check mask choice linked known = true := by simpa using h.1
  exact ⟨⟨known, holds, first⟩, known, holds, h.2 first⟩

theorem Passes.and (h : Passes facts mask choice linked (a.and b)) :
    Passes facts mask choice linked a ∧ Passes facts mask choice linked b := by
  have won : Passes facts mask choice linked .won := ⟨.always, trivial, rfl⟩
  unfold Outline.and at h; split at h
  · exact ⟨won, h⟩
  split at h
  · exact ⟨h, won⟩
  · exact h.both

theorem Passes.where_ (inside : Inside mask facts) (h : Passes facts mask choice linked (.where_ cond a))
    (holds : cond.Holds facts) : Passes facts mask choice linked a := by
  unfold Outline.where_ at h; split at h
  · exact holds.elim
  · exact h
  have ⟨known, old, h⟩ := h
  exact ⟨cond.and known, ⟨holds, old⟩, ((rec_true (test := cond.may mask)).mp h).2 (Cond.may_hold inside holds)⟩

theorem Passes.exit (inside : Inside mask facts) (h : Passes facts mask choice linked (.exit cond a))
    (holds : cond.Holds facts) : Passes facts mask choice linked a := by
  unfold Outline.exit at h; split at h
  · exact h
  · exact h.where_ inside holds

theorem Passes.goto {move place : Nat} {transfer : Transfer} {arrival : Unit → Outline}
    (h : Passes facts mask choice linked (.goto move place transfer arrival)) : Passes facts mask choice linked (arrival ()) ∨
      ∃ known : Cond, known.Holds facts ∧ linked move place (transfer.enters mask known) = true := by
  have ⟨known, holds, h⟩ := h
  cases found : linked move place (transfer.enters mask known)
  · exact .inl ⟨known, holds, ((rec_true (test := linked move place (transfer.enters mask known))).mp h).1 found⟩
  · exact .inr ⟨known, holds, found⟩

theorem Passes.all {α : Type} {each : α → Outline} : ∀ {list : List α},
    Passes facts mask choice linked (list.foldr (fun i => (each i).and) b) →
      Passes facts mask choice linked b ∧ ∀ i ∈ list, Passes facts mask choice linked (each i)
  | [], h => ⟨h, nofun⟩
  | _ :: _, h => have ⟨first, rest⟩ := Passes.and h; ⟨rest.all.1, List.forall_mem_cons.mpr ⟨first, rest.all.2⟩⟩

theorem Plan.outline_sound {after : Nat → Nat → (Unit → List Cases) → Outline} (inside : Inside mask facts)
    (arrives : ∀ move place (fields : List Cases) values, Covered facts (fields.getD · (.just 0)) values →
      Passes facts mask choice linked (after move place fun _ => fields) → Good (state place values)) (plan : Plan) :
    ∀ {scope values move}, Covered facts scope values → Passes facts mask choice linked (plan.outline side after scope move) →
      (plan.turn state values).Forces side Good := by
  induction plan with intro scope values move covered h
  | wins winner => exact Decidable.byContradiction (p := winner = side) fun other => Passes.lost inside (by
      simpa only [outline, other, if_false] using h)
  | fault => exact h.lost inside
  | goto place fields =>
    refine arrives _ _ _ _ (fun i => ?_) h
    simp only [List.getD_eq_getElem?_getD, List.getElem?_map]
    cases fields[i]?
    · exact Cases.just_covers
    · exact Term.covers covered _
  | test cond _ _ yes no =>
    rw [turn]; split
    · exact yes covered ((Passes.and h).1.exit inside ((cond.covers covered).yes ‹_›))
    · exact no covered ((Passes.and h).2.where_ inside ((cond.covers covered).no (Bool.eq_false_iff.mpr ‹_›)))
  | pick mover low high first size weight next ih =>
    have bound (k : Int) : Covered facts (fun j => j.rec (.just k) fun j _ => scope j) (.ofInt k :: values) := fun
      | 0 => Cases.just_covers
      | i + 1 => covered i
    have neither {p q : Int → Bool} (h : Passes facts mask choice linked
        (.where_ (((low.cases scope).when p).either ((high.cases scope).when q)) .lost)) :
        ¬ (p (low.value values).int = true ∨ q (high.value values).int = true) := fun one =>
      (h.where_ inside (Cond.either_holds.mpr (one.imp (low.covers covered).when (high.covers covered).when))).lost inside
    by_cases mine : mover = side <;> simp only [outline, turn, Turn.Forces, mine, if_true, if_false] at h ⊢
    · have h : Passes facts mask choice linked (List.getD _ _ _) := h
      rw [List.getD_eq_getElem?_getD, List.getElem?_map] at h
      generalize (List.range size)[Nat.mod (Nat.div choice weight) size]? = option at h
      cases option
      · exact (Passes.lost inside h).elim
      · exact ⟨_, by simpa using neither (Passes.and h).1, ih (bound _) (Passes.and h).2⟩
    · intro value legal
      have ⟨ends, each⟩ := Passes.all h
      have ends := neither ends
      simp only [decide_eq_true_eq] at ends
      obtain ⟨i, rfl⟩ : ∃ i : Nat, value = first + i := ⟨(value - first).toNat, by omega⟩
      exact ih (bound _) ((each i (List.mem_range.mpr (by omega))).where_ inside (Cond.both_holds.mpr
        ⟨(low.covers covered).when (decide_eq_true legal.1), (high.covers covered).when (decide_eq_true legal.2)⟩))

theorem Cases.allow_of_mem {k : Int} (holds : cond.Holds facts) : ∀ {cases : Cases}, (k, cond) ∈ cases → Cases.Allow facts k cases
  | _, .head _ => .inl ⟨rfl, holds⟩
  | _, .tail _ later => .inr (allow_of_mem holds later)

theorem Board.field_allows {i : Nat} {k : Int} (small : i < board.variables) (is : values.getD i (.ofInt 0) = .ofInt k)
    (listed : (board.field i).any (·.1 == k) = true) : Cases.Allow (board.Facts values) k (board.field i) := by
  have ⟨⟨_, cond⟩, mem, same⟩ := List.any_eq_true.mp listed
  cases beq_iff_eq.mp same
  refine Cases.allow_of_mem ?_ mem
  have ⟨fact, own, made⟩ := List.mem_map.mp mem
  cases made
  simp only [Cond.Holds, Facts, Board.own, has_maskOf, List.mem_map, List.mem_filter, List.mem_zipIdx_iff_getElem?, beq_iff_eq,
    bne_iff_ne] at own ⊢
  have is : (values.getD i (.ofInt 0)).int = fact.1.2 := congrArg Value.int is
  exact ⟨⟨fact.2, ⟨fact.1, own.1, own.2 ▸ small, own.2 ▸ is⟩, rfl⟩, by grind⟩

theorem holds_any : ∀ {parts : List Transfer},
    (parts.foldr (·.escapes.either) cond).Holds facts ↔ cond.Holds facts ∨ ∃ part ∈ parts, part.escapes.Holds facts
  | [] => by simp
  | _ :: rest => by simp only [List.foldr, Cond.either_holds, holds_any (parts := rest)]; grind

theorem has_bits {α : Type} {bits : α → Nat} {c : Nat} {one : α} (h : Has (bits one) c) :
    ∀ {list : List α}, one ∈ list → Has (list.foldr (Nat.lor <| bits ·) 0) c
  | _, .head _ => by simp_all [Has]
  | _, .tail _ later => by have := has_bits h later; simp_all [Has]

theorem mem_joined {α β : Type} {items : α → List β} {item : β} {one : α} (h : item ∈ items one) :
    ∀ {list : List α}, one ∈ list → item ∈ list.foldr (items · ++ ·) []
  | _, .head _ => List.mem_append_left _ h
  | _, .tail _ later => List.mem_append_right _ (mem_joined h later)

theorem Board.part_mem {i : Nat} (small : i < fields.length) :
    board.part i (fields.getD i (.just 0)) ∈ fields.zipIdx.map fun field => board.sharedPart field.1 field.2 := by
  refine List.mem_map.mpr ⟨(fields.getD i (.just 0), i), List.mem_zipIdx_iff_getElem?.mpr (by simp [small]), ?_⟩
  have equal (cases : Cases) (i : Nat) : (cases.same (board.field i)).rec (motive := fun _ => Transfer) (board.part i cases)
      (board.part i (board.field i)) = board.part i cases := by
    cases same : cases.same (board.field i)
    · rfl
    · rw [← Cases.same_eq same]
  cases i <;> exact equal _ _

theorem Board.enters_sound {known : Cond} {target : Nat} (inside : Inside mask facts)
    (covered : Covered facts (fields.getD · (.just 0)) values) (holds : known.Holds facts)
    (h : (board.transfer fields).enters mask known target = true) : board.In target values := by
  have never {cond : Cond} (h : (cond.and known).refuted mask = true) : ¬ cond.Holds facts :=
    fun here => Cond.refuted_sound inside h ⟨here, holds⟩
  simp only [Transfer.enters, Bool.and_eq_true, Bool.or_eq_true, every_iff] at h
  obtain ⟨stays, changed, kept⟩ := h
  have stays := not_or.mp (mt holds_any.mpr (never stays))
  have long : fields.length = board.variables :=
    Decidable.byContradiction fun other => stays.1 (by rw [beq_false_of_ne other]; trivial)
  refine ⟨fun i => ?_, fun c ⟨fact, listed, small, is⟩ => ?_⟩
  · have ⟨k, is, allowed⟩ := covered i
    refine ⟨k, is, ?_⟩
    by_cases small : i < board.variables
    · rw [show (fun i => board.fields.getD i (.just 0)) i = board.field i by simp [Board.fields, small]]
      refine field_allows small is (Decidable.byContradiction fun missing => stays.2 ⟨_, part_mem (long ▸ small), ?_⟩)
      exact (covered i).when (is ▸ congrArg not (Bool.eq_false_iff.mpr missing))
    · simpa [Board.fields, small, long, Cases.just, Cases.Allow, Cond.Holds] using allowed
  · have given := (covered fact.1).when (test := (· == fact.2)) (beq_iff_eq.mpr is)
    have part := board.part_mem (long ▸ small)
    dsimp only at given
    generalize fields.getD fact.1 (.just 0) = cases at given part
    have mem := List.mem_map_of_mem (l := board.own fact.1) (a := (fact, c)) (f := fun fact => (2 ^ fact.2, cases.when (· == fact.1.2)))
      (List.mem_filter.mpr ⟨List.mem_zipIdx_iff_getElem?.mpr listed, beq_self_eq_true _⟩)
    dsimp only at mem
    generalize cases.when (· == fact.2) = cond at given mem
    have allowed (h : (within (2 ^ c) target).rec (motive := fun _ => Bool) ((cond.and known).refuted mask) true = true) :
        Has target c :=
      within_bit.mp (Decidable.byContradiction fun no => never ((rec_true.mp h).1 (Bool.eq_false_iff.mpr no)) given)
    cases same : isKept (2 ^ c, cond)
    · refine allowed (changed (2 ^ c, cond) (mem_joined (items := Transfer.changed) (List.mem_filter.mpr ⟨mem, ?_⟩) part))
      rw [same]; cases cond <;> first | rfl | exact given.elim
    have mem : (2 ^ c, cond) ∈ (board.part fact.1 cases).kept := List.mem_filter.mpr ⟨mem, same⟩
    refine kept.elim (fun h => within_sound h c ?_) fun h => allowed (h _ (mem_joined mem part))
    rw [Has, Nat.land_eq, Nat.testBit_and, Bool.and_eq_true]
    refine ⟨within_bit.mp ?_, has_bits (bits := Transfer.keptMask) (has_bits (bits := Prod.fst) Nat.testBit_two_pow_self mem) part⟩
    cases cond <;> first | cases same | skip
    exact Nat.eq_of_beq_eq_true same ▸ Cond.may_hold inside given

theorem Board.Describes.forces (described : board.Describes rules state) {place : Nat}
    (h : ((board.plans.getD place .fault).turn state values).Forces side Good) : (rules (state place values)).Forces side Good := by
  have same := congrArg (·[place]?) (congrFun described values)
  simp only [List.getElem?_map, List.getElem?_zipIdx, List.getD_eq_getElem?_getD] at same h
  generalize board.plans[place]? = found at same h
  cases found
  · exact h.elim
  · simp_all

/-- The mask holds the state with these values. -/
noncomputable def Board.holds (board : Board) (mask : Nat) (values : List Int) : Bool :=
  (board.transfer (values.map .just)).enters 0 .always mask

theorem Board.holds_sound {start : List Int} (h : board.holds mask start = true) : board.In mask (start.map .ofInt) := by
  refine Board.enters_sound (facts := fun _ => False) (known := .always) nofun (fun i => ?_) trivial h
  simp only [List.getD_eq_getElem?_getD, List.getElem?_map]
  cases start[i]? <;> exact Cases.just_covers

end
