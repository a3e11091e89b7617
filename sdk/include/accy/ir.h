/* The IR, as the interface "accy.ir/1": SSA operations with single-block regions.
 *
 * A module owns every handle made from it, until it is destroyed. One thread may change a module
 * at a time; while none does, any number may read it. Types and attributes are interned: within a
 * module, equal ones are the same pointer. The *_info structs are live, read-only views. */
#ifndef ACCY_IR_H
#define ACCY_IR_H

#include "base.h"

#define ACCY_IR_INTERFACE "accy.ir/1"

typedef struct accy_module accy_module;
typedef struct accy_block accy_block;
typedef struct accy_op accy_op;
typedef struct accy_value accy_value;
typedef struct accy_type accy_type;
typedef struct accy_attribute accy_attribute;
typedef struct accy_op_def accy_op_def; /* plugin.h */

typedef uint32_t accy_type_kind;
enum {
  ACCY_TYPE_SCALAR = 1, /* f32 */
  ACCY_TYPE_VECTOR = 2, /* vector<8xf32>: rank 1, two lanes or more */
  ACCY_TYPE_TENSOR = 3, /* tensor<4x?xf32> */
  ACCY_TYPE_BUFFER = 4, /* memref<4x8xf32> */
  ACCY_TYPE_OPAQUE = 5  /* any other, kept as written: !dialect.name<...> */
};

typedef struct accy_type_info {
  uint32_t size;
  accy_type_kind kind;
  accy_dtype dtype;
  const int64_t* shape;
  size_t rank;
  accy_string text; /* when making a type, read for ACCY_TYPE_OPAQUE only; in a view, always set */
} accy_type_info;

typedef uint32_t accy_attribute_kind;
enum {
  ACCY_ATTRIBUTE_ELEMENTS = 1,   /* true, 3 : i64, dense<[1.0, 2.0]> : tensor<2xf32> */
  ACCY_ATTRIBUTE_INTEGERS = 2,   /* array<i64: 1, 2> */
  ACCY_ATTRIBUTE_STRING = 3,     /* "text" */
  ACCY_ATTRIBUTE_SYMBOL = 4,     /* @name */
  ACCY_ATTRIBUTE_TYPE = 5,       /* f32 */
  ACCY_ATTRIBUTE_LIST = 6,       /* [a, b] */
  ACCY_ATTRIBUTE_DICTIONARY = 7, /* {name = a} */
  ACCY_ATTRIBUTE_OPAQUE = 8      /* any other, kept as written: #dialect.name<...> */
};

typedef struct accy_named_attribute {
  accy_string name;
  const accy_attribute* value;
} accy_named_attribute;

typedef struct accy_attribute_info {
  uint32_t size;
  accy_attribute_kind kind;
  const accy_type* type; /* of ELEMENTS and TYPE */
  /* `count` items of: ELEMENTS, the dtype in row-major order, where a count of 1 stands for all (equal
   * elements are always stored so); INTEGERS, int64_t; STRING, SYMBOL and OPAQUE, char; LIST,
   * const accy_attribute*; DICTIONARY, accy_named_attribute. */
  const void* data;
  size_t count;
} accy_attribute_info;

typedef struct accy_value_info {
  uint32_t size;
  uint32_t id; /* unique in the module and dense, for side tables */
  const accy_type* type;
  accy_op* op;       /* null for a block's argument */
  accy_block* block; /* of a block's argument, else null */
  uint32_t index;    /* among the results or arguments */
  uint32_t use_count;
} accy_value_info;

typedef struct accy_op_info {
  uint32_t size;
  uint32_t code;          /* the definition's, or 0 */
  const accy_op_def* def; /* the host's full-size copy; null if no plugin defines the operation */
  accy_string name;
  accy_location location;
  accy_module* module;
  accy_block* parent; /* null while detached */
  accy_op* previous;
  accy_op* next;
  accy_value* const* operands;
  size_t operand_count;
  accy_value* const* results;
  size_t result_count;
  const accy_named_attribute* attributes; /* sorted by name */
  size_t attribute_count;
  accy_block* const* blocks; /* one for each region */
  size_t block_count;
} accy_op_info;

typedef struct accy_block_info {
  uint32_t size;
  accy_module* module;
  accy_op* parent; /* null while detached, and for a module's body */
  accy_op* first;
  accy_op* last;
  accy_value* const* arguments;
  size_t argument_count;
} accy_block_info;

/* An operation to be made. */
typedef struct accy_op_spec {
  uint32_t size;
  accy_string name;
  accy_location location;
  accy_value* const* operands;
  size_t operand_count;
  const accy_named_attribute* attributes;
  size_t attribute_count;
  accy_block* const* blocks; /* detached; the operation adopts them */
  size_t block_count;
  const accy_type* const* result_types; /* null: the definition infers result_count types */
  size_t result_count;
} accy_op_spec;

/* A place in a block: in front of `before`, or at the end if that is null. */
typedef struct accy_cursor {
  accy_block* block;
  accy_op* before;
} accy_cursor;

typedef struct accy_ir_api {
  uint32_t size;

  /* `source` is copied, so that errors can quote it; it may be empty. */
  accy_error* (*create_module)(accy_host* host, accy_source source, accy_module** module);
  void (*destroy_module)(accy_module* module);
  accy_block* (*module_body)(accy_module* module);

  const accy_type_info* (*type)(const accy_type* type);
  const accy_attribute_info* (*attribute)(const accy_attribute* attribute);
  const accy_value_info* (*value)(const accy_value* value);
  const accy_op_info* (*op)(const accy_op* op);
  const accy_block_info* (*block)(const accy_block* block);
  /* Writes the operation of each of the value's use_count uses. */
  void (*users)(const accy_value* value, accy_op** users);

  accy_error* (*make_type)(accy_module* module, const accy_type_info* info, const accy_type** type);
  accy_error* (*make_attribute)(accy_module* module, const accy_attribute_info* info, const accy_attribute** attribute);
  /* The block is detached until an operation adopts it. Operations may be put into it before. */
  accy_error* (*make_block)(accy_module* module, const accy_type* const* argument_types, size_t count,
                            accy_block** block);
  /* Does not verify the operation, beyond what inferring its types takes. */
  accy_error* (*make_op)(accy_cursor at, const accy_op_spec* spec, accy_op** op);
  /* Copies an operation with its regions, giving the copy these operands. */
  accy_error* (*clone_op)(accy_cursor at, const accy_op* op, accy_value* const* operands, accy_op** copy);

  /* A null value removes the attribute. */
  accy_error* (*set_attribute)(accy_op* op, accy_string name, const accy_attribute* value);
  /* These three check nothing. All their handles are of one module, and `index` is that of an operand. */
  void (*set_operand)(accy_op* op, size_t index, accy_value* value);
  void (*replace_uses)(accy_value* value, accy_value* replacement);
  void (*move_op)(accy_op* op, accy_cursor to);
  /* Erases the operation with its regions. Fails if a result is still in use. */
  accy_error* (*erase_op)(accy_op* op);

  accy_error* (*verify)(const accy_module* module);
  /* MLIR's generic syntax. print_op numbers values from 0, so equal operations print alike. */
  accy_error* (*print)(const accy_module* module, accy_sink sink);
  accy_error* (*print_op)(const accy_op* op, accy_sink sink);
  /* Reads what print wrote into the module's body. Does not verify. */
  accy_error* (*parse)(accy_module* module, accy_string text);
} accy_ir_api;

#endif
