// Other libraries' arrays, as buffers on a device.
#pragma once

#include <nanobind/nanobind.h>

#include <accy/accy.hpp>

namespace accy::python {

namespace nb = nanobind;

/// Shares the object's memory where the device can read it, and copies otherwise. A Python number
/// takes the element type of `expected`, which may be null.
Buffer borrow_buffer(const Device& device, nb::handle object, const accy_array* expected);

Buffer copy_buffer(const Device& device, nb::handle object, const accy_array* expected);

}  // namespace accy::python
