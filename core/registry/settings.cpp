// Takes PLUGIN.KEY=VALUE apart.
#include "registry/settings.hpp"

#include "support/abi.hpp"

namespace accy::core {

std::vector<Setting> parse_settings(List<accy_string> texts) {
  std::vector<Setting> settings;
  for (const accy_string given : texts) {
    required_list(given.data, given.size, "a plugin's option");
    const std::string text(view(given));
    const size_t equals = text.find('=');
    const size_t dot = text.rfind('.', equals);
    if (equals == std::string::npos || dot == std::string::npos || dot == 0 || dot + 1 == equals)
      fail(ACCY_ERROR_INVALID_ARGUMENT, "a plugin's option is written PLUGIN.KEY=VALUE, not '", text, "'");
    settings.push_back({text.substr(0, dot), text.substr(dot + 1, equals - dot - 1), text.substr(equals + 1)});
  }
  return settings;
}

}  // namespace accy::core
