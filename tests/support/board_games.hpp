// Games on boards of open size, and their answers at single sizes.
#pragma once

#include <string>

#include "base/json.hpp"
#include "strategy/findings.hpp"

namespace synth::test {

/// From tests/fixtures/boards.
std::string board_source(const std::string& name);
Question board_question(const std::string& source, const Json& set = Json::object());
/// The source with one number, comparison or truth value of its rules changed.
std::string slightly_changed(const std::string& source, Random& random);

/// The sizes up to `most` in each parameter at which the claim is not what the lemma search finds, in words.
std::string disagreements(const Certificate& certificate, int most);

}  // namespace synth::test
