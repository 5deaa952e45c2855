/-! ## The laws of counts and sums -/

def totalOver : List (Int × Int) → (List Int → Int) → Int
  | [], f => f []
  | (low, high) :: box, f => sumOver low high fun i => totalOver box fun rest => f (i :: rest)

theorem totalOver_eq {box : List (Int × Int)} : ∀ {f}, totalOver box f = ((pointsOf box).map f).sum := by
  induction box with intro f
  | nil => simp [totalOver, pointsOf]
  | cons ends box ih =>
    simp only [totalOver, sumOver, pointsOf, ih]
    induction List.range _ <;> simp_all [Function.comp_def]

theorem sum_le_sum {α : Type} {f g : α → Int} {list : List α} (h : ∀ a ∈ list, f a ≤ g a) : (list.map f).sum ≤ (list.map g).sum := by
  induction list <;> simp_all <;> grind

theorem sum_signs {α : Type} (f : α → Int) (list : List α) : (0 < (list.map f).sum → ∃ a ∈ list, 0 < f a) ∧
    ((∃ a ∈ list, f a < 0) ∨ 0 ≤ (list.map f).sum ∧ ((∃ a ∈ list, 0 < f a) → 0 < (list.map f).sum)) := by
  induction list with
  | nil => simp
  | cons a rest ih => simp only [List.map_cons, List.sum_cons, List.mem_cons, exists_eq_or_imp]; grind

theorem sum_law (box : List (Int × Int)) (f : List Int → Int) : (0 < totalOver box f → Somewhere box (0 < f ·)) ∧
    (Somewhere box (f · < 0) ∨ 0 ≤ totalOver box f ∧ (Somewhere box (0 < f ·) → 0 < totalOver box f)) := by
  simp only [totalOver_eq, somewhere_iff]; exact sum_signs f _

theorem sum_step (low high : Int) (f : Int → Int) :
    (high < low → sumOver low high f = 0) ∧ (low ≤ high → sumOver low high f = sumOver low (high - 1) f + f high) := by
  refine ⟨fun _ => ?_, fun _ => ?_⟩
  · rw [sumOver, show (high - low + 1).toNat = 0 by omega]; rfl
  · rw [sumOver, sumOver, show (high - low + 1).toNat = (high - 1 - low + 1).toNat + 1 by omega, List.range_succ]
    simp only [List.map_append, List.sum_append, List.map, List.sum_cons, List.sum_nil, Int.add_zero]
    congr 2; omega

section
attribute [local instance 2000] Classical.propDecidable

theorem count_law (box : List (Int × Int)) (P : List Int → Prop) :
    0 ≤ totalOver box (fun p => if P p then 1 else 0) ∧ (0 < totalOver box (fun p => if P p then 1 else 0) ↔ Somewhere box P) := by
  have := sum_law box fun p => if P p then 1 else 0
  simp only [somewhere_iff] at this ⊢; grind

def InBox : List (Int × Int) → List Int → Prop
  | [], [] => True
  | (low, high) :: box, i :: p => (low ≤ i ∧ i ≤ high) ∧ InBox box p
  | _, _ => False

def SamePoint : List Int → List Int → Prop
  | [], [] => True
  | i :: p, j :: q => i = j ∧ SamePoint p q
  | _, _ => False

def IsNew (p : List Int) : List (List Int) → Prop
  | [] => True
  | q :: others => ¬ SamePoint p q ∧ IsNew p others

theorem inBox_iff {box : List (Int × Int)} : ∀ {p}, InBox box p ↔ p ∈ pointsOf box := by
  induction box with intro p
  | nil => cases p <;> simp [InBox, pointsOf]
  | cons ends box ih =>
    rw [show p ∈ pointsOf (ends :: box) ↔ Somewhere (ends :: box) (· = p) by simp [somewhere_iff]]
    cases p <;> simp only [Somewhere, somewhere_iff, InBox, ih] <;> grind

theorem samePoint_iff {p : List Int} : ∀ {q}, SamePoint p q ↔ p = q := by
  induction p <;> intro q <;> cases q <;> simp_all [SamePoint]

/-- What `f` has over `g` at the points, each taken once. -/
noncomputable def gains (box : List (Int × Int)) (f g : List Int → Int) : List (List Int) → Int
  | [] => 0
  | p :: others => (if InBox box p ∧ IsNew p others then f p - g p else 0) + gains box f g others

theorem difference_law (box : List (Int × Int)) (f g : List Int → Int) (points : List (List Int)) :
    totalOver box f ≤ totalOver box g + gains box f g points ∨ Somewhere box fun p => IsNew p points ∧ g p < f p := by
  have distinct : (pointsOf box).Nodup := (pointsOf_sorted box).imp fun h same => (same ▸ h).asymm (same ▸ h)
  have mixed : ((pointsOf box).map fun p => if IsNew p points then g p else f p).sum = totalOver box g + gains box f g points := by
    induction points with
    | nil => simp [IsNew, gains, totalOver_eq]
    | cons q others ih =>
      rw [gains, Int.add_left_comm, ← ih]
      simp only [inBox_iff, IsNew, samePoint_iff]
      clear ih
      generalize pointsOf box = list at distinct
      induction list with
      | nil => simp
      | cons p rest ih => simp only [List.map_cons, List.sum_cons, ih (List.nodup_cons.mp distinct).2]; grind
  rw [← mixed, totalOver_eq, somewhere_iff, Classical.or_iff_not_imp_right]
  exact fun none => sum_le_sum (by grind)

