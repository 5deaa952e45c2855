/-! ## A checker for linear arithmetic

A fact comes with its case splits and multipliers, so nothing is searched for. -/

namespace Linear
open Lean.Grind (Field OrderedRing Ring)
attribute [local instance] Ring.intCast Lean.Grind.Semiring.natCast

inductive Whole
  | atom (i : Nat) | num (n : Nat) | neg (a : Whole) | add (a b : Whole) | sub (a b : Whole) | mul (a b : Whole)

inductive Real
  | atom (i : Nat) | num (n : Nat) | neg (a : Real) | add (a b : Real) | sub (a b : Real) | mul (a b : Real)
  | over (a : Real) (n : Nat) | cast (a : Whole)

inductive Relation
  | le | lt | eq

inductive Claim
  | whole (is : Relation) (a b : Whole) | real (is : Relation) (a b : Real)
  | yes | no | not (a : Claim) | and (a b : Claim) | or (a b : Claim)

/-- The factors `a * p + b * q`. -/
def mix (a b : Int) : List Int → List Int → List Int
  | [], q => q.map (b * ·)
  | x :: p, q => (a * x + b * q.headD 0) :: mix a b p q.tail

def dot {N : Type} [Ring N] : List Int → (Nat → N) → N
  | [], _ => 0
  | k :: p, v => Int.cast k * v 0 + dot p fun i => v (i + 1)

theorem dot_mix {N : Type} [Lean.Grind.CommRing N] (a b : Int) (p q : List Int) (v : Nat → N) :
    dot (mix a b p q) v = Int.cast a * dot p v + Int.cast b * dot q v := by
  induction p generalizing q v with
  | nil => induction q generalizing v <;> simp_all only [mix, List.map, dot, Ring.intCast_mul] <;> grind
  | cons x p ih =>
    cases q <;> simp only [mix, dot, ih, List.headD, List.tail, Ring.intCast_mul, Ring.intCast_add, Ring.intCast_zero] <;> grind

def unit : Nat → List Int
  | 0 => [1]
  | i + 1 => 0 :: unit i

theorem dot_unit {N : Type} [Lean.Grind.CommRing N] (i : Nat) (v : Nat → N) : dot (unit i) v = v i := by
  induction i generalizing v <;> simp_all only [unit, dot, Ring.intCast_zero, Ring.intCast_one] <;> grind

theorem dot_zero {N : Type} [Lean.Grind.CommRing N] {p : List Int} (h : p.all (· == 0) = true) (v : Nat → N) :
    dot p v = 0 := by
  induction p generalizing v with
  | nil => rfl
  | cons k p ih =>
    simp only [List.all_cons, Bool.and_eq_true, beq_iff_eq] at h
    simp only [dot, h.1, ih h.2, Ring.intCast_zero]; grind

/-- A constant and the factors of the whole numbers, and the factors of the reals. -/
structure Sum where
  (wholes reals : List Int)

def Sum.mix (a b : Int) (p q : Sum) : Sum := ⟨Linear.mix a b p.wholes q.wholes, Linear.mix a b p.reals q.reals⟩

/-- A multiple of a term, as a sum. A term that is not linear has the multiple 0. -/
structure Form where
  times : Nat
  sum : Sum

def Form.add (sign : Int) (p q : Form) : Form := ⟨p.times * q.times, .mix q.times (sign * p.times) p.sum q.sum⟩
def Form.neg (p : Form) : Form := ⟨p.times, .mix (-1) 0 p.sum ⟨[], []⟩⟩
def Form.mul : Form → Form → Form
  | ⟨times, [k], []⟩, q => ⟨times * q.times, .mix k 0 q.sum ⟨[], []⟩⟩
  | _, _ => ⟨0, [], []⟩

def Whole.form : Whole → Form
  | atom i => ⟨1, 0 :: unit i, []⟩
  | num n => ⟨1, [n], []⟩
  | neg a => a.form.neg
  | add a b => .add 1 a.form b.form
  | sub a b => .add (-1) a.form b.form
  | mul a b => .mul a.form b.form

def Real.form : Real → Form
  | atom i => ⟨1, [], unit i⟩
  | num n => ⟨1, [n], []⟩
  | neg a => a.form.neg
  | add a b => .add 1 a.form b.form
  | sub a b => .add (-1) a.form b.form
  | mul a b => .mul a.form b.form
  | over a n => if n = 0 then ⟨0, [], []⟩ else ⟨a.form.times * n, a.form.sum⟩
  | cast a => a.form

