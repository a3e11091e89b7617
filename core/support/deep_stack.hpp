// Room for the recursion of parsers, passes and code generators, whatever the stack of the embedder's thread.
#pragma once

#include "support/error.hpp"

namespace accy::core {

/// Runs `work` on this thread, or if that has little stack left, on a new one, for which it waits.
void on_deep_stack(Callback<void()> work);

template <class Body>
accy_error* shield_on_deep_stack(const Body& body, accy_source source = {}) noexcept {
  return shield([&] { on_deep_stack(body); }, source);
}

}  // namespace accy::core
