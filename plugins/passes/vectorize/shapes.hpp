// How each value varies over the lanes of a group: consecutive threads that run as one.
#pragma once

#include <accy/ir.hpp>
#include <optional>
#include <unordered_map>
#include <unordered_set>

namespace accy::vectorize {

struct Range {
  int64_t low, high;
  bool operator==(const Range&) const = default;
};

struct Shape {
  /// Whether lane l holds a base plus l * stride, wrapping in its type, if that lane is active. Only integers of 32 or
  /// 64 bits have a stride other than 0. Nothing below is known of other values.
  bool linear = false;
  int64_t stride = 0;
  int zeros = 0;                    // low bits of the base
  std::optional<Range> range = {};  // of every lane

  bool is_uniform() const { return linear && stride == 0; }
  std::optional<int64_t> constant() const {
    return range && range->low == range->high ? std::optional(range->low) : std::nullopt;
  }
  bool operator==(const Shape&) const = default;
};

/// Operations that are linear in most groups, as `i < n`, `i % width` and `max(i - 1, 0)` are, and of which that can be
/// checked at the start of a region.
struct Guesses {
  std::vector<Op> guessed;
  std::vector<Op> early;  // all that can be computed there, in order
};

/// Conditions whose truth is known.
using Facts = std::unordered_map<Value, bool, HandleHash>;

/// The shapes for one number of lanes. A value from outside the phase is uniform.
class Shapes {
 public:
  Shapes(int64_t threads, int64_t subgroup_size, int64_t lanes, Facts facts = {})
      : facts(std::move(facts)), threads_(threads), subgroup_size_(subgroup_size), lanes_(lanes) {}

  /// Finds the shapes in a region, given those of its arguments and of what is outside it.
  void analyse(Block region);
  /// Likewise, but as they are in groups for which some guesses are right.
  Guesses guess(Block region);
  void retract(const Guesses& guesses, Block region);

  Shape of(Value value) const;
  /// Whether lanes may take different ways through a loop or a branch.
  bool diverges(Op op) const;
  /// Whether the lanes go through the union of their ranges, with one index.
  bool is_overlapped(Op loop) const;
  /// Whether an `and` or a `rem` with a constant leaves nothing of its first operand's base.
  bool drops_base(Op op) const;
  bool never_wraps(const Shape& shape) const { return shape.range || stays_in_step(shape, 31); }

  const Facts facts;

 private:
  void visit(Block block);
  void visit_loop(Op op);
  void visit_branch(Op op);
  Shape infer(Op op) const;
  Shape infer_integer(Op op) const;
  std::optional<Shape> infer_from_ends(Op op, bool& is_certain) const;
  void try_guess(Op op);
  bool stays_in_step(const Shape& shape, int zeros) const;

  int64_t threads_, subgroup_size_, lanes_;
  std::unordered_map<Value, Shape, HandleHash> shapes_;
  std::unordered_set<Op, HandleHash> guessed_;
  // Of the current analysis:
  std::unordered_set<Op, HandleHash> seen_;
  std::unordered_set<Value, HandleHash> late_;  // not known at the start of the region
  Guesses* guesses_ = nullptr;
};

}  // namespace accy::vectorize
