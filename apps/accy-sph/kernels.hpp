// The fluid's kernels and pipelines.
#pragma once

#include <accy/ir.hpp>

#include "scene.hpp"

namespace accy::sph {

/// Adds the routines "grid", "density", "forces" and "integrate", which make a step, and "neighbours". The numbers of
/// the physics are constants in them.
void define_routines(Module module, const Physics& physics);

/// Of the routines' grid.
int64_t cell_count(const Physics& physics);

}  // namespace accy::sph
