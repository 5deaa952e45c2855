/-! ## Many lemmas, as numerals -/

/-- A link is a move's number and a lemma. -/
structure Lemmas where
  size : Nat
  (place mask : Nat → Nat)
  links : Nat → List (Nat × Nat)

/-- As `allBelow`, from `first` on, and with no deep recursion. -/
noncomputable def allFrom (test : Nat → Bool) (first count : Nat) : Bool :=
  allBelow (count / 512 + 1) fun batch =>
    allBelow (min 512 (count - 512 * batch)) fun i => test (Nat.add first (Nat.add (Nat.mul 512 batch) i))

theorem allFrom_iff {first count : Nat} {test : Nat → Bool} : allFrom test first count = true ↔ ∀ i < count, test (first + i) = true := by
  simp only [allFrom, allBelow_iff, Nat.add_eq, Nat.mul_eq]
  exact ⟨fun h i _ => Nat.div_add_mod i 512 ▸ h (i / 512) (by omega) (i % 512) (by omega), fun h _ _ _ _ => h _ (by omega)⟩

theorem allFrom_more {first count : Nat} {test : Nat → Bool} (old : allFrom test 0 first = true)
    (new : allFrom test first count = true) : allFrom test 0 (first + count) = true := by
  simp only [allFrom_iff, Nat.zero_add] at *
  exact fun i small => if early : i < first then old i early else by
    simpa only [show first + (i - first) = i by omega] using new (i - first) (by omega)

/-- The value under the key, or else a wrong one. -/
noncomputable def Table.get (table : Table (Nat × Nat)) (wanted : Nat) : Nat × Nat :=
  table.rec (0, 0) fun _ key value _ left right => (Nat.ble wanted key).rec right ((Nat.beq wanted key).rec left value)

def bitsAt (number first width : Nat) : Nat := Nat.mod (Nat.shiftRight number first) (Nat.pow 2 width)

/-- Each row has the heads of 64 lemmas, and their links. A head has a place, the first link and the count of links in 16 bits
each, and then a mask. A link has a move and a lemma. The links come out in reverse. -/
noncomputable def Lemmas.unpack (table : Table (Nat × Nat)) (size maskBits moveBits lemmaBits : Nat) : Lemmas :=
  -- The kernel remembers the row for a numeral.
  let row (lemma : Nat) : Nat × Nat := Nat.rec (t := Nat.div lemma 64) (table.get 0) fun i _ => table.get i.succ
  let head (lemma first : Nat) := bitsAt (row lemma).1 (Nat.add (Nat.mul (Nat.mod lemma 64) (Nat.add 48 maskBits)) first)
  { size
    place := (head · 0 16)
    mask := (head · 48 maskBits)
    links := fun lemma => Nat.rec (t := head lemma 32 16) [] fun i others =>
      let link := Nat.shiftRight (row lemma).2 (Nat.mul (Nat.add (head lemma 16 16) i) (Nat.add moveBits lemmaBits))
      (bitsAt link 0 moveBits, bitsAt link moveBits lemmaBits) :: others }
