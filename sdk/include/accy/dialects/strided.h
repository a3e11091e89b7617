/* The operation of a pipeline that a strided plan (strided.h) becomes. The plugin `strided` provides it.
 *
 *   strided.map (extents..., for each array: origin and strides..., buffers...) {steps, places}, body
 *
 * computes the body, of constants and elementwise operations on scalars, at each index of two or more extents. These
 * are positive, and the first varies fastest. The arrays are those that the body takes, and then those that it yields.
 * `places` gives the buffer of each, and the written buffers come last. The scalars are of i64, and count elements: an
 * array's element lies at its origin plus the index times its strides. An element that is written belongs to no other
 * index, and to no other written array.
 *
 * `steps` says for each array what is known of its strides: the first stride itself, or one of the cases below. */
#ifndef ACCY_DIALECTS_STRIDED_H
#define ACCY_DIALECTS_STRIDED_H

#define ACCY_STRIDED_MAP "strided.map"

enum {
  ACCY_STEP_LEAST = -1,
  ACCY_STEP_MOST = 4,
  ACCY_STEP_ANY = 5,
  ACCY_STEP_TRANSPOSED = 6 /* the second stride is 1 */
};

#endif
