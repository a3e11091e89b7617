// What concerns a module's kernels and pipelines as a whole.
#pragma once

#include <accy/ir.hpp>

namespace accy::core {

/// For an operation of a module's body: whether a backend is to compile it.
bool is_kernel(Op op);
/// Whether it is a pipeline or an authored kernel.
bool is_routine(Op op);
bool holds_kernels_or_pipelines(Module module);

/// Gives an empty main to a module that has kernels or pipelines instead.
void supply_main(Module module);

/// Throws unless the operand is a buffer that the plan around the operation may write.
void verify_written(Op op, size_t operand);
/// For a module whose operations are valid one by one: the routines' names, and each plan.dispatch against its routine.
void verify_routines(Module module);

}  // namespace accy::core
