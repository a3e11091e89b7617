// Evaluates elementwise operations on constants, with the semantics of dialects/tensor.h.
// It counts on the default floating-point mode, in which the host runs passes, rules and frontends.
#include "fold/fold.hpp"

#include <cmath>

namespace accy {
namespace {

using Folded = std::optional<uint64_t>;

uint64_t integer_power(DType dtype, uint64_t base, uint64_t exponent) {
  if (is_signed(dtype) && integer_value(dtype, exponent) < 0) {
    if (base != 1 && base != all_bits(dtype)) return 0;
    exponent &= 1;
  }
  uint64_t power = 1;
  for (; exponent != 0; exponent >>= 1, base *= base)
    if (exponent & 1) power *= base;
  return power;
}

/// The bits above the result's width are left for the caller to clear.
Folded fold_integers(Code code, DType dtype, uint64_t a, uint64_t b) {
  const uint64_t width = bit_width(dtype);
  const int64_t x = integer_value(dtype, a);
  const int64_t y = integer_value(dtype, b);
  const bool sign = is_signed(dtype);
  const bool less = sign ? x < y : a < b;
  switch (code) {
    case Code::Add: return a + b;
    case Code::Sub: return a - b;
    case Code::Mul: return a * b;
    case Code::Div:
      if (b == 0) return ~uint64_t{0};
      if (!sign) return a / b;
      return y == -1 ? -a : static_cast<uint64_t>(x / y);
    case Code::Rem:
      if (b == 0) return a;
      if (!sign) return a % b;
      return y == -1 ? 0 : x % y;
    case Code::Max: return less ? b : a;
    case Code::Min: return less ? a : b;
    case Code::Pow: return integer_power(dtype, a, b);
    case Code::And: return a & b;
    case Code::Or: return a | b;
    case Code::Xor: return a ^ b;
    case Code::Shl: return b < width ? a << b : 0;
    case Code::Shr: return b < width ? a >> b : 0;
    case Code::Sar: return integer_value(signed_of(byte_size(dtype)), a) >> (b < width ? b : width - 1);
    case Code::Eq: return a == b;
    case Code::Ne: return a != b;
    case Code::Lt: return less;
    case Code::Le: return less || a == b;
    case Code::Neg: return -a;
    case Code::Abs: return sign && x < 0 ? -a : a;
    case Code::Sign: return sign && x < 0 ? ~uint64_t{0} : uint64_t{a != 0};
    case Code::Not: return ~a;
    case Code::Popcount: return std::popcount(a);
    case Code::Clz: return width - std::bit_width(a);
    default: return {};
  }
}

/// a + b, rounded to odd: a second rounding to a narrower type then gives what one would have.
double add_to_odd(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  const double error = (a - (sum - from_b)) + (b - from_b);
  if (!std::isfinite(sum) || error == 0 || (std::bit_cast<uint64_t>(sum) & 1)) return sum;
  return std::nextafter(sum, std::copysign(HUGE_VAL, error));
}

double greater_of(double a, double b) {
  if (std::isnan(a) || std::isnan(b)) return a + b;
  return a < b || (a == b && std::signbit(a)) ? b : a;
}

// A double has over twice the digits of the narrower types, so rounding these results again is harmless.
std::optional<double> evaluate(Code code, DType dtype, double a, double b, double c) {
  switch (code) {
    case Code::Add: return a + b;
    case Code::Sub: return a - b;
    case Code::Mul: return a * b;
    case Code::Div: return a / b;
    case Code::Rem: return std::fmod(a, b);
    case Code::Max: return greater_of(a, b);
    case Code::Min: return -greater_of(-a, -b);
    case Code::Eq: return a == b;
    case Code::Ne: return a != b;
    case Code::Lt: return a < b;
    case Code::Le: return a <= b;
    case Code::Neg: return -a;
    case Code::Abs: return std::fabs(a);
    case Code::Sign: return a == 0 || std::isnan(a) ? a : std::copysign(1.0, a);
    case Code::Floor: return std::floor(a);
    case Code::Ceil: return std::ceil(a);
    case Code::RoundEven: return std::nearbyint(a);
    case Code::RoundAway: return std::round(a);
    case Code::Sqrt: return std::sqrt(a);
    case Code::Fma: return dtype == DType::F64 ? std::fma(a, b, c) : add_to_odd(a * b, c);
    default: return {};
  }
}

uint64_t convert_float(DType to, double value) {
  if (is_float(to)) return float_bits(to, value);
  if (to == DType::I1) return value != 0;
  if (std::isnan(value)) return 0;
  const int digits = bit_width(to) - (is_signed(to) ? 1 : 0);
  const uint64_t highest = ~uint64_t{0} >> (64 - digits);
  const double limit = std::ldexp(1.0, digits);
  if (value >= limit) return highest;
  if (is_unsigned(to)) return value <= 0 ? 0 : static_cast<uint64_t>(value);
  return value <= -limit ? ~highest : static_cast<uint64_t>(static_cast<int64_t>(value));
}

uint64_t integer_to_float(DType to, DType from, uint64_t bits) {
  const int64_t value = integer_value(from, bits);
  const bool negative = is_signed(from) && value < 0;
  const uint64_t magnitude = negative ? -static_cast<uint64_t>(value) : bits;
  const auto high = static_cast<double>(magnitude >> 32 << 32);
  const auto low = static_cast<double>(magnitude & 0xffffffff);
  const double sum = to == DType::F64 ? high + low : add_to_odd(high, low);
  return float_bits(to, negative ? -sum : sum);
}

Folded fold_floats(Code code, DType result, DType operand, List<uint64_t> operands) {
  if (!is_float(operand)) return integer_to_float(result, operand, operands[0]);
  std::array<double, 3> values{};
  for (size_t i = 0; i < operands.size(); ++i) values[i] = float_value(operand, operands[i]);
  if (code == Code::Convert) return convert_float(result, values[0]);
  const auto value = evaluate(code, operand, values[0], values[1], values[2]);
  return value ? Folded(number_bits(result, *value)) : Folded();
}

Folded fold_unmasked(Code code, DType result, DType operand, List<uint64_t> operands) {
  if (code == Code::Select) return operands[0] ? operands[1] : operands[2];
  if (code == Code::Bitcast) return operands[0];
  if (is_float(operand) || is_float(result)) return fold_floats(code, result, operand, operands);
  if (code == Code::Convert) return result == DType::I1 ? operands[0] != 0 : integer_value(operand, operands[0]);
  return fold_integers(code, operand, operands.front(), operands.back());
}

}  // namespace

std::optional<uint64_t> fold(Code code, DType result, DType operand, List<uint64_t> operands) {
  const Folded bits = fold_unmasked(code, result, operand, operands);
  return bits ? Folded(*bits & all_bits(result)) : bits;
}

}  // namespace accy
