#include "kernel/certificate/stage_key.hpp"

#include "base/field.hpp"

namespace synth {

StageKey read_stage_key(const Field& field) {
  const std::vector<Field> items = field.items();
  if (items.size() < 2) field.fail("must have a place and a phase");
  StageKey key{static_cast<PlaceId>(items[0].integer()), static_cast<int>(items[1].integer())};
  for (const Field& item : std::span(items).subspan(2)) {
    const auto value = Rational::parse(item.text());
    if (!value) item.fail("must be a fraction");
    key.values.push_back(*value);
  }
  return key;
}

}  // namespace synth
