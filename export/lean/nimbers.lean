/-! ## A checker for nimbers

Both players have the same slots. This proves the theorem of Sprague and Grundy for such games, and checks lemmas that give parts
their nimbers. -/

theorem lt_xor {a b c : Nat} (h : c < a ^^^ b) : c ^^^ b < a ∨ c ^^^ a < b := by
  induction c using Nat.strongRecOn generalizing a b with | _ c ih => ?_
  have low (x y : Nat) : (x ^^^ y) % 2 = (x + y) % 2 := by have := @Nat.xor_mod_two_eq_one x y; omega
  have := low a b; have := low c a; have := low c b
  have := @Nat.xor_div_two a b; have := @Nat.xor_div_two c a; have := @Nat.xor_div_two c b
  by_cases same : c / 2 = a / 2 ^^^ b / 2
  · have : c / 2 ^^^ b / 2 = a / 2 := by rw [same, Nat.xor_assoc, Nat.xor_self, Nat.xor_zero]
    have : c / 2 ^^^ a / 2 = b / 2 := by rw [same, Nat.xor_comm, ← Nat.xor_assoc, Nat.xor_self, Nat.zero_xor]
    rcases Nat.mod_two_eq_zero_or_one a with even | odd
    · right; omega
    · left; omega
  by_cases zero : c = 0
  · subst zero; have : a ≠ b := by rintro rfl; simp at h
    simp only [Nat.zero_xor]; omega
  · have := @ih (c / 2) (by omega) (a / 2) (b / 2) (by omega)
    omega

theorem xor_twice (a b : Nat) : a ^^^ b ^^^ b = a := by rw [Nat.xor_assoc, Nat.xor_self, Nat.xor_zero]

theorem least_missing (list : List Nat) : ∃ k, k ∉ list ∧ ∀ j < k, j ∈ list := by
  have ⟨k, _, out⟩ := exists_outside (List.range (list.length + 1)) list List.nodup_range (by simp)
  clear ‹k ∈ _›
  induction k using Nat.strongRecOn with | _ k ih => grind

namespace Graph
variable (graph : Graph)

variable {graph} {live a b k : Nat}

/-- The least number that no option has. -/
abbrev IsLeastMissing (nimber : Nat → Nat) (live k : Nat) : Prop :=
  (∀ i, Has live i → nimber (graph.play live i) ≠ k) ∧ ∀ j < k, ∃ i, Has live i ∧ nimber (graph.play live i) = j

theorem play_lt (sound : graph.Mutual) {i : Nat} (h : Has live i) : graph.play live i < live := without_lt h (sound i).1

noncomputable def nimber (graph : Graph) (live : Nat) : Nat :=
  Classical.choose (least_missing ((members live).map fun i => if _ : graph.play live i < live then graph.nimber (graph.play live i) else 0))

variable (sound : graph.Mutual)
include sound

theorem nimber_is (live : Nat) : graph.IsLeastMissing graph.nimber live (graph.nimber live) := by
  have least := Classical.choose_spec
    (least_missing ((members live).map fun i => if _ : graph.play live i < live then graph.nimber (graph.play live i) else 0))
  rw [← nimber] at least
  simp only [List.mem_map, mem_members] at least
  have smaller := @play_lt graph live sound
  exact ⟨fun i has same => least.1 ⟨i, has, by rwa [dif_pos (smaller has)]⟩,
    fun j small => (least.2 j small).imp fun i h => ⟨h.1, by simpa only [dif_pos (smaller h.1)] using h.2⟩⟩

theorem nimber_eq (h : graph.IsLeastMissing graph.nimber live k) : graph.nimber live = k := by
  have own := nimber_is sound live
  rcases Nat.lt_trichotomy (graph.nimber live) k with less | same | more
  · have ⟨i, has, is⟩ := h.2 _ less; exact (own.1 i has is).elim
  · exact same
  · have ⟨i, has, is⟩ := own.2 _ more; exact (h.1 i has is).elim

theorem nimber_zero : graph.nimber 0 = 0 := nimber_eq sound ⟨fun _ has => (has_zero has).elim, nofun⟩

