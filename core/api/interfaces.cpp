// The function tables that plugins receive.
#include "egraph/saturate.hpp"
#include "ir/edit.hpp"
#include "ir/plugin_types.hpp"
#include "ir/printer.hpp"
#include "ir/reader.hpp"
#include "ir/verifier.hpp"
#include "registry/registrar.hpp"
#include "runtime/call.hpp"
#include "runtime/cancellable_launch.hpp"
#include "support/abi.hpp"
#include "support/deep_stack.hpp"

namespace accy::core {
namespace {

accy_source source_at(accy_cursor at) { return source_of(at.block ? at.block->module : nullptr); }

template <class Info, class Object>
const Info* view_of(const Object* object) {
  return object;
}

constexpr accy_host_api host_api{
    .size = sizeof(accy_host_api),
    .make_error = make_error,
    .error = [](const accy_error* error) { return &error->info; },
    .destroy_error = destroy_error,
    .provide =
        [](accy_registrar* registrar, accy_string interface_name, const void* definition) {
          return shield([&] { required(registrar, "the registrar").provide(view(interface_name), definition); });
        },
    .thread_count = [](accy_host* host) { return host->threads.count(); },
    .parallel_for =
        [](accy_host* host, uint64_t count, Threads::RangeBody body, void* context) {
          accy_error* of_body = nullptr;
          accy_error* of_host = shield([&] { of_body = host->threads.parallel_for(count, body, context); });
          return of_host ? of_host : of_body;
        },
    .option =
        [](accy_registrar* registrar, accy_string key, accy_string* value) {
          return shield([&] {
            required(value, "the place for the value") = required(registrar, "the registrar").option(view(key));
          });
        },
    .log = [](accy_host* host, accy_log_level level,
              accy_string message) { destroy_error(shield([&] { host->log.write(level, message); })); },
};

constexpr accy_ir_api ir_api{
    .size = sizeof(accy_ir_api),
    .create_module =
        [](accy_host* host, accy_source source, accy_module** module) {
          return shield([&] {
            accy_module*& result = required(module, "the place for the module");
            required(host, "the host").registry.check_settings();
            result = new accy_module(*host, source);
          });
        },
    .destroy_module = [](accy_module* module) { delete module; },
    .module_body = [](accy_module* module) { return &module->body; },

    .type = view_of<accy_type_info>,
    .attribute = view_of<accy_attribute_info>,
    .value = view_of<accy_value_info>,
    .op = view_of<accy_op_info>,
    .block = view_of<accy_block_info>,
    .users =
        [](const accy_value* value, accy_op** users) {
          // The list has the newest use first; callers get the oldest first.
          size_t index = value->use_count;
          for (const Use* use = value->first_use; use; use = use->next) users[--index] = use->user;
        },

    .make_type =
        [](accy_module* module, const accy_type_info* info, const accy_type** type) {
          return shield([&] { *type = required(module, "the module").interner.type(widen(info, "a type")); });
        },
    .make_attribute =
        [](accy_module* module, const accy_attribute_info* info, const accy_attribute** attribute) {
          return shield(
              [&] { *attribute = required(module, "the module").interner.attribute(widen(info, "an attribute")); });
        },
    .make_block =
        [](accy_module* module, const accy_type* const* types, size_t count, accy_block** block) {
          return shield([&] {
            *block = make_block(required(module, "the module"), required_list(types, count, "the list of types"));
          });
        },
    .make_op =
        [](accy_cursor at, const accy_op_spec* spec, accy_op** op) {
          return shield([&] { *op = make_op(at, widen(spec, "an operation's spec")); }, source_at(at));
        },
    .clone_op =
        [](accy_cursor at, const accy_op* op, accy_value* const* operands, accy_op** copy) {
          return shield([&] { *copy = clone_op(at, required(op, "the operation"), operands); }, source_at(at));
        },

    .set_attribute =
        [](accy_op* op, accy_string name, const accy_attribute* value) {
          return shield([&] { set_attribute(required(op, "the operation"), view(name), value); });
        },
    .set_operand = set_operand,
    .replace_uses = replace_uses,
    .move_op = move_op,
    .erase_op = [](accy_op* op) { return shield([&] { erase_op(required(op, "the operation")); }); },

    .verify =
        [](const accy_module* module) {
          return shield_on_deep_stack([&] { verify(required(module, "the module")); }, source_of(module));
        },
    .print = [](const accy_module* module,
                accy_sink sink) { return shield_on_deep_stack([&] { print(required(module, "the module"), sink); }); },
    .print_op =
        [](const accy_op* op, accy_sink sink) {
          return shield_on_deep_stack([&] { print(required(op, "the operation"), sink); });
        },
    .parse =
        [](accy_module* module, accy_string text) {
          const accy_source source = without_mark({text, source_of(module).name});
          return shield_on_deep_stack([&] { parse(required(module, "the module"), view(source.text)); }, source);
        },
};

constexpr accy_work_api work_api{
    .size = sizeof(accy_work_api),
    .analyse =
        [](accy_module* module, const accy_analysis_def* analysis, const void** result) {
          return shield([&] { *result = required(module, "the module").analyses.get(widen(analysis, "an analysis")); });
        },
    .spend =
        [](accy_module* module, accy_work work) {
          module->reported.steps += work.steps;
          module->reported.workspace += work.workspace;
        },
};

const void* find_interface(accy_string name) {
  if (view(name) == ACCY_CANCEL_INTERFACE) return &cancel_table;
  if (view(name) == ACCY_WORK_INTERFACE) return &work_api;
  if (view(name) == ACCY_CALLS_INTERFACE) return &calls_table;
  if (view(name) == ACCY_HOST_INTERFACE) return &host_api;
  if (view(name) == ACCY_IR_INTERFACE) return &ir_api;
  if (view(name) == ACCY_TYPES_INTERFACE) return &types_table;
  if (view(name) == ACCY_REWRITE_INTERFACE) return &rewrite_table;
  return nullptr;
}

constexpr accy_core table{ACCY_ABI(accy_core, ACCY_VERSION), find_interface};

// The core uses the SDK's C++ wrappers, as any plugin does.
[[maybe_unused]] const bool is_connected = (connect(&table), true);

}  // namespace
}  // namespace accy::core

const accy_core* accy_get_core(void) { return &accy::core::table; }
