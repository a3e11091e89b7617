// Makes a plain kernel for a target from an authored one.
#pragma once

#include <accy/plugin.hpp>
#include <unordered_set>

#include "kernel_builder/kernel_builder.hpp"

namespace accy::authored {

/// A launch has no more, so that a block's position is always an i32.
inline constexpr int64_t most_blocks = INT32_MAX;

/// What a kernel asks about its launch.
struct Needs {
  explicit Needs(Op kernel);

  std::vector<std::optional<DType>> sizes;  // for each parameter, the narrowest type in which it asks for the size
  std::array<bool, 3> counts_in_i32{};      // along each dimension, whether it asks about blocks in an i32
  bool asks_for_y_or_z = false;             // of its block
};

/// What stands for the launch in the plain kernel.
struct Bindings {
  Terms parameters;
  Terms sizes;                 // for each parameter that Needs::sizes has a type for
  std::array<Term, 3> blocks;  // of i32
};

/// The most blocks along a dimension with which no position overflows its type.
int64_t most_blocks_along(Op kernel, const Needs& needs, size_t dimension);

struct PlainKernel {
  Op op;
  int64_t block_nanoseconds;
};

class Expander {
 public:
  Expander(Module module, const accy_target& target);

  /// Puts the plain kernel in front of the authored one, which stays. `names` are for reports about its `arguments`.
  PlainKernel expand(Op kernel, const Needs& needs, List<Type> arguments, List<std::string> names, Ints writes,
                     Callback<Bindings(KernelBuilder&)> bind);

 private:
  std::string fresh_name(Op kernel);

  const accy_target& target_;
  std::unordered_set<std::string> names_;  // of the module's kernels
};

}  // namespace accy::authored
