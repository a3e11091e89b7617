// What the parts of this plugin read from a routine, and how their errors name it.
#pragma once

#include <accy/ir.hpp>
#include <algorithm>

namespace accy::authored {

inline bool is_authored(Op op) { return op.code() == Code::Kernel && op.find("authored"); }
inline bool is_buffer(Value value) { return value.type().kind() == ACCY_TYPE_BUFFER; }
inline std::string_view name_of(Op routine) { return routine.attribute("name").text(); }

inline bool is_written(Op routine, size_t position) {
  return std::ranges::count(routine.integers("writes"), static_cast<int64_t>(position)) > 0;
}

inline std::string title_of(Op routine) {
  return concat(routine.code() == Code::Kernel ? "the kernel '" : "the pipeline '", name_of(routine), "'");
}

/// Its position, if it has no name.
inline std::string parameter_name(Op routine, size_t position) {
  const Attribute names = routine.find("parameters");
  return names ? std::string(names.list()[position].text()) : concat(position);
}

inline std::string parameter_title(Op routine, size_t position) {
  const std::string name = parameter_name(routine, position);
  return routine.find("parameters") ? concat("the parameter '", name, "'") : concat("parameter ", name);
}

/// Throws an error about an operation of a routine, with the file that its line is in.
[[noreturn]] inline void refuse(Op routine, Op op, std::string_view cause,
                                accy_error_code code = ACCY_ERROR_INVALID_PROGRAM) {
  const Attribute file = op.find("source") ? op.find("source") : routine.find("source");
  const uint32_t line = op.location().line;
  throw Error(code,
              concat(title_of(routine), ' ', cause, file && line ? concat(" (", file.text(), ':', line, ')') : ""),
              op.location());
}

}  // namespace accy::authored
