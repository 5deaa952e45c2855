// Exact rationals of any size. Small ones stay in machine words, as GMP would allocate for each.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace synth {

class Rational {
 public:
  Rational() = default;
  Rational(int whole) : top_(whole) {}  // NOLINT(google-explicit-constructor): integers are rationals

  static Rational of(std::int64_t whole) { return small(whole, 1); }

  /// From "-3", "37.5", "180/7" or "1e-3". Nothing for other text, or for a zero denominator.
  static std::optional<Rational> parse(std::string_view text);
  /// In lowest terms, as "180/7".
  [[nodiscard]] std::string text() const;
  [[nodiscard]] double approximate() const;
  [[nodiscard]] Rational denominator() const;
  [[nodiscard]] int sign() const {
    return big_ ? compared(*this, 0) : static_cast<int>(top_ > 0) - static_cast<int>(top_ < 0);
  }
  [[nodiscard]] Rational magnitude() const { return sign() < 0 ? -*this : *this; }
  [[nodiscard]] bool is_whole() const { return big_ ? denominator() == 1 : bottom_ == 1; }
  [[nodiscard]] Rational floor() const;
  /// Nothing unless it is whole, and fits.
  [[nodiscard]] std::optional<std::int64_t> count() const {
    if (big_) return big_count();
    return bottom_ == 1 ? std::optional(top_) : std::nullopt;
  }
  [[nodiscard]] std::uint64_t hash() const { return big_ ? big_hash() : top_ + (bottom_ << 32); }

  /// The whole number with these digits in base 256, and back. The first must not be zero.
  static Rational of_bytes(std::string_view bytes);
  [[nodiscard]] std::string bytes() const;
  /// Of whole numbers that are not negative: how many bits it has, and the sum without carries.
  [[nodiscard]] std::int64_t bits() const;
  friend Rational operator^(const Rational& a, const Rational& b);

  friend Rational operator+(const Rational& a, const Rational& b) {
    if (a.big_ || b.big_) return sum(a, b);
    return small((a.top_ * b.bottom_) + (b.top_ * a.bottom_), a.bottom_ * b.bottom_);
  }
  friend Rational operator*(const Rational& a, const Rational& b) {
    if (a.big_ || b.big_) return product(a, b);
    return small(a.top_ * b.top_, a.bottom_ * b.bottom_);
  }
  /// The divisor must not be zero.
  friend Rational operator/(const Rational& a, const Rational& b) {
    if (a.big_ || b.big_) return quotient(a, b);
    return small(a.top_ * b.bottom_ * b.sign(), a.bottom_ * b.top_ * b.sign());
  }
  friend Rational operator-(const Rational& a) { return a * -1; }
  friend Rational operator-(const Rational& a, const Rational& b) { return a + -b; }
  friend std::strong_ordering operator<=>(const Rational& a, const Rational& b) {
    if (a.big_ || b.big_) return compared(a, b) <=> 0;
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

  // By GMP, which only rational.cpp sees.
  struct Big;
  static Rational sum(const Rational& a, const Rational& b);
  static Rational product(const Rational& a, const Rational& b);
  static Rational quotient(const Rational& a, const Rational& b);
  static int compared(const Rational& a, const Rational& b);
  [[nodiscard]] std::optional<std::int64_t> big_count() const;
  [[nodiscard]] std::uint64_t big_hash() const;

  std::int64_t top_ = 0;
  std::int64_t bottom_ = 1;
  std::shared_ptr<const Big> big_;
};

/// A value for each variable.
using Values = std::vector<Rational>;

}  // namespace synth
