// Whether a loop should run in parts, and how large those are.
#pragma once

#include <accy/backend.h>

#include "axes.hpp"
#include "collected.hpp"

namespace accy::merge {

/// So many parts of an axis, one after another.
struct Cut {
  AxisId axis;
  int64_t extent;
  int64_t length;
  int64_t count = extent / length;
  int64_t start = 0;
};

using Cuts = std::vector<Cut>;

/// The shape of a part of a tensor.
std::vector<int64_t> cut_shape(Value value, List<AxisId> axes, const Cuts& cuts);

/// Whether a carried tensor must be put together from its parts.
bool is_needed(Op loop, size_t position);

/// Of one trip on one part, roughly.
double nanoseconds_of_trip(Op loop, const LoopAxes& axes, const Cuts& cuts, const accy_target& target);

/// A part cannot be cancelled, so it runs for about this long at most.
inline constexpr double longest_part_nanoseconds = 50e6;

/// None if the loop is better left whole. Only the last may leave a rest of its axis.
Cuts choose_cuts(Op loop, const LoopAxes& axes, const accy_target& target);

}  // namespace accy::merge
