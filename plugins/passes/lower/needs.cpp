// Looks in each reader for a comparison of counters that stands between it and all its loads of the results.
#include "needs.hpp"

#include <algorithm>
#include <unordered_set>

#include "pieces.hpp"

namespace accy::lower {
namespace {

/// The operand of the selects on a condition that it chooses: 1 where it holds, and 2 where it does not.
struct Arm {
  NodeId condition;
  size_t operand;
};

/// Whether a nest needs the load even where that arm is not chosen.
bool needs_outside(const Graph& graph, const Nest& nest, NodeId load, Arm arm) {
  std::vector<NodeId> pending;
  for (const Store& store : nest.stores) pending.push_back(store.value);
  for (const Reduction& reduction : nest.reductions)
    for (const auto* nodes : {&reduction.terms, &reduction.factors, &reduction.initial})
      pending.insert(pending.end(), nodes->begin(), nodes->end());
  std::unordered_set<NodeId> seen;
  while (!pending.empty()) {
    const NodeId id = pending.back();
    pending.pop_back();
    if (!seen.insert(id).second) continue;
    const Node& node = graph[id];
    const bool has_arm = node.code == Code::Select && node.operands[0] == arm.condition;
    has_arm ? pending.push_back(node.operands[3 - arm.operand]) : graph.append_inputs(id, pending);
  }
  return seen.contains(load);
}

/// Indices that are all at least 0 where the arm is chosen.
std::vector<Index> bounds_of_arm(const Graph& graph, Arm arm) {
  const Node& node = graph[arm.condition];
  std::vector<NodeId> comparisons{arm.condition};
  if (node.code == Code::And && arm.operand == 1) comparisons = {node.operands[0], node.operands[1]};
  std::vector<Index> bounds;
  for (const NodeId comparison : comparisons) {
    const Code code = graph[comparison].code;
    const auto difference = code == Code::Le || code == Code::Lt ? difference_of(graph, comparison) : std::nullopt;
    if (!difference) continue;
    const Index where_true = *difference - (code == Code::Lt ? 1 : 0);
    bounds.push_back(arm.operand == 1 ? where_true : Index(-1) - where_true);
  }
  return bounds;
}

/// Restates a reader's index in the counters of the reduction, where it depends only on the row and the place in it.
std::optional<Index> for_reduction(const Program& program, const Index& index, NodeId load,
                                   const Reduction& reduction) {
  const ArrayId array = reduction.arrays.front();
  const Index read = program.within_row(array, program.graph.index_of(load));
  const int64_t factor =
      read.is_constant() ? 0 : index.factor_of(read.summands.front().atom) / read.summands.front().factor;
  const Index of_row = index - read * factor;
  const Index restated = of_row + program.within_row(array, reduction.position) * factor;
  const auto is_counter = [&](const Index::Summand& summand) {
    return program.graph.indices.atom(summand.atom).kind == loops::Atom::Kind::Axis;
  };
  if (program.graph.indices.axes(of_row) >> program.row_axes.size() != 0) return std::nullopt;
  return std::ranges::all_of(restated.summands, is_counter) ? std::optional(restated) : std::nullopt;
}

std::optional<Index> where_loaded(const Program& program, const Nest& nest, NodeId load, const Reduction& reduction) {
  const Graph& graph = program.graph;
  // The bound keeps the search linear in the nest's length.
  int tries = 8;
  for (const NodeId id : nest.nodes) {
    if (graph[id].code != Code::Select) continue;
    for (const Arm arm : {Arm{graph[id].operands[0], 1}, Arm{graph[id].operands[0], 2}}) {
      for (const Index& bound : bounds_of_arm(graph, arm)) {
        if (tries-- == 0) return std::nullopt;
        const auto restated = for_reduction(program, bound, load, reduction);
        if (restated && !needs_outside(graph, nest, load, arm)) return restated;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Index> where_needed(const Program& program, const Reduction& reduction) {
  const ArrayId array = reduction.arrays.front();
  if (program.arrays[array].is_result) return std::nullopt;
  std::optional<Index> common;
  for (const Nest& nest : program.nests) {
    for (const NodeId id : nest.nodes) {
      if (program.graph[id].kind != Node::Kind::Load || program.graph[id].number != array) continue;
      const auto found = where_loaded(program, nest, id, reduction);
      if (!found || (common && common != found)) return std::nullopt;
      common = found;
    }
  }
  return common;
}

}  // namespace accy::lower
