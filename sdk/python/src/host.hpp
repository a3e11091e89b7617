// The host that serves a Python process, and calling it without the GIL.
#pragma once

#include <nanobind/nanobind.h>

#include <accy/accy.hpp>

namespace accy::python {

namespace nb = nanobind;

/// Stays valid while the GIL is held, or an Unlocked lives.
const Host& host();
Device open_device(std::string_view backend);

/// Releases the GIL for a call into accy. No plugin is loaded meanwhile.
class Unlocked {
 public:
  Unlocked();
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked();

 private:
  PyThreadState* thread_;
};

void bind_host(nb::module_& module);

}  // namespace accy::python
