/-! ## A checker for races

The players have different slots. A lemma is a position that the loser is to move in. For each of his moves it has a reply, after
which the winner is no worse off than in an earlier lemma, or is sure of as many moves as the loser could make. -/

namespace Graph
variable (graph : Graph)

/-- Their player can make at most so many of these moves. -/
def Few : Nat → Nat → Prop
  | 0, moves => ∀ i, ¬ Has moves i
  | n + 1, moves => ∀ i, Has moves i → Few n (graph.play moves i)

/-- Thins out `fitting`, until each of the list that is left spoils all that is left. -/
def clique : List Nat → (fitting : Nat) → Nat
  | [], fitting => fitting
  | i :: rest, fitting => clique rest (bif fitting.testBit i then Nat.land fitting (graph.spoilt i) else fitting)

/-- So many cliques cover the moves. -/
def covers : Nat → (moves : Nat) → Bool
  | 0, moves => Nat.beq moves 0
  | n + 1, moves => Nat.beq moves 0 ||
    let near := Nat.land moves (graph.spoilt moves.log2)
    covers n (without moves (graph.clique (members near) near))

/-- Some of the free moves, of which no two conflict, or are spoilt by one move of the enemy. -/
noncomputable def gather (enemy : Nat) : List Nat → (free : Nat) → List Nat
  | [], _ => []
  | i :: rest, free => bif free.testBit i then
      i :: gather enemy rest (without (graph.play free i) (unionOf graph.spoilt (Nat.land enemy (graph.spoilt i))))
    else gather enemy rest free

/-- With the enemy to move, the winner makes each safe move, and half of the single ones. -/
noncomputable def outlasts (own enemy : Nat) : Bool :=
  let sheltered := without own (unionOf graph.spoilt enemy)
  let safe := graph.gather enemy (members sheltered) sheltered
  let free := without own (unionOf graph.spoilt (maskOf safe))
  graph.covers (Nat.add safe.length (Nat.div (graph.gather enemy (members free) free).length 2)) enemy

abbrev Apart (Enemy : Nat → Prop) (a b : Nat) : Prop :=
  ¬ Has (graph.spoilt a) b ∧ ∀ e, Enemy e → Has (graph.spoilt a) e → ¬ Has (graph.spoilt b) e

structure Reserve (mine theirs live : Nat) (singles safe : List Nat) : Prop where
  own : ∀ a ∈ singles ++ safe, Has mine a ∧ Has live a
  sheltered : ∀ a ∈ safe, ∀ e, Has (Nat.land live theirs) e → ¬ Has (graph.spoilt a) e
  apart : (singles ++ safe).Pairwise (graph.Apart (Has (Nat.land live theirs)))

variable {graph} {mine theirs live moves enemy n : Nat} {singles safe : List Nat}

theorem Few.mono : ∀ {n moves fewer : Nat}, graph.Few n moves → (∀ c, Has fewer c → Has moves c) → graph.Few n fewer
  | 0, _, _, h, sub => fun i has => h i (sub i has)
  | _ + 1, _, _, h, sub => fun i has => (h i (sub i has)).mono fun c => by simp only [has_play]; exact .imp_left (sub c)

theorem Few.add_clique {clique : Nat} (all : ∀ a b, Has clique a → Has clique b → Has (graph.spoilt a) b) :
    ∀ {n moves : Nat}, graph.Few n (without moves clique) → graph.Few (n + 1) moves := by
  intro n
  induction n with intro moves h i has
  | zero => simp only [Few, has_play, has_without] at h ⊢; grind
  | succ n ih =>
    by_cases inside : Has clique i
    · exact h.mono fun c => by simp only [has_play, has_without]; exact .imp_right (mt (all i c inside))
    · exact ih ((h i (has_without.mpr ⟨has, inside⟩)).mono fun c => by simp only [has_play, has_without]; grind)

theorem clique_sound {list : List Nat} : ∀ {fitting b : Nat}, Has (graph.clique list fitting) b →
    Has fitting b ∧ ∀ a ∈ list, Has (graph.clique list fitting) a → Has (graph.spoilt a) b := by
  induction list with intro fitting b has
  | nil => exact ⟨has, nofun⟩
  | cons i rest ih =>
    have self := fun h => (@ih (bif fitting.testBit i then Nat.land fitting (graph.spoilt i) else fitting) i h).1
    have := ih has
    simp only [clique, List.forall_mem_cons]
    clear ih has
    cases is : fitting.testBit i <;> simp only [is, cond, has_land] at this self ⊢ <;> grind

