// Replaces a loop of the plan by one launch.
#pragma once

#include "survey.hpp"

namespace accy::merge {

/// The new kernel, of one block, gets this name and stands in front of main. If it may pause, the launch is repeated
/// until it has finished.
void merge_loop(Op loop, const Survey& survey, std::string_view name, const Kernels& kernels,
                const accy_target& target);

}  // namespace accy::merge
