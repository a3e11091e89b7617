// The parallel forms of a scatter, in tensor operations. Which terms meet first depends on the shapes and the
// indices alone, so every run gives the same bits.
#include <algorithm>

#include "common/rounding.hpp"
#include "loops/monoid.hpp"
#include "windows.hpp"

namespace accy::scatter {
namespace {

Value number(const Builder& at, Type type, int64_t value) {
  return at.constant(at.splat(type, static_cast<uint64_t>(value) & all_bits(type.dtype())));
}

/// In every element of a tensor of this shape.
Value identity(const Builder& at, Code combiner, DType dtype, Ints shape = {}) {
  return at.constant(at.splat(at.tensor(dtype, shape), loops::identity_of(combiner, dtype).value_or(0)));
}

/// A region on rank-0 tensors of these element types.
Block scalar_body(const Builder& at, List<DType> dtypes, Callback<std::vector<Value>(const Builder&, Values)> build) {
  std::vector<Type> types;
  for (const DType dtype : dtypes) types.push_back(at.tensor(dtype, {}));
  const Block body = at.block(types);
  const Builder inside(body, at.location);
  inside.yield(build(inside, body.arguments()));
  return body;
}

class Sorter {
 public:
  explicit Sorter(const Windows& windows)
      : windows_(windows), at_(windows.at), along_(windows.list_dimension()), list_(windows.shape({windows.windows})) {}

  std::vector<Value> run() {
    const Value indices = at_.convert(windows_.indices, DType::I64);
    const Value keys = sort(keys_of(indices));
    const Value zero = number(at_, at_.tensor(keys.dtype(), {}), 0);
    const Value starts_run = at_.apply(Code::Ne, {keys, windows_.pad(keys, zero, 1, -1)});
    const Value ends_run = at_.apply(Code::Ne, {keys, windows_.pad(keys, zero, -1, 1)});

    const std::vector<Code> combiners = combiners_of(windows_.op);
    std::vector<Value> totals;
    for (const Value update : windows_.updates) {
      const Code combiner = combiners[totals.size()];
      totals.push_back(combiner == Code::Other ? sorted(update) : scan_runs(combiner, starts_run, sorted(update)));
    }
    const Value last_ones =
        at_.apply(Code::Select, {spread(ends_run, indices), sorted(indices), number(at_, indices.type(), -1)});
    return windows_.scatter_into(windows_.op.operands().first(totals.size()), last_ones, totals, true).copy();
  }

 private:
  Value spread(Value list, Value like) const { return at_.broadcast(list, like.shape(), counting(along_ + 1)); }

  /// The starts, numbered from 1. Windows that are dropped get 0.
  Value keys_of(Value indices) const {
    const Type type = at_.tensor(DType::U64, list_);
    Value key = number(at_, type, 0);
    Value is_inside = number(at_, at_.tensor(DType::I1, list_), 1);
    for (int64_t i = 0; i < std::ssize(windows_.starts); ++i) {
      Shape first(list_.size());
      first.push_back(i);
      const Value slice = at_.slice(indices, first, windows_.shape({windows_.windows, i + 1}), Shape(first.size(), 1));
      const Value start = at_.bitcast(at_.reshape(slice, list_), DType::U64);
      const Value count = number(at_, type, windows_.starts[i]);
      is_inside = at_.apply(Code::And, {is_inside, at_.apply(Code::Lt, {start, count})});
      key = at_.apply(Code::Add, {at_.apply(Code::Mul, {key, count}), start});
    }
    key = at_.apply(Code::Select, {is_inside, at_.apply(Code::Add, {key, number(at_, type, 1)}), number(at_, type, 0)});
    // Narrow keys take fewer passes to sort.
    const auto greatest = static_cast<uint64_t>(product(windows_.starts));
    for (const DType narrow : {DType::U8, DType::U16, DType::U32})
      if (greatest <= all_bits(narrow)) return at_.convert(key, narrow);
    return key;
  }

