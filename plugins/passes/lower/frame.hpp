// What all parts of one kernel share while it is emitted, and where in its loops the emission stands.
#pragma once

#include "kernel_builder/kernel_builder.hpp"
#include "schedule.hpp"

namespace accy::lower {

struct Frame {
  KernelBuilder& k;
  const Program& program;
  const Schedule& schedule;
  const accy_target& target;
  DType index_type;

  /// For each array, its argument or its scratch memory, where it has one.
  std::vector<Term> buffers = {};
  /// The elements of the current row of the arrays that live in registers.
  std::map<std::pair<ArrayId, int64_t>, Term> registers = {};
  /// Where threads share a row: this thread's number among them, and the row's in the block.
  Term thread_in_row = {}, row_in_block = {};
  /// Where a block has a box of rows: the value of Box::row at its corner.
  Term first_row = {};

  Term index(int64_t value) const { return k.number(index_type, value); }
};

/// The loop counters of an iteration, or of several neighbouring ones along one axis.
struct Place {
  struct Counter {
    Term value;
    int64_t multiple = 1;  // of which the value is known to be one
    /// Where all lanes are known to lie in a part of the axis.
    std::optional<loops::Range> range = {};
  };

  /// The same place, inside one more loop.
  Place at(Axis axis, Term counter, int64_t step_lanes = 1, int64_t multiple = 1) const {
    Place inner = *this;
    if (inner.counters.size() <= axis.slot) inner.counters.resize(axis.slot + 1);
    inner.counters[axis.slot] = {counter, multiple};
    if (step_lanes > 1) {
      inner.vector_axis = axis.bit();
      inner.lanes = step_lanes;
    }
    return inner;
  }

  std::vector<Counter> counters;  // by slot
  AxisSet vector_axis = 0;
  int64_t lanes = 1;
  /// Loads whose values the loops around provide.
  std::vector<std::pair<NodeId, Term>> given;
};

}  // namespace accy::lower
