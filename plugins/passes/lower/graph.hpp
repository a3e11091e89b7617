// What one iteration of a kernel computes: a graph of scalar expressions over symbolic indices.
#pragma once

#include <accy/ir.hpp>
#include <array>
#include <optional>
#include <set>
#include <unordered_map>

#include "bounds.hpp"
#include "loops/reads.hpp"

namespace accy::lower {

using loops::AxisSet;
using loops::Index;
using NodeId = uint32_t;
using ArrayId = uint32_t;

struct Node {
  enum class Kind : uint8_t {
    Constant,   // `number` holds the bits
    Position,   // the value of `index`, which fits the type
    Load,       // element `index` of the array `number`; zero, or any other, if it is out of range
    Apply,      // `code` on the operands
    Parameter,  // argument `number` of a combiner
  };

  Kind kind;
  DType dtype;
  Code code = Code::Other;
  uint64_t number = 0;
  loops::PointId index = 0;
  uint32_t operand_count = 0;
  std::array<NodeId, 3> operands = {};
  friend bool operator==(const Node&, const Node&) = default;
};

/// Makes each node once, after its inputs. Integer arithmetic on positions stays symbolic, so that
/// computed indices remain strided. Integers have bounds, which settle comparisons and narrow arithmetic.
class Graph {
 public:
  NodeId constant(DType dtype, uint64_t bits);
  NodeId position(const Index& index, DType dtype);
  NodeId load(ArrayId array, DType dtype, const Index& position);
  NodeId parameter(size_t number, DType dtype);
  NodeId apply(Code code, DType dtype, List<NodeId> operands);
  /// An i1 that is true where all conditions hold.
  NodeId all_of(List<loops::Condition> conditions);
  /// An integer node's value, clamped, as an index. If the clamp starts below 0, a negative value may go to either end.
  Index as_index(NodeId node, loops::Range clamp);

  const Node& operator[](NodeId id) const { return entries_[id].node; }
  const Index& index_of(NodeId id) const { return indices.point(entries_[id].node.index).front(); }
  /// The index that a position or an integer constant is.
  std::optional<Index> symbolic(NodeId id) const;
  bool has_load(ArrayId array, const Index& position) const { return loads_.contains({array, position}); }
  AxisSet axes(NodeId id) const { return entries_[id].axes; }
  accy_location location(NodeId id) const { return entries_[id].location; }

  /// The nodes whose values are needed directly.
  void append_inputs(NodeId id, std::vector<NodeId>& inputs) const;
  void append_inputs(const Index& index, std::vector<NodeId>& inputs) const;
  /// These and all that they need, each once.
  std::vector<NodeId> closure(std::vector<NodeId> nodes) const;

  loops::Indices indices;
  /// Of the nodes that are made from now on.
  accy_location current_location = {};

 private:
  struct Entry {
    Node node;
    AxisSet axes;
    Bounds bounds;
    accy_location location;
  };
  struct NodeHash {
    size_t operator()(const Node& node) const;
  };

  NodeId add(const Node& node);
  Bounds bounds(NodeId id) const { return entries_[id].bounds; }
  Bounds find_bounds(const Node& node) const;
  std::optional<NodeId> apply_within_bounds(const Node& node);
  std::optional<NodeId> apply_narrower(const Node& node, loops::Range result);
  std::optional<NodeId> apply_symbolically(Code code, DType dtype, List<NodeId> operands);

  std::vector<Entry> entries_;
  std::unordered_map<Node, NodeId, NodeHash> ids_;
  std::set<std::pair<ArrayId, Index>> loads_;
};

}  // namespace accy::lower
