// A positional game in Lean. The checker there has no counting rules, so the strategy is walked again, and put into
// lemmas that rest on single moves alone.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>
#include <set>

#include "base/budget.hpp"
#include "export/lean/export.hpp"
#include "export/lean/line.hpp"
#include "export/lean/sources.hpp"
#include "export/lean/table.hpp"

namespace synth {
namespace {

class ZoneWriter {
 public:
  ZoneWriter(const Positional& game, const Proof& proof)
      : rules_(*game.rules),
        cells_(rules_.cells.size()),
        length_(with_bound(game, proof.bound).length()),
        side_(proof.winner),
        winner_(game.colour(side_)),
        neighbours_(rules_.path.neighbours(cells_)),
        line_(game, proof),
        known_(length_ + 1),
        table_{side_ == Side::kHero ? "heroTable" : "foeTable", "Why"} {}

  /// Ends with a theorem named after the table.
  std::string write(const std::string& start) {
    const auto referee = line_.replay();
    std::set<std::string> roots;
    Move first = kFirstMove;
    if (!referee->winner() && referee->mover() == side_) {
      first = line_.add_winning_move();
      roots.insert(key_of(prove()).get_str());
    } else if (!referee->winner()) {
      for (const Move move : referee->moves()) {
        line_.moves = {move};
        roots.insert(key_of(prove()).get_str());
      }
    }
    constexpr std::size_t kRowsInTheorem = 200;
    return table_.definitions() +
           table_.theorems(fmt::format("lemmaHolds (schedule.take {}) {} {}", length_, table_.name, lean_side(side_)),
                           kRowsInTheorem) +
           fmt::format(
               "theorem {0}_wins : Wins rules {1} {2} :=\n  wins_by_lemmas {0}_holds [{3}] {4} (by decide +kernel)\n\n",
               table_.name, lean_side(side_), start, fmt::join(roots, ", "), first);
  }

 private:
  /// The winner wins where he has all of `mine`, and the loser has nothing outside `theirs`.
  struct Zones {
    int ply;
    Bits mine;
    Bits theirs;
  };

  [[nodiscard]] mpz_class key_of(const Zones& zones) const {
    return as_number(zones.mine) + (as_number(zones.theirs) << cells_) +
           (mpz_class(length_ - zones.ply) << (2UL * cells_));
  }

  /// A lemma for the position at the end of the line.
  Zones prove() {
    constexpr Count kMostLemmas = 12'000;
    poll();
    const int ply = static_cast<int>(line_.moves.size());
    Zones now{ply, rules_.initial_stones(winner_), rules_.initial_stones(other(winner_))};
    for (int i = 0; i < ply; ++i)
      (rules_.turns[i] == winner_ ? now.mine : now.theirs).set(static_cast<Cell>(line_.moves[i]));
    for (const Zones& zones : known_[ply]) {
      if (zones.mine.subset_of(now.mine) && now.theirs.subset_of(zones.theirs)) return zones;
    }
    const bool over = ply == length_ || rules_.has_won(winner_, now.mine);
    std::string why = over ? widen_ending(now) : (rules_.turns[ply] == winner_ ? widen_move(now) : widen_answers(now));
    table_.rows[key_of(now)] = std::move(why);
    require_fits_lean(static_cast<double>(table_.rows.size()), kMostLemmas, "lemmas");
    return known_[ply].emplace_back(now);
  }

  // These turn a position into a lemma, and return its reason.

  std::string widen_move(Zones& now) {
    const auto cell = static_cast<Cell>(line_.add_winning_move());
    const Zones next = prove();
    line_.moves.pop_back();
    now = {now.ply, next.mine, next.theirs};
    now.mine.reset(cell);
    now.theirs.reset(cell);
    return fmt::format(".move {} {}", cell, key_of(next).get_str());
  }

  std::string widen_answers(Zones& now) {
    const Bits free = Bits::full(cells_) - now.mine - now.theirs;
    std::vector<Zones> answers;
    for (Bits open = free; open.any(); line_.moves.pop_back()) {
      line_.moves.push_back(Move{open.first()});
      open -= answers.emplace_back(prove()).theirs;
    }
    std::vector<std::string> links;
    Bits open = Bits::full(cells_);
    now = {now.ply, Bits(cells_), open};
    for (const Zones& next : std::views::reverse(answers)) {
      if (!(open & free & next.theirs).any()) continue;
      open -= next.theirs;
      now.mine |= next.mine;
      now.theirs &= next.theirs;
      links.push_back(key_of(next).get_str());
    }
    now.mine |= open;
    return fmt::format(".answers [{}]", fmt::join(links, ", "));
  }

