/-! ## Digits -/

namespace Digits

/-- How many different digits there are. -/
def size : Digits → Nat
  | .base b => b
  | .fibonacci => 2

/-- A weight is `times` the one below, and `carry` times the one below that. -/
def times : Digits → Nat
  | .base b => b
  | .fibonacci => 1

def carry : Digits → Nat
  | .base _ => 0
  | .fibonacci => 1

def below (D : Digits) : Nat → Nat
  | 0 => D.carry
  | k + 1 => D.carry * D.weight k

/-- Two Fibonacci digits in a row are never both 1. -/
def allows (D : Digits) (last digit : Nat) : Bool := Nat.beq (Nat.mul D.carry (Nat.mul last digit)) 0

/-- The `k` digits that follow `last` are worth less than this. -/
def room (D : Digits) (k last : Nat) : Nat := if D.carry * last = 0 then D.weight k else D.below k

theorem weight_zero (D : Digits) : D.weight 0 = 1 := by cases D <;> rfl

theorem weight_succ (D : Digits) (k : Nat) : D.weight (k + 1) = D.times * D.weight k + D.below k := by
  cases D <;> cases k <;> simp [weight, times, below, carry, fibonacciAt, Nat.pow_succ, Nat.mul_comm]

theorem kinds (D : Digits) : (D.carry = 0 ∧ D.times = D.size ∧ ∀ k, D.below k = 0) ∨
    (D.carry = 1 ∧ D.times = 1 ∧ D.size = 2 ∧ ∀ k, 0 < D.below k ∧ D.below k ≤ D.weight k) := by
  cases D with
  | base b => exact .inl ⟨rfl, rfl, fun k => by cases k <;> simp [below, carry]⟩
  | fibonacci =>
    refine .inr ⟨rfl, rfl, rfl, fun k => ?_⟩
    induction k with
    | zero => decide
    | succ k ih => rw [weight_succ, below]; simp only [times, carry]; omega

variable {D : Digits} (proper : 2 ≤ D.size)
include proper

theorem weight_grows (k : Nat) : k < D.weight k ∧ D.weight k < D.weight (k + 1) := by
  have step : ∀ k, 0 < D.weight k → D.weight k < D.weight (k + 1) := fun k positive => by
    rw [weight_succ]
    rcases D.kinds with ⟨_, times, _⟩ | ⟨_, times, _, below⟩ <;> rw [times]
    · have := Nat.mul_le_mul_right (D.weight k) proper; omega
    · have := below k; omega
  induction k with
  | zero => have := D.weight_zero; exact ⟨by omega, step 0 (by omega)⟩
  | succ k ih => exact ⟨by omega, step _ (by omega)⟩

theorem weight_pos (k : Nat) : 0 < D.weight k := Nat.zero_lt_of_lt (weight_grows proper k).1

theorem room_le (k last : Nat) : D.room k last ≤ D.weight k := by
  rcases D.kinds with ⟨_, _, below⟩ | ⟨_, _, _, below⟩ <;> have := below k <;> unfold room <;> split <;> omega

theorem digit_lt {k x : Nat} (h : x < D.weight (k + 1)) : x / D.weight k < D.size := by
  rw [Nat.div_lt_iff_lt_mul (weight_pos proper k)]
  rw [weight_succ] at h
  rcases D.kinds with ⟨_, times, below⟩ | ⟨_, times, size, below⟩ <;> have := below k <;> rw [times] at h
  · omega
  · rw [size]; omega

/-- A digit and the rest fit after `last` exactly where the digit may follow it, and the rest fits after the digit. -/
theorem fits_iff {k last digit rest : Nat} (small : digit < D.size) (less : rest < D.weight k) :
    D.weight k * digit + rest < D.room (k + 1) last ↔ D.allows last digit = true ∧ rest < D.room k digit := by
  simp only [room, allows, weight_succ, Nat.beq_eq, Nat.mul_eq]
  rcases D.kinds with ⟨carry, times, _⟩ | ⟨carry, times, size, _⟩
  · have := Nat.mul_le_mul_left (D.weight k) small
    simp only [carry, times, Nat.zero_mul, if_true]
    grind
  · obtain rfl | rfl : digit = 0 ∨ digit = 1 := by omega
    all_goals simp only [carry, times, below]; grind

end Digits

/-! ## Tables that are packed into numerals. Nothing needs proving of them -/

/-- The kernel remembers what it has computed, if the argument is a numeral. -/
noncomputable def force {α : Type} (n : Nat) (f : Nat → α) : α := n.rec (f 0) fun p _ => f p.succ

