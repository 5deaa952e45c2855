/-! ## Conditions on sets of states

A fact says that a variable has a value. A mask of facts stands for each state whose facts are all in it. -/

/-- There is no negation. `fact` has the bit of a fact, and the bits of the facts that it rules out. -/
inductive Cond
  | never | always | fact (bit others : Nat) | and (a b : Cond) | or (a b : Cond)

namespace Cond

def Holds (facts : Nat → Prop) : Cond → Prop
  | never => False
  | always => True
  | fact bit others => (∃ c, facts c ∧ bit = 2 ^ c) ∧ ∀ c, facts c → ¬ Has others c
  | and a b => a.Holds facts ∧ b.Holds facts
  | or a b => a.Holds facts ∨ b.Holds facts

def both : Cond → Cond → Cond
  | never, _ => never
  | always, b => b
  | a, b => match b with | never => never | always => a | b => and a b

def either : Cond → Cond → Cond
  | always, _ => always
  | never, b => b
  | a, b => match b with | always => always | never => a | b => or a b

/-- False only where no state of the mask meets the condition. -/
noncomputable def may (mask : Nat) (cond : Cond) : Bool :=
  cond.rec false true (fun bit _ => Nat.beq (Nat.land bit mask) bit) (fun _ _ a b => a.rec false b) fun _ _ a b => a.rec b true

/-- Tries each way for the condition to hold, and gives `next` what is then left of the mask. -/
noncomputable def eachWay (cond : Cond) : (mask : Nat) → (next : Nat → Bool) → Bool :=
  cond.rec (fun _ _ => true) (fun mask next => next mask)
    (fun bit others mask next => (within bit mask).rec true (next (Nat.xor mask (Nat.land mask others))))
    (fun _ second a b mask next => (second.may mask).rec true (a mask fun left => b left next))
    fun _ _ a b mask next => (a mask next).rec false (b mask next)

noncomputable def refuted (mask : Nat) (cond : Cond) : Bool := cond.eachWay mask fun _ => false

variable {facts : Nat → Prop} {mask : Nat} {a b cond : Cond}

theorem both_holds : (both a b).Holds facts ↔ a.Holds facts ∧ b.Holds facts := by
  cases a <;> cases b <;> simp only [both, Holds, and_true, true_and, and_false, false_and]

theorem either_holds : (either a b).Holds facts ↔ a.Holds facts ∨ b.Holds facts := by
  cases a <;> cases b <;> simp only [either, Holds, or_true, true_or, or_false, false_or]

theorem rec_true {test no yes : Bool} :
    test.rec (motive := fun _ => Bool) no yes = true ↔ (test = false → no = true) ∧ (test = true → yes = true) := by
  cases test <;> simp

theorem within_bit {c : Nat} : within (2 ^ c) mask = true ↔ Has mask c :=
  ⟨(within_sound · c Nat.testBit_two_pow_self), fun h => Nat.beq_eq ▸ Nat.eq_of_testBit_eq fun i => by
    by_cases same : c = i <;> simp_all [Has, Nat.testBit_two_pow]⟩

abbrev Inside (mask : Nat) (facts : Nat → Prop) : Prop := ∀ c, facts c → Has mask c

theorem may_hold (inside : Inside mask facts) (h : cond.Holds facts) : cond.may mask = true := by
  induction cond with
  | never => exact h.elim
  | always => rfl
  | fact => obtain ⟨⟨c, has, rfl⟩, _⟩ := h; exact within_bit.mpr (inside c has)
  | and a b iha ihb => exact (rec_true (test := a.may mask)).mpr ⟨by simp [iha h.1], fun _ => ihb h.2⟩
  | or a b iha ihb =>
    exact (rec_true (test := a.may mask)).mpr ⟨fun no => ihb (Or.resolve_left h fun yes => by simp [iha yes] at no), fun _ => rfl⟩

