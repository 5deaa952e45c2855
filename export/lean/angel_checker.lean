/-! ## Why layers win -/

noncomputable section
variable {p q : Nat}

/-- Her strategy carries over to any board that holds a copy of the free squares. -/
theorem Survives.map (f back : Point → Point) (undo : ∀ a, back (f a) = a) (keeps : ∀ a b, Jump p a b → Jump p (f a) (f b)) :
    ∀ {n first u} {F G : Point → Prop}, (∀ a, F a → G (f a)) → Survives p q n first u F → Survives p q n first (f u) G
  | 0, _, _, _, _, _, _ => trivial
  | _ + 1, _, _, _, _, into, h => fun burned few =>
    have ⟨v, jump, free, safe, later⟩ := h (burned.map back) (by simpa using few)
    have spared : ∀ a, a ∉ burned.map back → f a ∉ burned := fun a out mem => out (List.mem_map.mpr ⟨_, mem, undo a⟩)
    ⟨f v, keeps _ _ jump, into v free, spared v safe, later.map f back undo keeps fun a ha => ⟨into a ha.1, spared a ha.2⟩⟩

theorem Survives.mono {n first u} {F G : Point → Prop} (h : Survives p q n first u F) (sub : ∀ a, F a → G a) :
    Survives p q n first u G := h.map id id (fun _ => rfl) (fun _ _ => id) sub

/-- Her landings are numbered row by row. -/
def landing (p : Nat) (u : Point) (i : Nat) : Point :=
  (u.1 + (i % (2 * p + 1) : Nat) - p, u.2 + (i / (2 * p + 1) : Nat) - p)

def landings (p : Nat) : Nat := (2 * p + 1) * (2 * p + 1)

theorem jump_iff {u v : Point} : Jump p u v ↔ ∃ i < landings p, landing p u i = v := by
  constructor
  · intro ⟨across, down⟩
    have ⟨x, y, hx, hy, small, low⟩ : ∃ x y : Nat, v.1 = u.1 + x - p ∧ v.2 = u.2 + y - p ∧ x < 2 * p + 1 ∧ y ≤ 2 * p :=
      ⟨(v.1 - u.1 + p).toNat, (v.2 - u.2 + p).toNat, by omega⟩
    have := Nat.mul_le_mul_left (2 * p + 1) low
    refine ⟨x + (2 * p + 1) * y, by rw [landings, Nat.mul_succ]; omega, ?_⟩
    rw [landing, Nat.add_mul_mod_self_left, Nat.add_mul_div_left _ _ (Nat.succ_pos _), Nat.mod_eq_of_lt small,
      Nat.div_eq_of_lt small, Nat.zero_add, ← hx, ← hy]
  · rintro ⟨i, hi, rfl⟩
    have row : i / (2 * p + 1) < 2 * p + 1 := Nat.div_lt_of_lt_mul hi
    have column : i % (2 * p + 1) < 2 * p + 1 := Nat.mod_lt _ (Nat.succ_pos _)
    simp only [Jump, landing]
    generalize i / (2 * p + 1) = y, i % (2 * p + 1) = x at column row
    omega

/-- She stays in layer `m` after `m` jumps, if each square there reaches more of the next than can be burned. -/
theorem survives_of_layers {Free : Point → Prop} : ∀ (n first : Nat) (gone : List Point) (u : Point)
    (Layer : Nat → Point → Prop), Layer 0 u →
    (∀ m < n, ∀ u, Layer m u → ∃ good : Nat → Bool, gone.length + first + q * m < (List.range (landings p)).countP good ∧
      ∀ i, good i = true → Free (landing p u i) ∧ Layer (m + 1) (landing p u i)) →
    Survives p q n first u fun s => Free s ∧ s ∉ gone
  | 0, _, _, _, _, _, _ => trivial
  | n + 1, first, gone, u, Layer, start, room => fun burned few => by
    have ⟨good, many, fine⟩ := room 0 (by omega) u start
    have distinct : (((List.range (landings p)).filter good).map (landing p u)).Nodup := by
      refine List.Pairwise.map _ (fun i j ne same => ne ?_) (List.nodup_range.sublist List.filter_sublist)
      have ⟨column, row⟩ := Prod.mk.inj same
      rw [← Nat.div_add_mod i (2 * p + 1), ← Nat.div_add_mod j (2 * p + 1),
        show i / (2 * p + 1) = j / (2 * p + 1) by omega, show i % (2 * p + 1) = j % (2 * p + 1) by omega]
    have ⟨v, mem, out⟩ := exists_outside _ (gone ++ burned) distinct (by simp [← List.countP_eq_length_filter]; omega)
    obtain ⟨i, hi, rfl⟩ := List.mem_map.mp mem
    have ⟨small, yes⟩ := List.mem_filter.mp hi
    refine ⟨_, jump_iff.mpr ⟨i, List.mem_range.mp small, rfl⟩, ⟨(fine i yes).1, by grind⟩, by grind, ?_⟩
    refine (survives_of_layers (Free := Free) n q (gone ++ burned) _ (Layer <| · + 1) (fine i yes).2 fun m hm w hw => ?_).mono (by grind)
    have ⟨good, many, fine⟩ := room (m + 1) (by omega) w hw
    exact ⟨good, by rw [Nat.mul_succ] at many; simp; omega, fine⟩

