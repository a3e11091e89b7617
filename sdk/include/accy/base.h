/* The types that every part of accy's C ABI shares: strings, errors, element types and stages.
 *
 * Rules for all headers:
 * - A struct that leads with `size` only grows at the end. Set `size` to its sizeof; zero in any
 *   other field means the default. Whoever fills in the other side's struct stops at its `size`.
 *   Any other struct never changes.
 * - Arguments are borrowed for the call unless stated otherwise.
 * - A function that can fail returns an accy_error*; null is success. Nothing unwinds.
 * - Releasing or destroying null does nothing. */
#ifndef ACCY_BASE_H
#define ACCY_BASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define ACCY_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define ACCY_EXPORT __attribute__((visibility("default")))
#endif

#define ACCY_ABI_MAGIC 0x79636361u /* "accy" */
#define ACCY_ABI_MAJOR 1u

/* UTF-8, not terminated. */
typedef struct accy_string {
  const char* data;
  size_t size;
} accy_string;

/* Initialises an accy_string from a literal or an array, never from a pointer. */
#define ACCY_STRING(literal) {literal, sizeof(literal) - 1}

/* Receives text or bytes, in pieces that come one at a time, until the call that it was given to returns. */
typedef struct accy_sink {
  void (*write)(void* context, const char* data, size_t size);
  void* context;
} accy_sink;

/* A text and the name that messages give it. */
typedef struct accy_source {
  accy_string text;
  accy_string name;
} accy_source;

/* Lines and columns count from 1; line 0 means unknown. */
typedef struct accy_location {
  uint32_t line;
  uint32_t column;
} accy_location;

typedef struct accy_host accy_host;

/* Owned by whoever it is returned to, who passes it on or destroys it. */
typedef struct accy_error accy_error;

typedef uint32_t accy_error_code;
enum {
  ACCY_ERROR_INVALID_ARGUMENT = 1,
  ACCY_ERROR_INVALID_PROGRAM = 2, /* syntax or types */
  ACCY_ERROR_UNSUPPORTED = 3,
  ACCY_ERROR_NOT_FOUND = 4,
  ACCY_ERROR_PLUGIN_REFUSED = 5,
  ACCY_ERROR_UNAVAILABLE = 6, /* no driver or no device */
  ACCY_ERROR_OUT_OF_MEMORY = 7,
  ACCY_ERROR_DEVICE = 8, /* a copy or a launch failed */
  ACCY_ERROR_LIMIT = 9,
  ACCY_ERROR_INTERNAL = 10,
  ACCY_ERROR_CANCELLED = 11
};

/* The strings live as long as the error. */
typedef struct accy_error_info {
  uint32_t size;
  accy_error_code code;
  accy_string message; /* the cause alone */
  accy_string plugin;  /* empty for the core */
  accy_location location;
  accy_string report; /* for people: file:line:column, the cause, and the line itself */
} accy_error_info;

/* An i1 takes one byte in memory, 0 or 1. A complex number is its real part, then its imaginary part.
 * Arrays may be complex, but no value of the IR is: see `complex_inputs` in dialects/core.h. */
typedef uint32_t accy_dtype;
enum {
  ACCY_I1 = 1,
  ACCY_I8 = 2,
  ACCY_I16 = 3,
  ACCY_I32 = 4,
  ACCY_I64 = 5,
  ACCY_U8 = 6,
  ACCY_U16 = 7,
  ACCY_U32 = 8,
  ACCY_U64 = 9,
  ACCY_F16 = 10,
  ACCY_BF16 = 11,
  ACCY_F32 = 12,
  ACCY_F64 = 13,
  ACCY_F8E4M3FN = 14, /* has no infinities: what overflows is NaN */
  ACCY_F8E5M2 = 15,
  ACCY_C64 = 16, /* complex<f32> */
  ACCY_C128 = 17 /* complex<f64> */
};

/* An extent that is known only at run time. */
#define ACCY_DYNAMIC (-1)

/* A program is "at" a stage once that stage's passes have run. */
typedef uint32_t accy_stage;
enum {
  ACCY_STAGE_SEMANTIC = 1, /* as written, verified */
  ACCY_STAGE_TENSOR = 2,   /* decomposed and simplified */
  ACCY_STAGE_SCHEDULE = 3, /* fused; the target is known from here on */
  ACCY_STAGE_KERNEL = 4,   /* legal kernels, and a plan that launches them */
  ACCY_STAGE_TARGET = 5    /* the backend's code */
};

typedef uint32_t accy_log_level;
enum { ACCY_LOG_WARNING = 1, ACCY_LOG_INFO = 2, ACCY_LOG_DEBUG = 3 };

typedef uint32_t accy_precision;
enum { ACCY_PRECISION_EXACT = 0, ACCY_PRECISION_FAST = 1 };

#endif
