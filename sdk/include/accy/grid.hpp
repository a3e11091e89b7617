// A uniform grid that finds the neighbours of points in 2 or 3 dimensions (docs/library.md).
//
//   const Grid<2> grid({0, 0}, radius, {64, 48});
//   In a pipeline:  grid.build(p, {x, y}, order, starts);
//                   gather(p, order, {{x, sorted_x}, {y, sorted_y}});
//   In a kernel:    grid.for_each_neighbour(k, starts, {sorted_x, sorted_y}, {sorted_x[i], sorted_y[i]}, radius,
//                                           [&](Int j, const Point<2>& offset, Float squared) { ... });
//
// The geometry decides only the speed. Points outside it, and a radius greater than a cell, lose no neighbour.
#pragma once

#include <cmath>
#include <limits>

#include "library.hpp"

namespace accy::kernel {

/// A C++ number, or a scalar of the kernel or the pipeline that is being built.
template <ElementType T>
class Scalar {
 public:
  template <Literal<T> N>
  Scalar(N number) : number_(static_cast<T>(number)) {
    detail::literal_bits<T>(number);  // throws unless it fits
  }
  Scalar(const Val<T>& scalar) : value_(scalar.value) {}

  std::optional<T> known() const { return value_ ? std::nullopt : std::optional(number_); }
  Val<T> in(const Kernel& k) const { return value_ ? Val<T>(k.site, value_) : k.constant(number_); }
  Value in(const Pipeline& p) const {
    if (value_) return value_;
    const Builder& at = p.site.at;
    const Type type = at.scalar(dtype_of<T>);
    return at.create(Code::PlanScalar, {}, {type}, {named("value", at.elements(type, &number_))}).result();
  }

 private:
  Value value_;
  T number_ = {};
};

template <size_t D>
using Point = std::array<Float, D>;
/// A buffer for each coordinate.
template <size_t D>
using Points = std::array<In<float>, D>;

/// One that holds only C++ numbers serves any kernel and pipeline. One that holds scalars serves their own routine.
template <size_t D>
class Grid {
  static_assert(D == 2 || D == 3, "a grid has 2 or 3 dimensions");

 public:
  /// `origin` is the lowest corner, and `cells` has the number of cells along each axis.
  Grid(const std::array<Scalar<float>, D>& origin, const Scalar<float>& side,
       const std::array<Scalar<int32_t>, D>& cells)
      : Grid(origin, for_all_axes(side), cells) {}
  /// Cells that are narrow along x give fewer candidates, in no more ranges.
  Grid(const std::array<Scalar<float>, D>& origin, const std::array<Scalar<float>, D>& sides,
       const std::array<Scalar<int32_t>, D>& cells)
      : origin_(origin), sides_(sides), cells_(cells) {
    for (const Scalar<float>& side : sides)
      if (const auto known = side.known(); known && !(*known > 0 && std::isfinite(*known)))
        throw Error(ACCY_ERROR_INVALID_ARGUMENT, "the side of a grid's cells must be positive and finite");
  }

  // ---- Steps of a pipeline ----

  Size cell_count(const Pipeline& p) const {
    Size count = Int(p.site, cells_[0].in(p));
    for (size_t d = 1; d < D; ++d) count = count * Int(p.site, cells_[d].in(p));
    return count;
  }

  /// Each point's cell, as `cell_of` gives it.
  void find_cells(const Pipeline& p, const Points<D>& points, const Out<uint32_t>& cells) const {
    add_step(p, ACCY_GRID_CELLS, {}, points, {cells.buffer});
  }

  /// Sorts the points by cell, stably: cell c has those from order[starts[c]] to order[starts[c + 1] - 1]. `starts` has
  /// one element more than there are cells. Points with a NaN are in no cell, and come last.
  void build(const Pipeline& p, const Points<D>& points, const Out<int32_t>& order, const Out<int32_t>& starts) const {
    add_step(p, ACCY_GRID_BUILD, {}, points, {order.buffer, starts.buffer});
  }

  /// How many other points are within the radius of each. The arguments are those of `build`.
  void count_neighbours(const Pipeline& p, const Points<D>& points, const In<int32_t>& order, const In<int32_t>& starts,
                        const Scalar<float>& radius, const Out<int32_t>& counts) const {
    add_step(p, ACCY_GRID_NEIGHBOURS, {radius.in(p)}, points, {order.buffer, starts.buffer, counts.buffer});
  }

  // ---- In a kernel ----

  /// The cell's number along an axis. It never decreases as the coordinate grows, whatever the geometry. That is why no
  /// neighbour is lost.
  Int along(const Kernel& k, size_t d, const Float& coordinate) const {
    const Float scaled = (coordinate - origin_[d].in(k)) * abs(1 / sides_[d].in(k));
    return min(max(cast<int32_t>(scaled), 0), cells_[d].in(k)-1);
  }

  /// x varies fastest. A point outside has the nearest cell, and one with a NaN has the number of cells.
  Int cell_of(const Kernel& k, const Point<D>& point) const {
    Var<int32_t> cell = k.constant(0);
    Var<int32_t> count = k.constant(1);
    for (size_t d = D; d-- > 0;) {
      cell = cell * cells_[d].in(k) + along(k, d, point[d]);
      count *= cells_[d].in(k);
    }
    return select(is_ordered(point), cell, count);
  }

