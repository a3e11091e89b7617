// C++ exceptions as Python's.
#pragma once

#include <nanobind/nanobind.h>

namespace accy::python {

namespace nb = nanobind;

/// Makes nanobind raise accy::Error as accy.Error.
void translate_errors();

/// Sets Python's error from the exception being handled, for type slots, which nanobind does not wrap.
void set_python_error() noexcept;

/// Once Python is exiting, it ends a daemon thread that asks for the GIL by unwinding its stack, which aborts the
/// process in a frame that cannot throw. Such a thread stays here instead.
[[noreturn]] void wait_for_exit() noexcept;

}  // namespace accy::python