/-- A row says that its sum is at most 0, or below 0. -/
inductive Shape
  | row (sum : Sum) (strict : Bool) | both (a b : Shape) | either (a b : Shape)

def Form.row (p : Form) (strict : Bool) : Shape := .row p.sum (strict && p.times != 0)

def Relation.shape (gap : Form) : Relation → (holds : Bool) → Shape
  | le, true => gap.row false
  | le, false => gap.neg.row true
  | lt, true => gap.row true
  | lt, false => gap.neg.row false
  | eq, true => .both (gap.row false) (gap.neg.row false)
  | eq, false => .either (gap.row true) (gap.neg.row true)

def Claim.shape : Claim → (holds : Bool) → Shape
  | whole is a b, holds => is.shape (.add (-1) a.form b.form) holds
  | real is a b, holds => is.shape (.add (-1) a.form b.form) holds
  | yes, holds => .row ⟨[], []⟩ !holds
  | no, holds => .row ⟨[], []⟩ holds
  | not a, holds => a.shape !holds
  | and a b, true => .both (a.shape true) (b.shape true)
  | and a b, false => .either (a.shape false) (b.shape false)
  | or a b, true => .either (a.shape true) (b.shape true)
  | or a b, false => .both (a.shape false) (b.shape false)

def Shape.push : Shape → List Shape → List Shape
  | both a b, known => b.push (a.push known)
  | other, known => other :: known

/-- What is known is a list, with the latest first. -/
inductive Refutation
  /-- These multiples of the rows add up to a false one. -/
  | sum (weights : List Nat)
  | cases (index : Nat) (left right : Refutation)
  /-- A sum of whole numbers is at most 0, or at least 1. -/
  | split (wholes : List Int) (below above : Refutation)

def total : List Nat → List Shape → Sum × Bool
  | (n + 1) :: weights, .row sum strict :: known =>
    (.mix (n + 1 : Nat) 1 sum (total weights known).1, strict || (total weights known).2)
  | _ :: weights, _ :: known => total weights known
  | _, _ => (⟨[], []⟩, false)

def isFalse : Sum × Bool → Bool
  | (⟨wholes, reals⟩, strict) =>
    wholes.tail.all (· == 0) && reals.all (· == 0) && bif strict then 0 ≤ wholes.headD 0 else 0 < wholes.headD 0

def Refutation.check : Refutation → List Shape → Bool
  | sum weights, known => isFalse (total weights known)
  | cases index left right, known =>
    match known[index]? with
    | some (.either a b) => left.check (a.push known) && right.check (b.push known)
    | _ => false
  | split wholes below above, known =>
    below.check (.row ⟨wholes, []⟩ false :: known) && above.check (.row ⟨mix (-1) 1 wholes [1], []⟩ false :: known)

def Refutation.refutes (proof : Refutation) : List Claim → List Shape → Bool
  | [], known => proof.check known
  | claim :: claims, known => proof.refutes claims ((claim.shape true).push known)

def nth {N : Type} (default : N) : List N → Nat → N
  | [], _ => default
  | x :: _, 0 => x
  | _ :: xs, i + 1 => nth default xs i

def Whole.value (xs : List Int) : Whole → Int
  | atom i => nth 0 xs i
  | num n => OfNat.ofNat n
  | neg a => -a.value xs
  | add a b => a.value xs + b.value xs
  | sub a b => a.value xs - b.value xs
  | mul a b => a.value xs * b.value xs

def Relation.Holds {N : Type} [LE N] [LT N] (a b : N) : Relation → Prop
  | le => a ≤ b
  | lt => a < b
  | eq => a = b

variable {F : Type} [Field F] (xs : List Int) (ys : List F)

def Real.value : Real → F
  | atom i => nth 0 ys i
  | num n => OfNat.ofNat n
  | neg a => -a.value
  | add a b => a.value + b.value
  | sub a b => a.value - b.value
  | mul a b => a.value * b.value
  | over a n => a.value / OfNat.ofNat n
  | cast a => Int.cast (a.value xs)

def Sum.value (p : Sum) : F := Int.cast (dot p.wholes (nth 0 (1 :: xs))) + dot p.reals (nth 0 ys)

def Form.Is (p : Form) (x : F) : Prop := Int.cast (p.times : Int) * x = p.sum.value xs ys

variable {xs ys}

