#include "synth/checked.hpp"

#include <utility>

#include "base/budget.hpp"
#include "base/stats.hpp"
#include "kernel/certificate/encoding.hpp"
#include "strategy/validation.hpp"

namespace synth {

Findings checked(Certificate certificate, const Settings& settings, std::string method,
                 std::optional<std::string> solver) {
  announce("checking the proof");
  const Stopwatch watch(stats().checking);
  Certificate read = read_back(std::move(certificate), settings.encoding);
  Validation validation = check_certificate(read, settings.check);
  return {std::move(read), std::move(validation), std::move(method), std::move(solver)};
}

}  // namespace synth
