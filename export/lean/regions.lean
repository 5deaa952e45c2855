/-! ## Regions and ranks -/

/-- Numbers that cannot fall by 1 for ever without going below 0. -/
class Height (N : Type) [LE N] [Add N] [OfNat N 0] [OfNat N 1] where
  height : N → Nat
  falls (a b : N) : 0 ≤ a → b + 1 ≤ a → height b < height a
  stays (a b : N) : b ≤ a → height b ≤ height a

instance : Height Int := ⟨fun a => (a + 1).toNat, by omega, by omega⟩

section
variable {N : Type} [LE N] [Add N] [OfNat N 0] [OfNat N 1]

/-- An entry that is not negative loses 1 or more, and no earlier entry grows. -/
def Falls : (before after : List N) → Prop
  | a :: before, b :: after => (0 ≤ a ∧ b + 1 ≤ a) ∨ (b ≤ a ∧ Falls before after)
  | _, _ => False

theorem falls_induction [Height N] : ∀ (n : Nat) (P : List N → Prop),
    (∀ rank, rank.length = n → (∀ lower, lower.length = n → Falls rank lower → P lower) → P rank) →
    ∀ rank, rank.length = n → P rank
  | 0, _, step, [], _ => step [] rfl fun _ _ falls => by simp [Falls] at falls
  | n + 1, P, step, a :: rest, long => by
    have all : ∀ h rest, rest.length = n → ∀ a : N, Height.height a ≤ h → P (a :: rest) := fun h => by
      induction h using Nat.strongRecOn with | _ h ih => ?_
      refine falls_induction n _ fun rest long later a low => step _ (by simpa using long) ?_
      rintro (_ | ⟨b, lower⟩) size falls
      · simp at size
      rcases falls with ⟨above, less⟩ | ⟨le, falls⟩
      · exact ih _ (Nat.lt_of_lt_of_le (Height.falls a b above less) low) lower (by simpa using size) b (Nat.le_refl _)
      · exact later lower (by simpa using size) falls b (Nat.le_trans (Height.stays a b le) low)
    exact all _ rest (by simpa using long) a (Nat.le_refl _)

end

section
variable {State N : Type} {rules : State → Turn State} {side : Side} {Good : State → Prop} {state : State}

/-- A region is a guard and a rank. One of these holds, with a rank that fits. -/
def Within (Fits : List N → Prop) : List (Prop × List N) → Prop
  | [] => False
  | region :: others => (region.1 ∧ Fits region.2) ∨ Within Fits others

def Each (Keeps : List N → Prop) : List (Prop × List N) → Prop
  | [] => True
  | region :: others => (region.1 → Keeps region.2) ∧ Each Keeps others

theorem Each.within {Keeps Fits : List N → Prop} : ∀ {regions}, Each Keeps regions → Within Fits regions →
    ∃ rank, Keeps rank ∧ Fits rank
  | _ :: _, ⟨keeps, _⟩, .inl ⟨guard, fits⟩ => ⟨_, keeps guard, fits⟩
  | _ :: _, ⟨_, others⟩, .inr later => others.within later

theorem holdsOut_by_regions (regions : State → List (Prop × List N))
    (h : ∀ s, Each (fun _ => (rules s).Forces side fun t => Within (fun _ => True) (regions t)) (regions s))
    (start : Within (fun _ => True) (regions state)) : HoldsOut rules side state :=
  ⟨_, start, fun s inside => ((h s).within inside).elim fun _ => And.left⟩

theorem wins_by_regions [LE N] [Add N] [OfNat N 0] [OfNat N 1] [Height N] (n : Nat) (regions : State → List (Prop × List N))
    (h : ∀ s, Each (fun rank => rank.length = n ∧ (rules s).Forces side fun t => Within (Falls rank) (regions t)) (regions s))
    (start : Within (fun _ => True) (regions state)) : Wins rules side state := by
  have all := falls_induction n
    (fun rank => ∀ s, (rules s).Forces side (fun t => Within (Falls rank) (regions t)) → Wins rules side s)
    fun _ _ ih _ forces => .step (forces.mono fun t inside =>
      have ⟨lower, ⟨long, on⟩, falls⟩ := (h t).within inside; ih lower long falls t on)
  have ⟨rank, ⟨long, on⟩, _⟩ := (h state).within start
  exact all rank long state on

theorem by_test {c : Prop} {_ : Decidable c} {a b : Turn State} (yes : c → a.Forces side Good) (no : ¬ c → b.Forces side Good) :
    (if c then a else b).Forces side Good := by split <;> simp_all

theorem by_goto {s : State} (h : Good s) : (Turn.goto s).Forces side Good := h

theorem my_pick {low high : Int} {next : Int → Turn State} (move : Int) (inside : low ≤ move ∧ move ≤ high)
    (h : (next move).Forces side Good) : (Turn.pick side low high next).Forces side Good := by
  simp only [Turn.Forces, if_true]; exact ⟨move, inside, h⟩

theorem my_choice {Move : Type} {next : Move → Turn State} (move : Move) (h : (next move).Forces side Good) :
    (Turn.choose side Move next).Forces side Good := by
  simp only [Turn.Forces, if_true]; exact ⟨move, h⟩

theorem any_pick {mover : Side} {low high : Int} {next : Int → Turn State} (other : mover ≠ side)
    (h : ∀ move, low ≤ move ∧ move ≤ high → (next move).Forces side Good) : (Turn.pick mover low high next).Forces side Good := by
  simp only [Turn.Forces, other, if_false]; exact h

theorem first_pick {mover : Side} {low high : Int} {next : Int → Turn State} (other : mover ≠ side) (move : Int) (least : low = move)
    (first : (next move).Forces side Good) (later : (Turn.pick mover (move + 1) high next).Forces side Good) :
    (Turn.pick mover low high next).Forces side Good :=
  any_pick other fun pick _ => if same : pick = move then same ▸ first else (if_neg other).mp later pick (by omega)

theorem no_pick {mover : Side} {low high : Int} {next : Int → Turn State} (other : mover ≠ side) (empty : high < low) :
    (Turn.pick mover low high next).Forces side Good := any_pick other fun _ _ => by omega

theorem any_choice {mover : Side} {Move : Type} {next : Move → Turn State} (other : mover ≠ side)
    (h : ∀ move, (next move).Forces side Good) : (Turn.choose mover Move next).Forces side Good := by
  simp only [Turn.Forces, other, if_false]; exact h

end

theorem twice {a : Prop} (h : ¬¬a) : a := Classical.not_not.mp h
theorem neither {a b : Prop} (h : ¬ (a ∨ b)) : ¬ a ∧ ¬ b := not_or.mp h
theorem either {a b : Prop} (h : a ∨ b) (left : a → False) (right : b → False) : False := h.elim left right
theorem not_both {a b : Prop} (h : ¬ (a ∧ b)) (left : ¬ a → False) (right : ¬ b → False) : False :=
  left fun ha => right fun hb => h ⟨ha, hb⟩
