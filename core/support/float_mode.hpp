// Keeps a caller's rounding mode, traps and flushing of subnormals away from accy's arithmetic.
#pragma once

#include <cfenv>

namespace accy::core {

/// While it lives, this thread computes in the default floating-point mode.
class DefaultFloatMode {
 public:
  DefaultFloatMode() {
    fegetmode(&saved_);
    fesetmode(FE_DFL_MODE);
  }
  DefaultFloatMode(const DefaultFloatMode&) = delete;
  DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;
  ~DefaultFloatMode() {
    // On the x87, a flag that we leave set would trap in the caller's code once it is unmasked.
    if (traps_) feclearexcept(traps_);
    fesetmode(&saved_);
  }

 private:
  int traps_ = fegetexcept();
  femode_t saved_;
};

}  // namespace accy::core
