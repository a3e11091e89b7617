// Plugins' types, and the tensors that hold them.
#pragma once

#include <accy/types.h>

#include "ir/module.hpp"

namespace accy::core {

/// The type itself, unless it is a plugin's. Throws if that plugin finds it wrong.
const accy_type* storage_type(accy_module& module, const accy_type* type);
/// As accy_types_api.replace.
bool replace_plugin_types(accy_block& block);

/// Whether a module at this stage may still have some.
inline bool may_have_plugin_types(const accy_host& host, accy_stage stage) {
  return stage == ACCY_STAGE_SEMANTIC && !host.registry.types().empty();
}

extern const accy_types_api types_table;

}  // namespace accy::core