theorem Sum.value_mix (a b : Int) (p q : Sum) :
    (mix a b p q).value xs ys = Int.cast a * p.value xs ys + Int.cast b * q.value xs ys := by
  simp only [value, mix, dot_mix, Int.cast_id, Ring.intCast_mul, Ring.intCast_add]; grind

theorem Sum.value_nil : value xs ys ⟨[], []⟩ = 0 := by simp only [value, dot, Ring.intCast_zero]; grind
theorem Sum.value_one (k : Int) : value xs ys ⟨[k], []⟩ = Int.cast k := by
  simp only [value, dot, nth, Int.cast_id, Int.mul_one, Int.add_zero]; grind

section
variable {p q : Form} {x y : F}

theorem Form.Is.add (a : p.Is xs ys x) (b : q.Is xs ys y) : (p.add 1 q).Is xs ys (x + y) := by
  simp only [Is, Form.add, Sum.value_mix, Int.natCast_mul, Ring.intCast_mul, Int.one_mul] at *; grind
theorem Form.Is.sub (a : p.Is xs ys x) (b : q.Is xs ys y) : (p.add (-1) q).Is xs ys (x - y) := by
  simp only [Is, Form.add, Sum.value_mix, Int.natCast_mul, Ring.intCast_mul, Int.neg_one_mul, Ring.intCast_neg] at *; grind
theorem Form.Is.neg (a : p.Is xs ys x) : p.neg.Is xs ys (-x) := by
  simp only [Is, Form.neg, Sum.value_mix, Sum.value_nil, Ring.intCast_neg, Ring.intCast_one] at *; grind
theorem Form.is_none : Is xs ys ⟨0, [], []⟩ x := by
  simp only [Is, Sum.value_nil, Int.natCast_zero, Ring.intCast_zero]; grind
theorem Form.is_num (n : Nat) : Is xs ys ⟨1, [n], []⟩ (Int.cast (n : Int)) := by
  simp only [Is, Sum.value_one, Int.natCast_one, Ring.intCast_one]; grind
theorem Form.Is.mul (a : p.Is xs ys x) (b : q.Is xs ys y) : (p.mul q).Is xs ys (x * y) := by
  unfold Form.mul; split
  · simp only [Is, Sum.value_mix, Sum.value_nil, Sum.value_one, Int.natCast_mul, Ring.intCast_mul] at *; grind
  · exact is_none
end

theorem Whole.form_is : ∀ a : Whole, a.form.Is xs ys (Int.cast (a.value xs))
  | atom i => by
    simp only [Form.Is, form, value, Sum.value, dot, dot_unit, nth, Int.cast_id, Int.zero_mul, Int.zero_add,
      Int.natCast_one, Ring.intCast_one]; grind
  | num n => Form.is_num n
  | neg a => by rw [value, Ring.intCast_neg]; exact a.form_is.neg
  | add a b => by rw [value, Ring.intCast_add]; exact a.form_is.add b.form_is
  | sub a b => by rw [value, Ring.intCast_sub]; exact a.form_is.sub b.form_is
  | mul a b => by rw [value, Ring.intCast_mul]; exact a.form_is.mul b.form_is

variable [LE F] [LT F] [Std.IsLinearOrder F] [Std.LawfulOrderLT F] [OrderedRing F]

theorem cast_lt {a b : Int} : (Int.cast a : F) < Int.cast b ↔ a < b :=
  ⟨OrderedRing.lt_of_intCast_lt_intCast a b, fun h => Std.not_le.mp fun le =>
    Int.not_le.mpr h (OrderedRing.le_of_intCast_le_intCast b a le)⟩
theorem cast_le {a b : Int} : (Int.cast a : F) ≤ Int.cast b ↔ a ≤ b := by
  rw [← Std.not_lt, cast_lt, Int.not_lt]
theorem cast_positive {n : Nat} (h : n ≠ 0) : (0 : F) < Int.cast (n : Int) :=
  Ring.intCast_zero (α := F) ▸ cast_lt.mpr (by omega)

