// Format 2 gave the places, variables and moves of a compiled game by number. Places and variables were numbered as the
// plain compiler makes them, which tests/fixtures/certificates-2 pins.
#pragma once

#include "kernel/certificate/document.hpp"

namespace synth {

/// Puts names in place of the numbers, if the document is of that kind.
void upgrade_numbered(Document& document);

}  // namespace synth
