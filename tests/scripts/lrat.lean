/- Checks LRAT proofs with Lean's verified checker: lean --run lrat.lean FORMULA.cnf PROOF.lrat ... -/
import Std.Tactic.BVDecide.LRAT
open Std.Sat Std.Tactic.BVDecide

def readDimacs (path : String) : IO (CNF Nat) := do
  let mut formula : CNF Nat := .empty
  for line in ← IO.FS.lines path do
    unless line.startsWith "c" || line.startsWith "p" do
      let literals := (line.splitOn " ").filterMap String.toInt? |>.filter (· != 0)
      formula := formula.add (literals.map fun literal => (literal.natAbs - 1, decide (literal > 0)))
  return formula

def main : List String → IO UInt32
  | formula :: proof :: rest => do
    if LRAT.check (← LRAT.loadLRATProof proof) (← readDimacs formula) then main rest else return 1
  | _ => return 0
