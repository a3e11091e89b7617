// The kit stands between the plugin and the core: it hands `load` a table of its own.
#include "subject.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <filesystem>
#include <list>

#include "../commands.hpp"
#include "child.hpp"

namespace accy::cli::kit {
namespace {

/// An interface: its size, and then functions.
struct Table {
  std::string name;
  std::vector<uintptr_t> words;
};

// The slots of the C ABI have no room for a context.
struct {
  accy_plugin plugin;
  std::list<Table> tables;
  struct {
    accy_core known;
    uint64_t unknown[4];
  } core;
} shown;

void undeclared_slot() {
  fail_now("it calls a slot of the host's that lies past what its `needs` declare, which an older host would lack");
}

accy_error* provide_at_once(accy_registrar* registrar, accy_string interface_name, const void* definition) {
  if (view(interface_name) != ACCY_PASS_INTERFACE || !definition)
    return api.host->provide(registrar, interface_name, definition);
  accy_pass_def pass{};
  const size_t size = std::min<size_t>(static_cast<const accy_pass_def*>(definition)->size, sizeof pass);
  std::memcpy(&pass, definition, size);
  pass.size = size;
  pass.flags &= ~uint32_t{ACCY_PASS_ON_REQUEST};
  return api.host->provide(registrar, interface_name, &pass);
}

void show_table(std::string_view name, Tables tables) {
  constexpr size_t word = sizeof(uintptr_t);
  constexpr size_t more_slots = 4;
  const void* real = accy_get_core()->find_interface(c_string(name));
  const uint32_t real_size = *static_cast<const uint32_t*>(real);
  std::vector<uintptr_t> words(real_size / word + more_slots, reinterpret_cast<uintptr_t>(&undeclared_slot));

  uint32_t needed = 0;
  for (const accy_need& need : List<accy_need>(shown.plugin.needs, shown.plugin.need_count))
    if (view(need.interface_name) == name) needed = std::max(needed, need.size);
  const uint32_t size = tables == Tables::Oldest && needed ? needed : real_size;
  std::memcpy(words.data(), real, size);
  words[0] = tables == Tables::Newer ? words.size() * word : size;
  if (name == ACCY_HOST_INTERFACE && size > offsetof(accy_host_api, provide))
    words[offsetof(accy_host_api, provide) / word] = reinterpret_cast<uintptr_t>(&provide_at_once);
  shown.tables.push_back({std::string(name), std::move(words)});
}

const void* find_shown(accy_string name) {
  const auto found = std::ranges::find(shown.tables, view(name), &Table::name);
  return found == shown.tables.end() ? accy_get_core()->find_interface(name) : found->words.data();
}

void show_core(Tables tables) {
  shown.core.known = {accy_get_core()->abi, find_shown};
  if (tables == Tables::Newer) shown.core.known.abi.size = sizeof shown.core;
  for (const std::string_view name : {ACCY_HOST_INTERFACE, ACCY_IR_INTERFACE}) show_table(name, tables);
  for (const accy_need& need : List<accy_need>(shown.plugin.needs, shown.plugin.need_count))
    show_table(view(need.interface_name), tables);
}

/// Throws what a host says against the file. A process of its own asks, since the plugin may keep the tables.
void require_loadable(const Request& request) {
  const Verdict verdict = run_in_child(request.timeout, [&] {
    Request bare = request;
    bare.default_plugins = false;
    bare.plugin_dirs.clear();
    bare.plugins = {request.checked_plugin};
    open_host(bare);
    return std::string();
  });
  if (!verdict.has_passed) throw Error(ACCY_ERROR_PLUGIN_REFUSED, verdict.text);
}

}  // namespace

std::vector<std::string> features_of(const Host& host, std::string_view plugin) {
  std::vector<std::string> features;
  for (const accy_plugin_info* info : host.plugins())
    if (view(info->name) == plugin)
      for (const accy_string feature : std::span(info->provides, info->provide_count))
        features.emplace_back(view(feature));
  return features;
}

Subject::Subject(const Request& request, Tables tables) : request_(request) {
  note_activity("while loading");
  require_loadable(request);
  connect(accy_get_core());
  library_ = dlopen(std::filesystem::absolute(request.checked_plugin).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!library_) throw Error(ACCY_ERROR_PLUGIN_REFUSED, dlerror());
  const accy_plugin* given = reinterpret_cast<const accy_plugin* (*)()>(dlsym(library_, "accy_plugin_entry"))();
  std::memcpy(&shown.plugin, given, std::min<size_t>(given->abi.size, sizeof shown.plugin));
  show_core(tables);
  name_ = view(shown.plugin.name);
  descriptor_ = shown.plugin;
  descriptor_.abi.size = sizeof descriptor_;
  descriptor_.load = [](const accy_core*, accy_host* host, accy_registrar* registrar, void** state) {
    return shown.plugin.load(&shown.core.known, host, registrar, state);
  };
  features_ = features_of(host_with(1), name_);
}

Host Subject::open_others(uint32_t threads, bool with_its_options) const {
  Request others = request_;
  others.threads = threads;
  if (!with_its_options)
    std::erase_if(others.plugin_options, [&](const std::string& text) { return text.starts_with(name_ + '.'); });
  Host host = open_host(others);
  const std::vector<const accy_plugin_info*> plugins = host.plugins();
  const auto is_other = [&](const accy_plugin_info* plugin) { return view(plugin->name) != name_; };
  if (std::ranges::all_of(plugins, is_other)) return host;

  // It is a default plugin, or one of ACCY_PLUGIN_PATH, so the rest are loaded one by one.
  others.default_plugins = false;
  others.plugin_dirs.clear();
  others.plugins.clear();
  for (const accy_plugin_info* plugin : plugins)
    if (is_other(plugin) && plugin->refusal.size == 0) others.plugins.emplace_back(view(plugin->path));
  return open_host(others);
}

void Subject::add_to(const Host& host) const { host.add_plugin(&descriptor_); }

Host Subject::host_with(uint32_t threads) const {
  Host host = open_others(threads, true);
  add_to(host);
  return host;
}

Host Subject::host_without() const { return open_others(1, false); }

std::vector<std::string> Subject::provided(std::string_view kind) const {
  std::vector<std::string> names;
  for (const std::string& feature : features_)
    if (feature.starts_with(concat(kind, ' '))) names.push_back(feature.substr(kind.size() + 1));
  return names;
}

// A handle finds the symbols of the file and of those that it needs, and no others.
bool Subject::links_the_core() const { return dlsym(library_, "accy_host_create") != nullptr; }

}  // namespace accy::cli::kit
