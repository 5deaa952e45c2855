// A positional game as its file gives it: two players take cells in turn, each after a set of their own.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kernel/games/game.hpp"
#include "kernel/games/graph.hpp"

namespace synth {

enum class Colour : std::uint8_t { kBlack, kWhite };

constexpr Colour other(Colour colour) { return colour == Colour::kBlack ? Colour::kWhite : Colour::kBlack; }
constexpr std::string_view name_of(Colour colour) { return colour == Colour::kBlack ? "Black" : "White"; }

/// Sets of cells, stored end to end. Each is in increasing order.
class SetFamily {
 public:
  void add(std::vector<Cell> set);
  void remove_repeats();

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] std::size_t total_cells() const { return cells_.size(); }
  [[nodiscard]] std::span<const Cell> operator[](std::size_t i) const {
    return std::span(cells_).subspan(starts_[i], starts_[i + 1] - starts_[i]);
  }
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t i = 0; i < size(); ++i) visit((*this)[i]);
  }

 private:
  std::vector<Cell> cells_;
  std::vector<std::size_t> starts_{0};
};

/// Black also wins with a path of his cells from one border to the other.
struct PathGoal {
  std::vector<Edge> edges;
  std::vector<Cell> start;
  std::vector<Cell> end;
  /// The two borders touch, so the empty path joins them.
  bool joined = false;

  [[nodiscard]] bool possible() const { return joined || (!start.empty() && !end.empty()); }
  [[nodiscard]] std::vector<std::vector<Cell>> neighbours(int cells) const;
};

struct PositionalRules {
  Names cells;
  /// Whose stone each is, in order.
  std::vector<Colour> turns;
  Both<Colour, std::vector<Cell>> initial;
  /// The cells allowed for the first stone. Empty allows all.
  std::vector<Cell> first_moves;
  Both<Colour, SetFamily> sets;
  PathGoal path;

  [[nodiscard]] Bits initial_stones(Colour colour) const;
  [[nodiscard]] Bits free_cells() const;
  /// The stones that can be placed before the times or the free cells run out.
  [[nodiscard]] int length() const { return std::min(static_cast<int>(turns.size()), free_cells().count()); }
  /// Whether White has no goal, and the turns fill the board. She is then Breaker, and wins where Black does not.
  [[nodiscard]] bool has_breaker() const { return sets[Colour::kWhite].empty() && length() == free_cells().count(); }
  [[nodiscard]] bool has_won(Colour colour, const Bits& stones) const;
  /// What makes the position before play meaningless, if anything does.
  [[nodiscard]] std::optional<std::string> contradiction() const;
};

/// Whether `hero` can force a set of their own, before the other does, within `bound` stones of both.
struct Positional final : ArenaGame {
  explicit Positional(PositionalRules file, Colour asked = Colour::kBlack)
      : rules(std::make_shared<const PositionalRules>(std::move(file))), hero(asked) {}

  [[nodiscard]] int format() const override { return for_breaker || is_cut_short() ? 2 : 1; }
  [[nodiscard]] std::shared_ptr<Game> clone() const override { return std::make_shared<Positional>(*this); }
  [[nodiscard]] Kind kind() const final { return this; }
  [[nodiscard]] Json json() const override;
  [[nodiscard]] std::string player(Side side) const override { return std::string(name_of(colour(side))); }
  [[nodiscard]] std::string aim() const override;
  [[nodiscard]] Side asked_side() const override { return for_breaker ? Side::kFoe : Side::kHero; }
  [[nodiscard]] std::unique_ptr<Arena> arena() const override;
  [[nodiscard]] bool hero_wins_low_bounds() const override { return false; }
  [[nodiscard]] bool has_draws() const override {
    return hero == Colour::kWhite || !rules->has_breaker() || is_cut_short();
  }
  [[nodiscard]] std::string key() const override;
  [[nodiscard]] std::string value_words() const override;

  std::shared_ptr<const PositionalRules> rules;
  Colour hero;
  /// The answer is whether White wins as Breaker. The hero is then Black, so the proofs are those of his question.
  bool for_breaker = false;

  [[nodiscard]] bool is_cut_short() const { return bound && *bound < last_bound(); }
  [[nodiscard]] Colour colour(Side side) const { return side == Side::kHero ? hero : other(hero); }
  [[nodiscard]] Side side(Colour colour) const { return winner_if(colour == hero); }
  [[nodiscard]] int length() const { return static_cast<int>(std::min<Count>(bound.value(), rules->length())); }
  [[nodiscard]] Count last_bound() const override { return rules->length(); }
  [[nodiscard]] double steps_in_a_play() const override {
    const std::size_t size = rules->sets[Colour::kBlack].total_cells() + rules->sets[Colour::kWhite].total_cells() +
                             (20 * rules->path.edges.size()) + rules->cells.size();
    return 1 + (2.0 * length() * static_cast<double>(size));
  }
};

}  // namespace synth
