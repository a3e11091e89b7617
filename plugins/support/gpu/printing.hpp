// What the printers of GPU code need to know of a legal kernel.
#pragma once

#include <accy/ir.hpp>

namespace accy::gpu {

/// Whether adding a kernel.for's step to an index below its end may wrap around.
bool step_may_overflow(Op loop);

/// An index as a sum, in which a small constant can become the offset of an instruction.
struct Index {
  Value variable;  // null if the index is such a constant
  int64_t offset = 0;
};
Index split_index(Value index, DType element);

/// Whether one instruction that moves at most so many bytes makes this load or store of a vector.
bool moves_at_once(Op access, Type vector, int64_t most_bytes);

/// For each of a kernel's arguments, whether its `writes` lists it.
std::vector<bool> written_arguments(Op kernel);

/// Throws the error for an operation that accy-legalize does not leave. `lack` says who has no what.
[[noreturn]] void refuse(Op op, std::string_view lack);

}  // namespace accy::gpu
