// NumPy's .npy format: a magic string, a version, a header that is a Python dictionary, and the elements.
#include "npy.hpp"

#include <algorithm>
#include <charconv>

namespace accy::cli {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr size_t max_header_bytes = size_t{1} << 20;

/// NumPy's name for an element type, without the byte order. To NumPy, a bf16 or an f8 is opaque bytes.
std::string type_code(DType dtype) {
  return concat(is_narrow_float(dtype) && dtype != DType::F16 ? 'V' : info(dtype).kind, byte_size(dtype));
}

/// What else numpy.dtype takes for a type: a name such as 'float32', or the letter of a C type.
bool is_spelled(DType dtype, std::string_view spelling) {
  constexpr std::pair<std::string_view, std::string_view> letters[] = {
      {"?", "b1"},  {"b", "i1"},  {"B", "u1"}, {"h", "i2"}, {"H", "u2"}, {"i", "i4"}, {"I", "u4"},
      {"lq", "i8"}, {"LQ", "u8"}, {"e", "f2"}, {"f", "f4"}, {"d", "f8"}, {"F", "c8"}, {"D", "c16"}};
  const std::string code = type_code(dtype);
  if (spelling.size() == 1)
    return std::ranges::any_of(letters, [&](const auto& row) {
      return row.second == code && row.first.find(spelling) != std::string_view::npos;
    });
  for (const std::string_view kind : {"int", "uint", "float", "complex"})
    if (kind[0] == code[0] && spelling == concat(kind, bit_width(dtype))) return true;
  return spelling == code || (dtype == DType::I1 && spelling == "bool");
}

std::string_view foreign_kind(char kind) {
  switch (kind) {
    case 'O': return "pickled Python objects";
    case 'c': return "complex numbers";
    case 'S':
    case 'U': return "strings";
    case 'M':
    case 'm': return "dates or times";
    default: return "elements";
  }
}

class HeaderParser {
 public:
  HeaderParser(const InputFile& file, std::string_view text) : file_(file), rest_(text) {}

  NpyHeader parse() {
    std::vector<std::string_view> missing = {"descr", "fortran_order", "shape"};
    expect("{");
    items("}", [&] {
      const std::string_view key = string();
      expect(":");
      if (std::erase(missing, key) == 0) malformed("the keys descr, fortran_order and shape, once each");
      if (key == "descr") element_type();
      if (key == "fortran_order") header_.fortran_order = boolean();
      if (key == "shape") shape();
    });
    if (!missing.empty()) malformed(concat("the key '", missing.front(), "'"));
    // With a wrong length the header would end among the elements, and they would be read from the wrong place.
    skip_space();
    if (!rest_.empty()) malformed("only spaces after the '}'");
    return header_;
  }

 private:
  [[noreturn]] void malformed(std::string_view expected) const {
    file_.fail(concat("the .npy header is damaged: expected ", expected));
  }

  void skip_space() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size())); }

  bool accept(std::string_view token) {
    skip_space();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) malformed(concat("'", token, "'"));
  }

  /// Commas separate the items, and one may follow the last.
  void items(std::string_view closer, Callback<void()> item) {
    while (!accept(closer)) {
      item();
      if (accept(",")) continue;
      expect(closer);
      break;
    }
  }

  std::string_view string() {
    accept("u");  // as Python 2 marked Unicode
    const char quote = accept("'") ? '\'' : accept("\"") ? '"' : '\0';
    const size_t end = rest_.find(quote);
    if (quote == '\0' || end == std::string_view::npos) malformed("a string");
    const std::string_view text = rest_.substr(0, end);
    if (!std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) malformed("a string of ASCII");
    rest_.remove_prefix(end + 1);
    return text;
  }

  bool boolean() {
    if (accept("True")) return true;
    if (!accept("False")) malformed("True or False");
    return false;
  }

  void shape() {
    expect("(");
    items(")", [&] {
      int64_t extent = 0;
      const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), extent);
      if (error != std::errc() || extent < 0) malformed("an extent");
      rest_.remove_prefix(end - rest_.data());
      accept("L");  // as Python 2 wrote a long
      header_.type.shape.push_back(extent);
      if (header_.type.shape.size() == 1 && accept(")")) malformed("a ',' after the only extent");
    });
  }

  void element_type() {
    if (accept("[")) file_.fail("holds a structured array, which is not supported; save each field by itself");
    const std::string_view descr = string();
    const std::string_view code = descr.substr(descr.find_first_of("<>|=") == 0 ? 1 : 0);
    header_.is_any_f8 = descr == "|V1";
    if (code == "f1") {  // as ml_dtypes writes this type, though NumPy cannot read it back
      header_.type.dtype = DType::F8E5M2;
      return;
    }
    const auto* found =
        std::ranges::find_if(array_dtypes, [&](const DTypeInfo& row) { return is_spelled(row.dtype, code); });
    if (found == array_dtypes.end())
      file_.fail(concat("holds ", foreign_kind(code.empty() ? '\0' : code[0]), " of the type '", descr,
                        "', which is not supported; accy takes booleans, integers, floats of 8 to 64 bits, complex64 "
                        "and complex128"));
    header_.type.dtype = found->dtype;
    header_.big_endian = descr.starts_with('>');
  }

  const InputFile& file_;
  std::string_view rest_;
  NpyHeader header_{};
};

