/-! ## A checker for clauses

Conditions are the nodes of a graph. The literal `2 * i` says that node `i` holds, and `2 * i + 1` that it fails.
A conflict is a mask of literals that cannot all be true. -/

namespace Clauses
open Lean (RArray)
open Linear (Whole Relation)

inductive Node
  | compare (is : Relation) (a b : Whole) | other (i : Nat) | always | never | same (a : Nat)
  | and (a b : Nat) | or (a b : Nat) | implies (a b : Nat) | iff (a b : Nat)

noncomputable def isEven (literal : Nat) : Bool := Nat.beq (Nat.mod literal 2) 0
noncomputable def flip (literal : Nat) : Nat := (isEven literal).rec (Nat.sub literal 1) (Nat.add literal 1)

def IsTrue (holds : Nat → Prop) (literal : Nat) : Prop :=
  (isEven literal).rec (¬ holds (Nat.div literal 2)) (holds (Nat.div literal 2))

noncomputable def valueOf (xs : RArray Int) (term : Whole) : Int :=
  term.rec xs.get (OfNat.ofNat ·) (fun _ a => -a) (fun _ _ a b => a + b) (fun _ _ a b => a - b) fun _ _ a b => a * b

def Node.Holds (xs : RArray Int) (ps : RArray Prop) (is : Nat → Prop) (node : Node) : Prop :=
  node.rec (fun is a b => is.rec (valueOf xs a ≤ valueOf xs b) (valueOf xs a < valueOf xs b) (valueOf xs a = valueOf xs b))
    ps.get True False is (is · ∧ is ·) (is · ∨ is ·) (is · → is ·) (is · ↔ is ·)

/-- Right for the nodes before `depth`, if each reads only earlier ones. -/
def Truth (xs : RArray Int) (ps : RArray Prop) (nodes : RArray Node) (depth : Nat) : Nat → Prop :=
  depth.rec (fun _ => False) fun _ earlier i => (nodes.get i).Holds xs ps (IsTrue earlier)

def Node.parts : Node → List Nat
  | compare .. | other _ | always | never => []
  | same a => [a]
  | and a b | or a b | implies a b | iff a b => [a, b]

/-- The conflicts that tie a node to its parts. -/
noncomputable def Node.gates (yes no : Nat) : Node → List (List Nat)
  | compare .. | other _ => []
  | always => [[no]]
  | never => [[yes]]
  | same a => [[yes, flip a], [no, a]]
  | and a b => [[yes, flip a], [yes, flip b], [no, a, b]]
  | or a b => [[no, a], [no, b], [yes, flip a, flip b]]
  | implies a b => [[no, flip a], [no, b], [yes, a, flip b]]
  | iff a b => [[yes, a, flip b], [yes, flip a, b], [no, a, b], [no, flip a, flip b]]

/-- Each step gives a conflict. -/
inductive Step
  /-- The proof numbers only these atoms, so that its rows are short. -/
  | linear (atoms literals : List Nat) (proof : Linear.Refutation)
  /-- The digits of `hints` are earlier conflicts, each with the one literal that it then rules out. -/
  | chain (mask length hints : Nat)

/-- The conflicts are numbered: four for each node, and then the steps. -/
structure Proof where
  (size : Nat) (nodes : RArray Node) (length : Nat) (steps : RArray Step)

noncomputable def add (literal mask : Nat) : Nat := Nat.lor (Nat.pow 2 literal) mask
noncomputable def maskFor (literals : List Nat) : Nat := literals.rec 0 fun literal _ => add literal

/-- Whether the term is linear in these atoms. -/
noncomputable def isLinear (term : Whole) : (atoms : List Nat) → Bool :=
  term.rec (fun i atoms => atoms.rec false fun atom _ later => (Nat.beq atom i).rec later true) (fun _ _ => true) (fun _ a => a)
    (fun _ _ a b atoms => a atoms && b atoms) (fun _ _ a b atoms => a atoms && b atoms) fun _ _ a b atoms => a [] && b atoms

/-- Adds `k` to the factor of an atom. -/
noncomputable def bump (k : Int) (i : Nat) (atoms : List Nat) : List Int → List Int :=
  atoms.rec id fun atom _ later factors => factors.casesOn ((Nat.beq atom i).rec (0 :: later []) [k])
    fun x rest => (Nat.beq atom i).rec (x :: later rest) (Int.add k x :: rest)

