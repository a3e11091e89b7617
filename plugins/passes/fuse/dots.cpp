// Turns a dot into a reduction of products. A large one is first laid out in tiles that fill the
// registers, with its right operand packed into panels. All of that is ordinary tensor operations,
// so producers fuse into the packing, and consumers into the rows of tiles.
#include <accy/builder.hpp>
#include <algorithm>
#include <numeric>

#include "loops/reads.hpp"
#include "prepare.hpp"

namespace accy::fuse {
namespace {

using Shape = std::vector<int64_t>;

/// An operand that is this small stays in a core's own cache.
constexpr int64_t cached_bytes = 256 << 10;

int64_t round_up(int64_t value, int64_t multiple) { return (value + multiple - 1) / multiple * multiple; }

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

/// The tile with the least padding and the most arithmetic for each load, among those that fit the registers.
Tile choose_tile(int64_t m, int64_t n, DType dtype, const Tuning& tuning) {
  const int64_t lanes = tuning.vector_bytes / byte_size(dtype);
  if (tuning.threaded) {
    int64_t columns = lanes * tuning.subgroup_size;
    while (columns >= 2 * n) columns /= 2;
    return {std::min<int64_t>(m, m * n >= 1 << 19 ? 8 : 4), columns};
  }
  Tile best{};
  double least = 0;
  for (int64_t rows = 1; rows <= 8; ++rows) {
    for (int64_t vectors = 1; vectors <= 8 && (rows + 1) * vectors < tuning.vector_registers; ++vectors) {
      const int64_t padded_m = round_up(m, rows);
      const int64_t padded_n = round_up(n, vectors * lanes);
      // A step takes as long as its multiply-adds, their latency, or its loads.
      const auto step =
          std::max(static_cast<double>(rows * vectors), 8.3) + 0.1 * static_cast<double>(2 * rows + 4 * vectors);
      const double copies = 1 + (padded_m != m ? 0.25 : 0) + (padded_n != n ? 0.15 : 0);
      const double cost = static_cast<double>(padded_m) * static_cast<double>(padded_n) * copies * step /
                          static_cast<double>(rows * vectors);
      if (best.rows != 0 && cost >= least) continue;
      best = {rows, vectors * lanes};
      least = cost;
    }
  }
  return best;
}

bool is_view(Op op) {
  if (op.code() == Code::Map) return op.block().first() == op.block().last();
  return op.code() == Code::Reshape || (op && op.def()->index_map);
}

/// Returns the reduce that takes the place of the dot.
Op decompose(Op dot) {
  accy_value* result = nullptr;
  check(dot.def()->decompose(dot.def()->data, dot.raw(), {dot.parent().raw(), dot.raw()}, &result));
  dot.replace_with({Value(result)});
  Op reduce = Value(result).op();
  while (reduce.code() != Code::Reduce) reduce = reduce.operand(0).op();
  reduce.set(loops::marks::sums_products, reduce.module().boolean(true));
  return reduce;
}

class Tiler {
 public:
  Tiler(Op dot, const Tuning& tuning) : dot_(dot), b_(dot), tuning_(tuning), lhs_(dot, 0), rhs_(dot, 1) {
    const DType result = dot.result().dtype();
    dtype_ = is_float(result) && byte_size(result) < 4 ? DType::F32 : result;
    // The columns fill the vectors, so they should be the longer side where one is very short.
    is_swapped_ = rhs_.free < 8 && lhs_.free > rhs_.free;
    if (is_swapped_) std::swap(lhs_, rhs_);
  }

  /// A product with a vector, or of tiny matrices, reuses too little: it is an ordinary reduction.
  bool is_worthwhile() const {
    return dtype_ != DType::I1 && lhs_.terms > short_reduction && rhs_.free >= 8 &&
           lhs_.free > (rhs_.runs_along_terms ? 3 : 1);
  }

  /// A vector times a matrix that is too large for the cache, and whose rows lie along the results.
  bool streams_rows() const {
    return dtype_ != DType::I1 && !tuning_.threaded && lhs_.free == 1 && !rhs_.runs_along_terms &&
           rhs_.terms > short_reduction && rhs_.free * rhs_.terms * byte_size(dtype_) > cached_bytes;
  }

