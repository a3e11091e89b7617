// The axes of a loop's tensors, and those along which no element depends on another.
#pragma once

#include <accy/ir.hpp>
#include <unordered_map>

namespace accy::merge {

/// Dimensions that operations tie to each other share a number: their axis.
using AxisId = uint32_t;

class LoopAxes {
 public:
  explicit LoopAxes(Op loop);

  /// False if the loop has an operation with an effect, or of a length that is not known here.
  bool is_understood() const { return is_understood_; }
  /// Any part of such an axis can run through all trips without the rest.
  bool is_independent(AxisId axis) const { return !is_pinned_[axis]; }

  /// Whether a value is read anew at each of its uses, which may therefore see different axes in it.
  bool is_source(Value value) const { return !values_.contains(value); }
  std::vector<AxisId> of_value(Value value) const { return axes_from(values_.at(value), value); }
  std::vector<AxisId> of_operand(Op op, size_t index) const {
    return axes_from(operands_.at(op)[index], op.operand(index));
  }

 private:
  /// A tensor's dimensions have consecutive nodes, which start at such a one.
  using Node = uint32_t;

  Node add_nodes(Value value);
  AxisId find(Node node) const;
  std::vector<AxisId> axes_from(Node first, Value value) const;
  void tie(Node a, Node b);
  void tie_all(Node a, Value b);
  void enter(Op op);
  void visit_control(Op op);
  void visit(Op op);

  Op loop_;
  bool is_understood_ = true;
  std::unordered_map<Value, Node, HandleHash> values_;
  std::unordered_map<Op, std::vector<Node>, HandleHash> operands_;
  mutable std::vector<Node> parents_;
  std::vector<bool> is_pinned_;
};

/// Whether a loop goes on while any flag holds, and leaves alone the elements whose flag does not. That is what
/// mapping a loop over a batch gives. A part of the batch may then stop when its own flags allow.
bool stops_by_element(Op loop);

}  // namespace accy::merge