theorem nimber_sum (split : ∀ c, Has live c ↔ Has a c ∨ Has b c) (apart : ∀ i j, Has a i → Has b j → ¬ Has (graph.spoilt i) j) :
    graph.nimber live = graph.nimber a ^^^ graph.nimber b := by
  induction live using Nat.strongRecOn generalizing a b with | _ live ih => ?_
  have inA (i : Nat) (has : Has a i) := @ih _ (play_lt sound ((split i).mpr (.inl has))) (graph.play a i) b
    (fun c => by have := split c; have := apart i c has; simp only [has_play]; grind) fun i j h => apart i j (graph.has_play.mp h).1
  have inB (j : Nat) (has : Has b j) := @ih _ (play_lt sound ((split j).mpr (.inr has))) a (graph.play b j)
    (fun c => by have := split c; have := (apart c j · has); have := (sound j).2 c; simp only [has_play]; grind)
    fun i j own h => apart i j own (graph.has_play.mp h).1
  refine nimber_eq sound ⟨fun i has same => ?_, fun k small => ?_⟩
  · rcases (split i).mp has with has | has
    · exact (nimber_is sound a).1 i has (by simpa only [inA i has, xor_twice] using congrArg (· ^^^ graph.nimber b) same)
    · rw [inB i has, Nat.xor_comm, Nat.xor_comm (graph.nimber a)] at same
      exact (nimber_is sound b).1 i has (by simpa only [xor_twice] using congrArg (· ^^^ graph.nimber a) same)
  · rcases lt_xor small with less | less
    · have ⟨i, has, is⟩ := (nimber_is sound a).2 _ less
      exact ⟨i, (split i).mpr (.inl has), by rw [inA i has, is, xor_twice]⟩
    · have ⟨i, has, is⟩ := (nimber_is sound b).2 _ less
      exact ⟨i, (split i).mpr (.inr has), by rw [inB i has, is, Nat.xor_comm, xor_twice]⟩

theorem nimber_image {frame : Frame} (keeps : frame.Keeps graph) (inside : ∀ c, Has live c → Has frame.domain c) :
    graph.nimber (frame.image live) = graph.nimber live := by
  induction live using Nat.strongRecOn with | _ live ih => ?_
  have alike (i : Nat) (has : Has live i) : graph.nimber (graph.play (frame.image live) (frame.place i)) = graph.nimber (graph.play live i) := by
    rw [← ih _ (play_lt sound has) fun c h => inside c (graph.has_play.mp h).1]
    refine congrArg _ (mask_ext fun c => ?_)
    have := fun j own => keeps i (inside i has) j (inside j own)
    simp only [has_play, Frame.has_image]; clear ih keeps sound; grind
  refine nimber_eq sound ⟨fun _ image => ?_, fun k small => ?_⟩
  · obtain ⟨i, has, rfl⟩ := frame.has_image.mp image
    exact alike i has ▸ (nimber_is sound live).1 i has
  · have ⟨i, has, is⟩ := (nimber_is sound live).2 k small
    exact ⟨frame.place i, frame.has_image.mpr ⟨i, has, rfl⟩, alike i has ▸ is⟩

theorem ahead_of_nimber {mine theirs : Nat} {myTurn : Bool} (own : ∀ c, Has live c → Has mine c) (h : myTurn = true ↔ graph.nimber live ≠ 0) :
    graph.Ahead mine theirs myTurn live := by
  induction live using Nat.strongRecOn generalizing myTurn with | _ live ih => ?_
  have next {i turn} (has : Has live i) := @ih _ (play_lt sound has) turn fun c h => own c (graph.has_play.mp h).1
  cases myTurn
  · exact .wait fun i _ has => next has (by have := (nimber_is sound live).1 i has; clear next ih; grind)
  · have ⟨i, has, is⟩ := (nimber_is sound live).2 0 (Nat.pos_of_ne_zero (h.mp rfl))
    exact .move (own i has) has (next has (by simp [is]))

end Graph

/-- The part of a lemma, in a frame. With a twin it stands twice, and so needs no nimber. -/
structure Copy where
  (lemma frame : Nat)
  twin : Option Nat

/-- After the move in `slot`, and the reply if there is one, the position is a sum with this nimber. -/
structure Choice where
  slot : Nat
  reply : Option Nat
  nimber : Nat
  parts : List Copy

