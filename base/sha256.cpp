#include "base/sha256.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>
#include <memory>
#include <sstream>

#include "base/poll.hpp"

namespace synth {

std::string sha256_of(std::istream& in) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  invariant(EVP_DigestInit_ex(context.get(), EVP_sha256(), nullptr) == 1, "OpenSSL has SHA-256");
  for (std::array<char, 1 << 16> block{}; in.read(block.data(), block.size()).gcount() > 0; poll())
    EVP_DigestUpdate(context.get(), block.data(), in.gcount());
  std::array<unsigned char, 32> digest{};
  EVP_DigestFinal_ex(context.get(), digest.data(), nullptr);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string sha256_of_text(std::string text) {
  std::istringstream in(std::move(text));
  return sha256_of(in);
}

}  // namespace synth
