#include "synth/specialist.hpp"

namespace synth {
namespace {

template <class Kind>
std::optional<Specialist> specialist_for(const ArenaGame& any) {
  using Own = decltype(make_arena(std::declval<Kind>()))::element_type;
  const auto* game = dynamic_cast<const Kind*>(&any);
  if (game == nullptr) return std::nullopt;
  return Specialist{[game](Side side, Count bound) { return templates_of(with_bound(*game, bound), side); },
                    [game](Side side) { return best_template_bound(*game, side); },
                    kTightTemplatesAreSmaller<Kind>,
                    template_patience(*game),
                    [](const Arena& arena) { return make_guide(dynamic_cast<const Own&>(arena)); },
                    [](const Arena& arena) { return symmetries_of(dynamic_cast<const Own&>(arena)); },
                    [](const Arena& arena) { return plies_of(dynamic_cast<const Own&>(arena)); }};
}

}  // namespace

Specialist specialist_of(const ArenaGame& game) {
  if (auto found = specialist_for<Stones>(game)) return *found;
  if (auto found = specialist_for<Angel>(game)) return *found;
  return specialist_for<Positional>(game).value();
}

}  // namespace synth
