// What the preparations of dots for the two forms of target share.
#pragma once

#include <accy/ir.hpp>

namespace accy::fuse {

inline DType dtype_of_sums(Op dot) { return is_narrow_float(dot.result().dtype()) ? DType::F32 : dot.result().dtype(); }

bool is_view(Op op);

/// Returns the reduce that takes the place of the dot.
Op decompose(Op dot);

/// Marks the value as one that is computed whole.
Value kept(Value value);

/// Whatever in the block computes the tensor behind these views is done once, before.
void keep_source(Value value, Block block);

}  // namespace accy::fuse
