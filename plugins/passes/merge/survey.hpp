// What a loop of the plan holds, and whether one block can run all of it.
#pragma once

#include <accy/backend.h>

#include <accy/ir.hpp>
#include <optional>
#include <unordered_map>

namespace accy::merge {

/// What merging needs to know of a kernel.func.
struct Kernel {
  Kernel(Op op, const accy_target& target);

  Op op;
  int64_t threads;
  /// It is an author's, whose faults are reported under its name, or has operations that idle threads would disturb.
  bool stays_whole;
  int64_t operations = 0;
  int64_t scratch_bytes = 0;
  /// In thread form: its threads depend on each other, so its blocks must run one at a time.
  bool is_cooperative = false;
  /// Threads that have no part in it can tell which barriers they must wait at.
  bool allows_idle_threads = true;
};

using Kernels = std::unordered_map<std::string_view, Kernel>;  // by name

inline const Kernel& kernel_of(Op launch, const Kernels& kernels) {
  return kernels.at(launch.attribute("kernel").text());
}

/// The memory that a buffer takes among others in a block.
inline int64_t padded(int64_t bytes) {
  return (bytes + ACCY_BUFFER_ALIGNMENT - 1) / ACCY_BUFFER_ALIGNMENT * ACCY_BUFFER_ALIGNMENT;
}

bool holds_barrier(Op op);

/// The buffers that a launch, a copy or a swap changes.
std::vector<Value> written_by(Op step);

/// How a loop runs as one kernel.
struct Survey {
  int64_t threads = 1;
  int64_t lanes = 1;
  int64_t cost = 0;
  int64_t scratch_bytes = 0;  // that the launched kernels allocate
};

/// Nothing if the loop is better left in the plan, or must be.
std::optional<Survey> survey(Op loop, const Kernels& kernels, const accy_target& target);

}  // namespace accy::merge
