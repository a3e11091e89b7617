// The definitions of the operations in dialects/core.h.
#pragma once

#include <accy/ir.hpp>

namespace accy::core {

const accy_dialect_def& core_dialect();

inline constexpr std::string_view compute_kinds[] = {"add", "sub", "mul", "div", "div_up", "min", "max"};
/// The position of a plan.compute's kind among those.
size_t compute_kind_of(Op op);

}  // namespace accy::core
