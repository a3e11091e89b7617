// Which results of a product can affect anything.
#pragma once

#include "program.hpp"

namespace accy::lower {

/// An index that is negative only where all readers of the reduction's result select something else in its place, as
/// under a triangular mask. It is a sum of multiples of the reduction's own counters.
std::optional<Index> where_needed(const Program& program, const Reduction& reduction);

}  // namespace accy::lower
