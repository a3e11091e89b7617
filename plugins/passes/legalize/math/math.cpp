// Picks the expansion of an operation on floats, and holds those that are exact.
#include "math.hpp"

namespace accy::math {
namespace {

Term sign(Term x) { return select(abs(x) > 0, flip_sign(like(x, 1), sign_of(x)), x); }

Term round_away(Term x) {
  // Adding 1/2 itself would round the float just below 1/2 up to 1.
  const double almost_half = 0.5 - format_of(x).roundoff() / 2;
  return flip_sign(floor(abs(x) + almost_half), sign_of(x));
}

/// Exact for positive numbers whose quotient is below 2^fraction_bits. Rounding can only make that 1 too large.
Term short_remainder(Term a, Term b) {
  const Term rest = fma(-floor(a / b), b, a);
  return select(rest < 0, rest + b, rest);
}

/// Takes multiples of b from a until their quotient is short, most of a float's digits at a time.
Term shorten_quotient(Term a, Term b) {
  const Format format = format_of(a);
  const int digits_per_step = format.digits() - 3;
  const Term normal = select(b < format.min_normal, b / format.roundoff(), b);
  const Term mantissa = from_bits((bits_of(normal) & ~format.bits(-infinity)) | format.bits(1));
  const auto step = [&](Term, const Terms& rest) -> Terms {
    const Term leading_digit = from_bits(bits_of(rest[0]) & format.bits(infinity));
    const Term multiple = leading_digit / (uint64_t{1} << digits_per_step) * mantissa;
    return {short_remainder(rest[0], select(b < multiple, multiple, b))};
  };
  const auto index = [&](int value) { return a.builder->number(DType::I32, value); };
  const int steps = (2 * format.bias + format.digits()) / digits_per_step + 1;
  return a.builder->loop(index(0), index(steps), index(1), {a}, step)[0];
}

Term remainder(Term x, Term y) {
  const Term a = abs(x);
  const Term b = abs(y);
  const Term long_quotient = a / b >= uint64_t{1} << format_of(x).fraction_bits;
  const Term shortened = patch(long_quotient, {a}, [&] { return Terms{shorten_quotient(a, b)}; })[0];
  return select(a < b, x, flip_sign(short_remainder(shortened, b), sign_of(x)));
}

}  // namespace

Term expand(Code code, Term a, Term b, bool may_scale) {
  switch (code) {
    case Code::Rem: return remainder(a, b);
    case Code::Pow: return pow(a, b, may_scale);
    case Code::Atan2: return atan2(a, b);
    case Code::Sign: return sign(a);
    case Code::RoundAway: return round_away(a);
    case Code::Rsqrt: return rsqrt(a);
    case Code::Cbrt: return cbrt(a);
    case Code::Exp: return exp({a, {}}, may_scale);
    case Code::Expm1: return expm1(a);
    case Code::Log: return log(a);
    case Code::Log1p: return log1p(a);
    case Code::Logistic: return logistic(a);
    case Code::Tanh: return tanh(a);
    case Code::Sin: return sin(a);
    case Code::Cos: return cos(a);
    case Code::Tan: return tan(a);
    case Code::Erf: return erf(a);
    case Code::Erfc: return erfc(a);
    case Code::ErfInv: return erf_inv(a);
    default: return {};
  }
}

}  // namespace accy::math
