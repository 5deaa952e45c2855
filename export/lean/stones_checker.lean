noncomputable section

/-! ## The templates -/

/-- `c` stays open when Amy takes `a`. -/
def spares (a c : Nat) : Bool := (Nat.beq c a).rec ((near c a).rec true false) false

theorem spares_iff {a c : Nat} : spares a c = true ↔ c ≠ a ∧ ¬ Near c a := by
  rw [Near, ← near_iff, Ne, ← Nat.beq_eq, spares]
  cases Nat.beq c a <;> cases near c a <;> simp

def apart (cells : List Nat) : Bool := cells.rec true fun a rest later => every rest (spares a) && later

theorem apart_sound : ∀ {cells : List Nat}, apart cells = true → cells.Pairwise fun a c => c ≠ a ∧ ¬ Near c a
  | [], _ => .nil
  | _ :: _, h =>
    have ⟨first, later⟩ := Bool.and_eq_true_iff.mp h
    .cons (fun c hc => spares_iff.mp (every_iff.mp first c hc)) (apart_sound later)

def isReserve (n mask : Nat) (cells : List Nat) : Bool :=
  Nat.ble n cells.length && every cells mask.testBit && apart cells

/-- Amy takes the first cell of her reserve, and Ben spoils at most one. -/
theorem reserve_wins : ∀ n t (S : Nat → Prop) (cells : List Nat), n ≤ cells.length → (∀ c ∈ cells, S c) →
    (cells.Pairwise fun a c => c ≠ a ∧ ¬ Near c a) → Wins Near n t S
  | 0, _, _, _, _, _, _ => trivial
  | n + 1, true, _, a :: rest, long, inside, apart =>
    have ⟨first, others⟩ := List.pairwise_cons.mp apart
    ⟨a, inside a (.head _), reserve_wins n _ _ rest (by grind) (fun c hc => ⟨inside c (.tail _ hc), first c hc⟩) others⟩
  | n + 1, false, S, cells, long, inside, apart => by
    refine ⟨reserve_wins n _ S cells (by omega) inside apart, fun b => ?_⟩
    have distinct : cells.Nodup := apart.imp fun h => h.1.symm
    refine reserve_wins n _ _ (cells.erase b) (by grind) (fun c hc => ?_) (apart.sublist List.erase_sublist)
    have ⟨ne, mem⟩ := distinct.mem_erase_iff.mp hc
    exact ⟨inside c mem, ne⟩

theorem reserve_sound {n mask : Nat} {t : Bool} {cells : List Nat} (h : isReserve n mask cells = true) :
    Wins Near n t (Has mask) := by
  simp only [isReserve, Bool.and_eq_true, Nat.ble_eq, every_iff] at h
  exact reserve_wins n t _ cells h.1.1 h.1.2 (apart_sound h.2)

def mateIn (cells : List Nat) (a : Nat) : Nat := (cells.find? fun c => !Nat.beq c a && near c a).getD a

/-- Each cell bars only its mate. Amy moves when the plies left are odd. -/
def isPaired (n : Nat) (t : Bool) (mask : Nat) (cells : List Nat) : Bool :=
  Nat.beq (n % 2) t.toNat && Nat.ble n cells.length && cells.Nodup && every cells fun a =>
    mask.testBit a && Nat.beq (mateIn cells (mateIn cells a)) a &&
      every cells fun c => spares a c || Nat.beq c a || Nat.beq c (mateIn cells a)

theorem even_of_mated (mate : Nat → Nat) : ∀ n (cells : List Nat), cells.length = n → cells.Nodup →
    (∀ a ∈ cells, mate (mate a) = a ∧ mate a ≠ a ∧ mate a ∈ cells) → n % 2 = 0
  | 0, _, _, _, _ => rfl
  | 1, [a], _, _, mated => have ⟨_, ne, listed⟩ := mated a (.head _); (ne (List.mem_singleton.mp listed)).elim
  | n + 2, a :: rest, size, distinct, mated => by
    have ⟨fresh, others⟩ := List.nodup_cons.mp distinct
    have ⟨back, ne, listed⟩ := mated a (.head _)
    have inside : mate a ∈ rest := (List.mem_cons.mp listed).resolve_left ne
    have := even_of_mated mate n (rest.erase (mate a)) (by simp_all [List.length_erase_of_mem]) (others.erase _) fun c hc => by
      simp only [others.mem_erase_iff] at hc ⊢
      have := mated c (.tail _ hc.2)
      grind
    omega

