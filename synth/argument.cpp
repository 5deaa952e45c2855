#include "synth/argument.hpp"

#include <memory>
#include <utility>

#include "base/json.hpp"
#include "synth/checked.hpp"

namespace synth {

void publish_argument(const CompiledGame& game, const Verdict& claim, ProofKind kind, const char* key, Json proof,
                      const Settings& settings, const Publish& publish) {
  const auto argument = std::make_shared<Json>();
  (*argument)[key] = std::move(proof);
  publish(checked({game, claim, {}, kind, argument}, settings, key));
}

}  // namespace synth