/-- Adds `k` times the term to a constant and the factors of the atoms, and goes on with `next`. -/
noncomputable def addTerm {α : Type} (atoms : List Nat) (term : Whole) :
    (k : Int) → (next : Int → List Int → α) → Int → List Int → α :=
  term.rec (fun i k next constant factors => next constant (bump k i atoms factors))
    (fun n k next constant => next (Int.add (Int.mul k (.ofNat n)) constant)) (fun _ a k => a (Int.neg k))
    (fun _ _ a b k next => a k (b k next)) (fun _ _ a b k next => a k (b (Int.neg k) next))
    fun factor _ _ b k => b (Int.mul k (valueOf (.leaf 0) factor))

/-- Says that `a + gap ≤ b`. -/
noncomputable def rowOf (atoms : List Nat) (a b : Whole) (gap : Int) : Linear.Shape :=
  addTerm atoms a 1 (addTerm atoms b (.negSucc 0) fun constant factors => .row ⟨constant :: factors, []⟩ false) gap []

noncomputable def shapeOf (atoms : List Nat) (a b : Whole) (is : Relation) (holds : Bool) : Linear.Shape :=
  is.rec (holds.rec (rowOf atoms b a 1) (rowOf atoms a b 0)) (holds.rec (rowOf atoms b a 0) (rowOf atoms a b 1))
    (holds.rec (.either (rowOf atoms a b 1) (rowOf atoms b a 1)) (.both (rowOf atoms a b 0) (rowOf atoms b a 0)))

namespace Proof
variable (proof : Proof)

noncomputable def gate (i which : Nat) : Nat :=
  maskFor (Linear.nth [0, 1] ((proof.nodes.get i).gates (Nat.mul 2 i) (Nat.succ (Nat.mul 2 i))) which)

noncomputable def conflict (number : Nat) : Nat :=
  (Nat.ble (Nat.mul 4 proof.size) number).rec (proof.gate (Nat.div number 4) (Nat.mod number 4))
    ((proof.steps.get (Nat.sub number (Nat.mul 4 proof.size))).rec (fun _ literals _ => maskFor literals) fun mask _ _ => mask)

noncomputable def learn (atoms : List Nat) (known : List Linear.Shape) (literal : Nat) : List Linear.Shape :=
  match Nat.blt (Nat.div literal 2) proof.size, proof.nodes.get (Nat.div literal 2) with
  | true, .compare is a b => (isLinear a atoms && isLinear b atoms).rec known ((shapeOf atoms a b is (isEven literal)).push known)
  | _, _ => known

noncomputable def follows (limit length : Nat) : (hints mask : Nat) → Bool :=
  length.rec (fun _ _ => false) fun _ rest hints mask =>
    let number := Nat.mod hints 0x100000
    let literal := Nat.mod (Nat.div hints 0x100000) 0x10000
    Nat.blt number limit && (within (proof.conflict number) mask ||
      within (proof.conflict number) (add literal mask) && rest (Nat.div hints 0x1000000000) (add (flip literal) mask))

noncomputable def checks (k : Nat) : Bool :=
  match proof.steps.get k with
  | .linear atoms literals refutation => refutation.check (literals.foldl (proof.learn atoms) [])
  | .chain mask length hints => proof.follows (Nat.add (Nat.mul 4 proof.size) k) length hints mask

noncomputable def isOrdered : Bool :=
  allBelow proof.size fun i => every (proof.nodes.get i).parts fun part => Nat.blt (Nat.div part 2) i

/-- The last conflict is among the given literals. -/
noncomputable def refutes (given : List Nat) : Bool :=
  proof.isOrdered && allBelow (proof.length + 1) proof.checks &&
    within (proof.conflict (4 * proof.size + proof.length)) (maskFor given)

end Proof

def Meets (holds : Nat → Prop) (mask : Nat) : Prop := ∀ literal, Has mask literal → IsTrue holds literal

def Absurd (holds : Nat → Prop) (given : List Nat) : Prop := given.rec False fun literal _ rest => IsTrue holds literal → rest

variable {holds : Nat → Prop} {xs : RArray Int} {ps : RArray Prop} {proof : Proof} {literal mask : Nat}

theorem isEven_eq : isEven literal = decide (literal % 2 = 0) := by
  rw [Bool.eq_iff_iff, isEven, Nat.beq_eq, decide_eq_true_iff]; rfl