/-- She takes a cell whose mate is gone. If there is none, the cells are even in number, so one is to spare. -/
theorem paired_wins (mate : Nat → Nat) : ∀ n (t : Bool) (S : Nat → Prop) (cells : List Nat), n % 2 = t.toNat →
    n ≤ cells.length → cells.Nodup →
    (∀ a ∈ cells, S a ∧ mate (mate a) = a ∧ ∀ c ∈ cells, c ≠ a → Near c a → c = mate a) → Wins Near n t S
  | 0, _, _, _, _, _, _, _ => trivial
  | n + 1, false, S, cells, parity, long, distinct, good => by
    have odd : n % 2 = true.toNat := by simp at parity ⊢; omega
    refine ⟨paired_wins mate n _ S cells odd (by omega) distinct good, fun b => ?_⟩
    refine paired_wins mate n _ _ (cells.erase b) odd (by rw [List.length_erase]; split <;> omega) (distinct.erase _) ?_
    simp only [distinct.mem_erase_iff]
    exact fun a ⟨ne, ha⟩ => ⟨⟨(good a ha).1, ne⟩, (good a ha).2.1, fun c hc => (good a ha).2.2 c hc.2⟩
  | n + 1, true, S, cells, parity, long, distinct, good => by
    have even : n % 2 = 0 := by simp at parity; omega
    have ⟨a, ha, room⟩ : ∃ a ∈ cells, n ≤ ((cells.erase a).erase (mate a)).length := by
      by_cases lone : ∃ a ∈ cells, mate a ∉ cells.erase a
      · obtain ⟨a, ha, gone⟩ := lone
        exact ⟨a, ha, by rw [List.erase_of_not_mem gone, List.length_erase_of_mem ha]; omega⟩
      · have mated := fun a ha => Classical.not_not.mp fun gone => lone ⟨a, ha, gone⟩
        have := even_of_mated mate _ cells rfl distinct fun a ha =>
          ⟨(good a ha).2.1, distinct.mem_erase_iff.mp (mated a ha)⟩
        have ⟨a, ha⟩ := List.exists_mem_of_length_pos (l := cells) (by omega)
        exact ⟨a, ha, by rw [List.length_erase_of_mem (mated a ha), List.length_erase_of_mem ha]; omega⟩
    refine ⟨a, (good a ha).1, paired_wins mate n _ _ _ even room ((distinct.erase _).erase _) ?_⟩
    simp only [(distinct.erase a).mem_erase_iff, distinct.mem_erase_iff]
    exact fun c ⟨other, ne, hc⟩ => ⟨⟨(good c hc).1, ne, fun near => other ((good a ha).2.2 c hc ne near)⟩,
      (good c hc).2.1, fun d hd => (good c hc).2.2 d hd.2.2⟩

theorem paired_sound {n mask : Nat} {t : Bool} {cells : List Nat} (h : isPaired n t mask cells = true) :
    Wins Near n t (Has mask) := by
  simp only [isPaired, Bool.and_eq_true, Bool.or_eq_true, Nat.beq_eq, Nat.ble_eq, decide_eq_true_eq, every_iff,
    spares_iff] at h
  refine paired_wins (mateIn cells) n t _ cells h.1.1.1 h.1.1.2 h.1.2 fun a ha => ⟨(h.2 a ha).1.1, (h.2 a ha).1.2, ?_⟩
  exact fun c hc ne near => ((h.2 a ha).2 c hc).resolve_left fun other => other.elim (·.2 near) ne

/-- Each cell of a part leaves at most one other open, which Ben takes. -/
def isPart (part : List Nat) : Bool :=
  every part fun a => Nat.ble (part.filter (spares a)).length 1

theorem part_answer {part : List Nat} {a : Nat} (h : isPart part = true) (ha : a ∈ part) :
    ∃ b, ∀ c ∈ part, c ≠ a → ¬ Near c a → c = b := by
  simp only [isPart, every_iff, Nat.ble_eq] at h
  have single : ∀ l : List Nat, l.length ≤ 1 → ∃ b, ∀ c ∈ l, c = b
    | [], _ => ⟨0, by simp⟩
    | [b], _ => ⟨b, by simp⟩
  have ⟨b, hb⟩ := single _ (h a ha)
  exact ⟨b, fun c hc ne far => hb c (List.mem_filter.mpr ⟨hc, spares_iff.mpr ⟨ne, far⟩⟩)⟩

