/* Fused elementwise plans, run into the caller's arrays of any strides (docs/strided.md).
 *
 * A plan's values are numbered: first the inputs, then the result of each instruction. Any number of threads may run a
 * plan at once. */
#ifndef ACCY_STRIDED_H
#define ACCY_STRIDED_H

#include "accy.h"

/* Of a plan's inputs and outputs together. */
#define ACCY_STRIDED_MAX_ARRAYS 64

typedef struct accy_strided_plan accy_strided_plan;

typedef struct accy_strided_instruction {
  accy_string operation;    /* an elementwise one of dialects/tensor.h, such as "accy.add", or "accy.constant" */
  const uint32_t* operands; /* the numbers of earlier values */
  size_t operand_count;
  accy_dtype dtype; /* of the result. Only constants and conversions need it. */
  uint64_t bits;    /* of a constant, in the low bytes */
} accy_strided_instruction;

typedef struct accy_strided_def {
  uint32_t size;
  const accy_dtype* inputs;
  size_t input_count;
  const accy_strided_instruction* instructions;
  size_t instruction_count;
  const uint32_t* outputs; /* the numbers of values; at least one */
  size_t output_count;
} accy_strided_def;

/* Checks the plan and copies it. Of the options, which may be null, it keeps the precision, the target, the allowance
 * and the cache. */
ACCY_EXPORT accy_error* accy_strided_create(accy_device* device, const accy_strided_def* def,
                                            const accy_compile_options* options, accy_strided_plan** plan);
ACCY_EXPORT void accy_strided_release(accy_strided_plan* plan);
/* The element types of the inputs and the outputs, as arrays of rank 0. */
ACCY_EXPORT const accy_signature* accy_strided_get_signature(const accy_strided_plan* plan);
/* How many layouts it has been compiled for. */
ACCY_EXPORT size_t accy_strided_get_layout_count(const accy_strided_plan* plan);

/* Runs on memory of the device, and first compiles the plan if the layout is new. The outputs have one shape, to which
 * the inputs are broadcast as in NumPy. An input may overlap outputs: it is read as it was before the run. Outputs that
 * may share elements are refused. With a stream, the memory must stay valid until that is synchronised. `options` may
 * be null, and donates nothing. */
ACCY_EXPORT accy_error* accy_strided_run(accy_strided_plan* plan, const accy_run_options* options,
                                         const accy_array* const* inputs, size_t input_count,
                                         const accy_array* const* outputs, size_t output_count);

#endif
