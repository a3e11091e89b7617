/* A pass in plain C99: it turns a division by a power of two into a multiplication.
 *
 * The reciprocal of a power of two is exact, so both forms round the same real number, and give
 * the same bits for every x. */
#include <accy/plugin.h>
#include <string.h>

static int is_named(accy_string name, const char* text) {
  return name.size == strlen(text) && memcmp(name.data, text, name.size) == 0;
}

typedef struct FloatFormat {
  accy_dtype dtype;
  size_t bytes;
  int fraction_bits;
  uint64_t bias;
} FloatFormat;

static const FloatFormat formats[] = {
    {ACCY_F16, 2, 10, 15}, {ACCY_BF16, 2, 7, 127}, {ACCY_F32, 4, 23, 127}, {ACCY_F64, 8, 52, 1023}};

static const FloatFormat* format_of(accy_dtype dtype) {
  for (size_t i = 0; i < sizeof formats / sizeof *formats; ++i)
    if (formats[i].dtype == dtype) return &formats[i];
  return NULL;
}

/* Inverts a float, given as bits, if it and its reciprocal are normal powers of two. */
static int invert(const FloatFormat* format, uint64_t* bits) {
  const uint64_t sign = *bits & (uint64_t)1 << (8 * format->bytes - 1);
  const uint64_t exponent = (*bits ^ sign) >> format->fraction_bits;
  if (*bits != (sign | exponent << format->fraction_bits)) return 0;
  if (exponent == 0 || exponent >= 2 * format->bias) return 0;
  *bits = sign | (2 * format->bias - exponent) << format->fraction_bits;
  return 1;
}

/* The one element of a constant whose elements are all equal, perhaps broadcast; otherwise null. */
static const void* repeated_element(const accy_ir_api* ir, const accy_value* value) {
  while (ir->value(value)->op) {
    const accy_op_info* op = ir->op(ir->value(value)->op);
    if (is_named(op->name, "accy.broadcast")) {
      value = op->operands[0];
      continue;
    }
    if (!is_named(op->name, "accy.constant")) return NULL;
    for (size_t i = 0; i < op->attribute_count; ++i) {
      const accy_attribute_info* attribute = ir->attribute(op->attributes[i].value);
      if (is_named(op->attributes[i].name, "value") && attribute->count == 1) return attribute->data;
    }
    return NULL;
  }
  return NULL;
}

/* Makes an operation in front of `model`, with its location and result type. */
static accy_error* make_before(const accy_ir_api* ir, accy_op* model, accy_op_spec spec, accy_value** result) {
  const accy_op_info* info = ir->op(model);
  const accy_cursor at = {info->parent, model};
  accy_op* op = NULL;
  spec.size = sizeof spec;
  spec.location = info->location;
  spec.result_types = &ir->value(info->results[0])->type;
  spec.result_count = 1;
  accy_error* error = ir->make_op(at, &spec, &op);
  if (!error) *result = ir->op(op)->results[0];
  return error;
}

/* Replaces a division by a product with the float that has these bits. */
static accy_error* multiply_instead(const accy_ir_api* ir, accy_op* division, uint64_t bits) {
  const accy_op_info* info = ir->op(division);
  const accy_type* type = ir->value(info->results[0])->type;
  const accy_attribute_info elements = {sizeof elements, ACCY_ATTRIBUTE_ELEMENTS, type, &bits, 1};
  accy_named_attribute value = {ACCY_STRING("value"), NULL};
  accy_value* factors[2] = {info->operands[0], NULL};
  accy_value* product = NULL;
  const accy_op_spec constant = {.name = ACCY_STRING("accy.constant"), .attributes = &value, .attribute_count = 1};
  const accy_op_spec multiply = {.name = ACCY_STRING("accy.mul"), .operands = factors, .operand_count = 2};

  accy_error* error = ir->make_attribute(info->module, &elements, &value.value);
  if (!error) error = make_before(ir, division, constant, &factors[1]);
  if (!error) error = make_before(ir, division, multiply, &product);
  if (error) return error;
  ir->replace_uses(info->results[0], product);
  return ir->erase_op(division);
}