theorem isTrue_iff : IsTrue holds literal ↔ (holds (literal / 2) ↔ literal % 2 = 0) := by
  show (isEven literal).rec (¬ holds (literal / 2)) (holds (literal / 2)) ↔ _
  by_cases even : literal % 2 = 0 <;> simp only [isEven_eq, even, decide_true, decide_false, iff_true, iff_false]

theorem isTrue_flip : IsTrue holds (flip literal) ↔ ¬ IsTrue holds literal := by
  have : flip literal = if literal % 2 = 0 then literal + 1 else literal - 1 := by
    rw [flip, isEven_eq]; split <;> simp only [*, decide_true, decide_false] <;> rfl
  have half : flip literal / 2 = literal / 2 ∧ (flip literal % 2 = 0 ↔ ¬ literal % 2 = 0) := by split at this <;> omega
  simp only [isTrue_iff, half]; grind

theorem meets_add : Meets holds (add literal mask) ↔ IsTrue holds literal ∧ Meets holds mask := by
  show Meets holds (2 ^ literal ||| mask) ↔ _
  simp [Meets, Has, Nat.testBit_two_pow, or_imp, forall_and]

theorem meets_maskFor : ∀ {literals : List Nat}, Meets holds (maskFor literals) ↔ ∀ one ∈ literals, IsTrue holds one
  | [] => by simp [Meets, maskFor, Has]
  | _ :: rest => by rw [List.forall_mem_cons, ← meets_maskFor (literals := rest)]; exact meets_add

theorem Meets.within {part : Nat} (h : Meets holds mask) (inside : within part mask = true) : Meets holds part :=
  fun literal has => h literal (within_sound inside literal has)

/-- Each node holds as its parts say. -/
def Proof.Fits (proof : Proof) (xs : RArray Int) (ps : RArray Prop) (holds : Nat → Prop) : Prop :=
  ∀ i < proof.size, holds i ↔ (proof.nodes.get i).Holds xs ps (IsTrue holds)

theorem Proof.fits (ordered : proof.isOrdered = true) : proof.Fits xs ps (Truth xs ps proof.nodes proof.size) := by
  suffices ∀ depth, ∀ i < depth, i < proof.size → (Truth xs ps proof.nodes depth i ↔ Truth xs ps proof.nodes (depth + 1) i) from
    fun i small => this _ i small small
  intro depth
  induction depth with intro i low small
  | zero => omega
  | succ depth ih =>
    have same (part) (mem : part ∈ (proof.nodes.get i).parts) :
        IsTrue (Truth xs ps proof.nodes depth) part ↔ IsTrue (Truth xs ps proof.nodes (depth + 1)) part := by
      have : part / 2 < i := Nat.blt_eq ▸ every_iff.mp (allBelow_iff.mp ordered i small) part mem
      rw [isTrue_iff, isTrue_iff, ih _ (by omega) (by omega)]
    show (proof.nodes.get i).Holds xs ps (IsTrue (Truth xs ps proof.nodes depth)) ↔
      (proof.nodes.get i).Holds xs ps (IsTrue (Truth xs ps proof.nodes (depth + 1)))
    generalize proof.nodes.get i = node at same
    cases node <;> simp_all [Node.parts, Node.Holds]

theorem nth_holds {α : Type} {P : α → Prop} {default : α} (otherwise : P default) :
    ∀ (list : List α) (i : Nat), (∀ a ∈ list, P a) → P (Linear.nth default list i)
  | [], _, _ => otherwise
  | _ :: _, 0, h => h _ (.head _)
  | _ :: rest, i + 1, h => nth_holds otherwise rest i fun a mem => h a (.tail _ mem)

theorem Proof.Fits.gate (fits : proof.Fits xs ps holds) {i : Nat} (small : i < proof.size) (which : Nat) :
    ¬ Meets holds (proof.gate i which) := by
  refine nth_holds (P := fun literals => ¬ Meets holds (maskFor literals)) (by simp [meets_maskFor, isTrue_iff]) _ _ ?_
  have yes : IsTrue holds (Nat.mul 2 i) ↔ holds i := by simp [isTrue_iff]
  have no : IsTrue holds (Nat.mul 2 i).succ ↔ ¬ holds i := by simp [isTrue_iff, show (2 * i + 1) / 2 = i by omega]
  have fit := fits i small
  generalize proof.nodes.get i = node at fit
  cases node <;> simp only [Node.gates, Node.Holds, List.forall_mem_cons, meets_maskFor, isTrue_flip, yes, no] at fit ⊢ <;> grind

