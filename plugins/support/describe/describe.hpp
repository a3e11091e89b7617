// Reads what an operation says of itself, so that a stranger's is treated like ours.
#pragma once

#include <accy/ir.hpp>

namespace accy {

/// An operation with this attribute stays whole through the tensor stage, so that a pass may make something else of it
/// once the target is known. accy-decompose-deferred expands those that are left.
inline constexpr std::string_view deferred = "deferred";

/// Which element of an operand a result element reads, laid out as accy_op_def.index_map says.
std::vector<int64_t> index_map(Op op, size_t operand);

/// Replaces each operation that `expand` picks by its decomposition, or by an accy.map if it has a
/// scalar body or an index map, until none is left. One with neither is an error that names it.
/// Values of plugins' types get their storage types first. Returns whether anything changed.
bool expand_described_ops(Block block, Callback<bool(Op)> expand);

}  // namespace accy
