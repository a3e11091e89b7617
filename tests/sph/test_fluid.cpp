// accy-sph's kernels, against a reference in f64 that stores the mirrored water and looks at all pairs.
#include <cmath>
#include <numbers>

#include "accy-sph/fluid.hpp"
#include "support/routines.hpp"

namespace accy::test {
namespace {

using sph::Fluid;
using sph::Particles;
using sph::Physics;

/// It touches both walls and the floor, and its 200 particles fill no whole number of blocks.
const Physics tank(sph::scenes[1], 200);

/// Disordered and moving, with some water stretched, two drops above the grid, and three about to cross a wall.
Particles stirred() {
  Particles water = tank.at_rest();
  uint32_t seed = 0;
  const auto shake = [&](std::vector<float>& values, double size) {
    const Array noise = random_array(DType::F32, {tank.count()}, -size, size, ++seed);
    for (size_t i = 0; i < values.size(); ++i) values[i] += static_cast<float>(noise.number(i));
  };
  shake(water.x, 0.45 * tank.spacing);
  shake(water.y, 0.45 * tank.spacing);
  shake(water.vx, 1);
  shake(water.vy, 1);
  shake(water.excess, 2);
  water.y[150] = 5;
  water.y[151] = 5.1F;
  water.x[40] = water.y[5] = 1e-4F;
  water.x[59] = 2 - 1e-4F;
  water.vx[40] = water.vy[5] = -3;
  water.vx[59] = 3;
  return water;
}

struct Particle {
  double x, y, vx, vy, excess, push;
};

std::vector<Particle> with_images(const std::vector<Particle>& real) {
  const double width = tank.scene.tank_width;
  std::vector<Particle> all = real;
  for (const Particle& p : real)
    for (const double wall : {0.0, width}) all.push_back({2 * wall - p.x, p.y, -p.vx, p.vy, p.excess, p.push});
  for (const Particle& p : std::vector(all)) {
    const double pressure = Physics::rest_density * Physics::gravity * 2 * p.y;
    all.push_back({p.x, -p.y, p.vx, -p.vy, p.excess + pressure / std::pow(tank.sound_speed, 2),
                   p.push + pressure / std::pow(Physics::rest_density, 2)});
  }
  return all;
}

/// A particle's mass times -W'(r) / r, for Wendland's W = 7 / (pi R^2) (1 - q)^4 (1 + 4q).
double gradient(const Particle& a, const Particle& b) {
  const double radius = tank.radius, q = std::hypot(a.x - b.x, a.y - b.y) / radius;
  const double mass = Physics::rest_density * std::pow(tank.spacing, 2);
  return q >= 1 ? 0 : mass * 7 / (std::numbers::pi * std::pow(radius, 4)) * 20 * std::pow(1 - q, 3);
}

double separating(const Particle& a, const Particle& b) {
  return (a.vx - b.vx) * (a.x - b.x) + (a.vy - b.vy) * (a.y - b.y);
}

struct Step {
  std::vector<double> excess, ax, ay, x, y, vx, vy;
};

Step reference_step(const Particles& start) {
  std::vector<Particle> water;
  for (int i = 0; i < tank.count(); ++i)
    water.push_back({start.x[i], start.y[i], start.vx[i], start.vy[i], start.excess[i]});
  const double dt = tank.time_step, stiffness = std::pow(tank.sound_speed, 2);
  Step step;

  std::vector<Particle> all = with_images(water);
  for (Particle& a : water) {
    double rate = 0;
    for (const Particle& b : all) {
      const double hydrostatic = Physics::rest_density * Physics::gravity * (a.y - b.y) / stiffness;
      rate += gradient(a, b) * (tank.diffusion * (b.excess - a.excess - hydrostatic) - separating(a, b));
    }
    const double squeezed = std::max(step.excess.emplace_back(a.excess + dt * rate), 0.0);
    a.push = stiffness * squeezed / std::pow(Physics::rest_density + squeezed, 2);
  }

  all = with_images(water);
  for (const Particle& a : water) {
    double ax = 0, ay = -Physics::gravity;
    for (const Particle& b : all) {
      const double force = gradient(a, b) * (a.push + b.push - tank.viscosity * separating(a, b));
      ax += force * (a.x - b.x);
      ay += force * (a.y - b.y);
    }
    step.ax.push_back(ax);
    step.ay.push_back(ay);
    const double vx = a.vx + dt * ax, vy = a.vy + dt * ay, x = a.x + dt * vx, y = a.y + dt * vy;
    const double inside = std::clamp(x, 0.0, tank.scene.tank_width);
    step.x.push_back(2 * inside - x);
    step.vx.push_back(inside == x ? vx : -vx);
    step.y.push_back(std::abs(y));
    step.vy.push_back(y >= 0 ? vy : -vy);
  }
  return step;
}

std::vector<int32_t> count_by_brute_force(const Particles& water) {
  std::vector<int32_t> counts(tank.count());
  for (int i = 0; i < tank.count(); ++i) {
    for (int j = 0; j < tank.count(); ++j) {
      const float dx = water.x[i] - water.x[j], dy = water.y[i] - water.y[j];
      counts[i] += i != j && dx * dx + dy * dy <= tank.radius * tank.radius;
    }
  }
  return counts;
}

Array as_array(const std::vector<double>& values) { return array(DType::F32, {std::ssize(values)}, values); }
Array as_array(const std::vector<float>& values) { return as_array(std::vector<double>(values.begin(), values.end())); }
Arrays as_arrays(const Particles& p) {
  return {as_array(p.x), as_array(p.y), as_array(p.vx), as_array(p.vy), as_array(p.excess)};
}

Fluid fluid_on(const Backend& backend, const Particles& start, const Physics& physics = tank) {
  return {host(), device_of(backend), physics, start, options_of(backend)};
}

TEST_CASE("a step of the fluid matches the reference, and its neighbours match brute force") {
  EACH_KERNEL_BACKEND(backend);
  const Particles start = stirred();
  const Fluid fluid = fluid_on(backend, start);
  CHECK(fluid.neighbour_counts() == count_by_brute_force(start));

  fluid.advance(1);
  const Particles end = fluid.particles();
  const auto [ax, ay] = fluid.accelerations();
  static const Step expected = reference_step(start);
  check_equal({as_array(end.excess), as_array(ax), as_array(ay), as_array(end.vx), as_array(end.vy)},
              {as_array(expected.excess), as_array(expected.ax), as_array(expected.ay), as_array(expected.vx),
               as_array(expected.vy)},
              2e-5);
  check_equal({as_array(end.x), as_array(end.y)}, {as_array(expected.x), as_array(expected.y)}, 2e-7);
  CHECK((end.vx[40] > 0 && end.vy[5] > 0 && end.vx[59] < 0));
  CHECK(fluid.neighbour_counts() == count_by_brute_force(end));
  CHECK_FALSE(fluid.has_blown_up());
}

TEST_CASE("the fluid has the same bits on every backend, as a graph and on a stream") {
  EACH_KERNEL_BACKEND(backend);
  static const Arrays expected = [&] {
    const Fluid first = fluid_on(backend, stirred());
    first.advance(3);
    return as_arrays(first.particles());
  }();
  const Fluid fluid = fluid_on(backend, stirred());
  fluid.advance(2);
  CHECK(fluid.advance_timed(1).size() == 4);
  check_equal(as_arrays(fluid.particles()), expected);
}

TEST_CASE("a density that is not a number raises the alarm, and leaves the positions finite") {
  EACH_KERNEL_BACKEND(backend);
  const Physics small(sph::scenes[0], sph::fewest_particles);
  Particles start = small.at_rest();
  start.excess[7] = std::nanf("");
  const Fluid fluid = fluid_on(backend, start, small);
  fluid.advance(2);
  CHECK(fluid.has_blown_up());
  const Particles end = fluid.particles();
  for (const auto* values : {&end.x, &end.y})
    CHECK(std::ranges::all_of(*values, [](float v) { return v >= 0 && v <= 4; }));
}

}  // namespace
}  // namespace accy::test
