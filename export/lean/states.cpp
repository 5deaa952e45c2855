// A finite compiled game in Lean. The strategy is listed state by state, so the kernel needs only the rules as written.
#include "export/lean/states.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <ranges>
#include <set>

#include "base/budget.hpp"
#include "export/lean/finite.hpp"
#include "export/lean/table.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/rules/multiset.hpp"
#include "strategy/cursor.hpp"

namespace synth {
namespace {

/// About how many operations it takes to evaluate these.
double operations_in(const Exprs& exprs, std::vector<Expr> todo) {
  std::set<Expr> seen;
  double operations = 1;
  while (!todo.empty()) {
    const Expr expr = todo.back();
    todo.pop_back();
    if (!seen.insert(expr).second) continue;
    const std::vector<Expr>& parts = exprs.operands(expr);
    // Only one entry of a selection is evaluated.
    const std::size_t used = exprs.op(expr) == Op::kSelect ? 3 : parts.size();
    operations += static_cast<double>(parts.size());
    todo.insert(todo.end(), parts.begin(), parts.begin() + static_cast<std::ptrdiff_t>(std::min(used, parts.size())));
  }
  return operations;
}

class StateLister {
 public:
  StateLister(const FiniteTask& task, Count most_operations)
      : bound_(task.game.rules(), task.proof),
        turns_(bound_.binding),
        exprs_(task.game.rules().exprs),
        counts_(task.counts),
        must_end_(task.must_end),
        most_operations_(most_operations) {
    const Rules& rules = task.rules;
    for (Expr expr = 0; expr < exprs_.size(); ++expr) {
      if (exprs_.op(expr) == Op::kIsPrime) tested_for_primes_.push_back(exprs_.operands(expr)[0]);
    }
    for (const Place& place : rules.places) costs_.push_back(move_costs(rules.exprs, place));
  }

  [[nodiscard]] double spent() const { return spent_; }

  std::map<ListedState, ListedMove> list() {
    waiting_.push_back({RulesCursor(bound_, turns_), kStartPlace, {}, bound_.proof.bound});
    while (!waiting_.empty()) {
      const Visit next = std::move(waiting_.back());
      waiting_.pop_back();
      visit(next, 0);
    }
    return std::move(listed_);
  }

 private:
  /// A state, and the lemma that holds it.
  struct Visit {
    RulesCursor cursor;
    PlaceId place = kStartPlace;
    Assignment values;
    Count picks = 0;
  };

  [[nodiscard]] const Place& place_of(const Visit& at) const { return bound_.binding.rules.places[at.place]; }

  Substitution known(const Assignment& values) {
    Substitution now(exprs_);
    for (const auto& [variable, value] : values) now.bind(variable, exprs_.constant(value));
    // Lean tries each divisor up to the square root.
    for (const Expr tested : tested_for_primes_) {
      if (const Expr number = now(tested); exprs_.is_constant(number))
        spend(10 * std::sqrt(exprs_.value(number).magnitude().approximate()));
    }
    return now;
  }

  /// Where play must end, a state is listed after all that it leads to. It may be met again on the way, under an
  /// earlier lemma, and then that visit's move stands.
  void visit(const Visit& at, int depth) {
    constexpr Count kLongestPlay = 5000;
    require_fits_lean(depth, kLongestPlay, "moves in one play");
    ListedState state{at.place, {}};
    for (const int variable : place_of(at).live) state.second.push_back(at.values.at(variable));
    if (counts_) state.second.push_back(Rational::of(at.picks));
    if (listed_.contains(state)) return;
    spend(costs_[at.place].second);
    std::vector<Visit> next;
    ListedMove move;
    Substitution now = known(at.values);
    const bool ends = std::ranges::any_of(place_of(at).endings, [&](const Exit& end) { return now(end.when) == kOne; });
    if (!ends && at.cursor.lemma() != kSettled) move.digits = play(at, next);
    for (Visit& after : next) {
      if (must_end_) {
        visit(after, depth + 1);
      } else {
        waiting_.push_back(std::move(after));
      }
    }
    move.rank = must_end_ ? listed_.size() : 0;
    listed_.emplace(std::move(state), std::move(move));
  }

  /// A pick from a list has a step for each member, but Lean tries each number from the least to the greatest.
  double gaps_in(const std::vector<Pick>& picks, const Assignment& values) {
    double numbers = 0;
    for (const Pick& pick : picks) {
      if (pick.among == kNoExpr) continue;
      const Expr width = known(values)(exprs_.minus(pick.high, pick.low));
      numbers += std::max(exprs_.range(width).high.value_or(0).approximate(), 0.0);
    }
    return numbers;
  }

