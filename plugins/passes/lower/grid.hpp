// Spreads a kernel's rows over blocks and threads. Each function emits the kernel's whole body.
#pragma once

#include "frame.hpp"

namespace accy::lower {

struct Grid {
  int64_t blocks = 1;
  int64_t threads = 1;
};

/// In vector form: each block loops over a box of rows.
Grid emit_vector_grid(Frame& frame);
/// In vector form, with products or bundles: each block takes a box of rows through one nest after another.
Grid emit_box_grid(Frame& frame);
/// In thread form: a thread for each vector of rows, or several threads for each row.
Grid emit_thread_grid(Frame& frame);
/// In either form: each block transposes a tile and computes it.
Grid emit_tiled_grid(Frame& frame);

/// In vector form, for work that can be cut anywhere.
int64_t wanted_blocks(const Schedule& schedule);

/// The number of a block or a thread, as a coordinate along each of these extents, in row-major order.
Terms coordinates(Term number, Ints extents);

}  // namespace accy::lower
