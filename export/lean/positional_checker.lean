/-! ## A checker for positional games

A lemma is a count of turns left, and two sets of cells. The winner wins wherever he has all of `mine`, and the
loser has nothing outside `theirs`. One number holds all three. -/

noncomputable section

def mine (key : Nat) : Nat := Nat.mod key (2 ^ cells)
def theirs (key : Nat) : Nat := Nat.mod (Nat.shiftRight key cells) (2 ^ cells)
def turnsLeft (key : Nat) : Nat := Nat.shiftRight key (2 * cells)

inductive Why
  /-- Play is over. The winner's `path` runs from its last cell back, and the loser's paths stay inside `fence`. -/
  | over (path : List Nat) (fence : Nat)
  | move (cell next : Nat)
  | answers (links : List Nat)

def isPath (mask : Nat) : List Nat → Bool
  | [] => false
  | cell :: rest => mask.testBit cell &&
    (firstBorder.contains cell || (neighbours.getD cell []).contains (rest.headD 0) && isPath mask rest)

theorem reached_of_path {mask : Nat} {stones : List Nat} (own : ∀ c, Has mask c → c ∈ stones) :
    ∀ (path : List Nat) n, path.length ≤ n → isPath mask path = true → path.headD 0 ∈ reached stones n
  | cell :: rest, n + 1, short, h => by
    have := reached_of_path own rest n (by simpa using short)
    simp only [isPath, reached] at h ⊢
    grind

def surelyComplete (side : Side) (mask : Nat) (path : List Nat) : Bool :=
  (side = pathOwner && Nat.ble path.length cells && lastBorder.contains (path.headD 0) && isPath mask path) ||
    !every (sets side) fun set => !within (maskOf set) mask

theorem surelyComplete_sound {side : Side} {mask : Nat} {path stones : List Nat} (own : ∀ c, Has mask c → c ∈ stones)
    (h : surelyComplete side mask path = true) : completes side stones = true := by
  simp only [surelyComplete, Bool.or_eq_true, Bool.and_eq_true, Nat.ble_eq, Bool.not_eq_true', ← Bool.not_eq_true,
    every_iff, Classical.not_forall, Classical.not_not] at h
  simp only [completes, Bool.or_eq_true, Bool.and_eq_true, List.any_eq_true, List.all_eq_true, List.contains_iff_mem]
  rcases h with h | ⟨set, listed, sub⟩
  · exact .inr ⟨h.1.1.1, _, by simpa using h.1.2, reached_of_path own path cells h.1.1.2 h.2⟩
  · exact .inl ⟨set, listed, fun c hc => own c (within_sound sub c (has_maskOf.mpr hc))⟩

def misses (mask : Nat) (list : List Nat) : Bool := Nat.beq (Nat.land mask (maskOf list)) 0

theorem misses_sound {mask c : Nat} {list : List Nat} (h : misses mask list = true) (hc : c ∈ list) : ¬ Has mask c := by
  have := congrArg (·.testBit c) (Nat.eq_of_beq_eq_true h)
  simpa [Has, has_maskOf.mpr hc] using this

def surelyIncomplete (side : Side) (mask fence : Nat) : Bool :=
  (every (sets side) fun set => !every set mask.testBit) &&
    (side ≠ pathOwner || misses fence lastBorder && allBelow cells fun c =>
      !(Nat.xor mask fence).testBit c || fence.testBit c || !firstBorder.contains c && misses fence (neighbours.getD c []))

theorem surelyIncomplete_sound {side : Side} {mask fence : Nat} {stones : List Nat}
    (inside : ∀ c ∈ stones, c < cells ∧ Has mask c) (h : surelyIncomplete side mask fence = true) :
    completes side stones = false := by
  simp only [surelyIncomplete, Bool.and_eq_true, Bool.or_eq_true, every_iff, allBelow_iff, Bool.not_eq_true',
    ← Bool.not_eq_true, decide_eq_true_eq] at h
  have fenced : side = pathOwner → ∀ n, ∀ c ∈ reached stones n, Has fence c := fun owner n => by
    induction n with
    | zero => exact nofun
    | succ n ih =>
      intro c hc
      simp only [reached, List.mem_filter, Bool.or_eq_true, List.any_eq_true, List.contains_iff_mem] at hc
      have ⟨small, has⟩ := inside c hc.1
      rcases (h.2.resolve_left (· owner)).2 c small with (same | yes) | ⟨far, apart⟩
      · simpa [Has, has] using same
      · exact yes
      · rcases hc.2 with first | ⟨d, beside, known⟩
        · exact (far (by simpa using first)).elim
        · exact (misses_sound apart beside (ih d known)).elim
  rw [← Bool.not_eq_true]
  simp only [completes, Bool.or_eq_true, Bool.and_eq_true, List.any_eq_true, List.all_eq_true, List.contains_iff_mem,
    decide_eq_true_eq]
  rintro (⟨set, listed, own⟩ | ⟨owner, c, last, joined⟩)
  · exact h.1 set listed fun c hc => (inside c (own c hc)).2
  · exact misses_sound (h.2.resolve_left (· owner)).1 last (fenced owner _ c joined)