structure Nimbers where
  graph : Graph
  frames : Frames
  size : Nat
  part : Nat → Nat
  nimber : Nat → Option Nat
  choices : Nat → List Choice

/-- A lemma's place is 0, or its nimber and 1. The link of each move is followed by those of its parts. -/
noncomputable def Nimbers.unpack (graph : Graph) (frames : Frames) (lemmas : Lemmas) (bits : Nat) : Nimbers :=
  let optional (n : Nat) : Option Nat := n.rec none fun n _ => some n
  { graph, frames, size := lemmas.size, part := lemmas.mask, nimber := fun lemma => optional (lemmas.place lemma)
    choices := fun lemma => Prod.fst <| (lemmas.links lemma).foldl (init := ([], [])) fun (choices, parts) link =>
      let first := bitsAt link.1 1 bits
      let second := optional (bitsAt link.1 (Nat.add 1 bits) bits)
      bif Nat.beq (Nat.mod link.1 2) 0 then (⟨first, second, link.2, parts⟩ :: choices, []) else (choices, ⟨link.2, first, second⟩ :: parts) }

namespace Nimbers
variable (proof : Nimbers)

/-- Takes a copy out of the position, if no move of the copy spoils one of the rest. -/
noncomputable def takes (part frame live : Nat) (next : Nat → Bool) : Bool :=
  let copy := (proof.frames.get frame).image part
  Nat.blt frame proof.frames.size && within part (proof.frames.get frame).domain && within copy live &&
    (Nat.beq copy live || within (Nat.land (unionOf proof.graph.spoilt copy) live) copy) && next (without live copy)

/-- The position is the sum of the parts, and has the nimber. Only lemmas below `limit` count. -/
noncomputable def adds (limit : Nat) : List Copy → (nimber live : Nat) → Bool
  | [], nimber, live => Nat.beq live 0 && Nat.beq nimber 0
  | copy :: rest, nimber, live => proof.takes (proof.part copy.lemma) copy.frame live fun live =>
    match copy.twin with
    | some frame => proof.takes (proof.part copy.lemma) frame live (adds limit rest nimber)
    | none => Nat.blt copy.lemma limit && (proof.nimber copy.lemma).any fun own => adds limit rest (Nat.xor own nimber) live

/-- The position does not have the nimber `k`: it has another, or a reply leads to `k`. -/
noncomputable def differs (limit k live : Nat) (choice : Choice) : Bool :=
  match choice.reply with
  | none => !Nat.beq choice.nimber k && proof.adds limit choice.parts choice.nimber live
  | some reply => live.testBit reply && proof.adds limit choice.parts k (proof.graph.play live reply)

noncomputable def check (lemma : Nat) : Bool :=
  (proof.nimber lemma).all fun k =>
    let part := proof.part lemma
    let choices := proof.choices lemma
    every choices (fun choice => proof.differs lemma k (proof.graph.play part choice.slot) choice) &&
      Nat.beq (maskOf (choices.map (·.slot))) part && allBelow k fun j => choices.any fun choice => choice.reply.isNone && Nat.beq choice.nimber j

/-- The last lemma has one choice, which stands for the first position itself. -/
noncomputable def starts (mine live : Nat) (myTurn : Bool) : Bool :=
  proof.graph.isMutual && within live mine && (proof.choices (proof.size - 1)).any fun choice =>
    bif myTurn then proof.differs proof.size 0 live choice else proof.adds proof.size choice.parts 0 live

abbrev Below (limit : Nat) : Prop := ∀ lemma < limit, ∀ k, proof.nimber lemma = some k → proof.graph.nimber (proof.part lemma) = k

variable {proof} {limit live : Nat} (sound : proof.graph.Mutual) (keep : proof.frames.Keep proof.graph)
include sound keep

theorem takes_sound {part frame : Nat} {next : Nat → Bool} (h : proof.takes part frame live next = true) :
    ∃ rest, next rest = true ∧ proof.graph.nimber live = proof.graph.nimber part ^^^ proof.graph.nimber rest := by
  simp only [takes, Bool.and_eq_true, Bool.or_eq_true, Nat.blt_eq, Nat.beq_eq, within_iff, has_land, has_unionOf] at h
  obtain ⟨⟨⟨⟨small, inside⟩, there⟩, closed⟩, h⟩ := h
  refine ⟨_, h, ?_⟩
  rw [← Graph.nimber_image sound (keep frame small) inside]
  clear h keep inside
  refine Graph.nimber_sum sound ?_ ?_ <;> simp only [has_without] <;> clear sound <;> grind

