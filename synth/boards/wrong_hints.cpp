#include "synth/boards/wrong_hints.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace synth::boards {
namespace {

/// The game in which one side must follow the hints of one line.
class BoundGame {
 public:
  BoundGame(Workshop& shop, const CompiledGame& game, Side side, int line)
      : shop_(shop), calculator_(shop.calculator), game_(game), side_(side), line_(line) {}

  using Line = std::vector<std::string>;

  /// Moves that beat him, or nothing. A position that comes again counts as his, so that no hint is wrongly blamed.
  std::optional<Line> refutation(Position at, Numbers rank = {}) {
    if (at.is_over()) return at.end == win_of(side_) ? std::nullopt : std::optional(Line());
    std::optional<Numbers> told;
    for (const Hint& hint : calculator_.place(at).hints) {
      if (hint.line != line_ || (hint.kind != Hint::Kind::kFalls && hint.side != side_)) continue;
      Numbers values;
      for (const Expr term : hint.terms) values.push_back(calculator_.value(at, term));
      if (hint.kind == Hint::Kind::kKeeps && depth_ > 0 && values[0] == 0) return Line();
      if (hint.kind == Hint::Kind::kFalls && !rank.empty() && values >= rank) return Line();
      if (hint.kind == Hint::Kind::kFalls && depth_ > 0) rank = values;
      if (hint.kind == Hint::Kind::kPlays) told = values;
    }
    const auto [entry, fresh] = known_.try_emplace(joined(key_of(at), rank));
    if (fresh) entry->second = after_each_move(at, rank, told);
    return entry->second;
  }

 private:
  std::optional<Line> after_each_move(Position& at, const Numbers& rank, const std::optional<Numbers>& told) {
    constexpr int kMostDepth = 200;
    if (depth_ == kMostDepth) return std::nullopt;
    const bool is_his = calculator_.place(at).mover == side_;
    if (told && !calculator_.is_legal(at, *told)) return Line();
    std::optional<Line> longest = is_his ? std::optional(Line()) : std::nullopt;
    for (const Numbers& move : told ? std::vector<Numbers>{*told} : calculator_.moves(at)) {
      ++depth_;
      std::optional<Line> line = refutation(calculator_.after(at, move), rank);
      --depth_;
      if (line) line->insert(line->begin(), move_words(calculator_.place(at), move));
      if (line.has_value() != is_his) return line;
      if (line && line->size() > longest.value().size()) longest = line;
    }
    return longest;
  }

  [[nodiscard]] Numbers key_of(const Position& at) const {
    Numbers key = {static_cast<double>(at.place)};
    for (const int variable : shop_.rules.places[at.place].live) {
      key.push_back(variable < std::ssize(at.values) ? at.values[variable] : 0);
      for (const auto& [array, grid] : at.grids) {
        if (array == variable) key = joined(std::move(key), grid->cells);
      }
    }
    return key;
  }

  [[nodiscard]] std::string move_words(const Place& place, const Numbers& move) const {
    std::vector<std::string> words;
    for (const Pick& pick : place.picks) words.push_back(pick.spell(Rational::of(std::llround(move[words.size()]))));
    return fmt::format("{} {}", game_.player(place.mover), fmt::join(words, ","));
  }

  Workshop& shop_;
  Calculator& calculator_;
  const CompiledGame& game_;
  Side side_;
  int line_;
  int depth_ = 0;
  std::map<Numbers, std::optional<Line>> known_;
};

std::optional<std::string> warning_for(Workshop& shop, const CompiledGame& game, Both<Side, Expr> wins, int line) {
  constexpr std::size_t kMostSizes = 12;
  std::vector<Size> sizes = shop.sizes_where(kOne);
  sizes.resize(std::min(sizes.size(), kMostSizes));
  for (const Size& size : sizes) {
    for (const Side side : {Side::kHero, Side::kFoe}) {
      Position start = shop.start(size);
      if (!shop.calculator.holds(start, wins[side])) continue;
      const auto moves = BoundGame(shop, game, side, line).refutation(start);
      if (!moves) continue;
      return printable(fmt::format("the hint of line {} is wrong: with {}, {} wins, but not by following it{}{}", line,
                                   size_words(shop.rules, size.values), game.player(side),
                                   moves->empty() ? "" : ". It fails after the picks: ", fmt::join(*moves, "; ")));
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> wrong_hints(Workshop& shop, const CompiledGame& game, Both<Side, Expr> wins) {
  constexpr Count kStepsForAHint = 20'000'000;
  std::set<int> lines;
  for (const Place& place : shop.rules.places) {
    for (const Hint& hint : place.hints) lines.insert(hint.line);
  }
  std::vector<std::string> warnings;
  for (const int line : lines) {
    shop.ends_within(kStepsForAHint, [&] {
      if (const auto warning = warning_for(shop, game, wins, line)) warnings.push_back(*warning);
    });
  }
  return warnings;
}

std::string size_words(const Rules& rules, const Numbers& size) {
  std::vector<std::string> words;
  for (const int variable : rules.parameters)
    words.push_back(fmt::format("{} = {}", rules.exprs.variable(variable).name, std::llround(size[words.size()])));
  return fmt::format("{}", fmt::join(words, ", "));
}

}  // namespace synth::boards
