// A fusion as loops: for each row, a sequence of nests. It does not yet say how they use the hardware.
#pragma once

#include "graph.hpp"

namespace accy::lower {

/// A loop. The rows' axes take the first slots; those of each nest follow them.
struct Axis {
  uint32_t slot;
  int64_t extent;

  AxisSet bit() const { return AxisSet{1} << slot; }
};

/// An operand of the fusion, or a result of one of its roots.
struct Array {
  Value value;
  DType dtype;
  int64_t size;
  bool is_written = false;
  bool is_result = false;
  bool is_read = false;  // by a load
};

struct Store {
  ArrayId array;
  Index position;
  NodeId value;
};

/// Yields a node for each accumulator. Its parameters are the accumulators, then the new terms.
using Combiner = std::vector<NodeId>;

struct Reduction {
  std::vector<ArrayId> arrays;
  Index position;
  std::vector<NodeId> terms, initial;
  /// What accumulators start from: the identity where one is known, else the initial value.
  std::vector<NodeId> neutral;
  Combiner combiner;
  bool is_commutative = true;  // known to be
  bool is_float_sum = false;
  /// The two nodes whose product is the only term, where that may be added without rounding it first.
  std::vector<NodeId> factors;
};

/// Combines terms into memory, where the condition holds. Without a combiner it overwrites.
struct Update {
  std::vector<ArrayId> arrays;
  Index position;
  NodeId condition;
  std::vector<NodeId> terms;
  Combiner combiner;
};

/// Stores and updates happen in each iteration; a reduction's results after each run of the serial axes.
struct Nest {
  std::vector<Axis> kept, serial;
  std::vector<Store> stores;
  std::vector<Reduction> reductions;
  std::vector<Update> updates;
  /// All that an iteration computes.
  std::vector<NodeId> nodes;
  /// Of an iteration, among all that the nest goes over in all rows.
  Index position;
  /// Its last kept axis is to be held in registers whole.
  bool is_tiled = false;
  /// What the marks of those names say.
  bool is_product = false, along_terms = false;

  std::vector<Axis> axes() const {
    std::vector<Axis> all = kept;
    all.insert(all.end(), serial.begin(), serial.end());
    return all;
  }
  /// Visits each position that it writes to.
  void visit_writes(Callback<void(ArrayId, const Index&)> visit) const;
};

struct Program {
  Graph graph;
  /// The fusion's operands come first, in order.
  std::vector<Array> arrays;
  /// For each of the fusion's results.
  std::vector<ArrayId> results;
  std::vector<Axis> row_axes;
  int64_t rows = 1;
  /// How often the loops around the fusion run it, as far as that is known.
  double runs = 1;
  Index row;
  std::vector<Nest> nests;

  /// The factor by which a position moves along an axis, if it does so evenly.
  std::optional<int64_t> stride(const Index& position, Axis axis) const;
  /// Whether a comparison of the counter along an axis picks what an iteration computes, as in a concatenation.
  bool picks_along(const Nest& nest, Axis axis) const;
  int64_t iterations(const Nest& nest) const {
    int64_t count = rows;
    for (const Axis axis : nest.axes()) count *= axis.extent;
    return count;
  }
  int64_t row_size(ArrayId array) const { return arrays[array].size / rows; }
  Index within_row(ArrayId array, const Index& position) const { return position - row * row_size(array); }
};

/// Chooses axes that are as long as the fusion's indices allow, and unrolls the short ones.
Program expand_fusion(Op fusion);

/// The elements of an operand that a kernel takes into its own code, or null.
Attribute small_constant(Value operand);

/// The operand whose memory a result of the fusion is written into, if there is one.
std::optional<size_t> overwritten_operand(Op fusion, size_t result);

}  // namespace accy::lower
