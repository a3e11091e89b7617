// .accy files: a program's code, and its source in case the code does not fit (docs/file-format.md).
#pragma once

#include "publication/loading.hpp"

namespace accy::core {

void save_program(const accy_publication& publication, accy_sink sink);

struct OpenedProgram {
  Ref<accy_executable> executable;
  bool is_recompiled;
};

/// Of any other file it gives only the start, by which open_program refuses it: the rest may be huge, or endless.
std::string read_program_file(const std::string& path);
OpenedProgram open_program(accy_device& device, accy_source file, accy_compile_options options);

}  // namespace accy::core
