// Where a kernel in vector form should ask for memory that the processor would not fetch ahead by itself.
#pragma once

#include "schedule.hpp"

namespace accy::lower {

/// A smaller array is probably in the core's own cache already.
inline bool is_large(const Array& array) { return array.size * byte_size(array.dtype) >= 512 << 10; }

/// The schedule must have its vector axes already.
std::vector<Prefetch> choose_prefetches(const Program& program, const Schedule& schedule);

}  // namespace accy::lower
