#include "encode/unroll_rules.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "base/budget.hpp"
#include "encode/gate_circuit.hpp"
#include "encode/lowering.hpp"

namespace synth {
namespace {

class Unroller {
 public:
  Unroller(const Rules& rules, Side endless, bool digits)
      : rules_(rules), endless_(endless), digits_(digits), out_{rules.exprs}, exprs_(out_.exprs) {}

  Unrolling run(const RulesStart& start, Count picks) {
    Visits visits = {{start.place, {kOne, {}}}};
    for (const auto& [variable, value] : start.values) visits[start.place].values[variable] = exprs_.constant(value);
    for (pick_ = 1; !visits.empty(); ++pick_) {
      for (const auto& [place, visit] : settled(std::exchange(visits, {}))) move(place, visit, pick_ <= picks, visits);
    }
    out_.hero_wins = exprs_.any(wins_);
    return std::move(out_);
  }

 private:
  /// When play is at a place, and with which values. By place.
  struct Visit {
    Expr active;
    std::map<int, Expr> values;
  };
  using Visits = std::map<PlaceId, Visit>;

  void join(Visits& visits, PlaceId place, const Visit& visit) {
    if (visit.active == kZero) return;
    const auto [entry, fresh] = visits.try_emplace(place, visit);
    if (fresh) return;
    for (const auto& [variable, value] : visit.values)
      entry->second.values[variable] = exprs_.choice(visit.active, value, entry->second.values[variable]);
    entry->second.active = exprs_.any({entry->second.active, visit.active});
  }

  Substitution values_of(const Visit& visit) {
    Substitution values(exprs_);
    for (const auto& [variable, value] : visit.values) values.bind(variable, value);
    return values;
  }

  /// After so many steps with no pick, play has come round. Nothing where a wide variable changes on the way.
  [[nodiscard]] std::optional<Count> steps_to_repeat() const {
    std::set<int> changed;
    double states = 0;
    for (const Place& place : std::span(rules_.places).subspan(1)) {
      if (place.cost() > 0) continue;
      ++states;
      for (const Exit& exit : place.exits) {
        for (const auto& update : exit.updates) {
          if (rules_.places[exit.place].cost() == 0) changed.insert(update.first);
        }
      }
    }
    for (const int variable : changed) states *= static_cast<double>(exprs_.variable(variable).values.size());
    const bool wide = states == 0 && !changed.empty();
    return wide || states >= kMostSteps ? std::nullopt : std::optional(static_cast<Count>(states) + 1);
  }

  /// Tests the endings, and makes the moves that are not counted, until every visit waits for a pick.
  Visits settled(Visits arriving) {
    Visits waiting;
    for (Count steps = 0; !arriving.empty(); ++steps) {
      if (steps == kMostSteps) {
        throw InputError(fmt::format("line {}: this loop has no pick, and no bound that can be written out",
                                     rules_.places[arriving.begin()->first].line));
      }
      for (auto& [index, visit] : std::exchange(arriving, {})) {
        Substitution values = values_of(visit);
        for (const Exit& ending : rules_.places[index].endings) leave(ending, values, visit.active, arriving);
        if (rules_.places[index].cost() > 0) {
          join(waiting, index, visit);
        } else if (!repeats_after_ || steps < *repeats_after_) {
          move(index, visit, true, arriving);
        } else if (endless_ == Side::kHero) {
          wins_.push_back(visit.active);
        }
      }
    }
    return waiting;
  }

  void leave(const Exit& exit, Substitution& values, Expr& active, Visits& next) {
    const Expr when = values(exit.when);
    Visit visit{exprs_.all({active, when}), {}};
    active = exprs_.all({active, exprs_.negation(when)});
    if (exit.end == End::kHero) wins_.push_back(visit.active);
    if (exit.end != End::kNone || visit.active == kZero) return;
    for (const int variable : rules_.places[exit.place].live) visit.values[variable] = values(exprs_.read(variable));
    for (const auto& [variable, value] : exit.updates) visit.values[variable] = values(value);
    join(next, exit.place, visit);
  }

  Expr choose(const Place& place, const Pick& pick, const Visit& visit) {
    Substitution values = values_of(visit);
    Range range = exprs_.variable(pick.variable).range;
    if (pick.low != kNoExpr) {
      const Range ends = exprs_.wholes_between(values(pick.low), values(pick.high));
      range.low = std::max(range.low, ends.low);
      if (ends.high && (!range.high || ends.high < range.high)) range.high = std::max(ends.high, range.low);
    }
    auto& choice =
        out_.choices.emplace_back(Unrolling::Choice{place.mover, pick_, exprs_.variable(pick.variable).name, range});
    if (digits_) return in_digits(exprs_, range, choice.variables);
    return exprs_.read(choice.variables.emplace_back(exprs_.add_variable({choice.name, range})));
  }