theorem eachWay_sound (holds : cond.Holds facts) : ∀ {mask : Nat} {next : Nat → Bool}, Inside mask facts →
    cond.eachWay mask next = true → ∃ left, Inside left facts ∧ next left = true := by
  induction cond with intro mask next inside h
  | never => exact holds.elim
  | always => exact ⟨mask, inside, h⟩
  | fact bit others =>
    refine ⟨_, fun c has => ?_, ((rec_true (test := within bit mask)).mp h).2 (may_hold inside holds)⟩
    have := inside c has
    have := holds.2 c has
    simp_all [Has]
  | and a b iha ihb =>
    have ⟨_, inside, h⟩ := iha holds.1 inside (((rec_true (test := b.may mask)).mp h).2 (may_hold inside holds.2))
    exact ihb holds.2 inside h
  | or a b iha ihb =>
    have h := (rec_true (test := a.eachWay mask next)).mp h
    have first : a.eachWay mask next = true := by simpa using h.1
    exact Or.elim holds (iha · inside first) (ihb · inside (h.2 first))

theorem refuted_sound (inside : Inside mask facts) (h : cond.refuted mask = true) : ¬ cond.Holds facts :=
  fun holds => have ⟨_, _, wrong⟩ := eachWay_sound holds inside h; nomatch wrong

end Cond

/-- A value of the rules, read as a number and as a truth value. -/
structure Value where
  int : Int
  bool : Bool

def Value.ofInt (n : Int) : Value := ⟨n, n == 1⟩
def Value.ofBool (b : Bool) : Value := ⟨if b then 1 else 0, b⟩

def valueAt (scope : List Value) (i : Nat) : Value := scope.getD i (.ofInt 0)

/-- The values that a term can take, each with when it does. -/
abbrev Cases := List (Int × Cond)

namespace Cases

def just (k : Int) : Cases := [(k, .always)]

def when (test : Int → Bool) : Cases → Cond
  | [] => .never
  | (k, cond) :: rest => bif test k then cond.either (when test rest) else when test rest

def insert (k : Int) (cond : Cond) : Cases → Cases
  | [] => [(k, cond)]
  | (old, other) :: rest => bif k == old then (k, cond.either other) :: rest else (old, other) :: insert k cond rest

def add (k : Int) : Cond → Cases → Cases
  | .never, cases => cases
  | cond, cases => insert k cond cases

def addAll (given : Cond) (others : Cases) : Cases → Cases
  | [] => others
  | (k, cond) :: rest => add k (given.both cond) (addAll given others rest)

def bindAll (next : Int → Cases) : Cases → Cases
  | [] => []
  | (k, cond) :: rest => addAll cond (bindAll next rest) (next k)

/-- Most terms have one value once the picks are known, and this is the short cut for those. -/
@[macro_inline] def constant (cases : Cases) (next : Int → Cases) (otherwise : Cases) : Cases :=
  cases.casesOn otherwise fun first rest => rest.casesOn (next first.1) fun _ _ => otherwise

noncomputable def bind (cases : Cases) (next : Int → Cases) : Cases := cases.constant next (cases.bindAll next)

def truth (yes no : Cond) : Cases := add 1 yes (add 0 no [])
def yes : Cases → Cond := when (· == 1)
def no : Cases → Cond := when (!· == 1)

noncomputable def isOne (k : Int) : Bool := k.rec (Nat.beq · 1) fun _ => false

noncomputable def asTruth (cases : Cases) : Cases :=
  (every cases fun one => one.1.rec (Nat.ble · 1) fun _ => false).rec (truth cases.yes cases.no) cases

noncomputable def negation (a : Cases) : Cases := a.constant (fun k => (isOne k).rec (just 1) (just 0)) (truth a.no a.yes)

noncomputable def and (a b : Cases) : Cases :=
  a.constant (fun k => (isOne k).rec (just 0) b.asTruth) <| b.constant (fun k => (isOne k).rec (just 0) a.asTruth) <|
    truth (a.yes.both b.yes) (a.no.either b.no)

