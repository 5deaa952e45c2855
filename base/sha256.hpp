// SHA-256 (FIPS 180-4), so that a manifest's hashes can be checked with sha256sum.
#pragma once

#include "base/files.hpp"

namespace synth {

/// In lower-case hexadecimal.
std::string sha256_of(std::istream& in);

inline std::string sha256_of_file(const Path& path) {
  std::ifstream in = open_for_reading(path);
  return sha256_of(in);
}
std::string sha256_of_text(std::string text);

}  // namespace synth
