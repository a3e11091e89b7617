// Accumulates in every lane of every thread, and then folds the lanes and the threads in a fixed order.
#include "reduce.hpp"

#include <algorithm>
#include <bit>

namespace accy::lower {
namespace {

/// A float sum starts afresh after so many terms, and a sum of such sums after so many of those,
/// which bounds its error. Up to twice as many terms are left as one block.
constexpr int64_t block_terms = 128;
constexpr int64_t block_sums = 48;

Terms pick(const std::vector<bool>& conditions, const Terms& then, Terms otherwise) {
  for (size_t i = 0; i < conditions.size(); ++i)
    if (conditions[i]) otherwise[i] = then[i];
  return otherwise;
}

/// Appends a reduction's new accumulators to `results`, which holds those of the reductions before it.
void combine_one(Frame& frame, const Place& place, const Reduction& reduction, List<Term> accumulated, List<Term> terms,
                 Terms& results) {
  Terms parameters = List<Term>(accumulated.subspan(results.size(), terms.size())).copy();
  const int64_t lanes = std::max(parameters.front().lanes(), terms.front().lanes());
  parameters.insert(parameters.end(), terms.begin(), terms.end());
  for (const Term result : Evaluator(frame, place, parameters).values(reduction.combiner))
    results.push_back(frame.k.splat(result, lanes));
}

class Reducer {
 public:
  Reducer(Frame& frame, const Nest& nest, std::optional<VectorAxis> vector, const Place& place,
          Callback<void(Evaluator&)> iterate)
      : frame_(frame), k_(frame.k), nest_(nest), place_(place), iterate_(iterate) {
    if (vector && !nest.serial.empty() && vector->axis.slot >= nest.serial.front().slot) vector_ = vector;
    Evaluator evaluator(frame, place);
    for (const Reduction& reduction : nest.reductions) {
      for (size_t i = 0; i < reduction.terms.size(); ++i) {
        neutral_.push_back(k_.splat(evaluator.value(reduction.neutral[i]), vector_ ? vector_->lanes : place.lanes));
        is_blocked_.push_back(reduction.is_float_sum);
      }
    }
  }

  Terms run() {
    Terms totals = accumulate(0, place_, neutral_);
    if (vector_) totals = fold_threads(fold_lanes(std::move(totals), 1));
    return with_initial(frame_, nest_, place_, totals);
  }

  Terms run_to(int64_t lanes) {
    Terms partials = fold_lanes(accumulate(0, place_, neutral_), lanes);
    if (const int64_t missing = lanes - partials.front().lanes(); missing > 0)
      for (size_t i = 0; i < partials.size(); ++i)
        partials[i] = k_.pack({partials[i], k_.slice(neutral_[i], 0, missing)});
    return partials;
  }

 private:
  template <class F>
  static Terms each(Terms terms, F change) {
    for (Term& term : terms) term = change(term);
    return terms;
  }

  Terms combine(const Terms& accumulated, const Terms& terms) const {
    return lower::combine(frame_, nest_, place_, accumulated, terms);
  }

  Terms add_terms(Evaluator& evaluator, const Terms& accumulated) const {
    Terms results;
    for (const Reduction& reduction : nest_.reductions) {
      if (reduction.factors.empty() || !reduction.is_float_sum) {
        combine_one(frame_, place_, reduction, accumulated, evaluator.values(reduction.terms), results);
      } else {
        const Terms factors = evaluator.values(reduction.factors);
        results.push_back(fma(factors[0], factors[1], accumulated[results.size()]));
      }
    }
    return results;
  }

  /// Changes the first `lanes` lanes of the accumulators.
  Terms change_lanes(const Terms& accumulated, int64_t lanes, Callback<Terms(const Terms&)> change) const {
    const int64_t all = accumulated.front().lanes();
    if (lanes == all) return change(accumulated);
    Terms results = change(each(accumulated, [&](Term term) { return k_.slice(term, 0, lanes); }));
    for (size_t i = 0; i < results.size(); ++i)
      results[i] = k_.pack({results[i], k_.slice(accumulated[i], lanes, all - lanes)});
    return results;
  }

  bool is_vector(Axis axis) const { return vector_ && vector_->axis.slot == axis.slot; }
  int64_t step_of(Axis axis) const { return is_vector(axis) ? vector_->lanes * frame_.schedule.threads_in_row : 1; }

  /// Runs `body` with fresh accumulators for the float sums, and adds them to the old ones.
  Terms as_block(const Terms& accumulated, Callback<Terms(const Terms&)> body) const {
    const Terms block = body(pick(is_blocked_, neutral_, accumulated));
    return pick(is_blocked_, combine(accumulated, block), block);
  }

  bool exceeds_block(int64_t terms) const { return terms > 2 * block_terms && std::ranges::count(is_blocked_, true); }

  Terms accumulate(size_t depth, const Place& place, const Terms& accumulated) const {
    if (depth == nest_.serial.size()) {
      Evaluator evaluator(frame_, place);
      iterate_(evaluator);
      return change_lanes(accumulated, place.lanes, [&](const Terms& before) { return add_terms(evaluator, before); });
    }

    int64_t terms = 1;
    for (const Axis inner : List<Axis>(nest_.serial).subspan(depth)) terms *= divide_up(inner.extent, step_of(inner));
    const Axis axis = nest_.serial[depth];
    const int64_t lanes = is_vector(axis) ? vector_->lanes : 1;
    const auto step = [&](Term counter, int64_t step_lanes, const Terms& before) {
      const auto inside = [&](const Terms& start) {
        return accumulate(depth + 1, place.at(axis, counter, step_lanes, lanes), start);
      };
      return depth + 1 < nest_.serial.size() && exceeds_block(terms) ? as_block(before, inside) : inside(before);
    };
    const int64_t whole = axis.extent - axis.extent % lanes;
    const Term begin = is_vector(axis) && frame_.thread_in_row ? frame_.thread_in_row * lanes : frame_.index(0);
    const Terms after = chain(begin, frame_.index(whole), divide_up(whole, step_of(axis)), step_of(axis), accumulated,
                              [&](Term counter, const Terms& before) { return step(counter, lanes, before); });
    return whole == axis.extent ? after : step(frame_.index(whole), axis.extent - whole, after);
  }

