// A pass that has state of its own, such as the values of its plugin's options.
//
//   const int limit = integer_option(registrar, "limit", "8", "How far to go.", 1, 64);
//   add_pass(registrar, {.name = "mine"}, [limit](const PassContext& context) { return rewrite(context, limit); });
#pragma once

#include <charconv>

#include "plugin.hpp"

namespace accy {

/// Like Registrar::add_pass, for a callable, which is kept for this host and may be called from several threads.
template <class Run>
void add_pass(Registrar& registrar, const PassInfo& info, Run run) {
  struct State {
    Run run;
    Estimate estimate;
    std::vector<accy_string> after = {};
    std::vector<accy_string> before = {};
  };
  State& state = registrar.keep<State>(State{std::move(run), info.estimate});
  for (const std::string_view name : info.after) state.after.push_back(c_string(name));
  for (const std::string_view name : info.before) state.before.push_back(c_string(name));
  accy_pass_def pass{sizeof pass, info.version,       c_string(info.name), c_string(info.summary), info.stage,
                     info.flags,  state.after.data(), state.after.size(),  state.before.data(),    state.before.size(),
                     &state};
  pass.run = [](void* data, const accy_pass_context* context, uint32_t* changed) {
    return guard([&] { *changed = static_cast<const State*>(data)->run(PassContext(*context)); });
  };
  if (info.estimate)
    pass.estimate = [](void* data, const accy_pass_context* context, const accy_module_size* size, accy_work* work) {
      return guard([&] { *work = static_cast<const State*>(data)->estimate(PassContext(*context), *size); });
    };
  registrar.provide(ACCY_PASS_INTERFACE, pass);
}

/// Declares an option, and returns its value. Throws unless that is a number from `least` to `most`.
inline int64_t integer_option(Registrar& registrar, std::string_view key, std::string_view default_value,
                              std::string_view summary, int64_t least, int64_t most) {
  const std::string_view text = registrar.option(key, default_value, summary);
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < least || value > most)
    throw Error(ACCY_ERROR_INVALID_ARGUMENT,
                concat("the option '", key, "' must be a number from ", least, " to ", most, ", not '", text, "'"));
  return value;
}

}  // namespace accy