theorem partition_stops : ∀ k (S : Nat → Prop) (parts : List (List Nat)), parts.length ≤ k →
    (∀ part ∈ parts, isPart part = true) → (∀ c, S c → ∃ part ∈ parts, c ∈ part) → ¬ Wins Near (2 * k + 1) true S
  | 0, _, [], _, _, cover, ⟨a, ha, _⟩ => by simpa using cover a ha
  | k + 1, S, parts, few, good, cover, ⟨a, ha, _, replies⟩ => by
    have ⟨part, listed, inside⟩ := cover a ha
    have ⟨b, answer⟩ := part_answer (good part listed) inside
    refine partition_stops k _ (parts.erase part) (by grind) (fun p hp => good p (List.mem_of_mem_erase hp)) ?_ (replies b)
    intro c ⟨⟨hc, ne, far⟩, free⟩
    have ⟨other, mem, holds⟩ := cover c hc
    exact ⟨other, (List.mem_erase_of_ne fun e : other = part => free (answer c (e ▸ holds) ne far)).mpr mem, holds⟩

def isPartition (n : Nat) (t : Bool) (mask : Nat) (parts : List (List Nat)) : Bool :=
  2 * parts.length + (bif t then 1 else 2) ≤ n && parts.all isPart && within mask (maskOf parts.flatten)

