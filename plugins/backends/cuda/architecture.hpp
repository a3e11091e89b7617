// The GPU architectures that the backend writes PTX for.
#pragma once

#include <accy/plugin.h>

#include <string_view>

namespace accy::cuda {

inline constexpr uint32_t warp_size = 32;
inline constexpr uint32_t max_threads = 1024;
inline constexpr uint32_t max_access_bytes = 16;
inline constexpr uint32_t max_shared_bytes = 48 * 1024;  // what a kernel may declare statically

struct Architecture {
  std::string_view name;
  int capability;   // 86 for compute capability 8.6
  int ptx_version;  // the first that knows it: 71 for 7.1. A driver refuses PTX that is newer than itself.

  bool has_nan_min_max() const { return capability >= 80; }
  bool has_bf16_conversion() const { return capability >= 80; }
  /// Those that take TF32, bf16, and 16 terms at a time.
  bool has_tensor_cores() const { return capability >= 80; }
  void describe(accy_target& target) const;
};

/// What PTX is printed for.
struct Goal : Architecture {
  bool is_fast;  // by ACCY_PRECISION_FAST
};

/// Its PTX runs on every device that the backend supports.
const Architecture& oldest_architecture();
/// Null if the target is another backend's.
const Architecture* architecture_of(const accy_target& target);

/// Throws if there is none of that name.
const Architecture& architecture_named(std::string_view name);
/// The newest whose PTX a device of that capability runs. Throws if the device is too old.
const Architecture& architecture_for(int capability);

}  // namespace accy::cuda
