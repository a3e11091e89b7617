// Host memory from the system, placed so that kernels can stream through it.
#pragma once

#include <cstdint>

#include "common/rounding.hpp"

namespace accy::core {

/// Aligned to ACCY_BUFFER_ALIGNMENT; 0 on failure. `sequence` numbers the blocks, so that their starts differ.
uint64_t allocate_host_memory(uint64_t bytes, uint64_t sequence);
void free_host_memory(uint64_t address, uint64_t bytes);

/// Arrays that start at the same place in a page evict each other from the first cache, and loads from one wait for
/// stores to another. This is where in its page the `sequence`th block of this size should start.
uint64_t stagger(uint64_t bytes, uint64_t sequence);

/// The offset of a block that follows others, which end at `end`. `sequence` counts those that were staggered.
uint64_t place_after(uint64_t end, uint64_t bytes, uint64_t& sequence);

inline constexpr uint64_t page_bytes = 4096;
inline constexpr uint64_t fewest_staggered_bytes = 32 << 10;

inline void* to_pointer(uint64_t address) { return reinterpret_cast<void*>(address); }
inline uint64_t to_address(const void* pointer) { return reinterpret_cast<uint64_t>(pointer); }

}  // namespace accy::core