theorem adds_sound (below : proof.Below limit) {parts : List Copy} :
    ∀ {nimber live : Nat}, proof.adds limit parts nimber live = true → proof.graph.nimber live = nimber := by
  induction parts with intro nimber live h
  | nil => simp only [adds, Bool.and_eq_true, Nat.beq_eq] at h; rw [h.1, h.2, Graph.nimber_zero sound]
  | cons copy rest ih =>
    have ⟨_, h, sum⟩ := takes_sound sound keep h
    split at h
    · have ⟨_, h, again⟩ := takes_sound sound keep h
      rw [sum, again, ih h, ← Nat.xor_assoc, Nat.xor_self, Nat.zero_xor]
    · simp only [Bool.and_eq_true, Nat.blt_eq, Option.any_eq_true] at h
      obtain ⟨early, own, is, h⟩ := h
      rw [sum, below _ early own is, ih h, Nat.xor_eq, ← Nat.xor_assoc, Nat.xor_self, Nat.zero_xor]

theorem differs_sound (below : proof.Below limit) {k : Nat} {choice : Choice} (h : proof.differs limit k live choice = true) :
    proof.graph.nimber live ≠ k ∧ (choice.reply = none → proof.graph.nimber live = choice.nimber) := by
  unfold differs at h
  split at h <;> have ⟨first, adds⟩ := Bool.and_eq_true_iff.mp h <;> have is := adds_sound sound keep below adds
  · exact ⟨fun same => by simp [← is, same] at first, fun _ => is⟩
  · exact ⟨fun same => (Graph.nimber_is sound live).1 _ first (is.trans same.symm), by simp [*]⟩

theorem check_sound {lemma : Nat} (below : proof.Below lemma) (h : proof.check lemma = true) : proof.Below (lemma + 1) := by
  refine Nat.forall_lt_succ_right.mpr ⟨below, fun k is => Graph.nimber_eq sound ?_⟩
  simp only [check, is, Option.all_some, Bool.and_eq_true, every_iff, allBelow_iff, Nat.beq_eq, List.any_eq_true, Option.isNone_iff_eq_none] at h
  obtain ⟨⟨each, slots⟩, smaller⟩ := h
  have slots (i : Nat) := (iff_of_eq (congrArg (Has · i) slots.symm)).trans (has_maskOf.trans List.mem_map)
  refine ⟨fun i has => ?_, fun j small => ?_⟩
  · obtain ⟨choice, mem, rfl⟩ := (slots i).mp has
    exact (differs_sound sound keep below (each _ mem)).1
  · obtain ⟨choice, mem, direct, rfl⟩ := smaller j small
    exact ⟨_, (slots _).mpr ⟨choice, mem, rfl⟩, (differs_sound sound keep below (each _ mem)).2 direct⟩

omit sound in
theorem ahead {mine theirs : Nat} {myTurn : Bool} (h : allFrom proof.check 0 proof.size = true)
    (starts : proof.starts mine live myTurn = true) : proof.graph.Ahead mine theirs myTurn live := by
  simp only [Nimbers.starts, Bool.and_eq_true, List.any_eq_true, allFrom_iff, Nat.zero_add] at starts h
  obtain ⟨⟨sound, own⟩, choice, _, starts⟩ := starts
  have sound := Graph.mutual_of _ sound
  have below (limit : Nat) : limit ≤ proof.size → proof.Below limit := by
    induction limit with
    | zero => exact fun _ => nofun
    | succ lemma ih => exact fun small => check_sound sound keep (ih (by omega)) (h lemma small)
  have below := below _ (Nat.le_refl _)
  refine Graph.ahead_of_nimber sound (within_sound own) ?_
  cases myTurn
  · simp [adds_sound sound keep below starts]
  · simp [(differs_sound sound keep below starts).1]

end Nimbers
