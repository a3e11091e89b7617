/* What a plugin exports and what it can provide: operations, passes and frontends (backends are
 * in backend.h). A plugin exports the one symbol accy_plugin_entry and links nothing of accy.
 *
 * Unless a slot says otherwise it may be called from any thread, and from several at once for
 * different modules. The host holds no lock while it calls a plugin. Frontends, passes and rules
 * run in the default floating-point mode. */
#ifndef ACCY_PLUGIN_H
#define ACCY_PLUGIN_H

#include "ir.h"

/* The frozen start of accy_core and accy_plugin. */
typedef struct accy_abi {
  uint32_t magic;
  uint32_t major;
  uint32_t size; /* of the struct that starts with this */
  uint32_t reserved;
  accy_string build_id;
} accy_abi;

#define ACCY_ABI(type, build_id) {ACCY_ABI_MAGIC, ACCY_ABI_MAJOR, sizeof(type), 0, ACCY_STRING(build_id)}

/* The host's function table. It and its interfaces live as long as the process. */
typedef struct accy_core {
  accy_abi abi;
  /* Null if the host has no such interface. Every interface leads with its uint32_t size. */
  const void* (*find_interface)(accy_string name);
} accy_core;

/* ---- The host's services ---- */

#define ACCY_HOST_INTERFACE "accy.host/1"

typedef struct accy_registrar accy_registrar;

typedef struct accy_host_api {
  uint32_t size;

  /* Never returns null. The host fills in the plugin, the file and the line's text as the error rises. */
  accy_error* (*make_error)(accy_error_code code, accy_string message, accy_location location);
  const accy_error_info* (*error)(const accy_error* error);
  void (*destroy_error)(accy_error* error);

  /* During load only. `definition` is the struct that `interface_name` stands for. The host copies
   * the struct; what it points to must live until unload. */
  accy_error* (*provide)(accy_registrar* registrar, accy_string interface_name, const void* definition);

  uint32_t (*thread_count)(accy_host* host);
  /* Calls `body` on disjoint ranges that cover [0, count), on the host's threads and the caller's,
   * and returns when all have, with one of their errors if any failed. Calls may nest. */
  accy_error* (*parallel_for)(accy_host* host, uint64_t count,
                              accy_error* (*body)(void* context, uint64_t begin, uint64_t end), void* context);

  /* During load only. The value of one of the plugin's options, which lives as long as the host. */
  accy_error* (*option)(accy_registrar* registrar, accy_string key, accy_string* value);
  /* Passes a line to the embedder's log, if it has one. */
  void (*log)(accy_host* host, accy_log_level level, accy_string message);
} accy_host_api;

/* ---- The plugin ---- */

/* An interface that a plugin cannot do without, and how many bytes of it the plugin uses. */
typedef struct accy_need {
  accy_string interface_name;
  uint32_t size;
} accy_need;

#define ACCY_NEED(name, type, last_slot) {ACCY_STRING(name), offsetof(type, last_slot) + sizeof(void*)}

typedef struct accy_plugin {
  accy_abi abi;
  accy_string name; /* required */
  accy_string version;
  accy_string summary;
  const accy_need* needs;
  size_t need_count;
  /* Plugins that must be present by the time that something this one provides is used. A backend needs them only to
   * compile. */
  const accy_string* dependencies;
  size_t dependency_count;
  /* Required. Called once for each host. If it fails, nothing that it provided is kept. */
  accy_error* (*load)(const accy_core* core, accy_host* host, accy_registrar* registrar, void** state);
  /* Optional. Called after a successful load, when the host and all made from it are gone. */
  void (*unload)(void* state);
} accy_plugin;

ACCY_EXPORT const accy_plugin* accy_plugin_entry(void);

/* ---- Options and services ---- */

#define ACCY_OPTION_INTERFACE "accy.option/1"

/* Users set it as PLUGIN.KEY=VALUE. A plugin provides it before it asks for its value. */
typedef struct accy_option_def {
  uint32_t size;
  accy_string name; /* required: the key */
  accy_string summary;
  accy_string default_value;
} accy_option_def;

