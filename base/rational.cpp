#include "base/rational.hpp"

#include <algorithm>
#include <numeric>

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

Rational::Rational(const mpq_class& value) {
  if (abs(value.get_num()) < kSmall && value.get_den() < kSmall) {
    top_ = value.get_num().get_si();
    bottom_ = value.get_den().get_si();
  } else {
    big_ = std::make_shared<const mpq_class>(value);
  }
}

Rational Rational::reduced(std::int64_t top, std::int64_t bottom) {
  const std::int64_t common = std::gcd(top, bottom);
  Rational value;
  value.top_ = top / common;
  value.bottom_ = bottom / common;
  return std::abs(value.top_) < kSmall && value.bottom_ < kSmall ? value : Rational(value.wide());
}

Rational Rational::floor() const {
  if (!big_) return of((top_ / bottom_) - (top_ % bottom_ < 0 ? 1 : 0));
  mpz_class whole;
  mpz_fdiv_q(whole.get_mpz_t(), big_->get_num_mpz_t(), big_->get_den_mpz_t());
  return Rational(mpq_class(whole));
}

std::optional<Rational> Rational::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto top = parse_decimal(text.substr(0, slash));
  const auto bottom = slash == std::string_view::npos ? mpq_class(1) : parse_decimal(text.substr(slash + 1));
  if (!top || !bottom || *bottom == 0) return std::nullopt;
  return Rational(*top / *bottom);
}

std::string Rational::decimal() const {
  constexpr std::size_t kMostDecimals = 9;
  Rational scaled = magnitude();
  std::size_t decimals = 0;
  for (; !scaled.is_whole() && decimals < kMostDecimals; ++decimals) scaled = scaled * 10;
  if (!scaled.is_whole() || decimals == 0) return text();
  std::string digits = scaled.text();
  digits.insert(0, decimals + 1 - std::min(decimals + 1, digits.size()), '0');
  return (sign() < 0 ? "-" : "") + digits.insert(digits.size() - decimals, ".");
}

}  // namespace synth