def field (width row i : Nat) : Nat := Nat.mod (Nat.shiftRight row (Nat.mul width i)) (Nat.pow 2 width)

noncomputable def unpack (width each : Nat) (chunks : List Nat) (i : Nat) : Nat :=
  force (Nat.div i each) fun chunk => field width (chunks.getD chunk 0) (Nat.mod i each)

noncomputable def slices (ends entries : Nat → Nat) (i : Nat) : List Nat :=
  (Nat.sub (ends i.succ) (ends i)).rec [] fun k rest => force (entries (Nat.add (ends i) k)) (· :: rest)

def shifted (offset : Nat) (table : Nat → Nat) (i : Nat) : Int := Int.subNatNat (table i) offset

def letter (size : Nat) : List Nat → Nat
  | [] => 0
  | digit :: rest => digit + size * letter size rest

def packed (size width accepting : Nat) (rows : Nat → Nat) : Automaton :=
  ⟨accepting.testBit, fun state read => field width (rows state) (letter size read)⟩

/-! ## Induction over the digits -/

noncomputable def Automaton.step (a : Automaton) (state : Nat) (read : List Nat) : Nat :=
  state.rec 0 fun p _ => a.next p.succ read

def Automaton.ends (a : Automaton) (state : Nat) : Bool := state != 0 && a.accepting state

def spell (size : Nat) : (n letter : Nat) → List Nat
  | 0, _ => []
  | n + 1, letter => letter % size :: spell size n (letter / size)

def chosen (indices numbers : List Nat) : List Nat := indices.map (numbers.getD · 0)

abbrev tops (D : Digits) (k : Nat) (xs : List Nat) := xs.map (· / D.weight k)
abbrev rests (D : Digits) (k : Nat) (xs : List Nat) := xs.map (· % D.weight k)
abbrev Short (D : Digits) (k : Nat) (xs : List Nat) := ∀ x ∈ xs, x < D.weight k

/-- In blocks, so that the kernel's recursion stays shallow. -/
noncomputable def allInBlocks (n : Nat) (p : Nat → Bool) : Bool :=
  allBelow (n / 256 + 1) fun block => allBelow (min 256 (n - 256 * block)) fun i => force (Nat.add (Nat.mul 256 block) i) p

/-- Cases, each of which goes with each letter to a case that is listed too. Entry 0 of a row says that it needs none. -/
structure Cases where
  count : Nat
  width : Nat
  rows : Nat → Nat

noncomputable def Cases.closed (cases : Cases) (size n : Nat) (ends : Nat → Bool) (stops : Nat → List Nat → Bool)
    (leads : Nat → List Nat → Nat → Bool) : Bool :=
  force size fun size => cases.rec fun count width rows =>
    Nat.ble 2 size && Nat.ble 1 count && allInBlocks count fun i => ends i && allBelow (Nat.pow size n) fun l =>
      (field width (rows i) l).rec (stops i (spell size n l)) fun j _ =>
        (Nat.ble count j).rec (leads i (spell size n l) j) false

section
variable {D : Digits} {a : Automaton} {k : Nat} {xs indices : List Nat}

theorem force_eq {α : Type} (n : Nat) (f : Nat → α) : force n f = f n := by cases n <;> rfl

theorem below_of_blocks {n : Nat} {p : Nat → Bool} (h : allInBlocks n p = true) (i : Nat) (less : i < n) : p i = true := by
  simp only [allInBlocks, allBelow_iff, force_eq] at h
  exact Nat.div_add_mod i 256 ▸ h (i / 256) (by omega) (i % 256) (by omega)

theorem run_dead : a.run D k 0 xs = false := by cases k <;> rfl

theorem run_succ {s : Nat} : a.run D (k + 1) s xs = a.run D k (a.step s (tops D k xs)) (rests D k xs) := by
  cases s
  · exact run_dead.symm
  · rfl

theorem getD_map {f : Nat → Nat} (zero : f 0 = 0) (i : Nat) : (xs.map f).getD i 0 = f (xs.getD i 0) := by
  simp only [List.getD_eq_getElem?_getD, List.getElem?_map]
  cases xs[i]? <;> simp [zero]

theorem run_chosen {s : Nat} : a.run D (k + 1) s (chosen indices xs) =
    a.run D k (a.step s (chosen indices (tops D k xs))) (chosen indices (rests D k xs)) := by
  simp only [run_succ, chosen, tops, rests, List.map_map, Function.comp_def,
    getD_map (f := (· / D.weight k)) (Nat.zero_div _), getD_map (f := (· % D.weight k)) (Nat.zero_mod _)]

