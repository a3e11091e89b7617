// The pass accy-sort. Kernels find the order of each row; keys are computed, and the inputs gathered in
// that order, by tensor operations, which fuse with their neighbours.
#include <algorithm>

#include "common/dimensions.hpp"
#include "common/index_maps.hpp"
#include "kernels.hpp"
#include "launcher/steps.hpp"
#include "pipeline_steps.hpp"

namespace accy::library {
namespace {

/// The dimensions below `rank`, without one.
std::vector<int64_t> others(size_t rank, int64_t dimension) {
  std::vector<int64_t> dimensions = counting(rank);
  dimensions.erase(dimensions.begin() + dimension);
  return dimensions;
}

int64_t last_dimension(Value value) { return std::ssize(value.shape()) - 1; }

Value move_dimension(const Builder& at, Value value, int64_t from, int64_t to) {
  if (from == to) return value;
  std::vector<int64_t> permutation = others(value.type().rank(), from);
  permutation.insert(permutation.begin() + to, from);
  return at.apply(Code::Transpose, {value}, {named("permutation", at.integers(permutation))});
}

/// The elements of each line along `dimension`, at the positions that the same line of `order` lists.
Value take(const Builder& at, Value value, Value order, int64_t dimension) {
  const size_t rank = value.type().rank();
  const Attribute batch = at.integers(others(rank, dimension));
  const Attribute along = at.integers({dimension});
  return at
      .create(Code::Gather, {value, order}, {at.with_dtype(order.type(), value.dtype())},
              {named("window_dims", at.integers({})), named("collapsed_dims", along),
               named("operand_batch_dims", batch), named("index_batch_dims", batch), named("index_map", along),
               named("index_vector_dim", at.integer(static_cast<int64_t>(rank))),
               named("sizes", at.integers(std::vector<int64_t>(rank, 1)))})
      .result();
}

Value first_of_rows(const Builder& at, Value value, int64_t keep) {
  const size_t rank = value.type().rank();
  if (value.shape().back() == keep) return value;
  return at.slice(value, std::vector<int64_t>(rank), Rows(value).type(value.dtype(), keep).shape(),
                  std::vector<int64_t>(rank, 1));
}

std::vector<Value> inputs_of(const Word& word, Values inputs) {
  std::vector<Value> read;
  for (const size_t input : word.inputs) read.push_back(inputs[input]);
  return read;
}

/// It takes the word's body.
Value compute_word(const Builder& at, const Word& word, Values inputs) {
  const size_t rank = inputs[0].type().rank();
  const std::vector<Attribute> maps(word.inputs.size(), at.integers(identity_map(rank, rank)));
  return at
      .create(Code::Map, inputs_of(word, inputs), {at.with_dtype(inputs[0].type(), DType::U32)},
              {named("maps", at.list(maps))}, {word.body})
      .result();
}

Value items_of(const Builder& at, Value words) {
  const Value wide = at.convert(words, DType::U64);
  const Value raised = at.apply(Code::Shl, {wide, at.constant(wide.type(), position_bits)});
  return at.apply(Code::Or, {raised, positions(at, wide.type())});
}

/// Rows of i32 positions, whose first `keep` are those of the first elements in sorted order.
Value find_order(const Site& site, Block comparator, Values inputs, int64_t keep) {
  const Builder& at = site.at;
  const Rows rows(inputs[0]);
  if (rows.length == 1) return positions(at, rows.type(DType::I32, 1));
  const std::vector<Word> words = words_of(comparator);
  if (words.empty()) return merge_sort(site, comparator, inputs);
  if (words.size() == 1 && suits_selection(site, rows.length, keep))
    return at.convert(select_least(site, words[0], inputs_of(words[0], inputs), keep), DType::I32);

  // Each sort is stable, so it keeps the order of the less significant words among its ties.
  const int64_t along = last_dimension(inputs[0]);
  Value order;
  for (size_t i = words.size(); i-- > 0;) {
    const Value word = compute_word(at, words[i], inputs);
    const Value items = items_of(at, order ? take(at, word, order, along) : word);
    const Value moves = at.convert(sort_items(site, items, words[i].bits, i == 0 ? keep : rows.length), DType::I32);
    order = order ? take(at, order, moves, along) : moves;
  }
  return order;
}

/// How many elements of each line are read: fewer than all, if only slices use the results.
int64_t used_length(Op op, int64_t dimension) {
  int64_t length = 1;
  for (const Value result : op.results())
    for (const Op user : result.users())
      length = std::max(length, (user.code() == Code::Slice ? user.integers("limits") : result.shape())[dimension]);
  return length;
}

void replace_sort(Launcher& launcher, Op op) {
  const Site site{launcher, Builder(op)};
  const Builder& at = site.at;
  const int64_t dimension = op.integer("dimension");
  const int64_t last = last_dimension(op.result());
  if (const int64_t length = op.operand(0).shape()[dimension]; length > INT32_MAX)
    op.fail(concat("it can sort up to ", INT32_MAX, " elements in a line, not ", length), ACCY_ERROR_LIMIT);
  std::vector<Value> rows;
  for (const Value input : op.operands()) rows.push_back(move_dimension(at, input, dimension, last));

  const int64_t keep = used_length(op, dimension);
  const Value order =
      move_dimension(at, first_of_rows(at, find_order(site, op.block(), rows, keep), keep), last, dimension);
  for (const Value result : op.results()) {
    if (result.use_count() == 0) continue;
    const Value sorted = take(at, op.operand(result.index()), order, dimension);
    if (sorted.type() == result.type()) result.replace_with(sorted);
    for (const Op slice : result.users()) slice.set_operand(0, sorted);
  }
  op.erase();
}

bool run(const PassContext& context) {
  Launcher launcher(context);
  bool changed = replace_steps(context.module, "sort", [&](Op step) { launch_step(launcher, step); });
  walk(context.module.body(), [&](Op op) {
    if (op.code() != Code::Sort && op.code() != Code::TopK) return;
    replace_sort(launcher, op);
    changed = true;
  });
  return changed;
}

accy_work estimate(const PassContext& context, const accy_module_size& /*size*/) {
  return estimate_launches(context.module, {Code::Sort, Code::TopK}, "sort");
}

void load(Registrar& registrar) {
  registrar.add_dialect("sort", 1, sort_steps());
  registrar.add_pass<run>({.name = "accy-sort",
                           .summary = "Turns sorts and top-k into kernels.",
                           .stage = ACCY_STAGE_SCHEDULE,
                           .before = {"accy-scan", "accy-fuse"},
                           .estimate = estimate});
}

}  // namespace
}  // namespace accy::library

ACCY_PLUGIN(accy::library::load, "sort", ACCY_VERSION, "Stable sorts and top-k.", "tensor", "kernel")
