#include <cmath>

#include "base/budget.hpp"
#include "synth/guides/guide.hpp"

namespace synth {
namespace {

class AngelGuide final : public Guide {
 public:
  explicit AngelGuide(const AngelArena& arena) : arena_(arena), everything_(arena.all_facts()) {}
  Arena& arena() override { return arena_; }

  /// The Angel jumps away from the burned squares. The Devil burns close to her, on that same side.
  void order(const Position& position, const Bits& moves, std::vector<Cell>& list) override {
    const Heading away = away_from_burns(position);
    const bool angel = arena_.mover(position.ply) == Side::kHero;
    order_by(moves, list, scratch_, [&](Cell cell) {
      const Point square = arena_.point(cell);
      const auto squared = static_cast<float>((square.x * square.x) + (square.y * square.y));
      return angel ? away.along(square) + (0.01F * squared) : (1.5F * away.along(square)) - std::sqrt(squared);
    });
  }

  Bits reason(const Position& position, Side winner) override {
    if (winner == Side::kFoe) return conceding_all_but_landings(position);
    return position.ply >= arena_.plies() ? Bits(arena_.cells()) : thin_layers(position);
  }

  Bits pull_back(const Position& position, Cell move, Bits after) override {
    if (arena_.mover(position.ply) == Side::kHero) after = seen_before(after, move);
    after.set(move);
    return after;
  }

  Bits combine(const Position& position, std::span<const Reply> replies) override {
    if (arena_.mover(position.ply) == Side::kFoe) return union_of(arena_, replies);
    Bits facts = conceding_all_but_landings(position);
    const int kept = arena_.reach(arena_.jumps_left(position.ply + 1));
    for (const auto& [move, after] : replies) facts -= seen_before(arena_.window(everything_ - after, {}, kept), move);
    return facts;
  }

  [[nodiscard]] int lemmas_to_recall(Side /*winner*/) const override { return 32; }
  [[nodiscard]] double positions_in_conflict() const override { return 1e4 / (arena_.cells() + 100); }

 private:
  struct Heading {
    float x = 0;
    float y = 0;
    [[nodiscard]] float along(Point step) const { return (x * static_cast<float>(step.x)) + (y * static_cast<float>(step.y)); }
  };

  /// A unit vector. Near burns push harder.
  [[nodiscard]] Heading away_from_burns(const Position& position) const {
    Heading push{1e-6F, 2e-6F};
    arena_.window(everything_ - position.facts, {}, arena_.reach(arena_.jumps_left(position.ply))).for_each([&](Cell cell) {
      const Point square = arena_.point(cell);
      const auto squared = static_cast<float>((square.x * square.x) + (square.y * square.y));
      const float weight = 1 / (1 + (squared * std::sqrt(squared)));
      push.x -= weight * static_cast<float>(square.x);
      push.y -= weight * static_cast<float>(square.y);
    });
    const float length = std::max(1e-9F, std::hypot(push.x, push.y));
    return {push.x / length, push.y / length};
  }

  [[nodiscard]] Bits seen_before(const Bits& facts, Cell jump) const { return arena_.window(facts, Point{} - arena_.point(jump), arena_.radius()); }

  [[nodiscard]] Bits conceding_all_but_landings(const Position& position) const {
    return everything_ - arena_.window(everything_ - position.facts, {}, arena_.jump());
  }

  /// Just enough of the greatest layers, leaning away from the burns, so that the zones of different
  /// burns have little in common.
  Bits thin_layers(const Position& position) {
    arena_.compute_layers(position);
    const Heading away = away_from_burns(position);
    std::vector<Point> steps;
    for_each_within(arena_.jump(), [&](Point step) { steps.push_back(step); });
    std::ranges::stable_sort(steps, std::greater(), [&](Point step) { return away.along(step); });
    Bits used(arena_.cells());
    Bits layer(arena_.cells());
    layer.set(arena_.cell({}));
    for (int jump = 1; jump <= arena_.jumps_left(position.ply); ++jump) {
      poll();
      Bits next(arena_.cells());
      layer.for_each([&](Cell from) {
        int wanted = arena_.burns_before(position.ply, jump) + 1;
        const Point origin = arena_.point(from);
        for (auto step = steps.begin(); wanted > 0 && step != steps.end(); ++step) {
          const Point to = origin + *step;
          if (norm(to) > arena_.radius() || !arena_.in_layer(jump, arena_.cell(to))) continue;
          next.set(arena_.cell(to));
          --wanted;
        }
      });
      used |= next;
      layer = std::move(next);
    }
    return used;
  }

  AngelArena arena_;
  Bits everything_;
  std::vector<std::pair<float, Cell>> scratch_;
};

}  // namespace

std::unique_ptr<Guide> make_guide(const AngelArena& arena) { return std::make_unique<AngelGuide>(arena); }

}  // namespace synth