theorem valueOf_constant {term : Whole} : isLinear term [] = true → valueOf (.leaf 0) term = valueOf xs term := by
  induction term <;> simp_all [isLinear, valueOf]

def weigh (xs : RArray Int) (atoms : List Nat) (factors : List Int) : Int := Linear.dot factors (Linear.nth 0 (atoms.map xs.get))

theorem weigh_bump {k : Int} {i : Nat} {atoms : List Nat} : isLinear (.atom i) atoms = true →
    ∀ factors, weigh xs atoms (bump k i atoms factors) = k * xs.get i + weigh xs atoms factors := by
  induction atoms with intro h factors
  | nil => cases h
  | cons atom rest ih =>
    have cons (x factors) : weigh xs (atom :: rest) (x :: factors) = x * xs.get atom + weigh xs rest factors := rfl
    have nil (atoms) : weigh xs atoms [] = 0 := rfl
    revert h; simp only [isLinear, bump] at ih ⊢
    cases same : Nat.beq atom i <;> intro h
    · cases factors <;> simp only [cons, ih h, nil] <;> omega
    · cases Nat.eq_of_beq_eq_true same
      cases factors <;> simp only [cons, nil, Int.add_def, Int.add_mul, Int.add_assoc]

theorem addTerm_eq {α : Type} {atoms : List Nat} {term : Whole} : isLinear term atoms = true → ∀ k constant factors, ∃ total more,
    total + weigh xs atoms more = k * valueOf xs term + constant + weigh xs atoms factors ∧
    ∀ next : Int → List Int → α, addTerm atoms term k next constant factors = next total more := by
  induction term with intro h k constant factors
  | atom i => exact ⟨constant, bump k i atoms factors, by rw [weigh_bump h]; simp only [valueOf]; omega, fun _ => rfl⟩
  | num n => exact ⟨_, _, rfl, fun _ => rfl⟩
  | neg a ih =>
    have ⟨total, more, is, goes⟩ := ih h (-k) constant factors
    exact ⟨total, more, show _ = k * -valueOf xs a + _ + _ by grind, goes⟩
  | add a b iha ihb =>
    have ⟨total, more, _, first⟩ := iha (Bool.and_eq_true_iff.mp h).1 k constant factors
    have ⟨total, more, _, second⟩ := ihb (Bool.and_eq_true_iff.mp h).2 k total more
    exact ⟨total, more, show _ = k * (valueOf xs a + valueOf xs b) + _ + _ by grind, fun _ => (first _).trans (second _)⟩
  | sub a b iha ihb =>
    have ⟨total, more, _, first⟩ := iha (Bool.and_eq_true_iff.mp h).1 k constant factors
    have ⟨total, more, _, second⟩ := ihb (Bool.and_eq_true_iff.mp h).2 (-k) total more
    exact ⟨total, more, show _ = k * (valueOf xs a - valueOf xs b) + _ + _ by grind, fun _ => (first _).trans (second _)⟩
  | mul a b _ ih =>
    have ⟨total, more, is, goes⟩ := ih (Bool.and_eq_true_iff.mp h).2 (k * valueOf (.leaf 0) a) constant factors
    rw [valueOf_constant (xs := xs) (Bool.and_eq_true_iff.mp h).1, Int.mul_assoc] at is
    exact ⟨total, more, is, goes⟩

theorem rowOf_holds {atoms : List Nat} {a b : Whole} {gap : Int} (first : isLinear a atoms = true) (second : isLinear b atoms = true)
    (h : valueOf xs a + gap ≤ valueOf xs b) : (rowOf atoms a b gap).Holds (atoms.map xs.get) ([] : List Rat) := by
  have ⟨total, more, _, first⟩ := addTerm_eq (xs := xs) (α := Linear.Shape) first 1 gap []
  have ⟨total, more, is, second⟩ := addTerm_eq (xs := xs) (α := Linear.Shape) second (.negSucc 0) total more
  have : weigh xs atoms [] = 0 := rfl
  rw [show Int.negSucc 0 = -1 from rfl] at is
  rw [rowOf, first, second]
  show ((total * 1 + weigh xs atoms more : Int) : Rat) + 0 ≤ ((0 : Int) : Rat)
  rw [Rat.add_zero]; exact Rat.intCast_le_intCast.mpr (by omega)

