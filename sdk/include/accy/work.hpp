// C++ over work.h.
#pragma once

#include "abi.hpp"
#include "ir.hpp"
#include "work.h"

namespace accy {

inline const accy_work_api& work_api() { return host_interface<accy_work_api>(ACCY_WORK_INTERFACE); }

/// The `Analysis(module)` that the host keeps under `Analysis::name` for as long as no pass changes the module.
template <class Analysis>
const Analysis& analyse(Module module) {
  const accy_analysis_def definition{
      sizeof definition, c_string(Analysis::name), nullptr,
      [](void*, accy_module* raw, void** made) { return guard([&] { *made = new Analysis(Module(raw)); }); },
      [](void* made) { delete static_cast<Analysis*>(made); }};
  const void* result = nullptr;
  check(work_api().analyse(module.raw(), &definition, &result));
  return *static_cast<const Analysis*>(result);
}

inline void spend(Module module, accy_work work) { work_api().spend(module.raw(), work); }

}  // namespace accy