  /// A choice of the foe's that is not allowed is the hero's win. So she wins where he is stuck.
  void move(PlaceId index, Visit visit, bool has_picks, Visits& next) {
    poll();
    const Place& place = rules_.places[index];
    if (visit.active == kZero || (!has_picks && (place.mover == Side::kHero || rules_.stuck_counts))) return;
    std::vector<Expr> inside;
    for (const Pick& pick : place.picks) {
      const Expr value = choose(place, pick, visit);
      visit.values[pick.variable] = value;
      // The rules were simplified on the variable's range, which its digits may leave.
      const Range& range = exprs_.variable(pick.variable).range;
      if (range.high) inside.push_back(exprs_.at_most(value, exprs_.constant(*range.high)));
    }
    Substitution values = values_of(visit);
    const Expr legal = exprs_.all({exprs_.all(inside), values(place.legal)});
    const Expr faulty = exprs_.all({exprs_.all(inside), values(place.faulty)});
    if (place.mover == Side::kFoe)
      wins_.push_back(exprs_.all({visit.active, exprs_.negation(exprs_.any({legal, faulty}))}));
    Expr active = exprs_.all({visit.active, legal});
    for (const Exit& exit : place.exits) {
      if (has_picks) leave(exit, values, active, next);
    }
  }

  static constexpr Count kMostSteps = 5000;
  const Rules& rules_;
  Side endless_;
  bool digits_;
  Unrolling out_;
  Exprs& exprs_;
  std::optional<Count> repeats_after_ = steps_to_repeat();
  Count pick_ = 1;
  std::vector<Expr> wins_;
};

/// Copies the gates that depend on each block and on no later one, once for each value of the universal blocks so far.
class Expander {
 public:
  explicit Expander(const Formula& formula)
      : source_(formula), nodes_(formula.blocks.size() + 1), images_(formula.circuit.size(), Lit::kTrue) {
    std::vector<std::size_t> level(formula.circuit.size());
    for (std::size_t block = 0; block < formula.blocks.size(); ++block) {
      for (const Lit input : formula.blocks[block].inputs) level[node_of(input)] = block + 1;
    }
    for (int node = 2; node < formula.circuit.size(); ++node) {
      for (const Lit operand : formula.circuit.operands(node))
        level[node] = std::max(level[node], level[node_of(operand)]);
      if (!formula.circuit.operands(node).empty()) nodes_[level[node]].push_back(node);
    }
  }

  [[nodiscard]] double gates() const {
    double total = 0;
    for (std::size_t block = source_.blocks.size(); block-- > 0;) {
      const Formula::Block& inputs = source_.blocks[block];
      total = std::min(1e30, (total + 1 + static_cast<double>(nodes_[block + 1].size())) *
                                 (inputs.universal ? std::exp2(static_cast<double>(inputs.inputs.size())) : 1));
    }
    return total;
  }

  Formula build() {
    made_.output = from(0);
    return std::move(made_);
  }

 private:
  [[nodiscard]] Lit image(Lit lit) const { return negated(lit) ? ~images_[node_of(lit)] : images_[node_of(lit)]; }

  Lit from(std::size_t block) {
    for (const int node : nodes_[block]) {
      Lits operands;
      for (const Lit operand : source_.circuit.operands(node)) operands.push_back(image(operand));
      images_[node] = made_.circuit.all(std::move(operands));
    }
    if (block == source_.blocks.size()) return image(source_.output);
    const auto& [universal, inputs] = source_.blocks[block];
    Lits copies;
    for (Word value = 0; value < (universal ? Word{1} << inputs.size() : 1); ++value) {
      for (std::size_t bit = 0; bit < inputs.size(); ++bit)
        images_[node_of(inputs[bit])] = universal ? constant(((value >> bit) & 1) != 0) : made_.circuit.input();
      copies.push_back(from(block + 1));
    }
    return made_.circuit.all(std::move(copies));
  }

  const Formula& source_;
  std::vector<std::vector<int>> nodes_;
  Lits images_;
  Formula made_;
};

}  // namespace

Unrolling unroll(const Rules& rules, const RulesStart& start, Count picks, Side endless, bool digits) {
  return Unroller(rules, endless, digits).run(start, picks);
}

Formula boolean_formula(Unrolling unrolling, const Both<Side, std::string>& players) {
  std::vector<int> digits;
  for (const auto& choice : unrolling.choices)
    digits.insert(digits.end(), choice.variables.begin(), choice.variables.end());
  const Layout layout(unrolling.exprs, digits);
  Gates gates;
  Formula formula;
  GateCircuit circuit(gates, layout, formula.circuit);
  formula.notes.push_back({"A picked value is a number in binary, lowest bit first. A bit shown as - is free.", {}});
  formula.notes.push_back(
      {"It counts from the lowest value, or along a type's list. A fault counts against the first player named.", {}});
  for (const auto& choice : unrolling.choices) {
    Lits bits;
    for (const int digit : choice.variables)
      bits.insert(bits.end(), circuit.bits(digit).begin(), circuit.bits(digit).end());
    formula.blocks.push_back({choice.side == Side::kFoe, bits});
    formula.notes.push_back({fmt::format("pick {} by {}, {} from {}:", choice.pick, players[choice.side], choice.name,
                                         choice.range.low->text()),
                             bits});
  }
  formula.output = circuit(Lowering(unrolling.exprs, layout, gates).truth(unrolling.hero_wins));
  return formula;
}

Blueprint without_universals(const Formula& formula) {
  return {Expander(formula).gates(), [&] { return Expander(formula).build(); }};
}

}  // namespace synth
