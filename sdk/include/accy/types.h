/* What the host knows of plugins' types (accy_type_def), as the interface "accy.types/1". */
#ifndef ACCY_TYPES_H
#define ACCY_TYPES_H

#include "plugin.h"

#define ACCY_TYPES_INTERFACE "accy.types/1"

typedef struct accy_types_api {
  uint32_t size;

  /* Writes the tensor type that holds a value of a plugin's type. Any other type is written as it is. */
  accy_error* (*storage)(accy_module* module, const accy_type* type, const accy_type** stored);
  /* Gives each value of the block, and of those inside it, that type, and sets *changed if any had another. The
   * operations that wanted the plugin's types are no longer valid: the caller goes on to decompose them. */
  accy_error* (*replace)(accy_block* block, uint32_t* changed);
} accy_types_api;

#endif
