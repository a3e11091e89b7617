// Rounding up, of integers that are not negative. The result has 64 bits.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace accy {

template <std::integral A, std::integral B>
constexpr auto divide_up(A number, B divisor) {
  using Result = std::common_type_t<int64_t, A, B>;
  return (static_cast<Result>(number) + divisor - 1) / divisor;
}

template <std::integral A, std::integral B>
constexpr auto round_up(A number, B multiple) {
  return divide_up(number, multiple) * multiple;
}

}  // namespace accy
