// The values that the embedder gives to plugins' options.
#pragma once

#include <accy/base.hpp>

namespace accy::core {

struct Setting {
  std::string text() const { return concat(plugin, '.', key, '=', value); }

  std::string plugin;
  std::string key;
  std::string value;
};

/// Each text is PLUGIN.KEY=VALUE. A plugin's name may have dots, and a key has none.
std::vector<Setting> parse_settings(List<accy_string> texts);

}  // namespace accy::core
