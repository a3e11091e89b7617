// Makes accy_error values, and the reports that quote a program's text.
#include "support/error.hpp"

#include <algorithm>
#include <memory>
#include <optional>

namespace accy::core {
namespace {

constexpr size_t widest_excerpt = 160;

accy_error out_of_memory{{sizeof(accy_error_info),
                          ACCY_ERROR_OUT_OF_MEMORY,
                          ACCY_STRING("out of memory"),
                          {},
                          {},
                          ACCY_STRING("out of memory")}};

bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

std::optional<std::string_view> find_line(std::string_view text, uint32_t number) {
  if (text.empty()) return std::nullopt;
  for (; number > 1; --number) {
    const size_t end = text.find('\n');
    if (end == std::string_view::npos) return std::nullopt;
    text.remove_prefix(end + 1);
  }
  text = text.substr(0, text.find('\n'));
  if (text.ends_with('\r')) text.remove_suffix(1);
  return text;
}

// The line, or the part of it around the column, and below it a caret.
std::string excerpt(std::string_view line, uint32_t column) {
  const size_t at = std::min<size_t>(column ? column - 1 : 0, line.size());
  size_t begin = line.size() > widest_excerpt && at > widest_excerpt / 2 ? at - widest_excerpt / 2 : 0;
  size_t end = std::min(line.size(), begin + widest_excerpt);
  while (begin < at && continues_character(line[begin])) ++begin;
  while (end > at && end < line.size() && continues_character(line[end])) --end;

  std::string shown = begin > 0 ? "..." : "";
  std::string indent(shown.size(), ' ');
  for (size_t i = begin; i < end; ++i) {
    const char byte = line[i];
    const bool is_control = static_cast<unsigned char>(byte) < ' ' && byte != '\t';
    shown += is_control ? '?' : byte;
    if (i < at && !continues_character(byte)) indent += byte == '\t' ? '\t' : ' ';
  }
  return concat(shown, end < line.size() ? "...\n" : "\n", indent, '^');
}

std::string report_of(const Error& error, accy_source source) {
  const std::string file = source.name.size ? concat(source.name, ':') : "";
  const auto [line, column] = error.location;
  if (line == 0) {
    const bool blames_file = error.code == ACCY_ERROR_INVALID_PROGRAM && !file.empty();
    return blames_file ? concat(file, ' ', error.message) : error.message;
  }
  std::string report = concat(file, line, ':', column, ": ", error.message);
  // A module keeps only the start of a long line. The end of a text may lie just past a carriage return.
  if (const auto text = find_line(view(source.text), line); text && column <= text->size() + 2)
    report += concat('\n', excerpt(*text, column));
  return report;
}

accy_error* to_value(const Error& error, accy_source source) {
  auto value = std::make_unique<accy_error>(accy_error{{}, error.message, error.plugin, report_of(error, source)});
  value->info = {sizeof(accy_error_info), error.code,     c_string(value->message),
                 c_string(value->plugin), error.location, c_string(value->report)};
  return value.release();
}

accy_error* translate_exception(accy_source source) {
  try {
    throw;
  } catch (const Error& error) {
    return to_value(error, source);
  } catch (const std::bad_alloc&) {
    return &out_of_memory;
  } catch (const std::exception& error) {
    return to_value(Error(ACCY_ERROR_INTERNAL, error.what()), source);
  } catch (...) {
    return to_value(Error(ACCY_ERROR_INTERNAL, "an unknown exception was thrown"), source);
  }
}

}  // namespace

accy_error* make_error(accy_error_code code, accy_string message, accy_location location) noexcept {
  try {
    return to_value(Error(code, std::string(view(message)), location), {});
  } catch (...) {
    return &out_of_memory;
  }
}

void destroy_error(accy_error* error) noexcept {
  if (error != &out_of_memory) delete error;
}

accy_error* current_error(accy_source source) noexcept {
  try {
    return translate_exception(source);
  } catch (...) {
    return &out_of_memory;
  }
}

Error reworded(const Error& error, const std::string& message) {
  Error result(error.code, message, error.location);
  result.plugin = error.plugin;
  return result;
}

}  // namespace accy::core
