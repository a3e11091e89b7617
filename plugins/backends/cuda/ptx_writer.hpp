// PTX's spelling of types and numbers, and the registers and lines of one kernel.
//
// An i1 lives in a predicate, and an f16 or bf16 in 16 untyped bits. An 8- or 16-bit integer lives
// in 32 bits, extended as its signedness says, so that 32-bit instructions read it correctly.
#pragma once

#include <accy/base.hpp>
#include <accy/dtype.hpp>

namespace accy::cuda {

constexpr bool is_half(DType dtype) { return is_float(dtype) && byte_size(dtype) == 2; }
constexpr bool is_narrow(DType dtype) { return is_integer(dtype) && byte_size(dtype) < 4; }

// Type suffixes, with their dot. For an i8 they are .s8, .s32 and .b32.
std::string_view memory_type(DType dtype);
std::string_view register_type(DType dtype);
std::string_view bits_type(DType dtype);

/// A register or an immediate.
struct Operand {
  DType dtype;
  std::string text;

  bool is_immediate() const { return text.front() != '%'; }
  operator std::string_view() const { return text; }
};

Operand immediate(DType dtype, uint64_t bits);

class Writer {
 public:
  using Texts = std::initializer_list<std::string_view>;

  Operand new_register(DType dtype);
  std::string new_label(std::string_view purpose);

  void emit(std::string_view instruction, Texts operands = {});
  /// Emits an instruction that writes a new register, and returns that.
  Operand compute(DType result, std::string_view instruction, Texts sources);
  void move(const Operand& to, const Operand& from);
  /// A new register with the same value.
  Operand copy(const Operand& from);
  /// For the places where PTX takes no immediate.
  Operand in_register(const Operand& operand) { return operand.is_immediate() ? copy(operand) : operand; }
  void place(std::string_view label);
  void declare(std::string_view declaration);

  /// The declarations, then the instructions.
  std::string body() const;

 private:
  std::array<int, 6> register_counts_{};
  int label_count_ = 0;
  std::string declarations_;
  std::string instructions_;
};

/// The 8- or 16-bit lanes that lie in these 32-bit words, from the low bits up.
std::vector<Operand> split_words(Writer& writer, List<Operand> words, DType dtype);
/// The reverse, of lanes in registers.
std::vector<Operand> join_into_words(Writer& writer, List<Operand> lanes);

}  // namespace accy::cuda
