// sin, cos and tan of any finite angle, and atan2.
#include <numbers>

#include "math.hpp"

namespace accy::math {
namespace {

/// An angle as whole quarter turns and a rest of at most about pi / 4.
struct Angle {
  Term quarters;  // an integer, of which only the two lowest bits count
  Term rest;
};

constexpr int digit_bits = 26;  // of two_over_pi
constexpr double digit_weight = 1.0 / (1 << digit_bits);

/// A digit of 2 / pi, in units of the digit before. All lanes share this scalar.
Term two_over_pi_digit(Term position, int count) {
  Term digit = like(position, two_over_pi[0]);
  for (int i = 1; i < count; ++i) digit = select(equal(position, i), two_over_pi[i], digit);
  return convert(digit, DType::F64) * digit_weight;
}

// Payne and Hanek's reduction: sums a * 2 / pi digit by digit in f64, and takes out the whole part after each.
// The products are exact. So are the sums while their leading digits cancel, and `low` gathers what later ones
// lose. It is a loop because it is rarely run but always compiled.
Angle reduce_huge(Term a) {
  KernelBuilder& k = *a.builder;
  const Format format = format_of(a);
  const Term wide = convert(a, DType::F64);
  const Term zero = k.number(DType::F64, 0, a.lanes());
  const Term leading = format.is_f32() ? wide : from_bits(bits_of(wide) & -(int64_t{1} << 27));
  Terms initial{zero, zero, zero, leading};
  if (!format.is_f32()) initial.push_back(wide - leading);

  const int digit_count = format.is_f32() ? 8 : std::ssize(two_over_pi);
  const auto add_digit = [&](Term position, Terms state) {
    Term& quarters = state[0];
    Term& high = state[1];
    Term& low = state[2];
    const Term digit = two_over_pi_digit(position, digit_count);
    for (Term& part : std::span(state).subspan(3)) {
      const Term sum = fma(part, digit, high);
      if (!format.is_f32()) low = low + fma(part, digit, high - sum);
      const Term whole = round_even(sum);
      high = sum - whole;
      quarters = quarters + fma(round_even(whole * 0.25), -4, whole);
      part = part * digit_weight;
    }
    return state;
  };
  const auto index = [&](int value) { return k.number(DType::I32, value); };
  const Terms sum = k.loop(index(0), index(digit_count), index(1), initial, add_digit);

  const List<double> half_pi = half_pi_parts.f64;
  const Term rest =
      format.is_f32() ? sum[1] * half_pi[0] : fma(sum[1], half_pi[0], fma(sum[1], half_pi[1], sum[2] * half_pi[0]));
  return {bits_of(convert(sum[0], format.dtype) + format.rounder()), convert(rest, format.dtype)};
}

// These give a - count * pi / 2, for a moderate count. The first step of each is exact.

/// May round twice where the result is small.
Term subtract_quickly(Term a, Term count) {
  for (const double part : format_of(a).pick(half_pi_parts)) a = fma(count, -part, a);
  return a;
}

Term subtract_rounding_once(Term a, Term count) {
  const List<double> half_pi = format_of(a).pick(half_pi_parts);
  const Term first = fma(count, -half_pi[0], a);
  const Term second = first - count * half_pi[1];
  return second + fma(count, -half_pi[2], fma(count, -half_pi[1], first - second));
}

/// For an angle that is not negative.
Angle reduce(Term a, Term (*subtract)(Term, Term) = subtract_quickly) {
  const Format format = format_of(a);
  const Term rounded = fma(a, 2 / std::numbers::pi, format.rounder());
  const Term rest = subtract(a, rounded - format.rounder());
  const Terms angle = patch(a > format.pick(0x1p16, 0x1p40), {bits_of(rounded), rest}, [&] {
    const Angle exact = reduce_huge(a);
    return Terms{exact.quarters, exact.rest};
  });
  return {angle[0], angle[1]};
}

/// r + r^3 P(r^2).
Term odd_series(Term r, const Table& table) {
  const Term z = r * r;
  return fma(r * z, horner(z, table), r);
}

/// One bit of an integer, moved to where a float has its sign. The bits below are not cleared.
Term to_top(Term bits, int bit) { return bits << (bit_width(bits.dtype()) - 1 - bit); }

/// The sine, negated where `sign` has its top bit set.
Term sine_of(Angle angle, Operand sign) {
  const Term z = angle.rest * angle.rest;
  const Term cosine = fma(horner(z, cos_p), z, 1);
  const Term value = select(to_top(angle.quarters, 0) < 0, cosine, odd_series(angle.rest, sin_p));
  return flip_sign(value, only_sign(to_top(angle.quarters, 1) ^ sign));
}

}  // namespace

Term sin(Term x) { return sine_of(reduce(abs(x)), bits_of(x)); }

Term cos(Term x) {
  const Angle angle = reduce(abs(x));
  return sine_of({angle.quarters + 1, angle.rest}, 0);
}

Term sin_or_cos_of_scalar(Code code, Term x) {
  constexpr double below_eighth_turn = 0.785;
  KernelBuilder& k = *x.builder;
  const bool is_sine = code == Code::Sin;
  const Angle unreduced{k.number(bits_of(x).dtype(), is_sine ? 0 : 1), abs(x)};
  return k.branch(
      abs(x) < below_eighth_turn,
      [&] { return Terms{is_sine ? sine_of(unreduced, bits_of(x)) : sine_of(unreduced, 0)}; },
      [&] { return Terms{is_sine ? sin(x) : cos(x)}; })[0];
}

Term tan(Term x) {
  const Angle angle = reduce(abs(x), subtract_rounding_once);
  const Term tangent = odd_series(angle.rest, tan_p);
  return flip_sign(select(to_top(angle.quarters, 0) < 0, -1 / tangent, tangent), sign_of(x));
}

Term atan2(Term y, Term x) {
  const Term steep = abs(x) < abs(y);
  const Term shorter = select(steep, abs(x), abs(y));
  const Term longer = select(steep, abs(y), abs(x));
  // Two zeros and two infinities have no quotient.
  const Term slope = select(equal(shorter, longer), select(equal(longer, 0), longer, 1), shorter / longer);
  const Term from_axis = odd_series(slope, atan_p);

  const Term leftward = bits_of(x) < 0;
  const Term quarters = select(steep, 1, select(leftward, like(x, 2), 0));
  const List<double> half_pi = format_of(x).pick(half_pi_parts);
  const Term turn = select(steep ^ leftward, -from_axis, from_axis);
  return flip_sign(fma(quarters, half_pi[0], fma(quarters, half_pi[1], turn)), sign_of(y));
}

}  // namespace accy::math