theorem covers_sound : ∀ {n moves : Nat}, graph.covers n moves = true → graph.Few n moves
  | 0, _, h => fun _ => Nat.eq_of_beq_eq_true h ▸ has_zero
  | _ + 1, _, h => (Bool.or_eq_true_iff.mp h).elim (fun h _ has => (has_zero (Nat.eq_of_beq_eq_true h ▸ has)).elim) fun h =>
    (covers_sound h).add_clique fun a _ one other => (clique_sound other).2 a (mem_members.mpr (clique_sound one).1) one

variable (sound : graph.Mutual)
include sound

theorem gather_sound {list : List Nat} : ∀ {free : Nat},
    (∀ a ∈ graph.gather enemy list free, Has free a) ∧ (graph.gather enemy list free).Pairwise (graph.Apart (Has enemy)) := by
  induction list with intro free
  | nil => exact ⟨nofun, .nil⟩
  | cons i rest ih =>
    rw [gather]
    cases is : free.testBit i
    · exact ih
    refine ⟨List.forall_mem_cons.mpr ⟨is, fun a mem => (graph.has_play.mp (has_without.mp (ih.1 a mem)).1).1⟩, .cons (fun a mem => ?_) ih.2⟩
    have ⟨left, unshared⟩ := has_without.mp (ih.1 a mem)
    exact ⟨(graph.has_play.mp left).2, fun e has one other => unshared (has_unionOf.mpr ⟨e, has_land.mpr ⟨has, one⟩, (sound a).2 e other⟩)⟩

omit sound in
theorem Reserve.after {i : Nat} {fewer lesser : List Nat} (h : graph.Reserve mine theirs live singles safe) (left : fewer.Sublist singles)
    (kept : lesser.Sublist safe) (unspoilt : ∀ a ∈ fewer ++ lesser, ¬ Has (graph.spoilt i) a) :
    graph.Reserve mine theirs (graph.play live i) fewer lesser :=
  have older (e : Nat) (has : Has (Nat.land (graph.play live i) theirs) e) : Has (Nat.land live theirs) e :=
    has_land.mpr ((has_land.mp has).imp_left (graph.has_play.mp · |>.1))
  ⟨fun a mem => (h.own a ((left.append kept).subset mem)).imp_right (graph.has_play.mpr ⟨·, unspoilt a mem⟩),
   fun a mem e has => h.sheltered a (kept.subset mem) e (older e has),
   (h.apart.sublist (left.append kept)).imp fun apart => ⟨apart.1, fun e has => apart.2 e (older e has)⟩⟩

theorem one_spoilt {e : Nat} {Enemy : Nat → Prop} (has : Enemy e) (apart : singles.Pairwise (graph.Apart Enemy)) :
    singles.length ≤ (singles.filter (!(graph.spoilt e).testBit ·)).length + 1 := by
  induction apart with
  | nil => simp
  | @cons a rest first _ ih =>
    cases spoils : (graph.spoilt e).testBit a <;> simp only [List.filter_cons, spoils, Bool.not_true, Bool.not_false]
    · simpa using ih
    · rw [if_neg nofun, List.filter_eq_self.mpr fun b mem => ?_]; exact Nat.le_refl _
      simpa using mt ((sound e).2 b) ((first b mem).2 e has ((sound e).2 a spoils))

