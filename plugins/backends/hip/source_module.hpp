// A module as HIP C++, with a function for each kernel.
#pragma once

#include <accy/ir.hpp>

#include "architecture.hpp"

namespace accy::hip {

std::string print_module(Module module, const Architecture& architecture);

/// The name of a kernel's function.
std::string kernel_symbol(std::string_view kernel_name);

}  // namespace accy::hip
