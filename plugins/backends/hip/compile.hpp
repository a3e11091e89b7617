// Turns HIP source into a code object with hipRTC, which needs no device.
#pragma once

#include <string>

#include "architecture.hpp"

namespace accy::hip {

std::string compile_source(const std::string& source, const Architecture& architecture);

/// Names the hipRTC that would compile. It is empty if there is none, since the source can still be printed.
std::string_view compiler_fingerprint();

}  // namespace accy::hip
