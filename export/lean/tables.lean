/-! ## Loops and tables, on the bare recursors, which the kernel runs several times faster -/

noncomputable def every {α : Type} (list : List α) (p : α → Bool) : Bool :=
  list.rec true fun a _ rest => (p a).rec false rest

theorem every_iff {α : Type} {p : α → Bool} : ∀ {list : List α}, every list p = true ↔ ∀ a ∈ list, p a = true
  | [] => by simp [every]
  | a :: rest => by
    rw [List.forall_mem_cons, ← every_iff (list := rest)]
    cases h : p a <;> simp [every, h]

noncomputable def allBelow (n : Nat) (p : Nat → Bool) : Bool := n.rec true fun i rest => (p i).rec false rest

theorem allBelow_iff {p : Nat → Bool} : ∀ {n : Nat}, allBelow n p = true ↔ ∀ i < n, p i = true
  | 0 => iff_of_true rfl nofun
  | n + 1 => by
    rw [Nat.forall_lt_succ_right, ← allBelow_iff (n := n)]
    cases h : p n <;> simp [allBelow, h]

/-- Sets of numbers are bit masks. -/
abbrev Has (mask c : Nat) : Prop := mask.testBit c = true

def within (small big : Nat) : Bool := Nat.beq (Nat.land small big) small

theorem within_sound {small big : Nat} (h : within small big = true) (c : Nat) (hc : Has small c) : Has big c := by
  rw [← Nat.eq_of_beq_eq_true h] at hc
  simp only [Has, Nat.land_eq, Nat.testBit_and, Bool.and_eq_true] at hc
  exact hc.2

def maskOf : List Nat → Nat
  | [] => 0
  | c :: rest => 2 ^ c ||| maskOf rest

theorem has_maskOf {c : Nat} : ∀ {cells : List Nat}, Has (maskOf cells) c ↔ c ∈ cells
  | [] => by simp [Has, maskOf]
  | a :: rest => by
    have := @has_maskOf c rest
    simp only [Has, maskOf, Nat.testBit_or, Nat.testBit_two_pow] at this ⊢
    grind

theorem exists_outside {α : Type} [DecidableEq α] : ∀ (many few : List α), many.Nodup → few.length < many.length →
    ∃ a ∈ many, a ∉ few
  | a :: rest, few, distinct, short => by
    by_cases ha : a ∈ few
    · have ⟨fresh, others⟩ := List.nodup_cons.mp distinct
      have ⟨b, mem, out⟩ := exists_outside rest (few.erase a) others (by grind)
      exact ⟨b, .tail _ mem, fun h => out ((List.mem_erase_of_ne (by grind)).mpr h)⟩
    · exact ⟨a, .head _, ha⟩

/-- A search tree. -/
inductive Table (α : Type)
  | nil
  | node (left : Table α) (key : Nat) (value : α) (right : Table α)

/-- The key is there, and its value passes the test. -/
noncomputable def Table.has {α : Type} (table : Table α) (wanted : Nat) (test : α → Bool) : Bool :=
  table.rec false fun _ key value _ inLeft inRight =>
    (Nat.ble wanted key).rec inRight ((Nat.beq wanted key).rec inLeft (test value))

noncomputable def Table.all {α : Type} (table : Table α) (good : Nat → α → Bool) : Bool :=
  table.rec true fun _ key value _ allLeft allRight => allLeft && good key value && allRight

theorem Table.all_node {α : Type} {good : Nat → α → Bool} {left right : Table α} {key : Nat} {value : α}
    (l : left.all good = true) (r : right.all good = true) (here : good key value = true) :
    (node left key value right).all good = true :=
  Bool.and_eq_true_iff.mpr ⟨Bool.and_eq_true_iff.mpr ⟨l, here⟩, r⟩

theorem Table.good_of_has {α : Type} {good : Nat → α → Bool} {test : α → Bool} {wanted : Nat} :
    ∀ {table : Table α}, table.all good = true → table.has wanted test = true →
      ∃ value, test value = true ∧ good wanted value = true
  | .node left key value right, h, found => by
    simp only [Table.all, Bool.and_eq_true] at h
    revert found
    simp only [Table.has]
    cases Nat.ble wanted key
    · exact good_of_has (table := right) h.2
    · cases same : Nat.beq wanted key
      · exact good_of_has (table := left) h.1.1
      · exact fun passes => ⟨value, passes, Nat.eq_of_beq_eq_true same ▸ h.1.2⟩
