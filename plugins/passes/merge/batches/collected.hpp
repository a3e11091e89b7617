// The tensors in which a loop collects what its trips give, as a scan does.
#pragma once

#include <accy/ir.hpp>

namespace accy::merge {

/// Whether each trip only writes a window into a carried tensor.
bool is_collected(Op loop, size_t position);

/// Marks the constants that such tensors start from as unread, where the trips write every line.
bool skip_filling(Op loop);

}  // namespace accy::merge
