// Widens and splits long reductions. The split depends on the shapes and the target alone, never on
// the number of threads, so that results do not.
#include <accy/builder.hpp>
#include <accy/handler.hpp>
#include <algorithm>
#include <unordered_map>

#include "common/bodies.hpp"
#include "common/rounding.hpp"
#include "loops/monoid.hpp"
#include "loops/reads.hpp"
#include "prepare.hpp"

namespace accy::fuse {
namespace {

using loops::Domain;

bool is_long_reduce(Op op) { return Domain::kind_of(op) == Domain::Kind::Reduce; }

/// Returns the reduce that takes the place of `op`.
Op widen(Op op) {
  const size_t count = op.results().size();
  std::vector<Type> types = types_of(op.block().yielded());
  bool is_narrow = false;
  const Builder builder(op);
  for (size_t i = 0; i < count; ++i) {
    const Code combiner = loops::combiner_of(op.block(), i);
    if (combiner == Code::Other) return op;
    if (!is_float(types[i].dtype()) || byte_size(types[i].dtype()) >= 4) continue;
    types[i] = builder.tensor(DType::F32, {});
    is_narrow = true;
  }
  if (!is_narrow) return op;

  std::vector<Type> argument_types = types;
  argument_types.insert(argument_types.end(), types.begin(), types.end());
  const Block body = builder.block(argument_types);
  const Builder inside(body, op.location());
  std::vector<Value> values;
  for (size_t i = 0; i < count; ++i)
    values.push_back(inside.apply(loops::combiner_of(op.block(), i), {body.argument(i), body.argument(i + count)}));
  inside.yield(values);

  values.clear();
  for (size_t i = 0; i < 2 * count; ++i) values.push_back(builder.convert(op.operand(i), argument_types[i].dtype()));
  const Op wide = builder.infer(Code::Reduce, values, count, op.attributes(), {body});
  values.clear();
  for (size_t i = 0; i < count; ++i) values.push_back(builder.convert(wide.result(i), op.result(i).dtype()));
  op.replace_with(values);
  return wide;
}

/// Returns the reduce that takes the place of a 64-bit sum whose terms are narrow enough for 32 bits to hold it.
Op shorten(Op op) {
  if (op.results().size() != 1 || loops::combiner_of(op.block(), 0) != Code::Add) return op;
  const DType dtype = op.result().dtype();
  Value source = op.operand(0);
  // Each step widens, and keeps the value.
  while (source.op().code() == Code::Convert) {
    const DType from = source.op().operand(0).dtype();
    if (is_float(from) || bit_width(from) >= bit_width(source.dtype()) ||
        (is_signed(from) && !is_signed(source.dtype())))
      break;
    source = source.op().operand(0);
  }
  const int64_t terms = source.type().size() / op.result().type().size();
  if (!is_integer(dtype) || byte_size(dtype) < 8 || static_cast<uint64_t>(terms) > INT32_MAX / all_bits(source.dtype()))
    return op;
  const Builder builder(op);
  const Type word = builder.tensor(DType::I32, {});
  const Block body = combining_body(builder, Code::Add, DType::I32);
  const Op sum = builder.infer(Code::Reduce, {builder.convert(source, DType::I32), builder.constant(word, 0)}, 1,
                               op.attributes(), {body});
  const Value initial = builder.broadcast(op.operand(1), op.result().shape(), {});
  op.replace_with({builder.apply(Code::Add, {initial, builder.convert(sum.result(), dtype)})});
  return sum;
}

/// A reduce's operand with neighbouring dimensions of the same role merged, and those of extent 1 dropped.
struct Runs {
  explicit Runs(Op op) {
    const Ints shape = op.operand(0).shape();
    const Ints dimensions = op.integers("dimensions");
    for (size_t d = 0; d < shape.size(); ++d) {
      if (shape[d] == 1) continue;
      const bool is_reduced = std::ranges::count(dimensions, static_cast<int64_t>(d)) != 0;
      if (extents.empty() || ends_reduced() != is_reduced) {
        if (is_reduced) reduced.push_back(static_cast<int64_t>(extents.size()));
        extents.push_back(1);
      }
      extents.back() *= shape[d];
    }
  }
  bool ends_reduced() const { return !reduced.empty() && reduced.back() + 1 == std::ssize(extents); }

