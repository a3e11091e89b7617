// C++ over types.h.
#pragma once

#include "ir.hpp"
#include "types.h"

namespace accy {

inline const accy_types_api& types_api() {
  const void* found = api.core->find_interface(c_string(ACCY_TYPES_INTERFACE));
  if (!found) throw Error(ACCY_ERROR_UNSUPPORTED, "the host lacks the interface " ACCY_TYPES_INTERFACE);
  return *static_cast<const accy_types_api*>(found);
}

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
