// The engines' own survey of a positional game, tuned for speed and not trusted. The rules, and why each is sound, are
// in kernel/games/positional/counting.cpp. A proof is refused if this settles more than they do, or lists fewer moves.
#pragma once

#include "kernel/games/positional/arena.hpp"
#include "synth/positional/live_sets.hpp"

namespace synth {

template <class Rep>
class CountingArena final : public PositionalArena {
 public:
  using Set = Rep::Set;
  using Cells = Rep::Cells;
  using View = LiveSets<Rep>::View;

  explicit CountingArena(const PositionalArena& plain)
      : PositionalArena(plain),
        live_{{LiveSets<Rep>(game().sets[Side::kHero], cells()), LiveSets<Rep>(game().sets[Side::kFoe], cells())}},
        everything_(cells() > 0 ? Rep::load(Bits::full(cells()).words()) : Cells()),
        common_(cells()),
        gain_(cells()) {
    no_sets_.owned = no_sets_.used = Rep::none(cells());
    no_sets_.fewest_missing = std::numeric_limits<int>::max();
  }

  /// Lasts until the next call for that side.
  const View& live(const Position& position, Side side) {
    const int turns = game().turns_left[side][position.ply];
    const auto load = [&](int index) { return Rep::load(plane(position.facts, index)); };
    if (side == Side::kHero) return live_[side].at(load(kHeroOwns), load(kHeroOwns) | load(kHeroMayUse), turns);
    if (!foe_has_sets()) return no_sets_;
    return live_[side].at(Rep::minus(everything_, load(kFoeDoesNotOwn)),
                          Rep::minus(everything_, load(kFoeDoesNotOwn) & load(kFoeMayNotUse)), turns);
  }

  using Arena::survey;
  [[nodiscard]] Survey survey(const Position& position, const Bits& answered) override {
    const int ply = position.ply;
    if (ply >= plies()) return {ply > plies() ? Side::kHero : winner_at_end(), {}};
    if (exact(ply)) return {std::nullopt, opening() - answered};
    const Side side = mover(ply);
    const View& hero = live(position, Side::kHero);
    const bool by_potential = game().hero_moves_singly[ply] != 0;
    if (hero.size == 0 || (by_potential && side == Side::kFoe && hero.potential < kPotentialOne))
      return {Side::kFoe, {}};
    const View& foe = live(position, Side::kFoe);
    const View& waiting = side == Side::kHero ? foe : hero;
    if ((side == Side::kHero ? hero : foe).fewest_missing <= game().run[ply]) return {side, {}};
    if (waiting.fewest_missing == 0) return {other(side), {}};

    Bits moves(cells());
    if (game().run[ply] == 1 && waiting.fewest_missing <= game().run[ply + 1]) {
      moves = blocks(waiting, game().run[ply + 1]);
    } else {
      Rep::store(Rep::minus(hero.used, hero.owned) | Rep::minus(foe.used, foe.owned), moves.words());
      const Potential after_pass = weigh_cells(moves, hero, foe);
      if (by_potential && side == Side::kHero && after_pass < kPotentialOne) {
        Bits(moves).for_each([&](Cell cell) {
          if (after_pass + gain_[cell] < kPotentialOne) moves.reset(cell);
        });
      }
      if (moves.any()) return {std::nullopt, undominated(moves, answered)};
    }
    return moves.any() ? Survey{std::nullopt, moves - answered} : Survey{other(side), {}};
  }

  void discard_useless(Position& position, Side side) override {
    if (position.ply >= plies() || exact(position.ply) || (side == Side::kFoe && !foe_has_sets())) return;
    const View& view = live(position, side);
    const Cells owned = view.used & view.owned;
    const Cells usable = Rep::minus(view.used, view.owned);
    const bool hero = side == Side::kHero;
    Rep::store(hero ? owned : Rep::minus(everything_, owned), plane(position.facts, hero ? kHeroOwns : kFoeDoesNotOwn));
    Rep::store(hero ? usable : Rep::minus(everything_, usable),
               plane(position.facts, hero ? kHeroMayUse : kFoeMayNotUse));
  }

  /// The cells that each live set of `side` still misses.
  [[nodiscard]] SetFamily missing_cells(const Position& position, Side side) {
    SetFamily family;
    const View& view = live(position, side);
    for (const Set set : view.sets()) {
      std::vector<Cell> missing;
      Rep::for_each_outside(set, view.owned, [&](Cell cell) { missing.push_back(cell); });
      family.add(std::move(missing));
    }
    return family;
  }

 private:
  /// The cells that meet every set which misses at most `run` cells.
  [[nodiscard]] Bits blocks(const View& threats, int run) const {
    typename Rep::Common common{};
    Rep::open(common);
    for (const Set set : threats.sets()) {
      if (threats.missing(set) <= run) Rep::narrow(common, set, threats.owned);
    }
    Bits moves(cells());
    Rep::for_each(common, [&](Cell cell) { moves.set(cell); });
    return moves;
  }

  /// Returns the hero's potential once he has passed, which loses him each set that needs all his turns.
  /// Leaves in `gain_` what a move adds to that, and in `common_` the cells that dominate it.
  Potential weigh_cells(const Bits& moves, const View& hero, const View& foe) {
    typename Rep::Common* common = common_.data();
    Potential* gain = gain_.data();
    moves.for_each([&](Cell cell) {
      Rep::open(common[cell]);
      gain[cell] = 0;
    });
    Potential after_pass = 0;
    const Cells owned = hero.owned;
    for (const Set set : hero.sets()) {
      const int missing = hero.missing(set);
      const Potential kept = missing < hero.turns ? potential_of(missing) : 0;
      const Potential added = potential_of(missing - 1) - kept;
      after_pass += kept;
      Rep::for_each_outside(set, owned, [&](Cell cell) {
        gain[cell] += added;
        Rep::narrow(common[cell], set, owned);
      });
    }
    for (const Set set : foe.sets()) {
      Rep::for_each_outside(set, foe.owned, [&](Cell cell) { Rep::narrow(common[cell], set, foe.owned); });
    }
    return after_pass;
  }

  /// Of cells that dominate each other, an answered one stands for all, or else the lowest does.
  [[nodiscard]] Bits undominated(const Bits& moves, const Bits& answered) const {
    Bits kept(cells());
    moves.for_each([&](Cell cell) {
      bool dominated = false;
      Rep::for_each(common_[cell], [&](Cell rival) {
        dominated = dominated || answered.test(rival) || rival < cell || !Rep::contains(common_[rival], cell);
      });
      if (!dominated) kept.set(cell);
    });
    return kept;
  }

  Both<Side, LiveSets<Rep>> live_;
  View no_sets_;
  Cells everything_;
  std::vector<typename Rep::Common> common_;
  std::vector<Potential> gain_;
};

}  // namespace synth
