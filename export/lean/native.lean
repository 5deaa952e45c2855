/-- Code for the recursor of `Bool`. -/
@[inline] def boolCode.{u} {motive : Bool → Sort u} (no : motive false) (yes : motive true) (t : Bool) : motive t :=
  match t with | false => no | true => yes
@[csimp] theorem boolCode_eq : @Bool.rec = @boolCode := by funext _ _ _ t; cases t <;> rfl

/-- Code for the recursor of `Int`. -/
@[inline] def intCode.{u} {motive : Int → Sort u} (onNat : ∀ n, motive (.ofNat n)) (onNeg : ∀ n, motive (.negSucc n))
    (t : Int) : motive t :=
  match t with | .ofNat n => onNat n | .negSucc n => onNeg n
@[csimp] theorem intCode_eq : @Int.rec = @intCode := by funext _ _ _ t; cases t <;> rfl

/-- Code for the recursor of `Nat`. -/
@[inline] def natCode.{u} {motive : Nat → Sort u} (onZero : motive .zero) (onSucc : ∀ n, motive n → motive (.succ n))
    (t : Nat) : motive t :=
  let rec @[specialize] go : (t : Nat) → motive t
    | .zero => onZero
    | .succ n => onSucc n (go n)
  go t
@[csimp] theorem natCode_eq : @Nat.rec = @natCode := by
  funext _ _ _ t; induction t <;> simp_all only [natCode, natCode.go] <;> rfl

/-- Code for the recursor of `List`. -/
@[inline] def listCode.{u, v} {α : Type v} {motive : List α → Sort u} (onNil : motive .nil)
    (onCons : ∀ a rest, motive rest → motive (.cons a rest)) (t : List α) : motive t :=
  let rec @[specialize] go : (t : List α) → motive t
    | .nil => onNil
    | .cons a rest => onCons a rest (go rest)
  go t
@[csimp] theorem listCode_eq : @List.rec = @listCode := by
  funext _ _ _ _ t; induction t <;> simp_all only [listCode, listCode.go] <;> rfl

/-- Code for the recursor of `Turn`. -/
@[inline] def turnCode.{u} {State : Type} {motive : Turn State → Sort u} (onWins : ∀ side, motive (.wins side))
    (onFault : motive .fault) (onGoto : ∀ next, motive (.goto next))
    (onPick : ∀ mover low high next, (∀ i, motive (next i)) → motive (.pick mover low high next))
    (onChoose : ∀ mover Move next, (∀ i, motive (next i)) → motive (.choose mover Move next)) (t : Turn State) : motive t :=
  let rec @[specialize] go : (t : Turn State) → motive t
    | .wins side => onWins side
    | .fault => onFault
    | .goto next => onGoto next
    | .pick mover low high next => onPick mover low high next (fun i => go (next i))
    | .choose mover Move next => onChoose mover Move next (fun i => go (next i))
  go t
@[csimp] theorem turnCode_eq : @Turn.rec = @turnCode := by
  funext _ _ _ _ _ _ _ t; induction t <;> simp_all only [turnCode, turnCode.go] <;> rfl

/-- Code for the recursor of `Table`. -/
@[inline] def tableCode.{u} {α : Type} {motive : Table α → Sort u} (onNil : motive .nil)
    (onNode : ∀ left key value right, motive left → motive right → motive (.node left key value right))
    (t : Table α) : motive t :=
  let rec @[specialize] go : (t : Table α) → motive t
    | .nil => onNil
    | .node left key value right => onNode left key value right (go left) (go right)
  go t
@[csimp] theorem tableCode_eq : @Table.rec = @tableCode := by
  funext _ _ _ _ t; induction t <;> simp_all only [tableCode, tableCode.go] <;> rfl

/-- Code for the recursor of `Cond`. -/
@[inline] def condCode.{u} {motive : Cond → Sort u} (onNever : motive .never) (onAlways : motive .always)
    (onFact : ∀ bit others, motive (.fact bit others)) (onAnd : ∀ a b, motive a → motive b → motive (.and a b))
    (onOr : ∀ a b, motive a → motive b → motive (.or a b)) (t : Cond) : motive t :=
  let rec @[specialize] go : (t : Cond) → motive t
    | .never => onNever
    | .always => onAlways
    | .fact bit others => onFact bit others
    | .and a b => onAnd a b (go a) (go b)
    | .or a b => onOr a b (go a) (go b)
  go t
