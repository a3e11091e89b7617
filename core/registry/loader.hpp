// Brings plugins from files, or from the program itself, into a registry.
#pragma once

#include "registry/registry.hpp"

namespace accy::core {

void load_plugin(Registry& registry, std::string_view path);
void load_plugin_folder(Registry& registry, std::string_view path);
void add_linked_plugin(Registry& registry, const accy_plugin* descriptor);

/// Loads the plugins that accy/defaults.txt beside libaccy lists. Each that fails, and all of them unless
/// `are_wanted`, are noted as absent.
void load_default_plugins(Registry& registry, bool are_wanted);
/// Loads the files and folders that ACCY_PLUGIN_PATH lists by absolute paths. Each that fails is noted as absent.
void load_plugin_path(Registry& registry);

}  // namespace accy::core
