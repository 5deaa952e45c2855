// A positional game as its file gives it: two players take cells in turn, each after a set of their own.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "games/graph.hpp"

namespace synth {

enum class Colour : std::uint8_t { kBlack, kWhite };

constexpr Colour other(Colour colour) { return colour == Colour::kBlack ? Colour::kWhite : Colour::kBlack; }
constexpr std::string_view name_of(Colour colour) { return colour == Colour::kBlack ? "Black" : "White"; }

/// One value for each colour, or for each side.
template <class Key, class Value>
struct Both {
  std::array<Value, 2> values{};
  Value& operator[](Key key) { return values[static_cast<std::size_t>(key)]; }
  const Value& operator[](Key key) const { return values[static_cast<std::size_t>(key)]; }
};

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
  [[nodiscard]] bool has_won(Colour colour, const Bits& stones) const;
  /// What makes the position before play meaningless, if anything does.
  [[nodiscard]] std::optional<std::string> contradiction() const;
};

/// Whether `hero` can force a set of their own, before the other does, within `bound` stones.
struct Positional {
  static constexpr std::string_view kName = "game";
  static constexpr bool kHeroWinsLowBounds = false;
  static constexpr bool kHasDraws = true;

  std::shared_ptr<const PositionalRules> rules;
  Colour hero = Colour::kBlack;
  /// Stones placed by both sides. Without it, the question is the fewest that suffice.
  std::optional<Count> bound;

  [[nodiscard]] Colour colour(Side side) const { return side == Side::kHero ? hero : other(hero); }
  [[nodiscard]] Side side(Colour colour) const { return winner_if(colour == hero); }
  [[nodiscard]] int length() const { return static_cast<int>(std::min<Count>(bound.value(), rules->length())); }
  /// A bound past which the answer stays the same.
  [[nodiscard]] Count last_bound() const { return rules->length(); }
  [[nodiscard]] double steps_in_a_play() const {
    const std::size_t size = rules->sets[Colour::kBlack].total_cells() + rules->sets[Colour::kWhite].total_cells() +
                             (20 * rules->path.edges.size()) + rules->cells.size();
    return 1 + (2.0 * length() * static_cast<double>(size));
  }
};

}  // namespace synth
