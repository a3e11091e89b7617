// The fluid's grid, and a walk through it that a whole subgroup takes together.
#pragma once

#include <accy/grid.hpp>

#include "scene.hpp"

namespace accy::sph {

/// A cell is about a radius high, and so narrow that a row's particles lie almost in the order of x.
inline constexpr int32_t columns_in_radius = 4;

/// With a margin for rounding, so that a neighbour is never more than one row or `columns_in_radius` columns away.
inline float row_height(const Physics& physics) { return physics.radius * 1.002F; }
inline int32_t columns_of(const Physics& physics) {
  return static_cast<int32_t>(std::ceil(physics.scene.tank_width * columns_in_radius / row_height(physics)));
}
inline int32_t rows_of(const Physics& physics) {
  return static_cast<int32_t>(std::ceil(physics.scene.tank_height / row_height(physics)));
}
inline kernel::Grid<2> grid_of(const Physics& physics) {
  const float height = row_height(physics);
  return {{0, 0}, {height / columns_in_radius, height}, {columns_of(physics), rows_of(physics)}};
}

/// As Grid::for_each_candidate, for all threads of a subgroup, whose places are those of particles in sorted order.
///
/// Such particles mostly lie side by side in one row. Then they all go through the one box of cells around them, and on
/// a CPU that loop is plain vector arithmetic with no masks.
inline void for_each_shared_candidate(const kernel::Kernel& k, const Physics& physics,
                                      const kernel::In<int32_t>& starts, const kernel::Point<2>& place,
                                      Callback<void(kernel::Int)> body) {
  using namespace kernel;
  const Grid<2> grid = grid_of(physics);
  const Int column = grid.along(k, 0, place[0]), row = grid.along(k, 1, place[1]);
  const Int last_lane = k.subgroup_size() - 1;
  const Int left = k.read_lane(column, 0), right = k.read_lane(column, last_lane), middle = k.read_lane(row, 0);
  const Bool are_close = (middle == k.read_lane(row, last_lane)) & (right - left <= 4 * columns_in_radius);
  // A GPU's subgroup would make the box twice as wide as any one thread needs.
  const Bool are_few = k.subgroup_size() <= 16;

  const auto together = [&] {
    const Int first = max(left - columns_in_radius, 0), end = min(right + columns_in_radius + 1, columns_of(physics));
    k.for_range(max(middle - 1, 0), min(middle + 2, rows_of(physics)), [&](const Int& near_row) {
      const Int cell = near_row * columns_of(physics);
      k.for_range(starts[cell + first], starts[cell + end], body);
    });
  };
  k.branch(are_close & are_few, together, [&] { grid.for_each_candidate(k, starts, place, physics.radius, body); });
}

}  // namespace accy::sph
