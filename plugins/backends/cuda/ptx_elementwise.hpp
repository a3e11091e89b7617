// The PTX of elementwise operations on scalars.
#pragma once

#include <accy/ir.hpp>

#include "architecture.hpp"
#include "ptx_writer.hpp"

namespace accy::cuda {

/// Emits the operation, and returns where its result is.
Operand print_elementwise(Writer& writer, const Goal& goal, Op op, List<Operand> operands);

/// For what lies outside the contract of dialects/kernel.h.
[[noreturn]] void refuse(Op op);

}  // namespace accy::cuda
