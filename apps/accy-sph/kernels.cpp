// Weakly compressible SPH, written once for every backend. docs/sph.md has the equations.
#include "kernels.hpp"

#include "nearby.hpp"

namespace accy::sph {
namespace {

using namespace kernel;

constexpr BlockShape block{128};

/// A particle, or its image in the walls and the floor.
struct Image {
  Point<2> place;
  Float vx, vy;
  /// -1 along an axis in which it is mirrored, and otherwise 1.
  Float sign_x, sign_y;
  bool is_mirrored;
};

/// What a particle knows of another.
struct Pair {
  /// Times gap^3, the shape of the gradient of Wendland's kernel.
  Float weigh(const Float& value) const { return gap * value * (gap * gap); }

  Int j;
  Float dx, dy;
  /// The radius less the distance, or 0 beyond the radius.
  Float gap;
};

/// The particles, sorted by cell, as a thread sees them.
struct Water {
  /// Threads past the end go along with the last particle, since a subgroup must stay whole.
  Int own_index() const { return min(k.global_index(), x.size() - 1); }

  /// The walls are mirrors. A particle meets the mirrored water as its own image meets the real water, so that nothing
  /// is stored for the walls.
  void for_each_image(const Int& i, Callback<void(const Image&)> visit) const {
    const Float one = k.constant(1.0F);
    const Image real{{x[i], y[i]}, vx[i], vy[i], one, one, false};
    visit(real);

    const auto width = static_cast<float>(physics.scene.tank_width);
    const Float wall = select(real.place[0] < width / 2, 0.0F, width);
    const Bool by_wall = abs(real.place[0] - wall) < physics.radius;
    const Bool by_floor = real.place[1] < physics.radius;
    k.when(by_wall | by_floor, [&] {
      k.for_range(1, 4, [&](const Int& mirrors) {
        const Bool in_wall = (mirrors & 1) != 0, in_floor = (mirrors & 2) != 0;
        const Float sign_x = select(in_wall, -one, one), sign_y = select(in_floor, -one, one);
        const Point<2> place{select(in_wall, 2 * wall - real.place[0], real.place[0]), sign_y * real.place[1]};
        k.when((by_wall | !in_wall) & (by_floor | !in_floor),
               [&] { visit({place, sign_x * real.vx, sign_y * real.vy, sign_x, sign_y, true}); });
      });
    });
  }

  /// Also visits some particles beyond the radius, which weigh nothing.
  void for_each_pair(const Image& image, Callback<void(const Pair&)> visit) const {
    const auto meet = [&](const Int& j) {
      const Float dx = image.place[0] - x[j], dy = image.place[1] - y[j];
      const Float overlap = physics.radius - sqrt(fma(dx, dx, dy * dy));
      visit({j, dx, dy, select(overlap > 0, overlap, 0)});
    };
    if (image.is_mirrored)
      grid_of(physics).for_each_candidate(k, starts, image.place, physics.radius, meet);
    else
      for_each_shared_candidate(k, physics, starts, image.place, meet);
  }

