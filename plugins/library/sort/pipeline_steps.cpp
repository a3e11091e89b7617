// Checks the steps, and turns them into launches of the kernels that tensor programs also use.
#include "pipeline_steps.hpp"

#include "launcher/steps.hpp"
#include "radix.hpp"

namespace accy::library {
namespace {

/// So many elements of each array are gathered together in vector form, so that their loads overlap.
constexpr int64_t gathered_together = 1024;

template <size_t Read, size_t Written>
void verify_sort(const OpCheck& op) {
  require_step(op, 1, Read, Written);
  require_dtype(op, 0, DType::I64);
  const DType key = op.operand(1).dtype();
  op.require((is_integer(key) || is_float(key)) && byte_size(key) >= 4,
             "needs keys that are integers or floats of 32 or 64 bits, not ", op.operand(1));
  require_dtype(op, 1 + Read, key);
  if (Written == 2) require_dtype(op, 2 + Read, Read == 2 ? op.operand(2).dtype() : DType::I32);
  if (op.has("descending")) op.boolean("descending");
  const std::optional<int64_t> bits = known_integer(op.operands[0]);
  op.require(is_unsigned(key) || bits == bit_width(key), "only unsigned keys can be sorted by fewer than all bits");
  op.require(!bits || (*bits >= 0 && *bits <= bit_width(key)), "cannot sort keys of ", key, " by ", bits.value_or(0),
             " bits");
}

void verify_buckets(const OpCheck& op) {
  require_step(op, 1, 1, 2);
  size_t operand = 0;
  for (const DType dtype : {DType::I64, DType::U32, DType::I32, DType::I32}) require_dtype(op, operand++, dtype);
  const int64_t count = known_integer(op.operands[0]).value_or(0);
  op.require(count >= 0 && count <= ACCY_LIBRARY_MAX_LENGTH, "cannot have ", count, " buckets");
}

void verify_gather(const OpCheck& op) {
  const size_t count = std::max<size_t>(op.operands.size() / 2, 1);
  require_step(op, 0, 1 + count, count);
  require_dtype(op, 0, DType::I32);
  for (size_t i = 1; i <= count; ++i) require_dtype(op, count + i, op.operand(i).dtype());
}

void gather(const Site& site, const Extent& length, Values order_and_sources, Values destinations) {
  const int64_t span = site.launcher.is_threaded() ? 1 : gathered_together;
  const int64_t lanes = site.launcher.lanes_of(4);
  const auto body = [&](const Worker& worker) {
    KernelBuilder& k = worker.k;
    const auto copy = [&](Term i, int64_t count) {
      // As an unsigned number, a negative index is too great.
      const Term index = bitcast(k.load(worker.inputs[0], i, count), DType::U32);
      const Term source = bitcast(minimum(index, convert(worker.index(length) - 1, DType::U32)), DType::I32);
      for (size_t a = 0; a < destinations.size(); ++a)
        k.store(k.load(worker.inputs[a + 1], source, count), worker.outputs[a], i);
    };
    const Term first = worker.place[0] * span;
    if (span == 1) return copy(first, 1);
    const Term end = minimum(first + span, worker.index(length));
    k.loop(first, end & -lanes, worker.index(lanes), [&](Term i) { copy(i, lanes); });
    k.loop(end & -lanes, end, worker.index(1), [&](Term i) { copy(i, 1); });
  };
  const Workers workers{.shape = {divide_up(length, span)},
                        .nanoseconds = 0.6 * static_cast<double>(span * std::ssize(destinations)),
                        .lanes = lanes,
                        .sizes = {length}};
  const std::vector<Result> results(destinations.begin(), destinations.end());
  site.launcher.launch(site.at, "sort_gather", order_and_sources, results, workers, body);
}

Extent bits_of(Op step) {
  const int width = bit_width(step.operand(1).dtype());
  const Extent bits = extent_of(step, step.operand(0), width);
  require_at_most(step, 0, bits, "the number of bits is negative");
  require_at_most(step, bits, width, "the keys have fewer bits");
  return bits;
}

void sort(const Site& site, Op step) {
  const Values buffers = step.operands().subspan(1);
  const DType key = buffers[0].dtype();
  const bool descending = step.integer_or("descending", 0) != 0;
  const Sorting sorting{.rows = 1,
                        .length = length_of(step, buffers),
                        .bits = bits_of(step),
                        .key = key,
                        .has_payload = step.name() != ACCY_SORT_KEYS,
                        .ascending = ascending_body(site.at, key, descending)};
  if (step.name() == ACCY_SORT_KEYS) {
    radix_sort(site, sorting, {buffers[0]}, {buffers[1]});
  } else if (step.name() == ACCY_SORT_ORDER) {
    radix_sort(site, sorting, {buffers[0]}, {buffers[1], buffers[2]});
  } else if (byte_size(buffers[1].dtype()) == 4) {
    radix_sort(site, sorting, buffers.first(2), {buffers[2], buffers[3]});
  } else {
    const Value order = allocate(site.at, DType::I32, sorting.length);
    radix_sort(site, sorting, {buffers[0]}, {buffers[2], order});
    gather(site, sorting.length, {order, buffers[1]}, {buffers[3]});
  }
}

}  // namespace

std::vector<accy_op_def> sort_steps() {
  return {
      define_step<verify_sort<1, 1>>(ACCY_SORT_KEYS, "(bits, keys, sorted keys) {descending?}: a stable sort."),
      define_step<verify_sort<2, 2>>(ACCY_SORT_PAIRS,
                                     "(bits, keys, values, sorted keys, sorted values) {descending?}: likewise."),
      define_step<verify_sort<1, 2>>(ACCY_SORT_ORDER, "(bits, keys, sorted keys, order) {descending?}: likewise."),
      define_step<verify_buckets>(ACCY_SORT_BUCKETS,
                                  "(count, keys, order, starts): sorts small keys, and says where each begins."),
      define_step<verify_gather>(ACCY_SORT_GATHER, "(order, sources..., destinations...): each source in that order.")};
}

void launch_step(Launcher& launcher, Op step) {
  const Site site{launcher, Builder(step)};
  const Values operands = step.operands();
  if (step.name() == ACCY_SORT_BUCKETS) {
    const Extent key_count = length_of(step, operands.subspan(1, 2));
    const Extent count = extent_of(step, operands[0], ACCY_LIBRARY_MAX_LENGTH);
    require_length(step, operands[3], count, "there must be a start for each bucket");
    sort_into_buckets(site, {operands[1], operands[2], operands[3], key_count, count});
  } else if (step.name() == ACCY_SORT_GATHER) {
    const size_t count = operands.size() / 2;
    gather(site, length_of(step, operands), operands.first(1 + count), operands.last(count));
  } else {
    sort(site, step);
  }
}

}  // namespace accy::library