theorem Real.form_is : ∀ a : Real, a.form.Is xs ys (a.value xs ys)
  | atom i => by
    simp only [Form.Is, form, value, Sum.value, dot, dot_unit, Ring.intCast_zero, Int.natCast_one, Ring.intCast_one]; grind
  | num n => by rw [value, ← Ring.intCast_ofNat]; exact Form.is_num n
  | neg a => a.form_is.neg
  | add a b => a.form_is.add b.form_is
  | sub a b => a.form_is.sub b.form_is
  | mul a b => a.form_is.mul b.form_is
  | cast a => a.form_is
  | over a n => by
    rw [form, value, ← Ring.intCast_ofNat]; split
    · exact Form.is_none
    · have is := a.form_is
      have inverse := Field.mul_inv_cancel (Std.ne_of_lt (cast_positive (F := F) ‹_›)).symm
      simp only [Form.Is, Int.natCast_mul, Ring.intCast_mul, Field.div_eq_mul_inv, show (OfNat.ofNat n : Int) = n from rfl] at is ⊢
      generalize (Int.cast (n : Int) : F)⁻¹ = z at *; grind

def Below (x : F) (strict : Bool) : Prop := bif strict then x < 0 else x ≤ 0

theorem Below.times {x : F} {strict : Bool} {n : Nat} (h : Below x strict) :
    Below (Int.cast (n : Int) * x) (strict && n != 0) := by
  by_cases zero : n = 0
  · simp [Below, zero, Ring.intCast_zero, Lean.Grind.Semiring.zero_mul]
  · have positive := cast_positive (F := F) zero
    rw [bne_iff_ne.mpr zero]
    cases strict
    · exact OrderedRing.mul_nonpos_of_nonneg_of_nonpos (Std.le_of_lt positive) h
    · exact OrderedRing.mul_neg_of_pos_of_neg positive h

variable (xs ys)

def Claim.Holds : Claim → Prop
  | whole is a b => is.Holds (a.value xs) (b.value xs)
  | real is a b => is.Holds (a.value xs ys) (b.value xs ys)
  | yes => True
  | no => False
  | not a => ¬ a.Holds
  | and a b => a.Holds ∧ b.Holds
  | or a b => a.Holds ∨ b.Holds

def Absurd : List Claim → Prop
  | [] => False
  | claim :: claims => claim.Holds xs ys → Absurd claims

def Shape.Holds : Shape → Prop
  | row sum strict => Below (sum.value xs ys) strict
  | both a b => a.Holds ∧ b.Holds
  | either a b => a.Holds ∨ b.Holds

abbrev Known (known : List Shape) : Prop := ∀ shape ∈ known, shape.Holds xs ys

variable {xs ys}

theorem Form.Is.row {p : Form} {x : F} {strict : Bool} (is : p.Is xs ys x) (h : Below x strict) :
    (p.row strict).Holds xs ys := by
  have := h.times (n := p.times)
  rwa [is] at this

theorem Relation.shape_holds {gap : Form} {x y : F} (h : gap.Is xs ys (x - y)) : ∀ (is : Relation) (holds : Bool),
    (is.Holds x y ↔ holds) → (is.shape gap holds).Holds xs ys
  | le, true, says | lt, true, says => h.row (by simp only [Holds, Below, cond] at *; grind)
  | le, false, says | lt, false, says => h.neg.row (by simp only [Holds, Below, cond] at *; grind)
  | eq, true, says => by
    cases says.mpr rfl
    exact ⟨h.row (by simp only [Below, cond]; grind), h.neg.row (by simp only [Below, cond]; grind)⟩
  | eq, false, says => Or.imp h.row h.neg.row (by simp only [Holds, Below, cond] at *; grind)

theorem Claim.shape_holds (claim : Claim) : ∀ holds : Bool, (claim.Holds xs ys ↔ holds) → (claim.shape holds).Holds xs ys := by
  induction claim with intro holds says
  | whole is a b =>
    refine is.shape_holds (a.form_is.sub b.form_is) holds (.trans ?_ says)
    cases is
    · exact cast_le
    · exact cast_lt
    · exact ⟨fun h => Int.le_antisymm (cast_le.mp (Std.le_of_eq h)) (cast_le.mp (Std.le_of_eq h.symm)), congrArg _⟩
  | real is a b => exact is.shape_holds (a.form_is.sub b.form_is) holds says
  | yes | no => cases holds <;> simp_all [Holds, shape, Shape.Holds, Below, Sum.value_nil]
  | not a ih => exact ih _ (by cases holds <;> simp_all [Holds])
  | and a b iha ihb | or a b iha ihb =>
    simp only [Bool.forall_bool] at iha ihb
    cases holds <;> simp only [Holds, shape, Shape.Holds] at says ⊢ <;> grind