  std::string widen_ending(Zones& now) {
    // The loser is granted the free cells first, and the winner's oldest stones last.
    std::vector<Cell> cells = (Bits::full(cells_) - now.mine - now.theirs).members();
    for (const Move move : std::views::reverse(line_.moves)) cells.push_back(static_cast<Cell>(move));
    cells = joined(std::move(cells), rules_.initial[winner_]);
    const bool needs_stones = side_ == Side::kHero || now.ply < length_;
    for (const Cell cell : cells) {
      if (!now.mine.test(cell)) continue;
      now.mine.reset(cell);
      if (needs_stones && !rules_.has_won(winner_, now.mine)) now.mine.set(cell);
    }
    for (const Cell cell : cells) {
      if (now.mine.test(cell)) continue;
      now.theirs.set(cell);
      if (rules_.has_won(other(winner_), now.theirs)) now.theirs.reset(cell);
    }
    Bits fence(cells_);
    for (const auto& entry : paths_through(now.theirs)) fence.set(entry.first);
    std::vector<Cell> path;
    const std::map<Cell, Cell> before = paths_through(now.mine);
    const auto last = std::ranges::find_if(rules_.path.end, [&](Cell cell) { return before.contains(cell); });
    for (Cell cell = last == rules_.path.end.end() ? kPass : *last; cell != kPass; cell = before.at(cell))
      path.push_back(cell);
    return fmt::format(".over [{}] {}", fmt::join(path, ", "), lean_mask(fence));
  }

  /// The stones that are joined to the first border, each with the one before it.
  [[nodiscard]] std::map<Cell, Cell> paths_through(const Bits& stones) const {
    std::map<Cell, Cell> before;
    std::vector<Cell> order;
    const auto visit = [&](const std::vector<Cell>& cells, Cell from) {
      for (const Cell cell : cells) {
        if (stones.test(cell) && before.emplace(cell, from).second) order.push_back(cell);
      }
    };
    visit(rules_.path.start, kPass);
    for (std::size_t done = 0; done < order.size();) {
      const Cell cell = order[done++];
      visit(neighbours_[cell], cell);
    }
    return before;
  }

  const PositionalRules& rules_;
  int cells_;
  int length_;
  Side side_;
  Colour winner_;
  std::vector<std::vector<Cell>> neighbours_;
  StrategyLine line_;
  std::vector<std::vector<Zones>> known_;
  LeanTable table_;
};

std::string positional_sets(const PositionalRules& rules, Colour colour) {
  std::vector<std::span<const Cell>> sets;
  rules.sets[colour].for_each([&](std::span<const Cell> set) { sets.push_back(set); });
  if (colour == Colour::kBlack && rules.path.joined) sets.emplace_back();
  return fmt::format("{}", sets);
}

std::string positional_game(const Positional& game) {
  constexpr Count kMostMentions = 4000;
  const PositionalRules& rules = *game.rules;
  require_fits_lean(
      static_cast<double>(rules.sets[Colour::kBlack].total_cells() + rules.sets[Colour::kWhite].total_cells() +
                          (2 * rules.path.edges.size()) + rules.cells.size()),
      kMostMentions, "numbers for its board");
  std::string names;
  for (Cell cell = 0; cell < rules.cells.size(); ++cell)
    names += fmt::format(" {}={}", cell, printable(rules.cells[cell]));
  std::vector<std::string_view> turns;
  for (int ply = 0; ply < rules.length(); ++ply) turns.push_back(lean_side(game.side(rules.turns[ply])));
  return fmt::format(
      "\n/-! ## The game. The hero is {}. -/\n\n-- The cells:{}\ndef cells : Nat := {}\n\n"
      "/-- Whose stone each is. -/\ndef schedule : List Side := [{}]\n\n"
      "def sets : Side → List (List Nat)\n  | .hero => {}\n  | .foe => {}\n\ndef pathOwner : Side := {}\n"
      "def firstBorder : List Nat := {}\ndef lastBorder : List Nat := {}\ndef neighbours : List (List Nat) := {}\n{}\n"
      "/-- The start, with play cut off after so many stones. -/\n"
      "def start (stones : Nat) : State := ⟨schedule.take stones, {}, fun | .hero => {} | .foe => {}⟩\n",
      name_of(game.hero), names, rules.cells.size(), fmt::join(turns, ", "), positional_sets(rules, game.hero),
      positional_sets(rules, other(game.hero)), lean_side(game.side(Colour::kBlack)), rules.path.start, rules.path.end,
      rules.path.edges.empty() ? std::vector<std::vector<Cell>>() : rules.path.neighbours(rules.cells.size()),
      lean_sources({"positional_rules"}), rules.first_moves, rules.initial_stones(game.hero).members(),
      rules.initial_stones(other(game.hero)).members());
}

}  // namespace

std::string lean_of(const Positional& game, const Proofs& proofs) {
  std::string text = std::string(lean_source("turns")) + positional_game(game) +
                     lean_sources({"turns_facts", "tables", "states", "positional_checker"}) +
                     std::string(kCertificateHeading);
  std::vector<LeanClaim> claims;
  for (const auto& proof : proofs) {
    const std::string start = fmt::format("(start {})", proof->bound);
    text += ZoneWriter(game, *proof).write(start);
    claims.push_back(proof->winner == Side::kHero
                         ? LeanClaim{"Wins rules .hero " + start, "heroTable_wins"}
                         : LeanClaim{"¬ Wins rules .hero " + start, "foeTable_wins.holdsOut.excludes"});
  }
  return text + lean_result(claims);
}

}  // namespace synth