theorem Reserve.ahead (h : graph.Reserve mine theirs live singles safe) (few : graph.Few n (Nat.land live theirs))
    (enough : 2 * n ≤ singles.length + 2 * safe.length) : graph.Ahead mine theirs false live := by
  induction n generalizing live singles safe with refine .wait fun e his isLive => ?_ <;> have has := has_land.mpr ⟨isLive, his⟩
  | zero => exact (few e has).elim
  | succ n ih =>
    have count := one_spoilt sound has (List.pairwise_append.mp h.apart).1
    have h := h.after (i := e) (List.filter_sublist (p := (!(graph.spoilt e).testBit ·))) (.refl _) fun a mem spoils =>
      (List.mem_append.mp mem).elim (by simp [Has] at spoils; simp [spoils]) fun mem => h.sheltered a mem e has ((sound e).2 a spoils)
    have few (i : Nat) : graph.Few n (Nat.land (graph.play (graph.play live e) i) theirs) :=
      (few e has).mono fun c => by simp only [has_play, has_land]; grind
    generalize singles.filter _ = left at h count
    match left, safe, h with
    | [], [], _ => simp only [List.length_nil] at count enough; omega
    | a :: rest, _, h => exact .move (h.own a (.head _)).1 (h.own a (.head _)).2 (ih
        (h.after (.cons _ (.refl _)) (.refl _) fun b mem => (List.rel_of_pairwise_cons h.apart mem).1) (few a) (by grind))
    | [], a :: rest, h => exact .move (h.own a (.head _)).1 (h.own a (.head _)).2 (ih
        (h.after (.refl _) (.cons _ (.refl _)) fun b mem => (List.rel_of_pairwise_cons h.apart mem).1) (few a) (by grind))

theorem outlasts_sound (h : graph.outlasts (Nat.land live mine) (Nat.land live theirs) = true) : graph.Ahead mine theirs false live := by
  unfold outlasts at h
  extract_lets sheltered safe free at h
  have ⟨inSheltered, safeApart⟩ := @gather_sound graph (Nat.land live theirs) sound (members sheltered) sheltered
  have ⟨inFree, singlesApart⟩ := @gather_sound graph (Nat.land live theirs) sound (members free) free
  have unspoilt (a : Nat) (mem : a ∈ safe) (e : Nat) (has : Has (Nat.land live theirs) e) : ¬ Has (graph.spoilt a) e :=
    fun spoils => (has_without.mp (inSheltered a mem)).2 (has_unionOf.mpr ⟨e, has, (sound a).2 e spoils⟩)
  refine Reserve.ahead sound (safe := safe) ⟨fun a mem => ?_, unspoilt, List.pairwise_append.mpr ⟨singlesApart, safeApart, ?_⟩⟩
    (covers_sound h) (by change 2 * (_ + _ / 2) ≤ _; omega)
  · rcases List.mem_append.mp mem with mem | mem
    · exact (has_land.mp (has_without.mp (inFree a mem)).1).symm
    · exact (has_land.mp (has_without.mp (inSheltered a mem)).1).symm
  · exact fun a single b mem => ⟨fun spoils => (has_without.mp (inFree a single)).2
      (has_unionOf.mpr ⟨b, has_maskOf.mpr mem, (sound a).2 b spoils⟩), fun e has _ => unspoilt b mem e has⟩

omit sound in
/-- In a frame, with more moves for the winner and fewer for the loser, he is still ahead. -/
theorem Ahead.framed {frame : Frame} (keeps : frame.Keeps graph) {myTurn : Bool} {known : Nat} (h : graph.Ahead mine theirs myTurn known) :
    ∀ {live : Nat}, (∀ c, Has known c → Has frame.domain c) →
      (∀ i, Has known i → Has mine i → Has live (frame.place i) ∧ Has mine (frame.place i)) →
      (∀ e, Has live e → Has theirs e → ∃ i, (Has known i ∧ Has theirs i) ∧ frame.place i = e) → graph.Ahead mine theirs myTurn live := by
  induction h with intro live inside more fewer
  | @move known i own isLive _ ih =>
    have same := fun j has => keeps i (inside i isLive) j (inside j has)
    refine .move (more i isLive own).2 (more i isLive own).1 (ih ?_ ?_ ?_) <;> simp only [has_play] <;> clear ih keeps <;> grind
  | @wait known _ ih =>
    refine .wait fun e his isLive => ?_
    obtain ⟨i, ⟨wasLive, own⟩, rfl⟩ := fewer e isLive his
    have same := fun j has => keeps i (inside i wasLive) j (inside j has)
    refine ih i own wasLive ?_ ?_ ?_ <;> simp only [has_play] <;> clear ih keeps <;> grind

end Graph

/-- A link has the loser's move, the reply and a frame, in `bits` bits each. One that names no earlier lemma goes by the count. -/
structure Race where
  graph : Graph
  (mine theirs : Nat)
  frames : Frames
  lemmas : Lemmas
  bits : Nat

