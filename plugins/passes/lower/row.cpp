// The loops of a nest, and what its iterations write.
#include "row.hpp"

#include "pieces.hpp"
#include "reduce.hpp"
#include "sweep.hpp"

namespace accy::lower {
namespace {

class NestEmitter {
 public:
  NestEmitter(Frame& frame, const Nest& nest, std::optional<VectorAxis> vector)
      : frame_(frame), k_(frame.k), nest_(nest), vector_(vector) {}

  void emit(const Place& row) {
    if (!nest_.reductions.empty()) return loops(nest_.kept, row, [this](const Place& place) { reduce(place); });
    const auto iterate = [this](const Place& step) {
      in_pieces(frame_, nest_, step, [this](const Place& place) {
        Evaluator evaluator(frame_, place);
        store_all(evaluator);
        for (const Update& update : nest_.updates) apply(update, evaluator, place);
      });
    };
    // Updates must be made once. Stores guard themselves, since every thread needs their values.
    if (nest_.updates.empty() || vector_) return loops(nest_.axes(), row, iterate);
    by_one_thread([&] { loops(nest_.axes(), row, iterate); });
  }

  Terms reduce_to_lanes(const Place& row, int64_t lanes) {
    return emit_partial_reductions(frame_, nest_, *vector_, row, lanes,
                                   [this](Evaluator& evaluator) { store_all(evaluator); });
  }

  void write_totals(const Place& place, const Terms& totals) {
    const bool is_shared = !vector_ || vector_->axis.slot >= nest_.serial.front().slot;
    auto total = totals.begin();
    for (const Reduction& reduction : nest_.reductions) {
      for (const ArrayId array : reduction.arrays) {
        Evaluator evaluator(frame_, place);
        write(evaluator, array, reduction.position, *total++, is_shared);
      }
    }
  }

 private:
  void by_one_thread(Callback<void()> action) const {
    if (frame_.thread_in_row) return k_.when(equal(frame_.thread_in_row, 0), action);
    action();
  }

  void loops(List<Axis> axes, const Place& place, Callback<void(const Place&)> body) {
    if (axes.empty()) return body(place);
    const Axis axis = axes.front();
    const auto inner = [&](const Place& next) { loops(axes.subspan(1), next, body); };
    const bool is_vector = vector_ && vector_->axis.slot == axis.slot;
    const int64_t lanes = is_vector ? vector_->lanes : 1;
    if (!is_vector || !frame_.thread_in_row)
      return sweep(frame_, {axis, frame_.index(0), frame_.index(axis.extent), lanes}, place, inner);
    k_.loop(frame_.thread_in_row * lanes, frame_.index(axis.extent),
            frame_.index(lanes * frame_.schedule.threads_in_row),
            [&](Term counter) { inner(place.at(axis, counter, lanes, lanes)); });
  }

  /// `is_shared` says that all threads of the row hold this same element.
  void write(Evaluator& evaluator, ArrayId array, const Index& position, Term value, bool is_shared) {
    if (frame_.schedule.storage[array] == Storage::Registers)
      frame_.registers[{array, frame_.program.within_row(array, position).offset}] = value;
    if (!frame_.buffers[array]) return;
    const auto store = [&] { evaluator.store(array, position, value); };
    is_shared ? by_one_thread(store) : store();
  }

  void store_all(Evaluator& evaluator) {
    for (const Prefetch& ahead : frame_.schedule.prefetches)
      if (ahead.nest == &nest_) evaluator.prefetch(ahead);
    for (List<Store> rest = nest_.stores; !rest.empty();) {
      const Store& store = rest.front();
      const size_t made = evaluator.store_records(rest);
      if (made == 0) write(evaluator, store.array, store.position, evaluator.value(store.value), !vector_);
      rest = rest.subspan(std::max<size_t>(made, 1));
    }
  }

  void reduce(const Place& place) {
    write_totals(
        place, emit_reductions(frame_, nest_, vector_, place, [this](Evaluator& evaluator) { store_all(evaluator); }));
  }

  void apply(const Update& update, Evaluator& outside, const Place& place) {
    const auto write_terms = [&](Evaluator& evaluator, Term mask) {
      Terms values = evaluator.values(update.terms);
      if (!update.combiner.empty()) {
        Terms parameters;
        for (const ArrayId array : update.arrays) parameters.push_back(evaluator.load(array, update.position, mask));
        parameters.insert(parameters.end(), values.begin(), values.end());
        values = Evaluator(frame_, place, parameters).values(update.combiner);
      }
      for (size_t i = 0; i < values.size(); ++i) evaluator.store(update.arrays[i], update.position, values[i], mask);
    };
    const Term condition = outside.value(update.condition);
    if (condition.lanes() > 1) return write_terms(outside, condition);
    k_.when(condition, [&] {
      Evaluator inside(frame_, place);
      write_terms(inside, {});
    });
  }

  Frame& frame_;
  KernelBuilder& k_;
  const Nest& nest_;
  std::optional<VectorAxis> vector_;
};

/// Whether a later nest loads what this one stores to memory.
bool hands_over_memory(const Frame& frame, const Nest& nest) {
  bool found = false;
  nest.visit_writes([&](ArrayId array, const Index&) {
    found |= frame.program.arrays[array].is_read && frame.schedule.storage[array] != Storage::Registers;
  });
  return found;
}

}  // namespace

void emit_nests(Frame& frame, const Place& place, size_t first, size_t last) {
  for (size_t i = first; i < last; ++i) {
    const Nest& nest = frame.program.nests[i];
    NestEmitter(frame, nest, frame.schedule.along_rows[i]).emit(place);
    if (frame.thread_in_row && hands_over_memory(frame, nest)) frame.k.barrier();
  }
}

Terms reduce_to_lanes(Frame& frame, const Nest& nest, VectorAxis vector, const Place& row, int64_t lanes) {
  return NestEmitter(frame, nest, vector).reduce_to_lanes(row, lanes);
}

void write_totals(Frame& frame, const Nest& nest, const Place& place, const Terms& totals) {
  NestEmitter(frame, nest, std::nullopt).write_totals(place, totals);
}

}  // namespace accy::lower
