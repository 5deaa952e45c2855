/-! ## The triangle game -/

/-- Three angles, in degrees. -/
structure Angles (R : Type) where
  (a b c : R)

/-- The same angles, in any order. -/
def Same (s t : Angles R) : Prop :=
  s = ⟨t.a, t.b, t.c⟩ ∨ s = ⟨t.b, t.c, t.a⟩ ∨ s = ⟨t.c, t.a, t.b⟩ ∨
  s = ⟨t.a, t.c, t.b⟩ ∨ s = ⟨t.c, t.b, t.a⟩ ∨ s = ⟨t.b, t.a, t.c⟩

def IsTriangle (s : Angles R) : Prop := (0 < s.a ∧ 0 < s.b ∧ 0 < s.c) ∧ s.a + s.b + s.c = 180

def HasAngle (θ : R) (s : Angles R) : Prop := s.a = θ ∨ s.b = θ ∨ s.c = θ

/-- A cut from the apex α meets the opposite side at the angle x. -/
def IsCut (s left right : Angles R) : Prop :=
  ∃ α β γ x : R, Same s ⟨α, β, γ⟩ ∧ γ < x ∧ x < 180 - β ∧
    Same left ⟨β, x, 180 - β - x⟩ ∧ Same right ⟨γ, 180 - x, x - γ⟩

/-- Mulan forces the angle θ in finitely many cuts, whichever halves Shan-Yu keeps. -/
inductive MulanWins (θ : R) : Angles R → Prop
  | win {s : Angles R} (h : HasAngle θ s) : MulanWins θ s
  | move {s left right : Angles R} (hcut : IsCut s left right) (hL : MulanWins θ left) (hR : MulanWins θ right) :
      MulanWins θ s

def MulanCanGuarantee (θ : R) : Prop := ∀ s : Angles R, IsTriangle s → MulanWins θ s

theorem MulanWins.cut {θ : R} {s : Angles R} (α β γ x : R) {left right : Angles R} (hL : MulanWins θ left) (hR : MulanWins θ right)
    (h : Same s ⟨α, β, γ⟩ ∧ γ < x ∧ x < 180 - β ∧ left = ⟨β, x, 180 - β - x⟩ ∧ right = ⟨γ, 180 - x, x - γ⟩) : MulanWins θ s :=
  .move ⟨α, β, γ, x, h.1, h.2.1, h.2.2.1, .inl h.2.2.2.1, .inl h.2.2.2.2⟩ hL hR
