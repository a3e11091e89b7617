/* Exchanging arrays through DLPack, without copies. Only those who call these need DLPack's own header.
 *
 * A tensor must be in memory that the device works in, and its producer's work on it must be over, or ordered before
 * the stream that uses it. */
#ifndef ACCY_DLPACK_H
#define ACCY_DLPACK_H

#include "accy.h"

struct DLManagedTensorVersioned;
struct DLManagedTensor;

/* Describes a DLTensor, whose shape and strides it borrows, for accy_executable_run_into or accy_strided_run. The
 * caller sets array->size. */
ACCY_EXPORT accy_error* accy_dlpack_view(const accy_device* device, const void* dl_tensor, accy_array* array);

/* On success the buffer owns the tensor, and calls its deleter once, from any thread. On failure the caller still owns
 * it. A read-only tensor is refused wherever it would be written or donated. */
ACCY_EXPORT accy_error* accy_dlpack_import(accy_device* device, struct DLManagedTensorVersioned* tensor,
                                           accy_buffer** buffer);
/* The tensor keeps the buffer alive until the caller, or its consumer, calls the deleter. Synchronise first the stream
 * that computes the buffer. */
ACCY_EXPORT accy_error* accy_dlpack_export(accy_buffer* buffer, struct DLManagedTensorVersioned** tensor);

/* Likewise, for DLPack before 1.0. That has no read-only flag, so a read-only buffer is not exported. */
ACCY_EXPORT accy_error* accy_dlpack_import_unversioned(accy_device* device, struct DLManagedTensor* tensor,
                                                       accy_buffer** buffer);
ACCY_EXPORT accy_error* accy_dlpack_export_unversioned(accy_buffer* buffer, struct DLManagedTensor** tensor);

#endif
