/* How a backend whose launches may be long learns that their run was cancelled, as the interface "accy.cancel/1". */
#ifndef ACCY_CANCEL_H
#define ACCY_CANCEL_H

#include "backend.h"

#define ACCY_CANCEL_INTERFACE "accy.cancel/1"

typedef struct accy_cancel_api {
  uint32_t size;

  /* Gives ACCY_ERROR_CANCELLED, for the backend to return, once that is requested. `launch` is the very pointer that
   * the slot `launch` was called with, and that call is not over. It is cheap, and may be called from any thread. */
  accy_error* (*check)(const accy_launch* launch);
} accy_cancel_api;

#endif
