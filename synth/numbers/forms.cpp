#include "synth/numbers/forms.hpp"

#include <algorithm>
#include <numeric>

#include "kernel/arithmetic/sums.hpp"

namespace synth {

Count LinearForm::at(const Coordinates& point) const {
  const Count total = std::inner_product(factors.begin(), factors.end(), point.begin(), Count{0});
  return modulus == 0 ? total : ((total % modulus) + modulus) % modulus;
}

Expr expr_of_test(Exprs& exprs, const std::vector<Scale>& scales, const FormTest& test) {
  Count unit = 1;
  for (std::size_t i = 0; i < scales.size(); ++i)
    unit = test.form.factors[i] == 0 ? unit : std::lcm(unit, scales[i].stride);
  Sum sum;
  Rational value = Rational::of(test.value * unit);
  for (std::size_t i = 0; i < scales.size(); ++i) {
    const Rational factor = Rational::of(test.form.factors[i] * unit / scales[i].stride);
    sum.add({{{exprs.read(scales[i].variable), 1}}}, factor);
    value = value + (factor * Rational::of(scales[i].origin));
  }
  Expr form = expr_of(exprs, sum);
  if (test.form.modulus > 0) {
    const Rational modulus = Rational::of(test.form.modulus * unit);
    form = exprs.make(Op::kModulo, {form, exprs.constant(modulus)});
    value = computed(Op::kModulo, value, modulus);
  }
  const Expr holds = exprs.make(test.equality ? Op::kEqual : Op::kAtMost, {form, exprs.constant(value)});
  return test.negated ? exprs.negation(holds) : holds;
}

std::vector<Coordinates> directions_in(std::size_t dimensions, Count largest) {
  std::vector<Coordinates> directions;
  each_point(Coordinates(dimensions, (2 * largest) + 1), [&](Coordinates factors) {
    Count divisor = 0;
    for (Count& factor : factors) divisor = std::gcd(divisor, factor -= largest);
    if (divisor == 1 && *std::ranges::find_if(factors, [](Count factor) { return factor != 0; }) > 0)
      directions.push_back(std::move(factors));
  });
  std::ranges::stable_sort(directions, {}, [](const Coordinates& factors) {
    return std::accumulate(factors.begin(), factors.end(), Count{0}, [](Count a, Count b) { return a + std::abs(b); });
  });
  return directions;
}

}  // namespace synth
