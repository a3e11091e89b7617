// Authored kernels as nodes of a tensor program: accy.launch with three numbers of blocks, and calls by their names.
#pragma once

#include "expand.hpp"

namespace accy::authored {

/// Checks each node, and leaves it with no empty tensor and every result tied. Returns whether there was any.
bool prepare_nodes(Module module);

/// Gives each node a plain kernel for its sizes and constants. Returns whether there was any.
bool specialise_nodes(Module module, const accy_target& target);

}  // namespace accy::authored