  /// A loop of at most `trips` steps, in blocks where that is too many.
  Terms chain(Term begin, Term end, int64_t trips, int64_t step, const Terms& accumulated,
              Callback<Terms(Term, const Terms&)> body) const {
    if (!exceeds_block(trips)) return k_.loop(begin, end, frame_.index(step), accumulated, body);
    int64_t inner_trips = block_terms;
    while (inner_trips * block_sums < trips) inner_trips *= block_sums;
    return k_.loop(begin, end, frame_.index(inner_trips * step), accumulated, [&](Term first, const Terms& before) {
      return as_block(before, [&](const Terms& start) {
        return chain(first, minimum(first + inner_trips * step, end), inner_trips, step, start, body);
      });
    });
  }

  /// Halves the vectors, whole registers first.
  Terms fold_lanes(Terms vectors, int64_t most) const {
    const int64_t piece = frame_.schedule.register_lanes;
    for (int64_t lanes = vectors.front().lanes(); lanes > most; lanes = vectors.front().lanes()) {
      const int64_t kept = lanes > piece ? divide_up(divide_up(lanes, piece), 2) * piece
                                         : static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(lanes))) / 2;
      const Terms upper = each(vectors, [&](Term term) { return k_.slice(term, kept, lanes - kept); });
      vectors = change_lanes(each(vectors, [&](Term term) { return k_.slice(term, 0, kept); }), lanes - kept,
                             [&](const Terms& lower) { return combine(lower, upper); });
    }
    return vectors;
  }

  Terms fold_threads(Terms values) const {
    const int64_t threads = frame_.schedule.threads_in_row;
    const int64_t subgroup = frame_.target.subgroup_size;
    if (threads <= subgroup || threads == 1) return butterfly(std::move(values), threads);

    // Each subgroup publishes its total, and each folds all of those.
    values = butterfly(std::move(values), subgroup);
    const int64_t subgroups = threads / subgroup;
    const Term first = frame_.row_in_block * subgroups;
    const Terms totals =
        each(values, [&](Term value) { return k_.alloc(value.dtype(), frame_.schedule.rows_in_block * subgroups); });
    k_.when(equal(frame_.thread_in_row & (subgroup - 1), 0), [&] {
      const Term own = first + (frame_.thread_in_row >> std::countr_zero(static_cast<uint64_t>(subgroup)));
      for (size_t i = 0; i < values.size(); ++i) k_.store(values[i], totals[i], own);
    });
    k_.barrier();
    values =
        each(totals, [&](Term total) { return k_.load(total, first + (frame_.thread_in_row & (subgroups - 1)), 1); });
    if (!nest_.kept.empty()) k_.barrier();  // the next result reuses the memory
    return butterfly(std::move(values), subgroups);
  }

  /// Both threads of a pair put the lower one's value first, so that they agree whatever the combiner.
  Terms butterfly(Terms values, int64_t threads) const {
    const bool commutes = std::ranges::all_of(nest_.reductions, &Reduction::is_commutative);
    for (int64_t distance = 1; distance < threads; distance *= 2) {
      Terms others = each(values, [&](Term value) { return k_.exchange(value, distance); });
      for (size_t i = 0; i < values.size() && !commutes; ++i) {
        const Term is_lower = equal(frame_.thread_in_row & distance, 0);
        others[i] = select(is_lower, others[i], std::exchange(values[i], select(is_lower, values[i], others[i])));
      }
      values = combine(values, others);
    }
    return values;
  }

  Frame& frame_;
  KernelBuilder& k_;
  const Nest& nest_;
  const Place& place_;
  Callback<void(Evaluator&)> iterate_;
  std::optional<VectorAxis> vector_;  // where it is one of the serial axes
  // One of each for every accumulator.
  Terms neutral_;
  std::vector<bool> is_blocked_;
};

}  // namespace

Terms emit_reductions(Frame& frame, const Nest& nest, std::optional<VectorAxis> vector, const Place& place,
                      Callback<void(Evaluator&)> iterate) {
  return Reducer(frame, nest, vector, place, iterate).run();
}

Terms emit_partial_reductions(Frame& frame, const Nest& nest, VectorAxis vector, const Place& place, int64_t lanes,
                              Callback<void(Evaluator&)> iterate) {
  return Reducer(frame, nest, vector, place, iterate).run_to(lanes);
}

Terms combine(Frame& frame, const Nest& nest, const Place& place, const Terms& first, const Terms& second) {
  Terms results;
  for (const Reduction& reduction : nest.reductions)
    combine_one(frame, place, reduction, first, List<Term>(second).subspan(results.size(), reduction.terms.size()),
                results);
  return results;
}

Terms with_initial(Frame& frame, const Nest& nest, const Place& place, const Terms& totals) {
  Evaluator evaluator(frame, place);
  Terms initial;
  std::vector<bool> is_needed;
  for (const Reduction& reduction : nest.reductions) {
    for (size_t i = 0; i < reduction.terms.size(); ++i) {
      initial.push_back(evaluator.value(reduction.initial[i]));
      is_needed.push_back(reduction.neutral[i] != reduction.initial[i]);
    }
  }
  return pick(is_needed, combine(frame, nest, place, initial, totals), totals);
}

}  // namespace accy::lower