static accy_error* rewrite_division(const accy_ir_api* ir, accy_op* division, uint32_t* changed) {
  const accy_value* divisor = ir->op(division)->operands[1];
  const FloatFormat* format = format_of(ir->type(ir->value(divisor)->type)->dtype);
  const void* element = repeated_element(ir, divisor);
  uint64_t bits = 0;
  if (!format || !element) return NULL;
  memcpy(&bits, element, format->bytes);
  if (!invert(format, &bits)) return NULL;
  *changed = 1;
  return multiply_instead(ir, division, bits);
}

static accy_error* rewrite_block(const accy_ir_api* ir, const accy_block* block, uint32_t* changed) {
  accy_error* error = NULL;
  accy_op* next = NULL;
  for (accy_op* op = ir->block(block)->first; op && !error; op = next) {
    const accy_op_info* info = ir->op(op);
    next = info->next; /* read first, since the operation may be erased */
    for (size_t i = 0; i < info->block_count && !error; ++i) error = rewrite_block(ir, info->blocks[i], changed);
    if (!error && is_named(info->name, "accy.div")) error = rewrite_division(ir, op, changed);
  }
  return error;
}

static accy_error* run(void* data, const accy_pass_context* context, uint32_t* changed) {
  const accy_ir_api* ir = data;
  return rewrite_block(ir, ir->module_body(context->module), changed);
}

/* A division gives way to a constant and a product, and each of its uses moves. */
static accy_error* estimate(void* data, const accy_pass_context* context, const accy_module_size* size,
                            accy_work* work) {
  (void)data;
  (void)context;
  work->steps = 3 * size->items;
  work->workspace = 256 * size->items;
  return NULL;
}

static accy_error* load(const accy_core* core, accy_host* host, accy_registrar* registrar, void** state) {
  /* accy-simplify then removes the divisors that are no longer used. */
  static const accy_string before[] = {ACCY_STRING("accy-simplify")};
  const accy_string host_interface = ACCY_STRING(ACCY_HOST_INTERFACE);
  const accy_string ir_interface = ACCY_STRING(ACCY_IR_INTERFACE);
  const accy_string pass_interface = ACCY_STRING(ACCY_PASS_INTERFACE);
  const accy_host_api* services = core->find_interface(host_interface);
  const accy_pass_def pass = {.size = sizeof pass,
                              .version = 1,
                              .name = ACCY_STRING("reciprocal"),
                              .summary = ACCY_STRING("Multiplies instead of dividing by a power of two."),
                              .stage = ACCY_STAGE_TENSOR,
                              .before = before,
                              .before_count = 1,
                              .data = (void*)core->find_interface(ir_interface),
                              .run = run,
                              .estimate = estimate};
  (void)host;
  (void)state;
  return services->provide(registrar, pass_interface, &pass);
}

const accy_plugin* accy_plugin_entry(void) {
  /* The host checks these before it calls `load`, which can therefore count on both interfaces. */
  static const accy_need needs[] = {ACCY_NEED(ACCY_HOST_INTERFACE, accy_host_api, provide),
                                    ACCY_NEED(ACCY_IR_INTERFACE, accy_ir_api, erase_op)};
  static const accy_string dependencies[] = {ACCY_STRING("tensor")};
  static const accy_plugin plugin = {.abi = ACCY_ABI(accy_plugin, "reciprocal-1.0"),
                                     .name = ACCY_STRING("reciprocal"),
                                     .version = ACCY_STRING("1.0"),
                                     .summary = ACCY_STRING("An example of a pass in C."),
                                     .needs = needs,
                                     .need_count = 2,
                                     .dependencies = dependencies,
                                     .dependency_count = 1,
                                     .load = load};
  return &plugin;
}
