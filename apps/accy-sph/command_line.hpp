// What a command line asks of accy-sph.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene.hpp"

namespace accy::sph {

struct Request {
  Physics physics;
  std::string backend;
  /// Zero for one on each core.
  uint32_t threads = 0;
  uint64_t steps = 0;
  /// Empty if no frames are wanted.
  std::string output_dir;
  uint64_t steps_per_frame = 0;
  bool json = false;
};

/// Gives nothing if it has printed the help or the version.
std::optional<Request> parse_command_line(const std::vector<std::string>& arguments);

}  // namespace accy::sph
