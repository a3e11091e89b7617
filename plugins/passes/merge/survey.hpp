// What a loop of the plan holds, and whether one block can run all of it.
#pragma once

#include <accy/backend.h>

#include <accy/ir.hpp>
#include <optional>
#include <unordered_map>

#include "common/rounding.hpp"

namespace accy::merge {

/// What merging needs to know of a kernel.func.
struct Kernel {
  Kernel(Op op, const accy_target& target);

  Op op;
  int64_t threads;
  /// It is an author's, whose faults are reported under its name, or has operations that idle threads would disturb.
  bool stays_whole;
  int64_t operations = 0;
  std::vector<Op> allocations;  // from the largest on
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
inline int64_t padded(int64_t bytes) { return round_up(bytes, ACCY_BUFFER_ALIGNMENT); }

bool holds_barrier(Op op);

/// The buffers that a launch, a copy or a swap changes.
std::vector<Value> written_by(Op step);

/// A kernel cannot be cancelled, so one whose loops may be long pauses when it has done this much work, and the plan
/// launches it again.
inline constexpr int64_t nanoseconds_between_pauses = 5'000'000;

/// A loop that may pause after a trip, or a case that holds one. Such loops are numbered from 1, the inner ones first.
struct Pausing {
  bool holds_others() const { return first <= ends.back(); }

  /// The numbers in it, its own among them, which is the last for a loop.
  int64_t first = 0, last = 0;
  /// The last number that was given out by the end of each region.
  std::vector<int64_t> ends;
  int64_t trip_nanoseconds = 0;
};

/// How a loop runs as one kernel.
struct Survey {
  /// If the loop's trips are independent, the buffer that counts them. Each is then a block.
  Value trip_counter;
  int64_t blocks = 1;
  int64_t threads = 1;
  int64_t lanes = 1;
  int64_t cost = 0;
  /// The launched kernels run one after another, so they share their kernel.alloc memory. Each of these serves at most
  /// one allocation of each kernel, and has the type of the largest.
  std::vector<Type> scratch;
  std::unordered_map<Op, size_t, HandleHash> scratch_places;
  int64_t scratch_bytes = 0;
  std::unordered_map<Op, Pausing, HandleHash> pausing;
};

/// Nothing if the loop is better left in the plan, or must be.
std::optional<Survey> survey(Op loop, const Kernels& kernels, const accy_target& target);

}  // namespace accy::merge
