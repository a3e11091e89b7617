// Turns a dot into a reduction of products, for a target in thread form. A large one is first laid out in tiles that
// fill the registers, with its right operand packed into panels. All of that is ordinary tensor operations, so
// producers fuse into the packing, and consumers into the rows of tiles.
#include "dots.hpp"

#include <accy/builder.hpp>
#include <algorithm>

#include "common/rounding.hpp"
#include "loops/reads.hpp"
#include "prepare.hpp"

namespace accy::fuse {
namespace {

using Shape = std::vector<int64_t>;

/// One operand, seen as batch x free x contracting.
struct Side {
  Side(Op dot, size_t index) : value(dot.operand(index)) {
    const Ints batch_dims = dot.integers(index == 0 ? "lhs_batch_dims" : "rhs_batch_dims");
    const Ints contracting_dims = dot.integers(index == 0 ? "lhs_contracting_dims" : "rhs_contracting_dims");
    const Ints shape = value.shape();
    order = batch_dims.copy();
    for (int64_t d = 0; d < std::ssize(shape); ++d) {
      const bool is_contracting = std::ranges::count(contracting_dims, d) != 0;
      const bool is_batch = std::ranges::count(batch_dims, d) != 0;
      (is_contracting ? terms : is_batch ? batch : free) *= shape[d];
      if (!is_contracting && !is_batch) order.push_back(d);
      if (shape[d] > 1) runs_along_terms = is_contracting;
    }
    order.insert(order.end(), contracting_dims.begin(), contracting_dims.end());
  }

  Value value;
  Shape order;
  int64_t batch = 1, free = 1, terms = 1;
  bool runs_along_terms = false;  // in memory
};

struct Tile {
  int64_t rows;
  int64_t columns;
};

/// A subgroup takes a few rows of as many columns as its threads load at once.
Tile choose_tile(int64_t m, int64_t n, DType dtype, const Tuning& tuning) {
  int64_t columns = tuning.vector_bytes / byte_size(dtype) * tuning.subgroup_size;
  while (columns >= 2 * n) columns /= 2;
  return {std::min<int64_t>(m, m * n >= 1 << 19 ? 8 : 4), columns};
}

class Tiler {
 public:
  Tiler(Op dot, const Tuning& tuning) : dot_(dot), b_(dot), tuning_(tuning), lhs_(dot, 0), rhs_(dot, 1) {
    dtype_ = dtype_of_sums(dot);
    // The columns fill the vectors, so they should be the longer side where one is very short.
    is_swapped_ = rhs_.free < 8 && lhs_.free > rhs_.free;
    if (is_swapped_) std::swap(lhs_, rhs_);
  }

  /// A product with a vector, or of tiny matrices, reuses too little: it is an ordinary reduction.
  bool is_worthwhile() const {
    return dtype_ != DType::I1 && lhs_.terms > short_reduction && rhs_.free >= 8 &&
           lhs_.free > (rhs_.runs_along_terms ? 3 : 1);
  }

  void run() {
    const int64_t batch = lhs_.batch;
    const int64_t k = lhs_.terms;
    const auto [rows, columns] = choose_tile(lhs_.free, rhs_.free, dtype_, tuning_);
    const int64_t m = round_up(lhs_.free, rows);
    const int64_t n = round_up(rhs_.free, columns);
    const int64_t panels = n / columns;
    const int64_t tiles = m / rows;
    constexpr int64_t blocks = 1;

    const Value a = b_.reshape(matrices(lhs_, m), {batch, blocks, tiles, rows, k});
    keep_source(a, dot_.parent());
    const Value b = transpose(b_.reshape(matrices(rhs_, n), {batch, panels, columns, k}), {0, 1, 3, 2});
    if (rhs_.runs_along_terms || n != rhs_.free) {
      kept(b);
    } else {
      keep_source(b, dot_.parent());
    }

    const Op tiled =
        b_.create(Code::Dot, {a, b_.broadcast(b, {batch, blocks, panels, k, columns}, {0, 2, 3, 4})},
                  {b_.tensor(dtype_, {batch, blocks, tiles, rows, panels, columns})},
                  {named("lhs_batch_dims", b_.integers({0, 1})), named("rhs_batch_dims", b_.integers({0, 1})),
                   named("lhs_contracting_dims", b_.integers({4})), named("rhs_contracting_dims", b_.integers({3}))});
    const Op reduce = decompose(tiled);
    reduce.set(loops::marks::tiled, b_.boolean(true));

    Value c = reduce.result();
    if (m != lhs_.free || n != rhs_.free)
      c = b_.slice(b_.reshape(c, {batch, m, n}), {0, 0, 0}, {batch, lhs_.free, rhs_.free}, {1, 1, 1});
    if (is_swapped_) c = transpose(b_.reshape(c, {batch, lhs_.free, rhs_.free}), {0, 2, 1});
    dot_.replace_with({b_.convert(b_.reshape(c, dot_.result().shape()), dot_.result().dtype())});
  }

 private:
  Value transpose(Value value, Ints permutation) const {
    return b_.apply(Code::Transpose, {value}, {named("permutation", b_.integers(permutation))});
  }

  /// As batch x free x contracting, with zeros up to `free`.
  Value matrices(const Side& side, int64_t free) const {
    const Value converted = b_.convert(side.value, dtype_);
    const Value flat = b_.reshape(transpose(converted, side.order), {side.batch, side.free, side.terms});
    if (free == side.free) return flat;
    return b_.apply(Code::Pad, {flat, b_.constant(b_.tensor(dtype_, {}), 0)},
                    {named("low", b_.integers({0, 0, 0})), named("high", b_.integers({0, free - side.free, 0})),
                     named("interior", b_.integers({0, 0, 0}))});
  }

  Op dot_;
  Builder b_;
  const Tuning& tuning_;
  Side lhs_, rhs_;
  DType dtype_;  // of the sums
  bool is_swapped_;
};

}  // namespace

bool is_view(Op op) {
  if (op.code() == Code::Map) return op.block().first() == op.block().last() && op.operands().size() == 1;
  return op.code() == Code::Reshape || (op && op.def()->index_map);
}

Op decompose(Op dot) {
  accy_value* result = nullptr;
  check(dot.def()->decompose(dot.def()->data, dot.raw(), {dot.parent().raw(), dot.raw()}, &result));
  dot.replace_with({Value(result)});
  Op reduce = Value(result).op();
  while (reduce.code() != Code::Reduce) reduce = reduce.operand(0).op();
  reduce.set(loops::marks::sums_products, reduce.module().boolean(true));
  return reduce;
}

Value kept(Value value) {
  value.op().set(loops::marks::kept, value.op().module().boolean(true));
  return value;
}

void keep_source(Value value, Block block) {
  while (is_view(value.op())) value = value.op().operand(0);
  if (value.op() && value.op().code() != Code::Constant && value.block() == block) kept(value);
}

void prepare_dots(Block block, const Tuning& tuning) {
  for (const Op op : block) {
    if (op.code() != Code::Dot) continue;
    Tiler tiler(op, tuning);
    if (tiler.is_worthwhile()) {
      tiler.run();
    } else {
      decompose(op);
    }
  }
}

}  // namespace accy::fuse