namespace Race
variable (race : Race)

/-- The winner is to move. -/
noncomputable def replies (limit live : Nat) (link : Nat × Nat) : Bool :=
  let reply := bitsAt link.1 race.bits race.bits
  let next := race.graph.play live reply
  race.mine.testBit reply && live.testBit reply && bif Nat.blt link.2 limit then
    let number := Nat.shiftRight link.1 (Nat.mul 2 race.bits)
    let frame := race.frames.get number
    let known := race.lemmas.mask link.2
    Nat.blt number race.frames.size && within known frame.domain && within (frame.image (Nat.land known race.mine)) (Nat.land next race.mine) &&
      within (Nat.land next race.theirs) (frame.image (Nat.land known race.theirs))
  else race.graph.outlasts (Nat.land next race.mine) (Nat.land next race.theirs)

noncomputable def answers (limit live : Nat) (links : List (Nat × Nat)) : Bool :=
  within (Nat.land live race.theirs) (maskOf (links.map fun link => bitsAt link.1 0 race.bits)) &&
    every links fun link => race.replies limit (race.graph.play live (bitsAt link.1 0 race.bits)) link

noncomputable def check (lemma : Nat) : Bool := race.answers lemma (race.lemmas.mask lemma) (race.lemmas.links lemma)

/-- The row after the last lemma has the links of the first position. -/
noncomputable def starts (size live : Nat) (myTurn : Bool) : Bool :=
  race.graph.isMutual && bif myTurn then (race.lemmas.links size).any (race.replies size live) else race.answers size live (race.lemmas.links size)

abbrev Below (limit : Nat) : Prop := ∀ lemma < limit, race.graph.Ahead race.mine race.theirs false (race.lemmas.mask lemma)

variable {race} {limit live : Nat} (sound : race.graph.Mutual) (keep : race.frames.Keep race.graph)
include sound keep

theorem replies_sound (below : race.Below limit) {link : Nat × Nat} (h : race.replies limit live link = true) :
    race.graph.Ahead race.mine race.theirs true live := by
  simp only [replies, Bool.and_eq_true, Bool.cond_eq_ite, Nat.blt_eq] at h
  obtain ⟨⟨own, isLive⟩, h⟩ := h
  refine .move own isLive ?_
  split at h
  · simp only [Bool.and_eq_true, Nat.blt_eq, within_iff, has_land, Frame.has_image] at h
    exact (below _ ‹_›).framed (keep _ h.1.1.1) h.1.1.2 (fun i has own => h.1.2 _ ⟨i, ⟨has, own⟩, rfl⟩) fun e has his => h.2 e ⟨has, his⟩
  · exact Graph.outlasts_sound sound h

theorem answers_sound (below : race.Below limit) {links : List (Nat × Nat)} (h : race.answers limit live links = true) :
    race.graph.Ahead race.mine race.theirs false live := .wait fun e his isLive => by
  simp only [answers, Bool.and_eq_true, within_iff, has_land, has_maskOf, List.mem_map, every_iff] at h
  obtain ⟨link, mem, rfl⟩ := h.1 e ⟨isLive, his⟩
  exact replies_sound sound keep below (h.2 link mem)

omit sound in
theorem ahead {size : Nat} {myTurn : Bool} (h : allFrom race.check 0 size = true) (starts : race.starts size live myTurn = true) :
    race.graph.Ahead race.mine race.theirs myTurn live := by
  simp only [Race.starts, Bool.and_eq_true, allFrom_iff, Nat.zero_add] at starts h
  have sound := Graph.mutual_of _ starts.1
  have below (limit : Nat) : limit ≤ size → race.Below limit := by
    induction limit with
    | zero => exact fun _ => nofun
    | succ lemma ih =>
      exact fun small => Nat.forall_lt_succ_right.mpr ⟨ih (by omega), answers_sound sound keep (ih (by omega)) (h lemma small)⟩
  have below := below _ (Nat.le_refl _)
  cases myTurn
  · exact answers_sound sound keep below starts.2
  · exact (List.any_eq_true.mp starts.2).elim fun _ h => replies_sound sound keep below h.2

end Race
