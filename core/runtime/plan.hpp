// What an executable does in a run: the plan's operations as steps over numbered slots, free of the IR.
#pragma once

#include <accy/backend.h>

#include <accy/ir.hpp>
#include <memory>
#include <optional>

namespace accy::core {

/// Holds a buffer's address or a scalar during a run. The arguments have the first slots.
using Slot = uint32_t;
using Nanoseconds = double;

struct SlotInfo {
  enum class Kind {
    Argument,
    Constant,
    Scalar,
    Temporary,  // in the context's arena, or if its size is dynamic, in the run's workspace
    Pooled,     // taken from the pool for each run: results and their swap partners
  };

  Kind kind;
  DType dtype = DType::I64;
  std::vector<int64_t> shape = {};
  bool is_static = true;
  uint64_t bytes = 0;  // if static
  uint64_t value = 0;  // a constant's address, or the bits of a plan.scalar
  bool is_swapped = false;
  uint32_t depth = 0;  // of the region that defines it
  /// The slots that swaps connect form a group, named by one of them.
  Slot group = 0;
  /// The part of the arena that a temporary shares with others, named by one of them. Any other slot names itself.
  Slot storage = 0;
  uint64_t offset = 0;  // in the arena
};

/// Sizes follow from the arguments' shapes and scalars alone, so a run works them out before it does anything else.
struct Preparation {
  enum class Kind {
    Extent,
    Stride,
    Shape,  // of a buffer, from its dynamic extents
    Add,
    Subtract,
    Multiply,
    Divide,
    DivideUp,
    Minimum,
    Maximum,
    Convert,
    Require,
    Blocks,    // of a launch, from its extents
    CopySize,  // in bytes, from its two buffers
  };

  Kind kind;
  Slot result;
  std::vector<Slot> operands;
  uint64_t number = 0;  // a dimension, or how much of the extents' product a block takes
  std::string message = {};
};

/// Steps that one thread runs in order, once the tasks that it follows are done.
struct Task {
  std::vector<uint32_t> steps;
  std::vector<uint32_t> predecessors;  // all earlier than this task
};

class BoundCall;
struct Step;

struct Region {
  std::vector<Step> steps;
  std::vector<Task> tasks = {};  // empty if overlapping the steps would not pay
  size_t index = 0;              // in the plan
};

struct Step {
  enum class Kind {
    Launch,
    Call,  // of a handler, whose scratch memory, if any, is the last operand
    Copy,
    Swap,
    ReadBack,  // a buffer of one element, into a scalar
    While,     // goes by the scalar that its first region ends by reading back
    Repeat,
    Case,
  };

  Kind kind;
  std::vector<Slot> operands = {};  // it reads them all
  std::vector<Slot> writes = {};
  std::vector<Region> regions = {};
  uint64_t count = 0;                      // of blocks, bytes or trips
  std::optional<Slot> dynamic_count = {};  // holds it instead

  accy_backend_kernel* kernel = nullptr;
  std::string name = {};  // of the kernel or the handler
  size_t launch_index = 0;
  Nanoseconds cost = 0;

  std::shared_ptr<const BoundCall> call = {};
  bool has_side_effects = false;

  // The schedule. Times count from the region's start, as if each step began as soon as it could.
  std::vector<uint32_t> predecessors = {};
  Nanoseconds start = 0;
  Nanoseconds duration = 0;
  Nanoseconds finish() const { return start + duration; }
};

struct Result {
  Slot slot;
  bool is_copied;           // because its memory is the caller's, the executable's or a later result's
  bool is_complex = false;  // so that the slot's last dimension holds its parts
};

struct Plan {
  std::vector<SlotInfo> slots;
  size_t argument_count = 0;
  std::vector<std::string> parameters;  // what messages call a routine's arguments
  std::vector<Slot> written_arguments;  // of main: each is donated, or else copied first
  bool is_routine = false;
  std::vector<Slot> pooled;
  std::vector<Slot> dynamic_temporaries;
  std::vector<Result> results;
  std::vector<Preparation> preparations;
  Region body;
  size_t region_count = 0;
  size_t launch_count = 0;
  uint64_t arena_bytes = 0;
};

/// How much a device can do at once.
struct Capacity {
  uint32_t lanes;        // steps that can overlap
  uint64_t wide_blocks;  // a launch of so many blocks fills it
};

/// Calls `visit` for a region and for all within it.
template <class R, class Visit>
void for_each_region(R& region, const Visit& visit) {
  visit(region);
  for (auto& step : region.steps)
    for (auto& inner : step.regions) for_each_region(inner, visit);
}

}  // namespace accy::core
