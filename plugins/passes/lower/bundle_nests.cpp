// Each row of a bundle leaves a vector of partial results in a queue. Combining neighbouring lanes of two such vectors
// gives one for the end of the queue, until a lane is left for each row.
#include "bundle_nests.hpp"

#include <algorithm>
#include <bit>

#include "bundle.hpp"
#include "records.hpp"
#include "reduce.hpp"
#include "row.hpp"

namespace accy::lower {
namespace {

class BundleEmitter {
 public:
  BundleEmitter(Frame& frame, const Stretch& rows, const Place& place, Term offset)
      : frame_(frame),
        k_(frame.k),
        rows_(frame.schedule.bundled_rows),
        lanes_(frame.schedule.register_lanes),
        place_(place),
        axis_(rows.cut.axis),
        begin_(rows.begin + offset),
        count_(rows.cut.length % rows_ == 0 && rows.cut.last_length() % rows_ == 0
                   ? frame.index(rows_)
                   : minimum(rows.count - offset, rows_)) {}

  void emit(size_t number) const {
    const Nest& nest = frame_.program.nests[number];
    const auto vector = frame_.schedule.along_rows[number];
    if (nest.axes().empty())
      return across([&](const Place& place, Term) { emit_nests(frame_, place, number, number + 1); });
    if (folds_rows(nest) && vector) return fold(nest, *vector);
    each([&](const Place& place, Term) { emit_nests(frame_, place, number, number + 1); });
  }

 private:
  using Body = Callback<void(const Place&, Term row)>;

  void each(Body body) const {
    k_.loop(frame_.index(0), count_, frame_.index(1), [&](Term row) { body(place_.at(axis_, begin_ + row), row); });
  }

  /// In vectors, and the rest one by one.
  void across(Body body) const {
    const Term whole = count_ & -lanes_;
    k_.loop(frame_.index(0), whole, frame_.index(lanes_),
            [&](Term row) { body(place_.at(axis_, begin_ + row, lanes_), row); });
    k_.loop(whole, count_, frame_.index(1), [&](Term row) { body(place_.at(axis_, begin_ + row), row); });
  }

  void fold(const Nest& nest, VectorAxis vector) const {
    std::vector<DType> dtypes;
    for (const Reduction& reduction : nest.reductions)
      for (const NodeId term : reduction.terms) dtypes.push_back(frame_.program.graph[term].dtype);
    const int64_t in_a_register = frame_.target.vector_bytes / byte_size(std::ranges::max(dtypes, {}, byte_size));
    const int64_t width =
        std::min({lanes_, in_a_register, static_cast<int64_t>(std::bit_ceil<uint64_t>(vector.lanes))});
    const int64_t partials = rows_ * width;
    Terms queues;
    for (const DType dtype : dtypes) queues.push_back(k_.alloc(dtype, 2 * partials));
    const auto put = [&](const Terms& values, Term index) {
      for (size_t i = 0; i < queues.size(); ++i) k_.store(values[i], queues[i], index);
    };
    const auto take = [&](Term index, int64_t lanes) {
      Terms values;
      for (const Term queue : queues) values.push_back(k_.load(queue, index, lanes));
      return values;
    };

    each([&](const Place& place, Term row) { put(reduce_to_lanes(frame_, nest, vector, place, width), row * width); });
    // Any defined value will do for the rows that a last bundle lacks.
    k_.loop(count_, frame_.index(rows_), frame_.index(1),
            [&](Term row) { put(take(frame_.index(0), width), row * width); });
    k_.loop(frame_.index(0), frame_.index(partials - rows_), frame_.index(lanes_), [&](Term done) {
      std::array<Terms, 2> sides;
      for (const Term pairs : take(done * 2, 2 * lanes_))
        for (const int side : {0, 1}) sides[side].push_back(field_of(pairs, side, 2));
      put(combine(frame_, nest, place_, sides[0], sides[1]), done + partials);
    });
    across([&](const Place& place, Term row) {
      write_totals(frame_, nest, place,
                   with_initial(frame_, nest, place, take(row + 2 * (partials - rows_), place.lanes)));
    });
  }

  Frame& frame_;
  KernelBuilder& k_;
  int64_t rows_, lanes_;
  const Place& place_;
  Axis axis_;
  Term begin_, count_;
};

}  // namespace

void emit_bundles(Frame& frame, const Stretch& rows, const Place& place, size_t first, size_t last) {
  const int64_t step = frame.schedule.bundled_rows;
  frame.k.loop(frame.index(0), rows.cut.length <= step ? frame.index(1) : rows.count, frame.index(step),
               [&](Term offset) {
                 BundleEmitter emitter(frame, rows, place, offset);
                 for (size_t i = first; i < last; ++i) emitter.emit(i);
               });
}

}  // namespace accy::lower
