/* Running authored kernels and pipelines: on streams, with events and copies, or as task graphs (docs/launching.md).
 *
 * Whatever is queued keeps its executable and its buffers alive. A graph serves one thread at a time. */
#ifndef ACCY_LAUNCH_H
#define ACCY_LAUNCH_H

#include "accy.h"

/* An authored kernel or a pipeline of a compiled module. It lives as long as its executable. */
typedef struct accy_routine accy_routine;
typedef struct accy_event accy_event;
typedef struct accy_graph accy_graph;

/* ---- Routines ---- */

typedef uint32_t accy_access;
enum { ACCY_BY_VALUE = 0, ACCY_READ = 1, ACCY_WRITE = 2, ACCY_READ_WRITE = 3 };

typedef struct accy_parameter {
  uint32_t size;
  accy_access access; /* a buffer's is ACCY_READ or ACCY_READ_WRITE */
  accy_dtype dtype;
  int64_t count;    /* of a buffer's elements, or ACCY_DYNAMIC */
  accy_string name; /* may be empty */
} accy_parameter;

typedef struct accy_routine_info {
  uint32_t size;
  uint32_t threads[3]; /* the shape of a kernel's blocks; zeros for a pipeline */
  accy_string name;
  const accy_parameter* const* parameters;
  size_t parameter_count;
} accy_routine_info;

ACCY_EXPORT accy_error* accy_executable_find_routine(accy_executable* executable, accy_string name,
                                                     const accy_routine** routine);
/* Null past the last. */
ACCY_EXPORT const accy_routine* accy_executable_get_routine(accy_executable* executable, size_t index);
ACCY_EXPORT const accy_routine_info* accy_routine_get_info(const accy_routine* routine);

/* A row-major buffer of any rank, or a scalar. A buffer that the routine may write must be bound with ACCY_WRITE or
 * ACCY_READ_WRITE, and overlap no other argument. */
typedef struct accy_argument {
  accy_access access;
  accy_dtype dtype;    /* of a scalar */
  uint64_t bits;       /* of a scalar, in the low bytes */
  accy_buffer* buffer; /* null for a scalar */
} accy_argument;

typedef struct accy_dispatch {
  uint32_t size;
  uint32_t threads[3]; /* zeros, or else the kernel's own, which is checked */
  uint64_t blocks[3];  /* zeros for a pipeline. A kernel with none along some dimension does nothing. */
  const accy_routine* routine;
  const accy_argument* arguments;
  size_t argument_count;
} accy_dispatch;

/* Checks the dispatch, and queues it. Without a stream it returns when the routine is over. */
ACCY_EXPORT accy_error* accy_launch_routine(const accy_dispatch* dispatch, accy_stream* stream);

/* ---- Copies ---- */

/* In a row-major buffer, or where that is null, in host memory. */
typedef struct accy_place {
  accy_buffer* buffer;
  void* host;
  uint64_t offset; /* in bytes */
} accy_place;

/* The two sides must not overlap. They may be on different devices. */
typedef struct accy_copy {
  uint32_t size;
  accy_place to;
  accy_place from;
  uint64_t bytes;
} accy_copy;

/* Host memory must stay valid until the copy is over. Without a stream it is over on return. */
ACCY_EXPORT accy_error* accy_copy_bytes(const accy_copy* copy, accy_stream* stream);

/* ---- Events ---- */

/* A new event is done. */
ACCY_EXPORT accy_error* accy_event_create(accy_device* device, accy_event** event);
ACCY_EXPORT void accy_event_release(accy_event* event);
/* The event stands for the work so far on a stream of its device, in place of what it stood for. */
ACCY_EXPORT accy_error* accy_event_record(accy_event* event, accy_stream* stream);
/* The stream's later work waits for what the event stands for now. It may be of another device. */
ACCY_EXPORT accy_error* accy_stream_wait(accy_stream* stream, accy_event* event);
ACCY_EXPORT accy_error* accy_event_query(accy_event* event, uint32_t* done);
/* Waits for the event's work, and reports its failure. */
ACCY_EXPORT accy_error* accy_event_synchronize(accy_event* event);
/* Waits for two recorded events of one device, and gives the time from the first to the second. */
ACCY_EXPORT accy_error* accy_event_get_elapsed(accy_event* start, accy_event* end, double* seconds);

/* ---- Task graphs ---- */

/* Tasks take effect as if in the order in which they were added, and are numbered so. Two may overlap unless one writes
 * bytes that the other reads or writes. */
ACCY_EXPORT accy_error* accy_graph_create(accy_host* host, accy_graph** graph);
ACCY_EXPORT void accy_graph_destroy(accy_graph* graph);

typedef struct accy_use {
  accy_place place;
  uint64_t bytes;
  accy_access access;
} accy_use;

/* A function of the embedder's, which runs on one of the host's threads. It makes errors with accy.host/1. */
typedef struct accy_callback {
  uint32_t size;
  accy_string name;
  accy_error* (*run)(void* context);
  void (*release)(void* context); /* optional. Called once if the task was added, when the graph is destroyed. */
  void* context;
  const accy_use* uses;
  size_t use_count;
} accy_callback;

/* Each checks its task now, and copies its description. `task` may be null. */
ACCY_EXPORT accy_error* accy_graph_add_launch(accy_graph* graph, const accy_dispatch* dispatch, uint32_t* task);
ACCY_EXPORT accy_error* accy_graph_add_copy(accy_graph* graph, const accy_copy* copy, uint32_t* task);
ACCY_EXPORT accy_error* accy_graph_add_callback(accy_graph* graph, const accy_callback* callback, uint32_t* task);
/* Gives a launch other arguments or blocks, for the runs from now on. */
ACCY_EXPORT accy_error* accy_graph_set_launch(accy_graph* graph, uint32_t task, const accy_dispatch* dispatch);

/* Runs all tasks so many times, and returns when they are over. A task that fails cancels those that depend on it, and
 * the later repetitions; the error is that of the first such task, and names it. The graph can run again. */
ACCY_EXPORT accy_error* accy_graph_run(accy_graph* graph, uint64_t repetitions, accy_cancel* cancel);

typedef uint32_t accy_task_state;
enum { ACCY_TASK_NOT_RUN = 0, ACCY_TASK_DONE = 1, ACCY_TASK_FAILED = 2, ACCY_TASK_CANCELLED = 3 };

typedef struct accy_task_info {
  uint32_t size;
  accy_task_state state; /* in the last run */
  accy_string name;
  const uint32_t* predecessors;
  size_t predecessor_count;
} accy_task_info;

/* Null past the last. It lives until the graph is changed. */
ACCY_EXPORT const accy_task_info* accy_graph_get_task(accy_graph* graph, uint32_t task);
/* In Graphviz's language. */
ACCY_EXPORT accy_error* accy_graph_draw(accy_graph* graph, accy_sink sink);

#endif
