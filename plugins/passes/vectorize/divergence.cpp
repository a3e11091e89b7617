// Branches and loops. Where lanes may part, a group goes every way that one of them does, under a mask.
#include <algorithm>

#include "control.hpp"
#include "costs.hpp"
#include "group.hpp"

namespace accy::vectorize {
namespace {

Terms first_of(const Terms& terms, size_t count) { return List<Term>(terms.data(), count).copy(); }

Terms joined(Terms front, const Terms& back) {
  front.insert(front.end(), back.begin(), back.end());
  return front;
}

bool only_yields(Block block) { return block.first() == block.last(); }

}  // namespace

/// `fresh` where the mask is true, else `old`. All that was merged after the time `since` had a part of that mask, so
/// a value that a branch inside has left alone needs no second select.
Term Group::merge(Term mask, Term fresh, Term old, size_t since) {
  constexpr int longest_chain = 16;
  Value source = fresh.value;
  for (int step = 0; step < longest_chain && source != old.value; ++step) {
    const auto found = merged_.find(source);
    if (found == merged_.end() || found->second.time <= since) break;
    source = found->second.old;
  }
  return source == old.value ? fresh : select(mask, fresh, old);
}

Terms Group::branch(Op op, const Mask& mask) {
  if (shapes_.diverges(op)) return divergent_branch(op, mask);
  const auto side = [&](size_t index) {
    build(op.block(index), mask);
    return held_like(op.block(index).yielded(), op.results());
  };
  return k_.branch(term(op.operand(0)), [&] { return side(0); }, [&] { return side(1); });
}

Terms Group::divergent_branch(Op op, const Mask& mask) {
  const Term condition = term(op.operand(0));
  const auto yielded = [&](size_t side) { return held_like(op.block(side).yielded(), op.results()); };
  // A side that only yields goes first, and the other changes its lanes.
  const size_t first = only_yields(op.block(1)) ? 1 : 0;
  Terms results;
  for (const Value result : op.results())
    results.push_back(k_.bits(result.dtype(), 0, shapes_.of(result).linear ? 1 : lanes_));

  for (const size_t side : {first, 1 - first}) {
    const Term taken = lanes_of(mask) & (side == 0 ? condition : ~condition);
    if (taken.constant_bits() == 0U && !only_yields(op.block(side))) continue;
    const auto run = [&](bool may_be_empty) {
      const size_t start = time_;
      build(op.block(side), {taken.constant_bits() ? Term{} : taken, may_be_empty});
      Terms values = yielded(side);
      for (size_t i = 0; i < values.size() && side != first; ++i)
        if (values[i].lanes() > 1) values[i] = merge(taken, values[i], results[i], start);
      return values;
    };
    Terms values = is_worth_skipping(op.block(side), shapes_)
                       ? k_.branch(
                             k_.any(taken), [&] { return run(false); }, [&] { return results; })
                       : run(true);
    for (size_t i = 0; i < values.size(); ++i) {
      // Both sides yield the same value there, from outside.
      if (values[i].lanes() == 1) values[i] = term(op.block(0).yielded()[i]);
      if (side != first) merged_[values[i].value] = {results[i].value, ++time_};
    }
    results = values;
  }
  return results;
}

/// Returns the next carried values, after the condition if there is one.
Terms Group::trip(Op op, const Mask& mask, const Terms& carried) {
  const Carried values(op);
  define(values.current, carried);
  const bool divergent = shapes_.diverges(op);
  const auto body = [&] {
    build(op.block(), mask);
    Terms next = held_like(values.next, values.current);
    if (values.counted) return next;
    const Value goes_on = deciders_of(op)[0];
    return joined({divergent ? vector(goes_on) : k_.extract(term(goes_on), 0)}, next);
  };
  if (mask.lanes || versions_left_ == 0) return body();
  return with_guesses(op.block(), k_.bits(DType::I1, 1), body, body);
}

/// The trips that all active lanes make.
Terms Group::counted_trips(Op op, const Mask& mask, Term begin, Term end, const Terms& initial) {
  const Term step = term(op.operand(2));
  const auto body = [&](Term index, const Terms& carried) {
    define(op.block().argument(0), index);
    return trip(op, mask, carried);
  };
  const auto trips = unrolled_trips(op, shapes_);
  if (!trips) return k_.loop(begin, end, step, initial, body);
  Terms carried = initial;
  for (int64_t number = 0; number < *trips; ++number) carried = body(begin + step * number, carried);
  return carried;
}

Terms Group::loop(Op op, const Mask& mask) {
  const Carried carried(op);
  const Terms initial = held_like(carried.initial, carried.current);
  if (shapes_.is_overlapped(op)) return overlapped_loop(op, mask, initial);
  if (shapes_.diverges(op)) return masked_loop(op, mask, initial);
  if (carried.counted) return counted_trips(op, mask, term(op.operand(0)), term(op.operand(1)), initial);
  return k_.repeat(initial, [&](const Terms& current) { return trip(op, mask, current); });
}

/// One trip of the active lanes. The state is the carried values, and then a vector for each that is linear: what the
/// lanes that have left had of it. Returns the next state, after the condition if there is one.
Terms Group::masked_trip(Op op, Term active, const Terms& state) {
  const Carried carried(op);
  const size_t start = time_;
  Terms next = trip(op, {active}, first_of(state, carried.size()));
  const size_t offset = carried.counted ? 0 : 1;
  for (size_t i = 0; i < carried.size(); ++i) {
    // A lane that has left for good may hold anything, unless that is a result.
    const bool matters = op.result(i).use_count() > 0 || shapes_.is_overlapped(op);
    if (!shapes_.of(carried.current[i]).linear) {
      if (matters) next[offset + i] = merge(active, next[offset + i], state[i], start);
    } else if (matters) {
      next.push_back(select(active, vector(carried.next[i]), state[next.size() - offset]));
    }
  }
  return next;
}

Terms Group::masked_loop(Op op, const Mask& mask, Terms initial) {
  const Carried carried(op);
  Term active = lanes_of(mask);
  Term index;
  const Value counter = carried.counted ? op.block().argument(0) : Value();
  const auto is_before_end = [&](Term held) {
    define(counter, held);
    return vector(counter) < vector(op.operand(1));
  };
  const int versions = versions_left_;
  if (carried.counted) {
    index = held_like({op.operand(0)}, {counter})[0];
    const Shape shape = shapes_.of(counter);
    if (!mask.lanes && versions > 0 && shape.linear && shape.stride > 0 && shapes_.of(op.operand(1)).is_uniform()) {
      // While the last lane is in range, all are.
      const int64_t span = shape.stride * (lanes_ - 1);
      const uint64_t least = ~(all_bits(index.dtype()) >> 1);
      const Term end = maximum(term(op.operand(1)), least + span) - span;
      const Term step = term(op.operand(2));
      --versions_left_;
      initial.push_back(index);
      initial = k_.loop(index, end, step, initial, [&](Term base, const Terms& current) {
        define(counter, base);
        return joined(trip(op, {}, current), {base + step});
      });
      versions_left_ = versions;
      index = initial.back();
      initial.pop_back();
    }
    active = active & is_before_end(index);
  }

  define(carried.current, initial);
  std::vector<size_t> result_positions;
  for (size_t i = 0; i < carried.size(); ++i) {
    const bool is_kept_apart = shapes_.of(carried.current[i]).linear && op.result(i).use_count() > 0;
    result_positions.push_back(is_kept_apart ? initial.size() : i);
    if (is_kept_apart) initial.push_back(vector(carried.current[i]));
  }
  const size_t size = initial.size();
  const auto body = [&](const Terms& state) {
    const Term lanes = state[size];
    if (!carried.counted) {
      Terms next = masked_trip(op, lanes, state);
      const Term remaining = lanes & next[0];
      next[0] = k_.any(remaining);
      return joined(next, {remaining});
    }
    define(counter, state.back());
    const Terms next = masked_trip(op, lanes, state);
    const Term stepped = state.back() + (index.lanes() > 1 ? vector(op.operand(2)) : term(op.operand(2)));
    const Term remaining = lanes & is_before_end(stepped);
    return joined(joined({k_.any(remaining)}, next), {remaining, stepped});
  };
  const auto run = [&] {
    return first_of(k_.repeat(joined(initial, carried.counted ? Terms{active, index} : Terms{active}), body), size);
  };
  const Terms last = carried.counted ? k_.branch(k_.any(active), run, [&] { return initial; }) : run();
  Terms results;
  for (const size_t position : result_positions) results.push_back(k_.splat(last[position], lanes_));
  return results;
}

// One index rises through the union of the lanes' ranges. A batch takes the range that comes next, and all that touch
// it. So every trip has an active lane, and its loads at that index need no mask.
Terms Group::overlapped_loop(Op op, const Mask& mask, const Terms& initial) {
  const Term begin = vector(op.operand(0));
  const Term end = vector(op.operand(1));
  const DType dtype = begin.dtype();
  const Term greatest = k_.bits(dtype, all_bits(dtype) >> 1);
  const Term least = ~greatest;
  const Term has_trips = lanes_of(mask) & (begin < end);
  // Counted from the least integer at a lane's begin, its range takes one signed comparison.
  const Term limit = select(has_trips, end - begin + least, least);
  const size_t size = initial.size();

  const auto step = [&](Term index, const Terms& state) {
    const Term count = state[size];
    define(op.block().argument(0), index);
    return joined(masked_trip(op, count < limit, state), {count + 1});
  };
  const auto batch = [&](const Terms& state) {
    const Term next = state[size];
    const Term pending = has_trips & (next < end);
    const auto reach = [&](Term from) {
      return across(Code::Max, select(pending & (next <= from), end, least), lanes_);
    };
    const Term start = across(Code::Min, select(pending, next, greatest), lanes_);
    const Term stop = reach(reach(start));
    const Terms last = k_.loop(k_.extract(start, 0), k_.extract(stop, 0), k_.number(dtype, 1),
                               joined(first_of(state, size), {start + (least - begin)}), step);
    return joined(joined({k_.any(has_trips & (stop < end))}, first_of(last, size)), {maximum(next, stop)});
  };
  const auto run = [&] { return first_of(k_.repeat(joined(initial, {begin}), batch), size); };
  const Terms results = k_.branch(k_.any(has_trips), run, [&] { return initial; });
  for (size_t i = 0; i < size; ++i) merged_[results[i].value] = {initial[i].value, ++time_};
  return results;
}

}  // namespace accy::vectorize