theorem spell_all {size : Nat} : ∀ {read : List Nat}, (∀ d ∈ read, d < size) →
    ∃ l < size ^ read.length, spell size read.length l = read
  | [], _ => ⟨0, by simp, rfl⟩
  | d :: rest, small => by
    have ⟨first, others⟩ := List.forall_mem_cons.mp small
    have ⟨l, less, spelt⟩ := spell_all others
    refine ⟨d + size * l, ?_, ?_⟩
    · have := Nat.mul_le_mul_left size less
      rw [List.length_cons, Nat.pow_succ]; grind
    · simp [spell, Nat.mod_eq_of_lt first, Nat.add_mul_div_left _ _ (Nat.zero_lt_of_lt first), Nat.div_eq_of_lt first, spelt]

theorem Cases.proper {cases : Cases} {size n ends stops leads} (h : cases.closed size n ends stops leads = true) : 2 ≤ size := by
  simp only [closed, force_eq, Bool.and_eq_true, Nat.ble_eq] at h
  exact h.1.1

theorem Cases.induct {cases : Cases} {n ends stops leads} (h : cases.closed D.size n ends stops leads = true)
    (Claim : (case k : Nat) → List Nat → Prop)
    (atEnd : ∀ i xs, Short D 0 xs → ends i = true → Claim i 0 xs)
    (atStop : ∀ i k xs, Short D (k + 1) xs → stops i (tops D k xs) = true → Claim i (k + 1) xs)
    (atLead : ∀ i j k xs, Short D (k + 1) xs → leads i (tops D k xs) j = true → Claim j k (rests D k xs) → Claim i (k + 1) xs)
    (long : xs.length = n) (short : Short D k xs) : Claim 0 k xs := by
  have proper := Cases.proper h
  simp only [closed, force_eq, Bool.and_eq_true, Nat.ble_eq] at h
  have each := below_of_blocks h.2
  simp only [Bool.and_eq_true, allBelow_iff] at each
  suffices all : ∀ i < cases.count, Claim i k xs from all 0 h.1.2
  induction k generalizing xs with
  | zero => exact fun i listed => atEnd i xs short (each i listed).1
  | succ k ih =>
    intro i listed
    have ⟨l, less, spelt⟩ := spell_all (read := tops D k xs)
      (List.forall_mem_map.mpr fun x mem => D.digit_lt proper (short x mem))
    rw [List.length_map, long] at less spelt
    have next := (each i listed).2 l less
    rw [spelt] at next
    generalize field cases.width (cases.rows i) l = hint at next
    cases hint with
    | zero => exact atStop i k xs short next
    | succ j =>
      cases outside : Nat.ble cases.count j <;> simp only [outside, Bool.false_eq_true] at next
      exact atLead i j k xs short next (ih (by simpa using long)
        (List.forall_mem_map.mpr fun x _ => Nat.mod_lt _ (D.weight_pos proper k)) j (by simpa [← Nat.not_le, ← Nat.ble_eq] using outside))

theorem Short.more (proper : 2 ≤ D.size) (short : Short D k xs) : ∀ extra, Short D (k + extra) xs
  | 0 => short
  | extra + 1 => fun x mem => Nat.lt_trans (short.more proper extra x mem) (D.weight_grows proper _).2

theorem short_sum (proper : 2 ≤ D.size) : Short D xs.sum xs := fun x mem => by
  have : x ≤ xs.sum := by induction xs <;> grind
  exact Nat.lt_of_le_of_lt this (D.weight_grows proper _).1

theorem Short.getD (proper : 2 ≤ D.size) (short : Short D k xs) (i : Nat) : xs.getD i 0 < D.weight k := by
  rw [List.getD_eq_getElem?_getD]
  cases found : xs[i]?
  · exact D.weight_pos proper k
  · exact short _ (List.mem_of_getElem? found)

theorem Short.chosen (proper : 2 ≤ D.size) (short : Short D k xs) : Short D k (chosen indices xs) :=
  List.forall_mem_map.mpr fun i _ => short.getD proper i

theorem Short.split (short : Short D k xs) : tops D k xs = List.replicate xs.length 0 ∧ rests D k xs = xs :=
  ⟨List.map_eq_replicate_iff.mpr fun x mem => Nat.div_eq_of_lt (short x mem),
   (List.map_congr_left fun x mem => Nat.mod_eq_of_lt (short x mem)).trans (List.map_id _)⟩

noncomputable def Automaton.skipsZeros (a : Automaton) (n : Nat) : Bool := Nat.beq (a.step 1 (List.replicate n 0)) 1

