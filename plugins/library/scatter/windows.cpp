// Reads a scatter's dimension numbers, and writes them for the form with lists.
#include "windows.hpp"

#include <algorithm>

#include "loops/monoid.hpp"

namespace accy::scatter {
namespace {

bool contains(Ints list, int64_t item) { return std::ranges::count(list, item) != 0; }

Shape shifted(Ints numbers, int64_t by) {
  Shape result = numbers.copy();
  for (int64_t& number : result) number += by;
  return result;
}

}  // namespace

Geometry::Geometry(Op scatter) : index_order(scatter.integers("index_batch_dims").copy()) {
  const Ints operand = scatter.operand(0).shape();
  const Ints indices = scatter.operand(scatter.results().size()).shape();
  const Ints updates = scatter.operands().back().shape();
  const Ints window_dims = scatter.integers("window_dims");
  const int64_t vector_dim = scatter.integer("index_vector_dim");

  for (const int64_t d : index_order) batch_shape.push_back(indices[d]);
  for (int64_t d = 0; d < std::ssize(indices); ++d) {
    if (d == vector_dim || contains(index_order, d)) continue;
    index_order.push_back(d);
    windows *= indices[d];
  }
  Shape listing = counting(std::ssize(updates));
  std::erase_if(listing, [&](int64_t d) { return contains(window_dims, d); });
  for (const int64_t d : index_order) update_order.push_back(listing[d > vector_dim ? d - 1 : d]);
  update_order.insert(update_order.end(), window_dims.begin(), window_dims.end());
  if (vector_dim < std::ssize(indices)) index_order.push_back(vector_dim);

  independent = product(batch_shape);
  Shape sizes(operand.size(), 1);
  for (int64_t d = 0; d < std::ssize(operand); ++d) {
    if (contains(scatter.integers("collapsed_dims"), d) || contains(scatter.integers("operand_batch_dims"), d))
      continue;
    sizes[d] = updates[window_dims[window_shape.size()]];
    window_shape.push_back(sizes[d]);
    const bool slides = contains(scatter.integers("index_map"), d) && sizes[d] < operand[d];
    may_overlap |= slides && sizes[d] > 1;
    independent *= slides ? 1 : sizes[d];
  }
  for (const int64_t d : scatter.integers("index_map")) starts.push_back(operand[d] - sizes[d] + 1);
}

Windows::Windows(Op scatter, Geometry geometry) : Geometry(std::move(geometry)), op(scatter), at(scatter) {
  const auto listed = [this](Value value, Ints order, Ints rest) {
    return at.reshape(at.apply(Code::Transpose, {value}, {named("permutation", at.integers(order))}),
                      shape({windows}, rest));
  };
  const size_t count = op.results().size();
  indices = listed(op.operand(count), index_order, {std::ssize(starts)});
  for (const Value update : op.operands().last(count)) updates.push_back(listed(update, update_order, window_shape));
}

Shape Windows::shape(Ints middle, Ints rest) const {
  Shape whole = batch_shape;
  for (const Ints part : {middle, rest}) whole.insert(whole.end(), part.begin(), part.end());
  return whole;
}

Value Windows::pad(Value lists, Value filler, int64_t low, int64_t high) const {
  if (low == 0 && high == 0) return lists;
  const auto along_list = [&](int64_t number) {
    Shape numbers(lists.type().rank());
    numbers[list_dimension()] = number;
    return at.integers(numbers);
  };
  return at.apply(Code::Pad, {lists, filler},
                  {named("low", along_list(low)), named("high", along_list(high)), named("interior", along_list(0))});
}

Values Windows::scatter_into(Values inputs, Value new_indices, Values new_updates, bool unique) const {
  const auto added = static_cast<int64_t>(inputs[0].type().rank() - op.operand(0).type().rank());
  Shape operand_batch_dims = shifted(op.integers("operand_batch_dims"), added);
  Shape index_batch_dims = counting(list_dimension());
  if (added != 0) {
    operand_batch_dims.insert(operand_batch_dims.begin(), 0);
    index_batch_dims.insert(index_batch_dims.begin(), list_dimension() + 1);
  }
  const int64_t listing = list_dimension() + 1 + added;

  const Block body = at.block(types_of(op.block().arguments()));
  const Builder inside(body, at.location);
  const std::vector<Code> combiners = combiners_of(op);
  std::vector<Value> combined;
  for (const Code combiner : combiners) {
    const Value later = body.argument(combiners.size() + combined.size());
    combined.push_back(combiner == Code::Other ? later
                                               : inside.apply(combiner, {body.argument(combined.size()), later}));
  }
  inside.yield(combined);

  std::vector<Value> operands = inputs.copy();
  operands.push_back(new_indices);
  operands.insert(operands.end(), new_updates.begin(), new_updates.end());
  return at
      .create(Code::Scatter, operands, types_of(inputs),
              {named("window_dims", at.integers(counting(window_shape.size(), listing))),
               named("collapsed_dims", at.integers(shifted(op.integers("collapsed_dims"), added))),
               named("operand_batch_dims", at.integers(operand_batch_dims)),
               named("index_batch_dims", at.integers(index_batch_dims)),
               named("index_map", at.integers(shifted(op.integers("index_map"), added))),
               named("index_vector_dim", at.integer(listing)), named("unique", at.boolean(unique))},
              {body})
      .results();
}

std::vector<Code> combiners_of(Op scatter) {
  const Block body = scatter.block();
  const size_t count = scatter.results().size();
  std::vector<Code> combiners;
  for (size_t i = 0; i < count; ++i) {
    combiners.push_back(loops::combiner_of(body, i));
    if (combiners.back() == Code::Other && body.yielded()[i] != body.argument(count + i)) return {};
  }
  return combiners;
}

}  // namespace accy::scatter