noncomputable def or (a b : Cases) : Cases :=
  a.constant (fun k => (isOne k).rec b.asTruth (just 1)) <| b.constant (fun k => (isOne k).rec a.asTruth (just 1)) <|
    truth (a.yes.either b.yes) (a.no.both b.no)

/-- True only of equal lists of facts. -/
noncomputable def same (a : Cases) : Cases → Bool :=
  a.rec List.isEmpty fun x _ rest b => b.rec false fun y others _ =>
    match x.2, y.2 with
    | .fact p q, .fact r s => Nat.beq p r && (Nat.beq q s && (x.1 == y.1 && rest others))
    | _, _ => false

def Allow (facts : Nat → Prop) (n : Int) : Cases → Prop
  | [] => False
  | (k, cond) :: rest => (k = n ∧ cond.Holds facts) ∨ Allow facts n rest

def Cover (facts : Nat → Prop) (cases : Cases) (value : Value) : Prop := ∃ n, value = .ofInt n ∧ Allow facts n cases

variable {facts : Nat → Prop} {n k : Int} {cases others : Cases} {cond : Cond} {value : Value}

theorem just_covers : Cover facts (just k) (.ofInt k) := ⟨k, rfl, .inl ⟨rfl, trivial⟩⟩

theorem Cover.when {test : Int → Bool} (h : Cover facts cases value) (passes : test value.int = true) :
    (when test cases).Holds facts := by
  obtain ⟨n, rfl, h⟩ := h
  induction cases with
  | nil => exact h.elim
  | cons first rest ih =>
    have passes : test n = true := passes
    simp only [Cases.when, Allow, Bool.cond_eq_ite] at h ⊢
    split <;> grind [Cond.either_holds]

theorem Cover.yes (h : Cover facts cases value) (is : value.bool = true) : cases.yes.Holds facts :=
  h.when (by obtain ⟨n, rfl, _⟩ := h; exact is)

theorem Cover.no (h : Cover facts cases value) (is : value.bool = false) : cases.no.Holds facts :=
  h.when (by obtain ⟨n, rfl, _⟩ := h; exact congrArg not is)

theorem allow_insert : Allow facts n (insert k cond cases) ↔ (k = n ∧ cond.Holds facts) ∨ Allow facts n cases := by
  induction cases with
  | nil => rfl
  | cons first rest ih => simp only [insert, Bool.cond_eq_ite]; split <;> simp only [Allow, Cond.either_holds] <;> grind

theorem allow_add : Allow facts n (add k cond cases) ↔ (k = n ∧ cond.Holds facts) ∨ Allow facts n cases := by
  unfold add; split
  · simp [Cond.Holds]
  · exact allow_insert

theorem allow_addAll :
    Allow facts n (addAll cond others cases) ↔ (cond.Holds facts ∧ Allow facts n cases) ∨ Allow facts n others := by
  induction cases <;> simp only [addAll, Allow, allow_add, Cond.both_holds] <;> grind

theorem Cover.constant {next : Int → Cases} {result : Value} (h : Cover facts cases value)
    (after : ∀ k, value = .ofInt k → Cover facts (next k) result) (general : Cover facts others result) :
    Cover facts (cases.constant next others) result :=
  match cases, h with
  | [_], ⟨_, is, .inl only⟩ => after _ (only.1 ▸ is)
  | _ :: _ :: _, _ => general

theorem Cover.bind {next : Int → Cases} {result : Value} (h : Cover facts cases value)
    (after : ∀ k, value = .ofInt k → Cover facts (next k) result) : Cover facts (cases.bind next) result := by
  refine h.constant after ?_
  obtain ⟨k, is, h⟩ := h
  obtain ⟨n, is, after⟩ := after k is
  refine ⟨n, is, ?_⟩
  induction cases <;> simp only [bindAll, Allow, allow_addAll] at h ⊢ <;> grind

