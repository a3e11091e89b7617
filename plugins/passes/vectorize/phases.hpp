// Splits a kernel at its barriers into phases, which the block's threads may run one after another.
#pragma once

#include <accy/ir.hpp>

namespace accy::vectorize {

/// Returns a block that computes what the kernel did, and has no barrier. What stands in a phase is for each thread to
/// run, and no value leaves it. All else runs once for the block. The kernel owns the result, and is left unfit for
/// anything but to be erased.
Block split_into_phases(Op kernel);

/// The body of a phase is its first region.
bool is_phase(Op op);

}  // namespace accy::vectorize
