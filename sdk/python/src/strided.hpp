// accy._accy.StridedPlan, which accy.Plan is made of.
#pragma once

#include <nanobind/nanobind.h>

namespace accy::python {

void bind_strided(nanobind::module_& module);

}  // namespace accy::python