theorem truth_covers {yes no : Cond} : ∀ {b : Bool}, (b = true → yes.Holds facts) → (b = false → no.Holds facts) →
    Cover facts (truth yes no) (.ofBool b)
  | true, h, _ => ⟨1, rfl, allow_add.mpr (.inl ⟨rfl, h rfl⟩)⟩
  | false, _, h => ⟨0, rfl, allow_add.mpr (.inr (allow_add.mpr (.inl ⟨rfl, h rfl⟩)))⟩

theorem isOne_eq : ∀ k, isOne k = (k == 1)
  | 0 | 1 | (_ + 2 : Nat) | .negSucc _ => rfl

theorem Allow.mem : ∀ {cases : Cases}, Allow facts n cases → ∃ cond, (n, cond) ∈ cases
  | (_, cond) :: _, .inl ⟨rfl, _⟩ => ⟨cond, .head _⟩
  | _ :: _, .inr later => later.mem.imp fun _ => .tail _

theorem Cover.asTruth (h : Cover facts cases value) : Cover facts cases.asTruth (.ofBool value.bool) := by
  unfold Cases.asTruth
  generalize all : every cases _ = fits
  cases fits
  · exact truth_covers h.yes h.no
  obtain ⟨n, rfl, allowed⟩ := h
  have ⟨_, mem⟩ := allowed.mem
  exact match n, allowed, every_iff.mp all _ mem with
    | 0, allowed, _ | 1, allowed, _ => ⟨_, rfl, allowed⟩
    | (_ + 2 : Nat), _, wrong | .negSucc _, _, wrong => nomatch wrong

theorem Cover.negation (a : Cover facts cases value) : Cover facts cases.negation (.ofBool !value.bool) := by
  refine a.constant (fun k is => ?_) ?_
  · rw [is, isOne_eq, Value.ofInt]; cases k == 1 <;> exact just_covers
  · exact truth_covers (fun is => a.no (by simpa using is)) fun is => a.yes (by simpa using is)

theorem Cover.and {other : Value} (a : Cover facts cases value) (b : Cover facts others other) :
    Cover facts (cases.and others) (.ofBool (value.bool && other.bool)) := by
  refine a.constant (fun k is => ?_) (b.constant (fun k is => ?_) ?_)
  · rw [is, isOne_eq, Value.ofInt]; cases k == 1 <;> first | exact just_covers | exact b.asTruth
  · rw [is, isOne_eq, Value.ofInt, Bool.and_comm]; cases k == 1 <;> first | exact just_covers | exact a.asTruth
  · exact truth_covers (fun is => Cond.both_holds.mpr ((Bool.and_eq_true_iff.mp is).imp a.yes b.yes))
      fun is => Cond.either_holds.mpr ((Bool.and_eq_false_iff.mp is).imp a.no b.no)

theorem Cover.or {other : Value} (a : Cover facts cases value) (b : Cover facts others other) :
    Cover facts (cases.or others) (.ofBool (value.bool || other.bool)) := by
  refine a.constant (fun k is => ?_) (b.constant (fun k is => ?_) ?_)
  · rw [is, isOne_eq, Value.ofInt]; cases k == 1 <;> first | exact just_covers | exact b.asTruth
  · rw [is, isOne_eq, Value.ofInt, Bool.or_comm]; cases k == 1 <;> first | exact just_covers | exact a.asTruth
  · exact truth_covers (fun is => Cond.either_holds.mpr ((Bool.or_eq_true_iff.mp is).imp a.yes b.yes))
      fun is => Cond.both_holds.mpr ((Bool.or_eq_false_iff.mp is).imp a.no b.no)

theorem same_eq : ∀ {a b : Cases}, same a b = true → a = b
  | [], [], _ => rfl
  | (k, x) :: a, (l, y) :: b, h => by
    have := @same_eq a b
    simp only [same] at h this; split at h <;> simp_all

end Cases