  /// Makes the winner's move, or each of the loser's. Returns the digits of the winner's picks.
  mpz_class play(const Visit& at, std::vector<Visit>& next) {
    const Place& place = place_of(at);
    const Turns::Turn& turn = at.cursor.turn();
    const bool chooses = !place.picks.empty() && place.mover == bound_.proof.winner;
    const auto winning = at.cursor.winning_step();
    mpz_class digits;
    if (!chooses) spend(costs_[at.place].first * gaps_in(place.picks, at.values));
    for (int step = 0; step < std::ssize(at.cursor.steps()); ++step) {
      if (chooses && step != winning) continue;
      spend(costs_[at.place].first);
      Visit after = at;
      after.cursor.advance(step);
      const Values& picked = at.cursor.steps()[step].picked;
      for (std::size_t i = 0; i < picked.size(); ++i) after.values[place.picks[turn.first + i].variable] = picked[i];
      Substitution now = known(after.values);
      if (turn.partial() && after.cursor.lemma() != kSettled) digits = play(after, next);
      if (!turn.partial() && now(place.legal) == kOne) finish_move(std::move(after), now, next);
      for (std::size_t i = picked.size(); chooses && i-- > 0;) {
        const Pick& pick = place.picks[turn.first + i];
        const Rational low = exprs_.value(now(pick.low));
        digits = (digits * whole_number(exprs_.value(now(pick.high)) - low + 1)) + whole_number(picked[i] - low);
      }
    }
    return digits;
  }

  void finish_move(Visit at, Substitution& now, std::vector<Visit>& next) {
    const Place& place = place_of(at);
    spend(costs_[at.place].second);
    const Exit& exit = *std::ranges::find(place.exits, kOne, [&](const Exit& one) { return now(one.when); });
    at.picks -= counts_ ? place.cost() : 0;
    if (exit.end != End::kNone || at.picks < 0) return;
    for (const auto& [variable, value] : exit.updates) at.values[variable] = exprs_.value(now(value));
    at.place = exit.place;
    std::erase_if(at.values,
                  [&](const auto& entry) { return !std::ranges::binary_search(place_of(at).live, entry.first); });
    next.push_back(std::move(at));
  }

  void spend(double operations) {
    poll();
    require_fits_lean(spent_ += operations, most_operations_, "operations");
  }

  BoundProof bound_;
  Turns turns_;
  Exprs exprs_;
  bool counts_;
  bool must_end_;
  Count most_operations_;
  std::vector<Expr> tested_for_primes_;
  /// By place: of testing a move, and of making one.
  std::vector<std::pair<double, double>> costs_;
  double spent_ = 0;
  std::vector<Visit> waiting_;
  std::map<ListedState, ListedMove> listed_;
};

/// Numbers the states of a list: the place is the lowest digit, and each field is another.
class StateCodes {
 public:
  StateCodes(GameText& text, int places, const std::map<ListedState, ListedMove>& states)
      : text_(text), digits_(places) {
    for (const auto& [state, move] : states) {
      std::vector<Digit>& digits = digits_[state.first];
      const std::vector<int> fields = text.fields(state.first);
      for (std::size_t i = 0; const Rational& value : state.second) {
        const bool is_multiset = text.sort_of(fields[i]) == Sort::kMultiset;
        if (i == digits.size()) digits.push_back(is_multiset ? Digit{0, 0, 1} : Digit{value, value, 1});
        Digit& digit = digits[i++];
        const Values members = is_multiset ? members_of(value) : Values{value};
        for (const Rational& one : members) digit.admit(one);
        if (is_multiset) digit.members = std::max(digit.members.value_or(0), members.size());
      }
    }
    for (PlaceId place = kStartPlace; place < places; ++place) {
      const std::vector<int> fields = text.fields(place);
      digits_[place].resize(fields.size(), {0, 0, 1});
      for (std::size_t i = 0; i < fields.size(); ++i) {
        if (text.sort_of(fields[i]) == Sort::kTruth) digits_[place][i] = {0, 1, 1};
      }
    }
  }

  [[nodiscard]] mpz_class code(const ListedState& state) const {
    mpz_class number;
    for (std::size_t i = state.second.size(); i-- > 0;) {
      const Digit& digit = digits_[state.first][i];
      number = (number * digit.size()) + digit.of(state.second[i]);
    }
    return (number * digits_.size()) + state.first;
  }

  /// The first two fields of a `Strategy`.
  std::string functions() {
    std::string code = "  code := fun\n";
    std::string decode = fmt::format("  decode := fun _key => match Nat.mod _key {} with\n", digits_.size());
    for (PlaceId place = kStartPlace; place < std::ssize(digits_); ++place) {
      const std::vector<int> fields = text_.fields(place);
      std::string sum = std::to_string(place);
      decode += fmt::format("    | {} => .{}", place + 1 == std::ssize(digits_) ? "_" : sum, text_.place_name(place));
      mpz_class weight = digits_.size();
      for (std::size_t i = 0; const Digit& digit : digits_[place]) {
        const Phrase& name = text_.names().at(fields[i++]);
        const auto [to, from] =
            conversions(*name, digit, fmt::format("(digit _key {} {})", weight.get_str(), digit.size().get_str()));
        sum = fmt::format("Nat.add ({}) (Nat.mul {} {})", sum, weight.get_str(), to);
        decode += " " + from;
        weight *= digit.size();
      }
      code += fmt::format("    | .{}{} => {}\n", text_.place_name(place), text_.arguments(fields), sum);
      decode += '\n';
    }
    return code + decode;
  }

