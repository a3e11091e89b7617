// The exported functions for cancellation tokens.
#include <accy/accy.h>

#include "support/abi.hpp"
#include "support/cancel.hpp"

using namespace accy::core;

accy_error* accy_cancel_create(accy_cancel** cancel) {
  return shield([&] {
    required(cancel, "the place for the token");
    *cancel = Ref<accy_cancel>(new accy_cancel).detach();
  });
}

void accy_cancel_request(accy_cancel* cancel) {
  if (cancel) cancel->is_requested = true;
}

void accy_cancel_reset(accy_cancel* cancel) {
  if (cancel) cancel->is_requested = false;
}

void accy_cancel_release(accy_cancel* cancel) { release(cancel); }
