/-! ## Progress measures -/

section
variable {N : Type} [LE N] [Add N] [OfNat N 0] [OfNat N 1]

/-- The first so many entries fall. Or else none of them grows, and they `mayStay`. -/
def Lowers (mayStay : Bool) : (entries : Nat) → (old new : List N) → Prop
  | 0, _, _ => cond mayStay True False
  | k + 1, a :: old, b :: new => (0 ≤ a ∧ b + 1 ≤ a) ∨ (b ≤ a ∧ Lowers mayStay k old new)
  | _, _, _ => False

/-- For each colour: how many entries a step from there compares, and whether they may stay. -/
abbrev Demands := List (Int × Nat × Bool)

def Progress : Demands → (colour : Int) → (old new : List N) → Prop
  | [], _, _, _ => False
  | demand :: others, colour, old, new => (colour = demand.1 ∧ Lowers demand.2.2 demand.2.1 old new) ∨ Progress others colour old new

/-- A colour that serves the other side lowers entries which no lesser colour raises. -/
abbrev Demands.Suffice (demands : Demands) (even side : Side) (most : Nat) : Prop :=
  ∀ a ∈ demands, 0 ≤ a.1 ∧ a.1 ≤ most ∧
    (served even a.1 ≠ side → a.2.2 = false ∧ ∀ b ∈ demands, b.1 ≤ a.1 → a.2.1 ≤ b.2.1)

theorem Progress.demand {colour : Int} {old new : List N} : ∀ {demands}, Progress demands colour old new →
    ∃ demand ∈ demands, colour = demand.1 ∧ Lowers demand.2.2 demand.2.1 old new
  | _ :: _, .inl here => ⟨_, .head _, here⟩
  | _ :: _, .inr later => have ⟨demand, mem, h⟩ := later.demand; ⟨demand, .tail _ mem, h⟩

theorem Lowers.fewer {old new : List N} {mayStay fewer : Bool} {k l : Nat} (h : Lowers mayStay l old new) (le : k ≤ l)
    (weaker : fewer = false → mayStay = false ∧ k = l) : Lowers fewer k old new := by
  cases fewer
  · obtain ⟨rfl, rfl⟩ := weaker rfl; exact h
  clear weaker
  induction k generalizing l old new with
  | zero => trivial
  | succ k ih =>
    obtain _ | l := l
    · omega
    cases old <;> cases new <;> simp only [Lowers] at h ⊢
    exact h.imp_right (And.imp_right (ih · (by omega)))

theorem Lowers.first {old new : List N} {mayStay : Bool} {k : Nat} [Height N] (h : Lowers mayStay (k + 1) old new) :
    Height.height (new.headD 0) < Height.height (old.headD 0) ∨
      Height.height (new.headD 0) ≤ Height.height (old.headD 0) ∧ Lowers mayStay k old.tail new.tail := by
  cases old <;> cases new <;> simp only [Lowers] at h
  exact h.imp (fun h => Height.falls _ _ h.1 h.2) (And.imp_left (Height.stays _ _))

