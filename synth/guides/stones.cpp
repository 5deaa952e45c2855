#include <cmath>

#include "kernel/templates/templates.hpp"
#include "synth/guides/guide.hpp"
#include "synth/guides/stones_leaves.hpp"

namespace synth {
namespace {

class StonesGuide final : public Guide {
 public:
  explicit StonesGuide(const StonesArena& arena) : arena_(arena), leaves_(arena_.graph()), degree_(arena.cells()) {}
  Arena& arena() override { return arena_; }

  /// By the Caro–Wei bound on an independent set, the sum of 1 / (1 + degree), after the move.
  /// Above all, Amy shuns a cell that closes many others.
  void order(const Position& position, const Bits& moves, std::vector<Cell>& list) override {
    const Graph& graph = arena_.graph();
    const Bits& open = position.facts;
    open.for_each([&](Cell cell) {
      degree_[cell] = static_cast<int>(
          std::ranges::count_if(graph.neighbours(cell), [&](Cell beside) { return open.test(beside); }));
    });
    const auto worth = [](int degree) { return 1 / (1.0F + static_cast<float>(degree)); };
    const auto change_without = [&](Cell cell, Cell except) {
      float change = -worth(degree_[cell]);
      for (const Cell beside : graph.neighbours(cell)) {
        if (open.test(beside) && beside != except) change += worth(degree_[beside] - 1) - worth(degree_[beside]);
      }
      return change;
    };
    const bool amy = arena_.mover(position.ply) == Side::kHero;
    order_by(moves, list, scratch_, [&](Cell cell) {
      if (!amy) return -change_without(cell, kPass);
      float change = -worth(degree_[cell]) - static_cast<float>(degree_[cell]);
      for (const Cell beside : graph.neighbours(cell)) change += open.test(beside) ? change_without(beside, cell) : 0;
      return change;
    });
  }

  std::optional<Leaf> leaf(const Position& position, Side winner) override {
    if (winner == Side::kHero) return leaves_.reserve(position.facts, arena_.plies() - position.ply);
    if (auto parts = leaves_.partition(position.facts, arena_.need(position.ply) - 1)) {
      return Leaf{Side::kFoe, position.facts, {std::string(kPartition), *std::move(parts)}};
    }
    return std::nullopt;
  }

  Bits reason(const Position& position, Side winner, const Bits* /*unanswered*/) override {
    return winner == Side::kHero ? Bits(arena_.cells()) : position.facts;
  }

  Bits pull_back(const Position& /*position*/, Cell move, Bits after) override {
    after.set(move);
    return after;
  }

  Bits combine(const Position& position, std::span<const Reply> replies) override {
    return arena_.mover(position.ply) == Side::kFoe ? union_of(arena_, replies) : position.facts;
  }

  [[nodiscard]] int lemmas_to_recall(Side /*winner*/) const override { return 512; }
  /// Past a hundred cells or so, only a template has a chance.
  [[nodiscard]] double positions_in_conflict() const override { return 1e5 / std::pow(arena_.cells() + 10, 2); }

 private:
  StonesArena arena_;
  StonesLeaves leaves_;
  std::vector<int> degree_;
  std::vector<std::pair<float, Cell>> scratch_;
};

}  // namespace

std::unique_ptr<Guide> make_guide(const StonesArena& arena) { return std::make_unique<StonesGuide>(arena); }

}  // namespace synth
