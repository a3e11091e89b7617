// Turns a module's routines into what the runtime follows: pipelines that launch plain kernels.
#pragma once

#include "expand.hpp"

namespace accy::authored {

/// Replaces an authored kernel by a plain one, and a pipeline of its name that launches it.
void wrap_kernel(Op kernel, Expander& expander);

/// How many operations inline_dispatches will make, roughly. Fails for too many.
uint64_t count_inlined(Module module);

/// Replaces each plan.dispatch by the body of its pipeline. Returns whether there was any.
bool inline_dispatches(Module module);

}  // namespace accy::authored
