#include <cmath>

#include "base/budget.hpp"
#include "synth/guides/guide.hpp"

namespace synth {
namespace {

float squared_length(Point step) { return static_cast<float>((step.x * step.x) + (step.y * step.y)); }

class AngelGuide final : public Guide {
 public:
  explicit AngelGuide(const AngelArena& arena) : arena_(arena), everything_(arena.all_facts()) {
    for_each_within(arena.jump(), [&](Point step) { steps_.push_back(step); });
    order_by(everything_, nearest_first_, scratch_, [&](Cell cell) { return -squared_length(arena.point(cell)); });
  }
  Arena& arena() override { return arena_; }

  /// The Angel jumps away from the burned squares, and the Devil burns close to her.
  void order(const Position& position, const Bits& moves, std::vector<Cell>& list) override {
    if (arena_.mover(position.ply) == Side::kHero) {
      const Heading away = away_from_burns(position);
      order_by(moves, list, scratch_, [&](Cell cell) {
        return away.along(arena_.point(cell)) + (0.01F * squared_length(arena_.point(cell)));
      });
      return;
    }
    list.clear();
    std::ranges::copy_if(nearest_first_, std::back_inserter(list), [&](Cell cell) { return moves.test(cell); });
  }

  Bits reason(const Position& position, Side winner, const Bits* unanswered) override {
    constexpr int kWorthAnotherLook = 64;
    if (winner == Side::kFoe) return conceding_all_but_landings(position);
    if (position.ply >= arena_.plies()) return Bits(arena_.cells());
    Heading heading = away_from_burns(position);
    Bits best = thin_layers(position, heading);
    // With power 1, one heading for all leaves keeps the zones further up smaller.
    if (unanswered == nullptr || arena_.jump() == 1) return best;
    for (int turns = 1; turns < 4 && (best & *unanswered).count() > kWorthAnotherLook; ++turns) {
      heading = {-heading.y, heading.x};
      if (Bits zone = thin_layers(position, heading); (zone & *unanswered).count() < (best & *unanswered).count())
        best = std::move(zone);
    }
    return best;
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

  [[nodiscard]] int lemmas_to_recall(Side /*winner*/) const override { return 8192; }
  [[nodiscard]] double positions_in_conflict() const override { return 1e4 / (arena_.cells() + 100); }

 private:
  struct Heading {
    float x = 0;
    float y = 0;
    [[nodiscard]] float along(Point step) const {
      return (x * static_cast<float>(step.x)) + (y * static_cast<float>(step.y));
    }
  };

  [[nodiscard]] Bits burned_squares(const Position& position) const {
    return arena_.window(everything_ - position.facts, {}, arena_.reach(arena_.jumps_left(position.ply)));
  }

  /// A unit vector. Far burns push as hard as near ones, so that a whole subtree keeps to one side.
  [[nodiscard]] Heading away_from_burns(const Position& position) const {
    Heading push{1e-6F, 2e-6F};
    burned_squares(position).for_each([&](Cell cell) {
      const Point square = arena_.point(cell);
      const float weight = 1 / (1 + std::sqrt(squared_length(square)));
      push.x -= weight * static_cast<float>(square.x);
      push.y -= weight * static_cast<float>(square.y);
    });
    const float length = std::max(1e-9F, std::hypot(push.x, push.y));
    return {push.x / length, push.y / length};
  }

  [[nodiscard]] Bits seen_before(const Bits& facts, Cell jump) const {
    return arena_.window(facts, Point{} - arena_.point(jump), arena_.radius());
  }

  [[nodiscard]] Bits conceding_all_but_landings(const Position& position) const {
    return everything_ - arena_.window(everything_ - position.facts, {}, arena_.jump());
  }

  /// Just enough of the greatest layers, leaning one way: each square takes the first landings that it needs.
  Bits thin_layers(const Position& position, Heading heading) {
    const GreatestLayers& layers = arena_.layers();
    std::ranges::sort(steps_, {}, [&](Point step) { return std::pair(-heading.along(step), step); });
    used_.assign(layers.size(), 0);
    next_.assign(layers.size(), 0);
    wanted_.resize(layers.size());
    int first = layers.index({});
    int end = first + 1;
    next_[first] = 1;
    std::uint8_t* wanted = wanted_.data();
    std::uint8_t* used = used_.data();
    for (int jump = 1; jump <= arena_.jumps_left(position.ply); ++jump) {
      poll();
      std::uint8_t* next = next_.data();
      const auto landings = static_cast<std::uint8_t>(arena_.burns_before(position.ply, jump) + 1);
      for (int i = first; i < end; ++i) wanted[i] = next[i] != 0 ? landings : 0;
      std::fill(next + first, next + end, 0);
      for (const Point step : steps_) {
        if (!take_step(wanted + first, layers.layer(jump) + first + layers.offset(step),
                       next + first + layers.offset(step), end - first))
          break;
      }
      first -= layers.offset({arena_.jump(), arena_.jump()});
      end += layers.offset({arena_.jump(), arena_.jump()});
      while (next[first] == 0) ++first;
      while (next[end - 1] == 0) --end;
      for (int i = first; i < end; ++i) used[i] |= next[i];
    }
    Bits facts(arena_.cells());
    const int reach = arena_.reach(arena_.jumps_left(position.ply));
    for (int y = -reach; y <= reach; ++y) {
      const std::uint8_t* row = used + layers.index({-reach, y});
      Word* words = facts.words().data();
      for (unsigned cell = arena_.cell({-reach, y}), last = cell + (2 * reach); cell <= last; ++cell)
        words[cell / kWordBits] |= Word{*row++} << (cell % kWordBits);
    }
    return facts;
  }

  /// Returns whether some square still wants more.
  static bool take_step(std::uint8_t* wanted, const std::uint8_t* allowed, std::uint8_t* taken, int count) {
    std::uint8_t more = 0;
    for (int i = 0; i < count; ++i) {
      const std::uint8_t take = allowed[i] & static_cast<std::uint8_t>(wanted[i] != 0);
      taken[i] |= take;
      wanted[i] -= take;
      more |= wanted[i];
    }
    return more != 0;
  }

  AngelArena arena_;
  Bits everything_;
  std::vector<Cell> nearest_first_;
  std::vector<Point> steps_;
  std::vector<std::uint8_t> wanted_;
  std::vector<std::uint8_t> next_;
  std::vector<std::uint8_t> used_;
  std::vector<std::pair<float, Cell>> scratch_;
};

}  // namespace

std::unique_ptr<Guide> make_guide(const AngelArena& arena) { return std::make_unique<AngelGuide>(arena); }

}  // namespace synth
