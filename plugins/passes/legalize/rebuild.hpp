// Makes a kernel anew through the KernelBuilder, changing its operations and splitting its vectors on the way.
#pragma once

#include "kernel_builder/kernel_builder.hpp"
#include "split.hpp"

namespace accy {

/// What a rebuild makes of the operations that depend on their element type. These leave them as they are.
class Rules {
 public:
  Rules() = default;
  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;
  virtual ~Rules() = default;

  /// The element type of the values that stand for those of `dtype`. It has the same width.
  virtual DType held_type(DType dtype) const { return dtype; }
  /// The element type of the buffers that hold `dtype`.
  virtual DType stored_type(DType dtype) const { return dtype; }
  /// Whether a product of this type may be fused with the sum that takes it.
  virtual bool contracts(DType /*dtype*/) const { return false; }
  /// Any elementwise operation.
  virtual Term compute(Code code, DType result, List<Term> operands);
  /// Another thread's scalar, which `fetch` gets whole or in parts.
  virtual Term between_threads(Term scalar, Callback<Term(Term)> fetch) { return fetch(scalar); }
  /// Any atomic operation.
  virtual Terms atomic(Op op, List<Term> operands) { return operands[0].builder->remake(op, operands); }
};

/// Replaces a kernel.func, and returns the new one.
Op rebuild(Op kernel, Rules& rules, const Widths& widths);

}  // namespace accy
