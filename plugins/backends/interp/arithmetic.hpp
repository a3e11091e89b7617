// The reference for every lanewise operation. It shares nothing with the compiler, so that they share no fault.
// It needs the default floating-point mode.
#pragma once

#include <accy/ir.hpp>

namespace accy::interp {

/// A lanewise operation with its types.
struct Arithmetic {
  Arithmetic() = default;
  Arithmetic(Code code, DType result, DType operand) : code(code), result(result), operand(operand) {}
  explicit Arithmetic(Op op) : Arithmetic(op.code(), op.result().dtype(), op.operands().back().dtype()) {}

  Code code = Code::Other;
  DType result = DType::I1;
  DType operand = DType::I1;  // of the last one
};

/// Arrays of `count` elements, each as its bits. Operands that the operation lacks are not read.
struct Elementwise {
  uint64_t* results;
  std::array<const uint64_t*, 3> operands;
  size_t count;
};

/// Defined for all operands: nothing traps.
void evaluate(const Arithmetic& arithmetic, const Elementwise& arrays);

inline uint64_t evaluate_one(const Arithmetic& arithmetic, uint64_t a, uint64_t b = 0) {
  uint64_t result = 0;
  evaluate(arithmetic, {&result, {&a, &b, nullptr}, 1});
  return result;
}

/// The bits of the float nearest to `value`, ties to even.
uint64_t round_once(DType dtype, long double value);

}  // namespace accy::interp
