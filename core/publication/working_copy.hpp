// Keeps a module with routines as it was written, since its author compiles it for one device after another.
#pragma once

#include "ir/module.hpp"

namespace accy::core {

/// A copy for the passes to change, with its locations. Null for a module without routines, which they change itself.
std::unique_ptr<accy_module> working_copy(accy_module& module);

}  // namespace accy::core