theorem partition_sound {n mask : Nat} {t : Bool} {parts : List (List Nat)} (h : isPartition n t mask parts = true) :
    ¬ Wins Near n t (Has mask) := fun wins => by
  simp only [isPartition, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at h
  refine partition_stops parts.length (Has mask) parts (Nat.le_refl _) h.1.2
    (fun c hc => List.mem_flatten.mp (has_maskOf.mp (within_sound h.2 c hc))) ?_
  cases t
  · exact (wins.shorter (m := 2 * parts.length + 2) h.1.1).1
  · exact wins.shorter h.1.1

/-! ## The checker of lemmas

A table holds the open sets that one player wins at one ply, each with its reason. -/

inductive Why
  | reserve (cells : List Nat)
  | paired (cells : List Nat)
  | partition (parts : List (List Nat))
  /-- The winner's one move, or each of the loser's, with a set of the next table. -/
  | moves (links : List (Nat × Nat))

/-- `rows` holds, for each cell, the mask of the cells that stay open when Amy takes it. -/
def spared (rows a : Nat) : Nat := (rows >>> (a * size)) % 2 ^ size

abbrev RowsHold (rows : Nat) : Prop := ∀ a < size, ∀ c < size, (spared rows a).testBit c = spares a c

def common (mask : Nat) : List (Nat × Nat) → Nat
  | [] => mask
  | link :: rest => link.2 &&& common mask rest

theorem has_common {mask c : Nat} (hc : Has mask c) :
    ∀ {links : List (Nat × Nat)}, (∀ link ∈ links, Has link.2 c) → Has (common mask links) c
  | [], _ => hc
  | link :: _, h => by
    simp only [Has, common, Nat.testBit_and, Bool.and_eq_true]
    exact ⟨h link (.head _), has_common hc fun l hl => h l (.tail _ hl)⟩

/-- `amy` says who wins, and `t` whether Amy moves. -/
def movesHold (rows mask : Nat) (links : List (Nat × Nat)) : (amy t : Bool) → Bool
  | true, true => links.any fun (a, next) => mask.testBit a && within next (mask &&& spared rows a)
  | true, false => !links.isEmpty && every links (fun link => within link.2 mask) && Nat.beq (common mask links) 0
  | false, true => within mask (maskOf (links.map (·.1))) && every links fun (a, next) => within (mask &&& spared rows a) next
  | false, false => links.any fun (b, next) => within mask (next ||| 2 ^ b)

abbrev Holds (amy : Bool) (n : Nat) (t : Bool) (mask : Nat) : Prop := Wins Near n t (Has mask) ↔ amy = true

theorem moves_sound {rows mask n : Nat} {amy t : Bool} {links : List (Nat × Nat)} (table : RowsHold rows)
    (small : mask < 2 ^ size) (known : ∀ link ∈ links, Holds amy n (!t) link.2)
    (h : movesHold rows mask links amy t = true) : Holds amy (n + 1) t mask := by
  have after : ∀ a c, Has mask a → (Has (mask &&& spared rows a) c ↔ Has mask c ∧ c ≠ a ∧ ¬ Near c a) := fun a c ha => by
    simp only [Has, Nat.testBit_and, Bool.and_eq_true]
    exact and_congr_right fun hc => table a (below_size small ha) c (below_size small hc) ▸ spares_iff
  cases amy <;> cases t <;>
    simp only [movesHold, Holds, List.any_eq_true, every_iff, Bool.and_eq_true, Bool.false_eq_true, iff_false,
      iff_true, Bool.not_true, Bool.not_false] at h known ⊢
  · obtain ⟨⟨b, next⟩, listed, sub⟩ := h
    refine fun wins => known _ listed ((wins.2 b).mono fun c ⟨hc, ne⟩ => ?_)
    simpa [Has, Nat.testBit_two_pow, Ne.symm ne] using within_sound sub c hc
  · intro ⟨a, ha, wins⟩
    obtain ⟨link, listed, rfl⟩ := List.mem_map.mp (has_maskOf.mp (within_sound h.1 a ha))
    exact known link listed (wins.mono fun c hc => within_sound (h.2 link listed) c ((after _ c ha).mpr hc))
  · have sub := fun link listed => within_sound (h.1.2 link listed)
    have ⟨first, listed⟩ : ∃ link, link ∈ links := List.exists_mem_of_ne_nil links (by grind)
    refine ⟨(known first listed).mono (sub first listed), fun b => Classical.byContradiction fun lost => ?_⟩
    have everywhere : ∀ link ∈ links, Has link.2 b := fun link listed => Classical.byContradiction fun outside =>
      lost ((known link listed).mono fun c hc => ⟨sub link listed c hc, fun e => outside (e ▸ hc)⟩)
    simpa [Has, Nat.eq_of_beq_eq_true h.2] using has_common (sub first listed b (everywhere first listed)) everywhere
  · obtain ⟨⟨a, next⟩, listed, ha, sub⟩ := h
    exact ⟨a, ha, (known _ listed).mono fun c hc => (after a c ha).mp (within_sound sub c hc)⟩

def lemmaHolds (rows : Nat) (amy : Bool) (n : Nat) (t : Bool) (next : Table Why) (mask : Nat) : Why → Bool
  | .reserve cells => amy && isReserve n mask cells
  | .paired cells => amy && isPaired n t mask cells
  | .partition parts => !amy && isPartition n t mask parts
  | .moves links =>
    Nat.blt 0 n && Nat.blt mask (2 ^ size) && every links (fun link => next.has link.2 fun _ => true) && movesHold rows mask links amy t

def tablesHold (rows : Nat) (amy : Bool) : Nat → Bool → List (Table Why) → Bool
  | _, _, [] => true
  | n, t, table :: later =>
    table.all (lemmaHolds rows amy n t (later.headD .nil)) && tablesHold rows amy (n - 1) (!t) later

theorem tables_sound {rows : Nat} {amy : Bool} (table : RowsHold rows) :
    ∀ (tables : List (Table Why)) {n t mask}, tablesHold rows amy n t tables = true ∧ (tables.headD .nil).has mask (fun _ => true) = true →
      Holds amy n t mask
  | [], _, _, _, ⟨_, found⟩ => by simp [Table.has] at found
  | first :: later, n, t, mask, ⟨h, found⟩ => by
    simp only [tablesHold, Bool.and_eq_true] at h
    have ⟨why, _, good⟩ := Table.good_of_has h.1 found
    cases why <;> simp only [lemmaHolds, Bool.and_eq_true, every_iff, Nat.blt_eq] at good
    · exact iff_of_true (reserve_sound good.2) good.1
    · exact iff_of_true (paired_sound good.2) good.1
    · exact iff_of_false (partition_sound good.2) (by simpa using good.1)
    · obtain ⟨m, rfl⟩ : ∃ m, n = m + 1 := ⟨n - 1, by omega⟩
      exact moves_sound table good.1.1.2 (fun link listed => tables_sound table later ⟨h.2, good.1.2 link listed⟩) good.2

end
