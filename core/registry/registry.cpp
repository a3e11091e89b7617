// Admits plugins, finds what they provide, and explains what is missing.
#include "registry/registry.hpp"

#include <algorithm>
#include <set>

#include "registry/build_id.hpp"
#include "registry/host.hpp"
#include "registry/registrar.hpp"

namespace accy::core {
namespace {

std::string title(const Plugin& plugin) {
  return plugin.name.empty() ? "the core" : concat("the plugin '", plugin.name, "'");
}

std::string absence(const Plugin& plugin) {
  return concat(title(plugin), " is missing (", plugin.path, ": ", plugin.refusal, ")");
}

template <class Table, class T>
void check_names(const Table& table, const std::deque<T>& additions, std::string_view kind) {
  std::set<std::string_view> seen;
  for (const T& addition : additions) {
    const std::string_view name = view(addition.name);
    if (const auto other = table.find(name); other != table.end())
      fail(ACCY_ERROR_PLUGIN_REFUSED, title(*other->second->plugin), " already provides the ", kind, " '", name, "'");
    if (!seen.insert(name).second) fail(ACCY_ERROR_PLUGIN_REFUSED, "it provides the ", kind, " '", name, "' twice");
  }
}

template <class Table, class T>
void enter(Table& table, const std::deque<T>& additions) {
  for (const T& addition : additions) table.emplace(view(addition.name), &addition);
}

template <class T>
std::string names_in(const ByName<T>& table) {
  std::string names;
  for (const auto& [name, definition] : table) names += concat(names.empty() ? "" : ", ", name);
  return names;
}

void fill_info(Plugin& plugin) {
  for (const std::string& feature : plugin.features) plugin.feature_views.push_back(c_string(feature));
  plugin.info = {sizeof(accy_plugin_info),          c_string(plugin.name),    plugin.descriptor.version,
                 plugin.descriptor.summary,         c_string(plugin.path),    plugin.feature_views.data(),
                 plugin.feature_views.size(),       c_string(plugin.refusal), plugin.descriptor.dependencies,
                 plugin.descriptor.dependency_count};
}

std::string build_line(const Plugin& plugin) {
  const accy_plugin& descriptor = plugin.descriptor;
  std::string line = concat("plugin ", plugin.name, ' ', descriptor.version, ' ', descriptor.abi.build_id, ' ',
                            build_id_of(reinterpret_cast<const void*>(descriptor.load)));
  if (plugin.is_default && !plugin.rule_sets.empty()) line += ", default";  // which puts its rules first
  for (const Dialect& dialect : plugin.dialects) line += concat(", dialect ", dialect.name, ' ', dialect.version);
  for (const Pass& pass : plugin.passes) line += concat(", pass ", pass.name, ' ', pass.version);
  for (const Handler& handler : plugin.handlers) line += concat(", handler ", handler.name, ' ', handler.backend);
  for (const Option& option : plugin.options)
    line += concat(", option ", option.name, ' ', option.value.size(), ' ', option.value);
  return line + '\n';
}

bool takes_part_in(const Plugin& plugin, accy_stage stage) {
  // Any pass can call on a dialect, a rule or the like, and nobody knows beforehand which it will.
  if (plugin.features.size() > plugin.passes.size() + plugin.frontends.size() + plugin.backends.size() +
                                   plugin.services.size() + plugin.options.size())
    return true;
  return std::ranges::any_of(plugin.passes, [&](const Pass& pass) {
    const bool is_then = pass.stage == stage || (pass.stage == ACCY_STAGE_SEMANTIC && stage == ACCY_STAGE_TENSOR);
    return is_then && !(pass.flags & ACCY_PASS_ON_REQUEST);
  });
}

}  // namespace

Registry::Registry(accy_host* host, const accy_dialect_def& core_dialect, std::vector<Setting> settings)
    : host_(host), settings_(std::move(settings)) {
  Plugin& core = *plugins_.emplace_back(std::make_unique<Plugin>());
  core.dialects.push_back({core_dialect, &core});
  add_ops(core, core_dialect);
  enter(ops_, core.ops);
  for (const OpDef& op : core.ops)
    dialects_.emplace(view(op.name).substr(0, view(op.name).find('.')), &core.dialects[0]);
  core.build = concat("accy ", accy_version(), ' ', build_id_of(reinterpret_cast<const void*>(&build_line)), '\n');
  list_builds();
}

Registry::~Registry() {
  while (!plugins_.empty()) plugins_.pop_back();
}

void Registry::add(const accy_plugin* descriptor, std::string path, bool is_default) {
  auto plugin = std::make_unique<Plugin>();
  plugin->descriptor = checked_descriptor(descriptor);
  plugin->name = view(plugin->descriptor.name);
  plugin->path = std::move(path);
  plugin->is_default = is_default;
  if (const auto other = loaded_.find(plugin->name); other != loaded_.end()) {
    const std::string& from = other->second->path;
    fail(ACCY_ERROR_PLUGIN_REFUSED, "a plugin named '", plugin->name, "' is already loaded",
         from.empty() ? "" : " from ", from);
  }

  accy_registrar registrar{*plugin, settings_};
  is_loading_ = true;
  accy_error* error =
      shield([&] { check(plugin->descriptor.load(accy_get_core(), host_, &registrar, &plugin->state)); });
  is_loading_ = false;
  check_from(plugin->name, error);
  plugin->is_loaded = true;
  if (registrar.failure) fail(ACCY_ERROR_PLUGIN_REFUSED, *registrar.failure);
  check_keys(*plugin);
  check_unique(*plugin);
  host_->log.write(ACCY_LOG_DEBUG, "loaded ", title(*plugin), plugin->path.empty() ? "" : " from ", plugin->path);
  publish(std::move(plugin));
}

void Registry::check_keys(const Plugin& plugin) const {
  ByName<Option> options;
  check_names(options, plugin.options, "option");
  enter(options, plugin.options);
  for (const Setting& setting : settings_)
    if (setting.plugin == plugin.name && !options.contains(setting.key))
      fail(ACCY_ERROR_INVALID_ARGUMENT, "'", plugin.name, "' has no option '", setting.key, "' (it has ",
           options.empty() ? "none" : names_in(options), ")");
}

bool Registry::has_settings_for(std::string_view plugin) const {
  return std::ranges::find(settings_, plugin, &Setting::plugin) != settings_.end();
}

void Registry::check_settings() const {
  for (const Setting& setting : settings_)
    if (!is_loading_ && !loaded_.contains(setting.plugin))
      fail(ACCY_ERROR_NOT_FOUND, "the option ", setting.text(),
           " is for no plugin that is loaded (loaded: ", loaded_.empty() ? "none" : names_in(loaded_), ")",
           absent_plugins(setting.plugin));
}

void Registry::check_unique(const Plugin& plugin) const {
  check_names(dialects_, plugin.dialects, "dialect");
  check_names(ops_, plugin.ops, "operation");
  check_names(passes_, plugin.passes, "pass");
  check_names(frontends_, plugin.frontends, "frontend");
  check_names(backends_, plugin.backends, "backend");
  check_names(rule_sets_, plugin.rule_sets, "rule set");
  check_names(types_, plugin.types, "type");
  check_names(services_, plugin.services, "service");
  check_unique_handlers(plugin);
  if (plugin.ops.empty()) return;

  std::unordered_map<uint32_t, std::string_view> codes;
  for (const auto& [name, op] : ops_) codes.emplace(op->code, name);
  for (const OpDef& op : plugin.ops) {
    const auto [other, is_new] = codes.emplace(op.code, view(op.name));
    if (op.code && !is_new)
      fail(ACCY_ERROR_PLUGIN_REFUSED, "the operation '", op.name, "' has the code of '", other->second, "'");
  }
}

void Registry::check_unique_handlers(const Plugin& plugin) const {
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const Handler& handler : plugin.handlers) {
    const std::string what = concat("the handler '", handler.name, "' for ", served_by(handler));
    for (const Handler* other : handlers(view(handler.name)))
      if (view(other->backend) == view(handler.backend))
        fail(ACCY_ERROR_PLUGIN_REFUSED, title(*other->plugin), " already provides ", what);
    if (!seen.emplace(view(handler.name), view(handler.backend)).second)
      fail(ACCY_ERROR_PLUGIN_REFUSED, "it provides ", what, " twice");
  }
}