  const Kernel& k;
  const Physics& physics;
  In<int32_t> starts;
  In<float> x, y, vx, vy;
};

/// Sorts the particles by cell, into the second set of buffers.
void define_grid(Module module, const Physics& physics) {
  define_pipeline(module, "grid",
                  [&](Pipeline& p, const In<float>& x, const In<float>& y, const In<float>& vx, const In<float>& vy,
                      const In<float>& excess, const In<int32_t>& id, const Out<int32_t>& starts,
                      const Out<float>& to_x, const Out<float>& to_y, const Out<float>& to_vx, const Out<float>& to_vy,
                      const Out<float>& to_excess, const Out<int32_t>& to_id) {
                    const Out<int32_t> order = p.temporary<int32_t>(p.size(x));
                    grid_of(physics).build(p, {x, y}, order, starts);
                    gather(p, order,
                           {{x, to_x}, {y, to_y}, {vx, to_vx}, {vy, to_vy}, {excess, to_excess}, {id, to_id}});
                  });
}

/// Advances the density by the continuity equation, and gives `push`: the pressure over the density squared.
void define_density(Module module, const Physics& physics) {
  const auto body = [&](Kernel& k, const In<int32_t>& starts, const In<float>& x, const In<float>& y,
                        const In<float>& vx, const In<float>& vy, const In<float>& excess, const Out<float>& new_excess,
                        const Out<float>& push) {
    const Water water{k, physics, starts, x, y, vx, vy};
    const Int i = water.own_index();
    Var<float> rate = k.variable(0.0F);
    water.for_each_image(i, [&](const Image& image) {
      // Only what departs from the hydrostatic slope diffuses. That slope's term has the form of a velocity's.
      const float slope = physics.density_slope();
      const Float own_vy = image.vy + physics.diffusion * slope;
      const Float own = -physics.diffusion * fma(slope, y[i] - image.place[1], excess[i]);
      water.for_each_pair(image, [&](const Pair& pair) {
        const Float spread = fma(physics.diffusion, excess[pair.j], own);
        const Float dvx = vx[pair.j] - image.vx, dvy = vy[pair.j] - own_vy;
        rate += pair.weigh(fma(dvx, pair.dx, fma(dvy, pair.dy, spread)));
      });
    });
    k.when(k.global_index() < x.size(), [&] {
      const Float advanced = fma(physics.time_step * physics.weight, rate, excess[i]);
      // Water that is stretched pulls on nothing.
      const Float squeezed = max(advanced, 0);
      const Float density = Physics::rest_density + squeezed;
      new_excess[k.global_index()] = advanced;
      push[k.global_index()] = physics.sound_speed * physics.sound_speed * squeezed / (density * density);
    });
  };
  define(module, "density", block, body);
}

/// The acceleration by pressure, viscosity and gravity.
void define_forces(Module module, const Physics& physics) {
  const auto body = [&](Kernel& k, const In<int32_t>& starts, const In<float>& x, const In<float>& y,
                        const In<float>& vx, const In<float>& vy, const In<float>& push, const Out<float>& ax,
                        const Out<float>& ay) {
    const Water water{k, physics, starts, x, y, vx, vy};
    const Int i = water.own_index();
    const Float own = push[i];
    Var<float> total_x = k.variable(0.0F), total_y = k.variable(0.0F);
    water.for_each_image(i, [&](const Image& image) {
      // Below the floor, the pressure goes on growing with depth.
      const Float lift = (1 - image.sign_y) * (Physics::gravity / Physics::rest_density);
      Var<float> sum_x = k.variable(0.0F), sum_y = k.variable(0.0F);
      water.for_each_pair(image, [&](const Pair& pair) {
        const Float other = image.is_mirrored ? fma(lift, y[pair.j], push[pair.j]) : push[pair.j];
        const Float approach = fma(vx[pair.j] - image.vx, pair.dx, (vy[pair.j] - image.vy) * pair.dy);
        const Float force = pair.weigh(fma(physics.viscosity, approach, own + other));
        sum_x = fma(force, pair.dx, sum_x);
        sum_y = fma(force, pair.dy, sum_y);
      });
      total_x += image.sign_x * sum_x;
      total_y += image.sign_y * sum_y;
    });
    k.when(k.global_index() < x.size(), [&] {
      ax[k.global_index()] = physics.weight * total_x;
      ay[k.global_index()] = fma(physics.weight, total_y, -Physics::gravity);
    });
  };
  define(module, "forces", block, body);
}

/// Moves the particles, back into the first set of buffers. One that would outrun sound raises the alarm.
void define_integrate(Module module, const Physics& physics) {
  const auto body = [&](Kernel& k, const In<float>& x, const In<float>& y, const In<float>& vx, const In<float>& vy,
                        const In<int32_t>& id, const In<float>& ax, const In<float>& ay, const Out<float>& to_x,
                        const Out<float>& to_y, const Out<float>& to_vx, const Out<float>& to_vy,
                        const Out<int32_t>& to_id, const Out<int32_t>& alarm) {
    const Int i = k.global_index();
    k.when(i < x.size(), [&] {
      const float dt = physics.time_step;
      const Float kicked_x = fma(dt, ax[i], vx[i]), kicked_y = fma(dt, ay[i], vy[i]);
      const Bool is_sound = kicked_x * kicked_x + kicked_y * kicked_y < physics.sound_speed * physics.sound_speed;
      k.when(!is_sound, [&] { alarm[0].atomic_store(1); });
      // It also stops, so that positions stay finite and spread out until the host looks.
      const Float u = select(is_sound, kicked_x, 0), v = select(is_sound, kicked_y, 0);

      // One that crosses a wall changes places with its image.
      const auto width = static_cast<float>(physics.scene.tank_width);
      const Float moved_x = fma(dt, u, x[i]), moved_y = fma(dt, v, y[i]);
      to_x[i] = select(moved_x > width, 2 * width - moved_x, abs(moved_x));
      to_y[i] = abs(moved_y);
      to_vx[i] = select((moved_x < 0) | (moved_x > width), -u, u);
      to_vy[i] = select(moved_y < 0, -v, v);
      to_id[i] = id[i];
    });
  };
  define(module, "integrate", block, body);
}

void define_neighbours(Module module, const Physics& physics) {
  define_pipeline(module, "neighbours",
                  [&](Pipeline& p, const In<float>& x, const In<float>& y, const Out<int32_t>& counts) {
                    const Grid<2> grid = grid_of(physics);
                    const Out<int32_t> order = p.temporary<int32_t>(p.size(x));
                    const Out<int32_t> starts = p.temporary<int32_t>(grid.cell_count(p) + 1);
                    grid.build(p, {x, y}, order, starts);
                    grid.count_neighbours(p, {x, y}, order, starts, physics.radius, counts);
                  });
}

}  // namespace

int64_t cell_count(const Physics& physics) { return int64_t{columns_of(physics)} * rows_of(physics); }

void define_routines(Module module, const Physics& physics) {
  for (const auto add : {define_grid, define_density, define_forces, define_integrate, define_neighbours})
    add(module, physics);
}

}  // namespace accy::sph