variable (turns : List Side)

def lastTurns (n : Nat) : List Side := turns.drop (turns.length - n)

def unionOf (mask : Nat) (links : List Nat) : Nat := links.rec mask fun link _ rest => Nat.lor (theirs link) rest

theorem has_unionOf {mask c : Nat} : ∀ {links : List Nat}, Has (unionOf mask links) c →
    Has mask c ∨ ∃ link ∈ links, Has (theirs link) c
  | [], h => .inl h
  | link :: rest, h => by
    have := @has_unionOf mask c rest
    simp only [Has, unionOf, Nat.lor_eq, Nat.testBit_or] at h this ⊢
    grind

def follows (table : Table Why) (key gained next : Nat) : Bool :=
  Nat.beq (turnsLeft next + 1) (turnsLeft key) && within (mine next) (Nat.lor (mine key) gained) &&
    within (theirs key) (theirs next) && table.has next fun _ => true

def lemmaHolds (table : Table Why) (winner : Side) (key : Nat) : Why → Bool
  | .over path fence => surelyIncomplete winner.other (theirs key) fence &&
    (winner = .foe && Nat.beq (turnsLeft key) 0 || surelyComplete winner (mine key) path)
  | .move cell next => (lastTurns turns (turnsLeft key)).head? = some winner && Nat.blt cell cells &&
    !(theirs key).testBit cell && follows table key (2 ^ cell) next
  | .answers links => (lastTurns turns (turnsLeft key)).head? = some winner.other && !links.isEmpty &&
    every links (follows table key 0) && within (2 ^ cells - 1) (unionOf (mine key) links)

/-- The lemma speaks of the state, which has a free cell for each turn. -/
abbrev Covers (winner : Side) (key : Nat) (s : State) : Prop :=
  s.turns = lastTurns turns (turnsLeft key) ∧ s.turns.length = turnsLeft key ∧ s.allowed = [] ∧
    (s.stones winner).length + (s.stones winner.other).length + s.turns.length ≤ cells ∧
    (∀ c < cells, Has (mine key) c → c ∈ s.stones winner) ∧ ∀ c ∈ s.stones winner.other, c < cells ∧ Has (theirs key) c

variable {turns}