void Registry::publish(std::unique_ptr<Plugin> owned) {
  fill_info(*owned);
  owned->build = build_line(*owned);
  listed_.reserve(listed_.size() + 1);
  const Plugin& plugin = *plugins_.emplace_back(std::move(owned));
  const auto for_each_table = [&](const auto& visit) {
    visit(dialects_, plugin.dialects);
    visit(ops_, plugin.ops);
    visit(passes_, plugin.passes);
    visit(frontends_, plugin.frontends);
    visit(backends_, plugin.backends);
    visit(types_, plugin.types);
    visit(services_, plugin.services);
    visit(rule_sets_, plugin.rule_sets);
  };
  std::vector<std::string> unmet;
  try {
    loaded_.emplace(plugin.name, &plugin);
    for_each_table([](auto& table, const auto& additions) { enter(table, additions); });
    for (const Handler& handler : plugin.handlers) handlers_[view(handler.name)].push_back(&handler);
    for (const auto& each : plugins_) unmet.push_back(unmet_dependency(*each));
    list_builds();
  } catch (...) {  // memory has run out
    loaded_.erase(plugin.name);
    for_each_table([](auto& table, const auto& additions) {
      for (const auto& addition : additions) table.erase(view(addition.name));
    });
    for (auto& [name, handlers] : handlers_)
      std::erase_if(handlers, [&](const Handler* handler) { return handler->plugin == &plugin; });
    std::erase_if(handlers_, [](const auto& entry) { return entry.second.empty(); });
    plugins_.pop_back();
    throw;
  }
  for (size_t i = 0; i < plugins_.size(); ++i) plugins_[i]->unmet_dependency = std::move(unmet[i]);
  absent_.erase(plugin.name);
  std::erase_if(listed_, [&](const Plugin* other) { return other->name == plugin.name; });
  listed_.push_back(&plugin);
  has_foreign_ops_ |= !plugin.is_default && !plugin.ops.empty();
}

