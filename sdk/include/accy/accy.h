/* The functions that libaccy exports to embedders: load plugins, compile programs and run them.
 *
 * Handles may be released in any order: each keeps alive what it was made from. Loading a plugin
 * must not overlap any other use of its host, and a module or a stream serves one thread at a
 * time. All else may be called from any thread, and from several at once. */
#ifndef ACCY_ACCY_H
#define ACCY_ACCY_H

#include "plugin.h"

typedef struct accy_device accy_device;
typedef struct accy_stream accy_stream;
typedef struct accy_buffer accy_buffer;
typedef struct accy_executable accy_executable;
typedef struct accy_cancel accy_cancel;

ACCY_EXPORT accy_string accy_version(void);
/* The table that plugins receive: through it, an embedder builds and inspects IR. */
ACCY_EXPORT const accy_core* accy_get_core(void);

ACCY_EXPORT const accy_error_info* accy_error_get_info(const accy_error* error);
ACCY_EXPORT void accy_error_destroy(accy_error* error);

/* ---- Hosts and plugins ---- */

enum {
  ACCY_HOST_NO_DEFAULT_PLUGINS = 1, /* nor those of ACCY_PLUGIN_PATH */
  ACCY_HOST_TRACE = 2               /* see accy_host_write_trace */
};

/* Host memory for buffers, arenas and constants. Called from any thread, and from several at once. */
typedef struct accy_allocator {
  /* Null is failure. */
  void* (*allocate)(void* context, size_t bytes, size_t alignment);
  void (*deallocate)(void* context, void* memory, size_t bytes);
  void* context;
} accy_allocator;

/* Called from any thread, one call at a time. */
typedef struct accy_log {
  void (*write)(void* context, accy_log_level level, accy_string message);
  void* context;
  accy_log_level level; /* the most detailed that it wants; default: warnings */
} accy_log;

/* The contexts must live until the host and all made from it are gone. */
typedef struct accy_host_options {
  uint32_t size;
  uint32_t flags;
  uint32_t threads;                  /* default: one for each core that the process may use */
  const accy_string* plugin_options; /* each "PLUGIN.KEY=VALUE" */
  size_t plugin_option_count;
  accy_allocator allocator;
  uint64_t memory_limit; /* the bytes that each device may hold; past it, ACCY_ERROR_OUT_OF_MEMORY */
  accy_log log;
} accy_host_options;

/* The strings live as long as the host. */
typedef struct accy_plugin_info {
  uint32_t size;
  accy_string name;
  accy_string version;
  accy_string summary;
  accy_string path;
  const accy_string* provides; /* "backend cpu", "pass accy-fuse", ... */
  size_t provide_count;
  accy_string refusal;             /* why it is not loaded; empty if it is */
  const accy_string* dependencies; /* the names of the plugins that it needs when it is used */
  size_t dependency_count;
} accy_plugin_info;

/* `options` may be null. The default plugins lie in the folder accy/ beside libaccy. One of them
 * that is missing or refused is no error until it is needed, and then the error names it. */
ACCY_EXPORT accy_error* accy_host_create(const accy_host_options* options, accy_host** host);
ACCY_EXPORT void accy_host_release(accy_host* host);
/* Loading a file that the host has already loaded does nothing. */
ACCY_EXPORT accy_error* accy_host_load_plugin(accy_host* host, accy_string path);
/* Loads each shared library in the folder: after those that it depends on, and otherwise in the order of their names.
 * If one is refused, others may have been loaded. */
ACCY_EXPORT accy_error* accy_host_load_plugin_dir(accy_host* host, accy_string path);
/* Registers a plugin that is linked into the program. */
ACCY_EXPORT accy_error* accy_host_add_plugin(accy_host* host, const accy_plugin* plugin);
/* Null past the last. */
ACCY_EXPORT const accy_plugin_info* accy_host_get_plugin(const accy_host* host, size_t index);

/* Writes the table of an accy_service_def, if it has at least `size` bytes. It lives as long as the host. */
ACCY_EXPORT accy_error* accy_host_find_service(accy_host* host, accy_string name, uint32_t size, const void** table);
/* The passes, launches and copies since the last call, in the Trace Event format, which Perfetto opens. */
ACCY_EXPORT accy_error* accy_host_write_trace(accy_host* host, accy_sink sink);

/* ---- Cancelling ---- */

