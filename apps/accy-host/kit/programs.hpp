// The programs on which the conformance kit tries a plugin.
#pragma once

#include <accy/base.hpp>

namespace accy::cli::kit {

struct Program {
  std::string name;
  std::string text;
  bool is_exact = false;  // every backend must give the same bits
  bool is_built_in = true;
};

std::vector<Program> built_in_programs();

}  // namespace accy::cli::kit
