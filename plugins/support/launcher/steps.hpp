// The library's operations in a pipeline (dialects/library.h): how they are defined, checked and replaced.
#pragma once

#include <accy/dialects/library.h>

#include <accy/plugin.hpp>

#include "launcher/extent.hpp"
#include "op_check/op_check.hpp"

namespace accy::library {

template <void (*Verify)(const OpCheck&)>
accy_op_def define_step(std::string_view name, std::string_view summary) {
  return {.size = sizeof(accy_op_def),
          .name = c_string(name),
          .summary = c_string(summary),
          .traits = ACCY_OP_READS | ACCY_OP_WRITES,
          .verify = [](void* /*data*/, accy_op* op) { return guard([&] { Verify(OpCheck(Op(op))); }); }};
}

/// The operation of the module's body that holds this block, or null if there is none.
Op routine_of(Block block);

/// Checks that a step stands in a pipeline and has so many scalars, then buffers that it reads, then ones that it
/// writes.
void require_step(const OpCheck& op, size_t scalars, size_t read, size_t written);
/// Likewise, of a step that may have regions. It writes all its other operands.
void require_operands(const OpCheck& op, size_t scalars, size_t read);
void require_dtype(const OpCheck& op, size_t operand, DType dtype);

/// Whether it is an operation of that dialect.
bool is_step(Op op, std::string_view dialect);
/// Calls `expand` for each step of that dialect, and erases the step. Returns whether there was any.
bool replace_steps(Module module, std::string_view dialect, Callback<void(Op)> expand);

/// The value of a plan.scalar.
std::optional<int64_t> known_integer(Value scalar);
/// An integer scalar of a step. The caller requires it to be from 0 to `most`.
Extent extent_of(Op step, Value scalar, int64_t most);
/// Makes the plan refuse a run, before the step, unless a <= b.
void require_at_most(Op step, const Extent& a, const Extent& b, std::string_view cause);
/// The length of buffers of a step. A run in which they differ, or are too long, is refused.
Extent length_of(Op step, Values buffers);
void require_length(Op step, Value buffer, const Extent& length, std::string_view cause);

}  // namespace accy::library
