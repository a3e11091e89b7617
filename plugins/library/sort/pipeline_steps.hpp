// The dialect `sort`: the steps of dialects/library.h that sort and gather.
#pragma once

#include "launcher/launcher.hpp"

namespace accy::library {

std::vector<accy_op_def> sort_steps();
/// Builds launches in front of a step.
void launch_step(Launcher& launcher, Op step);

}  // namespace accy::library
