// Lets a backend end a launch when its run is cancelled.
#pragma once

#include "base.hpp"
#include "cancel.h"

namespace accy {

/// Throws if it has been.
inline void check_not_cancelled(const accy_launch& launch) {
  static const auto* const cancel =
      static_cast<const accy_cancel_api*>(api.core->find_interface(c_string(ACCY_CANCEL_INTERFACE)));
  if (cancel) check(cancel->check(&launch));
}

}  // namespace accy