#define ACCY_SERVICE_INTERFACE "accy.service/1"

/* Functions that a plugin offers to the embedder, who finds them with accy_host_find_service. */
typedef struct accy_service_def {
  uint32_t size;
  accy_string name;  /* required, with a version: "accy.hostcall/1" */
  const void* table; /* required. It leads with its uint32_t size. */
} accy_service_def;

/* ---- Operations ---- */

#define ACCY_DIALECT_INTERFACE "accy.dialect/1"

enum {
  ACCY_OP_READS = 1,       /* reads memory */
  ACCY_OP_WRITES = 2,      /* writes memory or has another effect: never removed, merged or moved */
  ACCY_OP_ELEMENTWISE = 4, /* each result element depends on the operands' elements at its index */
  ACCY_OP_ISOLATED = 8,    /* its regions use no value from outside */
  ACCY_OP_COMMUTATIVE = 16
};

/* An operation that accy's passes do not know gives either `decompose`, or `scalar_body` and
 * perhaps `index_map`. It then runs on every backend and fuses with its neighbours. */
struct accy_op_def {
  uint32_t size;
  uint32_t code;    /* numbers the standard operations (dialects/); 0 for all others */
  accy_string name; /* required: "dialect.operation" */
  accy_string summary;
  uint32_t traits;
  void* data; /* passed to the slots below, all optional */

  /* Writes spec->result_count types, or says what is wrong with the operands or attributes. The
   * verifier also calls it, and compares. */
  accy_error* (*infer)(void* data, accy_module* module, const accy_op_spec* spec, const accy_type** types);
  accy_error* (*verify)(void* data, accy_op* op);
  /* Builds simpler operations at `at`, and writes the values that stand for the results. */
  accy_error* (*decompose)(void* data, accy_op* op, accy_cursor at, accy_value** results);
  /* Says which element of an operand a result element reads. `map` is zeroed and has one row for
   * each dimension of the operand; a row holds a factor for each dimension of the result, then an
   * offset. Null means the same index. */
  accy_error* (*index_map)(void* data, accy_op* op, size_t operand, int64_t* map);
  /* Builds one element of the only result from one element of each operand, all as rank-0 tensors.
   * Null with an index_map means that the only operand's element is the result's. */
  accy_error* (*scalar_body)(void* data, accy_op* op, accy_cursor at, accy_value* const* elements, accy_value** result);
};

#define ACCY_TYPE_INTERFACE "accy.type/1"

/* A type of a dialect, written !dialect.name or !dialect.name<...>. */
typedef struct accy_type_def {
  uint32_t size;
  accy_string name; /* required: "dialect.name" */
  accy_string summary;
  void* data;
  /* Required. Writes the tensor type that holds such a value, or says what is wrong with the type. Operations are
   * decomposed with operands and results of that type, and callers of a program see it. */
  accy_error* (*storage)(void* data, accy_module* module, const accy_type* type, const accy_type** tensor);
} accy_type_def;

typedef struct accy_dialect_def {
  uint32_t size;
  uint32_t version; /* it must give the programs of its earlier versions their meaning */
  accy_string name; /* required: what its operations' names have before the dot */
  const accy_op_def* const* ops;
  size_t op_count;
} accy_dialect_def;

/* ---- Passes ---- */

#define ACCY_PASS_INTERFACE "accy.pass/1"

typedef uint32_t accy_kernel_form;
enum {
  ACCY_FORM_VECTOR = 1, /* one thread a block, which works on wide vectors */
  ACCY_FORM_THREAD = 2  /* many threads a block, in subgroups */
};

