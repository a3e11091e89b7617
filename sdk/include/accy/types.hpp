// C++ over types.h.
#pragma once

#include "abi.hpp"
#include "ir.hpp"
#include "types.h"

namespace accy {

inline const accy_types_api& types_api() { return host_interface<accy_types_api>(ACCY_TYPES_INTERFACE); }

inline Type storage_type(Module module, Type type) {
  const accy_type* stored = nullptr;
  check(types_api().storage(module.raw(), type.raw(), &stored));
  return Type(stored);
}

/// Returns whether anything changed.
inline bool replace_plugin_types(Block block) {
  uint32_t changed = 0;
  check(types_api().replace(block.raw(), &changed));
  return changed != 0;
}

}  // namespace accy