theorem reads_iff (proper : 2 ≤ D.size) (skips : a.skipsZeros xs.length = true) (short : Short D k xs) :
    Reads D a xs ↔ a.run D k 1 xs = true := by
  have padded : ∀ k, Short D k xs → ∀ extra, a.run D (k + extra) 1 xs = a.run D k 1 xs := fun k short extra => by
    induction extra with
    | zero => rfl
    | succ extra ih =>
      have ⟨zeros, same⟩ := (short.more proper extra).split
      rw [← Nat.add_assoc, run_succ, zeros, same, Nat.eq_of_beq_eq_true skips, ih]
  rw [Reads, ← padded _ (short_sum proper) k, Nat.add_comm, padded k short]

theorem reads_chosen (proper : 2 ≤ D.size) (skips : a.skipsZeros indices.length = true) (short : Short D k xs) :
    Reads D a (chosen indices xs) ↔ a.run D k 1 (chosen indices xs) = true :=
  reads_iff proper (by simpa [chosen] using skips) (short.chosen proper)

end

/-! ## What two automata say, a third says too -/

/-- An automaton, the numbers that it reads, and its state in each case. -/
structure Reader where
  automaton : Automaton
  indices : List Nat
  state : Nat → Nat

noncomputable def Reader.after (r : Reader) (i : Nat) (read : List Nat) : Nat :=
  r.rec fun automaton indices state => automaton.step (state i) (chosen indices read)

noncomputable def Reader.starts (r : Reader) : Bool := Nat.beq (r.state 0) 1 && r.automaton.skipsZeros r.indices.length

/-- Of `n` numbers: where `a` accepts, and `b` accepts or rejects as `sign` says, `c` accepts. -/
noncomputable def implies (D : Digits) (n : Nat) (sign : Bool) (a b c : Reader) (cases : Cases) : Bool :=
  a.starts && b.starts && c.starts && cases.closed D.size n
    (fun i => !a.automaton.ends (a.state i) || b.automaton.ends (b.state i) != sign || c.automaton.ends (c.state i))
    (fun i read => (Nat.beq (a.after i read) 0).rec (sign.rec false (Nat.beq (b.after i read) 0)) true)
    fun i read j => (Nat.beq (a.after i read) (a.state j)).rec false <|
      (Nat.beq (b.after i read) (b.state j)).rec false (Nat.beq (c.after i read) (c.state j))

theorem rec_and (a b : Bool) : (a.rec false b : Bool) = (a && b) := by cases a <;> rfl
theorem rec_or (a b : Bool) : (a.rec b true : Bool) = (a || b) := by cases a <;> rfl

theorem implies_sound {D : Digits} (xs : List Nat) (sign : Bool) (a b c : Reader) (cases : Cases) {n : Nat}
    (long : xs.length = n) (h : implies D n sign a b c cases = true) (first : Reads D a.automaton (chosen a.indices xs))
    (second : cond sign (Reads D b.automaton (chosen b.indices xs)) (¬ Reads D b.automaton (chosen b.indices xs))) :
    Reads D c.automaton (chosen c.indices xs) := by
  simp only [implies, Reader.starts, Bool.and_eq_true, Nat.beq_eq] at h
  have ⟨⟨⟨startA, startB⟩, startC⟩, closed⟩ := h
  have proper := Cases.proper closed
  have short := short_sum (xs := xs) proper
  let says (r : Reader) (i k : Nat) (xs : List Nat) := r.automaton.run D k (r.state i) (chosen r.indices xs)
  have all := Cases.induct closed (fun i k xs => says a i k xs = true → says b i k xs = sign → says c i k xs = true)
    (fun i xs _ ends => by simp only [says, Automaton.run, Automaton.ends] at ends ⊢; grind)
    (fun i k xs _ stops => by
      simp only [rec_and, rec_or, Reader.after, Bool.or_eq_true, Bool.and_eq_true, Nat.beq_eq] at stops
      rcases stops with dead | ⟨rfl, dead⟩ <;> simp only [says, run_chosen, dead, run_dead] <;> simp)
    (fun i j k xs _ leads => by
      simp only [rec_and, Reader.after, Bool.and_eq_true, Nat.beq_eq] at leads
      simp only [says, run_chosen, leads]
      exact id)
    long short
  simp only [says, startA.1, startB.1, startC.1] at all
  rw [reads_chosen proper startA.2 short] at first
  rw [reads_chosen proper startB.2 short] at second
  exact (reads_chosen proper startC.2 short).mpr (all first (by cases sign <;> simpa using second))

/-! ## Where one automaton accepts, another does with one more number -/