@[csimp] theorem condCode_eq : @Cond.rec = @condCode := by
  funext _ _ _ _ _ _ t; induction t <;> simp_all only [condCode, condCode.go] <;> rfl

/-- Code for the recursor of `Term`. -/
@[inline] def termCode.{u} {motive : Term → Sort u} (onVar : ∀ i, motive (.var i)) (onNum : ∀ n, motive (.num n))
    (onNot : ∀ a, motive a → motive (.not a)) (onAnd : ∀ a b, motive a → motive b → motive (.and a b))
    (onOr : ∀ a b, motive a → motive b → motive (.or a b))
    (onIte : ∀ c a b, motive c → motive a → motive b → motive (.ite c a b))
    (onNumber : ∀ f a b, motive a → motive b → motive (.number f a b))
    (onTest : ∀ f a b, motive a → motive b → motive (.test f a b))
    (onSelect : ∀ index last entries, motive index → (∀ i, motive (entries i)) → motive (.select index last entries))
    (t : Term) : motive t :=
  let rec @[specialize] go : (t : Term) → motive t
    | .var i => onVar i
    | .num n => onNum n
    | .not a => onNot a (go a)
    | .and a b => onAnd a b (go a) (go b)
    | .or a b => onOr a b (go a) (go b)
    | .ite c a b => onIte c a b (go c) (go a) (go b)
    | .number f a b => onNumber f a b (go a) (go b)
    | .test f a b => onTest f a b (go a) (go b)
    | .select index last entries => onSelect index last entries (go index) (fun i => go (entries i))
  go t
@[csimp] theorem termCode_eq : @Term.rec = @termCode := by
  funext _ _ _ _ _ _ _ _ _ _ t; induction t <;> simp_all only [termCode, termCode.go] <;> rfl

/-- Code for the recursor of `Plan`. -/
@[inline] def planCode.{u} {motive : Plan → Sort u} (onWins : ∀ side, motive (.wins side)) (onFault : motive .fault)
    (onGoto : ∀ place fields, motive (.goto place fields)) (onTest : ∀ c a b, motive a → motive b → motive (.test c a b))
    (onPick : ∀ mover low high first size weight next, motive next → motive (.pick mover low high first size weight next))
    (t : Plan) : motive t :=
  let rec @[specialize] go : (t : Plan) → motive t
    | .wins side => onWins side
    | .fault => onFault
    | .goto place fields => onGoto place fields
    | .test c a b => onTest c a b (go a) (go b)
    | .pick mover low high first size weight next => onPick mover low high first size weight next (go next)
  go t
@[csimp] theorem planCode_eq : @Plan.rec = @planCode := by
  funext _ _ _ _ _ _ t; induction t <;> simp_all only [planCode, planCode.go] <;> rfl

/-- Code for the recursor of `Outline`. -/
@[inline] def outlineCode.{u} {motive : Outline → Sort u} (onWon : motive .won) (onLost : motive .lost)
    (onGiven : ∀ c next, motive next → motive (.given c next)) (onBoth : ∀ a b, motive a → motive b → motive (.both a b))
    (onChoose : ∀ size weight options, (∀ i, motive (options i)) → motive (.choose size weight options))
    (onGoto : ∀ move place transfer arrival, (∀ i, motive (arrival i)) → motive (.goto move place transfer arrival))
    (t : Outline) : motive t :=
  let rec @[specialize] go : (t : Outline) → motive t
    | .won => onWon
    | .lost => onLost
    | .given c next => onGiven c next (go next)
    | .both a b => onBoth a b (go a) (go b)
    | .choose size weight options => onChoose size weight options (fun i => go (options i))
    | .goto move place transfer arrival => onGoto move place transfer arrival (fun i => go (arrival i))
  go t
@[csimp] theorem outlineCode_eq : @Outline.rec = @outlineCode := by
  funext _ _ _ _ _ _ _ t; induction t <;> simp_all only [outlineCode, outlineCode.go] <;> rfl
