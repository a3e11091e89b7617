// What kernel.pause calls.
#pragma once

#include <xmmintrin.h>

#include <chrono>
#include <cstdint>
#include <thread>

namespace accy::cpu {

inline constexpr const char* pause_symbol = "accy_pause";

/// `count` is of the pauses of this wait so far. A short wait spins. A longer one gives the core away, since the
/// thread that it waits for may need it, and at last sleeps.
inline void pause_kernel(uint32_t* count) {
  constexpr uint32_t spins = 4;
  constexpr uint32_t yields = 4096;
  if (*count == spins + yields) return std::this_thread::sleep_for(std::chrono::microseconds(50));
  if ((*count)++ < spins) return _mm_pause();
  std::this_thread::yield();
}

}  // namespace accy::cpu
