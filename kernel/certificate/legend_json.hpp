// Legends and the names of places, as JSON.
#pragma once

#include "base/field.hpp"
#include "kernel/lemmas/legend.hpp"

namespace synth {

/// Each gives or takes some keys of an object. The readers throw `InputError`.
Json place_json(const PlaceName& name);
PlaceName read_place(const Field& object);
Json legend_json(const Legend& legend);
Legend read_legend(const Field& object);

}  // namespace synth
