// Estimates how long a kernel takes, which decides whether its blocks are worth spreading over the cores.
#pragma once

#include <accy/ir.hpp>

namespace accy::authored {

/// The nanoseconds of one block of a plain kernel, on a core that runs so many threads at once.
int64_t estimate_block(Op kernel, int64_t lanes);

}  // namespace accy::authored
