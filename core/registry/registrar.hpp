// Checks what a plugin declares and provides, before the registry takes any of it.
#pragma once

#include <optional>

#include "registry/registry.hpp"

struct accy_registrar {
  /// Copies a definition into the plugin's record.
  void provide(std::string_view interface_name, const void* definition);
  /// The value of an option that the plugin has provided.
  accy_string option(std::string_view key) const;

  accy::core::Plugin& plugin;
  accy::List<accy::core::Setting> settings;  // of all plugins
  std::optional<std::string> failure = {};   // the first, in case the plugin ignores it
};

namespace accy::core {

/// The full-size descriptor. Throws if this host cannot load the plugin.
accy_plugin checked_descriptor(const accy_plugin* given);

void add_ops(Plugin& plugin, const accy_dialect_def& dialect);

}  // namespace accy::core
