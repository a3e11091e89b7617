// Turns statements into instructions, checking them by the rules of the PTX ISA.
#pragma once

#include "kernel.hpp"

namespace standin {

/// Throws if the text is not valid PTX, or has something that the stand-in does not model.
std::vector<std::shared_ptr<const Kernel>> load_kernels(std::string_view ptx, int device_capability);

/// Hands out the parts of one statement in order. Any that are left over are an error.
class Decoder {
 public:
  /// Loads, stores and conversions may use a register that is wider than their type.
  enum Fit { Exact, OrWider };

  Decoder(const ModuleText& module, const EntryText& entry, Kernel& kernel, const Statement& statement);

  const std::string& opcode() const { return opcode_; }
  bool accept(std::string_view modifier);
  void need(std::string_view modifier);
  Type type();
  /// The kind of the type that the instruction ends in.
  bool ends_in_float() const;

  void output(Type type, Fit fit = Exact, size_t lanes = 1);
  void input(Type type, Fit fit = Exact, size_t lanes = 1);
  /// An output and `count` inputs, all of one type.
  void operands(Type type, int count);
  /// The source of a mov, which may also be a special register or the address of a variable.
  void moved_input(Type type);
  void address(std::string_view space);
  void label();

  void needs_target(int capability, int version) const;
  void check(bool condition, const std::string& cause) const;
  [[noreturn]] void unknown() const;

  /// Checks that all parts have been used.
  Instruction finish();

  Instruction instruction;

 private:
  const OperandText& next_operand(OperandText::Form form, size_t words = 1);
  RowIndex register_row(const std::string& name, Type type, Fit fit) const;
  RowIndex source_row(const std::string& word, Type type, Fit fit);
  RowIndex constant_row(uint64_t bits);
  std::optional<RowIndex> variable_address(const std::string& name, std::string_view space);

  const ModuleText& module_;
  const EntryText& entry_;
  Kernel& kernel_;
  const Statement& statement_;
  std::string opcode_;
  std::string_view modifiers_;
  size_t used_operands_ = 0;
};

// Each of these decodes a family of opcodes, and returns null for all others.
Handler decode_logic(Decoder& decoder);
Handler decode_integer(Decoder& decoder);
Handler decode_float(Decoder& decoder);
Handler decode_conversion(Decoder& decoder);
Handler decode_access(Decoder& decoder);
Handler decode_control(Decoder& decoder);
Handler decode_matrix(Decoder& decoder);

}  // namespace standin
