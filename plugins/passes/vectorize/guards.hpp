// Guards such as `i < n`, which in most blocks let every thread pass.
#pragma once

#include "kernel_builder/kernel_builder.hpp"
#include "shapes.hpp"

namespace accy::vectorize {

struct Guards {
  Facts facts;  // of their comparisons
  Term hold;    // for all the block's threads; null if there are no facts
};

/// Finds those directly in a phase, and builds their check. `shared` gives the terms of what is outside it.
Guards check_guards(KernelBuilder& k, Block phase, const Shapes& shapes, Callback<Term(Value)> shared);

}  // namespace accy::vectorize
