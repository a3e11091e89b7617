// Copies in host memory, on several threads where that pays.
#pragma once

#include <accy/accy.h>

#include "runtime/threads.hpp"

namespace accy::core {

/// A copy of this many bytes or more takes all threads.
inline constexpr uint64_t fewest_threaded_bytes = 1 << 20;

void copy_bytes(const Threads& threads, void* to, const void* from, uint64_t bytes);

/// Writes the elements of an array of any strides and alignment in row-major order.
void copy_to_row_major(const Threads& threads, void* to, const accy_array& from);
/// Between arrays of one type, both of any strides and alignment.
void copy_strided(const Threads& threads, const accy_array& to, const accy_array& from);

/// Visits the stretches without gaps that an array's elements lie in. Their offsets count from its lowest address.
void for_each_dense_run(const accy_array& array, Callback<void(uint64_t offset, uint64_t bytes)> visit);

}  // namespace accy::core
