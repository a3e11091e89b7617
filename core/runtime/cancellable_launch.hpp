// A launch through which its backend can find the run's token.
#pragma once

#include <accy/cancel.h>

#include "support/cancel.hpp"

namespace accy::core {

/// Every launch that a backend is given is one of these.
struct CancellableLaunch : accy_launch {
  const accy_cancel* cancel = nullptr;
};

inline constexpr accy_cancel_api cancel_table{
    .size = sizeof(accy_cancel_api),
    .check =
        [](const accy_launch* launch) {
          return shield([&] { check_not_cancelled(static_cast<const CancellableLaunch*>(launch)->cancel, "the run"); });
        },
};

}  // namespace accy::core
