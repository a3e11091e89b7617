// Builds the code of a group: consecutive threads that run as the lanes of vectors.
#pragma once

#include <accy/plugin.h>

#include <map>

#include "kernel_builder/kernel_builder.hpp"
#include "shapes.hpp"

namespace accy::vectorize {

/// What the groups of one kernel have in common.
struct Output {
  KernelBuilder& k;
  const accy_target& target;
  int64_t threads;
  /// A linear value is held as its base, and any other as a vector.
  std::unordered_map<Value, Term, HandleHash> terms = {};
  std::map<std::pair<DType, size_t>, Term> tables = {};
};

/// The lanes that are active.
struct Mask {
  Term lanes = {};  // null if all are
  bool may_be_empty = false;
};

/// Builds a block from split_into_phases, and returns what it yields.
Terms build_block(Output& output, Block block);

class Group {
 public:
  /// `first_thread` is a multiple of `lanes`.
  Group(Output& output, int64_t lanes, Term first_thread, const Facts& facts);

  /// Builds a phase for any group, even one that reaches past the block's last thread.
  void build_general(Block phase);
  /// Builds a phase for the groups that are whole and for which the guesses are right, and `otherwise` for the rest.
  void build_likely(Block phase, Callback<void()> otherwise);

 private:
  /// That a vector has the lanes of another wherever the mask that it was made under is false.
  struct Merged {
    Value old;
    size_t time;
  };

  // group.cpp
  Term term(Value value) const { return output_.terms.at(value); }
  void define(Value value, Term term) { output_.terms[value] = term; }
  void define(Values values, const Terms& terms);
  Term vector(Value value);
  /// The values, each held as its counterpart in `like` is.
  Terms held_like(Values values, Values like);
  Term none() { return k_.bits(DType::I1, 0, lanes_); }
  Term lanes_of(const Mask& mask) { return mask.lanes ? mask.lanes : ~none(); }
  /// Combines the lanes within each run of so many, in all of them.
  Term across(Code code, Term vector, int64_t run);
  Term exchange(Term vector, int64_t mask);
  void build(Block block, const Mask& mask);
  Term compute(Op op);
  Term check(const Guesses& guesses);
  Term is_right(Op guessed);
  Terms with_guesses(Block region, Term is_whole, Callback<Terms()> likely, Callback<Terms()> otherwise);

  // divergence.cpp
  Term merge(Term mask, Term fresh, Term old, size_t since);
  Terms branch(Op op, const Mask& mask);
  Terms divergent_branch(Op op, const Mask& mask);
  Terms loop(Op op, const Mask& mask);
  Terms trip(Op op, const Mask& mask, const Terms& carried);
  Terms counted_trips(Op op, const Mask& mask, Term begin, Term end, const Terms& initial);
  Terms masked_trip(Op op, Term active, const Terms& state);
  Terms masked_loop(Op op, const Mask& mask, Terms initial);
  Terms overlapped_loop(Op op, const Mask& mask, const Terms& initial);

  // effects.cpp
  Terms effect(Op op, const Mask& mask);
  Access access(Op op, size_t buffer_position, const Mask& mask, Term& index);
  Term load(Op op, const Mask& mask);
  void store(Op op, const Mask& mask);
  Term spill(Term vector, size_t role);
  Terms lane_by_lane(Op op, const Mask& mask);
  Term read_lane(Op op);
  Term ballot(Op op);

  Output& output_;
  KernelBuilder& k_;
  int64_t lanes_;
  Term first_thread_;
  Shapes shapes_;
  int versions_left_ = 0;  // how many loops in each other may still be built twice
  std::unordered_map<Value, Merged, HandleHash> merged_;
  size_t time_ = 0;
};

}  // namespace accy::vectorize
