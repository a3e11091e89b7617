// The scenes, and the numbers of the physics that follow from them (docs/sph.md). Units are SI, for a slice 1 m thick.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace accy::sph {

/// A block of water at rest in the lower left corner of an open tank.
struct Scene {
  std::string_view name;
  double water_width, water_height;
  /// The height bounds the grid and the picture, but not the water.
  double tank_width, tank_height;
};

inline constexpr Scene scenes[] = {{"dam-break", 1, 2, 4, 3}, {"still-tank", 2, 1, 2, 1.25}};

/// With fewer, a particle could reach both walls. With more, f32 would place them too coarsely.
inline constexpr uint64_t fewest_particles = 32, most_particles = 20'000'000;

/// An array for each quantity. `excess` is the density less the rest density, which keeps the digits that matter.
struct Particles {
  std::vector<float> x, y, vx, vy, excess;
};

struct Physics {
  /// The water becomes the square lattice that has nearest to so many particles.
  Physics(const Scene& scene, uint64_t particles);

  int32_t count() const { return columns * rows; }
  /// Under hydrostatic pressure.
  Particles at_rest() const;
  float pressure(float excess) const { return excess > 0 ? sound_speed * sound_speed * excess : 0; }
  /// How fast water at rest gets denser with depth.
  float density_slope() const { return rest_density * gravity / (sound_speed * sound_speed); }

  static constexpr float gravity = 9.81F, rest_density = 1000;

  Scene scene;
  int32_t columns, rows;
  float spacing;
  /// Particles further apart than this do not interact.
  float radius;
  float sound_speed;
  float time_step;
  /// Times (radius - distance)^3 times an offset, it is a particle's mass times the kernel's gradient.
  float weight;
  float diffusion, viscosity;
};

}  // namespace accy::sph
