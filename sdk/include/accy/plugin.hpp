// C++ over plugin.h: a plugin is one function that provides its parts to a Registrar.
//
//   void load(accy::Registrar& registrar) { registrar.add_pass<run>({.name = "mine", ...}); }
//   ACCY_PLUGIN(load, "mine", "1.0", "What it does.", "tensor")
#pragma once

#include <charconv>
#include <memory>

#include "backend.h"
#include "ir.hpp"

#ifndef ACCY_BUILD_ID
#define ACCY_BUILD_ID ""
#endif

namespace accy {

struct PassContext {
  explicit PassContext(const accy_pass_context& context)
      : host(context.host), module(context.module), target(context.target), precision(context.precision) {}

  accy_host* host;
  Module module;
  const accy_target* target;  // null before the schedule stage
  accy_precision precision;
};

using Estimate = accy_work (*)(const PassContext& context, const accy_module_size& size);

/// The estimate of a pass that takes so much for each item of a module, and may copy its constants twice.
template <uint64_t Steps, uint64_t Bytes>
accy_work per_item(const PassContext& /*context*/, const accy_module_size& size) {
  constexpr uint64_t tables = 1 << 20;
  return {Steps * size.items, Bytes * size.items + 2 * size.constant_bytes + tables};
}

/// The strings must live as long as the plugin, as literals do.
struct PassInfo {
  std::string_view name;
  std::string_view summary;
  accy_stage stage = ACCY_STAGE_TENSOR;
  std::vector<std::string_view> after = {};
  std::vector<std::string_view> before = {};
  uint32_t version = 1;
  uint32_t flags = 0;
  Estimate estimate = nullptr;
};

/// Calls `body(begin, end)` on ranges that cover [0, count), on the host's threads.
inline void parallel_for(accy_host* host, uint64_t count, Callback<void(uint64_t, uint64_t)> body) {
  const auto call = [](void* context, uint64_t begin, uint64_t end) {
    return guard([&] { (*static_cast<decltype(body)*>(context))(begin, end); });
  };
  check(api.host->parallel_for(host, count, call, &body));
}

inline void write_log(accy_host* host, accy_log_level level, std::string_view message) {
  api.host->log(host, level, c_string(message));
}

class Registrar {
 public:
  using State = std::vector<std::shared_ptr<void>>;

  Registrar(accy_host* host, accy_registrar* registrar, State& state)
      : host_(host), registrar_(registrar), state_(state) {}

  accy_host* host() const { return host_; }

  /// Makes an object that lives until the plugin is unloaded from this host.
  template <class T, class... Arguments>
  T& keep(Arguments&&... arguments) {
    state_.push_back(std::make_shared<T>(std::forward<Arguments>(arguments)...));
    return *static_cast<T*>(state_.back().get());
  }

  /// `run` takes a PassContext, and returns whether it changed the module. It is kept for this host, and may be called
  /// from several threads at once.
  template <class Run>
  void add_pass(const PassInfo& info, Run run) {
    using Kept = std::pair<Run, Estimate>;
    accy_pass_def pass{sizeof pass, info.version, c_string(info.name), c_string(info.summary), info.stage, info.flags};
    pass.after = keep_strings(info.after);
    pass.after_count = info.after.size();
    pass.before = keep_strings(info.before);
    pass.before_count = info.before.size();
    pass.data = &keep<Kept>(std::move(run), info.estimate);
    pass.run = [](void* data, const accy_pass_context* context, uint32_t* changed) {
      return guard([&] { *changed = static_cast<const Kept*>(data)->first(PassContext(*context)); });
    };
    if (info.estimate)
      pass.estimate = [](void* data, const accy_pass_context* context, const accy_module_size* size, accy_work* work) {
        return guard([&] { *work = static_cast<const Kept*>(data)->second(PassContext(*context), *size); });
      };
    provide(ACCY_PASS_INTERFACE, pass);
  }
  template <bool (*Run)(const PassContext&)>
  void add_pass(const PassInfo& info) {
    add_pass(info, Run);
  }

