// Applies rules in rounds, with a rebuild after each, until nothing is new or a count runs out.
#include "egraph/saturate.hpp"

#include <accy/abi.hpp>

#include "egraph/matcher.hpp"
#include "ir/verifier.hpp"
#include "support/abi.hpp"
#include "support/float_mode.hpp"

namespace accy::core {
namespace {

/// A wide operation counts as several nodes, so that the limit on nodes is one on memory.
constexpr size_t operands_per_node = 8;

/// Null past the last. It allocates nothing, since the slot that calls it cannot fail.
const Rules* rule_set_at(const Registry& registry, size_t index) {
  for (const bool is_default : {true, false})
    for (const auto& [name, set] : registry.rule_sets())
      if (set->plugin->is_default == is_default && index-- == 0) return set;
  return nullptr;
}

/// Rules need not think of run-time extents, whose checks they could drop, or of tensors without elements.
bool suits_rules(const accy_value* value) {
  const accy_type& type = *value->type;
  if (type.kind != ACCY_TYPE_TENSOR) return type.kind == ACCY_TYPE_OPAQUE;
  if (is_complex(DType{type.dtype})) return false;
  return std::all_of(type.shape, type.shape + type.rank, [](int64_t extent) { return extent > 0; });
}

/// What the rule sets say of each operation.
class Rulebook {
 public:
  struct Entry {
    const ParsedRule* rule;
    const Plugin* plugin;
  };
  struct Page {
    uint32_t cost = ACCY_DEFAULT_COST;
    std::vector<Entry> rules;
  };

  explicit Rulebook(const Registry& registry) {
    while (const Rules* set = rule_set_at(registry, sets_.size())) {
      sets_.push_back(set);
      set->plugin->require_dependencies();
      depth = std::max(depth, set->depth);
    }
  }

  const Page& page(const accy_op& op) {
    const auto [entry, is_new] = pages_.try_emplace(op.def);
    if (is_new) fill(entry->second, view(op.name));
    return entry->second;
  }

  size_t depth = 0;

 private:
  void fill(Page& page, std::string_view op) const {
    for (const Rules* set : sets_) {
      for (const accy_cost& cost : List<accy_cost>(set->costs, set->cost_count))
        if (view(cost.op) == op) page.cost = cost.cost;
      if (const auto found = set->rules_by_op.find(op); found != set->rules_by_op.end())
        for (const uint32_t index : found->second) page.rules.push_back({&set->parsed[index], set->plugin});
    }
  }

  std::vector<const Rules*> sets_;
  std::unordered_map<const accy_op_def*, Page> pages_;  // whose entries stay in place
};

Error blamed_on(Rulebook::Entry entry, const accy_op& op, const Error& cause) {
  Error error = reworded(cause, concat("the rule '", entry.rule->name, "' of the plugin '", entry.plugin->name,
                                       "', on ", op.name, ": ", cause.message));
  error.plugin = entry.plugin->name;
  error.location = op.location;
  return error;
}

/// What lasts from block to block.
struct Run {
  Run(accy_module& module, const accy_saturation_options& given)
      : options(given), rulebook(module.host->registry), bench(module) {
    if (!options.max_rounds) options.max_rounds = ACCY_DEFAULT_ROUNDS;
    if (!options.nodes_per_op) options.nodes_per_op = ACCY_DEFAULT_NODES_PER_OP;
    if (!options.attempts_per_op) options.attempts_per_op = ACCY_DEFAULT_ATTEMPTS_PER_OP;
  }

  // The limits grow as operations are read, so a rule that never ends cannot use up the share of later ones.
  uint64_t node_limit() const { return op_count * options.nodes_per_op; }
  uint64_t attempt_limit() const { return op_count * options.attempts_per_op; }

  void note_stop(accy_stop_reason reason) {
    if (report.stop == ACCY_STOP_SATURATED) report.stop = reason;
  }