/-- Wherever she stands, she reaches more squares than are ever burned. -/
theorem survives_by_counting {n : Nat} (gone : List Point) (h : gone.length + q * n < landings p) :
    Survives p q n q origin (· ∉ gone) :=
  (survives_of_layers (Free := fun _ => True) n q gone origin (fun _ _ => True) trivial fun m hm _ _ =>
    ⟨fun _ => true, by have := Nat.mul_le_mul_left q (Nat.succ_le_of_lt hm); rw [Nat.mul_succ] at this; simp; omega,
      fun _ _ => ⟨trivial, trivial⟩⟩).mono fun _ => And.right

/-- Squares within a radius of the origin, a bit for each, row by row. -/
structure Squares where
  radius : Nat
  mask : Nat

def Squares.width (s : Squares) : Nat := Nat.succ (Nat.mul 2 s.radius)
def Squares.row (s : Squares) (y : Nat) : Nat := Nat.mod (Nat.shiftRight s.mask (Nat.mul y s.width)) (Nat.pow 2 s.width)
def Squares.at (s : Squares) (x y : Nat) : Bool :=
  (Nat.ble s.width y).rec (Nat.beq (Nat.land (Nat.shiftRight (s.row y) x) 1) 1) false
def Squares.point (s : Squares) (x y : Nat) : Point := (Int.subNatNat x s.radius, Int.subNatNat y s.radius)
def Squares.Has (s : Squares) (a : Point) : Prop := ∃ x y, s.at x y = true ∧ a = s.point x y

def Squares.has (s : Squares) (a : Point) : Bool :=
  (Int.add a.1 (.ofNat s.radius)).rec (fun x => (Int.add a.2 (.ofNat s.radius)).rec (s.at x) fun _ => false) fun _ => false

theorem Squares.has_iff {s : Squares} {a : Point} : s.has a = true ↔ s.Has a := by
  simp only [has, Has, point, Int.subNatNat_eq_coe, Prod.ext_iff, Int.add_def]
  constructor
  · cases across : a.1 + .ofNat s.radius <;> cases down : a.2 + .ofNat s.radius <;> intro h <;> try contradiction
    exact ⟨_, _, h, by simp only [Int.ofNat_eq_natCast] at across down; omega⟩
  · intro ⟨x, y, h, across, down⟩
    rw [show a.1 + .ofNat s.radius = .ofNat x by simp; omega, show a.2 + .ofNat s.radius = .ofNat y by simp; omega]
    exact h

def Squares.all (s : Squares) (good : Nat → Nat → Bool) : Bool :=
  allBelow s.width fun y => (Nat.beq (s.row y) 0).rec (allBelow s.width fun x => (s.at x y).rec true (good x y)) true