noncomputable def unionOf (list : List Nat) (mask : Nat → Nat) : Nat := list.rec 0 fun a _ rest => Nat.lor (mask a) rest

theorem has_unionOf {mask : Nat → Nat} {c : Nat} : ∀ {list : List Nat}, Has (unionOf list mask) c ↔ ∃ a ∈ list, Has (mask a) c
  | [] => by simp [Has, unionOf]
  | a :: rest => by
    have := @has_unionOf mask c rest
    simp only [Has, unionOf, Nat.lor_eq, Nat.testBit_or] at this ⊢
    simp [this]

/-- A guess is twice a state, and 1 more after a Fibonacci 1 of the new number. -/
noncomputable def guessesAfter (D : Digits) (b : Automaton) (indices read : List Nat) (guess : Nat) : Nat :=
  unionOf (List.range D.size) fun digit =>
    cond (D.allows (guess % 2) digit) (2 ^ (2 * b.step (guess / 2) (chosen indices (digit :: read)) + D.carry * digit)) 0

noncomputable def follow (D : Digits) (b : Automaton) (indices before read after : List Nat) : Bool :=
  within (unionOf after (Nat.pow 2)) (unionOf before (guessesAfter D b indices read))

/-- The new number comes first, and may have `extra` more digits. Case `i` has the guesses `extra + i`. -/
noncomputable def provides (D : Digits) (n : Nat) (a : Automaton) (state : Nat → Nat) (b : Automaton) (indices : List Nat)
    (extra : Nat) (guesses : Nat → List Nat) (cases : Cases) : Bool :=
  Nat.beq (state 0) 1 && a.skipsZeros n && b.skipsZeros indices.length && guesses 0 == [2] &&
  allBelow extra (fun i => follow D b indices (guesses i) (List.replicate n 0) (guesses (i + 1))) &&
  cases.closed D.size n (fun i => !a.ends (state i) || (guesses (Nat.add extra i)).any fun guess => b.ends (guess / 2))
    (fun i read => Nat.beq (a.step (state i) read) 0)
    fun i read j => Nat.beq (a.step (state i) read) (state j) &&
      follow D b indices (guesses (Nat.add extra i)) read (guesses (Nat.add extra j))

def Guessed (D : Digits) (b : Automaton) (indices guesses : List Nat) (k : Nat) (xs : List Nat) : Prop :=
  ∃ guess ∈ guesses, ∃ x < D.room k (guess % 2), b.run D k (guess / 2) (chosen indices (x :: xs)) = true

theorem Guessed.back {D : Digits} {b : Automaton} {indices before after xs : List Nat} {k : Nat} (proper : 2 ≤ D.size)
    (h : follow D b indices before (tops D k xs) after = true) :
    Guessed D b indices after k (rests D k xs) → Guessed D b indices before (k + 1) xs := by
  intro ⟨later, listed, x, fits, accepted⟩
  have ⟨guess, mem, has⟩ := has_unionOf.mp (within_sound h later (has_unionOf.mpr ⟨later, listed, Nat.testBit_two_pow_self⟩))
  have ⟨digit, small, has⟩ := has_unionOf.mp has
  rw [List.mem_range] at small
  cases allowed : D.allows (guess % 2) digit <;> simp [Has, allowed, Nat.testBit_two_pow] at has
  have less := Nat.lt_of_lt_of_le fits (D.room_le proper _ _)
  have parts : later / 2 = b.step (guess / 2) (chosen indices (digit :: tops D k xs)) ∧ D.room k (later % 2) = D.room k digit := by
    rcases D.kinds with ⟨carry, _⟩ | ⟨carry, _, _, _⟩ <;> simp only [Digits.room, carry] at has ⊢ <;> grind
  refine ⟨guess, mem, D.weight k * digit + x, (D.fits_iff proper small less).mpr ⟨allowed, parts.2 ▸ fits⟩, ?_⟩
  simpa [run_chosen, tops, rests, Nat.mul_add_div (D.weight_pos proper k), Nat.div_eq_of_lt less, Nat.mod_eq_of_lt less,
    parts.1] using accepted