/* A compilation or a run that was given the token fails with ACCY_ERROR_CANCELLED soon after the request. */
ACCY_EXPORT accy_error* accy_cancel_create(accy_cancel** cancel);
/* Safe in a signal handler. */
ACCY_EXPORT void accy_cancel_request(accy_cancel* cancel);
ACCY_EXPORT void accy_cancel_reset(accy_cancel* cancel);
ACCY_EXPORT void accy_cancel_release(accy_cancel* cancel);

/* ---- Compiling ---- */

typedef struct accy_cache_options {
  uint32_t size;
  accy_string folder;  /* default: $XDG_CACHE_HOME/accy, or ~/.cache/accy */
  uint64_t most_bytes; /* default: 1 GiB */
} accy_cache_options;

typedef struct accy_compile_options {
  uint32_t size;
  accy_precision precision;
  accy_string backend; /* required from the schedule stage on; accy_compile takes its device's */
  accy_string target;  /* default: the device's */
  /* The steps of all passes together, and the workspace of each; 0 is no limit. A pass whose estimate does not fit
   * is refused with ACCY_ERROR_LIMIT, before it changes anything. */
  accy_work allowance;
  const accy_cache_options* cache; /* null: no disk cache */
  accy_cancel* cancel;
  /* Optional. Called after each pass that changed the module, which it may read until it returns. No earlier work is
   * then reused. */
  void (*after_pass)(void* context, accy_string pass, const accy_module* module);
  void* after_pass_context;
} accy_compile_options;

/* Reads accy's IR, or any text that a frontend accepts, and verifies it. */
ACCY_EXPORT accy_error* accy_module_read(accy_host* host, accy_source source, accy_module** module);
ACCY_EXPORT void accy_module_destroy(accy_module* module);
/* Runs the named passes in this order, and verifies the module after each. */
ACCY_EXPORT accy_error* accy_module_run_passes(accy_module* module, const accy_compile_options* options,
                                               const accy_string* passes, size_t count);
/* Takes the module to `stage` and writes its text. Needs no device. */
ACCY_EXPORT accy_error* accy_module_emit(accy_module* module, const accy_compile_options* options, accy_stage stage,
                                         accy_sink sink);
/* Publishes the module (publication.h), which may leave it at any stage, and loads the result. All code is ready on
 * return. */
ACCY_EXPORT accy_error* accy_compile(accy_device* device, accy_module* module, const accy_compile_options* options,
                                     accy_executable** executable);

/* ---- Devices, streams and buffers ---- */

typedef struct accy_device_info {
  uint32_t size;
  uint32_t ordinal;
  accy_string backend;
  uint32_t host_memory; /* nonzero if the process can read its buffers directly */
} accy_device_info;

/* A host opens each device once: opening it again gives the same handle. */
ACCY_EXPORT accy_error* accy_device_open(accy_host* host, accy_string backend, uint32_t ordinal, accy_device** device);
ACCY_EXPORT void accy_device_release(accy_device* device);
ACCY_EXPORT const accy_device_info* accy_device_get_info(const accy_device* device);

/* The bytes that the device's buffers, constants and arenas take now, pooled ones included. */
ACCY_EXPORT uint64_t accy_device_get_resident_bytes(const accy_device* device);

ACCY_EXPORT accy_error* accy_stream_create(accy_device* device, accy_stream** stream);
/* Queues on a stream of the embedder's, such as a CUstream, which must outlive this one. */
ACCY_EXPORT accy_error* accy_stream_wrap(accy_device* device, void* native, accy_stream** stream);
/* Null on a device that works in host memory. */
ACCY_EXPORT void* accy_stream_get_native(const accy_stream* stream);
/* Waits for the runs on the stream, and reports their failure. */
ACCY_EXPORT accy_error* accy_stream_synchronize(accy_stream* stream);
/* Waits likewise. */
ACCY_EXPORT void accy_stream_destroy(accy_stream* stream);

/* An array in memory, or only its type where `data` is null. */
typedef struct accy_array {
  uint32_t size;
  accy_dtype dtype;
  const int64_t* shape;
  size_t rank;
  const int64_t* strides; /* in elements, of any sign; null means row-major */
  void* data;             /* the element at index 0 */
} accy_array;

