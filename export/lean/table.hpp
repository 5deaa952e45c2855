// Data for the checkers that run in Lean's kernel: numerals, and search trees.
#pragma once

#include <gmpxx.h>

#include <map>
#include <string>

#include "base/bits.hpp"
#include "base/side.hpp"
#include "base/text.hpp"

namespace synth {

mpz_class as_number(const Bits& members);
inline mpz_class shifted(const mpz_class& number, Count bits) { return number << static_cast<mp_bitcnt_t>(bits); }
/// A set as a Lean numeral.
std::string lean_mask(const Bits& members);
inline std::string_view lean_side(Side side) { return side == Side::kHero ? ".hero" : ".foe"; }
inline std::string_view lean_tactic(bool native) { return native ? "native_decide" : "decide +kernel"; }

/// Throws `InputError` where the size is past the limit.
void require_fits_lean(double size, Count limit, std::string_view unit);

struct LeanTable {
  std::string name;
  /// Of the values.
  std::string type;
  std::map<mpz_class, std::string> rows;

  [[nodiscard]] std::string definitions() const;
  /// The last is `NAME_holds`: every row passes the test. Lean runs them side by side, on so many rows each.
  [[nodiscard]] std::string theorems(std::string_view test, std::size_t rows_in_one) const;
};

}  // namespace synth
