// The checks on a plugin's descriptor and definitions.
#include "registry/registrar.hpp"

#include "support/abi.hpp"

namespace accy::core {
namespace {

struct Slot {
  template <class Function>
  Slot(std::string_view name, Function* function) : name(name), is_set(function != nullptr) {}

  std::string_view name;
  bool is_set;
};

template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  fail(ACCY_ERROR_PLUGIN_REFUSED, parts...);
}

void require_slots(std::string_view owner, List<Slot> slots) {
  for (const Slot& slot : slots)
    if (!slot.is_set) refuse(owner, " lacks the required slot '", slot.name, "'");
}

void require_all_or_none(std::string_view owner, List<Slot> slots) {
  const auto set = std::ranges::find(slots, true, &Slot::is_set);
  if (set != slots.end()) require_slots(concat(owner, " has '", set->name, "' but"), slots);
}

/// Adds the plugin's copy of a definition to `all`, and returns what messages call it.
template <class Definition, class Given = Definition>
std::string add(Plugin& plugin, std::deque<Provided<Definition>>& all, std::string_view kind, const void* given) {
  const Definition definition{widen(static_cast<const Given*>(given), concat("a ", kind, "'s definition"))};
  if (definition.name.size == 0) refuse("a ", kind, " has no name");
  all.push_back({definition, &plugin});
  plugin.features.push_back(concat(kind, ' ', definition.name));
  return concat("the ", kind, " '", definition.name, "'");
}

void check_prefix(std::string_view kind, std::string_view name, std::string_view dialect) {
  const std::string prefix = concat(dialect, '.');
  if (!name.starts_with(prefix) || name == prefix)
    refuse("the ", kind, " '", name, "' of the dialect '", dialect, "' is not named '", prefix, "SOMETHING'");
}

void add_dialect(Plugin& plugin, const void* given) {
  add(plugin, plugin.dialects, "dialect", given);
  const Dialect& dialect = plugin.dialects.back();
  const size_t first = plugin.ops.size();
  add_ops(plugin, dialect);
  for (size_t i = first; i < plugin.ops.size(); ++i)
    check_prefix("operation", view(plugin.ops[i].name), view(dialect.name));
}

void add_type(Plugin& plugin, const void* given) {
  const std::string owner = add(plugin, plugin.types, "type", given);
  const TypeDef& type = plugin.types.back();
  require_slots(owner, {{"storage", type.storage}});
  check_prefix("type", view(type.name), view(type.name).substr(0, view(type.name).find('.')));
}

void add_service(Plugin& plugin, const void* given) {
  const std::string owner = add(plugin, plugin.services, "service", given);
  require_slots(owner, {{"table", plugin.services.back().table}});
}

void add_option(Plugin& plugin, List<Setting> settings, const void* given) {
  const std::string owner = add<OptionValue, accy_option_def>(plugin, plugin.options, "option", given);
  Option& option = plugin.options.back();
  if (view(option.name).find_first_of(".=") != std::string_view::npos) refuse(owner, " has a '.' or a '=' in its name");
  option.value = view(option.default_value);
  for (const Setting& setting : settings)
    if (setting.plugin == plugin.name && setting.key == view(option.name)) option.value = setting.value;
  plugin.features.back() += concat('=', option.value, option.summary.size ? ": " : "", option.summary);
}

void add_pass(Plugin& plugin, const void* given) {
  const std::string owner = add(plugin, plugin.passes, "pass", given);
  const Pass& pass = plugin.passes.back();
  require_slots(owner, {{"run", pass.run}});
  required_list(pass.after, pass.after_count, concat("'after' of ", owner));
  required_list(pass.before, pass.before_count, concat("'before' of ", owner));
  if (pass.stage < ACCY_STAGE_SEMANTIC || pass.stage > ACCY_STAGE_KERNEL)
    refuse(owner, " has the stage ", pass.stage, ", but passes run from the semantic stage to the kernel stage");
}

void add_frontend(Plugin& plugin, const void* given) {
  const std::string owner = add(plugin, plugin.frontends, "frontend", given);
  const Frontend& frontend = plugin.frontends.back();
  require_slots(owner, {{"accepts", frontend.accepts}, {"read", frontend.read}});
}

void add_backend(Plugin& plugin, const void* given) {
  const std::string owner = add(plugin, plugin.backends, "backend", given);
  const Backend& backend = plugin.backends.back();
#define ACCY_SLOT(name) Slot(#name, backend.name)
  require_slots(owner, {ACCY_SLOT(find_target), ACCY_SLOT(compile), ACCY_SLOT(open_device), ACCY_SLOT(close_device),
                        ACCY_SLOT(load), ACCY_SLOT(unload), ACCY_SLOT(find_kernel), ACCY_SLOT(launch)});
  require_all_or_none(owner, {ACCY_SLOT(allocate), ACCY_SLOT(deallocate), ACCY_SLOT(copy), ACCY_SLOT(create_stream),
                              ACCY_SLOT(destroy_stream), ACCY_SLOT(synchronize)});
  require_all_or_none(owner, {ACCY_SLOT(create_graph), ACCY_SLOT(destroy_graph), ACCY_SLOT(launch_graph)});
  require_all_or_none(owner, {ACCY_SLOT(compile_kernel), ACCY_SLOT(join_kernels)});
  require_all_or_none(owner, {ACCY_SLOT(allocate_pinned), ACCY_SLOT(deallocate_pinned), ACCY_SLOT(create_event),
                              ACCY_SLOT(destroy_event), ACCY_SLOT(record_event), ACCY_SLOT(wait_event),
                              ACCY_SLOT(query_event), ACCY_SLOT(time_events)});
  require_all_or_none(owner, {ACCY_SLOT(wrap_stream), ACCY_SLOT(native_stream)});
  if (backend.wrap_stream) require_slots(concat(owner, " has 'wrap_stream' but"), {ACCY_SLOT(create_stream)});
#undef ACCY_SLOT
}

void add_rule_set(Plugin& plugin, const void* given) {
  add<RuleSet, accy_rules_def>(plugin, plugin.rule_sets, "rule set", given);
  plugin.rule_sets.back().parse();
}

void add_handler(Plugin& plugin, const void* given) {
  const std::string owner = add(plugin, plugin.handlers, "handler", given);
  const Handler& handler = plugin.handlers.back();
  require_slots(owner, {{"run", handler.run}});
  plugin.features.back() += concat(" for ", served_by(handler));
}

void add_caller(Plugin& plugin, const void* given) {
  const std::string owner = add(plugin, plugin.callers, "caller", given);
  require_slots(owner, {{"call", plugin.callers.back().call}});
  plugin.features.pop_back();  // it is a part of its backend
}

void check_need(const accy_plugin& plugin, const accy_need& need) {
  const auto* size = static_cast<const uint32_t*>(accy_get_core()->find_interface(need.interface_name));
  if (size && *size >= need.size) return;
  const std::string who = concat("'", plugin.name, "' ", plugin.version, plugin.version.size ? " " : "");
  if (!size) refuse(who, "needs the interface ", need.interface_name, ", which accy ", accy_version(), " lacks");
  refuse(who, "needs ", need.size, " bytes of the interface ", need.interface_name, ", but accy ", accy_version(),
         " has ", *size);
}

}  // namespace