theorem Squares.all_sound {s : Squares} {good : Nat → Nat → Bool} (h : s.all good = true) {x y : Nat}
    (there : s.at x y = true) : good x y = true := by
  have ⟨low, bit⟩ : y < s.width ∧ (s.row y >>> x) % 2 = 1 := by
    cases inside : Nat.ble s.width y <;> simp [Squares.at, inside] at there
    exact ⟨Nat.lt_of_not_le fun le => by simp [Nat.ble_eq_true_of_le le] at inside, there⟩
  have big : 2 ^ x ≤ s.row y := Nat.ge_two_pow_of_testBit (by simp [Nat.testBit, bit])
  have narrow : x < s.width :=
    (Nat.pow_lt_pow_iff_right (by decide)).mp (Nat.lt_of_le_of_lt big (Nat.mod_lt _ (Nat.two_pow_pos _)))
  have inRow := allBelow_iff.mp h y low
  cases blank : Nat.beq (s.row y) 0
  · rw [blank] at inRow
    simpa only [there] using allBelow_iff.mp inRow x narrow
  · simp [Nat.eq_of_beq_eq_true blank] at bit

def countBelow (n : Nat) (good : Nat → Bool) : Nat := n.rec 0 fun i rest => (good i).rec rest (Nat.succ rest)

theorem countBelow_eq {good : Nat → Bool} : ∀ n, countBelow n good = (List.range n).countP good
  | 0 => rfl
  | n + 1 => by
    rw [List.range_succ, List.countP_append, ← countBelow_eq n]
    cases h : good n <;> simp [countBelow, h]

/-- The masks are of the layers after 1, 2 and more jumps. -/
def layerOf (p : Nat) (masks : List Nat) (m : Nat) : Squares := ⟨p * m, (1 :: masks).getD m 0⟩

def layersHold (p q n first : Nat) (free : Point → Bool) (masks : List Nat) : Bool :=
  allBelow n fun m =>
    let next := layerOf p masks (m + 1)
    (next.all fun x y => free (next.point x y)) && (layerOf p masks m).all fun x y =>
      Nat.blt (first + q * m) (countBelow (landings p) fun i => next.at (Nat.add x (i % (2 * p + 1))) (Nat.add y (i / (2 * p + 1))))

theorem layers_sound {n first : Nat} {free : Point → Bool} (masks : List Nat) (h : layersHold p q n first free masks = true) :
    Survives p q n first origin (free · = true) := by
  refine (survives_of_layers (Free := (free · = true)) n first [] origin (fun m => (layerOf p masks m).Has)
    ⟨0, 0, by simp only [layerOf, Nat.mul_zero, List.getD_cons_zero]; rfl, rfl⟩ ?_).mono fun _ => And.left
  rintro m hm _ ⟨x, y, there, rfl⟩
  have ⟨inside, room⟩ := Bool.and_eq_true_iff.mp (allBelow_iff.mp h m hm)
  have many := Squares.all_sound room there
  rw [Nat.blt_eq, countBelow_eq] at many
  refine ⟨_, by simpa only [List.length_nil, Nat.zero_add] using many, fun i yes => ?_⟩
  have same : landing p ((layerOf p masks m).point x y) i =
      (layerOf p masks (m + 1)).point (Nat.add x (i % (2 * p + 1))) (Nat.add y (i / (2 * p + 1))) := by
    simp only [landing, Squares.point, layerOf, Int.subNatNat_eq_coe, Nat.mul_succ, Nat.add_eq, Prod.ext_iff]
    generalize i / (2 * p + 1) = b, i % (2 * p + 1) = a, p * m = r
    omega
  exact same ▸ ⟨Squares.all_sound inside yes, _, _, yes, rfl⟩

/-! ## The Angel's lemmas. Each says that she survives from the origin, if its squares are free. -/

/-- A lemma's number, and one of the eight symmetries of the grid. -/
structure Link where
  target : Nat
  (flipX flipY swap : Bool)

def Link.flip (l : Link) (a : Point) : Point := (bif l.flipX then -a.1 else a.1, bif l.flipY then -a.2 else a.2)
def Link.forth (l : Link) (a : Point) : Point := bif l.swap then (l.flip a).swap else l.flip a
def Link.back (l : Link) (a : Point) : Point := l.flip (bif l.swap then a.swap else a)

theorem Link.back_forth (l : Link) (a : Point) : l.back (l.forth a) = a := by
  obtain ⟨_, _ | _, _ | _, _ | _⟩ := l <;> simp [back, forth, flip]

inductive Why
  | layers (masks : List Nat)
  | jump (to : Point) (link : Link)
  /-- Each square that the Devil may burn is missing from one of the links. -/
  | burn (first : Link) (others : List Link)

