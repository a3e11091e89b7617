// exp and the functions that are built on it. Each writes x as n ln(2) + r, and takes a polynomial of r.
#include <numbers>

#include "math.hpp"

namespace accy::math {
namespace {

using std::numbers::ln2;
using std::numbers::log2e;

/// An integer n, and 2^(n + offset), which must be normal, or is 0 where it would be just below.
struct Steps {
  Term count;
  Term power;
};

/// The integer nearest to x * factor.
Steps nearest_steps(Term x, double factor, int offset = 0) {
  const Format format = format_of(x);
  const double rounder = format.rounder() + format.bias + offset;
  const Term rounded = fma(x, factor, rounder);
  return {rounded - rounder, power_of_two(rounded)};
}

/// x - count * ln(2).
Term reduce(Term x, Term count) {
  const List<double> parts = format_of(x).pick(ln2_parts);
  return fma(count, -parts[1], fma(count, -parts[0], x));
}

/// exp(r) times `scale`, a power of two.
Term exp_series(Term r, double scale = 1) { return fma(fma(horner(r, expm1_p, scale), r, scale), r, scale); }

// For x <= 0 one power of two is enough, if it is 2^64 too large and the polynomial as much too small.
constexpr int headroom = 64;
constexpr double without_headroom = 0x1p-64;

}  // namespace

Term exp(Pair x, bool may_scale) {
  const Format format = format_of(x.high);
  // At the lower limit the powers are 0, so the results far below the subnormals take no slow path in the processor.
  const Term clamped = at_least(at_most(x.high, (format.bias + 2) * ln2), -2 * format.bias * ln2);
  const double rounder = format.rounder() + 2 * format.bias;
  const Term rounded = fma(clamped, log2e, rounder);
  const Term count = rounded - rounder;
  Term r = reduce(clamped, count);
  if (x.low) r = r + select(equal(x.high, clamped), x.low, 0);
  if (may_scale) return r.builder->lanewise(Code::Scale, {exp_series(r), count});
  // No float holds every 2^n from the subnormals to overflow, but the product of two does.
  const Term half = shift_down(bits_of(rounded), 1) << format.fraction_bits;
  return exp_series(r) * from_bits(half) * from_bits(bits_of(power_of_two(rounded)) - half);
}

Term times_gaussian(Term factor, Term a) {
  const List<double> parts = format_of(a).pick(ln2_parts);
  const Steps steps = nearest_steps(a * a, -log2e, headroom);
  // The square is not rounded before its leading digits cancel.
  const Term r = fma(steps.count, -parts[1], fma(-a, a, steps.count * -parts[0]));
  return exp_series(r, without_headroom) * factor * steps.power;
}

Term expm1(Term x) {
  const Format format = format_of(x);
  const Term clamped = at_least(at_most(x, (format.bias + 1.25) * ln2), -(format.digits() + 2) * ln2);
  // Half of the result, so that the power is finite whenever the result is.
  const Steps steps = nearest_steps(clamped, log2e, -1);
  const Term r = reduce(clamped, steps.count);
  const Term half = fma(steps.power, fma(r * r, horner(r, expm1_p), r), steps.power - 0.5);
  return select(abs(x) < format.roundoff(), x, half + half);
}

Term logistic(Term x) {
  const Term negative = at_least(-abs(x), -(format_of(x).bias + headroom) * ln2);
  const Steps steps = nearest_steps(negative, log2e, headroom);
  const Term small = exp_series(reduce(negative, steps.count), without_headroom) * steps.power;
  return select(x < 0, small, 1) / (small + 1);
}

// tanh(a) = w / (1 - w), where w = (1 - exp(-2 a)) / 2.
Term tanh(Term x) {
  const Format format = format_of(x);
  const Term a = at_most(abs(x), format.pick(10, 20));
  const Steps steps = nearest_steps(a, -2 * log2e);
  // The error of ln(2) grows with the count, but matters far less with each step.
  const Term r = fma(steps.count, ln2 / 2, a);
  const Term series = fma(r * r, horner(r, tanh_p), r);
  const Term w = fma(steps.power, series, fma(steps.power, -0.5, 0.5));
  // Near 1, the quotient is only the distance from it, so that its roundings hardly count.
  const Term is_near_one = w > 0.4;
  const Term numerator = select(is_near_one, fma(series, 2, -1) * steps.power, w);
  return flip_sign(numerator / (1 - w) + select(is_near_one, like(x, 1), 0), sign_of(x));
}

}  // namespace accy::math