theorem provides_sound {D : Digits} (xs : List Nat) (a : Automaton) (state : Nat → Nat) (b : Automaton) (indices : List Nat)
    (extra : Nat) (guesses : Nat → List Nat) (cases : Cases) {n : Nat} (long : xs.length = n)
    (h : provides D n a state b indices extra guesses cases = true) (given : Reads D a xs) :
    ∃ x, Reads D b (chosen indices (x :: xs)) := by
  simp only [provides, Bool.and_eq_true, Nat.beq_eq, allBelow_iff, beq_iff_eq] at h
  have ⟨⟨⟨⟨⟨start, skipsA⟩, skipsB⟩, first⟩, leading⟩, closed⟩ := h
  have proper := Cases.proper closed
  have short := short_sum (xs := xs) proper
  have found := Cases.induct closed
    (fun i k xs => a.run D k (state i) xs = true → Guessed D b indices (guesses (extra + i)) k xs)
    (fun i xs _ ends (accepted : a.ends _ = true) => by
      simp only [accepted, Bool.not_true, Bool.false_or, List.any_eq_true] at ends
      have ⟨guess, mem, good⟩ := ends
      refine ⟨guess, mem, 0, ?_, good⟩
      simp only [Digits.room, D.weight_zero, Digits.below]; grind)
    (fun i k xs _ stops => by simp [run_succ, Nat.eq_of_beq_eq_true stops, run_dead])
    (fun i j k xs _ leads later accepted => by
      simp only [Bool.and_eq_true, Nat.beq_eq] at leads
      exact .back proper leads.2 (later (by rwa [run_succ, leads.1] at accepted)))
    long short (by rwa [start])
  have earlier : ∀ i ≤ extra, ∀ k, Short D k xs → Guessed D b indices (guesses i) k xs →
      ∃ k, Short D k xs ∧ Guessed D b indices (guesses 0) k xs := fun i => by
    induction i with
    | zero => exact fun _ k short found => ⟨k, short, found⟩
    | succ i ih =>
      exact fun less k short found => ih (by omega) (k + 1) (short.more proper 1)
        (.back proper (by rw [short.split.1, long]; exact leading i less) (by rwa [short.split.2]))
  have ⟨k, short, guess, mem, x, fits, accepted⟩ := earlier extra (Nat.le_refl _) _ short found
  obtain rfl : guess = 2 := by simpa [first] using mem
  exact ⟨x, (reads_chosen proper skipsB (List.forall_mem_cons.mpr ⟨fits, short⟩)).mpr accepted⟩

/-! ## An automaton accepts the numbers that meet a linear comparison -/

def dot : List Int → List Nat → Int
  | c :: cs, x :: xs => c * x + dot cs xs
  | _, _ => 0

def Relation (equal : Bool) (a b : Int) : Prop := cond equal (a = b) (a ≤ b)

/-- What the digits read so far are worth, with `k` to come. -/
def worth (D : Digits) (u v : Int) (k : Nat) : Int := u * D.weight k + v * D.below k

def negatives (factors : List Int) : Int := (factors.map (min · 0)).sum

/-- The digits to come cannot bring the sum down to the bound. -/
def tooHigh (D : Digits) (least bound u v : Int) : Bool :=
  max bound 0 < worth D (u + least) v 0 && max bound 0 < worth D (u + least) v 1

/-- A case has the last letter, and `u` and `v` as in `worth`. If it is `free`, it assumes nothing of the sum. -/
structure Sums where
  state : Nat → Nat
  last : Nat → Nat
  free : Nat → Bool
  u : Nat → Int
  v : Nat → Int

noncomputable def mayFollow (D : Digits) (n last : Nat) (read : List Nat) : Bool :=
  force last fun last => allBelow n fun t => D.allows ((spell D.size n last).getD t 0) (read.getD t 0)

noncomputable def forceInt {α : Type} (z : Int) (f : Int → α) : α :=
  z.rec (force · fun n => f (.ofNat n)) (force · fun n => f (.negSucc n))

def Sums.after (s : Sums) (D : Digits) (factors : List Int) (i : Nat) (read : List Nat) : Int :=
  D.times * s.u i + D.carry * s.v i + dot factors read

noncomputable def compares (D : Digits) (equal : Bool) (factors : List Int) (bound : Int) (a : Automaton) (s : Sums)
    (cases : Cases) : Bool :=
  Nat.beq (s.state 0) 1 && a.skipsZeros factors.length && s.u 0 == 0 && s.v 0 == 0 &&
  (spell D.size factors.length (s.last 0)).all (D.carry * · == 0) &&
  cases.closed D.size factors.length
    (fun i => a.ends (s.state i) || !s.free i &&
      cond equal (worth D (s.u i) (s.v i) 0 != bound) (bound < worth D (s.u i) (s.v i) 0))
    (fun i read => !mayFollow D factors.length (s.last i) read || !s.free i &&
      forceInt (s.after D factors i read) fun u => forceInt (D.carry * s.u i) fun v =>
        tooHigh D (negatives factors) bound u v || equal && tooHigh D (negatives (factors.map (- ·))) (-bound) (-u) (-v))
    fun i read j => Nat.beq (a.step (s.state i) read) (s.state j) &&
      (Nat.beq D.carry 0 || force (s.last j) fun last => spell D.size factors.length last == read) &&
      (s.free j || !s.free i && s.u j == s.after D factors i read && s.v j == D.carry * s.u i)

