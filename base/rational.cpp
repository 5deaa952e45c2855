#include "base/rational.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace synth {
namespace {

std::optional<mpq_class> parse_decimal(std::string_view text) {
  constexpr Count kMostExponent = 1000;
  const std::size_t mark = text.find_first_of("eE");
  std::optional<Count> exponent = mark == std::string_view::npos ? 0 : parse_integer(text.substr(mark + 1));
  if (!exponent || *exponent > kMostExponent || *exponent < -kMostExponent) return std::nullopt;
  const bool negative = text.starts_with('-');
  std::string digits(text.substr(0, mark));
  if (negative || text.starts_with('+')) digits.erase(0, 1);
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    *exponent -= static_cast<Count>(digits.size() - point);
  }
  if (digits.empty() || !std::ranges::all_of(digits, [](char c) { return c >= '0' && c <= '9'; })) return std::nullopt;
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, std::abs(*exponent));
  const mpq_class whole(mpz_class(digits, 10) * (negative ? -1 : 1));
  return *exponent < 0 ? mpq_class(whole / power) : mpq_class(whole * power);
}

}  // namespace

struct Rational::Big {
  mpq_class value;

  static mpq_class wide(const Rational& number) {
    return number.big_ ? number.big_->value : mpq_class(number.top_, number.bottom_);
  }
  static Rational narrow(const mpq_class& value) {
    Rational number;
    if (abs(value.get_num()) < kSmall && value.get_den() < kSmall) {
      number.top_ = value.get_num().get_si();
      number.bottom_ = value.get_den().get_si();
    } else {
      number.big_ = std::make_shared<const Big>(Big{value});
    }
    return number;
  }
};

Rational Rational::sum(const Rational& a, const Rational& b) { return Big::narrow(Big::wide(a) + Big::wide(b)); }
Rational Rational::product(const Rational& a, const Rational& b) { return Big::narrow(Big::wide(a) * Big::wide(b)); }
Rational Rational::quotient(const Rational& a, const Rational& b) { return Big::narrow(Big::wide(a) / Big::wide(b)); }
int Rational::compared(const Rational& a, const Rational& b) {
  return std::clamp(cmp(Big::wide(a), Big::wide(b)), -1, 1);
}

std::string Rational::text() const { return big_ || bottom_ != 1 ? Big::wide(*this).get_str() : std::to_string(top_); }
double Rational::approximate() const { return Big::wide(*this).get_d(); }
Rational Rational::denominator() const { return big_ ? Big::narrow(big_->value.get_den()) : of(bottom_); }
std::uint64_t Rational::big_hash() const {
  std::uint64_t hash = big_->value.get_den().get_ui() << 32;
  const mpz_srcptr top = big_->value.get_num_mpz_t();
  for (std::size_t limb = mpz_size(top); limb-- > 1;) hash = scramble(hash + mpz_getlimbn(top, static_cast<int>(limb)));
  return hash + mpz_get_ui(top);
}

std::optional<std::int64_t> Rational::big_count() const {
  const mpz_class& top = big_->value.get_num();
  return big_->value.get_den() == 1 && top.fits_slong_p() ? std::optional(top.get_si()) : std::nullopt;
}

Rational Rational::of_bytes(std::string_view bytes) {
  mpq_class number;
  mpz_import(number.get_num_mpz_t(), bytes.size(), 1, 1, 0, 0, bytes.data());
  return Big::narrow(number);
}

std::string Rational::bytes() const {
  std::string digits((bits() + 7) / 8, '\0');
  mpz_export(digits.data(), nullptr, 1, 1, 0, 0, Big::wide(*this).get_num_mpz_t());
  return digits;
}

std::int64_t Rational::bits() const {
  if (!big_) return static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(std::abs(top_))));
  return static_cast<std::int64_t>(mpz_sizeinbase(big_->value.get_num_mpz_t(), 2));
}

Rational operator^(const Rational& a, const Rational& b) {
  if (!a.big_ && !b.big_) return Rational::of(a.top_ ^ b.top_);
  return Rational::Big::narrow(mpz_class(Rational::Big::wide(a).get_num() ^ Rational::Big::wide(b).get_num()));
}

Rational Rational::reduced(std::int64_t top, std::int64_t bottom) {
  const std::int64_t common = std::gcd(top, bottom);
  Rational value;
  value.top_ = top / common;
  value.bottom_ = bottom / common;
  return std::abs(value.top_) < kSmall && value.bottom_ < kSmall ? value : Big::narrow(Big::wide(value));
}

Rational Rational::floor() const {
  if (!big_) return of((top_ / bottom_) - (top_ % bottom_ < 0 ? 1 : 0));
  mpz_class whole;
  mpz_fdiv_q(whole.get_mpz_t(), big_->value.get_num_mpz_t(), big_->value.get_den_mpz_t());
  return Big::narrow(whole);
}

std::optional<Rational> Rational::parse(std::string_view text) {
  if (const auto whole = parse_integer(text); whole && *whole > -kSmall) return of(*whole);
  const std::size_t slash = text.find('/');
  const auto top = parse_decimal(text.substr(0, slash));
  const auto bottom = slash == std::string_view::npos ? mpq_class(1) : parse_decimal(text.substr(slash + 1));
  if (!top || !bottom || *bottom == 0) return std::nullopt;
  return Big::narrow(*top / *bottom);
}

}  // namespace synth