/* Copies an array from host memory to the device. */
ACCY_EXPORT accy_error* accy_buffer_upload(accy_device* device, const accy_array* array, accy_buffer** buffer);
enum { ACCY_BUFFER_PINNED = 1 /* in host memory that the device reaches, also while a kernel runs */ };
/* A row-major array of that type, filled with zeros. */
ACCY_EXPORT accy_error* accy_buffer_allocate(accy_device* device, const accy_array* type, uint32_t flags,
                                             accy_buffer** buffer);
/* `count` elements of a row-major buffer from the `first` on, as a buffer of rank 1 that shares its memory. */
ACCY_EXPORT accy_error* accy_buffer_slice(accy_buffer* buffer, uint64_t first, uint64_t count, accy_buffer** slice);
/* Wraps memory that is already on the device, without copying. accy writes it only where the caller says so. On
 * success, `deleter` (which may be null) is called once, from any thread, when accy is done with it. */
ACCY_EXPORT accy_error* accy_buffer_import(accy_device* device, const accy_array* array, void (*deleter)(void* context),
                                           void* context, accy_buffer** buffer);
/* Copies the elements to host memory in row-major order. `bytes` must be their size. */
ACCY_EXPORT accy_error* accy_buffer_download(const accy_buffer* buffer, void* to, size_t bytes);
/* Its `data` is a device address. The view lives as long as the buffer. */
ACCY_EXPORT const accy_array* accy_buffer_get_array(const accy_buffer* buffer);
/* Where the process can reach the element at index 0; null if it cannot. */
ACCY_EXPORT void* accy_buffer_get_host_data(const accy_buffer* buffer);
/* Borrowed from the buffer. */
ACCY_EXPORT accy_device* accy_buffer_get_device(const accy_buffer* buffer);
ACCY_EXPORT void accy_buffer_retain(accy_buffer* buffer);
ACCY_EXPORT void accy_buffer_release(accy_buffer* buffer);

/* ---- Running ---- */

typedef struct accy_signature {
  uint32_t size;
  const accy_array* const* inputs;
  size_t input_count;
  const accy_array* const* results;
  size_t result_count;
  /* For each result, the input whose memory it takes if that is donated, or -1. */
  const int64_t* donors;
} accy_signature;

typedef struct accy_run_options {
  uint32_t size;
  accy_stream* stream;
  accy_cancel* cancel;
  /* The positions of the inputs that the run may overwrite. Their elements are unspecified afterwards. */
  const uint32_t* donated;
  size_t donated_count;
} accy_run_options;

/* It lives as long as the executable. */
ACCY_EXPORT const accy_signature* accy_executable_get_signature(const accy_executable* executable);
/* Writes new buffers to `results`, which the caller releases. Without a stream it returns when
 * they are ready. With one it may return earlier: use them in later runs on that stream, or after
 * synchronising it. The inputs may be released at once. */
ACCY_EXPORT accy_error* accy_executable_run(accy_executable* executable, accy_stream* stream,
                                            accy_buffer* const* inputs, size_t input_count, accy_buffer** results,
                                            size_t result_count);
/* Likewise. `options` may be null. */
ACCY_EXPORT accy_error* accy_executable_run_with(accy_executable* executable, const accy_run_options* options,
                                                 accy_buffer* const* inputs, size_t input_count, accy_buffer** results,
                                                 size_t result_count);
/* Runs on the caller's own memory on the device, with any strides. A result may overlap inputs: it gets what it would
 * get otherwise. With a stream, the memory must stay valid until that is synchronised. `options` may be null. */
ACCY_EXPORT accy_error* accy_executable_run_into(accy_executable* executable, const accy_run_options* options,
                                                 const accy_array* const* inputs, size_t input_count,
                                                 const accy_array* const* results, size_t result_count);
/* Makes an executable without those inputs that are not null here, which it keeps, and which must not change. Work
 * that depends on them alone, such as packing weights, is done now. */
ACCY_EXPORT accy_error* accy_executable_bind(accy_executable* executable, accy_buffer* const* inputs,
                                             size_t input_count, accy_executable** bound);
/* The steps of a run and their dependencies, in Graphviz's language. */
ACCY_EXPORT accy_error* accy_executable_draw(const accy_executable* executable, accy_sink sink);
ACCY_EXPORT void accy_executable_retain(accy_executable* executable);
ACCY_EXPORT void accy_executable_release(accy_executable* executable);

#endif
