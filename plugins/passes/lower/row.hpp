// Emits the nests of one row, or of a vector of rows.
#pragma once

#include "frame.hpp"

namespace accy::lower {

/// Nests [first, last).
void emit_nests(Frame& frame, const Place& place, size_t first, size_t last);

inline void emit_row(Frame& frame, const Place& place) { emit_nests(frame, place, 0, frame.program.nests.size()); }

/// A nest that reduces the row, up to vectors of `lanes` partial results; and the stores of its results.
Terms reduce_to_lanes(Frame& frame, const Nest& nest, VectorAxis vector, const Place& row, int64_t lanes);
void write_totals(Frame& frame, const Nest& nest, const Place& place, const Terms& totals);

}  // namespace accy::lower
