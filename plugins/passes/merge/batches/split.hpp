// Runs a loop over a batch part by part, so that its state stays in one core's cache and no trip waits for another
// core.
#pragma once

#include <accy/backend.h>

#include <accy/ir.hpp>

namespace accy::merge {

/// Replaces each loop in the block for which that pays by one over its parts, which is marked as independent.
bool split_batches(Block block, const accy_target& target);

}  // namespace accy::merge
