// The plan's side of a merged loop that pauses, so that a run can be cancelled between launches.
#pragma once

#include <accy/builder.hpp>

#include "survey.hpp"

namespace accy::merge {

/// The buffers through which one launch tells the next where to go on.
struct Progress {
  /// The number of the loop that paused, or 0 at the start, and then the trips that each loop has made.
  Value saved;
  Value has_paused;
};

Progress make_progress(const Builder& at, int64_t loop_count);
void repeat_while_paused(Op launch, const Progress& progress);

/// Moves in front of the loop each of its buffers whose elements an inner loop's pause must not lose.
void hoist_buffers_that_span_pauses(Op loop, const Survey& survey);

}  // namespace accy::merge
