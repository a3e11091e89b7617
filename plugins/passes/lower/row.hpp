// Emits the nests of one row, or of a vector of rows.
#pragma once

#include "frame.hpp"

namespace accy::lower {

/// Nests [first, last).
void emit_nests(Frame& frame, const Place& place, size_t first, size_t last);

inline void emit_row(Frame& frame, const Place& place) { emit_nests(frame, place, 0, frame.program.nests.size()); }

}  // namespace accy::lower