theorem forces_of_turn {winner : Side} {s : State} {Good : State → Prop}
    (open' : completes winner.other (s.stones winner.other) = false) (free : s.allowed = [])
    (h : completes winner (s.stones winner) = true ∨ winner = .foe ∧ s.turns = [] ∨
      (s.turns.head? = some winner ∧ ∃ c < cells, c ∉ s.stones winner ∧ c ∉ s.stones winner.other ∧ Good (s.after winner c)) ∨
      (s.turns.head? = some winner.other ∧ ∀ c < cells, c ∉ s.stones winner → Good (s.after winner.other c))) :
    (rules s).Forces winner Good := by
  by_cases won : completes winner (s.stones winner) = true
  · cases winner <;> simp_all [rules, Side.other, Turn.Forces]
  have going : completes .hero (s.stones .hero) = false ∧ completes .foe (s.stones .foe) = false := by
    cases winner <;> simp_all [Side.other]
  simp only [rules, going, Bool.false_eq_true, if_false, free, true_or, and_true]
  rcases h.resolve_left won with ⟨rfl, over⟩ | ⟨turn, c, small, a, b, good⟩ | ⟨turn, good⟩
  · rw [over]; rfl
  · obtain ⟨rest, same⟩ := List.head?_eq_some_iff.mp turn
    simp only [same, Turn.Forces, if_true]
    refine ⟨c, by omega, ?_⟩
    rw [if_pos (by cases winner <;> simp_all [Side.other])]
    exact good
  · obtain ⟨rest, same⟩ := List.head?_eq_some_iff.mp turn
    simp only [same, Turn.Forces, show ¬ winner.other = winner by cases winner <;> decide, if_false]
    intro c inside
    split
    · exact good _ (by omega) (by cases winner <;> simp_all)
    · cases winner <;> rfl

theorem Covers.after {table : Table Why} {winner mover : Side} {key gained next c : Nat} {s : State} (h : Covers turns winner key s)
    (link : follows table key gained next = true) (gains : ∀ d, Has gained d → d ∈ (s.after mover c).stones winner)
    (allowed : mover = winner.other → c < cells ∧ Has (theirs next) c) : Covers turns winner next (s.after mover c) := by
  simp only [follows, Bool.and_eq_true, Nat.beq_eq] at link
  obtain ⟨same, long, _, room, own, foes⟩ := h
  have fewer := within_sound link.1.1.2
  have more := within_sound link.1.2
  simp only [Has, Nat.lor_eq, Nat.testBit_or, Bool.or_eq_true] at fewer more
  have enough : turnsLeft key ≤ turns.length := by simp only [same, lastTurns, List.length_drop] at long; omega
  refine ⟨?_, by simp [State.after]; omega, rfl, ?_, fun d small hd => (fewer d hd).elim (fun old => ?_) (gains d), ?_⟩
  · simp only [State.after, same, lastTurns, List.tail_drop]; congr 1; omega
  · cases winner <;> cases mover <;> simp [State.after, Side.other] at room ⊢ <;> omega
  · have := own d small old; simp only [State.after]; split <;> simp [this]
  · simp only [State.after]; grind

theorem lemmas_sound {table : Table Why} {winner : Side} (h : table.all (lemmaHolds turns table winner) = true) :
    ∀ n key, turnsLeft key = n → table.has key (fun _ => true) = true →
      (∀ stones : List Nat, (∀ c ∈ stones, c < cells ∧ Has (theirs key) c) → completes winner.other stones = false) ∧
      ∀ s, Covers turns winner key s → Wins rules winner s := by
  intro n
  induction n using Nat.strongRecOn with | _ n ih => ?_
  intro key left listed
  have later := fun gained next (link : follows table key gained next = true) => by
    simp only [follows, Bool.and_eq_true, Nat.beq_eq] at link
    have known := ih _ (by omega) next rfl link.2
    exact And.intro (fun (stones : List Nat) (inside : ∀ c ∈ stones, c < cells ∧ Has (theirs key) c) =>
      known.1 stones fun c hc => ⟨(inside c hc).1, within_sound link.1.2 c (inside c hc).2⟩) known.2
  have ⟨why, _, good⟩ := Table.good_of_has h listed
  cases why <;> simp only [lemmaHolds, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, every_iff, Nat.blt_eq,
    Nat.beq_eq, Bool.not_eq_true'] at good
  case over =>
    refine ⟨fun _ inside => surelyIncomplete_sound inside good.1, fun s ⟨_, long, free, _, own, foes⟩ => ?_⟩
    refine .step (forces_of_turn (surelyIncomplete_sound foes good.1) free (good.2.elim ?_ fun full => ?_))
    · exact fun ⟨foe, zero⟩ => .inr (.inl ⟨foe, List.length_eq_zero_iff.mp (long.trans zero)⟩)
    · exact .inl (surelyComplete_sound (fun c hc => own c (Classical.byContradiction fun big => by
        simp [Has, mine, show key.mod (2 ^ cells) = key % 2 ^ cells from rfl, big] at hc) hc) full)
  case move cell next =>
    have ⟨safe, wins⟩ := later _ _ good.2
    refine ⟨safe, fun s covers => ?_⟩
    have ⟨same, _, free, room, _, foes⟩ := covers
    have turn : s.turns.head? = some winner := same ▸ good.1.1.1
    -- Where he has the cell already, any other will do.
    have ⟨c, small, a, b, gets⟩ : ∃ c < cells, c ∉ s.stones winner ∧ c ∉ s.stones winner.other ∧ cell ∈ c :: s.stones winner := by
      by_cases own : cell ∈ s.stones winner
      · have : 0 < s.turns.length := List.length_pos_iff.mpr (by grind)
        have ⟨c, mem, out⟩ := exists_outside (List.range cells) (s.stones winner ++ s.stones winner.other) List.nodup_range (by simp; omega)
        exact ⟨c, by grind⟩
      · exact ⟨cell, good.1.1.2, own, fun hc => by simpa [Has, good.1.2] using (foes _ hc).2, .head _⟩
    refine .step (forces_of_turn (safe _ foes) free (.inr (.inr (.inl ⟨turn, c, small, a, b, wins _ ?_⟩))))
    refine covers.after good.2 (fun d hd => ?_) (by cases winner <;> exact nofun)
    obtain rfl : cell = d := by simpa [Has, Nat.testBit_two_pow] using hd
    simpa [State.after] using gets
  case answers links =>
    have ⟨first, mem⟩ := List.exists_mem_of_ne_nil links (by grind)
    have safe := (later _ _ (good.1.2 first mem)).1
    refine ⟨safe, fun s covers => ?_⟩
    have ⟨same, _, free, _, own, foes⟩ := covers
    refine .step (forces_of_turn (safe _ foes) free (.inr (.inr (.inr ⟨same ▸ good.1.1.1, fun c small out => ?_⟩))))
    have ⟨next, mem, has⟩ := (has_unionOf (within_sound good.2 c (by simpa [Has] using small))).resolve_left (out <| own c small ·)
    exact (later _ _ (good.1.2 next mem)).2 _ (covers.after (good.1.2 next mem) (by simp [Has]) fun _ => ⟨small, has⟩)

/-- The first turn is played out on the rules, and leads into the `roots`. -/
theorem wins_by_lemmas {table : Table Why} {winner : Side} {s : State} (h : table.all (lemmaHolds turns table winner) = true)
    (roots : List Nat) (move : Nat)
    (first : (rules s).check winner (fun t => roots.any fun key => Covers turns winner key t && table.has key fun _ => true) move = true) :
    Wins rules winner s :=
  .step ((Turn.check_sound first).mono fun t listed => by
    simp only [List.any_eq_true, Bool.and_eq_true, decide_eq_true_eq] at listed
    have ⟨key, _, covers, found⟩ := listed
    exact (lemmas_sound h _ key rfl found).2 t covers)

end
