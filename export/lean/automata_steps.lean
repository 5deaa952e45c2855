/-! ## From the game's terms to automata. A track is a natural number that automata read -/

def everything : Automaton := ⟨fun _ => true, fun _ _ => 1⟩
def nothing : Automaton := ⟨fun _ => false, fun _ _ => 1⟩

def xorAutomaton : Automaton := ⟨fun _ => true, fun _ read => if read.getD 0 0 ^^^ read.getD 1 0 = read.getD 2 0 then 1 else 0⟩

/-- A multiple of `stride` zeros follow the 1. -/
def singleOne (stride : Nat) : Automaton :=
  ⟨(· == 2), fun state read =>
    if read = [0] then (if state = 1 then 1 else (state - 1) % stride + 2) else if read = [1] ∧ state = 1 then 2 else 0⟩

theorem reads_everything (D : Digits) : Reads D everything [] := rfl

theorem reads_nothing {D : Digits} {xs : List Nat} (h : Reads D nothing xs) : False := by
  have never : ∀ k s xs, nothing.run D k s xs = false := fun k => by
    induction k with
    | zero => simp [Automaton.run, nothing]
    | succ k ih => simp [Automaton.run, ih]
  simp [Reads, never] at h

def plus : List Int → List Int → List Int
  | a :: left, b :: right => (a + b) :: plus left right
  | [], list | list, [] => list

def scaled (factor : Int) (list : List Int) : List Int := list.map (factor * ·)

theorem dot_plus : ∀ (a b : List Int) (xs : List Nat), dot (plus a b) xs = dot a xs + dot b xs
  | [], _, _ | _ :: _, [], _ | _ :: _, _ :: _, [] => by simp [plus, dot]
  | _ :: a, _ :: b, _ :: xs => by simp only [plus, dot, dot_plus a b xs, Int.add_mul]; omega

theorem dot_scaled (factor : Int) : ∀ (a : List Int) (xs : List Nat), dot (scaled factor a) xs = factor * dot a xs
  | [], _ | _ :: _, [] => by simp [scaled, dot]
  | _ :: a, _ :: xs => by
    simp only [scaled, List.map_cons, dot, Int.mul_add, Int.mul_assoc]
    exact congrArg _ (dot_scaled factor a xs)

/-- The term is a constant and multiples of the tracks. -/
structure Is (xs : List Nat) (constant : Int) (factors : List Int) (term : Int) : Prop where
  eq : term = constant + dot factors xs

section
variable {D : Digits} {xs : List Nat} {c d x y bound : Int} {cs ds factors : List Int} {a : Automaton} {r : Prop}

theorem Is.num (z : Int) : Is xs z [] z := ⟨by simp [dot]⟩

theorem Is.track (i : Nat) : Is xs 0 (List.replicate i 0 ++ [1]) (xs.getD i 0 : Nat) :=
  ⟨by induction i generalizing xs <;> cases xs <;> simp_all [dot, List.replicate]⟩

theorem Is.add (p : Is xs c cs x) (q : Is xs d ds y) : Is xs (c + d) (plus cs ds) (x + y) :=
  ⟨by rw [p.eq, q.eq, dot_plus]; omega⟩

theorem Is.sub (p : Is xs c cs x) (q : Is xs d ds y) : Is xs (c - d) (plus cs (scaled (-1) ds)) (x - y) :=
  ⟨by rw [p.eq, q.eq, dot_plus, dot_scaled]; omega⟩

theorem Is.mul (z : Int) (p : Is xs c cs x) : Is xs (z * c) (scaled z cs) (z * x) := ⟨by rw [p.eq, dot_scaled, Int.mul_add]⟩

theorem Is.same (h : x = y) (p : Is xs c cs y) : Is xs c cs x := h ▸ p

/-- The difference of the two sides has these factors, and so none of the tracks that come after theirs. -/
def differBy (factors : List Int) (bound c : Int) (cs : List Int) (d : Int) (ds : List Int) : Bool :=
  d - c == bound && (plus cs (scaled (-1) (plus ds factors))).all (· == 0)