end

def sumBelow (g : Int → Int) : Nat → Int
  | 0 => 0
  | r + 1 => sumBelow g r + g r

def IsFilled : List (Int × Int) → Prop
  | [] => True
  | (low, high) :: box => low ≤ high ∧ IsFilled box

/-- The first point of its class of residues. -/
def firstLike (period : Nat) : List (Int × Int) → List Int → List Int
  | (low, _) :: box, i :: p => (low + (i - low) % period) :: firstLike period box p
  | _, _ => []

/-- The sum of the values at those points, each times the size of its class. -/
def byClasses (period : Nat) : List (Int × Int) → (List Int → Int) → Int → Int
  | [], f, size => f [] * size
  | (low, high) :: box, f, size =>
    sumBelow (fun r => byClasses period box (fun p => f ((low + r) :: p)) (((high - (low + r)) / period + 1) * size)) period

theorem sumBelow_change {f g : Int → Int} {place gain : Int} (low : 0 ≤ place) :
    ∀ n : Nat, (∀ r : Nat, r < n → f r = g r + if r = place then gain else 0) → sumBelow f n = sumBelow g n + if place < n then gain else 0
  | 0, _ => by simp only [sumBelow]; omega
  | n + 1, h => by rw [sumBelow, sumBelow, sumBelow_change low n fun r _ => h r (by omega), h n (by omega)]; grind

theorem sumBelow_zero {f : Int → Int} : ∀ n : Nat, (∀ r : Nat, r < n → f r = 0) → sumBelow f n = 0
  | 0, _ => rfl
  | n + 1, h => by rw [sumBelow, sumBelow_zero n fun r _ => h r (by omega), h n (by omega)]; rfl

theorem sum_periodic (period : Nat) (positive : 0 < period) (g : Int → Int) (n : Nat) :
    ((List.range n).map fun k : Nat => g (k % period)).sum = sumBelow (fun r => ((n - 1 - r) / period + 1) * g r) period := by
  have quotient (a q : Int) (h : q * period ≤ a ∧ a < q * period + period) : a / period = q :=
    (Int.ediv_eq_iff_of_pos (by omega)).mpr h
  induction n with
  | zero => exact (sumBelow_zero _ fun r _ => by rw [quotient _ (-1) (by omega)]; simp).symm
  | succ n ih =>
    have low := Int.emod_nonneg n (b := period) (by omega)
    have high := Int.emod_lt_of_pos n (b := period) (by omega)
    have parts := Int.ediv_mul_add_emod n period
    rw [sumBelow_change (g := fun r => ((n - 1 - r) / period + 1) * g r) (gain := g (n % period)) low, if_pos high, ← ih]
    · simp [List.range_succ]
    intro r _
    rw [quotient (_ - r) (if r ≤ (n : Int) % period then n / period else n / period - 1) (by split <;> grind),
      quotient (n - 1 - r) (if r < (n : Int) % period then n / period else n / period - 1) (by split <;> grind)]
    grind

theorem byClasses_eq {period : Nat} (positive : 0 < period) {box : List (Int × Int)} : IsFilled box →
    ∀ f size, byClasses period box f size = size * totalOver box fun p => f (firstLike period box p) := by
  induction box with intro filled f size
  | nil => exact Int.mul_comm _ _
  | cons ends box ih =>
    obtain ⟨low, high⟩ := ends
    have scaled (g : Int → Int) (n) : size * sumBelow g n = sumBelow (fun r => size * g r) n := by
      induction n <;> simp [sumBelow, Int.mul_add, *]
    have long : ((high - low + 1).toNat : Int) = high - low + 1 := by have := filled.1; omega
    simp only [byClasses, ih filled.2, totalOver, sumOver, firstLike, show ∀ k : Int, low + k - low = k by omega]
    rw [sum_periodic period positive fun r => totalOver box fun p => f ((low + r) :: firstLike period box p), scaled, long]
    congr 1; funext r
    rw [show high - low + 1 - 1 - r = high - (low + r) by omega]; grind

theorem period_law (period : Nat) (positive : Nat.blt 0 period = true) (box : List (Int × Int)) (f : List Int → Int) (filled : IsFilled box) :
    totalOver box f = byClasses period box f 1 ∨ Somewhere box fun p => f p ≠ f (firstLike period box p) := by
  rw [byClasses_eq (Nat.blt_eq ▸ positive) filled, Int.one_mul, totalOver_eq, totalOver_eq, somewhere_iff, Classical.or_iff_not_imp_right]
  exact fun none => congrArg _ (List.map_congr_left (by grind))