  /// Whether one more rule may be tried.
  bool has_room() {
    if (built >= node_limit()) note_stop(ACCY_STOP_NODES);
    if (report.attempts >= attempt_limit()) note_stop(ACCY_STOP_ATTEMPTS);
    return built < node_limit() && report.attempts < attempt_limit();
  }

  accy_saturation_options options;
  Rulebook rulebook;
  Workbench bench;
  accy_saturation_report report{.size = sizeof(accy_saturation_report), .stop = ACCY_STOP_SATURATED};
  uint64_t op_count = ACCY_SPARE_OPS;
  uint64_t built = 0;  // operations, new to the graph or not: each takes memory
};

class BlockSaturation {
 public:
  BlockSaturation(accy_block& block, Run& run, GraphContext& context)
      : block_(block), run_(run), graph_(block, context), matcher_(graph_, run.bench, context.constant_op) {}

  void saturate() {
    // The first round goes hand in hand with reading, so that it carries what it finds down a chain of any length.
    for (accy_op* op = block_.first; op; op = op->next) {
      ++run_.op_count;
      const NodeId first = graph_.egraph.size();
      graph_.add_original(*op);
      visit_from(first);
    }
    uint32_t rounds = 1;
    for (; graph_.egraph.rebuild(), find_news(); ++rounds) {
      if (!run_.has_room()) break;
      if (rounds == run_.options.max_rounds) {
        run_.note_stop(ACCY_STOP_ROUNDS);
        break;
      }
      for (const NodeId node : due_) {
        const NodeId first = graph_.egraph.size();
        visit(node);
        visit_from(first);
      }
    }
    accy_saturation_report& report = run_.report;
    report.rounds = std::max(report.rounds, rounds);
    report.changed |= graph_.write_back(run_.bench);
    report.workspace_bytes = std::max<uint64_t>(report.workspace_bytes, graph_.bytes());
  }

 private:
  bool is_open(NodeId node) const {
    return graph_.op(node) && !graph_.egraph.is_duplicate(node) && !graph_.egraph.has_atom(node);
  }

  /// Lists the nodes below which, as deep as rules see, a class has changed since their visit.
  bool find_news() {
    const EGraph& egraph = graph_.egraph;
    std::vector<uint32_t> changed_at(egraph.size());
    for (NodeId node = 0; node < egraph.size(); ++node) changed_at[node] = egraph.changed_at(node);
    const auto latest_below = [&](NodeId node) {
      uint32_t latest = 1;  // where the clock starts
      for (const NodeId operand : egraph.operands(node)) latest = std::max(latest, changed_at[egraph.find(operand)]);
      return latest;
    };
    for (size_t level = 1; level < run_.rulebook.depth; ++level) {
      std::vector<uint32_t> deeper = changed_at;
      for (NodeId node = 0; node < egraph.size(); ++node)
        if (is_open(node)) deeper[egraph.find(node)] = std::max(deeper[egraph.find(node)], latest_below(node));
      changed_at = std::move(deeper);
    }
    visited_at_.resize(egraph.size());
    due_.clear();
    for (NodeId node = 0; node < egraph.size(); ++node)
      if (is_open(node) && visited_at_[node] < latest_below(node)) due_.push_back(node);
    return !due_.empty();
  }

  /// Visits the newest nodes, and those that this adds.
  void visit_from(NodeId first) {
    for (NodeId node = first; node < graph_.egraph.size(); ++node) visit(node);
  }

  void visit(NodeId node) {
    if (!is_open(node)) return;
    const uint32_t now = graph_.egraph.clock();
    const accy_op& op = *graph_.op(node);
    stop_if_cancelled(*op.module);
    if (suits_rules(op.results[0]) && std::all_of(op.operands, op.operands + op.operand_count, suits_rules)) {
      for (const Rulebook::Entry entry : run_.rulebook.page(op).rules) {
        if (!run_.has_room()) return;
        ++run_.report.attempts;
        matcher_.search(*entry.rule, node, [&](const accy_match& match) { return try_rule(entry, node, match); });
        if (graph_.egraph.has_atom(node)) break;
      }
    }
    if (node >= visited_at_.size()) visited_at_.resize(2 * size_t{node} + 1);
    visited_at_[node] = now;
  }

