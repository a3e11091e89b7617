// Roots and powers.
#include "math.hpp"

namespace accy::math {
namespace {

Pair exact_product(Term a, Term b) {
  const Term high = a * b;
  return {high, fma(a, b, -high)};
}

/// a * factor + larger, where the product is the smaller in magnitude, or `larger` is 0.
Pair add_product(Term a, Operand factor, Term larger) {
  const Term high = fma(a, factor, larger);
  return {high, fma(a, factor, larger - high)};
}

/// log(mantissa) / 2 = atanh(s) for s = (mantissa - 1) / (mantissa + 1), with a dozen spare digits.
Pair half_log(Term mantissa) {
  const Term f = mantissa - 1;
  const Term reciprocal = 1 / (mantissa + 1);
  const Term s = f * reciprocal;
  const Term s_low = fma(-s, f, fma(s, -2, f)) * reciprocal;

  const Pair square = exact_product(s, s);
  const Term z = square.high;
  const Pair cube = exact_product(z, s);
  const List<double> third = format_of(f).pick(third_parts);
  const Pair sum = add_product(cube.high, third[0], s);
  Term low = fma(s_low, fma(z, z, z), s_low) + sum.low;  // the slope of atanh is 1 + z + z^2 + ...
  low = fma(fma(square.low, s, cube.low), third[0], low);
  return {sum.high, fma(cube.high, fma(z, horner(z, atanh_rest_p), third[1]), low)};
}

/// The high part is also right for 0, infinity and NaN.
Pair precise_log(Term a) {
  const List<double> ln2 = format_of(a).pick(ln2_parts);
  const Scaled parts = decompose(a);
  const Pair half = half_log(parts.mantissa);
  const Pair sum = add_product(half.high, 2, parts.exponent * ln2[0]);
  const Term low = fma(parts.exponent, ln2[1], fma(half.low, 2, sum.low));
  const Term high = sum.high + low;
  return {select(abs(parts.exponent) < infinity, high, parts.exponent), low - (high - sum.high)};
}

/// The powers that a few roundings give within the bound, or null.
Term small_power(Term x, double y) {
  if (y == 1) return x;
  if (y == 2) return x * x;
  if (y == 3) return x * x * x;
  return y == -1 ? 1 / x : Term{};
}

}  // namespace

// A square root and a division would take twice as long as this, on a unit that the neighbours may need.
Term rsqrt(Term x) {
  const Format format = format_of(x);
  // Halving the bits roughly halves the logarithm. This offset centres the guess's error.
  const Term guess = from_bits(format.bits(format.pick(0x1.6ecp63, 0x1.6ecp511)) - shift_down(bits_of(x), 1));
  const auto residual = [&](Term y) { return fma(-(x * y), y, 1); };
  const Term h = residual(guess);
  Term y = fma(guess * h, horner(h, rsqrt_p), guess);
  if (!format.is_f32()) {
    const Term rest = residual(y);
    y = fma(y * rest, fma(rest, 0.375, 0.5), y);
  }
  return patch(abs(h) > 0.07, {y}, [&] { return Terms{1 / sqrt(x)}; })[0];
}

Term cbrt(Term x) {
  const Format format = format_of(x);
  const Scaled parts = decompose(abs(x));
  const double rounder = format.rounder() + format.bias;
  const Term rounded_third = fma(parts.exponent, 1.0 / 3, rounder);
  const Term v = parts.mantissa * power_of_two(fma(rounded_third - rounder, -3, parts.exponent) + rounder);
  Term root = horner(v, cbrt_p);
  for (int steps = format.is_f32() ? 2 : 3; steps > 0; --steps) {  // of Newton's method
    const Term square = root * root;
    root = fma(fma(square, root, -v) / square, -1.0 / 3, root);
  }
  return select(abs(parts.exponent) < infinity, flip_sign(root * power_of_two(rounded_third), sign_of(x)), x);
}

Term pow(Term x, Term y, bool may_scale) {
  if (const auto bits = y.constant_bits())
    if (const Term power = small_power(x, float_value(y.dtype(), *bits))) return power;

  const Term a = abs(x);
  const Pair logarithm = precise_log(a);
  const Pair product = exact_product(y, logarithm.high);
  const Term magnitude = exp({product.high, fma(y, logarithm.low, product.low)}, may_scale);

  const Term whole = equal(floor(y), y);
  const Term odd = whole & unequal(floor(y * 0.5), y * 0.5);
  const Term one = equal(y, 0) | equal(x, 1) | (equal(abs(y), infinity) & equal(a, 1));
  const Term complex = ~whole & (x < 0) & (a < infinity);
  const Term power = select(odd, flip_sign(magnitude, sign_of(x)), select(complex, not_a_number, magnitude));
  return select(one, 1, power);
}

}  // namespace accy::math
