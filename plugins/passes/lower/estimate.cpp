// Prices each node by its kind and its stride, and by the loops that it cannot be hoisted out of.
#include "estimate.hpp"

#include <algorithm>
#include <bit>

#include "loops/costs.hpp"
#include "schedule.hpp"

namespace accy::lower {
namespace {

int combiner_cost(const Graph& graph, const Combiner& combiner) {
  int cost = 0;
  for (const NodeId id : graph.closure(combiner)) cost += node_cost(graph, id);
  return cost;
}

class Estimate {
 public:
  Estimate(const Program& program, const Nest& nest, std::optional<Axis> vector_axis, int64_t lanes)
      : program_(program), nest_(nest), vector_axis_(vector_axis), lanes_(lanes) {
    std::vector<Axis> axes = program.row_axes;
    std::ranges::copy(nest.axes(), std::back_inserter(axes));
    for (const Axis axis : axes) {
      const bool is_vector = vector_axis && vector_axis->slot == axis.slot;
      trips_.push_back(trips_.back() * static_cast<double>(divide_up(axis.extent, is_vector ? lanes : 1)));
    }
  }

  double total(bool is_bundled) const {
    const Graph& graph = program_.graph;
    constexpr double loop_entry = 2;
    double total = trips_.size() > 1 ? loop_entry * trips_[trips_.size() - 2] : 0;
    for (const NodeId id : nest_.nodes) {
      const bool is_load = graph[id].kind == Node::Kind::Load;
      const double cost = is_load ? access_cost(graph[id].number, graph.index_of(id)) : node_cost(graph, id);
      total += cost * trips_[std::bit_width(graph.axes(id))];
    }
    nest_.visit_writes([&](ArrayId array, const Index& position) {
      constexpr double write_penalty = 1.5;
      total += write_penalty * access_cost(array, position) * trips_[std::bit_width(graph.indices.axes(position))];
    });
    const size_t kept_depth = program_.row_axes.size() + nest_.kept.size();
    const bool folds_lanes = vector_axis_ && vector_axis_->slot >= kept_depth;
    for (const Reduction& reduction : nest_.reductions) {
      const double cost = combiner_cost(graph, reduction.combiner);
      total += cost * trips_.back();
      const int folds = is_bundled ? 2 : std::bit_width(static_cast<uint64_t>(lanes_));
      if (folds_lanes) total += (cost + 3) * folds * trips_[kept_depth];
    }
    return total;
  }

 private:
  double access_cost(ArrayId array, const Index& position) const {
    const Array& accessed = program_.arrays[array];
    const bool is_across_rows = vector_axis_ && vector_axis_->slot < program_.row_axes.size();
    if (!vector_axis_ || (is_across_rows && accessed.is_written && !accessed.is_result)) return 1;
    const auto lanes = static_cast<double>(std::min(lanes_, vector_axis_->extent));
    const auto stride = program_.stride(position, *vector_axis_);
    if (!stride) return 2 * lanes;
    return std::min(1.5 * lanes, std::max(1.0, 2.0 * static_cast<double>(std::abs(*stride)) - 1));
  }

  const Program& program_;
  const Nest& nest_;
  std::optional<Axis> vector_axis_;
  int64_t lanes_;
  std::vector<double> trips_{1};  // how often the body of the first n loops runs
};

}  // namespace

int node_cost(const Graph& graph, NodeId id) {
  const Node& node = graph[id];
  switch (node.kind) {
    case Node::Kind::Apply:
      return loops::instruction_cost(node.code, graph[node.operands[node.operand_count - 1]].dtype);
    case Node::Kind::Load: return 1;
    case Node::Kind::Position: return 2;
    default: return 0;
  }
}

int scattered_accesses(const Program& program, const Nest& nest, Axis axis) {
  int count = 0;
  const auto note = [&](ArrayId array, const Index& position) {
    const Array& accessed = program.arrays[array];
    const auto stride = program.stride(position, axis);
    const bool is_hoisted = !nest.serial.empty() && !(program.graph.indices.axes(position) & nest.serial.back().bit());
    if (is_hoisted) return;
    if (!accessed.is_written || accessed.is_result) count += !stride || std::abs(*stride) > 1 ? 1 : 0;
  };
  for (const NodeId id : nest.nodes)
    if (program.graph[id].kind == Node::Kind::Load) note(program.graph[id].number, program.graph.index_of(id));
  for (const Store& store : nest.stores) note(store.array, store.position);
  return count;
}

int iteration_cost(const Program& program, const Nest& nest, AxisSet axes) {
  int cost = static_cast<int>(nest.stores.size() + 2 * nest.updates.size());
  for (const NodeId id : nest.nodes) cost += program.graph.axes(id) & axes ? node_cost(program.graph, id) : 0;
  for (const Reduction& reduction : nest.reductions) cost += combiner_cost(program.graph, reduction.combiner);
  return cost;
}

int chain_cost(const Program& program, const Nest& nest, AxisSet axes) {
  const Graph& graph = program.graph;
  std::vector<NodeId> nodes = nest.nodes;
  std::ranges::sort(nodes);
  std::unordered_map<NodeId, int> chains;
  int longest = 0;
  for (const NodeId id : nodes) {
    if (!(graph.axes(id) & axes)) continue;
    int before = 0;
    for (size_t i = 0; i < graph[id].operand_count; ++i) before = std::max(before, chains[graph[id].operands[i]]);
    longest = std::max(longest, chains[id] = before + node_cost(graph, id));
  }
  return longest;
}

double nest_cost(const Program& program, const Nest& nest, std::optional<Axis> vector_axis, int64_t lanes,
                 bool is_bundled) {
  return Estimate(program, nest, vector_axis, lanes).total(is_bundled);
}

}  // namespace accy::lower
