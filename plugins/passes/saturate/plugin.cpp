// The plugin "saturate": the tensor dialect's rules and costs, and the pass that runs those of all plugins.
#include <accy/plugin.hpp>

#include "describe/describe.hpp"
#include "rules.hpp"

namespace accy::saturation {
namespace {

constexpr Cost costs[] = {
    {"accy.constant", 1}, {"accy.broadcast", 1}, {"accy.reshape", 1}, {"accy.transpose", 1}, {"accy.slice", 1},
    {"accy.reverse", 1},  {"accy.convert", 2},   {"accy.reduce", 12}, {"accy.dot", 32},
};

/// The pattern for these operations, with any operands.
std::string_view pattern_for(Registrar& registrar, bool (*is_for)(Code)) {
#define ACCY_CODE(Name, ...) Code::Name,
  constexpr Code codes[] = {ACCY_ELEMENTWISE_OPS(ACCY_CODE) ACCY_TENSOR_OPS(ACCY_CODE)};
#undef ACCY_CODE
  std::string& pattern = registrar.keep<std::string>();
  for (const Code code : codes)
    if (is_for(code)) pattern.append(pattern.empty() ? "" : "|").append(op_name(code));
  return pattern += "(...)";
}

template <Value (*rule)(Op, size_t), size_t side>
Value on_side(Op op) {
  return rule(op, side);
}

std::vector<Rule> tensor_rules(Registrar& registrar) {
  std::vector<Rule> rules;
  for (const ExactRule& rule : exact_rules())
    rules.emplace_back(rule.name, pattern_for(registrar, rule.is_for), rule.apply);
  rules.insert(rules.end(),
               {
                   {"convert-round-trip", "accy.convert(accy.convert(x))", convert_round_trip},
                   {"compose-converts", "accy.convert(accy.convert(x))", compose_converts},
                   {"left-identity-matrix", "accy.dot(accy.constant(), x)", on_side<identity_matrix, 0>},
                   {"right-identity-matrix", "accy.dot(x, accy.constant())", on_side<identity_matrix, 1>},
                   {"left-transpose-into-dot", "accy.dot(accy.transpose(x), y)", on_side<transpose_into_dot, 0>},
                   {"right-transpose-into-dot", "accy.dot(x, accy.transpose(y))", on_side<transpose_into_dot, 1>},
                   {"transpose-of-broadcast", "accy.transpose(accy.broadcast(x))", transpose_of_broadcast},
                   {"broadcast-of-transpose", "accy.broadcast(accy.transpose(x))", broadcast_of_transpose},
                   {"slice-of-broadcast", "accy.slice(accy.broadcast(x))", slice_of_broadcast},
                   {"slice-of-some-parts", "accy.slice(accy.concatenate(...))", slice_of_some_parts},
                   {"sink-layout", pattern_for(registrar, is_elementwise), sink_layout},
               });
  for (const Rule& rule : algebraic_rules()) rules.push_back(rule);
  return rules;
}

/// Follows from the caps on nodes and attempts, so it holds for any plugin's rules.
accy_work estimate(const PassContext& context, const accy_module_size& size) {
  constexpr uint64_t edits_per_node = 16;
  constexpr uint64_t bytes_per_node = max_folded_elements * sizeof(uint64_t) + 1024;
  const uint64_t operations = size.operations + ACCY_SPARE_OPS;
  const uint64_t node_cap = operations * ACCY_DEFAULT_NODES_PER_OP;
  const accy_work program = per_item<4, 256>(context, size);
  return {program.steps + operations * ACCY_DEFAULT_ATTEMPTS_PER_OP + node_cap * edits_per_node,
          program.workspace + node_cap * bytes_per_node};
}

/// Whether another plugin has rules, and the program has operations that will not outlast accy-decompose.
bool has_dialects_to_rewrite(const PassContext& context) {
  if (!rewrite_api().rule_set(context.host, 1)) return false;
  bool found = false;
  walk(context.module.main().block(), [&](Op op) { found |= op.code() == Code::Other; });
  return found;
}

accy_work estimate_dialects(const PassContext& context, const accy_module_size& size) {
  return has_dialects_to_rewrite(context) ? estimate(context, size) : per_item<1, 1>(context, size);
}

bool run(const PassContext& context, const accy_saturation_options& options) {
  const Block body = context.module.main().block();
  if (!saturate(body, options).changed) return false;
  // A stranger's rule may have brought in an operation of its own.
  expand_described_ops(body, [](Op op) { return op.code() == Code::Other && !op.find(deferred); });
  return true;
}

void load(Registrar& registrar) {
  static_assert(ACCY_DEFAULT_ROUNDS == 8, "the option has the same default");
  add_rules(registrar, "tensor", tensor_rules(registrar), costs);
  const accy_saturation_options options{.max_rounds = static_cast<uint32_t>(registrar.integer_option(
                                            "rounds", "8", "How often rules go over a block, at most.", 1, 1000))};
  registrar.add_pass({.name = "accy-choir-dialects",
                      .summary = "Saturates before plugins' operations are decomposed, if other plugins have rules.",
                      .before = {"accy-decompose"},
                      .estimate = estimate_dialects},
                     [options](const PassContext& context) {
                       return has_dialects_to_rewrite(context) &&
                              saturate(context.module.main().block(), options).changed;
                     });
  registrar.add_pass({.name = "accy-choir-saturate",
                      .summary = "Rewrites each block to the cheapest form that the rules of all plugins reach.",
                      .after = {"accy-decompose"},
                      .before = {"accy-simplify"},
                      .estimate = estimate},
                     [options](const PassContext& context) { return run(context, options); });
}

}  // namespace
}  // namespace accy::saturation

ACCY_PLUGIN(accy::saturation::load, "saturate", ACCY_VERSION, "Optimises tensor programs by equality saturation.",
            "tensor")
