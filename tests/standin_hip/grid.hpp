// Runs a launch.
#pragma once

#include "code.hpp"

namespace hip_standin {

/// `windows` has one for each of the kernel's buffers, filled in for its parameters. `registers` is scratch space.
void run_grid(const Kernel& kernel, unsigned blocks, std::vector<uint64_t> arguments, std::vector<Window> windows,
              std::vector<Register>& registers);

/// Compiles the source for the host, and sets each kernel's `native`.
void compile_natively(const char* compiler, std::string_view source, std::vector<Kernel>& kernels);

}  // namespace hip_standin