accy_plugin checked_descriptor(const accy_plugin* given) {
  if (!given) refuse("its descriptor is null");
  const accy_abi& abi = *reinterpret_cast<const accy_abi*>(given);
  if (abi.magic != ACCY_ABI_MAGIC) refuse("its descriptor does not start with accy's magic number");
  if (abi.major != ACCY_ABI_MAJOR)
    refuse("it was built for ABI ", abi.major, ", but accy ", accy_version(), " has ABI ", ACCY_ABI_MAJOR);
  const accy_plugin plugin = widen_bytes(given, abi.size);
  if (plugin.name.size == 0) refuse("its descriptor has no name");
  require_slots("its descriptor", {{"load", plugin.load}});
  required_list(plugin.dependencies, plugin.dependency_count, "its list of dependencies");
  for (const accy_need& need : required_list(plugin.needs, plugin.need_count, "its list of needs"))
    check_need(plugin, need);
  return plugin;
}

void add_ops(Plugin& plugin, const accy_dialect_def& dialect) {
  for (const accy_op_def* op : required_list(dialect.ops, dialect.op_count, "a dialect's list of operations"))
    plugin.ops.push_back({widen(op, "an operation's definition"), &plugin});
}

}  // namespace accy::core

accy_string accy_registrar::option(std::string_view key) const {
  for (const accy::core::Option& option : plugin.options)
    if (accy::view(option.name) == key) return accy::c_string(option.value);
  accy::core::fail(ACCY_ERROR_NOT_FOUND, "it asks for the option '", key, "', which it has not provided");
}

void accy_registrar::provide(std::string_view interface_name, const void* definition) {
  using namespace accy::core;
  try {
    if (interface_name == ACCY_DIALECT_INTERFACE) return add_dialect(plugin, definition);
    if (interface_name == ACCY_PASS_INTERFACE) return add_pass(plugin, definition);
    if (interface_name == ACCY_FRONTEND_INTERFACE) return add_frontend(plugin, definition);
    if (interface_name == ACCY_BACKEND_INTERFACE) return add_backend(plugin, definition);
    if (interface_name == ACCY_HANDLER_INTERFACE) return add_handler(plugin, definition);
    if (interface_name == ACCY_CALLER_INTERFACE) return add_caller(plugin, definition);
    if (interface_name == ACCY_RULES_INTERFACE) return add_rule_set(plugin, definition);
    if (interface_name == ACCY_TYPE_INTERFACE) return add_type(plugin, definition);
    if (interface_name == ACCY_SERVICE_INTERFACE) return add_service(plugin, definition);
    if (interface_name == ACCY_OPTION_INTERFACE) return add_option(plugin, settings, definition);
  } catch (const std::exception& error) {
    if (!failure) failure = error.what();
    throw;
  }
  // This leaves no failure behind: the plugin may go on to offer an older version of the interface.
  fail(ACCY_ERROR_UNSUPPORTED, "accy ", accy_version(), " does not know the interface ", interface_name);
}