section
variable {D : Digits} {k : Nat}

theorem forceInt_eq {α : Type} (z : Int) (f : Int → α) : forceInt z f = f z := by cases z <;> simp only [forceInt, force_eq]

theorem worth_succ (u v : Int) : worth D u v (k + 1) = worth D (D.times * u + D.carry * v) (D.carry * u) k := by
  simp only [worth, D.weight_succ, Digits.below]
  rcases D.kinds with ⟨carry, _, below⟩ | ⟨carry, _⟩
  · simp only [carry, below]; grind
  · simp only [carry]; grind

theorem dot_split : ∀ (cs : List Int) (xs : List Nat), dot cs xs = dot cs (tops D k xs) * D.weight k + dot cs (rests D k xs)
  | [], _ | _ :: _, [] => by simp [dot]
  | c :: cs, x :: xs => by
    have := dot_split cs xs
    have parts := congrArg (fun n : Nat => c * n) (Nat.div_add_mod x (D.weight k))
    simp only [tops, rests, List.map_cons, dot] at this ⊢
    generalize x / D.weight k = top, x % D.weight k = rest at parts ⊢
    grind

theorem dot_neg : ∀ (cs : List Int) (xs : List Nat), dot (cs.map (- ·)) xs = -dot cs xs
  | [], _ | _ :: _, [] => by simp [dot]
  | c :: cs, x :: xs => by simp only [List.map_cons, dot, dot_neg cs xs]; grind

theorem dot_least : ∀ (cs : List Int) (xs : List Nat), Short D k xs → negatives cs * D.weight k ≤ dot cs xs
  | [], _, _ => by simp [dot, negatives]
  | c :: cs, xs, short => by
    have term : ∀ x : Nat, x ≤ D.weight k → min c 0 * D.weight k ≤ c * x := fun x less =>
      Int.le_trans (Int.mul_le_mul_of_nonpos_left (by omega) (Int.ofNat_le.mpr less))
        (Int.mul_le_mul_of_nonneg_right (by omega) (by omega))
    rw [negatives, List.map_cons, List.sum_cons, Int.add_mul]
    cases xs with
    | nil => simpa [dot, negatives] using Int.add_le_add (term 0 (by omega)) (dot_least cs [] short)
    | cons x xs =>
      have ⟨first, others⟩ := List.forall_mem_cons.mp short
      exact Int.add_le_add (term x (by omega)) (dot_least cs xs others)

/-- The worth follows the recurrence of the weights, so it stays above a bound that is not negative. -/
theorem tooHigh_sound (proper : 2 ≤ D.size) {cs : List Int} {xs : List Nat} {bound u v : Int} (short : Short D k xs)
    (h : tooHigh D (negatives cs) bound u v = true) : bound < worth D u v k + dot cs xs := by
  have least := dot_least cs xs short
  have stays : ∀ k, max bound 0 < worth D (u + negatives cs) v k ∧ max bound 0 < worth D (u + negatives cs) v (k + 1) := by
    intro k
    induction k with
    | zero => simpa [tooHigh] using h
    | succ k ih =>
      refine ⟨ih.2, ?_⟩
      have next : ∀ u, worth D u v (k + 2) = D.times * worth D u v (k + 1) + D.carry * worth D u v k := fun u => by
        rw [worth_succ, worth_succ, worth_succ (k := k)]
        rcases D.kinds with ⟨carry, _, below⟩ | ⟨carry, _⟩
        · simp only [worth, carry, below]; grind
        · simp only [worth, carry]; grind
      have := Int.mul_le_mul_of_nonneg_right (a := 1) (b := D.times) (c := worth D (u + negatives cs) v (k + 1))
        (by have := D.kinds; omega) (by omega)
      have := Int.mul_nonneg (a := D.carry) (b := worth D (u + negatives cs) v k) (by omega) (by omega)
      rw [next]; omega
  have := (stays k).1
  simp only [worth, Int.add_mul] at this ⊢
  omega

def Compares (D : Digits) (equal : Bool) (factors : List Int) (bound : Int) (a : Automaton) : Prop :=
  ∀ xs : List Nat, xs.length = factors.length → Relation equal (dot factors xs) bound → Reads D a xs

