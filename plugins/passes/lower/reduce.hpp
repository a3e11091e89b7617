// Emits a nest's reductions.
#pragma once

#include "evaluator.hpp"

namespace accy::lower {

/// Runs the serial axes of a nest, calling `iterate` with an evaluator for each iteration, and
/// returns the results of all its reductions in order. Every thread of the row gets them.
Terms emit_reductions(Frame& frame, const Nest& nest, std::optional<VectorAxis> vector, const Place& place,
                      Callback<void(Evaluator&)> iterate);

/// The same, but it stops at vectors of `lanes` partial results, which lack the initial values.
Terms emit_partial_reductions(Frame& frame, const Nest& nest, VectorAxis vector, const Place& place, int64_t lanes,
                              Callback<void(Evaluator&)> iterate);

/// What takes partial results on from there.
Terms combine(Frame& frame, const Nest& nest, const Place& place, const Terms& first, const Terms& second);
Terms with_initial(Frame& frame, const Nest& nest, const Place& place, const Terms& totals);

}  // namespace accy::lower
