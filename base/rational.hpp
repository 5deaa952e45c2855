// Exact rationals of any size. Small ones stay in machine words, as GMP would allocate for each.
#pragma once

#include <gmpxx.h>

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace synth {

class Rational {
 public:
  Rational() = default;
  Rational(int whole) : top_(whole) {}  // NOLINT(google-explicit-constructor): integers are rationals
  explicit Rational(const mpq_class& value);

  static Rational of(std::int64_t whole) { return small(whole, 1); }

  /// From "-3", "37.5", "180/7" or "1e-3". Nothing for other text, or for a zero denominator.
  static std::optional<Rational> parse(std::string_view text);
  /// In lowest terms, as "180/7".
  [[nodiscard]] std::string text() const { return wide().get_str(); }
  /// As "179.9", where a few decimals are exact, and otherwise as `text`.
  [[nodiscard]] std::string decimal() const;
  [[nodiscard]] double approximate() const { return wide().get_d(); }
  [[nodiscard]] Rational denominator() const { return big_ ? Rational(mpq_class(big_->get_den())) : small(bottom_, 1); }
  [[nodiscard]] int sign() const { return big_ ? sgn(*big_) : static_cast<int>(top_ > 0) - static_cast<int>(top_ < 0); }
  [[nodiscard]] Rational magnitude() const { return sign() < 0 ? -*this : *this; }
  [[nodiscard]] bool is_whole() const { return big_ ? big_->get_den() == 1 : bottom_ == 1; }
  [[nodiscard]] Rational floor() const;
  /// Nothing unless it is whole, and fits.
  [[nodiscard]] std::optional<std::int64_t> count() const {
    if (!is_whole() || (big_ && !big_->get_num().fits_slong_p())) return std::nullopt;
    return big_ ? big_->get_num().get_si() : top_;
  }
  [[nodiscard]] std::uint64_t hash() const {
    return big_ ? big_->get_num().get_ui() + (big_->get_den().get_ui() << 32) : top_ + (bottom_ << 32);
  }

  friend Rational operator+(const Rational& a, const Rational& b) {
    if (a.big_ || b.big_) return Rational(a.wide() + b.wide());
    return small((a.top_ * b.bottom_) + (b.top_ * a.bottom_), a.bottom_ * b.bottom_);
  }
  friend Rational operator*(const Rational& a, const Rational& b) {
    if (a.big_ || b.big_) return Rational(a.wide() * b.wide());
    return small(a.top_ * b.top_, a.bottom_ * b.bottom_);
  }
  /// The divisor must not be zero.
  friend Rational operator/(const Rational& a, const Rational& b) {
    if (a.big_ || b.big_) return Rational(a.wide() / b.wide());
    return small(a.top_ * b.bottom_ * b.sign(), a.bottom_ * b.top_ * b.sign());
  }
  friend Rational operator-(const Rational& a) { return a * -1; }
  friend Rational operator-(const Rational& a, const Rational& b) { return a + -b; }
  friend std::strong_ordering operator<=>(const Rational& a, const Rational& b) {
    if (a.big_ || b.big_) return cmp(a.wide(), b.wide()) <=> 0;
    return a.top_ * b.bottom_ <=> b.top_ * a.bottom_;
  }
  friend bool operator==(const Rational& a, const Rational& b) { return std::is_eq(a <=> b); }

  /// The greatest of which both are whole multiples.
  friend Rational gcd(Rational a, Rational b) {
    while (b != 0) a = std::exchange(b, a - (b * (a / b).floor()));
    return a.magnitude();
  }

 private:
  /// Small parts are below this in size, so that a sum of two products cannot overflow.
  static constexpr std::int64_t kSmall = (std::int64_t{1} << 31) - 1;

  static Rational small(std::int64_t top, std::int64_t bottom) {
    if (bottom != 1 || top >= kSmall || top <= -kSmall) return reduced(top, bottom);
    return static_cast<int>(top);
  }
  static Rational reduced(std::int64_t top, std::int64_t bottom);
  [[nodiscard]] mpq_class wide() const { return big_ ? *big_ : mpq_class(top_, bottom_); }

  std::int64_t top_ = 0;
  std::int64_t bottom_ = 1;
  std::shared_ptr<const mpq_class> big_;
};

}  // namespace synth
