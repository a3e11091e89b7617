// What a command line asks for.
#pragma once

#include <accy/accy.hpp>
#include <optional>

#include "support/app.hpp"

namespace accy::cli {

using app::ReportedFailure;
using app::UsageError;

struct Request {
  void (*command)(const Request&) = nullptr;
  std::string program;
  std::vector<std::string> tests;

  CompileOptions compile;
  bool uses_cache = false;
  std::string cache_dir;  // empty for the usual one
  std::vector<std::string> plugins;
  std::vector<std::string> plugin_dirs;
  std::vector<std::string> plugin_options;
  bool default_plugins = true;
  uint32_t threads = 0;
  accy_log_level log_level = 0;  // 0 for no log
  std::optional<std::string> trace;

  std::vector<std::string> inputs;
  bool random_inputs = false;
  uint64_t seed = 0;
  std::optional<std::string> output_dir;

  bool json = false;
  uint32_t runs = 0;

  std::vector<std::string> passes;
  accy_stage stage = 0;  // to print; without one, the program is compiled in full
  std::optional<std::string> output;
  bool report = false;

  bool clears_cache = false;

  std::string checked_plugin;       // its own programs are `tests`
  std::vector<std::string> checks;  // empty for all
  uint32_t timeout = 0;             // of each check, in seconds
};

std::string stage_name(accy_stage stage);

/// Gives nothing where it has answered --help or --version itself. Throws UsageError.
std::optional<Request> parse_command_line(const std::vector<std::string>& arguments);

}  // namespace accy::cli
