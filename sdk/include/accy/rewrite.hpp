// C++ over rewrite.h: a simple rule is one line.
//
//   add_rules(registrar, "mine", {{"add-then-sub", "accy.sub(accy.add(x, y), y)", "x", on_integers}});
#pragma once

#include "abi.hpp"
#include "plugin.hpp"
#include "rewrite.h"

namespace accy {

struct Match {
  explicit Match(const accy_match& match)
      : op(match.op), variables(handles<Value>(match.variables, match.variable_count)) {}

  Op op;
  Values variables;
};

/// The strings must live as long as the plugin, as literals do.
struct Rule {
  using Guard = bool (*)(const Match&);
  /// Builds with `Builder(match.op)`. Returns null if the rule does not apply.
  using Build = Value (*)(const Match&);
  using BuildFromOp = Value (*)(Op);

  Rule(std::string_view name, std::string_view pattern, std::string_view replacement, Guard holds = nullptr)
      : name(name), pattern(pattern), replacement(replacement), holds(holds) {}
  Rule(std::string_view name, std::string_view pattern, Build build) : name(name), pattern(pattern), build(build) {}
  Rule(std::string_view name, std::string_view pattern, BuildFromOp build)
      : name(name), pattern(pattern), build_from_op(build) {}

  /// It points to this object.
  accy_rule_def definition() {
    accy_rule_def def{sizeof def, c_string(name), c_string(pattern), c_string(replacement), this};
    if (holds) def.guard = call_guard;
    if (build || build_from_op) def.build = call_build;
    return def;
  }

  std::string_view name;
  std::string_view pattern;
  std::string_view replacement;
  Guard holds = nullptr;
  Build build = nullptr;
  BuildFromOp build_from_op = nullptr;

 private:
  static accy_error* call_guard(void* data, const accy_match* match, uint32_t* holds) {
    return guard([&] { *holds = static_cast<const Rule*>(data)->holds(Match(*match)); });
  }
  static accy_error* call_build(void* data, const accy_match* match, accy_cursor, accy_value** result) {
    const Rule& rule = *static_cast<const Rule*>(data);
    return guard([&] { *result = (rule.build ? rule.build(Match(*match)) : rule.build_from_op(Op(match->op))).raw(); });
  }
};

/// The guard of a rule that floats lack. It looks at the first variable, and takes i1 for an integer.
inline bool on_integers(const Match& match) {
  return !match.variables.empty() &&
         (is_integer(match.variables[0].dtype()) || match.variables[0].dtype() == DType::I1);
}

struct Cost {
  std::string_view op;
  uint32_t cost;
};

inline void add_rules(Registrar& registrar, std::string_view name, std::vector<Rule> rules, List<Cost> costs = {}) {
  auto& definitions = registrar.keep<std::vector<accy_rule_def>>();
  for (Rule& rule : registrar.keep<std::vector<Rule>>(std::move(rules))) definitions.push_back(rule.definition());
  auto& pointers = registrar.keep<std::vector<const accy_rule_def*>>();
  for (const accy_rule_def& definition : definitions) pointers.push_back(&definition);
  auto& prices = registrar.keep<std::vector<accy_cost>>();
  for (const Cost& cost : costs) prices.push_back({c_string(cost.op), cost.cost});
  registrar.provide(ACCY_RULES_INTERFACE, accy_rules_def{sizeof(accy_rules_def), c_string(name), pointers.data(),
                                                         pointers.size(), prices.data(), prices.size()});
}

inline const accy_rewrite_api& rewrite_api() { return host_interface<accy_rewrite_api>(ACCY_REWRITE_INTERFACE); }

/// Numbers in rules stand for accy.constant, unless the options name another operation.
inline accy_saturation_report saturate(Block block, accy_saturation_options options = {}) {
  options.size = sizeof options;
  if (options.constant_op.size == 0) options.constant_op = c_string(op_name(Code::Constant));
  accy_saturation_report report{sizeof report};
  check(rewrite_api().saturate(block.raw(), &options, &report));
  return report;
}

}  // namespace accy
