// Rewrites operations into the forms that fuse and run well on a target.
#pragma once

#include <accy/ir.hpp>

#include "tuning.hpp"

namespace accy::fuse {

/// In all loops within the block, adds an update of zeros to a total by adding only its window.
void prepare_accumulations(Block block);

/// Turn dots into reductions, tiled where that pays: in thread form, and in vector form.
void prepare_dots(Block block, const Tuning& tuning);
void prepare_products(Block block, const Tuning& tuning);

/// If the block is a region of a loop, moves the costly operations that no trip changes in front of that.
void hoist_invariants(Block block);

/// Turns a long argmax or argmin into two plain reductions.
void prepare_searches(Block block);

/// Accumulates long narrow sums in f32, and splits reductions that would leave the device idle or
/// stride through memory into partial ones and a final one.
void prepare_reductions(Block block, const Tuning& tuning);

/// Marks the updates that are better done in place, and turns wide concatenations into such updates.
void prepare_updates(Block block);

}  // namespace accy::fuse
