#include <variant>

#include "encode/templates.hpp"
#include "kernel/templates/templates.hpp"
#include "synth/guides/guide.hpp"
#include "synth/guides/quick_pairing.hpp"
#include "synth/positional/counting_arena.hpp"

namespace synth {
namespace {

template <class Rep>
class PositionalGuide final : public Guide {
 public:
  using Set = Rep::Set;
  using View = LiveSets<Rep>::View;

  explicit PositionalGuide(const PositionalArena& arena) : arena_(arena), weight_(arena.cells()) {}
  Arena& arena() override { return arena_; }

  /// A cell is worth more for each live set through it, and far more for a nearly whole one.
  void order(const Position& position, const Bits& moves, std::vector<Cell>& list) override {
    if (moves.count() <= 1) {
      list = moves.members();
      return;
    }
    float* weight = weight_.data();
    moves.for_each([&](Cell cell) { weight[cell] = 0; });
    for (const Side side : {Side::kHero, Side::kFoe}) {
      const View& view = arena_.live(position, side);
      const float share = side == Side::kHero ? 1.0F : 0.7F;
      for (const Set set : view.sets()) {
        const float worth = share * kWorth[std::min<std::size_t>(view.missing(set), kWorth.size() - 1)];
        Rep::for_each_outside(set, view.owned, [&](Cell cell) { weight[cell] += worth; });
      }
    }
    order_by(moves, list, scratch_, [&](Cell cell) { return weight[cell]; });
  }

  std::optional<Leaf> leaf(const Position& position, Side winner) override {
    if constexpr (kOneWord) {
      if (winner == Side::kHero || !may_pair(position)) return std::nullopt;
      const View& hero = arena_.live(position, Side::kHero);
      if (auto pairs = pairing_.find(hero.sets(), hero.owned))
        return Leaf{Side::kFoe, position.facts, {std::string(kPairing), *std::move(pairs)}};
    }
    return std::nullopt;
  }

  std::optional<TemplateBlueprint> solver_leaf(const Position& position) override {
    if (!may_pair(position)) return std::nullopt;
    return pairing_template(arena_.missing_cells(position, Side::kHero));
  }

  /// Where the foe has sets too, any stone of hers may matter.
  [[nodiscard]] bool generalises(Side winner) const override { return winner == Side::kHero && !arena_.foe_has_sets(); }

  Bits reason(const Position& position, Side /*winner*/, const Bits* /*unanswered*/) override {
    Bits facts(arena_.fact_bits());
    if (position.ply >= arena_.plies()) return facts;
    if (arena_.mover(position.ply) == Side::kFoe) {
      add_threats(facts, position);
    } else {
      const View& hero = arena_.live(position, Side::kHero);
      add_set(facts, std::ranges::min(hero.sets(), {}, [&](Set set) { return hero.missing(set); }), hero);
    }
    return facts;
  }

  Bits pull_back(const Position& /*position*/, Cell move, Bits after) override {
    if (after.test(arena_.fact(kHeroOwns, move))) after.set(arena_.fact(kHeroMayUse, move));
    after.reset(arena_.fact(kHeroOwns, move));
    return after;
  }

  Bits combine(const Position& position, std::span<const Reply> replies) override {
    Bits facts = union_of(arena_, replies);
    add_threats(facts, position);
    return facts;
  }

  [[nodiscard]] int lemmas_to_recall(Side winner) const override { return generalises(winner) ? 512 : 0; }
  [[nodiscard]] double positions_in_conflict() const override { return kOneWord ? 1000 : 10; }

 private:
  static constexpr bool kOneWord = !std::is_same_v<Rep, ListSets>;
  static constexpr std::array<float, 32> kWorth = [] {
    std::array<float, 32> worth{1};
    for (std::size_t missing = 1; missing < worth.size(); ++missing) worth[missing] = worth[missing - 1] / 4;
    return worth;
  }();

  [[nodiscard]] bool may_pair(const Position& position) const {
    return arena_.mover(position.ply) == Side::kHero && arena_.game().hero_moves_singly[position.ply] != 0 &&
           !arena_.exact(position.ply);
  }

  void add_set(Bits& facts, Set set, const View& hero) const {
    Rep::for_each_outside(set, Rep::none(arena_.cells()), [&](Cell cell) {
      facts.set(arena_.fact(Rep::contains(hero.owned, cell) ? kHeroOwns : kHeroMayUse, cell));
    });
  }

  /// Enough of the sets that the hero would finish next, to leave the foe no more blocks than all do.
  void add_threats(Bits& facts, const Position& position) {
    const View& hero = arena_.live(position, Side::kHero);
    const int run = arena_.game().run[position.ply] == 1 ? arena_.game().run[position.ply + 1] : 0;
    if (hero.fewest_missing > run) return;
    std::optional<Bits> blocks;
    for (const Set set : hero.sets()) {
      if (hero.missing(set) > run) continue;
      Bits missing(arena_.cells());
      Rep::for_each_outside(set, hero.owned, [&](Cell cell) { missing.set(cell); });
      if (blocks && blocks->subset_of(missing)) continue;
      blocks = blocks.value_or(missing) & missing;
      add_set(facts, set, hero);
    }
  }

  CountingArena<Rep> arena_;
  std::conditional_t<kOneWord, QuickPairing<Rep>, std::monostate> pairing_;
  std::vector<float> weight_;
  std::vector<std::pair<float, Cell>> scratch_;
};

}  // namespace

std::unique_ptr<Guide> make_guide(const PositionalArena& arena) {
  return with_cell_sets(arena.cells(), [&]<class Rep>(Rep) -> std::unique_ptr<Guide> {
    return std::make_unique<PositionalGuide<Rep>>(arena);
  });
}

}  // namespace synth