enum {
  ACCY_TARGET_F16_CONVERSION = 1,  /* converts between f16 and f32 */
  ACCY_TARGET_BF16_CONVERSION = 2, /* converts between bf16 and f32 */
  ACCY_TARGET_STREAMING_STORES = 4,
  ACCY_TARGET_FMA = 8,             /* takes no longer for an fma than for a product */
  ACCY_TARGET_APPROXIMATIONS = 16, /* with ACCY_PRECISION_FAST, has an exp and an rsqrt of its own for f32 */
  /* The matrix shapes of kernel.multiply_accumulate, as rows, columns and terms. */
  ACCY_TARGET_MATRIX_16_8_16 = 32,
  ACCY_TARGET_SCALING = 64, /* has kernel.scale */
  /* The halves for which kernel.multiply_pairs is faster than two multiplications. */
  ACCY_TARGET_BF16_PAIRS = 128,
  ACCY_TARGET_I16_PAIRS = 256
};

/* What a backend compiles for. It holds all that the passes may know of a device. */
typedef struct accy_target {
  uint32_t size;
  accy_stage stage; /* at which the backend takes a program: semantic or kernel */
  accy_string name; /* owned by the backend, until unload */
  accy_kernel_form form;
  uint32_t features;
  uint32_t vector_bytes;     /* of a vector register; in thread form, of a thread's widest access */
  uint32_t vector_registers; /* in vector form */
  uint32_t subgroup_size;    /* in thread form; in vector form it is vector_bytes / 4 */
  uint32_t max_threads;      /* of a block, in thread form */
  uint64_t shared_bytes;     /* that one block's kernel.alloc operations may take */
  uint64_t cache_bytes;      /* of the last-level cache */
  /* Owned like `name`. It tells apart targets of one name whose code differs, as that for two processors or from
   * two toolchains does. Code is reused only for a target that agrees in every field. */
  accy_string fingerprint;
} accy_target;

typedef struct accy_pass_context {
  uint32_t size;
  accy_precision precision;
  accy_host* host;
  accy_module* module;
  const accy_target* target; /* null before the schedule stage */
} accy_pass_context;

typedef struct accy_module_size {
  uint32_t size;
  uint64_t operations;
  uint64_t items;          /* its operations, operands and values together */
  uint64_t constant_bytes; /* of the elements in its operations' attributes */
} accy_module_size;

/* A step is one edit of the IR (an operation made, moved or erased, an operand or an attribute set), or one that a
 * pass reports (work.h). Workspace is the bytes that a pass adds to the module, and its own at their peak. */
typedef struct accy_work {
  uint64_t steps;
  uint64_t workspace;
} accy_work;

enum { ACCY_PASS_ON_REQUEST = 1 /* runs only when asked for by name */ };

typedef struct accy_pass_def {
  uint32_t size;
  uint32_t version;
  accy_string name; /* required */
  accy_string summary;
  accy_stage stage; /* required */
  uint32_t flags;
  /* Passes of the same stage that this one follows or precedes where they are present. Passes
   * that these leave unordered run in the order of their names. */
  const accy_string* after;
  size_t after_count;
  const accy_string* before;
  size_t before_count;
  void* data;
  /* Required. Sets *changed if it changed the module. */
  accy_error* (*run)(void* data, const accy_pass_context* context, uint32_t* changed);
  /* Optional. Bounds what `run` would take, and changes nothing. `work` holds the bound for a pass without this
   * slot: 64 steps and 4 KiB for each item, twice the constants' bytes, and 1 MiB. */
  accy_error* (*estimate)(void* data, const accy_pass_context* context, const accy_module_size* size, accy_work* work);
} accy_pass_def;

/* ---- Frontends ---- */

#define ACCY_FRONTEND_INTERFACE "accy.frontend/1"

typedef struct accy_frontend_def {
  uint32_t size;
  accy_string name; /* required */
  accy_string summary;
  void* data;
  /* Required. Nonzero if the text is meant for this frontend, well formed or not. The host asks
   * only about texts that are not its own IR. */
  uint32_t (*accepts)(void* data, accy_string text);
  /* Required. Builds the function "main" in an empty module. */
  accy_error* (*read)(void* data, accy_host* host, accy_string text, accy_module* module);
} accy_frontend_def;

#endif
