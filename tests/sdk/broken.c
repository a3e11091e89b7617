/* A plugin with one pass, and with the fault that -DFAULT=NAME picks. */
#include <accy/accy.h>
#include <accy/backend.h>
#include <stdlib.h>
#include <string.h>

enum Fault {
  SOUND,
  FUTURE_ABI,
  LINKS_CORE,
  PROVIDES_NOTHING,
  UNDECLARED_SLOT,
  EXACT_SIZE,
  GLOBAL_STATE,
  LEAKS,
  COUNTS_RUNS,
  LOW_ESTIMATE,
  SWAPS_OPERANDS,
  INVALID_IR,
  IDLE_BACKEND,
  CRASHES,
  HANGS,
  EXITS
};
#ifndef FAULT
#define FAULT SOUND
#endif
static const enum Fault fault = FAULT;

#define STRING(literal) ((accy_string)ACCY_STRING(literal))

static const accy_host_api* host_api;
static const accy_ir_api* ir;
static int is_loaded; /* wrongly, for all hosts at once */
static int64_t runs;

/* Sets an attribute that nothing reads. */
static accy_error* mark(accy_op* op, int64_t number) {
  const accy_attribute_info info = {sizeof info, ACCY_ATTRIBUTE_INTEGERS, NULL, &number, 1};
  const accy_attribute* attribute = NULL;
  accy_error* error = ir->make_attribute(ir->op(op)->module, &info, &attribute);
  return error ? error : ir->set_attribute(op, STRING("mark"), attribute);
}

static accy_error* run(void* data, const accy_pass_context* context, uint32_t* changed) {
  accy_op* function = ir->block(ir->module_body(context->module))->first;
  const accy_block_info* body = ir->block(ir->op(function)->blocks[0]);
  (void)data;
  *changed = 1;
  if (fault == CRASHES) abort();
  if (fault == EXITS) exit(0);
  for (volatile int forever = fault == HANGS; forever;) {
  }
  if (fault == GLOBAL_STATE && !is_loaded)
    return host_api->make_error(ACCY_ERROR_INTERNAL, STRING("its state is gone"), ir->op(function)->location);
  if (fault == UNDECLARED_SLOT) return ir->verify(context->module);
  if (fault == INVALID_IR) return ir->erase_op(body->last);
  for (accy_op* op = body->first; op && fault == SWAPS_OPERANDS; op = ir->op(op)->next) {
    const accy_op_info* info = ir->op(op);
    if (info->name.size != 8 || memcmp(info->name.data, "accy.sub", 8) != 0) continue;
    accy_value* first = info->operands[0];
    ir->set_operand(op, 0, info->operands[1]);
    ir->set_operand(op, 1, first);
  }
  return mark(function, fault == COUNTS_RUNS ? ++runs : 0);
}

static accy_error* estimate(void* data, const accy_pass_context* context, const accy_module_size* size,
                            accy_work* work) {
  (void)data, (void)context, (void)size;
  if (fault == LOW_ESTIMATE) work->steps = 0;
  return NULL;
}

/* A backend that computes nothing. */
static accy_error* find_target(void* data, accy_backend_device* device, accy_string name, accy_target* target) {
  (void)data, (void)device, (void)name;
  target->stage = ACCY_STAGE_SEMANTIC;
  return NULL;
}
static accy_error* compile(void* data, const accy_pass_context* context, accy_image_format format, accy_sink image) {
  (void)data, (void)context, (void)format, (void)image;
  return NULL;
}
static accy_error* open_device(void* data, uint32_t ordinal, accy_backend_device** device) {
  (void)data, (void)ordinal, (void)device;
  return NULL;
}
static void close_device(accy_backend_device* device) { (void)device; }
static accy_error* load_image(accy_backend_device* device, accy_string image, accy_backend_library** library) {
  (void)device, (void)image, (void)library;
  return NULL;
}
static void unload_image(accy_backend_library* library) { (void)library; }
static accy_error* find_kernel(accy_backend_library* library, accy_string name, accy_backend_kernel** kernel) {
  (void)library, (void)name, (void)kernel;
  return NULL;
}
static accy_error* launch(accy_backend_device* device, accy_backend_stream* stream, const accy_launch* launch) {
  (void)device, (void)stream, (void)launch;
  return NULL;
}

static accy_error* load(const accy_core* core, accy_host* host, accy_registrar* registrar, void** state) {
  const accy_pass_def pass = {.size = sizeof pass,
                              .name = ACCY_STRING("broken"),
                              .stage = ACCY_STAGE_TENSOR,
                              .flags = ACCY_PASS_ON_REQUEST,
                              .run = run,
                              .estimate = estimate};
  const accy_backend_def backend = {.size = sizeof backend,
                                    .name = ACCY_STRING("idle"),
                                    .find_target = find_target,
                                    .compile = compile,
                                    .open_device = open_device,
                                    .close_device = close_device,
                                    .load = load_image,
                                    .unload = unload_image,
                                    .find_kernel = find_kernel,
                                    .launch = launch};
  const accy_location nowhere = {0, 0};
  (void)host;
  host_api = core->find_interface(STRING(ACCY_HOST_INTERFACE));
  ir = core->find_interface(STRING(ACCY_IR_INTERFACE));
  if (fault == EXACT_SIZE && ir->size > sizeof *ir)
    return host_api->make_error(ACCY_ERROR_UNSUPPORTED, STRING("the host is too new"), nowhere);
  is_loaded = 1;
  *state = malloc(8192);
  if (fault == PROVIDES_NOTHING) return NULL;
  if (fault == IDLE_BACKEND) return host_api->provide(registrar, STRING(ACCY_BACKEND_INTERFACE), &backend);
  return host_api->provide(registrar, STRING(ACCY_PASS_INTERFACE), &pass);
}

static void unload(void* state) {
  is_loaded = 0;
  if (fault != LEAKS) free(state);
}

const accy_plugin* accy_plugin_entry(void) {
  static const accy_need needs[] = {ACCY_NEED(ACCY_HOST_INTERFACE, accy_host_api, provide),
                                    ACCY_NEED(ACCY_IR_INTERFACE, accy_ir_api, erase_op)};
  static const accy_plugin plugin = {.abi = {ACCY_ABI_MAGIC, ACCY_ABI_MAJOR + (FAULT == FUTURE_ABI), sizeof plugin},
                                     .name = ACCY_STRING("broken"),
                                     .needs = needs,
                                     .need_count = 2,
                                     .load = load,
                                     .unload = unload};
  return &plugin;
}
