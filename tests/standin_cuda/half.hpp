// Conversions between f32 and the floats of 16 bits.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace standin {

/// A 16-bit float format.
template <int FractionBits>
struct Half {
  static constexpr int one = 1 << FractionBits;
  static constexpr int infinity = 0x8000 - one;
  static constexpr int least_exponent = 2 - (1 << (14 - FractionBits));  // of a normal number

  static float widen(uint16_t bits) {
    const int magnitude = bits & 0x7fff;
    if (magnitude > infinity) return std::numeric_limits<float>::quiet_NaN();
    const int binades = std::max(magnitude / one - 1, 0);
    const float value = magnitude == infinity ? std::numeric_limits<float>::infinity()
                                              : std::ldexp(static_cast<float>(magnitude - binades * one),
                                                           least_exponent + binades - FractionBits);
    return bits & 0x8000 ? -value : value;
  }

  static uint16_t narrow(float value) {
    if (std::isnan(value)) return 0x7fff;
    const int sign = std::signbit(value) ? 0x8000 : 0;
    if (std::isinf(value)) return sign | infinity;
    const int exponent = std::max(std::ilogb(value), least_exponent);
    const auto steps = static_cast<int>(std::nearbyint(std::ldexp(std::abs(value), FractionBits - exponent)));
    return sign | std::min((exponent - least_exponent) * one + steps, infinity);
  }
};

}  // namespace standin