  std::vector<int64_t> extents;
  std::vector<int64_t> reduced;
};

/// How many terms each partial result should combine, or 0 to leave the reduction whole.
int64_t terms_of_a_part(Op op, const Runs& runs, bool streams_memory, const Tuning& tuning) {
  const int64_t results = op.result().type().size();
  const int64_t size = op.operand(0).type().size();
  const int64_t terms = size / results;
  const int64_t width = runs.ends_reduced() ? 1 : runs.extents.back();  // of the results that lie side by side
  constexpr int64_t fewest = 2 * short_reduction;
  if (tuning.threaded) {
    constexpr int64_t busy_threads = 1 << 17;
    if (width >= 8) return terms >= 8 * fewest && results < busy_threads ? std::max(fewest, size / busy_threads) : 0;
    return terms >= 1 << 14 && results < 2 * tuning.busy_rows ? std::max<int64_t>(4096, size / 1024) : 0;
  }
  constexpr int64_t largest_part = 1 << 14;
  const int64_t part_size = std::min(largest_part, size / tuning.busy_rows);
  const bool starves = results < tuning.busy_rows / 2 * std::min<int64_t>(width, 32) && size >= 2 * largest_part;
  const bool strides = streams_memory && width > 1 && terms * width >= 8 * largest_part;
  return (starves || strides) && terms >= 4 * fewest ? std::max(fewest, part_size / width) : 0;
}

/// A length near `wanted`, preferably one that divides `extent` and suits vectors.
int64_t chunk_length(int64_t extent, int64_t wanted) {
  const int64_t end = wanted + std::min<int64_t>(wanted, 1 << 16);  // compile time must not grow with an extent
  for (const int64_t multiple : {32, 1})
    for (int64_t length = round_up(wanted, multiple); length < end; length += multiple)
      if (extent % length == 0) return length;
  return wanted;
}

class Splitter {
 public:
  explicit Splitter(Op op) : op_(op), builder_(op), count_(op.results().size()) {}

  /// Reduces chunks of the run `cut`, then the chunks. Returns the reduce of the chunks.
  Op split(const Runs& runs, int64_t cut, int64_t length) {
    const int64_t chunks = runs.extents[cut] / length;
    std::vector<Value> initial = Values(op_.operands().last(count_)).copy();
    std::vector<int64_t> shape = runs.extents;
    shape[cut] = length;
    shape.insert(shape.begin() + cut, chunks);
    std::vector<int64_t> dimensions = runs.reduced;
    for (int64_t& dimension : dimensions) dimension += dimension >= cut ? 1 : 0;

    std::vector<Value> inputs;
    for (const Value part : parts(runs, cut, 0, chunks * length)) inputs.push_back(builder_.reshape(part, shape));
    const Op partial = reduce(inputs, identities(), dimensions);
    const int64_t chunk_dimension = cut - (std::ranges::find(runs.reduced, cut) - runs.reduced.begin());
    partial.set(loops::marks::sums_products, op_.find(loops::marks::sums_products));
    inputs = partial.results().copy();

    if (chunks * length < runs.extents[cut]) {
      const Op rest = reduce(parts(runs, cut, chunks * length, runs.extents[cut]), identities(), runs.reduced);
      shape = partial.result().shape().copy();
      shape[chunk_dimension] = 1;
      for (size_t i = 0; i < count_; ++i)
        inputs[i] = builder_.apply(Code::Concatenate, {inputs[i], builder_.reshape(rest.result(i), shape)},
                                   {named("dimension", builder_.integer(chunk_dimension))});
    }
    const Op whole = reduce(inputs, initial, {chunk_dimension});
    for (size_t i = 0; i < count_; ++i) inputs[i] = reshape(whole.result(i), op_.result(i).shape());
    op_.replace_with(inputs);
    return whole;
  }

