// A proof by sums, in words.
#pragma once

#include <string>
#include <vector>

#include "present/explain.hpp"

namespace synth::sums {

/// Of a question about a nimber.
std::string nimber_headline(const Certificate& certificate);

std::vector<Section> explain_sums(const Certificate& certificate, Detail detail);

}  // namespace synth::sums