theorem compares_sound {equal : Bool} {cs : List Int} {bound : Int} {a : Automaton} (s : Sums) (cases : Cases)
    (h : compares D equal cs bound a s cases = true) : Compares D equal cs bound a := by
  intro xs long related
  simp only [compares, Bool.and_eq_true, Nat.beq_eq, beq_iff_eq, List.all_eq_true] at h
  have ⟨⟨⟨⟨⟨start, skips⟩, u⟩, v⟩, zeros⟩, closed⟩ := h
  have proper := Cases.proper closed
  have short := short_sum (xs := xs) proper
  let Fits (i k : Nat) (xs : List Nat) := ∀ t, xs.getD t 0 < D.room k ((spell D.size cs.length (s.last i)).getD t 0)
  have fit : ∀ i k xs, Short D (k + 1) xs → Fits i (k + 1) xs → ∀ t,
      D.allows ((spell D.size cs.length (s.last i)).getD t 0) ((tops D k xs).getD t 0) = true ∧
      (rests D k xs).getD t 0 < D.room k ((tops D k xs).getD t 0) := fun i k xs short fits t => by
    rw [getD_map (f := (· / D.weight k)) (Nat.zero_div _), getD_map (f := (· % D.weight k)) (Nat.zero_mod _),
      ← D.fits_iff proper (D.digit_lt proper (short.getD proper t)) (Nat.mod_lt _ (D.weight_pos proper k)), Nat.div_add_mod]
    exact fits t
  have sum : ∀ i k xs, worth D (s.u i) (s.v i) (k + 1) + dot cs xs =
      worth D (s.after D cs i (tops D k xs)) (D.carry * s.u i) k + dot cs (rests D k xs) := fun i k xs => by
    rw [worth_succ, dot_split (D := D) (k := k) cs xs]
    simp only [worth, Sums.after]; grind
  refine Cases.induct closed (fun i k xs => Fits i k xs →
    (s.free i = false → Relation equal (worth D (s.u i) (s.v i) k + dot cs xs) bound) → a.run D k (s.state i) xs = true)
    ?_ ?_ ?_ long short ?_ (by simpa [u, v, worth] using fun _ => related) |> (by rwa [start] at ·)
  · intro i xs short ends _ related
    have none : ∀ (cs : List Int) n, dot cs (List.replicate n 0) = 0 := fun cs => by
      induction cs <;> rintro (_ | n) <;> simp_all [dot, List.replicate]
    rw [List.eq_replicate_iff (l := xs) (a := 0) |>.mpr ⟨rfl, by simpa [Short, D.weight_zero] using short⟩, none] at related
    show a.ends _ = true
    cases equal <;> simp [Relation] at related ends <;> grind
  · intro i k xs short stops fits related
    have allowed : mayFollow D cs.length (s.last i) (tops D k xs) = true := by
      rw [mayFollow, force_eq, allBelow_iff]
      exact fun t _ => (fit i k xs short fits t).1
    have lower : Short D k (rests D k xs) := List.forall_mem_map.mpr fun x _ => Nat.mod_lt _ (D.weight_pos proper k)
    simp only [allowed, forceInt_eq, Bool.not_true, Bool.false_or, Bool.and_eq_true, Bool.or_eq_true, Bool.not_eq_true'] at stops
    have related := sum i k xs ▸ related stops.1
    rcases stops.2 with high | ⟨rfl, low⟩
    · have := tooHigh_sound proper lower high
      cases equal <;> simp only [Relation, cond] at related <;> omega
    · have := tooHigh_sound proper lower low
      simp only [Relation, cond, worth, dot_neg, Int.neg_mul] at related this
      omega
  · intro i j k xs short leads later fits related
    simp only [force_eq, Bool.and_eq_true, Bool.or_eq_true, Nat.beq_eq, beq_iff_eq, Bool.not_eq_true'] at leads
    rw [run_succ, leads.1.1]
    refine later (fun t => ?_) fun bound => ?_
    · have := (fit i k xs short fits t).2
      rcases leads.1.2 with carry | same
      · simpa only [Digits.room, carry, Nat.zero_mul] using this
      · rwa [same]
    · have ⟨⟨before, u⟩, v⟩ := leads.2.resolve_left (by simp [bound])
      rw [u, v, ← sum]
      exact related before
  · intro t
    have : D.carry * (spell D.size cs.length (s.last 0)).getD t 0 = 0 := by
      rw [List.getD_eq_getElem?_getD]
      cases found : (spell D.size cs.length (s.last 0))[t]?
      · rfl
      · exact zeros _ (List.mem_of_getElem? found)
    rw [Digits.room, if_pos this]
    exact short.getD proper t

end
