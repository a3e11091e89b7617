// The GPU architectures that the backend compiles for.
#pragma once

#include <accy/plugin.h>

#include <string_view>

namespace accy::hip {

inline constexpr uint32_t max_threads = 1024;
inline constexpr uint32_t max_access_bytes = 16;
inline constexpr uint32_t max_shared_bytes = 64 * 1024;

struct Architecture {
  std::string_view name;
  uint32_t wave_size;  // HIP runs each architecture at one width only

  void describe(accy_target& target) const;
};

/// The target where there is no device.
const Architecture& default_architecture();
/// Throws if there is none of that name.
const Architecture& architecture_named(std::string_view name);

}  // namespace accy::hip
