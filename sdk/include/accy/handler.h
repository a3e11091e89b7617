/* Handlers: functions of a plugin or of the embedder that a program calls by name, while it runs.
 * docs/custom-calls.md has the whole contract. */
#ifndef ACCY_HANDLER_H
#define ACCY_HANDLER_H

#include "accy.h"
#include "backend.h"

/* ---- Handlers ---- */

#define ACCY_HANDLER_INTERFACE "accy.handler/1"

typedef struct accy_call {
  uint32_t size;
  uint32_t ordinal; /* of the device */
  accy_string backend;
  accy_host* host;
  /* Row-major, in the device's memory. A result that aliases an operand has that operand's `data`. */
  const accy_array* const* operands;
  size_t operand_count;
  const accy_array* const* results;
  size_t result_count;
  const accy_named_attribute* attributes; /* sorted by name; read them through accy.ir/1 */
  size_t attribute_count;
  void* scratch; /* uninitialised device memory, for this call alone; null if none was asked for */
  uint64_t scratch_bytes;
  void* stream; /* null in host memory; else a CUstream or a hipStream_t */
} accy_call;

typedef struct accy_handler_def {
  uint32_t size;
  accy_string name;    /* required: the target of the custom call, or the name of the composite */
  accy_string backend; /* default: each that works in host memory, and has no handler of its own */
  void* data;
  /* Optional. Called while a program is compiled and when it is loaded, with no memory or stream in `call`. It may
   * refuse the call. *bytes starts as 0. */
  accy_error* (*scratch_size)(void* data, const accy_call* call, uint64_t* bytes);
  /* Required. Writes the results, or with a stream, queues the work that does. It is called from any thread, and
   * from several at once. `call` and all that it points to are valid until it returns. */
  accy_error* (*run)(void* data, const accy_call* call);
} accy_handler_def;

/* ---- For a backend with streams ---- */

#define ACCY_CALLER_INTERFACE "accy.caller/1"

/* The plugin of the backend provides it. Without it, a handler's `stream` is the accy_backend_stream. */
typedef struct accy_caller_def {
  uint32_t size;
  accy_string name; /* required: the backend's */
  /* Required. Readies the thread for the vendor's API, sets call->stream, and returns what the handler's `run` does. */
  accy_error* (*call)(accy_backend_stream* stream, const accy_handler_def* handler, accy_call* call);
} accy_caller_def;

/* ---- For frontends, passes and interpreters ---- */

/* The core defines these operations, with the code 0. All have {name, attributes, complex?}: the handler's name, a
 * dictionary for it, and the positions, among the operands and then the results, of the arrays whose last dimension
 * it sees as complex numbers. Shapes are static. */

/* (operands...) {ties?}, an optional region without arguments -> results: what the handler writes. `ties` gives for
 * each result the operand whose memory it shares, or -1. Where the backend has no handler, the results are what the
 * region yields. The region is gone before the passes of the schedule stage, and before a backend sees it. */
#define ACCY_OP_CALL "core.call"
/* The same, for a handler with side effects. Such calls run in the program's order. */
#define ACCY_OP_ORDERED_CALL "core.ordered_call"
/* (operands..., results...) {results, ordered}: a step of a plan, which writes the last `results` buffers. */
#define ACCY_OP_PLAN_CALL "plan.call"

#define ACCY_CALLS_INTERFACE "accy.calls/1"

typedef struct accy_calls_api {
  uint32_t size;

  /* Null if no plugin of the module's host defines it. */
  const accy_op_def* (*find_op)(const accy_module* module, accy_string name);
  /* Nonzero if that host has a handler of this name, for any backend. */
  uint32_t (*has_handler)(const accy_module* module, accy_string name);
  /* Runs a call's handler for a backend that works in host memory. `addresses` has the operands', then the results'. */
  accy_error* (*call_handler)(const accy_op* call, accy_string backend, const uint64_t* addresses);
} accy_calls_api;

#endif
