// The values that integer operations can give, from those that their operands can have.
#pragma once

#include <accy/ir.hpp>
#include <optional>

#include "loops/index.hpp"

namespace accy::lower {

/// Absent for a float, and for a 64-bit integer that may be anything. An i1 is 0 or 1.
using Bounds = std::optional<loops::Range>;

/// The values of a type, cut to what symbolic indices can hold.
loops::Range range_of(DType dtype);

/// Of a value of which only the type is known.
Bounds bounds_of(DType dtype);

/// Of an elementwise operation whose result has this type.
Bounds bounds_of(Code code, DType dtype, List<Bounds> operands);

}  // namespace accy::lower
