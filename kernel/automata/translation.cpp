#include "kernel/automata/translation.hpp"

#include <algorithm>

#include "kernel/arithmetic/point.hpp"
#include "kernel/arithmetic/smt_terms.hpp"
#include "kernel/automata/relations.hpp"

namespace synth {
namespace {

Sum track_sum(Track track) { return {{{track, 1}}}; }

/// For some value of each spare track that the sum reads.
Automaton without_spares(Automaton set, const Sum& sum) {
  for (const auto& part : sum.parts) {
    if (part.first < 0) set = for_some(set, part.first);
  }
  return set;
}

}  // namespace

Expr Translator::rung_of(int variable) {
  const Expr height = exprs.plus(exprs.read(variable), exprs.constant(-value_at(variable, 0)));
  return exprs.times(exprs.constant(1 / Rational::of(rungs(variable).step)), height);
}

Expr Translator::is_on_a_rung(int variable) {
  return exprs.all({exprs.at_most(kZero, rung_of(variable)), exprs.is_whole(rung_of(variable))});
}

const Automaton& Translator::truth(Expr condition) {
  if (const auto known = truths_.find(condition); known != truths_.end()) return known->second;
  Automaton set = new_truth(condition);
  return truths_[condition] = std::move(set);
}

Automaton Translator::new_truth(Expr condition) {
  const std::vector<Expr>& parts = exprs.operands(condition);
  if (const Expr listed = by_cases(exprs, condition); listed != kNoExpr && listed != condition) return truth(listed);
  switch (const Op op = exprs.op(condition)) {
    case Op::kNot: return complement(truth(parts[0]));
    case Op::kAnd:
    case Op::kOr: {
      Automaton set = all_or_none(digits_, op == Op::kAnd);
      for (const Expr part : parts) set = op == Op::kAnd ? both(set, truth(part)) : either(set, truth(part));
      return set;
    }
    case Op::kEqual:
    case Op::kAtMost: return compared(exprs.minus(parts[0], parts[1]), op == Op::kEqual);
    case Op::kIsPower: return power_test(parts[0], parts[1]);
    case Op::kIsFibonacci:
      if (!digits_.fibonacci) throw NoAutomaton("the test for a Fibonacci number needs Fibonacci digits");
      return applied(is_single_one(digits_, 0, 1), parts, all());
    default: return complement(compared(condition, true));
  }
}

Automaton Translator::compared(Expr difference, bool equality) {
  Automaton set = none();
  for (const auto& [guard, sum] : pieces(difference)) {
    const Automaton test = equality ? is_zero(digits_, sum) : is_at_most_zero(digits_, sum);
    set = either(set, without_spares(both(guard, test), sum));
  }
  return set;
}

Automaton Translator::power_test(Expr number, Expr base) {
  if (exprs.is_constant(base) && !digits_.fibonacci) {
    int stride = 1;
    for (Rational power = digits_.base; power <= exprs.value(base); power = power * digits_.base, ++stride) {
      if (power == exprs.value(base)) return applied(is_single_one(digits_, 0, stride), {number}, all());
    }
  }
  throw NoAutomaton("the test for a power needs digits of its base");
}

const Translator::Pieces& Translator::pieces(Expr number) {
  if (const auto known = pieces_.find(number); known != pieces_.end()) return known->second;
  Pieces found = new_pieces(number);
  std::erase_if(found, [](const Piece& piece) { return piece.guard.is_empty(); });
  return pieces_[number] = std::move(found);
}

Translator::Pieces Translator::new_pieces(Expr number) {
  const Op op = exprs.op(number);
  if (is_logical(op) || op == Op::kIsPower || op == Op::kIsFibonacci)
    return {{truth(number), {{}, 1}}, {complement(truth(number)), {}}};
  const Expr linear = op == Op::kXor ? number : by_cases(exprs, number);
  if (linear == kNoExpr) throw NoAutomaton("no automaton follows this operation");
  if (linear != number) return pieces(linear);
  const std::vector<Expr>& parts = exprs.operands(number);
  switch (op) {
    case Op::kConstant: return {{all(), {{}, exprs.value(number)}}};
    case Op::kVariable: {
      if (!exprs.range(number).whole) throw NoAutomaton("an automaton cannot read a real");
      const int variable = exprs.newest(number);
      return {{all(), {{{variable, Rational::of(rungs(variable).step)}}, value_at(variable, 0)}}};
    }
    case Op::kAdd: return sum_of(parts);
    case Op::kSelect: return selection_of(parts);
    case Op::kFloor: return floor_of(parts[0]);
    case Op::kXor: return xor_of(parts[0], parts[1]);
    case Op::kTimes: {
      if (exprs.value(parts[0]) == 0) return pieces(kZero);
      Pieces scaled = pieces(parts[1]);
      for (Piece& piece : scaled) piece.sum = piece.sum.times(exprs.value(parts[0]));
      return scaled;
    }
    case Op::kModulo: {
      if (parts[1] == kZero) return pieces(kZero);
      const Expr quotient = exprs.make(Op::kFloor, {exprs.make(Op::kDivide, parts)});
      return pieces(exprs.minus(parts[0], exprs.times(parts[1], quotient)));
    }
    default: throw NoAutomaton("no automaton follows this operation");
  }
}

Translator::Pieces Translator::sum_of(const std::vector<Expr>& terms) {
  constexpr std::size_t kMostPieces = 4096;
  Pieces total = pieces(kZero);
  for (const Expr term : terms) {
    for (const Piece& earlier : std::exchange(total, {})) {
      for (const Piece& piece : pieces(term)) {
        Piece joint{both(earlier.guard, piece.guard), Sum(earlier.sum).add(piece.sum, 1)};
        // A spare track that has cancelled out is needed no more.
        for (const auto& part : piece.sum.parts) {
          if (part.first < 0 && !joint.sum.parts.contains(part.first)) joint.guard = for_some(joint.guard, part.first);
        }
        if (!joint.guard.is_empty()) total.push_back(std::move(joint));
      }
      if (total.size() > kMostPieces) throw NoAutomaton("a sum has too many cases for an automaton");
    }
  }
  return total;
}

// The first entry is taken wherever no other is.
Translator::Pieces Translator::selection_of(const std::vector<Expr>& operands) {
  Pieces found;
  Automaton left = all();
  for (int entry = static_cast<int>(operands.size()) - 2; entry >= 0; --entry) {
    const Automaton taken = entry == 0 ? left : truth(exprs.equal(operands[0], exprs.constant(entry)));
    for (const Piece& piece : pieces(operands[entry + 1])) found.push_back({both(taken, piece.guard), piece.sum});
    left = without(left, taken);
  }
  return found;
}

// The floor f of x has f <= x < f + 1. For a spare track t, it is either t or -1 - t.
Translator::Pieces Translator::floor_of(Expr number) {
  const auto has_whole_factors = [](const Piece& piece) {
    return std::ranges::all_of(piece.sum.parts, [](const auto& part) { return part.second.is_whole(); });
  };
  if (Pieces exact = pieces(number); std::ranges::all_of(exact, has_whole_factors)) {
    for (Piece& piece : exact) piece.sum.constant = piece.sum.constant.floor();
    return exact;
  }
  const Track track = spare();
  Pieces found;
  for (const Sum& floor : {track_sum(track), Sum{{{track, -1}}, -1}}) {
    Automaton guard = none();
    for (const Piece& piece : pieces(number)) {
      Sum excess = Sum(floor).add(piece.sum, -1);
      const Automaton not_above = is_at_most_zero(digits_, excess);
      const Automaton too_low = is_at_most_zero(digits_, excess.add({{}, 1}, 1));
      guard = either(guard, without_spares(both(piece.guard, without(not_above, too_low)), piece.sum));
    }
    found.push_back({std::move(guard), floor});
  }
  return found;
}

// It is 0 unless both operands are natural numbers.
Translator::Pieces Translator::xor_of(Expr a, Expr b) {
  if (digits_ != Digits()) throw NoAutomaton("xor needs binary digits");
  const Track left = spare();
  const Track right = spare();
  const Track result = spare();
  const Automaton defined = with_value(with_value(is_xor(left, right, result), left, a), right, b);
  return {{defined, track_sum(result)}, {complement(for_some(defined, result)), {}}};
}

Automaton Translator::with_value(const Automaton& set, Track track, Expr number) {
  Automaton total = none();
  for (const auto& [guard, sum] : pieces(number)) {
    const Automaton is_value = without_spares(both(guard, is_zero(digits_, track_sum(track).add(sum, -1))), sum);
    total = either(total, for_some(both(set, is_value), track));
  }
  return total;
}

Automaton Translator::applied(const Automaton& set, const std::vector<Expr>& values, const Automaton& within) {
  Automaton renamed = set;
  renamed.tracks.clear();
  std::map<Track, Expr> pending;
  for (const Expr value : values) {
    // A value that is just what a variable's track holds is read from there, once.
    const Pieces& ways = pieces(value);
    const bool simple = ways.size() == 1 && ways[0].sum.parts.size() == 1 && ways[0].sum.constant == 0;
    const Track own = simple && ways[0].sum.parts.begin()->second == 1 ? ways[0].sum.parts.begin()->first : -1;
    const bool direct = own >= 0 && std::ranges::count(renamed.tracks, own) == 0;
    renamed.tracks.push_back(direct ? own : spare());
    if (!direct) pending[renamed.tracks.back()] = value;
  }
  Automaton result = both(renamed, within);
  for (const auto& [track, value] : pending) result = with_value(result, track, value);
  return result;
}

Automaton Translator::in_ranges(const std::vector<int>& variables) {
  Automaton set = all();
  for (const int variable : variables) {
    const Range range = exprs.variable(variable).range;
    const Sum value = pieces(exprs.read(variable))[0].sum;
    if (range.low) set = both(set, is_at_most_zero(digits_, Sum{{}, *range.low}.add(value, -1)));
    if (range.high) set = both(set, is_at_most_zero(digits_, Sum{{}, -*range.high}.add(value, 1)));
  }
  return set;
}

std::vector<Replacements> Translator::every_value(const std::vector<int>& variables) {
  constexpr std::size_t kMostCases = 4096;
  std::vector<Replacements> cases = few_cases(exprs, variables);
  for (const int variable : variables) {
    if (std::ranges::count(cases[0], variable, &Replacements::value_type::first) > 0) continue;
    const Range range = exprs.variable(variable).range;
    if (!range.whole) throw NoAutomaton("an automaton cannot read a real");
    const Expr natural = exprs.read(exprs.add_variable({exprs.variable(variable).name, {0, {}}}));
    for (const Replacements& earlier : std::exchange(cases, {})) {
      cases.emplace_back(earlier).emplace_back(variable, natural);
      if (range.low < Rational(0))
        cases.emplace_back(earlier).emplace_back(variable, exprs.minus(exprs.constant(-1), natural));
    }
    if (cases.size() > kMostCases) throw NoAutomaton("there are too many cases for an automaton");
  }
  return cases;
}

}  // namespace synth