  /// Returns the sorted keys, and keeps their order.
  Value sort(Value keys) {
    const accy_named_attribute dimension = named("dimension", at_.integer(along_));
    const Value positions = at_.create(Code::Iota, {}, {at_.tensor(DType::I32, list_)}, {dimension}).result();
    const Block is_less = scalar_body(
        at_, {keys.dtype(), keys.dtype(), DType::I32, DType::I32},
        [](const Builder& inside, Values items) { return std::vector{inside.apply(Code::Lt, items.first(2))}; });
    const Op op = at_.create(Code::Sort, {keys, positions}, {keys.type(), positions.type()}, {dimension}, {is_less});
    order_ = op.result(1);
    return op.result(0);
  }

  Value sorted(Value lists) const {
    Shape sizes = lists.shape().copy();
    std::fill_n(sizes.begin(), along_ + 1, 1);
    const Attribute batch = at_.integers(counting(along_));
    return at_
        .create(Code::Gather, {lists, order_}, {lists.type()},
                {named("window_dims", at_.integers(counting(sizes.size() - along_ - 1, along_ + 1))),
                 named("collapsed_dims", at_.integers({along_})), named("operand_batch_dims", batch),
                 named("index_batch_dims", batch), named("index_map", at_.integers({along_})),
                 named("index_vector_dim", at_.integer(along_ + 1)), named("sizes", at_.integers(sizes))})
        .result();
  }

  /// A scan that starts afresh with each run.
  Value scan_runs(Code combiner, Value starts_run, Value terms) const {
    const DType dtype = terms.dtype();
    const Block body = scalar_body(at_, {DType::I1, dtype, DType::I1, dtype}, [&](const Builder& inside, Values in) {
      return std::vector{inside.apply(Code::Or, {in[0], in[2]}),
                         inside.apply(Code::Select, {in[2], in[3], inside.apply(combiner, {in[1], in[3]})})};
    });
    const Value flags = spread(starts_run, terms);
    return at_
        .create(Code::Scan, {flags, terms, identity(at_, Code::Or, DType::I1), identity(at_, combiner, dtype)},
                {flags.type(), terms.type()},
                {named("dimension", at_.integer(along_)), named("reverse", at_.boolean(false))}, {body})
        .result(1);
  }

  const Windows& windows_;
  const Builder& at_;
  int64_t along_;
  Shape list_;  // of a tensor with one element for each window
  Value order_;
};

}  // namespace

std::vector<Value> scatter_into_copies(const Windows& windows, int64_t copies, bool in_runs) {
  const Builder& at = windows.at;
  const std::vector<Code> combiners = combiners_of(windows.op);
  const int64_t length = divide_up(windows.windows, copies);
  const auto dealt = [&](Value lists, Value filler) {
    const Value padded = windows.pad(lists, filler, 0, length * copies - windows.windows);
    const Ints window = lists.shape().subspan(windows.list_dimension() + 1);
    if (!in_runs) return at.reshape(padded, windows.shape({length, copies}, window));
    const Value runs = at.reshape(padded, windows.shape({copies, length}, window));
    Shape order = counting(std::ssize(runs.shape()));
    std::swap(order[windows.list_dimension()], order[windows.list_dimension() + 1]);
    return at.apply(Code::Transpose, {runs}, {named("permutation", at.integers(order))});
  };

  Shape stacked = windows.op.result().shape().copy();
  stacked.insert(stacked.begin(), copies);
  std::vector<Value> blanks;
  std::vector<Value> updates;
  for (const Value update : windows.updates) {
    const Code combiner = combiners[updates.size()];
    blanks.push_back(identity(at, combiner, update.dtype(), stacked));
    updates.push_back(dealt(update, identity(at, combiner, update.dtype())));
  }
  const Value indices = dealt(windows.indices, number(at, at.tensor(windows.indices.dtype(), {}), 0));

  std::vector<Value> results;
  for (const Value partial : windows.scatter_into(blanks, indices, updates, false)) {
    const Code combiner = combiners[partial.index()];
    const Block body = scalar_body(at, {partial.dtype(), partial.dtype()}, [&](const Builder& inside, Values pair) {
      return std::vector{inside.apply(combiner, pair)};
    });
    const Op total = at.infer(Code::Reduce, {partial, identity(at, combiner, partial.dtype())}, 1,
                              {named("dimensions", at.integers({0}))}, {body});
    results.push_back(at.apply(combiner, {windows.op.operand(partial.index()), total.result()}));
  }
  return results;
}

std::vector<Value> scatter_sorted(const Windows& windows) { return Sorter(windows).run(); }

}  // namespace accy::scatter
