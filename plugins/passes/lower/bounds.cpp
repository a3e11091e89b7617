// Interval arithmetic. An operation that may wrap can give any value of its type.
#include "bounds.hpp"

#include <algorithm>
#include <bit>

namespace accy::lower {
namespace {

using loops::Range;
using Wide = __int128;

Bounds hull(std::initializer_list<Wide> values) {
  const auto [low, high] = std::minmax(values);
  const Range held = range_of(DType::I64);
  if (low < held.low || high > held.high) return std::nullopt;
  return Range{static_cast<int64_t>(low), static_cast<int64_t>(high)};
}

Range truth(bool always, bool ever) { return {always ? 1 : 0, ever ? 1 : 0}; }

/// The least run of ones that is no less than a number.
int64_t ones_over(int64_t number) { return (int64_t{1} << std::bit_width(static_cast<uint64_t>(number))) - 1; }

/// Where the second operand alone says enough, whatever the first is.
Bounds limited_by(Code code, DType dtype, Range b) {
  if (code == Code::And && b.low >= 0) return Range{0, b.high};
  if (code == Code::Rem && b.low > 0) return Range{is_signed(dtype) ? 1 - b.high : 0, b.high - 1};
  if (code == Code::Min && !is_signed(dtype)) return Range{0, b.high};
  if (code == Code::Shr && b.low > 0 && b.high < bit_width(dtype)) return hull({0, all_bits(dtype) >> b.low});
  return std::nullopt;
}

Bounds combined(Code code, DType dtype, Range a, Range b) {
  const bool are_natural = a.low >= 0 && b.low >= 0;
  const bool is_plain_shift = b.low == b.high && b.low >= 0 && b.low < std::min(bit_width(dtype), 63);
  const bool are_same = a.low == b.high && a.high == b.low;
  const bool may_meet = a.low <= b.high && b.low <= a.high;
  switch (code) {
    case Code::Convert: return dtype == DType::I1 ? Bounds() : a;
    case Code::Add: return hull({Wide{a.low} + b.low, Wide{a.high} + b.high});
    case Code::Sub: return hull({Wide{a.low} - b.high, Wide{a.high} - b.low});
    case Code::Neg: return hull({-a.low, -a.high});
    case Code::Abs: return hull({std::abs(a.low), std::abs(a.high), std::abs(std::clamp<int64_t>(0, a.low, a.high))});
    case Code::Mul:
      return hull({Wide{a.low} * b.low, Wide{a.low} * b.high, Wide{a.high} * b.low, Wide{a.high} * b.high});
    case Code::Div:
      return b.low > 0 ? hull({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high}) : Bounds();
    case Code::Rem: return a.low >= 0 && b.low > 0 ? hull({0, std::min(a.high, b.high - 1)}) : Bounds();
    case Code::Min: return Range{std::min(a.low, b.low), std::min(a.high, b.high)};
    case Code::Max: return Range{std::max(a.low, b.low), std::max(a.high, b.high)};
    case Code::And: return are_natural ? hull({0, std::min(a.high, b.high)}) : Bounds();
    case Code::Or:
    case Code::Xor: return are_natural ? hull({0, ones_over(std::max(a.high, b.high))}) : Bounds();
    case Code::Shl:
      return is_plain_shift && are_natural ? hull({Wide{a.low} << b.low, Wide{a.high} << b.low}) : Bounds();
    case Code::Shr:
    case Code::Sar: {
      const bool is_division = code == Code::Sar ? is_signed(dtype) : are_natural;
      return is_plain_shift && is_division ? hull({a.low >> b.low, a.high >> b.low}) : Bounds();
    }
    case Code::Lt: return truth(a.high < b.low, a.low < b.high);
    case Code::Le: return truth(a.high <= b.low, a.low <= b.high);
    case Code::Eq: return truth(are_same, may_meet);
    case Code::Ne: return truth(!may_meet, !are_same);
    default: return std::nullopt;
  }
}

}  // namespace

Range range_of(DType dtype) {
  const int bits = std::min(bit_width(dtype) - (is_signed(dtype) ? 1 : 0), 62);
  return {is_signed(dtype) ? -(int64_t{1} << bits) : 0, (int64_t{1} << bits) - 1};
}

Bounds bounds_of(DType dtype) { return is_float(dtype) || byte_size(dtype) == 8 ? Bounds() : range_of(dtype); }

Bounds bounds_of(Code code, DType dtype, List<Bounds> operands) {
  if (is_float(dtype)) return std::nullopt;
  const Bounds a = operands[code == Code::Select ? 1 : 0];
  const Bounds b = operands.back();
  Bounds found;
  if (a && b) found = code == Code::Select ? hull({a->low, a->high, b->low, b->high}) : combined(code, dtype, *a, *b);
  if (!found && b) found = limited_by(code, dtype, *b);
  return found && found->within(range_of(dtype)) ? found : bounds_of(dtype);
}

}  // namespace accy::lower
