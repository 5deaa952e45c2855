#include "strategy/tactics.hpp"

#include "kernel/games/angel/arena.hpp"
#include "kernel/games/positional/arena.hpp"
#include "kernel/games/stones/arena.hpp"
#include "kernel/templates/templates.hpp"

namespace synth {
namespace {

class StonesTactics final : public Tactics {
 public:
  explicit StonesTactics(const Stones& game) : arena_(game) {}
  Arena& arena() override { return arena_; }
  [[nodiscard]] Cell cell_of(Move move, Move /*anchor*/) const override { return static_cast<Cell>(move); }
  [[nodiscard]] Move move_of(Cell cell, Move /*anchor*/) const override { return Move{cell}; }

  Cell template_move(const Position& position, const Template& strategy, Cell last) override {
    if (strategy.kind == kCounting) return position.facts.first();
    Bits open(arena_.cells());
    for (const auto& group : strategy.groups) {
      if (strategy.kind == kPartition && std::ranges::count(group, last) == 0) continue;
      for (const Cell cell : group) open.set(cell);
    }
    open &= position.facts;
    if (strategy.kind != kPairedReserve) return open.first();
    for (const Cell cell : open.members()) {
      if (arena_.neighbours_among(cell, open) == 0) return cell;
    }
    return open.first();
  }

 private:
  StonesArena arena_;
};

class AngelTactics final : public Tactics {
 public:
  explicit AngelTactics(const Angel& game) : arena_(game) {}
  Arena& arena() override { return arena_; }
  [[nodiscard]] Cell cell_of(Move move, Move anchor) const override {
    if (move == kNoMove) return kPass;
    const Point square = unpack(move) - unpack(anchor);
    return norm(square) <= arena_.radius() ? arena_.cell(square) : kPass;
  }
  [[nodiscard]] Move move_of(Cell cell, Move anchor) const override {
    return pack(unpack(anchor) + arena_.point(cell));
  }

  Cell template_move(const Position& position, const Template& /*counting*/, Cell /*last*/) override {
    const Bits landings = arena_.window(position.facts, {}, arena_.jump());
    if (arena_.mover(position.ply) == Side::kHero && arena_.compute_layers(position)) {
      for (const Cell landing : landings.members()) {
        if (arena_.layers().layer(1)[arena_.layers().index(arena_.point(landing))] != 0) return landing;
      }
    }
    return landings.first();
  }

 private:
  AngelArena arena_;
};

class PositionalTactics final : public Tactics {
 public:
  explicit PositionalTactics(const Positional& game) : arena_(make_arena(game)) {}
  Arena& arena() override { return *arena_; }
  [[nodiscard]] Cell cell_of(Move move, Move /*anchor*/) const override { return arena_->game().arena_cell[move]; }
  [[nodiscard]] Move move_of(Cell cell, Move /*anchor*/) const override { return Move{arena_->game().file_cell[cell]}; }

  Cell template_move(const Position& position, const Template& strategy, Cell last) override {
    if (strategy.kind == kCounting) return settled_move(position);
    for (const auto& pair : strategy.groups) {
      if (pair[0] == last || pair[1] == last) return pair[pair[0] == last ? 1 : 0];
    }
    return arena_->beside_pairs(position, strategy.groups).heaviest;
  }

  std::optional<Cell> stand_in(const Position& position, Cell move, const Bits& among) override {
    std::vector<Cell> better = among.members();
    for (const Side side : {Side::kHero, Side::kFoe}) {
      const Prospects& live = arena_->prospects(position, side);
      for (const LiveSet& set : live.sets) {
        if (live.misses(set, move)) std::erase_if(better, [&](Cell cell) { return !live.misses(set, cell); });
      }
    }
    return better.empty() ? std::nullopt : std::optional(better.front());
  }

 private:
  /// Finishes a set where this run of turns can, and otherwise takes the cell that weighs most for the hero.
  Cell settled_move(const Position& position) {
    const Prospects& own = arena_->prospects(position, arena_->mover(position.ply));
    if (!own.can_finish_in(arena_->game().run[position.ply])) return arena_->beside_pairs(position, {}).heaviest;
    Cell finishing = kPass;
    for (const Cell cell : own.cells(std::ranges::min(own.sets, {}, &LiveSet::missing))) {
      if (!own.means.owned.test(cell)) finishing = cell;
    }
    return finishing;
  }

  std::unique_ptr<PositionalArena> arena_;
};

}  // namespace

std::unique_ptr<Tactics> tactics_of(const ArenaGame& game) {
  using Result = std::unique_ptr<Tactics>;
  return match(
      game, [](const Stones& stones) -> Result { return std::make_unique<StonesTactics>(stones); },
      [](const Angel& angel) -> Result { return std::make_unique<AngelTactics>(angel); },
      [](const Positional& sets) -> Result { return std::make_unique<PositionalTactics>(sets); },
      [](const CompiledGame& /*no_arena*/) -> Result { return nullptr; });
}

}  // namespace synth