theorem Proof.Fits.learn (fits : proof.Fits xs ps holds) {atoms : List Nat} {known : List Linear.Shape} (h : IsTrue holds literal)
    (old : Linear.Known (atoms.map xs.get) ([] : List Rat) known) :
    Linear.Known (atoms.map xs.get) ([] : List Rat) (proof.learn atoms known literal) := by
  unfold Proof.learn; split
  · rename_i is a b small found
    cases linear : isLinear a atoms && isLinear b atoms
    · exact old
    have ⟨first, second⟩ := Bool.and_eq_true_iff.mp linear
    have up {gap} := rowOf_holds (xs := xs) (gap := gap) first second
    have down {gap} := rowOf_holds (xs := xs) (gap := gap) second first
    refine Linear.Shape.Holds.push ?_ old
    rw [IsTrue, fits _ (Nat.blt_eq ▸ small), found] at h
    generalize isEven literal = even at h
    cases is <;> cases even <;> simp only [Node.Holds] at h
    · exact down (by omega)
    · exact up (by omega)
    · exact down (by omega)
    · exact up (by omega)
    · exact Or.imp up down (by omega)
    · exact ⟨up (by omega), down (by omega)⟩
  · exact old

theorem Proof.follows_sound {limit : Nat} (earlier : ∀ number < limit, ¬ Meets holds (proof.conflict number)) (length : Nat) :
    ∀ hints mask, proof.follows limit length hints mask = true → ¬ Meets holds mask := by
  induction length with intro hints mask h meets
  | zero => cases h
  | succ length ih =>
    simp only [follows, Bool.and_eq_true, Bool.or_eq_true, Nat.blt_eq] at h ih
    obtain ⟨small, inside | ⟨inside, rest⟩⟩ := h
    · exact earlier _ small (meets.within inside)
    · exact ih _ _ rest (meets_add.mpr ⟨isTrue_flip.mpr fun is => earlier _ small ((meets_add.mpr ⟨is, meets⟩).within inside), meets⟩)

theorem Proof.Fits.conflict (fits : proof.Fits xs ps holds) (checked : ∀ k < proof.length + 1, proof.checks k = true)
    (number : Nat) : number ≤ 4 * proof.size + proof.length → ¬ Meets holds (proof.conflict number) := by
  induction number using Nat.strongRecOn with | _ number ih => ?_
  intro small
  unfold Proof.conflict
  cases late : Nat.ble (Nat.mul 4 proof.size) number
  · have : ¬ 4 * proof.size ≤ number := Nat.not_le_of_not_ble_eq_true (Bool.eq_false_iff.mp late)
    exact fits.gate (show number / 4 < _ by omega) _
  have late : 4 * proof.size ≤ number := Nat.le_of_ble_eq_true late
  have h := checked (Nat.sub number (Nat.mul 4 proof.size)) (show number - 4 * proof.size < _ by omega)
  unfold checks at h
  generalize proof.steps.get _ = step at h
  cases step with
  | linear _ literals refutation =>
    exact fun meets => refutation.check_sound h
      (List.foldlRecOn literals _ nofun fun _ old _ mem => fits.learn (meets_maskFor.mp meets _ mem) old)
  | chain => exact follows_sound (fun k (less : k < 4 * proof.size + (number - 4 * proof.size)) => ih k (by omega) (by omega)) _ _ _ h

theorem absurd_of : ∀ {given : List Nat}, ¬ Meets holds (maskFor given) → Absurd holds given
  | [], h => h (meets_maskFor.mpr nofun)
  | _ :: rest, h => fun is => absurd_of (given := rest) fun meets => h (meets_add.mpr ⟨is, meets⟩)

theorem refuted {given : List Nat} (h : proof.refutes given = true) (xs : RArray Int) (ps : RArray Prop) :
    Absurd (Truth xs ps proof.nodes proof.size) given := by
  simp only [Proof.refutes, Bool.and_eq_true, allBelow_iff] at h
  exact absurd_of fun meets => (Proof.fits h.1.1).conflict h.1.2 _ (Nat.le_refl _) (meets.within h.2)

end Clauses
