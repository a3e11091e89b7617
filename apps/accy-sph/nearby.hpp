// The fluid's grid, and a walk through it that a whole subgroup takes together.
#pragma once

#include <accy/grid.hpp>

#include "scene.hpp"

namespace accy::sph {

/// A cell is a radius high, and so narrow that a row's particles lie almost in the order of x.
inline constexpr int32_t columns_in_radius = 4;

inline int32_t columns_of(const Physics& physics) {
  return static_cast<int32_t>(std::ceil(physics.scene.tank_width * columns_in_radius / physics.radius));
}
inline int32_t rows_of(const Physics& physics) {
  return static_cast<int32_t>(std::ceil(physics.scene.tank_height / physics.radius));
}
inline kernel::Grid<2> grid_of(const Physics& physics) {
  return {{0, 0}, {physics.radius / columns_in_radius, physics.radius}, {columns_of(physics), rows_of(physics)}};
}

/// In threads that ask, calls `body(j)` in ascending order for all particles within the radius of `place`, and for
/// others, whose terms must be zero. All threads of a subgroup call this together.
inline void for_each_nearby(const kernel::Kernel& k, const Physics& physics, const kernel::In<int32_t>& starts,
                            const kernel::Point<2>& place, const kernel::Bool& asks, Callback<void(kernel::Int)> body) {
  using namespace kernel;
  const Grid<2> grid = grid_of(physics);
  const auto alone = [&] { k.when(asks, [&] { grid.for_each_candidate(k, starts, place, physics.radius, body); }); };

  // Threads that are close together all go through the one box of cells around them. Its bounds are the same for all,
  // so on a CPU the loop is plain vector arithmetic, with no masks.
  const auto together = [&] {
    const auto for_all = [&](const Int& value, Reduction kind) {
      return k.read_lane(k.subgroup_reduce(value, kind), 0);
    };
    const float reach = physics.radius * 1.0001F;
    const Int left = grid.along(k, 0, place[0] - reach), bottom = grid.along(k, 1, place[1] - reach);
    const Int right = grid.along(k, 0, place[0] + reach), top = grid.along(k, 1, place[1] + reach);
    // Even `most_particles` have far fewer than 2^16 columns, so that corners in different rows are never close.
    constexpr int32_t row_shift = 16, done = -1, widest = 4 * columns_in_radius;
    Var<int32_t> corner = select(asks, (top << row_shift) | right, done);
    Var<int32_t> furthest = for_all(corner, Reduction::Max);
    const auto walk_one_box = [&] {
      const Bool joins = corner >= max(furthest - widest, 0);
      const Int first = for_all(select(joins, left, INT32_MAX), Reduction::Min);
      const Int lowest = for_all(select(joins, bottom, INT32_MAX), Reduction::Min);
      const Int last = furthest & ((1 << row_shift) - 1), highest = furthest >> row_shift;
      corner = select(joins, done, corner);
      furthest = for_all(corner, Reduction::Max);
      k.when(joins, [&] {
        k.for_range(lowest, highest + 1, [&](const Int& row) {
          const Int cell = row * columns_of(physics);
          k.for_range(starts[cell + first], starts[cell + last + 1], body);
        });
      });
    };
    k.while_loop([&] { return furthest != done; }, walk_one_box);
  };
  // A GPU's subgroup would make the box several times as wide as any one thread needs.
  k.branch(k.subgroup_size() <= 16, together, alone);
}

}  // namespace accy::sph