theorem Is.difference {more : List Nat} (p : Is (xs ++ more) c cs x) (q : Is (xs ++ more) d ds y)
    (h : (xs.length == factors.length && differBy factors bound c cs d ds) = true) :
    xs.length = factors.length ∧ x - y = dot factors xs - bound := by
  simp only [differBy, Bool.and_eq_true, beq_iff_eq, List.all_eq_true] at h
  have zero : ∀ (cs : List Int) xs, (∀ c ∈ cs, c = 0) → dot cs xs = 0 := fun cs => by
    induction cs <;> rintro (_ | _) <;> simp_all [dot]
  have first : ∀ (cs : List Int) (xs : List Nat), xs.length = cs.length → dot cs (xs ++ more) = dot cs xs := fun cs => by
    induction cs <;> rintro (_ | _) <;> simp_all [dot]
  have := zero _ (xs ++ more) h.2.2
  rw [dot_plus, dot_scaled, dot_plus, first _ _ h.1] at this
  exact ⟨h.1, by rw [p.eq, q.eq]; omega⟩

theorem Compares.le (fact : Compares D false factors bound a) (xs more : List Nat) (h : x ≤ y) (p : Is (xs ++ more) c cs x)
    (q : Is (xs ++ more) d ds y) (same : (xs.length == factors.length && differBy factors bound c cs d ds) = true) : Reads D a xs :=
  have ⟨long, _⟩ := p.difference q same; fact xs long (show _ ≤ _ by omega)

theorem Compares.eq (fact : Compares D true factors bound a) (xs more : List Nat) (h : x = y) (p : Is (xs ++ more) c cs x)
    (q : Is (xs ++ more) d ds y) (same : (xs.length == factors.length && differBy factors bound c cs d ds) = true) : Reads D a xs :=
  have ⟨long, _⟩ := p.difference q same; fact xs long (show _ = _ by omega)

theorem Compares.always (fact : Compares D false factors 0 a) (xs : List Nat)
    (h : (xs.length == factors.length && differBy factors 0 0 [] 0 []) = true) : Reads D a xs :=
  fact.le xs [] (Int.le_refl 0) (.num 0) (.num 0) h

theorem as_track (xs : List Nat) (x : Int) (p : Is xs c cs x) (same : differBy [1] 0 c cs 0 [] = true) : x.toNat = xs.headD 0 := by
  have ⟨n, more, eq, p⟩ : ∃ n more, xs.headD 0 = n ∧ Is ([n] ++ more) c cs x := by
    cases xs with
    | nil => exact ⟨0, [], rfl, ⟨by rw [p.eq]; rcases cs with _ | ⟨_, _ | _⟩ <;> simp [dot]⟩⟩
    | cons n more => exact ⟨n, more, rfl, p⟩
  have := (p.difference (.num 0) (factors := [1]) (bound := 0) same).2
  simp only [dot] at this
  omega

theorem also {n : Nat} {terms : List Int} (h : x.toNat = n) (rest : terms.map Int.toNat = xs) : (x :: terms).map Int.toNat = n :: xs :=
  h ▸ rest ▸ rfl

theorem no_more : ([] : List Int).map Int.toNat = [] := rfl

theorem accepts_iff (D : Digits) (a : Automaton) (terms : List Int) (xs : List Nat) (h : terms.map Int.toNat = xs) :
    Accepts D a terms ↔ Reads D a xs :=
  h ▸ .rfl

theorem on_either_side (x origin : Int) (above : ∀ n : Nat, x = origin + n → r) (below : ∀ n : Nat, x = origin - 1 - n → r) : r :=
  if h : origin ≤ x then above (x - origin).toNat (by omega) else below (origin - 1 - x).toNat (by omega)

theorem with_track (x : Int) (h : ∀ n : Nat, x.toNat = n → x = n ∨ (x < 0 ∧ (n : Int) = 0) → r) : r := h _ rfl (by omega)

