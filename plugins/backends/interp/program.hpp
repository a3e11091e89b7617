// What a launch runs: a tensor program as it was written, or a kernel.
#pragma once

#include <accy/backend.h>

#include <accy/ir.hpp>
#include <memory>

#include "image.hpp"

namespace accy::interp {

/// It borrows its module. Any number of threads may run it at once.
class Program {
 public:
  virtual ~Program() = default;
  virtual void run(const accy_launch& launch) const = 0;
};

/// For a core.func of standard tensor operations. A launch passes the inputs, then the results.
std::unique_ptr<Program> make_oracle(Op function);

/// For a kernel.func of the image that has passed check_legal.
std::unique_ptr<Program> make_kernel(const Image& image, Op kernel, accy_kernel_form form);

/// Refuses a kernel that holds what a backend for this target need not compile.
void check_legal(Op kernel, const accy_target& target);

inline constexpr uint32_t subgroup_size = 32;

inline void* host_address(uint64_t argument) { return std::bit_cast<void*>(argument); }

}  // namespace accy::interp
