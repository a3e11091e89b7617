// Converts chlo.ragged_dot into a dot over all groups, each with zeros outside its own stretch.
#include <algorithm>

#include "common/bodies.hpp"
#include "converter.hpp"

namespace accy::stablehlo {
namespace {

using Dimensions = std::vector<int64_t>;

constexpr Field ragged_fields[] = {{"lhs_batching_dimensions", "lhs_batch_dims"},
                                   {"rhs_batching_dimensions", "rhs_batch_dims"},
                                   {"lhs_contracting_dimensions", "lhs_contracting_dims"},
                                   {"rhs_contracting_dimensions", "rhs_contracting_dims"},
                                   {"lhs_ragged_dimensions", "ragged"},
                                   {"rhs_group_dimensions", "group"}};

/// The place of a dimension in a list, or the list's length.
ptrdiff_t place_in(const Dimensions& list, int64_t dimension) {
  return std::ranges::find(list, dimension) - list.begin();
}

/// Where each group ends: the sum of the sizes up to it, along the last dimension.
Value ends_of(const Conversion& op, Value sizes) {
  const Type element = op.tensor(sizes.dtype(), {});
  const Block body = combining_body(op, Code::Add, sizes.dtype());
  const auto last = std::ssize(sizes.shape());
  Dimensions shape = sizes.shape().copy();
  shape.push_back(shape.back());
  const auto counter = [&](int64_t dimension) {
    return op.create(Code::Iota, {}, {op.tensor(DType::I64, shape)}, {named("dimension", op.integer(dimension))})
        .result();
  };
  Dimensions dimensions = counting(last);
  ++dimensions.back();
  const Value spread = op.broadcast(sizes, shape, dimensions);
  const Value counts = op.apply(Code::Le, {counter(last), counter(last - 1)});
  const Value terms = op.apply(Code::Select, {counts, spread, op.constant(spread.type(), 0)});
  return op.infer(Code::Reduce, {terms, op.constant(element, 0)}, 1, {named("dimensions", op.integers({last}))}, {body})
      .result();
}

/// Adds a last dimension for the groups. `outer` are the dimensions of `x` that the sizes may vary along.
Value by_group(const Conversion& op, Value x, Value sizes, int64_t ragged, Dimensions outer) {
  const Ints given = sizes.shape();
  if (given.size() == 1) outer.clear();
  Dimensions expected;
  for (const int64_t dimension : outer) expected.push_back(x.shape()[dimension]);
  expected.push_back(given.back());
  op.require(given == expected, "the group sizes of ", x.type(), " must have the shape ", expected, ", not ", given);

  Dimensions shape = x.shape().copy();
  outer.push_back(std::ssize(shape));
  shape.push_back(given.back());
  const Value wide = op.convert(sizes, DType::I64);
  const Value ends = ends_of(op, wide);
  const Value begins = op.apply(Code::Sub, {ends, wide});
  const Value index =
      op.create(Code::Iota, {}, {op.tensor(DType::I64, shape)}, {named("dimension", op.integer(ragged))}).result();
  const Value is_inside = op.apply(Code::And, {op.apply(Code::Le, {op.broadcast(begins, shape, outer), index}),
                                               op.apply(Code::Lt, {index, op.broadcast(ends, shape, outer)})});
  const Value spread = op.broadcast(x, shape, counting(x.shape().size()));
  return op.apply(Code::Select, {is_inside, spread, op.constant(spread.type(), 0)});
}

/// One operand's dimensions.
struct Side {
  Side(const Conversion& op, Value value, Ints batch, Ints contracting)
      : value(value), batch(batch.copy()), contracting(contracting.copy()), free(counting(value.shape().size())) {
    for (const Ints role : {batch, contracting})
      for (const int64_t dimension : role)
        op.require(std::erase(free, dimension) == 1, "the dimensions ", role, " do not suit ", value.type());
  }

  /// Splits the dimension at `place` in `role` into groups, which become a new last dimension. Returns that.
  int64_t split(const Conversion& op, const Dimensions& role, ptrdiff_t place) {
    Dimensions outer = batch;
    outer.insert(outer.end(), role.begin(), role.begin() + place);
    value = by_group(op, value, op.operands[2], role[place], outer);
    return std::ssize(value.shape()) - 1;
  }

  Value value;
  Dimensions batch, contracting, free;
};

void ragged_dot(Conversion& op) {
  const auto fields = op.fields("ragged_dot_dimension_numbers", ragged_fields);
  const auto field = [&](std::string_view name) { return find(fields, name).integers(); };
  Side lhs(op, op.operands[0], field("lhs_batch_dims"), field("lhs_contracting_dims"));
  Side rhs(op, op.operands[1], field("rhs_batch_dims"), field("rhs_contracting_dims"));
  const Type sizes = op.operands[2].type();
  op.require(is_integer(sizes.dtype()) && sizes.rank() > 0, "the group sizes must be integers of rank 1 or more, not ",
             sizes);
  op.require(field("ragged").size() == 1 && lhs.contracting.size() == rhs.contracting.size(),
             "needs one ragged dimension, and as many contracting ones on either side");
  const int64_t ragged = field("ragged").front();

  if (const ptrdiff_t place = place_in(lhs.free, ragged); place < std::ssize(lhs.free)) {
    // Each row meets the matrix of its own group.
    op.require(field("group").size() == 1, "a ragged dimension that is not contracted needs one group dimension");
    lhs.contracting.push_back(lhs.split(op, lhs.free, place));
    rhs.contracting.push_back(field("group").front());
  } else if (const ptrdiff_t term = place_in(lhs.contracting, ragged); term < std::ssize(lhs.contracting)) {
    // Each group has a product of its own.
    for (Side* side : {&lhs, &rhs}) {
      const int64_t groups = side->split(op, side->contracting, term);
      side->batch.insert(side->batch.begin(), groups);
    }
  } else {
    op.require(place_in(lhs.batch, ragged) < std::ssize(lhs.batch), lhs.value.type(), " has no dimension ", ragged);
  }
  op.give(op.create(Code::Dot, {lhs.value, rhs.value}, {op.declared()},
                    {named("lhs_batch_dims", op.integers(lhs.batch)), named("rhs_batch_dims", op.integers(rhs.batch)),
                     named("lhs_contracting_dims", op.integers(lhs.contracting)),
                     named("rhs_contracting_dims", op.integers(rhs.contracting))})
              .result());
}

constexpr Operation operations[] = {{"chlo.ragged_dot", 3, ragged_dot}};

}  // namespace

List<Operation> ragged_dot_operations() { return operations; }

}  // namespace accy::stablehlo
