// Emits a product of matrices for one box of rows.
#pragma once

#include "stretch.hpp"

namespace accy::lower {

/// `box` has a stretch for each axis of the rows.
void emit_product(Frame& frame, const Product& product, List<Stretch> box);

}  // namespace accy::lower
