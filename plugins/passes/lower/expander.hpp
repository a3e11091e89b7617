// Turns elements of the tensors in a fusion's body into nodes.
#pragma once

#include "graph.hpp"

namespace accy::lower {

class Expander {
 public:
  explicit Expander(Graph& graph) : graph_(graph) {}

  /// From now on, the value is loaded rather than computed.
  void place(Value value, ArrayId array);
  /// Its elements at constant positions are then constants.
  void know(Value value, Attribute elements) { tables_[value] = elements; }
  /// While an iteration is built, a root of its own nest is only ever read where it was just computed.
  void forward(Value value, NodeId node) { forwarded_[value] = node; }
  void end_iteration();

  NodeId element(Value value, loops::PointId point);
  Index index(Value value, loops::PointId point, loops::Range clamp) {
    return graph_.as_index(element(value, point), clamp);
  }
  /// What a body of rank-0 tensors yields for these arguments.
  std::vector<NodeId> call(Block body, List<NodeId> arguments);

 private:
  struct Request {
    Value value;
    loops::PointId point;
  };

  std::optional<NodeId> known(Request request);
  /// Builds the results' elements, or adds what they still need to the pending requests.
  void attempt(Request request);
  std::vector<NodeId> combine(Op op, const std::vector<loops::Read>& reads, List<NodeId> elements);
  static uint64_t key(Value value, loops::PointId point) { return uint64_t{value.id()} << 32 | point; }

  Graph& graph_;
  std::unordered_map<Value, ArrayId, HandleHash> arrays_;
  std::unordered_map<Value, Attribute, HandleHash> tables_;
  std::unordered_map<Value, NodeId, HandleHash> forwarded_;
  std::unordered_map<uint64_t, NodeId> elements_;
  std::vector<Request> pending_;
};

}  // namespace accy::lower
