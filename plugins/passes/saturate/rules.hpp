// The rules that only saturation runs: whether they pay depends on what else uses their operands.
#pragma once

#include <accy/rewrite.hpp>

#include "common/dimensions.hpp"
#include "exact_rules/exact_rules.hpp"

namespace accy::saturation {

// elementwise.cpp
std::vector<Rule> algebraic_rules();
Value convert_round_trip(Op op);
Value compose_converts(Op op);

// layout.cpp
/// f(g(a), g(b)) is g(f(a, b)) if g is a transpose, a reshape or a reverse.
Value sink_layout(Op op);
Value transpose_of_broadcast(Op op);
Value broadcast_of_transpose(Op op);
Value slice_of_broadcast(Op op);
Value slice_of_some_parts(Op op);

// dots.cpp
/// Side 0 is the left.
Value identity_matrix(Op dot, size_t side);
Value transpose_into_dot(Op dot, size_t side);

}  // namespace accy::saturation