structure Lemma where
  (rounds first : Nat)
  free : Squares
  why : Why

/-- The link's lemma, moved to `to`, needs only squares that are free here. -/
def linkHolds (table : Table Lemma) (key rounds first : Nat) (free : Squares) (to : Point) (l : Link) : Bool :=
  Nat.blt l.target key && table.has l.target fun next => Nat.beq next.rounds rounds && Nat.beq next.first first &&
    next.free.all fun x y => let a := l.forth (next.free.point x y); free.has (a.1 + to.1, a.2 + to.2)

def lemmaHolds (p q : Nat) (table : Table Lemma) (key : Nat) (l : Lemma) : Bool :=
  match l.why, l.rounds, l.first with
  | .layers masks, n, first => layersHold p q n first l.free.has masks
  | .jump to link, n + 1, 0 => Jump p origin to && l.free.has to && linkHolds table key n q l.free to link
  | .burn link others, n + 1, first + 1 => every (link :: others) (linkHolds table key (n + 1) first l.free origin) &&
    l.free.all fun x y => (link :: others).any fun other =>
      table.has other.target fun next => !next.free.has (other.back (l.free.point x y))
  | _, _, _ => false

theorem Table.has_both {α : Type} {one two : α → Bool} {wanted : Nat} : ∀ {table : Table α},
    table.has wanted one = true → table.has wanted two = true → table.has wanted (fun a => one a && two a) = true
  | .nil => nofun
  | .node left key value right => by
    simp only [Table.has]
    cases Nat.ble wanted key
    · exact has_both (table := right)
    · cases Nat.beq wanted key
      · exact has_both (table := left)
      · exact fun a b => Bool.and_eq_true_iff.mpr ⟨a, b⟩

theorem lemmas_sound {table : Table Lemma} (h : table.all (lemmaHolds p q table) = true) (key : Nat) :
    ∀ l, lemmaHolds p q table key l = true → Survives p q l.rounds l.first origin (l.free.has · = true) := by
  induction key using Nat.strongRecOn with | _ key ih => ?_
  have linked : ∀ {n first free to link} (test : Lemma → Bool), linkHolds table key n first free to link = true →
      table.has link.target test = true → ∃ next, test next = true ∧ Survives p q n first to fun s =>
        free.has s = true ∧ next.free.has (link.back (s.1 - to.1, s.2 - to.2)) = true := by
    intro n first free to link test holds passes
    simp only [linkHolds, Bool.and_eq_true, Nat.blt_eq] at holds
    have ⟨next, fits, good⟩ := Table.good_of_has h (Table.has_both holds.2 passes)
    simp only [Bool.and_eq_true, Nat.beq_eq] at fits
    obtain ⟨⟨⟨rfl, rfl⟩, inside⟩, passed⟩ := fits
    have moved := (ih _ holds.1 next good).map (fun a => ((link.forth a).1 + to.1, (link.forth a).2 + to.2))
      (fun s => link.back (s.1 - to.1, s.2 - to.2)) (fun a => by simp only [Int.add_sub_cancel]; exact link.back_forth a)
      (by obtain ⟨_, _ | _, _ | _, _ | _⟩ := link <;> simp only [Jump, Link.forth, Link.flip, cond, Prod.swap] <;> omega)
      (G := fun s => free.has s = true ∧ next.free.has (link.back (s.1 - to.1, s.2 - to.2)) = true) fun a ha => by
        refine ⟨?_, by simp only [Int.add_sub_cancel]; exact (link.back_forth a).symm ▸ ha⟩
        obtain ⟨x, y, there, rfl⟩ := Squares.has_iff.mp ha
        exact Squares.all_sound inside there
    exact ⟨next, passed, by obtain ⟨_, _ | _, _ | _, _ | _⟩ := link <;> simpa [Link.forth, Link.flip, origin] using moved⟩
  have plainly : ∀ {n first free to link}, linkHolds table key n first free to link = true →
      Survives p q n first to (free.has · = true) := fun holds =>
    (linked _ holds (Bool.and_eq_true_iff.mp holds).2).elim fun _ found => found.2.mono fun _ => And.left
  intro ⟨rounds, first, free, why⟩ good
  unfold lemmaHolds at good
  split at good <;> dsimp only at * <;> subst_vars
  · exact layers_sound _ good
  · simp only [Bool.and_eq_true, decide_eq_true_eq] at good
    intro burned none
    obtain rfl : burned = [] := by simpa using none
    exact ⟨_, good.1.1, good.1.2, List.not_mem_nil, (plainly good.2).mono fun _ ha => ⟨ha, List.not_mem_nil⟩⟩
  · rename_i n first
    simp only [Bool.and_eq_true, every_iff] at good
    have pass := plainly (good.1 _ (.head _))
    rintro (_ | ⟨b, rest⟩) few
    · exact pass [] (Nat.zero_le _)
    have after : Survives p q (n + 1) first origin fun s => free.has s = true ∧ s ≠ b := by
      by_cases there : free.has b = true
      · obtain ⟨x, y, spot, rfl⟩ := Squares.has_iff.mp there
        have ⟨link, mem, lacks⟩ := List.any_eq_true.mp (Squares.all_sound good.2 spot)
        have ⟨next, missing, alive⟩ := linked _ (good.1 link mem) lacks
        exact alive.mono fun s ⟨a, b⟩ => ⟨a, fun same => by subst same; simp [origin] at b; simp [b] at missing⟩
      · exact pass.mono (by grind)
    have ⟨v, jump, free, safe, later⟩ := after rest (by simpa using few)
    exact ⟨v, jump, free.1, by grind, later.mono (by grind)⟩
  · contradiction