/-- An expression of the rules, as data. -/
inductive Term
  | var (i : Nat) | num (n : Int) | not (a : Term) | and (a b : Term) | or (a b : Term) | ite (test a b : Term)
  | number (f : Int → Int → Int) (a b : Term) | test (f : Int → Int → Bool) (a b : Term)
  | select (index : Term) (last : Nat) (entries : Nat → Term)

namespace Term

def add := number (· + ·)
def sub := number (· - ·)
def mul := number (· * ·)
def div := number (· / ·)
def mod := number (· % ·)
def le := test (· ≤ ·)
def lt := test (· < ·)
def eq := test (· == ·)
def among (index : Term) (entries : List Term) : Term := select index (entries.length - 1) (entries.getD · (num 0))

def value (scope : List Value) : Term → Value
  | var i => scope.getD i (.ofInt 0)
  | num n => .ofInt n
  | not a => .ofBool !(a.value scope).bool
  | and a b => .ofBool ((a.value scope).bool && (b.value scope).bool)
  | or a b => .ofBool ((a.value scope).bool || (b.value scope).bool)
  | ite c a b => ⟨if (c.value scope).bool then (a.value scope).int else (b.value scope).int,
      if (c.value scope).bool then (a.value scope).bool else (b.value scope).bool⟩
  | number f a b => .ofInt (f (a.value scope).int (b.value scope).int)
  | test f a b => .ofBool (f (a.value scope).int (b.value scope).int)
  | select index last entries =>
    ⟨entry (index.value scope).int ((List.range (last + 1)).map fun i => ((entries i).value scope).int),
     entry (index.value scope).int ((List.range (last + 1)).map fun i => ((entries i).value scope).bool)⟩

noncomputable def cases (scope : Nat → Cases) (term : Term) : Cases :=
  term.rec scope .just (fun _ => Cases.negation) (fun _ _ => Cases.and) (fun _ _ => Cases.or)
    (fun _ _ _ c a b => c.bind fun k => (Cases.isOne k).rec b a)
    (fun f _ _ a b => a.bind fun x => b.bind fun y => .just (f x y))
    (fun f _ _ a b => a.bind fun x => b.bind fun y => bif f x y then .just 1 else .just 0)
    fun _ last _ index entries => index.bind fun k => entries (if k.toNat < last + 1 then k.toNat else 0)

abbrev Covered (facts : Nat → Prop) (scope : Nat → Cases) (values : List Value) : Prop :=
  ∀ i, Cases.Cover facts (scope i) (values.getD i (.ofInt 0))

theorem entry_range {α : Type} [Inhabited α] (k : Int) (last : Nat) (f : Nat → α) :
    entry k ((List.range (last + 1)).map f) = f (if k.toNat < last + 1 then k.toNat else 0) := by
  unfold entry; split
  · simp [*]
  · rw [List.getD_eq_getElem?_getD, List.getElem?_eq_none (by simp only [List.length_map, List.length_range]; omega),
      List.range_succ_eq_map]; rfl

theorem covers {facts : Nat → Prop} {scope : Nat → Cases} {values : List Value} (h : Covered facts scope values)
    (term : Term) : Cases.Cover facts (term.cases scope) (term.value values) := by
  induction term with
  | var i => exact h i
  | num n => exact Cases.just_covers
  | not _ a => exact a.negation
  | and _ _ a b => exact a.and b
  | or _ _ a b => exact a.or b
  | ite _ _ _ c a b =>
    refine c.bind fun k is => ?_
    rw [value, is, Cases.isOne_eq, Value.ofInt]
    cases k == 1
    · exact b
    · exact a
  | number f _ _ a b => exact a.bind fun x isx => b.bind fun y isy => by rw [value, isx, isy]; exact Cases.just_covers
  | test f _ _ a b =>
    refine a.bind fun x isx => b.bind fun y isy => ?_
    simp only [value, isx, isy, Value.ofInt]
    cases f x y <;> exact Cases.just_covers
  | select _ last _ index entries =>
    exact index.bind fun k is => by rw [value, entry_range, entry_range, is]; exact entries _

end Term