  /// Puts the terms in front of the results, as they lie in memory, so that the sum is split into bands of rows.
  void sum_rows() {
    const int64_t batch_rank = std::ssize(dot_.integers("lhs_batch_dims"));
    const Op reduce = decompose(dot_);
    const Builder before(reduce);
    Shape summed = reduce.integers("dimensions").copy();
    Shape order(reduce.operand(0).shape().size());
    std::iota(order.begin(), order.end(), 0);
    std::rotate(order.begin() + batch_rank, order.end() - std::ssize(summed), order.end());
    std::iota(summed.begin(), summed.end(), batch_rank);
    reduce.set_operand(
        0, before.apply(Code::Transpose, {reduce.operand(0)}, {named("permutation", before.integers(order))}));
    reduce.set("dimensions", before.integers(summed));
  }

  void run() {
    const int64_t batch = lhs_.batch;
    const int64_t k = lhs_.terms;
    const auto [rows, columns] = choose_tile(lhs_.free, rhs_.free, dtype_, tuning_);
    const int64_t m = round_up(lhs_.free, rows);
    const int64_t n = round_up(rhs_.free, columns);
    const int64_t panels = n / columns;
    const int64_t tiles = tiles_in_block(m / rows, rows, n);
    const int64_t blocks = m / rows / tiles;

    // Each row of a tile is a stream of its own, so it must be contiguous.
    Value a = b_.reshape(matrices(lhs_, m), {batch, blocks, tiles, rows, k});
    if (!lhs_.runs_along_terms && !tuning_.threaded && rows > 1) {
      a = transpose(kept(transpose(a, {0, 1, 2, 4, 3})), {0, 1, 2, 4, 3});
    } else {
      keep_source(a);
    }
    Value b = transpose(b_.reshape(matrices(rhs_, n), {batch, panels, columns, k}), {0, 1, 3, 2});
    const bool is_reused = !tuning_.threaded && (m > 2 * rows || k * n * byte_size(dtype_) > cached_bytes);
    if (is_reused || rhs_.runs_along_terms || n != rhs_.free) {
      kept(b);
    } else {
      keep_source(b);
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
  /// How many tiles use a panel before the next one is taken. Where all panels stay in the cache,
  /// that is few, so that their whole rows reach the consumers there. Otherwise it is as many as keep
  /// their part of the left operand in the cache.
  int64_t tiles_in_block(int64_t tiles, int64_t rows, int64_t n) const {
    const int64_t bytes = byte_size(dtype_);
    int64_t most = 4 * cached_bytes / (rows * lhs_.terms * bytes);
    if (tuning_.threaded) most = tiles;
    if (!tuning_.threaded && lhs_.terms * n * bytes <= cached_bytes)
      most =
          std::min(cached_bytes / 8 / (rows * std::max(n, lhs_.terms) * bytes), lhs_.batch * tiles / tuning_.busy_rows);
    most = std::clamp<int64_t>(most, 1, tiles);
    while (tiles % most != 0) --most;
    return most;
  }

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

  Value kept(Value value) const {
    value.op().set(loops::marks::kept, b_.boolean(true));
    return value;
  }

  /// Tiles only load: whatever computes an operand is done once, before.
  void keep_source(Value value) const {
    while (is_view(value.op())) value = value.op().operand(0);
    if (value.op() && value.op().code() != Code::Constant && value.block() == dot_.parent()) kept(value);
  }

  Op dot_;
  Builder b_;
  const Tuning& tuning_;
  Side lhs_, rhs_;
  DType dtype_;  // of the sums
  bool is_swapped_;
};

}  // namespace

void prepare_dots(Block block, const Tuning& tuning) {
  for (const Op op : block) {
    if (op.code() != Code::Dot) continue;
    Tiler tiler(op, tuning);
    if (tiler.is_worthwhile()) {
      tiler.run();
    } else if (tiler.streams_rows()) {
      tiler.sum_rows();
    } else {
      decompose(op);
    }
  }
}

}  // namespace accy::fuse
