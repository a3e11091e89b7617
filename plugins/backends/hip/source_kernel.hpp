// A kernel as HIP C++.
#pragma once

#include <accy/ir.hpp>

#include "architecture.hpp"

namespace accy::hip {

/// All that follows the function's name. Each parameter has 8 bytes.
std::string print_parameters_and_body(Op kernel, const Architecture& architecture);

}  // namespace accy::hip
