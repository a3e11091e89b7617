// accy.Array: an immutable array on a device.
#pragma once

#include <nanobind/nanobind.h>

#include <accy/accy.hpp>

namespace accy::python {

namespace nb = nanobind;

/// The GIL guards all of it.
struct Array {
  /// Throws once it has been donated.
  const Buffer& buffer() const {
    if (!held.raw()) throw nb::value_error("this array was donated to a program, and its elements are gone");
    return held;
  }
  bool is_on(const Device& device) const { return accy_buffer_get_device(buffer().raw()) == device.raw(); }

  Buffer held;
  /// Something else sees its memory, so that a donation must leave that alone.
  bool is_shared = false;
  /// How often it is an input of the calls that are running.
  uint32_t uses = 0;
};

void bind_array(nb::module_& module);

// These two are on the path of every call, so they skip nanobind's look-up of the type.

/// Null if the object is no accy.Array.
Array* array_of(nb::handle object) noexcept;
nb::object wrap(Buffer buffer);

nb::tuple shape_tuple(const accy_array& array);
nb::object numpy_dtype(const accy_array& array);

}  // namespace accy::python
