// The tables of PTX types and register files.
#include "ptx_writer.hpp"

#include <cinttypes>
#include <cstdio>

namespace accy::cuda {
namespace {

struct RegisterFile {
  std::string_view prefix;
  std::string_view declared;
  std::string_view bits;
};

enum File { Pred, B16, B32, B64, F32, F64 };

constexpr RegisterFile files[] = {
    {"%p", ".pred", ".pred"}, {"%h", ".b16", ".b16"}, {"%r", ".b32", ".b32"},
    {"%rd", ".b64", ".b64"},  {"%f", ".f32", ".b32"}, {"%fd", ".f64", ".b64"},
};

struct Spelling {
  std::string_view in_memory;
  std::string_view in_register;
  File file;
};

constexpr Spelling spelling(DType dtype) {
  switch (dtype) {
    case DType::I1: return {".u8", ".pred", Pred};
    case DType::I8: return {".s8", ".s32", B32};
    case DType::I16: return {".s16", ".s32", B32};
    case DType::I32: return {".s32", ".s32", B32};
    case DType::I64: return {".s64", ".s64", B64};
    case DType::U8: return {".u8", ".u32", B32};
    case DType::U16: return {".u16", ".u32", B32};
    case DType::U32: return {".u32", ".u32", B32};
    case DType::U64: return {".u64", ".u64", B64};
    case DType::F16:
    case DType::BF16: return {".b16", ".b16", B16};
    case DType::F32: return {".f32", ".f32", F32};
    case DType::F64: return {".f64", ".f64", F64};
    default: throw Error(ACCY_ERROR_UNSUPPORTED, concat("the cuda backend has no registers for ", dtype));
  }
}

std::string hexadecimal(std::string_view prefix, int digits, uint64_t bits) {
  char text[17];
  std::snprintf(text, sizeof text, "%0*" PRIX64, digits, bits);
  return concat(prefix, text);
}

}  // namespace

std::string_view memory_type(DType dtype) { return spelling(dtype).in_memory; }
std::string_view register_type(DType dtype) { return spelling(dtype).in_register; }
std::string_view bits_type(DType dtype) { return files[spelling(dtype).file].bits; }

Operand immediate(DType dtype, uint64_t bits) {
  if (is_signed(dtype)) return {dtype, concat(integer_value(dtype, bits))};
  if (!is_float(dtype)) return {dtype, concat(bits)};
  const std::string_view prefix = is_half(dtype) ? "0x" : dtype == DType::F32 ? "0f" : "0d";
  return {dtype, hexadecimal(prefix, 2 * byte_size(dtype), bits)};
}

Operand Writer::new_register(DType dtype) {
  const File file = spelling(dtype).file;
  return {dtype, concat(files[file].prefix, register_counts_[file]++)};
}

std::string Writer::new_label(std::string_view purpose) { return concat('$', purpose, label_count_++); }

void Writer::emit(std::string_view instruction, Texts operands) {
  instructions_.append("  ").append(instruction);
  std::string_view separator = " ";
  for (const std::string_view operand : operands) instructions_.append(std::exchange(separator, ", ")).append(operand);
  instructions_ += ";\n";
}

Operand Writer::compute(DType result, std::string_view instruction, Texts sources) {
  Operand to = new_register(result);
  emit(concat(instruction, ' ', to.text, ','), sources);
  return to;
}

void Writer::move(const Operand& to, const Operand& from) { emit(concat("mov", register_type(to.dtype)), {to, from}); }

Operand Writer::copy(const Operand& from) {
  Operand to = new_register(from.dtype);
  move(to, from);
  return to;
}

void Writer::place(std::string_view label) { instructions_.append(label).append(":\n"); }

void Writer::declare(std::string_view declaration) { declarations_ += concat("  ", declaration, ";\n"); }

std::string Writer::body() const {
  static_assert(std::size(files) == std::tuple_size_v<decltype(register_counts_)>);
  std::string text;
  for (size_t file = 0; file < std::size(files); ++file)
    if (const int count = register_counts_[file])
      text += concat("  .reg ", files[file].declared, ' ', files[file].prefix, '<', count, ">;\n");
  return concat(text, declarations_, '\n', instructions_);
}

std::vector<Operand> split_words(Writer& writer, List<Operand> words, DType dtype) {
  const std::string narrow = is_half(dtype) ? "cvt.u16.u32" : concat("cvt", register_type(dtype), memory_type(dtype));
  std::vector<Operand> lanes;
  for (const Operand& word : words)
    for (int bit = 0; bit < 32; bit += bit_width(dtype))
      lanes.push_back(
          writer.compute(dtype, narrow, {bit ? writer.compute(DType::U32, "shr.u32", {word, concat(bit)}) : word}));
  return lanes;
}

std::vector<Operand> join_into_words(Writer& writer, List<Operand> lanes) {
  const int width = bit_width(lanes[0].dtype);
  std::vector<Operand> words;
  for (size_t lane = 0; lane < lanes.size(); ++lane) {
    const Operand bits = writer.compute(DType::U32, concat("cvt.u32.u", width), {lanes[lane]});
    if (const size_t bit = lane * width % 32)
      words.back() = writer.compute(DType::U32, "or.b32",
                                    {words.back(), writer.compute(DType::U32, "shl.b32", {bits, concat(bit)})});
    else
      words.push_back(bits);
  }
  return words;
}

}  // namespace accy::cuda
