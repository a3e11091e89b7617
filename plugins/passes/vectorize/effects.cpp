// Memory, atomic operations and subgroup operations. An inactive lane has no effect.
#include <algorithm>

#include "control.hpp"
#include "costs.hpp"
#include "group.hpp"

namespace accy::vectorize {

Terms Group::effect(Op op, const Mask& mask) {
  if (is_atomic(op)) return lane_by_lane(op, mask);
  switch (op.code()) {
    case Code::Load: return {load(op, mask)};
    case Code::Store: store(op, mask); return {};
    case Code::Prefetch: {
      const Term index = term(op.operand(1));
      for (int64_t lane = 0; lane < index.lanes(); ++lane) k_.prefetch(term(op.operand(0)), k_.extract(index, lane));
      return {};
    }
    case Code::Exchange:
      if (shapes_.of(op.result()).linear) return {term(op.operand(0))};
      return {exchange(vector(op.operand(0)), op.integer("mask"))};
    case Code::ReadLane: return {read_lane(op)};
    case Code::Ballot: return {ballot(op)};
    case Code::Fence:
    case Code::Pause: return k_.remake(op, {});
    default: op.fail("cannot stand in a kernel whose threads become lanes", ACCY_ERROR_UNSUPPORTED);
  }
}

/// How the lanes reach the elements of a load or a store.
Access Group::access(Op op, size_t buffer_position, const Mask& mask, Term& index) {
  const Values operands = op.operands().subspan(buffer_position);
  const Shape shape = shapes_.of(operands[1]);
  Access access{.mask = lanes_of(mask), .stride = shape.linear ? shape.stride : 1};
  if (operands.size() > 2) access.mask = access.mask & vector(operands[2]);
  index = term(operands[1]);
  // Lanes are reached without wrapping. An active lane's index is not negative, so the least cannot have wrapped.
  if (access.stride < 0) {
    const int64_t span = access.stride * (lanes_ - 1);
    index = convert(index + span, DType::I64) - span;
  }
  return access;
}

Term Group::load(Op op, const Mask& mask) {
  const Term buffer = term(op.operand(0));
  Term index;
  const Access lanes = access(op, 0, mask, index);
  if (lanes.stride != 0) return k_.load(buffer, index, lanes_, lanes);
  const bool is_certain = !mask.may_be_empty && op.operands().size() == 2;
  const Term element = k_.load(buffer, index, 1, {.mask = is_certain ? Term{} : k_.any(lanes.mask)});
  if (shapes_.of(op.result()).linear) return element;
  return select(lanes.mask, element, 0);
}

void Group::store(Op op, const Mask& mask) {
  const Term buffer = term(op.operand(1));
  Term index;
  const Access lanes = access(op, 1, mask, index);
  const Value value = op.operand(0);
  const bool is_certain = !mask.may_be_empty && op.operands().size() == 3;
  if (lanes.stride == 0 && is_certain && (shapes_.of(value).is_uniform() || !mask.lanes))
    return k_.store(k_.extract(vector(value), lanes_ - 1), buffer, index);
  k_.store(vector(value), buffer, index, lanes);
}

/// Puts a vector in scratch memory, where a number can pick its lanes. Those that are needed at once differ in `role`.
Term Group::spill(Term vector, size_t role) {
  Term& memory = output_.tables[{vector.dtype(), role}];
  if (!memory) memory = k_.alloc(vector.dtype(), most_subgroups_in_group * output_.target.subgroup_size);
  k_.store(vector, memory, k_.number(DType::I32, 0));
  return memory;
}

Terms Group::lane_by_lane(Op op, const Mask& mask) {
  const Values operands = op.operands();
  const auto number = [&](int64_t value) { return k_.number(DType::I32, value); };
  const bool is_unrolled = !mask.lanes && is_cheap_atomic(op);
  Terms held;
  for (size_t i = 0; i < operands.size(); ++i)
    held.push_back(is_unrolled || shapes_.of(operands[i]).linear ? term(operands[i]) : spill(vector(operands[i]), i));
  const Term active = mask.lanes ? spill(select(mask.lanes, number(-1), 0), operands.size()) : Term{};
  const bool is_used = !op.results().empty() && op.result().use_count() > 0;
  const Term results = is_used ? spill(k_.bits(op.result().dtype(), 0, lanes_), operands.size() + 1) : Term{};

  const auto run = [&](Term lane) {
    k_.when(active ? k_.load(active, lane, 1) < 0 : k_.bits(DType::I1, 1), [&] {
      Terms own = held;
      for (size_t i = 0; i < operands.size(); ++i) {
        const Shape shape = shapes_.of(operands[i]);
        if (!shape.linear)
          own[i] = is_unrolled ? k_.extract(held[i], static_cast<int64_t>(lane.constant_bits().value_or(0)))
                               : k_.load(held[i], lane, 1);
        if (shape.stride != 0) own[i] = held[i] + convert(lane, held[i].dtype()) * shape.stride;
      }
      const Terms old = k_.remake(op, own);
      if (is_used) k_.store(old[0], results, lane);
    });
  };
  if (is_unrolled) {
    for (int64_t lane = 0; lane < lanes_; ++lane) run(number(lane));
  } else {
    k_.loop(number(0), number(lanes_), number(1), run);
  }
  if (op.results().empty()) return {};
  return {is_used ? k_.load(results, number(0), lanes_) : k_.bits(op.result().dtype(), 0, lanes_)};
}

Term Group::read_lane(Op op) {
  if (shapes_.of(op.operand(0)).is_uniform()) return term(op.operand(0));
  const int64_t last = output_.target.subgroup_size - 1;
  const Term values = vector(op.operand(0));
  Term source = term(op.operand(1)) & last;
  if (!shapes_.of(op.result()).linear) source = (vector(op.operand(1)) & last) + (k_.ramp(DType::I32, lanes_) & ~last);
  if (const Attribute known = constant_of(source.value)) {
    std::vector<int64_t> picks(source.lanes());
    for (size_t lane = 0; lane < picks.size(); ++lane) picks[lane] = static_cast<int64_t>(known.bits(lane));
    return k_.shuffle(values, values, picks);
  }
  return k_.load(spill(values, 0), source, source.lanes());
}

Term Group::ballot(Op op) {
  const int64_t size = output_.target.subgroup_size;
  const Term own_bit = k_.bits(DType::U32, 1) << (k_.ramp(DType::U32, lanes_) & (size - 1));
  const Term bits = across(Code::Or, select(vector(op.operand(0)), own_bit, 0), size);
  return convert(shapes_.of(op.result()).linear ? k_.extract(bits, 0) : bits, DType::U64);
}

}  // namespace accy::vectorize