void read_header_part(InputFile& file, void* to, size_t bytes) {
  if (file.read(to, bytes) != bytes) file.fail("the file is truncated: it ends inside its .npy header");
}

void check_magic(InputFile& file) {
  std::string start(magic.size(), '\0');
  start.resize(file.read(start.data(), start.size()));
  if (start.empty()) file.fail("the file is empty, and not a .npy file");
  if (start.starts_with("PK\x03\x04") || start.starts_with("PK\x05\x06"))
    file.fail("this is a zip archive (.npz), not a .npy file; save each array by itself with numpy.save");
  if (!magic.starts_with(start)) file.fail("this is not a .npy file, as numpy.save writes them");
}

void swap_bytes(HostArray& array) {
  with_constant(part_of(array.type().dtype), [&](auto dtype) {
    char* const end = array.data() + array.type().bytes();
    for (char* at = array.data(); at != end; at += byte_size(dtype))
      store_bits(dtype, at, 0, __builtin_bswap64(load_bits(dtype, at)) >> (64 - 8 * byte_size(dtype)));
  });
}

}  // namespace

NpyHeader read_npy_header(InputFile& file) {
  check_magic(file);
  uint8_t version[2];
  read_header_part(file, version, sizeof version);
  if (version[0] < 1 || version[0] > 3 || version[1] != 0)
    file.fail(concat("version ", version[0], '.', version[1], " of the .npy format is not supported, only 1.0 to 3.0"));
  uint32_t length = 0;
  read_header_part(file, &length, version[0] == 1 ? 2 : 4);
  if (length > max_header_bytes) file.fail(concat("the .npy header is damaged: it claims ", length, " bytes"));
  std::string text(length, '\0');
  read_header_part(file, text.data(), length);
  return HeaderParser(file, text).parse();
}

HostArray read_npy_elements(InputFile& file, const NpyHeader& header) {
  size_t bytes = 0;
  try {
    bytes = header.type.bytes();
  } catch (const Error& error) {
    file.fail(error.message);
  }
  const auto check_size = [&](uint64_t present) {
    if (present < bytes)
      file.fail(concat("the file is truncated: ", header.type, " takes ", bytes, " bytes, but it has only ", present));
  };
  check_size(file.bytes_left().value_or(bytes));  // before a damaged header can cost memory
  HostArray array(header.type, header.fortran_order);
  check_size(file.read(array.data(), bytes));

  if (header.big_endian) swap_bytes(array);
  // NumPy takes any nonzero byte for true.
  if (header.type.dtype == DType::I1)
    for (char& byte : std::span(array.data(), bytes)) byte = static_cast<char>(byte != 0);
  return array;
}

std::string npy_header(const ArrayType& type) {
  std::string shape;
  for (const int64_t extent : type.shape) shape += concat(shape.empty() ? "" : ", ", extent);
  std::string text = concat("{'descr': '", byte_size(type.dtype) == 1 ? '|' : '<', type_code(type.dtype),
                            "', 'fortran_order': False, 'shape': (", shape, type.shape.size() == 1 ? "," : "", "), }");
  // Spaces and a newline bring the elements to a multiple of 64 bytes.
  constexpr size_t prefix_bytes = magic.size() + 4;
  text.append(63 - (prefix_bytes + text.size()) % 64, ' ').push_back('\n');
  return concat(magic, '\1', '\0', static_cast<char>(text.size()), static_cast<char>(text.size() >> 8), text);
}

}  // namespace accy::cli
