// The body of the kernel that multiplies matrices.
#pragma once

#include "launcher/launcher.hpp"
#include "tiling.hpp"

namespace accy::library {

/// The worker is a block, whose place is a part, a matrix of the batch, and a row and a column of tiles. Its inputs are
/// the factors, and its output has the results of each part.
void multiply_tile(const Worker& worker, const Tiling& tiling);

}  // namespace accy::library