 private:
  struct Digit {
    Rational low;
    Rational high;
    Rational step;
    /// Of a multiset: the most members that it has. Each is a digit from 1 on, in the base `values() + 1`.
    std::optional<std::size_t> members;

    void admit(const Rational& value) {
      *this = {std::min(low, value), std::max(high, value), gcd(step, value), members};
    }
    [[nodiscard]] mpz_class values() const { return whole_number(((high - low) / step) + 1); }

    [[nodiscard]] mpz_class size() const {
      mpz_class all = members ? 1 : values();
      for (std::size_t i = 0; i < members.value_or(0); ++i) all *= values() + 1;
      return all;
    }

    [[nodiscard]] mpz_class of(const Rational& value) const {
      if (!members) return whole_number((value - low) / step);
      const Values all = members_of(value);
      mpz_class number;
      for (const Rational& one : std::views::reverse(all))
        number = (number * (values() + 1)) + whole_number(one - low + 1);
      return number;
    }
  };

  /// From a field to its digit, and back.
  static std::pair<std::string, std::string> conversions(const PhraseNode& name, const Digit& digit,
                                                         const std::string& number) {
    if (name.sort == Sort::kTruth)
      return {fmt::format("(Bool.toNat {})", name.text), fmt::format("(Nat.beq {} 1)", number)};
    if (name.sort == Sort::kMultiset) {
      const std::string layout = fmt::format("({}) {}", digit.low.text(), mpz_class(digit.values() + 1).get_str());
      return {fmt::format("(codeOfList {} {})", layout, name.text),
              fmt::format("(listOfCode {} {} {})", layout, digit.members.value_or(0), number)};
    }
    if (name.sort == Sort::kReal) {
      return {fmt::format("(({} - ({})) / ({})).floor.toNat", name.text, digit.low.text(), digit.step.text()),
              fmt::format("({} + {} * (Nat.cast {} : Rat))", digit.low.text(), digit.step.text(), number)};
    }
    if (digit.low == 0) return {fmt::format("(Int.toNat {})", name.text), fmt::format("(Int.ofNat {})", number)};
    return {fmt::format("(Int.toNat ({} - ({})))", name.text, digit.low.text()),
            fmt::format("({} + Int.ofNat {})", digit.low.text(), number)};
  }

  GameText& text_;
  /// By place and field.
  std::vector<std::vector<Digit>> digits_;
};

}  // namespace

mpz_class whole_number(const Rational& value) { return mpz_class(value.text()); }

std::pair<double, double> move_costs(const Exprs& exprs, const Place& place) {
  std::vector<Expr> effects;
  for (const Exit& exit : joined(place.endings, place.exits)) {
    effects.push_back(exit.when);
    for (const auto& update : exit.updates) effects.push_back(update.second);
  }
  return {operations_in(exprs, {place.legal, place.faulty}),
          operations_in(exprs, effects) + (6.0 * static_cast<double>(place.live.size())) + 30};
}

std::string strategy_text(GameText& text, int places, const std::map<ListedState, ListedMove>& states,
                          const std::string& name, const std::string& test, std::size_t states_in_theorem) {
  StateCodes codes(text, places, states);
  LeanTable table{name + "Table", "(Nat × Nat)"};
  for (const auto& [state, move] : states)
    table.rows[codes.code(state)] = fmt::format("{}, {}", move.rank.get_str(), move.digits.get_str());
  return fmt::format("{}\nnoncomputable def {} : Strategy State where\n{}  table := {}\n\n{}", table.definitions(),
                     name, codes.functions(), table.name, table.theorems(name + '.' + test, states_in_theorem));
}

FiniteProof lean_by_states(const FiniteTask& task, Count most_operations) {
  constexpr double kNativeOperationsInSecond = 200'000;
  StateLister lister(task, most_operations);
  const auto states = lister.list();
  const std::string_view side = lean_side(task.proof.winner);
  const std::string name = std::string(side.substr(1)) + "Strategy";
  std::string text = strategy_text(task.text, static_cast<int>(task.rules.places.size()), states, name,
                                   fmt::format("keeps rules {} {}", side, task.must_end),
                                   task.native ? states.size() : kStatesInTheorem);
  text = replaced(text, lean_tactic(false), lean_tactic(task.native));
  return {{text, lister.spent() / (task.native ? kNativeOperationsInSecond : kOperationsInSecond)},
          fmt::format("Strategy.{} (strategy := {}) {}Table_holds (by decide +kernel)",
                      task.must_end ? "wins" : "holdsOut", name, name),
          {"states"}};
}

}  // namespace synth