theorem Shape.Holds.push {shape : Shape} :
    ∀ {known : List Shape}, shape.Holds xs ys → Known xs ys known → Known xs ys (shape.push known) := by
  induction shape with intro known h old
  | both a b iha ihb => exact ihb h.2 (iha h.1 old)
  | row | either => exact List.forall_mem_cons.mpr ⟨h, old⟩

theorem total_below (weights : List Nat) (known : List Shape) (h : Known xs ys known) :
    Below ((total weights known).1.value xs ys) (total weights known).2 := by
  fun_induction total weights known with
  | case1 n weights sum strict known ih =>
    have ⟨first, others⟩ := List.forall_mem_cons.mp h
    have first := Below.times (n := n + 1) first
    have others := ih others
    simp only [Sum.value_mix, Ring.intCast_one, Lean.Grind.Semiring.one_mul, show (n + 1 != 0) = true from rfl] at first ⊢
    generalize Int.cast ((n + 1 : Nat) : Int) * sum.value xs ys = x at first ⊢
    generalize (total weights known).2 = later at others ⊢
    cases strict <;> cases later <;> simp only [Below, cond, Bool.or, Bool.and] at first others ⊢ <;> grind
  | case2 _ _ _ _ _ ih => exact ih (List.forall_mem_cons.mp h).2
  | case3 => simp [Below, Sum.value_nil]

theorem isFalse_sound {row : Sum × Bool} (h : isFalse row = true) : ¬ Below (row.1.value xs ys) row.2 := by
  obtain ⟨⟨wholes, reals⟩, strict⟩ := row
  simp only [isFalse, Bool.and_eq_true] at h
  have constant : dot wholes (nth 0 (1 :: xs)) = wholes.headD 0 := by
    cases wholes with
    | nil => rfl
    | cons k p => simp [dot, nth, dot_zero (p := p) h.1.1]
  simp only [Sum.value, constant, dot_zero h.1.2, Lean.Grind.Semiring.add_zero, Below]
  rw [← Ring.intCast_zero (α := F), cast_lt, cast_le]
  cases strict <;> simpa using h.2

theorem Refutation.check_sound (proof : Refutation) : ∀ {known}, proof.check known = true → ¬ Known xs ys known := by
  induction proof with intro known h old
  | sum weights => exact isFalse_sound h (total_below weights known old)
  | cases index left right ihl ihr =>
    rw [check] at h; split at h
    · rw [Bool.and_eq_true] at h
      rename_i found
      exact Or.elim (old _ (List.mem_of_getElem? found)) (fun a => ihl h.1 (a.push old)) fun b => ihr h.2 (b.push old)
    · cases h
  | split wholes below above ihb iha =>
    rw [check, Bool.and_eq_true] at h
    have row (p) (low : dot p (nth 0 (1 :: xs)) ≤ 0) : Known xs ys (.row ⟨p, []⟩ false :: known) :=
      List.forall_mem_cons.mpr ⟨by
        simpa only [Shape.Holds, Below, cond, Sum.value, dot, Lean.Grind.Semiring.add_zero, Ring.intCast_zero]
          using (cast_le (F := F)).mpr low, old⟩
    by_cases low : dot wholes (nth 0 (1 :: xs)) ≤ 0
    · exact ihb h.1 (row _ low)
    · exact iha h.2 (row _ (by simp only [dot_mix, dot, nth, Int.cast_id]; omega))

theorem refuted (xs : List Int) (ys : List F) (claims : List Claim) (proof : Refutation)
    (h : proof.refutes claims [] = true) : Absurd xs ys claims := by
  suffices ∀ known, proof.refutes claims known = true → Known xs ys known → Absurd xs ys claims from this [] h nofun
  clear h
  induction claims with intro known h old
  | nil => exact proof.check_sound h old
  | cons claim _ ih => exact fun holds => ih _ h ((claim.shape_holds true (iff_of_true holds rfl)).push old)

/-! What the checker takes as an atom is tied to its parts by one of these. -/

theorem quotient_is (a k : Int) (h : 0 < k) : k * (a / k) ≤ a ∧ a < k * (a / k) + k :=
  ⟨Int.mul_ediv_self_le (Int.ne_of_gt h), Int.lt_mul_ediv_self_add h⟩

theorem choice_is {N : Type} (c : Prop) [Decidable c] (a b : N) :
    (c ∧ (if c then a else b) = a) ∨ (¬ c ∧ (if c then a else b) = b) := by split <;> simp [*]

end Linear
