// The plugins of one host, and all that they provide.
#pragma once

#include <accy/accy.h>
#include <accy/backend.h>
#include <accy/handler.h>

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <unordered_map>

#include "egraph/rule_set.hpp"
#include "registry/settings.hpp"
#include "support/error.hpp"

namespace accy::core {

struct Plugin;

/// The host's full-size copy of a definition, and who gave it.
template <class Definition>
struct Provided : Definition {
  const Plugin* plugin;

  /// Throws the error that one of the definition's slots returned.
  void check(accy_error* error) const;
};

struct OptionValue : accy_option_def {
  std::string value = {};
};

using OpDef = Provided<accy_op_def>;
using Dialect = Provided<accy_dialect_def>;
using Pass = Provided<accy_pass_def>;
using Frontend = Provided<accy_frontend_def>;
using Backend = Provided<accy_backend_def>;
using Rules = Provided<RuleSet>;
using Handler = Provided<accy_handler_def>;
using Caller = Provided<accy_caller_def>;
using TypeDef = Provided<accy_type_def>;
using Service = Provided<accy_service_def>;
using Option = Provided<OptionValue>;

/// "the backend 'cuda'", or "host memory".
inline std::string served_by(const accy_handler_def& handler) {
  return handler.backend.size ? concat("the backend '", handler.backend, "'") : "host memory";
}

/// A loaded plugin, or the record of a default one that could not be loaded.
struct Plugin {
  Plugin() = default;
  Plugin(const Plugin&) = delete;
  Plugin& operator=(const Plugin&) = delete;
  ~Plugin() {
    if (is_loaded && descriptor.unload) descriptor.unload(state);
  }

  /// Throws unless every plugin that it depends on, directly or not, is loaded.
  void require_dependencies() const {
    if (unmet_dependency.empty()) return;
    Error error(ACCY_ERROR_NOT_FOUND, unmet_dependency);
    error.plugin = name;
    throw Error(std::move(error));
  }

  std::string name;   // empty for the core
  std::string path;   // empty if it is linked into the program
  std::string build;  // a line that tells this build of it from every other
  std::string refusal;
  std::string unmet_dependency;  // the message that says so
  bool is_default = false;
  bool is_loaded = false;
  accy_plugin descriptor{};
  void* state = nullptr;

  // Deques, because the registry and the IR point into them.
  std::deque<OpDef> ops;
  std::deque<Dialect> dialects;
  std::deque<Pass> passes;
  std::deque<Frontend> frontends;
  std::deque<Backend> backends;
  std::deque<Rules> rule_sets;
  std::deque<Handler> handlers;
  std::deque<Caller> callers;
  std::deque<TypeDef> types;
  std::deque<Service> services;
  std::deque<Option> options;

  std::vector<std::string> features;
  std::vector<accy_string> feature_views;
  accy_plugin_info info{};
};

template <class Definition>
void Provided<Definition>::check(accy_error* error) const {
  if (error) check_from(plugin->name, error);
}

template <class T>
using ByName = std::map<std::string_view, const T*>;

class Registry {
 public:
  Registry(accy_host* host, const accy_dialect_def& core_dialect, std::vector<Setting> settings);
  Registry(const Registry&) = delete;
  Registry& operator=(const Registry&) = delete;
  ~Registry();

  /// Checks and loads a plugin, wholly or not at all. Throws the bare reason for a refusal.
  void add(const accy_plugin* descriptor, std::string path = {}, bool is_default = false);
  /// Notes why a default plugin is not loaded, for the errors that its absence will cause. One that was not
  /// wanted is not listed.
  void note_absent(std::string name, std::string path, std::string reason, bool is_listed);
  bool has_loaded(std::string_view path) const;
  bool has_settings_for(std::string_view plugin) const;
  /// Throws if an option is set for a plugin that is not loaded. Plugins come one by one, so this waits until the host
  /// is put to work.
  void check_settings() const;
  const accy_plugin_info* listed(size_t index) const {
    return index < listed_.size() ? &listed_[index]->info : nullptr;
  }

  /// Null if no plugin defines it.
  const OpDef* find_op(std::string_view name) const {
    const auto found = ops_.find(name);
    return found == ops_.end() ? nullptr : found->second;
  }
  const Dialect* find_dialect(std::string_view name) const {
    const auto found = dialects_.find(name);
    return found == dialects_.end() ? nullptr : found->second;
  }
  const Handler* find_handler(std::string_view name, const Backend& backend) const;
  /// Those of one name, for all backends.
  List<const Handler*> handlers(std::string_view name) const;
  // These throw if it is missing.
  const Backend& backend(std::string_view name) const;
  const Pass& pass(std::string_view name) const;
  const Service& service(std::string_view name, uint32_t size) const;

  const Plugin& core() const { return *plugins_.front(); }
  /// The `build` lines of all that can take part in a stage, but for the backend. The semantic stage's passes also
  /// count for the tensor stage, since they run after the source is sealed.
  const std::string& builds_for(accy_stage stage) const { return builds_[stage]; }

  const ByName<Pass>& passes() const { return passes_; }
  const ByName<Frontend>& frontends() const { return frontends_; }
  const ByName<Rules>& rule_sets() const { return rule_sets_; }
  const ByName<TypeDef>& types() const { return types_; }
  /// Whether a plugin that is not a default one defines operations.
  bool has_foreign_ops() const { return has_foreign_ops_; }

  /// The end of a message about a missing feature: the default plugin that its name points to, or else all that are
  /// absent. Empty if none is.
  std::string absent_plugins(std::string_view feature = {}) const;

 private:
  template <class T>
  const T& find(const ByName<T>& table, std::string_view kind, std::string_view name) const;
  void check_keys(const Plugin& plugin) const;
  void check_unique(const Plugin& plugin) const;
  void check_unique_handlers(const Plugin& plugin) const;
  void publish(std::unique_ptr<Plugin> plugin);
  std::string unmet_dependency(const Plugin& plugin) const;
  void list_builds();

  accy_host* host_;
  std::vector<Setting> settings_;
  bool is_loading_ = false;
  bool has_foreign_ops_ = false;
  std::vector<std::unique_ptr<Plugin>> plugins_;  // in the order of loading
  std::vector<const Plugin*> listed_;
  ByName<Plugin> loaded_;
  ByName<Plugin> absent_;
  std::array<std::string, ACCY_STAGE_TARGET + 1> builds_;

  std::unordered_map<std::string_view, const OpDef*> ops_;
  ByName<Dialect> dialects_;
  ByName<Pass> passes_;
  ByName<Frontend> frontends_;
  ByName<Backend> backends_;
  ByName<Rules> rule_sets_;
  ByName<TypeDef> types_;
  ByName<Service> services_;
  std::map<std::string_view, std::vector<const Handler*>> handlers_;
};

}  // namespace accy::core
