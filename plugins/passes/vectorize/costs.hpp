// The choices that only affect speed.
#pragma once

#include <accy/plugin.h>

#include "shapes.hpp"

namespace accy::vectorize {

inline constexpr int64_t most_subgroups_in_group = 4;

/// The lanes of a phase's groups: those of one subgroup, or of several that divide the block.
struct Widths {
  int64_t likely;
  int64_t general;        // for the groups whose guesses are wrong
  bool guesses = true;    // whether likely groups get code of their own
  bool is_short = false;  // so that checking a guard for each group would take much of the time
};

Widths choose_widths(Block phase, int64_t threads, const accy_target& target);

/// Whether to jump over a side of a branch if no lane takes it. It is true of all that needs an active lane.
bool is_worth_skipping(Block side, const Shapes& shapes);

/// Whether an atomic operation takes so little that a loop over the lanes would add much.
bool is_cheap_atomic(Op op);

/// The trips of a loop that is to be unrolled.
std::optional<int64_t> unrolled_trips(Op loop, const Shapes& shapes);

}  // namespace accy::vectorize