  /// Returns whether to go on to the rule's next match.
  bool try_rule(Rulebook::Entry entry, NodeId node, const accy_match& match) {
    try {
      return apply(entry, node, match);
    } catch (const Error& cause) {
      throw blamed_on(entry, *match.op, cause);
    }
  }

  bool apply(Rulebook::Entry entry, NodeId node, const accy_match& match) {
    const ParsedRule& rule = *entry.rule;
    uint32_t holds = 0;
    if (rule.guard) check(rule.guard(rule.data, &match, &holds));
    if (rule.guard && !holds) return true;

    const accy_op* mark = run_.bench.newest();
    accy_value* equal = nullptr;
    if (rule.build)
      check(rule.build(rule.data, &match, run_.bench.cursor(), &equal));
    else
      equal = matcher_.build_replacement().raw();
    if (!equal && run_.bench.newest() == mark) return true;

    const std::vector<accy_op*> built = run_.bench.built_since(mark);
    for (const accy_op* op : built) run_.built += 1 + op->operand_count / operands_per_node;
    if (run_.built > run_.node_limit()) return run_.has_room();
    if (!equal) return true;
    if (equal->type != graph_.value(node)->type)
      fail(ACCY_ERROR_INVALID_PROGRAM, "it gave ", Type(equal->type), " in place of ", Type(graph_.value(node)->type));
    for (accy_op* op : built) {
      if (op->def && !entry.plugin->is_default) verify_definition(*op);
      run_.report.nodes += graph_.add_derived(*op, node);
    }
    const NodeId other = graph_.node_of(*equal);
    if (run_.options.observe) check(run_.options.observe(run_.options.context, rule.name, match.op, equal));
    run_.report.rewrites += graph_.egraph.merge(other, node);
    return !graph_.egraph.has_atom(node);
  }

  accy_block& block_;
  Run& run_;
  BlockGraph graph_;
  Matcher matcher_;
  std::vector<uint32_t> visited_at_;  // by node; 0 for never
  std::vector<NodeId> due_;
};

accy_saturation_report saturate(accy_block& outermost, const accy_saturation_options& options) {
  const DefaultFloatMode mode;  // an embedder may call this outside any pass
  accy_module& module = *outermost.module;
  const uint64_t revision = module.revision;
  Run run(module, options);
  const auto cost_of = [&](const accy_op& op) { return run.rulebook.page(op).cost; };
  GraphContext context{view(options.constant_op), cost_of};
  // A block goes before those inside it, which then see its constants folded.
  std::vector<accy_block*> blocks{&outermost};
  for (size_t i = 0; i < blocks.size(); ++i) {
    BlockSaturation(*blocks[i], run, context).saturate();
    for (const accy_op* op = blocks[i]->first; op; op = op->next)
      blocks.insert(blocks.end(), op->blocks, op->blocks + op->block_count);
  }
  module.reported.steps += run.report.attempts;
  module.reported.workspace += run.report.workspace_bytes;
  // What came and went on the bench is work, but no change: all that is known of the module still holds.
  if (!run.report.changed) module.reported.steps += std::exchange(module.revision, revision) - revision;
  return run.report;
}

}  // namespace

constexpr accy_rewrite_api rewrite_table{
    .size = sizeof(accy_rewrite_api),
    .saturate =
        [](accy_block* block, const accy_saturation_options* options, accy_saturation_report* report) {
          const auto body = [&] {
            const accy_saturation_report whole = saturate(required(block, "the block"), widen_options(options));
            if (report) write_sized(report, whole);
          };
          return shield(body, source_of(block ? block->module : nullptr));
        },
    .rule_set = [](accy_host* host, size_t index) -> const accy_rules_def* {
      return rule_set_at(host->registry, index);
    },
};

}  // namespace accy::core
