// The token by which a caller stops a compilation or a run.
#pragma once

#include <atomic>

#include "support/error.hpp"
#include "support/ref.hpp"

struct accy_cancel : accy::core::Counted<accy_cancel> {
  static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler sets it");
  std::atomic<bool> is_requested = false;
};

namespace accy::core {

/// The token may be null.
inline bool is_cancelled(const accy_cancel* cancel) {
  return cancel && cancel->is_requested.load(std::memory_order_relaxed);
}

/// `what` is "the run" or "the compilation".
inline void check_not_cancelled(const accy_cancel* cancel, std::string_view what) {
  if (is_cancelled(cancel)) fail(ACCY_ERROR_CANCELLED, what, " was cancelled");
}

}  // namespace accy::core
