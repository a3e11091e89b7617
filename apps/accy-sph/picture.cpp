// Drawing a frame.
#include <png.h>

#include <accy/base.hpp>
#include <algorithm>
#include <array>
#include <cmath>

#include "frames.hpp"

namespace accy::sph {
namespace {

using Colour = std::array<uint8_t, 3>;

constexpr int tank_pixels = 800, wall_pixels = 4;
constexpr Colour air{255, 255, 255}, wall{70, 70, 70};
/// From no pressure to that at the foot of the water at the start.
constexpr Colour scale[] = {{150, 205, 240}, {50, 130, 205}, {25, 55, 140}, {140, 50, 150}, {240, 130, 60}};

Colour colour_of(float fraction) {
  constexpr size_t last = std::size(scale) - 1;
  const float place = std::clamp(fraction, 0.0F, 1.0F) * last;
  const size_t below = std::min(static_cast<size_t>(place), last - 1);
  Colour colour;
  for (size_t c = 0; c < colour.size(); ++c)
    colour[c] = static_cast<uint8_t>(std::lerp(scale[below][c], scale[below + 1][c], place - below));
  return colour;
}

std::string encode(const std::vector<Colour>& pixels, int width, int height) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = height;
  image.format = PNG_FORMAT_RGB;
  image.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (!png_image_write_to_memory(&image, file.data(), &size, 0, pixels.data(), 0, nullptr))
    throw std::runtime_error(concat("cannot encode a picture: ", image.message));
  file.resize(size);
  return file;
}

}  // namespace

std::string draw(const Physics& physics, const Particles& particles) {
  const auto zoom = static_cast<float>(tank_pixels / physics.scene.tank_width);
  const auto rows = static_cast<int>(std::lround(physics.scene.tank_height * zoom));
  const int width = tank_pixels + 2 * wall_pixels, height = rows + wall_pixels;
  std::vector<Colour> pixels(static_cast<size_t>(width) * height, wall);
  const auto pixel = [&](int column, int row) -> Colour& {
    return pixels[(rows - 1 - row) * width + wall_pixels + column];
  };
  for (int row = 0; row < rows; ++row) std::fill_n(&pixel(0, row), tank_pixels, air);

  // Discs of this radius leave few holes in disordered water, and each covers some pixel's centre.
  const float radius = 0.9F * std::max(physics.spacing * zoom, 1.0F);
  const auto greatest = static_cast<float>(Physics::rest_density * Physics::gravity * physics.scene.water_height);
  const auto first_from = [](float edge, int end) {
    return static_cast<int>(std::clamp<float>(std::ceil(edge), 0, end));
  };
  for (size_t i = 0; i < particles.x.size(); ++i) {
    const float x = particles.x[i] * zoom - 0.5F, y = particles.y[i] * zoom - 0.5F;
    const Colour colour = colour_of(physics.pressure(particles.excess[i]) / greatest);
    for (int row = first_from(y - radius, rows); row < first_from(y + radius, rows); ++row) {
      const float half = std::sqrt(std::max(radius * radius - (row - y) * (row - y), 0.0F));
      const int end = first_from(x + half, tank_pixels);
      for (int column = first_from(x - half, tank_pixels); column < end; ++column) pixel(column, row) = colour;
    }
  }
  return encode(pixels, width, height);
}

}  // namespace accy::sph
