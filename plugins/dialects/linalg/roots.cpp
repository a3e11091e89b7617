// Computes roots of unity, each to the precision of its table.
#include "roots.hpp"

#include <cmath>
#include <numbers>

namespace accy::linalg {

Expr Roots::table(Ints shape, Callback<int64_t(int64_t)> exponent) const {
  const Type type = builder_.tensor(dtype_, shape);
  std::vector<char> real(type.bytes());
  std::vector<char> imaginary(type.bytes());
  for (int64_t i = 0, size = type.size(); i < size; ++i) {
    const auto [cosine, sine] = power(exponent(i) % order_);
    store_bits(dtype_, real.data(), i, float_bits(dtype_, cosine));
    store_bits(dtype_, imaginary.data(), i, float_bits(dtype_, sign_ * sine));
  }
  const Value first = builder_.constant(builder_.elements(type, real.data()));
  return {builder_, first, builder_.constant(builder_.elements(type, imaginary.data()))};
}

Expr Roots::coarse() const {
  return table({1, (order_ >> fine_bits()) + 1, 1}, [&](int64_t i) { return i << fine_bits(); });
}

Expr Roots::fine() const {
  return table({1, int64_t{1} << fine_bits(), 1}, [](int64_t i) { return i; });
}

Expr Roots::at(const Expr& exponents) const {
  const Expr high = take(coarse(), 1, elementwise(Code::Shr, {exponents, static_cast<double>(fine_bits())}));
  return high * take(fine(), 1, exponents & ((1 << fine_bits()) - 1));
}

/// Whole quarter turns are taken out exactly, so that zeros and ones are exact.
std::pair<double, double> Roots::power(int64_t exponent) const {
  const int64_t quarters = (4 * exponent + order_ / 2) / order_;
  const long double angle = std::numbers::pi_v<long double> / 2 * (4 * exponent - quarters * order_) / order_;
  const auto on_circle = [](auto x) { return std::pair<double, double>(std::cos(x), std::sin(x)); };
  auto result = dtype_ == DType::F64 ? on_circle(angle) : on_circle(static_cast<double>(angle));
  for (int64_t turn = 0; turn < quarters; ++turn) result = {-result.second, result.first};
  return result;
}

}  // namespace accy::linalg
