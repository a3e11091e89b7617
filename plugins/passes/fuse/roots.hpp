// Chooses a block's roots: the operations whose results are computed whole. All others are computed
// where a root reads them.
#pragma once

#include <optional>

#include "loops/reads.hpp"
#include "tuning.hpp"

namespace accy::fuse {

/// A read of a value that is not computed on the spot, as seen from a root's own loops.
struct Input {
  Value value;
  /// Row-major. Absent where the value is taken whole.
  std::optional<loops::Index> position;
  /// The number of the root that computes it, if one in this block does.
  std::optional<size_t> producer = {};
};

struct Root {
  Op op;
  /// Absent for an operation that stays outside all fusions, such as a loop.
  std::optional<loops::Domain> domain;
  /// Of an iteration: among those of the kept axes, and among the elements that it goes over.
  loops::Index result_position, position;
  std::vector<Op> inlined;
  std::vector<Input> inputs;
  int instructions = 1;     // of an iteration
  bool is_exposed = false;  // to an operation outside all fusions

  int64_t iterations() const { return product(domain->kept) * product(domain->serial); }
  double work() const { return static_cast<double>(iterations()) * instructions; }
};

struct Roots {
  /// Whether the place that the root reads moves with each of its axes, and no data decides it.
  bool streams(const Root& root, const Input& input) const;

  loops::Indices indices;
  std::vector<Root> all;  // in the block's order
};

/// A constant that is copied into each fusion that uses it.
inline bool is_splat_constant(Value value) {
  const Attribute elements = constant_of(value);
  return elements && elements.is_splat() && !value.op().find(loops::marks::unread);
}

inline constexpr int64_t most_fields = 16;

/// Whether the parts of a concatenation are the few fields of records, which an iteration writes together.
inline bool makes_records(Op op) {
  return op.code() == Code::Concatenate && product(op.result().shape().subspan(op.integer("dimension"))) <= most_fields;
}

/// The regions of the block's loops and cases must be fused already.
Roots find_roots(Block block, const Tuning& tuning);

}  // namespace accy::fuse
