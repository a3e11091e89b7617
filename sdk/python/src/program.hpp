// accy.Program: a compiled program, which is called like a function.
#pragma once

#include <nanobind/nanobind.h>

#include <accy/accy.hpp>

namespace accy::python {

namespace nb = nanobind;

struct Program {
  std::shared_ptr<const Device> device;
  Executable executable;
};

void bind_program(nb::module_& module);

}  // namespace accy::python