  /// Calls `body(j)`, in ascending order, with the places in `order` of all points within the radius, and of others
  /// in the same cells. It is fastest where neighbouring threads ask about neighbouring places.
  void for_each_candidate(const Kernel& k, const In<int32_t>& starts, const Point<D>& point,
                          const Scalar<float>& radius, Callback<void(Int)> body) const {
    // Rounding may let the test of a distance accept a little more than the radius, and so may underflow.
    const Float reach = abs(radius.in(k)) * (1 + 0x1p-20F) + 0x1p-62F;
    const Int first = along(k, 0, point[0] - reach);
    const Int last = along(k, 0, point[0] + reach);
    const auto walk_row = [&](const Int& row) {
      const Int cell = row * cells_[0].in(k);
      k.for_range(starts[cell + first], starts[cell + last + 1], body, {.overlapping = true});
    };
    // Layers count from the point's own, so that threads on both sides of a row's end walk adjacent ranges together.
    const Bool is_sought = is_ordered(point);
    const auto for_layers = [&](size_t d, Callback<void(const Int&)> visit) {
      const Int own = along(k, d, point[d]);
      const Int begin = along(k, d, point[d] - reach) - own;
      const Int end = select(is_sought, along(k, d, point[d] + reach) - own + 1, begin);
      k.for_range(begin, end, [&](const Int& step) { visit(own + step); }, {.overlapping = true});
    };
    if constexpr (D == 2)
      for_layers(1, walk_row);
    else
      for_layers(2, [&](const Int& z) { for_layers(1, [&](const Int& y) { walk_row(z * cells_[1].in(k) + y); }); });
  }

  /// Takes a neighbour's index, `point` minus the neighbour, and the sum of that offset's squares.
  using Visit = Callback<void(Int, const Point<D>&, Float)>;

  /// Visits each point whose squared distance, in f32, is finite and at most the radius squared: also one at `point`
  /// itself. `sorted` has been gathered by the order.
  void for_each_neighbour(const Kernel& k, const In<int32_t>& starts, const Points<D>& sorted, const Point<D>& point,
                          const Scalar<float>& radius, Visit visit) const {
    const Float limit = limit_of(radius.in(k));
    for_each_candidate(k, starts, point, radius, [&](const Int& j) { test(k, sorted, j, point, limit, visit); });
  }

  /// Likewise for the points as `build` took them, with their own indices.
  void for_each_neighbour(const Kernel& k, const In<int32_t>& starts, const In<int32_t>& order, const Points<D>& points,
                          const Point<D>& point, const Scalar<float>& radius, Visit visit) const {
    const Float limit = limit_of(radius.in(k));
    for_each_candidate(k, starts, point, radius, [&](const Int& j) { test(k, points, order[j], point, limit, visit); });
  }

 private:
  static std::array<Scalar<float>, D> for_all_axes(const Scalar<float>& side) {
    if constexpr (D == 2)
      return {side, side};
    else
      return {side, side, side};
  }

  static Bool is_ordered(const Point<D>& point, size_t from = 0) {
    const Bool is_number = kernel::apply<bool>(Code::Eq, point[from], point[from]);
    return from + 1 == D ? is_number : is_number & is_ordered(point, from + 1);
  }

  static Float limit_of(const Float& radius) { return min(radius * radius, std::numeric_limits<float>::max()); }

  static void test(const Kernel& k, const Points<D>& points, const Int& j, const Point<D>& point, const Float& limit,
                   Visit visit) {
    [&]<size_t... Axes>(std::index_sequence<Axes...>) {
      const Point<D> offset{(point[Axes] - points[Axes][j])...};
      const Point<D> squares{(offset[Axes] * offset[Axes])...};
      const Float squared = (... + squares[Axes]);
      k.when(squared <= limit, [&] { visit(j, offset, squared); });
    }(std::make_index_sequence<D>());
  }

  void add_step(const Pipeline& p, std::string_view step, Values scalars, const Points<D>& points, Values last) const {
    std::vector<Value> operands;
    for (const Scalar<float>& corner : origin_) operands.push_back(corner.in(p));
    for (const Scalar<float>& side : sides_) operands.push_back(side.in(p));
    for (const Scalar<int32_t>& count : cells_) operands.push_back(count.in(p));
    operands.insert(operands.end(), scalars.begin(), scalars.end());
    for (const In<float>& coordinates : points) operands.push_back(coordinates.buffer);
    operands.insert(operands.end(), last.begin(), last.end());
    p.site.at.create(step, operands, {}, {named("dimensions", p.site.at.integer(D))});
  }

  std::array<Scalar<float>, D> origin_;
  std::array<Scalar<float>, D> sides_;
  std::array<Scalar<int32_t>, D> cells_;
};

/// The number of points in each cell, from the starts of a grid.
inline void count_cells(const Pipeline& p, const In<int32_t>& starts, const Out<int32_t>& counts) {
  p.site.at.create(ACCY_GRID_COUNTS, {starts.buffer, counts.buffer}, {});
}

}  // namespace accy::kernel