void Registry::list_builds() {
  decltype(builds_) builds;
  for (accy_stage stage = ACCY_STAGE_SEMANTIC; stage <= ACCY_STAGE_TARGET; ++stage) {
    builds[stage] = core().build;
    for (const auto& [name, plugin] : loaded_)
      if (takes_part_in(*plugin, stage)) builds[stage] += plugin->build;
  }
  builds_ = std::move(builds);
}

void Registry::note_absent(std::string name, std::string path, std::string reason, bool is_listed) {
  Plugin& plugin = *plugins_.emplace_back(std::make_unique<Plugin>());
  plugin.name = std::move(name);
  plugin.path = std::move(path);
  plugin.refusal = std::move(reason);
  fill_info(plugin);
  if (!loaded_.contains(plugin.name)) absent_.emplace(plugin.name, &plugin);
  if (is_listed) {
    listed_.push_back(&plugin);
    host_->log.write(ACCY_LOG_WARNING, "the plugin ", plugin.path, " is not loaded: ", plugin.refusal);
  }
  for (const auto& each : plugins_) each->unmet_dependency = unmet_dependency(*each);
}

std::string Registry::unmet_dependency(const Plugin& plugin) const {
  std::vector<const Plugin*> reached{&plugin};
  for (size_t i = 0; i < reached.size(); ++i) {
    const Plugin& user = *reached[i];
    for (const accy_string name : List<accy_string>(user.descriptor.dependencies, user.descriptor.dependency_count)) {
      if (const auto found = loaded_.find(view(name)); found != loaded_.end()) {
        if (std::ranges::find(reached, found->second) == reached.end()) reached.push_back(found->second);
        continue;
      }
      const auto absent = absent_.find(view(name));
      return concat(absent == absent_.end() ? concat("the plugin '", name, "' is missing") : absence(*absent->second),
                    ", and ", title(plugin), " depends on it", i ? concat(" through '", user.name, "'") : "");
    }
  }
  return {};
}

bool Registry::has_loaded(std::string_view path) const {
  return std::ranges::any_of(loaded_, [&](const auto& entry) { return entry.second->path == path; });
}

std::string Registry::absent_plugins(std::string_view feature) const {
  std::string missing;
  std::string unwanted;
  for (const auto& [name, plugin] : absent_) {
    const std::string clause = concat("; ", absence(*plugin));
    if (feature == name || feature.ends_with(concat('-', name)) || feature.starts_with(concat("accy.", name, '/')))
      return clause;
    if (std::ranges::find(listed_, plugin) != listed_.end())
      missing += clause;
    else
      unwanted += concat(unwanted.empty() ? "" : ", ", name);
  }
  return unwanted.empty() ? missing : concat("; these default plugins are turned off: ", unwanted);
}

template <class T>
const T& Registry::find(const ByName<T>& table, std::string_view kind, std::string_view name) const {
  if (const auto found = table.find(name); found != table.end()) return *found->second;
  const std::string known = names_in(table);
  fail(ACCY_ERROR_NOT_FOUND, "there is no ", kind, " '", name, "'",
       known.empty() ? "" : concat(" (loaded: ", known, ")"), absent_plugins(name));
}

List<const Handler*> Registry::handlers(std::string_view name) const {
  const auto found = handlers_.find(name);
  return found == handlers_.end() ? List<const Handler*>() : found->second;
}

const Handler* Registry::find_handler(std::string_view name, const Backend& backend) const {
  const Handler* for_host_memory = nullptr;
  for (const Handler* handler : handlers(name)) {
    if (view(handler->backend) == view(backend.name)) return handler;
    if (handler->backend.size == 0 && !backend.allocate) for_host_memory = handler;
  }
  return for_host_memory;
}

const Backend& Registry::backend(std::string_view name) const { return find(backends_, "backend", name); }
const Pass& Registry::pass(std::string_view name) const { return find(passes_, "pass", name); }

const Service& Registry::service(std::string_view name, uint32_t size) const {
  check_settings();
  const Service& service = find(services_, "service", name);
  service.plugin->require_dependencies();
  if (const uint32_t has = *static_cast<const uint32_t*>(service.table); has < size)
    fail(ACCY_ERROR_UNSUPPORTED, size, " bytes of the service ", name, " are needed, but ", title(*service.plugin), ' ',
         service.plugin->descriptor.version, " has ", has);
  return service;
}

}  // namespace accy::core
