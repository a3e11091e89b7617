// The PTX of one kernel's body.
#pragma once

#include <accy/ir.hpp>

#include "architecture.hpp"

namespace accy::cuda {

/// Every parameter has 64 bits, as accy_launch passes them.
std::string parameter_name(size_t position);

/// What stands between the braces of the entry for a kernel.func.
std::string print_body(Op kernel, const Goal& goal);

}  // namespace accy::cuda
