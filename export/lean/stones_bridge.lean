/-! ## Sets and lists give the same game -/

def setOf (sites : List Site) : F := sites.foldr insert ∅

theorem mem_setOf {a : Site} : ∀ {sites : List Site}, a ∈ (setOf sites : F) ↔ a ∈ sites
  | [] => iff_of_false (FiniteSets.eq_empty.mp rfl a) List.not_mem_nil
  | _ :: rest => by rw [List.mem_cons, ← mem_setOf (sites := rest)]; exact FiniteSets.mem_insert

theorem card_setOf : ∀ {sites : List Site}, sites.Nodup → card (setOf sites : F) = sites.length
  | [], _ => FiniteSets.card_empty
  | _ :: _, h => have ⟨fresh, others⟩ := List.nodup_cons.mp h
    (FiniteSets.card_insert (mt mem_setOf.mp fresh)).trans (congrArg (· + 1) (card_setOf others))

theorem canEnsure_iff {K : Nat} : ∀ {fuel : Nat} {red blue : List Site}, red.Nodup →
    (CanEnsure (F := F) K fuel (setOf red) (setOf blue) ↔ Ensures K fuel red blue)
  | 0, _, _, distinct =>
    ⟨fun h => by cases h with | zero h => exact .zero (card_setOf (F := F) distinct ▸ h),
     fun | .zero h => .zero (card_setOf (F := F) distinct ▸ h)⟩
  | fuel + 1, red, blue, distinct => by
    have ben : ∀ red b, b ∈ benMoves (F := F) (setOf red) (setOf blue) ↔ BenMove red blue b := by
      simp [benMoves, FiniteSets.mem_sdiff, FiniteSets.mem_univ, FiniteSets.mem_union, mem_setOf]
    have amy : ∀ a, a ∈ amyMoves (F := F) (setOf red) (setOf blue) ↔ AmyMove red blue a := fun a => by
      simp only [amyMoves, FiniteSets.mem_filter, mem_setOf, adjacent_iff]
      exact (and_congr_left' (ben red a)).trans and_assoc
    have more : ∀ {a}, AmyMove red blue a → (a :: red).Nodup := fun ha => List.nodup_cons.mpr ⟨ha.1, distinct⟩
    constructor
    · intro h
      cases h with
      | of_no_move hm h => exact .of_no_move (fun a => mt (amy a).mpr (FiniteSets.eq_empty.mp hm a)) (card_setOf (F := F) distinct ▸ h)
      | @of_move _ _ _ a ha hend hcont =>
        have ha := (amy a).mp ha
        exact .of_move ha
          (fun stuck => card_setOf (F := F) (more ha) ▸ hend (FiniteSets.eq_empty.mpr fun b => mt (ben (a :: red) b).mp (stuck b)))
          fun b hb => (canEnsure_iff (more ha)).mp (hcont b ((ben (a :: red) b).mpr hb))
    · intro h
      cases h with
      | of_no_move hm h => exact .of_no_move (FiniteSets.eq_empty.mpr fun a => mt (amy a).mp (hm a)) (card_setOf (F := F) distinct ▸ h)
      | @of_move _ _ _ a ha hend hcont =>
        refine .of_move ((amy a).mpr ha) (fun stuck => ?_)
          fun b hb => (canEnsure_iff (blue := b :: blue) (more ha)).mpr (hcont b ((ben (a :: red) b).mp hb))
        exact Nat.le_trans (hend fun b => mt (ben (a :: red) b).mpr (FiniteSets.eq_empty.mp stuck b))
          (Nat.le_of_eq (card_setOf (F := F) (more ha)).symm)
