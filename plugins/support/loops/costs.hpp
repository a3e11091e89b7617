// Rough costs, in simple instructions, by which fusion and scheduling choose.
#pragma once

#include <accy/ir.hpp>

namespace accy::loops {

/// Of one elementwise operation on operands of this type.
constexpr int instruction_cost(Code code, DType dtype) {
  const bool real = is_float(dtype);
  const int wide = dtype == DType::F64 ? 2 : 1;
  const int widening = real && byte_size(dtype) < 4 ? 4 : 0;
  switch (code) {
    case Code::Bitcast: return 0;
    case Code::Convert: return byte_size(dtype) == 2 ? 1 : 1 + widening;
    case Code::Max:
    case Code::Min: return real ? 4 + widening : 1;
    case Code::Div: return real ? 7 + widening : 16;
    case Code::Rem: return real ? 80 : 16;
    case Code::Sqrt: return 10 + widening;
    case Code::Rsqrt:
    case Code::Exp: return 12 + 4 * wide;
    case Code::Pow:
    case Code::Atan2:
    case Code::Erfc:
    case Code::ErfInv: return 50 * wide;
    default: return is_approximate(code) ? 24 * wide : 1 + widening;
  }
}

/// Of an accy.while. It is a guess where the number depends on data.
inline double trips_of(Op loop) { return static_cast<double>(loop.integer_or("trip_count", 16)); }

}  // namespace accy::loops
