// A finite compiled game in Lean. The strategy is listed state by state, so the kernel needs only the rules as written.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "base/budget.hpp"
#include "export/lean/export.hpp"
#include "export/lean/game_text.hpp"
#include "export/lean/sources.hpp"
#include "export/lean/table.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/regions/counter.hpp"
#include "strategy/cursor.hpp"

namespace synth {
namespace {

/// A place, and the values of its fields.
using ListedState = std::pair<int, Values>;

struct ListedMove {
  /// A state leads only to those of lower rank, if play must end.
  Count rank = 0;
  mpz_class digits;
};

mpz_class whole_number(const Rational& value) { return mpz_class(value.text()); }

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
  /// `counts` says that the last field of each state is the picks that are left.
  StateLister(const CompiledGame& game, const Proof& proof, const Rules& rules, bool counts, bool must_end)
      : bound_(game.rules(), proof),
        turns_(bound_.binding),
        exprs_(game.rules().exprs),
        counts_(counts),
        must_end_(must_end) {
    for (const Place& place : rules.places) {
      std::vector<Expr> tests = {place.legal, place.faulty};
      std::vector<Expr> effects;
      for (const Exit& exit : joined(place.endings, place.exits)) {
        effects.push_back(exit.when);
        for (const auto& update : exit.updates) effects.push_back(update.second);
      }
      costs_.emplace_back(operations_in(rules.exprs, tests),
                          operations_in(rules.exprs, effects) + (6.0 * static_cast<double>(place.live.size())) + 30);
    }
  }

  std::map<ListedState, ListedMove> list() {
    waiting_.push_back({RulesCursor(bound_, turns_), 0, {}, bound_.proof.bound});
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
    int place = 0;
    Assignment values;
    Count picks = 0;
  };

  [[nodiscard]] const Place& place_of(const Visit& at) const { return bound_.binding.rules.places[at.place]; }

  Substitution known(const Assignment& values) {
    Substitution now(exprs_);
    for (const auto& [variable, value] : values) now.bind(variable, exprs_.constant(value));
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
    move.rank = must_end_ ? std::ssize(listed_) : 0;
    listed_.emplace(std::move(state), std::move(move));
  }

  /// Makes the winner's move, or each of the loser's. Returns the digits of the winner's picks.
  mpz_class play(const Visit& at, std::vector<Visit>& next) {
    const Place& place = place_of(at);
    const Turns::Turn& turn = at.cursor.turn();
    const bool chooses = !place.picks.empty() && place.mover == bound_.proof.winner;
    const auto winning = at.cursor.winning_step();
    mpz_class digits;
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
    constexpr Count kMostOperations = 3'000'000;
    poll();
    require_fits_lean(spent_ += operations, kMostOperations, "operations");
  }

  BoundProof bound_;
  Turns turns_;
  Exprs exprs_;
  bool counts_;
  bool must_end_;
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
      for (std::size_t i = 0; const Rational& value : state.second) {
        if (i == digits.size()) digits.push_back({value, value, 1});
        Digit& digit = digits[i++];
        digit = {std::min(digit.low, value), std::max(digit.high, value), gcd(digit.step, value)};
      }
    }
    for (int place = 0; place < places; ++place) {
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
      number = (number * digit.size()) + whole_number((state.second[i] - digit.low) / digit.step);
    }
    return (number * digits_.size()) + state.first;
  }

  /// The first two fields of a `Strategy`.
  std::string functions() {
    std::string code = "  code := fun\n";
    std::string decode = fmt::format("  decode := fun _key => match Nat.mod _key {} with\n", digits_.size());
    for (int place = 0; place < std::ssize(digits_); ++place) {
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
    [[nodiscard]] mpz_class size() const { return whole_number(((high - low) / step) + 1); }
  };

  /// From a field to its digit, and back.
  static std::pair<std::string, std::string> conversions(const PhraseNode& name, const Digit& digit,
                                                         const std::string& number) {
    if (name.sort == Sort::kTruth)
      return {fmt::format("(Bool.toNat {})", name.text), fmt::format("(Nat.beq {} 1)", number)};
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

std::string lean_of(const CompiledGame& game, Proofs proofs) {
  constexpr std::size_t kStatesInTheorem = 64;
  Count most = 0;
  for (const auto& proof : proofs) most = std::max(most, proof->bound);
  const bool counts = most < kEver;
  std::erase_if(proofs, [&](const auto& proof) { return !counts && proof->bound < kEver; });
  Rules rules = game.rules();
  rules.endless = rules.endless_at(most);
  if (counts) {
    rules.places[0].live = {rules.exprs.add_variable({"depth", {0, Rational::of(most)}})};
    count_picks(rules, most, rules.exprs.read(rules.places[0].live[0]));
  }
  GameText text(rules, true);
  std::string file = std::string(lean_source("turns")) + game_heading(game) + text.definitions() +
                     lean_sources({"turns_facts", "tables", "finite"}) + std::string(kCertificateHeading);
  std::vector<LeanClaim> claims;
  for (const auto& proof : proofs) {
    const bool must_end = proof->winner != rules.endless;
    const auto states = StateLister(game, *proof, rules, counts, must_end).list();
    StateCodes codes(text, static_cast<int>(rules.places.size()), states);
    const std::string name = std::string(lean_side(proof->winner).substr(1)) + "Strategy";
    LeanTable table{name + "Table", "(Nat × Nat)"};
    for (const auto& [state, move] : states)
      table.rows[codes.code(state)] = fmt::format("{}, {}", move.rank, move.digits.get_str());
    const std::string start = counts ? fmt::format("(.start {})", proof->bound) : ".start";
    file += fmt::format("{}\nnoncomputable def {} : Strategy State where\n{}  table := {}\n\n{}", table.definitions(),
                        name, codes.functions(), table.name,
                        table.theorems(fmt::format("{}.keeps rules {} {}", name, lean_side(proof->winner), must_end),
                                       kStatesInTheorem));
    file += fmt::format(
        "theorem {0}_succeeds : {1} rules {2} {3} :=\n  Strategy.{4} (strategy := {0}) {5}_holds (by decide "
        "+kernel)\n\n",
        name, must_end ? "Wins" : "HoldsOut", lean_side(proof->winner), start, must_end ? "wins" : "holdsOut",
        table.name);
    const std::string claim =
        fmt::format("{} rules .hero {}", rules.endless == Side::kHero ? "HoldsOut" : "Wins", start);
    claims.push_back(proof->winner == Side::kHero ? LeanClaim{claim, name + "_succeeds"}
                                                  : LeanClaim{"¬ " + claim, name + "_succeeds.excludes"});
  }
  return file + lean_result(claims);
}

}  // namespace synth