  void add_dialect(std::string_view name, uint32_t version, std::vector<accy_op_def> ops) {
    auto& pointers = keep<std::vector<const accy_op_def*>>();
    for (const auto& op : keep<std::vector<accy_op_def>>(std::move(ops))) pointers.push_back(&op);
    provide(ACCY_DIALECT_INTERFACE,
            accy_dialect_def{sizeof(accy_dialect_def), version, c_string(name), pointers.data(), pointers.size()});
  }
  void add_frontend(const accy_frontend_def& frontend) { provide(ACCY_FRONTEND_INTERFACE, frontend); }
  void add_backend(const accy_backend_def& backend) { provide(ACCY_BACKEND_INTERFACE, backend); }

  void add_type(const accy_type_def& type) { provide(ACCY_TYPE_INTERFACE, type); }
  void add_service(std::string_view name, const void* table) {
    provide(ACCY_SERVICE_INTERFACE, accy_service_def{sizeof(accy_service_def), c_string(name), table});
  }

  /// Declares an option, and returns its value.
  std::string_view option(std::string_view key, std::string_view default_value, std::string_view summary) {
    provide(ACCY_OPTION_INTERFACE,
            accy_option_def{sizeof(accy_option_def), c_string(key), c_string(summary), c_string(default_value)});
    accy_string value{};
    check(api.host->option(registrar_, c_string(key), &value));
    return view(value);
  }
  /// Likewise. Throws unless the value is a number from `least` to `most`.
  int64_t integer_option(std::string_view key, std::string_view default_value, std::string_view summary, int64_t least,
                         int64_t most) {
    const std::string_view text = option(key, default_value, summary);
    int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || value < least || value > most)
      throw Error(ACCY_ERROR_INVALID_ARGUMENT,
                  concat("the option '", key, "' must be a number from ", least, " to ", most, ", not '", text, "'"));
    return value;
  }

  template <class Definition>
  void provide(std::string_view interface_name, const Definition& definition) {
    check(api.host->provide(registrar_, c_string(interface_name), &definition));
  }

 private:
  const accy_string* keep_strings(const std::vector<std::string_view>& strings) {
    auto& kept = keep<std::vector<accy_string>>();
    for (const auto text : strings) kept.push_back(c_string(text));
    return kept.data();
  }

  accy_host* host_;
  accy_registrar* registrar_;
  State& state_;
};

/// The descriptor of the plugin that `Load` registers. The strings must be literals.
template <void (*Load)(Registrar&), class... Names>
const accy_plugin* describe_plugin(std::string_view name, std::string_view version, std::string_view summary,
                                   Names... dependency_names) {
  static const accy_need needs[] = {ACCY_NEED(ACCY_HOST_INTERFACE, accy_host_api, log),
                                    ACCY_NEED(ACCY_IR_INTERFACE, accy_ir_api, parse)};
  static const std::array<accy_string, sizeof...(Names)> dependencies{c_string(dependency_names)...};
  static const accy_plugin plugin{ACCY_ABI(accy_plugin, ACCY_BUILD_ID),
                                  c_string(name),
                                  c_string(version),
                                  c_string(summary),
                                  needs,
                                  std::size(needs),
                                  dependencies.data(),
                                  dependencies.size(),
                                  [](const accy_core* core, accy_host* host, accy_registrar* raw, void** state) {
                                    connect(core);
                                    return guard([&] {
                                      auto kept = std::make_unique<Registrar::State>();
                                      Registrar registrar(host, raw, *kept);
                                      Load(registrar);
                                      *state = kept.release();
                                    });
                                  },
                                  [](void* state) { delete static_cast<Registrar::State*>(state); }};
  return &plugin;
}

}  // namespace accy

/// Exports a plugin. After `load` come its name, version, summary, and the plugins that it depends on.
#define ACCY_PLUGIN(load, ...) \
  ACCY_EXPORT const accy_plugin* accy_plugin_entry(void) { return accy::describe_plugin<load>(__VA_ARGS__); }