theorem settles (f : Nat → Nat) (from' : Nat) (h : ∀ i, from' ≤ i → f (i + 1) ≤ f i) :
    ∃ i, from' ≤ i ∧ ∀ j, i ≤ j → f (j + 1) = f j := by
  induction value : f from' using Nat.strongRecOn generalizing from' with | _ n ih => ?_
  refine Classical.byCases (fun all => ⟨from', Nat.le_refl _, all⟩) fun some => ?_
  have ⟨j, later, moves⟩ : ∃ j, from' ≤ j ∧ f (j + 1) ≠ f j := by simpa using some
  have low : f j ≤ f from' := by
    clear moves
    induction later with
    | refl => exact Nat.le_refl _
    | step le ih => exact Nat.le_trans (h _ le) ih
  have ⟨i, le, all⟩ := ih (f (j + 1)) (by have := h j later; omega) (j + 1) (fun i _ => h i (by omega)) rfl
  exact ⟨i, by omega, all⟩

/-- In the end the first entry neither grows nor falls, so the same would have to hold of the others. -/
theorem no_descent [Height N] : ∀ (k : Nat) (ranks : Nat → List N) (from' : Nat),
    (∀ i, from' ≤ i → Lowers true k (ranks i) (ranks (i + 1))) → ¬ ∀ i, ∃ j, i ≤ j ∧ Lowers false k (ranks j) (ranks (j + 1))
  | 0, _, _, _, often => (often 0).elim fun _ => And.right
  | k + 1, ranks, from', always, often => by
    have ⟨start, le, same⟩ := settles (fun i => Height.height ((ranks i).headD 0)) from'
      fun i le => (always i le).first.elim Nat.le_of_lt And.left
    have rest : ∀ {mayStay} j, start ≤ j → Lowers mayStay (k + 1) (ranks j) (ranks (j + 1)) →
        Lowers mayStay k (ranks j).tail (ranks (j + 1)).tail :=
      fun j le h => (h.first.resolve_left (Nat.not_lt.mpr (Nat.le_of_eq (same j le).symm))).2
    refine no_descent k (fun i => (ranks i).tail) start (fun i later => rest i later (always i (by omega))) fun i => ?_
    have ⟨j, later, falls⟩ := often (i + start)
    exact ⟨j, by omega, rest j (by omega) falls⟩

theorem exists_top {colours : Nat → Int} (natural : ∀ i, 0 ≤ colours i) :
    ∀ (most i : Nat), (∀ j, i ≤ j → colours j < most) → ∃ top, IsTop colours top
  | 0, i, less => by have := natural i; have := less i; omega
  | most + 1, i, less => by
    by_cases often : ∀ i, ∃ j, i ≤ j ∧ colours j = most
    · exact ⟨most, often, i, fun j le => by have := less j le; omega⟩
    · have ⟨last, never⟩ : ∃ last, ∀ j, last ≤ j → colours j ≠ most := by simpa using often
      exact exists_top natural most (i + last) fun j _ => by have := less j; have := never j; omega

variable {State : Type} {rules : State → Turn State} {colour : State → Int} {even side : Side} {state : State}

theorem Demands.Suffice.wins [Height N] {demands : Demands} {most : Nat} (suffice : demands.Suffice even side most)
    (colours : Nat → Int) (ranks : Nat → List N) (h : ∀ i, Progress demands (colours i) (ranks i) (ranks (i + 1))) :
    ∃ top, IsTop colours top ∧ served even top = side := by
  have bounded : ∀ i, 0 ≤ colours i ∧ colours i < (most + 1 : Nat) := fun i => by
    have ⟨a, mem, _, _⟩ := (h i).demand
    have ⟨_, _, _⟩ := suffice a mem
    omega
  have ⟨top, often, from', below⟩ := exists_top (fun i => (bounded i).1) _ 0 fun i _ => (bounded i).2
  refine ⟨top, ⟨often, from', below⟩, Classical.byContradiction fun lost => ?_⟩
  obtain ⟨first, _, rfl⟩ := often 0
  have ⟨a, mem, same, _⟩ := (h first).demand
  have fewest := ((suffice a mem).2.2 (same ▸ lost)).2
  refine no_descent a.2.1 ranks from' (fun i later => ?_) fun i => ?_
  · have ⟨b, listed, own, lowers⟩ := (h i).demand
    exact lowers.fewer (fewest b listed (by have := below i later; omega)) nofun
  · have ⟨j, later, again⟩ := often i
    have ⟨b, listed, own, lowers⟩ := (h j).demand
    have ⟨strict, most⟩ := (suffice b listed).2.2 (by rwa [← own, again])
    have le := fewest b listed (by omega)
    exact ⟨j, later, lowers.fewer le fun _ => ⟨strict, Nat.le_antisymm le (most a mem (by omega))⟩⟩

/-- The strategy remembers a rank, which it chooses anew after each step. -/
theorem prevails_by_ranks [Height N] {demands : Demands} {most : Nat} (suffice : demands.Suffice even side most)
    (Has : State → List N → Prop) {start : List N} (first : Has state start)
    (h : ∀ s rank, Has s rank → (rules s).Forces side fun t => ∃ next, Has t next ∧ Progress demands (colour s) rank next) :
    Prevails rules colour even side state := by
  let Fits (s t : State) (rank next : List N) := Has t next ∧ Progress demands (colour s) rank next
  let rank (past : List State) : State → List N :=
    past.rec (fun _ => start) fun s _ earlier t => Classical.epsilon (Fits s t (earlier s))
  let Allows : List State → State → Prop
    | [], t => t = state
    | s :: past, t => Fits s t (rank past s) (rank (s :: past) t)
  refine ⟨Allows, rfl, fun past s allowed => (h s (rank past s) ?_).mono fun _ => Classical.epsilon_spec, fun play allowed =>
    suffice.wins _ (fun i => rank (before play i) (play i)) fun i => (allowed (i + 1)).2⟩
  cases past with
  | nil => exact (show s = state from allowed) ▸ first
  | cons => exact allowed.1

/-- The two strategies would allow one endless play, and it has only one top colour. -/
theorem Prevails.excludes (hero : Prevails rules colour even .hero state) : ¬ Prevails rules colour even .foe state := by
  intro ⟨Foe, foeStarts, foeKeeps, foeWins⟩
  have ⟨Hero, starts, keeps, wins⟩ := hero
  let Both := { now : List State × State // Hero now.1 now.2 ∧ Foe now.1 now.2 }
  have next (now : Both) := (keeps _ _ now.2.1).meet (foeKeeps _ _ now.2.2)
  let walk (i : Nat) : Both := i.rec ⟨([], state), starts, foeStarts⟩ fun _ now => ⟨(now.1.2 :: now.1.1, (next now).choose), (next now).choose_spec⟩
  have past : ∀ i, before (fun i => (walk i).1.2) i = (walk i).1.1 := fun i => by
    induction i with
    | zero => rfl
    | succ i ih => exact congrArg (List.cons _) ih
  have le {colours a b} (ha : IsTop colours a) (hb : IsTop colours b) : a ≤ b :=
    have ⟨i, below⟩ := hb.2; have ⟨j, later, same⟩ := ha.1 i; same ▸ below j later
  have ⟨a, ha, hers⟩ := wins _ fun i => (past i).symm ▸ (walk i).2.1
  have ⟨b, hb, his⟩ := foeWins _ fun i => (past i).symm ▸ (walk i).2.2
  rw [Int.le_antisymm (le ha hb) (le hb ha), his] at hers
  cases hers

theorem Prevails.decides {p : Prop} (hero : p → Prevails rules colour even .hero state) (foe : ¬ p → Prevails rules colour even .foe state) :
    (Prevails rules colour even .hero state ↔ p) ∧ (Prevails rules colour even .foe state ↔ ¬ p) :=
  ⟨⟨fun wins => twice fun no => wins.excludes (foe no), hero⟩, fun wins yes => (hero yes).excludes wins, foe⟩

theorem prevails_by_regions [Height N] (demands : Demands) (most : Nat) (suffice : demands.Suffice even side most)
    (regions : State → List (Prop × List N))
    (h : ∀ s, Each (fun rank => (rules s).Forces side fun t => Within (Progress demands (colour s) rank) (regions t)) (regions s))
    (start : Within (fun _ => True) (regions state)) : Prevails rules colour even side state :=
  have ⟨_, first, _⟩ := (h state).within start
  prevails_by_ranks suffice (fun s rank => (rules s).Forces side fun t => Within (Progress demands (colour s) rank) (regions t))
    first fun _ _ forces => forces.mono fun t => (h t).within

end
