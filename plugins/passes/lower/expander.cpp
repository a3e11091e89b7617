// Expands elements on demand, each once, with a stack of its own.
#include "expander.hpp"

#include <algorithm>

namespace accy::lower {

using loops::PointId;

void Expander::place(Value value, ArrayId array) { arrays_[value] = array; }

void Expander::end_iteration() {
  forwarded_.clear();
  elements_.clear();
}

std::optional<NodeId> Expander::known(Request request) {
  const auto [value, point] = request;
  if (const auto found = elements_.find(key(value, point)); found != elements_.end()) return found->second;
  if (const Attribute elements = constant_of(value); elements && elements.is_splat())
    return graph_.constant(value.dtype(), elements.bits());
  if (const auto found = forwarded_.find(value); found != forwarded_.end()) return found->second;
  const auto array = arrays_.find(value);
  if (array == arrays_.end()) return std::nullopt;
  const Index position = graph_.indices.flatten(graph_.indices.point(point), loops::planning_shape(value));
  if (const auto table = tables_.find(value); table != tables_.end() && position.is_constant())
    return graph_.constant(value.dtype(),
                           table->second.bits(std::clamp<int64_t>(position.offset, 0, value.type().size() - 1)));
  return elements_[key(value, point)] = graph_.load(array->second, value.dtype(), position);
}

NodeId Expander::element(Value value, PointId point) {
  pending_.push_back({value, point});
  for (;;) {
    const Request request = pending_.back();
    const auto node = known(request);
    if (!node) {
      attempt(request);
      continue;
    }
    pending_.pop_back();
    if (pending_.empty()) return *node;
  }
}

void Expander::attempt(Request request) {
  const Op op = request.value.op();
  graph_.current_location = op.location();
  if (op.code() == Code::Constant || op.code() == Code::While || op.code() == Code::Case || op.code() == Code::Dot ||
      op.code() == Code::Fusion || op.code() == Code::Other)
    op.fail("cannot stand in a fusion");
  if (op.code() == Code::Iota) {
    const Index counter = graph_.indices.point(request.point)[op.integer("dimension")];
    elements_[key(request.value, request.point)] = graph_.position(counter, request.value.dtype());
    return;
  }

  const size_t waiting = pending_.size();
  const auto read_index = [&](Value value, PointId point, loops::Range clamp) -> Index {
    if (const auto node = known({value, point})) return graph_.as_index(*node, clamp);
    pending_.push_back({value, point});
    return 0;
  };
  const std::vector<loops::Read> reads = loops::reads_of(op, request.point, graph_.indices, read_index);
  if (pending_.size() > waiting) return;

  std::vector<NodeId> elements(reads.size());
  for (size_t i = reads.size(); i-- > 0;) {
    const auto node = known({reads[i].value, reads[i].point});
    if (node) elements[i] = *node;
    if (!node) pending_.push_back({reads[i].value, reads[i].point});
  }
  if (pending_.size() > waiting) return;

  const std::vector<NodeId> results = combine(op, reads, elements);
  for (size_t i = 0; i < results.size(); ++i) elements_[key(op.result(i), request.point)] = results[i];
}

std::vector<NodeId> Expander::combine(Op op, const std::vector<loops::Read>& reads, List<NodeId> elements) {
  if (is_elementwise(op.code())) return {graph_.apply(op.code(), op.result().dtype(), elements)};
  if (op.code() == Code::Map) return call(op.block(), elements);
  const auto choose = [this](const loops::Read& read, NodeId then, NodeId otherwise) {
    return graph_.apply(Code::Select, graph_[then].dtype, {graph_.all_of(read.conditions), then, otherwise});
  };
  if (op.code() != Code::Reduce && op.code() != Code::Scatter) {
    NodeId chosen = elements.back();
    for (size_t i = reads.size() - 1; i-- > 0;) chosen = choose(reads[i], elements[i], chosen);
    return {chosen};
  }
  const size_t count = op.results().size();
  std::vector<NodeId> values(elements.begin(), elements.begin() + static_cast<ptrdiff_t>(count));
  for (size_t term = count; term < elements.size(); term += count) {
    for (size_t i = 0; i < count; ++i) values.push_back(elements[term + i]);
    const std::vector<NodeId> combined = call(op.block(), values);
    values.resize(count);
    for (size_t i = 0; i < count; ++i) values[i] = choose(reads[term], combined[i], values[i]);
  }
  return values;
}

std::vector<NodeId> Expander::call(Block body, List<NodeId> arguments) {
  std::unordered_map<Value, NodeId, HandleHash> nodes;
  for (size_t i = 0; i < arguments.size(); ++i) nodes[body.argument(i)] = arguments[i];
  std::vector<NodeId> operands;
  for (const Op op : body) {
    operands.clear();
    for (const Value operand : op.operands()) operands.push_back(nodes.at(operand));
    if (op.code() == Code::Constant) {
      nodes[op.result()] = graph_.constant(op.result().dtype(), op.attribute("value").bits());
    } else if (is_elementwise(op.code())) {
      nodes[op.result()] = graph_.apply(op.code(), op.result().dtype(), operands);
    } else if (op.code() == Code::Map) {
      nodes[op.result()] = call(op.block(), operands).front();
    } else if (op.code() != Code::Yield) {
      op.fail("cannot stand in a scalar body", ACCY_ERROR_UNSUPPORTED);
    }
  }
  return operands;
}

}  // namespace accy::lower