theorem survives_by_lemmas {table : Table Lemma} {n : Nat} {free : Point → Bool} (h : table.all (lemmaHolds p q table) = true)
    (root : Nat) (start : (table.has root fun l => Nat.beq l.rounds n && Nat.beq l.first q &&
      l.free.all fun x y => free (l.free.point x y)) = true) : Survives p q n q origin (free · = true) := by
  have ⟨l, fits, good⟩ := Table.good_of_has h start
  simp only [Bool.and_eq_true, Nat.beq_eq] at fits
  have alive := lemmas_sound h root l good
  rw [fits.1.1, fits.1.2] at alive
  exact alive.mono fun a ha => have ⟨_, _, there, same⟩ := Squares.has_iff.mp ha; same ▸ Squares.all_sound fits.2 there

/-! ## The Devil's strategy: for each round, what he burns where the Angel is on a square and others are gone -/

structure Trap where
  angel : Point
  (gone burns : List Point)

def trapsHold (p q : Nat) (free : Point → Bool) : List (List Trap) → Bool
  | [] => true
  | round :: later => trapsHold p q free later && every round fun t => Nat.ble t.burns.length q && allBelow (landings p) fun i =>
    let v := landing p t.angel i
    !free v || (t.burns ++ t.gone).contains v ||
      (later.headD []).any fun next => next.angel = v && every next.gone (t.burns ++ t.gone).contains

theorem traps_sound {free : Point → Bool} : ∀ {rounds : List (List Trap)}, trapsHold p q free rounds = true →
    ∀ t ∈ rounds.headD [], ¬ Survives p q rounds.length q t.angel fun s => free s = true ∧ s ∉ t.gone
  | round :: later, h, t, listed, alive => by
    simp only [trapsHold, Bool.and_eq_true, Bool.or_eq_true, every_iff, allBelow_iff, Nat.ble_eq, List.any_eq_true,
      decide_eq_true_eq, List.contains_iff_mem] at h
    have ⟨v, jump, ⟨unburned, old⟩, new, on⟩ := alive t.burns (h.2 t listed).1
    obtain ⟨i, small, rfl⟩ := jump_iff.mp jump
    have ⟨next, mem, same, sub⟩ := ((h.2 t listed).2 i small).resolve_left (by grind)
    exact traps_sound h.1 next mem (same ▸ on.mono (by grind))

theorem trapped {free : Point → Bool} {n : Nat} (rounds : List (List Trap))
    (h : trapsHold p q free rounds = true ∧ rounds.length = n ∧ ∃ t ∈ rounds.headD [], t.angel = origin ∧ t.gone = []) :
    ¬ Survives p q n q origin (free · = true) := fun alive =>
  have ⟨holds, long, t, mem, start, fresh⟩ := h
  traps_sound holds t mem (by rw [long, start, fresh]; exact alive.mono fun _ ha => ⟨ha, List.not_mem_nil⟩)

end
