// HIP C++ for types, numbers and the elementwise operations. An f16 or a bf16 is the u16 of its bits.
#pragma once

#include <accy/ir.hpp>

namespace accy::hip {

std::string type_name(DType dtype, int64_t lanes = 1);

/// A name or a literal, which needs no parentheses as an operand.
struct Operand {
  DType dtype;
  std::string text;
};

inline void append(std::string& text, const Operand& operand) { text += operand.text; }

Operand literal(DType dtype, uint64_t bits);
/// The operand as another type, by C++'s conversion.
std::string cast(DType to, const Operand& operand);
/// The value whose bits are the low ones of an unsigned integer.
std::string from_bits(DType to, const Operand& bits);

/// An expression of the result's type, without undefined behaviour on the operands that accy-legalize allows.
std::string print_elementwise(Op op, List<Operand> operands);
/// The wrapping sum, difference or product of two integers.
std::string wrapping(const Operand& a, std::string_view sign, const Operand& b);

[[noreturn]] void refuse(Op op);

}  // namespace accy::hip
