// Emits the nests of rows that go in bundles.
#pragma once

#include "stretch.hpp"

namespace accy::lower {

/// Nests [first, last), for a stretch of the last axis of the rows.
void emit_bundles(Frame& frame, const Stretch& rows, const Place& place, size_t first, size_t last);

}  // namespace accy::lower