theorem with_constant (D : Digits) (a : Automaton) (x sign : Int) (k : Nat)
    (check : 2 ≤ D.size ∧ x = sign * x.natAbs ∧ x.natAbs < D.weight k ∧ a.skipsZeros 1 = true ∧ a.run D k 1 [x.natAbs] = true)
    (h : ∀ n : Nat, x = sign * n → Reads D a [n] → r) : r :=
  have ⟨proper, eq, less, skips, runs⟩ := check
  h _ eq ((reads_iff (xs := [x.natAbs]) proper skips (List.forall_mem_singleton.mpr less)).mpr runs)

theorem by_choice (p : Prop) (x y : Int) (yes : p → (∀ {_ : Decidable p}, (if p then x else y) = x) → r)
    (no : ¬ p → (∀ {_ : Decidable p}, (if p then x else y) = y) → r) : r :=
  Classical.byCases (fun h => yes h (if_pos h)) fun h => no h (if_neg h)

theorem quotient_bounds (x y : Int) (positive : 0 < y) : y * (x / y) ≤ x ∧ x < y * (x / y) + y :=
  ⟨Int.mul_ediv_self_le (by omega), Int.lt_mul_ediv_self_add positive⟩

theorem is_above (h : ¬ x ≤ y) : y + 1 ≤ x := by omega

theorem differs (h : ¬ x = y) : x + 1 ≤ y ∨ y + 1 ≤ x := by omega

theorem not_and_cases {p q : Prop} (h : ¬ (p ∧ q)) (left : ¬ p → r) (right : ¬ q → r) : r :=
  Classical.byCases (fun hp => right fun hq => h ⟨hp, hq⟩) left

end

/-! ## Where a side cannot force its way -/

section
variable {State Move : Type} {side mover : Side} {Good : State → Prop} {r : Prop} {low high : Int}

theorem not_test {c : Prop} {_ : Decidable c} {a b : Turn State} (h : ¬ (if c then a else b).Forces side Good)
    (yes : c → ¬ a.Forces side Good → r) (no : ¬ c → ¬ b.Forces side Good → r) : r :=
  Classical.byContradiction fun never => h <|
    by_test (fun hc => twice fun lost => never (yes hc lost)) fun hc => twice fun lost => never (no hc lost)

theorem not_my_pick {next : Int → Turn State} (h : ¬ (Turn.pick side low high next).Forces side Good) (move : Int)
    (inside : low ≤ move ∧ move ≤ high → ¬ (next move).Forces side Good → r) (outside : ¬ (low ≤ move ∧ move ≤ high) → r) : r :=
  Classical.byCases (fun fits => inside fits fun wins => h (my_pick move fits wins)) outside

theorem not_my_choice {next : Move → Turn State} (h : ¬ (Turn.choose side Move next).Forces side Good) (move : Move)
    (on : ¬ (next move).Forces side Good → r) : r := on fun wins => h (my_choice move wins)

theorem not_any_pick {next : Int → Turn State} (h : ¬ (Turn.pick mover low high next).Forces side Good) (other : mover ≠ side)
    (on : ∀ move, low ≤ move ∧ move ≤ high → ¬ (next move).Forces side Good → r) : r :=
  twice fun never => h (any_pick other fun move fits => twice fun lost => never (on move fits lost))

theorem not_first_pick {next : Int → Turn State} (h : ¬ (Turn.pick mover low high next).Forces side Good) (other : mover ≠ side)
    (move : Int) (least : low = move) (first : ¬ (next move).Forces side Good → r)
    (later : ¬ (Turn.pick mover (move + 1) high next).Forces side Good → r) : r :=
  twice fun never => h (first_pick other move least (twice (never ∘ first)) (twice (never ∘ later)))

theorem not_any_choice {next : Move → Turn State} (h : ¬ (Turn.choose mover Move next).Forces side Good) (other : mover ≠ side)
    (on : ∀ move, ¬ (next move).Forces side Good → r) : r :=
  twice fun never => h (any_choice other fun move => twice fun lost => never (on move lost))

end
