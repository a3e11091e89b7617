// Lets Ctrl-C cancel a compilation or a run of the main thread.
#pragma once

#include <accy/accy.hpp>

namespace accy::python {

void prepare_interrupts();

/// The token for a call that is about to start, with the GIL held. It is null on other threads, and where the
/// application handles the signal itself: the call then ends first, as any other C function does.
accy_cancel* interrupt_token();

}  // namespace accy::python
