// Elementwise operations by the C library, in a higher precision than their type's.
#include "arithmetic.hpp"

#include <cmath>
#include <limits>
#include <numbers>

namespace accy::interp {
namespace {

static_assert(std::numeric_limits<long double>::digits >= 64, "f64 needs a higher precision, and i64 an exact float");

double decode(DType dtype, uint64_t bits) {
  return dtype == DType::F32 ? std::bit_cast<float>(static_cast<uint32_t>(bits)) : float_value(dtype, bits);
}

uint64_t encode(DType dtype, double value) {
  return dtype == DType::F32 ? std::bit_cast<uint32_t>(static_cast<float>(value)) : float_bits(dtype, value);
}

/// Of the two doubles around `nearest + error`, the odd one: it rounds to a narrower type as the true value does.
double round_to_odd(double nearest, long double error) {
  if (!std::isfinite(nearest) || error == 0 || (std::bit_cast<uint64_t>(nearest) & 1)) return nearest;
  return std::nextafter(nearest, error > 0 ? HUGE_VAL : -HUGE_VAL);
}

/// Sets each result to `f` of one, two or three operands, each passed through `read`.
template <class Read, class F>
void for_each(const Elementwise& arrays, Read read, F f) {
  using T = decltype(read(0));
  const auto [a, b, c] = arrays.operands;
  for (size_t i = 0; i < arrays.count; ++i) {
    if constexpr (std::is_invocable_v<F, T>) {
      arrays.results[i] = f(read(a[i]));
    } else if constexpr (std::is_invocable_v<F, T, T>) {
      arrays.results[i] = f(read(a[i]), read(b[i]));
    } else {
      arrays.results[i] = f(read(a[i]), read(b[i]), read(c[i]));
    }
  }
}

/// `f` with its result passed through `write`, and with the same number of parameters.
template <class Write, class F>
auto then(F f, Write write) {
  return [=](auto... operands) -> decltype(write(f(operands...))) { return write(f(operands...)); };
}

constexpr auto as_bits = [](uint64_t bits) { return bits; };

template <class Read>
void compare(Code code, const Elementwise& arrays, Read read) {
  switch (code) {
    case Code::Eq: return for_each(arrays, read, [](auto a, auto b) { return a == b; });
    case Code::Ne: return for_each(arrays, read, [](auto a, auto b) { return a != b; });
    case Code::Lt: return for_each(arrays, read, [](auto a, auto b) { return a < b; });
    default: return for_each(arrays, read, [](auto a, auto b) { return a <= b; });
  }
}

[[noreturn]] void undefined(Code code, DType dtype) {
  throw Error(ACCY_ERROR_UNSUPPORTED, concat(op_name(code), " is not defined on ", dtype));
}

// ---- Floats ----

double maximum(double a, double b) {
  if (std::isnan(a) || std::isnan(b)) return a + b;
  return a > b || (a == b && std::signbit(b)) ? a : b;
}

double fused_multiply_add(DType dtype, double a, double b, double c) {
  if (dtype == DType::F64) return std::fma(a, b, c);
  const double product = a * b;  // exact
  const double sum = product + c;
  const double from_c = sum - product;
  return round_to_odd(sum, (product - (sum - from_c)) + (c - from_c));
}

template <class T>
T logistic(T x) {
  return x < 0 ? std::exp(x) / (1 + std::exp(x)) : 1 / (1 + std::exp(-x));
}

/// Halley's method triples the correct digits in each step.
template <class T>
T inverse_erf(T argument) {
  const T x = std::abs(argument);
  if (!(x < 1)) return x == 1 ? argument * std::numeric_limits<T>::infinity() : std::numeric_limits<T>::quiet_NaN();
  const T slope_at_0 = 2 * std::numbers::inv_sqrtpi_v<T>;
  const bool in_tail = x > 0.5;
  T y = x / slope_at_0;
  if (in_tail) {  // erfc(y) is about exp(-y^2) / (y sqrt(pi))
    const T square = -std::log(1 - x);
    y = std::sqrt(square - std::log(std::numbers::pi_v<T> * square) / 2);
  }
  for (int step = 0; step < 5; ++step) {
    const T excess = in_tail ? (1 - x) - std::erfc(y) : std::erf(y) - x;
    const T newton = excess / (slope_at_0 * std::exp(-y * y));
    y -= newton / (1 + y * newton);
  }
  return std::copysign(y, argument);
}

/// `T` is more precise than `dtype`.
template <class T>
void approximate(Code code, DType dtype, const Elementwise& arrays) {
  const auto apply = [&](auto f) {
    const auto round = [=](T value) { return encode(dtype, static_cast<double>(value)); };
    for_each(arrays, [=](uint64_t bits) -> T { return decode(dtype, bits); }, then(f, round));
  };
  switch (code) {
    // libm makes an exception of signalling NaNs here, which accy does not tell from quiet ones.
    case Code::Pow: return apply([](T a, T b) { return a == 1 || b == 0 ? T{1} : std::pow(a, b); });
    case Code::Atan2: return apply([](T a, T b) { return std::atan2(a, b); });
    case Code::Rsqrt: return apply([](T a) { return 1 / std::sqrt(a); });
    case Code::Cbrt: return apply([](T a) { return std::cbrt(a); });
    case Code::Exp: return apply([](T a) { return std::exp(a); });
    case Code::Expm1: return apply([](T a) { return std::expm1(a); });
    case Code::Log: return apply([](T a) { return std::log(a); });
    case Code::Log1p: return apply([](T a) { return std::log1p(a); });
    case Code::Logistic: return apply([](T a) { return logistic(a); });
    case Code::Tanh: return apply([](T a) { return std::tanh(a); });
    case Code::Sin: return apply([](T a) { return std::sin(a); });
    case Code::Cos: return apply([](T a) { return std::cos(a); });
    case Code::Tan: return apply([](T a) { return std::tan(a); });
    case Code::Erf: return apply([](T a) { return std::erf(a); });
    case Code::Erfc: return apply([](T a) { return std::erfc(a); });
    case Code::ErfInv: return apply([](T a) { return inverse_erf(a); });
    default: undefined(code, dtype);
  }
}

/// A double has over twice the digits of the narrower types, so for these operations rounding twice does no harm.
void on_floats(Code code, DType dtype, const Elementwise& arrays) {
  const auto read = [=](uint64_t bits) { return decode(dtype, bits); };
  const auto apply = [&](auto f) {
    for_each(arrays, read, then(f, [=](double value) { return encode(dtype, value); }));
  };
  const uint64_t sign = uint64_t{1} << (bit_width(dtype) - 1);
  if (is_comparison(code)) return compare(code, arrays, read);
  switch (code) {
    case Code::Add: return apply([](double a, double b) { return a + b; });
    case Code::Sub: return apply([](double a, double b) { return a - b; });
    case Code::Mul: return apply([](double a, double b) { return a * b; });
    case Code::Div: return apply([](double a, double b) { return a / b; });
    case Code::Rem: return apply([](double a, double b) { return std::fmod(a, b); });
    case Code::Max: return apply([](double a, double b) { return maximum(a, b); });
    case Code::Min: return apply([](double a, double b) { return -maximum(-a, -b); });
    case Code::Neg: return for_each(arrays, as_bits, [=](uint64_t a) { return a ^ sign; });
    case Code::Abs: return for_each(arrays, as_bits, [=](uint64_t a) { return a & ~sign; });
    case Code::Sign: return apply([](double a) { return a > 0 ? 1 : a < 0 ? -1 : a; });
    case Code::Floor: return apply([](double a) { return std::floor(a); });
    case Code::Ceil: return apply([](double a) { return std::ceil(a); });
    case Code::RoundEven: return apply([](double a) { return std::nearbyint(a); });
    case Code::RoundAway: return apply([](double a) { return std::round(a); });
    case Code::Sqrt: return apply([](double a) { return std::sqrt(a); });
    case Code::Fma: return apply([=](double a, double b, double c) { return fused_multiply_add(dtype, a, b, c); });
    default:
      return dtype == DType::F64 ? approximate<long double>(code, dtype, arrays)
                                 : approximate<double>(code, dtype, arrays);
  }
}

// ---- Integers ----

/// Holds every value of every integer type, and MIN / -1.
using Wide = __int128;

Wide widen(DType dtype, uint64_t bits) { return is_signed(dtype) ? Wide{integer_value(dtype, bits)} : Wide{bits}; }

uint64_t power(Wide base, Wide exponent) {
  if (exponent < 0 && base != 1 && base != -1) return 0;
  uint64_t result = 1;
  auto square = static_cast<uint64_t>(base);
  for (auto rest = static_cast<uint64_t>(exponent); rest != 0; rest /= 2, square *= square)
    if (rest % 2) result *= square;
  return result;
}

void on_integers(Code code, DType dtype, const Elementwise& arrays) {
  const auto read = [=](uint64_t bits) { return widen(dtype, bits); };
  const auto wrap = [mask = all_bits(dtype)](Wide value) { return static_cast<uint64_t>(value) & mask; };
  const auto on_values = [&](auto f) { for_each(arrays, read, then(f, wrap)); };
  const auto on_bits = [&](auto f) { for_each(arrays, as_bits, then(f, wrap)); };
  const uint64_t width = bit_width(dtype);
  if (is_comparison(code)) return compare(code, arrays, read);
  switch (code) {
    case Code::Add: return on_bits([](uint64_t a, uint64_t b) { return a + b; });
    case Code::Sub: return on_bits([](uint64_t a, uint64_t b) { return a - b; });
    case Code::Mul: return on_bits([](uint64_t a, uint64_t b) { return a * b; });
    case Code::Div: return on_values([](Wide a, Wide b) { return b == 0 ? -1 : a / b; });
    case Code::Rem: return on_values([](Wide a, Wide b) { return b == 0 ? a : a % b; });
    case Code::Max: return on_values([](Wide a, Wide b) { return a > b ? a : b; });
    case Code::Min: return on_values([](Wide a, Wide b) { return a < b ? a : b; });
    case Code::Pow: return on_values([](Wide a, Wide b) { return power(a, b); });
    case Code::Neg: return on_values([](Wide a) { return -a; });
    case Code::Abs: return on_values([](Wide a) { return a < 0 ? -a : a; });
    case Code::Sign: return on_values([](Wide a) { return a < 0 ? -1 : a > 0 ? 1 : 0; });
    case Code::And: return on_bits([](uint64_t a, uint64_t b) { return a & b; });
    case Code::Or: return on_bits([](uint64_t a, uint64_t b) { return a | b; });
    case Code::Xor: return on_bits([](uint64_t a, uint64_t b) { return a ^ b; });
    case Code::Not: return on_bits([](uint64_t a) { return ~a; });
    case Code::Popcount: return on_bits([](uint64_t a) { return std::popcount(a); });
    case Code::Clz: return on_bits([=](uint64_t a) { return width - std::bit_width(a); });
    case Code::Shl: return on_bits([=](uint64_t a, uint64_t b) { return b < width ? a << b : 0; });
    case Code::Shr: return on_bits([=](uint64_t a, uint64_t b) { return b < width ? a >> b : 0; });
    case Code::Sar:
      return on_bits([=, as_signed = signed_of(byte_size(dtype))](uint64_t a, uint64_t b) {
        return integer_value(as_signed, a) >> (b < width ? b : width - 1);
      });
    default: undefined(code, dtype);
  }
}

// ---- Conversions ----

uint64_t saturate(DType to, double value) {
  if (std::isnan(value)) return 0;
  const uint64_t highest = all_bits(to) >> (is_signed(to) ? 1 : 0);
  const auto beyond = static_cast<double>(Wide{highest} + 1);
  if (value >= beyond) return highest;
  if (!is_signed(to)) return value > 0 ? static_cast<uint64_t>(value) : 0;
  return value <= -beyond ? highest + 1 : static_cast<int64_t>(value) & all_bits(to);
}

void convert(DType to, DType from, const Elementwise& arrays) {
  if (is_float(from)) {
    const auto apply = [&](auto f) { for_each(arrays, [=](uint64_t bits) { return decode(from, bits); }, f); };
    if (to == DType::I1) return apply([](double a) { return a != 0; });
    if (is_float(to)) return apply([=](double a) { return encode(to, a); });
    return apply([=](double a) { return saturate(to, a); });
  }
  const auto apply = [&](auto f) { for_each(arrays, [=](uint64_t bits) { return widen(from, bits); }, f); };
  if (to == DType::I1) return apply([](Wide a) { return a != 0; });
  if (is_float(to)) return apply([=](Wide a) { return round_once(to, static_cast<long double>(a)); });
  return apply([=](Wide a) { return static_cast<uint64_t>(a) & all_bits(to); });
}

uint64_t scale(DType dtype, uint64_t x, uint64_t n) {
  return round_once(dtype, decode(dtype, x) * std::exp2(static_cast<long double>(decode(dtype, n))));
}

/// It takes the liberty of flushing subnormal numbers, so that tests meet it.
uint64_t multiply_pairs(DType dtype, uint64_t a, uint64_t b, uint64_t sum) {
  const auto flushed = [](double x) { return std::abs(x) < std::numeric_limits<float>::min() ? 0 : x; };
  for (const int shift : {16, 0}) {
    const uint64_t x = a >> shift & 0xffff;
    const uint64_t y = b >> shift & 0xffff;
    if (is_float(dtype)) {
      const double product = flushed(decode(DType::BF16, x)) * flushed(decode(DType::BF16, y));
      sum = encode(dtype, flushed(product + decode(dtype, sum)));
    } else {
      sum = static_cast<uint32_t>(sum + widen(DType::I16, x) * widen(DType::I16, y));
    }
  }
  return sum;
}

}  // namespace

uint64_t round_once(DType dtype, long double value) {
  const auto nearest = static_cast<double>(value);
  return encode(dtype, dtype == DType::F64 ? nearest : round_to_odd(nearest, value - nearest));
}

void evaluate(const Arithmetic& arithmetic, const Elementwise& arrays) {
  const auto [code, result, operand] = arithmetic;
  switch (code) {
    case Code::Select: return for_each(arrays, as_bits, [](uint64_t a, uint64_t b, uint64_t c) { return a ? b : c; });
    case Code::Bitcast: return for_each(arrays, as_bits, as_bits);
    case Code::Convert: return convert(result, operand, arrays);
    case Code::Scale:
      return for_each(arrays, as_bits, [&](uint64_t x, uint64_t n) { return scale(arithmetic.result, x, n); });
    case Code::MultiplyPairs:
      return for_each(arrays, as_bits,
                      [&](uint64_t a, uint64_t b, uint64_t c) { return multiply_pairs(arithmetic.result, a, b, c); });
    default: return is_float(operand) ? on_floats(code, operand, arrays) : on_integers(code, operand, arrays);
  }
}

}  // namespace accy::interp
