/* What a backend plugin provides: a compiler from kernels to an image, and devices that run it.
 * Every slot may be called from any thread, and from several at once. While the host compiles or
 * launches, its threads and the caller are in the default floating-point mode. */
#ifndef ACCY_BACKEND_H
#define ACCY_BACKEND_H

#include "plugin.h"

#define ACCY_BACKEND_INTERFACE "accy.backend/1"

/* The backend defines these. */
typedef struct accy_backend_device accy_backend_device;
typedef struct accy_backend_library accy_backend_library;
typedef struct accy_backend_kernel accy_backend_kernel;
typedef struct accy_backend_stream accy_backend_stream;
typedef struct accy_backend_graph accy_backend_graph;
typedef struct accy_backend_event accy_backend_event;

/* What `allocate` aligns to. Buffers that a kernel writes are aligned so. Those that it only reads
 * are too, except in host memory, where they are aligned to their element. The arguments of a
 * routine (launch.h) are aligned to their element on every device. */
#define ACCY_BUFFER_ALIGNMENT 64

typedef struct accy_launch {
  uint32_t size;
  accy_backend_kernel* kernel;
  uint64_t blocks; /* at least 1 */
  /* One for each of the kernel's arguments: a device address, or a scalar's bits. */
  const uint64_t* arguments;
  size_t argument_count;
  /* For a backend with ACCY_BACKEND_CHECKS_BOUNDS: the bytes of each argument that is a row-major buffer, else
   * UINT64_MAX. */
  const uint64_t* sizes;
} accy_launch;

/* A launch, and the earlier nodes of its graph that it waits for. */
typedef struct accy_graph_node {
  const accy_launch* launch;
  const uint32_t* predecessors;
  size_t predecessor_count;
} accy_graph_node;

typedef uint32_t accy_copy_kind;
enum { ACCY_COPY_TO_DEVICE = 1, ACCY_COPY_TO_HOST = 2, ACCY_COPY_ON_DEVICE = 3 };

typedef uint32_t accy_image_format;
enum {
  ACCY_IMAGE_CODE = 0, /* for `load` */
  ACCY_IMAGE_TEXT = 1  /* for people */
};

enum { ACCY_BACKEND_CHECKS_BOUNDS = 1 };

typedef struct accy_backend_def {
  uint32_t size;
  accy_string name; /* required */
  accy_string summary;
  void* data;

  /* ---- Required: compiling. It needs a device only to learn the default target. ---- */

  /* Describes the named target. An empty name means that of `device`, or where that is null, a
   * default. The host has set target->size and zeroed the rest. */
  accy_error* (*find_target)(void* data, accy_backend_device* device, accy_string name, accy_target* target);
  /* At the kernel stage: compiles each kernel.func of the module. At the semantic stage: compiles
   * "main" into a kernel of that name, whose arguments are the inputs and then the results. */
  accy_error* (*compile)(void* data, const accy_pass_context* context, accy_image_format format, accy_sink image);

  /* ---- Required: running. The host releases everything before it closes its device. ---- */

  accy_error* (*open_device)(void* data, uint32_t ordinal, accy_backend_device** device);
  void (*close_device)(accy_backend_device* device);
  /* Refuses an image that the device cannot run. All code is ready on return. */
  accy_error* (*load)(accy_backend_device* device, accy_string image, accy_backend_library** library);
  void (*unload)(accy_backend_library* library);
  /* The kernel lives as long as its library. */
  accy_error* (*find_kernel)(accy_backend_library* library, accy_string name, accy_backend_kernel** kernel);
  /* Without streams, `stream` is null and the launch is over on return. */
  accy_error* (*launch)(accy_backend_device* device, accy_backend_stream* stream, const accy_launch* launch);

  /* ---- Optional, all or none: memory and streams of its own. Without them, the device works in
   * host memory, which the host allocates, and the host overlaps independent launches. ---- */

  accy_error* (*allocate)(accy_backend_device* device, uint64_t bytes, uint64_t* address);
  void (*deallocate)(accy_backend_device* device, uint64_t address);
  /* In stream order. Host memory must stay valid until the stream is synchronised. */
  accy_error* (*copy)(accy_backend_device* device, accy_backend_stream* stream, accy_copy_kind kind, uint64_t to,
                      uint64_t from, uint64_t bytes);
  accy_error* (*create_stream)(accy_backend_device* device, accy_backend_stream** stream);
  void (*destroy_stream)(accy_backend_stream* stream);
  /* Waits for the stream's work, and reports its failure. */
  accy_error* (*synchronize)(accy_backend_stream* stream);

  /* ---- Optional, all or none: replaying a DAG of launches as one. ---- */

  accy_error* (*create_graph)(accy_backend_device* device, const accy_graph_node* nodes, size_t count,
                              accy_backend_graph** graph);
  void (*destroy_graph)(accy_backend_graph* graph);
  /* `nodes` are those that the graph was created from; their blocks and arguments may have
   * changed. One thread uses a graph at a time. */
  accy_error* (*launch_graph)(accy_backend_graph* graph, accy_backend_stream* stream, const accy_graph_node* nodes);

  /* ---- Optional, all or none: ACCY_IMAGE_CODE kernel by kernel, in place of `compile`. The host compiles kernels in
   * parallel, and reuses the piece of one that it has seen before. ---- */

  /* The piece must depend on the kernel, the target and the precision alone. */
  accy_error* (*compile_kernel)(void* data, const accy_pass_context* context, accy_op* kernel, accy_sink piece);
  accy_error* (*join_kernels)(void* data, const accy_pass_context* context, const accy_string* pieces, size_t count,
                              accy_sink image);

  uint32_t flags;
  /* Where the default target takes the semantic stage: the default for a module that holds kernels or pipelines. */
  accy_string kernel_target;

  /* ---- Optional with streams, all or none: pinned memory and events. ---- */

  /* Host memory that the device reads and writes coherently, at `address`, also while a kernel runs. */
  accy_error* (*allocate_pinned)(accy_backend_device* device, uint64_t bytes, void** memory, uint64_t* address);
  void (*deallocate_pinned)(accy_backend_device* device, void* memory);
  accy_error* (*create_event)(accy_backend_device* device, accy_backend_event** event);
  void (*destroy_event)(accy_backend_event* event);
  /* The event stands for the stream's work so far, in place of what it stood for. */
  accy_error* (*record_event)(accy_backend_event* event, accy_backend_stream* stream);
  /* The stream's later work waits for what the event stands for now. */
  accy_error* (*wait_event)(accy_backend_stream* stream, accy_backend_event* event);
  /* Sets *done. With `block`, it first waits until the event's work is over. */
  accy_error* (*query_event)(accy_backend_event* event, uint32_t block, uint32_t* done);
  /* Both events are done. */
  accy_error* (*time_events)(accy_backend_event* start, accy_backend_event* end, double* seconds);

  /* ---- Optional, all or none: the vendor's own streams, such as a CUstream. ---- */

  /* destroy_stream leaves `native` alone. */
  accy_error* (*wrap_stream)(accy_backend_device* device, void* native, accy_backend_stream** stream);
  void* (*native_stream)(accy_backend_stream* stream);
} accy_backend_def;

#endif