 private:
  Value reshape(Value value, Ints shape) const {
    return value.shape() == shape ? value : builder_.reshape(value, shape);
  }

  std::vector<Value> parts(const Runs& runs, int64_t cut, int64_t begin, int64_t end) const {
    std::vector<int64_t> starts(runs.extents.size(), 0);
    std::vector<int64_t> limits = runs.extents;
    starts[cut] = begin;
    limits[cut] = end;
    std::vector<Value> parts;
    for (const Value input : op_.operands().first(count_)) {
      const Value merged = reshape(input, runs.extents);
      const bool is_whole = end - begin == runs.extents[cut];
      parts.push_back(is_whole ? merged
                               : builder_.slice(merged, starts, limits, std::vector<int64_t>(starts.size(), 1)));
    }
    return parts;
  }

  /// Where a body has no known identity, StableHLO lets the initial value serve as one.
  std::vector<Value> identities() const {
    std::vector<Value> values = Values(op_.operands().last(count_)).copy();
    const std::vector<uint64_t> bits = loops::identities_of(op_.block());
    for (size_t i = 0; i < bits.size(); ++i) values[i] = builder_.constant(builder_.splat(values[i].type(), bits[i]));
    return values;
  }

  Op reduce(std::vector<Value> operands, Values initial, Ints dimensions) const {
    operands.insert(operands.end(), initial.begin(), initial.end());
    const Block body = copy_of_body(builder_, op_.block());
    return builder_.infer(Code::Reduce, operands, count_, {named("dimensions", builder_.integers(dimensions))}, {body});
  }

  Op op_;
  Builder builder_;
  size_t count_;
};

void split(Op op, bool streams_memory, const Tuning& tuning) {
  while (is_long_reduce(op) && !loops::is_in_tiles(op)) {
    const Runs runs(op);
    const int64_t terms = terms_of_a_part(op, runs, streams_memory, tuning);
    if (terms == 0) return;
    // The outermost run that is long enough is cut, so that a part is as contiguous as can be.
    const int64_t all_terms = op.operand(0).type().size() / op.result().type().size();
    const auto cut = std::ranges::find_if(runs.reduced, [&](int64_t run) { return runs.extents[run] >= 8; });
    if (cut == runs.reduced.end()) return;
    const int64_t extent = runs.extents[*cut];
    const int64_t length = chunk_length(extent, std::max<int64_t>(1, terms / (all_terms / extent)));
    if (2 * length > extent) return;
    op = Splitter(op).split(runs, *cut, length);
    streams_memory = true;
  }
}

}  // namespace

void prepare_reductions(Block block, const Tuning& tuning) {
  // For each operation, the size of the largest tensor in memory that it is computed from.
  std::unordered_map<Op, int64_t, HandleHash> source_sizes;
  const auto source_size = [&](Value value) {
    const auto found = source_sizes.find(value.op());
    return found == source_sizes.end() ? value.type().size() : found->second;
  };
  for (const Op op : block) {
    int64_t largest = op.code() == Code::Constant && !op.attribute("value").is_splat() ? op.result().type().size() : 0;
    for (const Value operand : op.operands()) largest = std::max(largest, source_size(operand));
    if (is_long_reduce(op)) {
      const bool streams_memory = 2 * largest >= op.operand(0).type().size();
      split(widen(shorten(op)), streams_memory, tuning);
    } else if (op.code() != Code::While && op.code() != Code::Case && op.code() != Code::Launch && !is_call(op)) {
      source_sizes[op] = largest;
    }
  }
}

}  // namespace accy::fuse
