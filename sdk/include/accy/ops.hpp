// The standard operations as one enumeration, so that code can switch on them.
#pragma once

#include <string_view>

#include "dialects/core.h"
#include "dialects/kernel.h"
#include "dialects/tensor.h"
#include "plugin.h"

#define ACCY_STANDARD_OPS(X) ACCY_CORE_OPS(X) ACCY_ELEMENTWISE_OPS(X) ACCY_TENSOR_OPS(X) ACCY_KERNEL_OPS(X)

namespace accy {

enum class Code : uint32_t {
  Other = 0,
#define ACCY_ROW(Name, text, code, ...) Name = (code),
  ACCY_STANDARD_OPS(ACCY_ROW)
#undef ACCY_ROW
};

constexpr std::string_view op_name(Code code) {
  switch (code) {
#define ACCY_ROW(Name, text, ...) \
  case Code::Name: return text;
    ACCY_STANDARD_OPS(ACCY_ROW)
#undef ACCY_ROW
    case Code::Other: break;
  }
  return {};
}

constexpr bool is_elementwise(Code code) { return code >= Code::Add && code < Code::Constant; }
/// Computes each lane from the same lane of its operands.
constexpr bool is_lanewise(Code code) {
  return is_elementwise(code) || code == Code::Scale || code == Code::MultiplyPairs;
}
constexpr bool is_comparison(Code code) { return code >= Code::Eq && code <= Code::Le; }
/// The functions whose results are within a bound of the true value, and not correctly rounded.
constexpr bool is_approximate(Code code) {
  return (code >= Code::Rsqrt && code < Code::Fma) || code == Code::Pow || code == Code::Atan2;
}

/// Reductions of up to this many terms combine them in index order.
inline constexpr int64_t short_reduction = 16;

}  // namespace accy
