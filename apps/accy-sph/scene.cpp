// The numbers of the physics, and the water at the start.
#include "scene.hpp"

#include <cmath>
#include <numbers>

namespace accy::sph {
namespace {

/// In spacings. On a square lattice the kernel's gradient is then right to within 1%.
constexpr double reach = 2.9;
/// Over the speed of a fall from the water's height. It keeps the density within about 1%.
constexpr double sound_over_flow = 10;
constexpr double courant_number = 0.5;
/// The coefficients that the literature calls delta and alpha.
constexpr double density_diffusion = 0.1, artificial_viscosity = 0.05;
/// The kernel's mean of distance^2 over its mean of distance^4, in radii. It stands for the 1 / distance^2 of
/// Monaghan's viscosity, which gives the same kinematic viscosity without a division for each pair.
constexpr double moment_ratio = 3.6;

}  // namespace

Physics::Physics(const Scene& scene, uint64_t particles) : scene(scene) {
  const double shorter = std::fmin(scene.water_width, scene.water_height);
  const double area = scene.water_width * scene.water_height;
  const double gap = shorter / std::round(shorter * std::sqrt(static_cast<double>(particles) / area));
  columns = static_cast<int32_t>(std::lround(scene.water_width / gap));
  rows = static_cast<int32_t>(std::lround(scene.water_height / gap));
  spacing = static_cast<float>(gap);
  radius = static_cast<float>(reach * gap);
  sound_speed = static_cast<float>(sound_over_flow * std::sqrt(2 * gravity * scene.water_height));

  const double smoothing_length = radius / 2;
  const double spread = smoothing_length * sound_speed / rest_density;
  time_step = static_cast<float>(courant_number * smoothing_length / sound_speed);
  weight = static_cast<float>(rest_density * gap * gap * 140 / (std::numbers::pi * std::pow(double{radius}, 7)));
  diffusion = static_cast<float>(2 * density_diffusion * spread);
  viscosity = static_cast<float>(artificial_viscosity * spread * moment_ratio / (radius * radius));
}

Particles Physics::at_rest() const {
  Particles water;
  for (int32_t row = 0; row < rows; ++row) {
    for (int32_t column = 0; column < columns; ++column) {
      water.x.push_back((static_cast<float>(column) + 0.5F) * spacing);
      water.y.push_back((static_cast<float>(row) + 0.5F) * spacing);
      water.excess.push_back(density_slope() * (static_cast<float>(scene.water_height) - water.y.back()));
    }
  }
  water.vx.resize(count());
  water.vy.resize(count());
  return water;
}

}  // namespace accy::sph
