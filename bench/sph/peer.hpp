// What the C++ and CUDA peers share: the functions that compare.py calls, and the physics of one particle.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#ifdef __CUDACC__
#define PEER_FUNCTION __host__ __device__ inline
#else
#define PEER_FUNCTION inline
#endif

/// In the order of runs.Constants.
struct Constants {
  float width, height, radius, time_step, gravity, rest_density, sound_speed, weight, diffusion, viscosity;
};

/// A state is five rows of `count` numbers (x, y, vx, vy and the excess density), in the particles' first order.
extern "C" {
void* create(const Constants* constants, int count, const float* state);
/// Returns when the steps are over.
void advance(void* fluid, int steps);
void download(void* fluid, float* state);
void destroy(void* fluid);
}

struct State {
  State(float* rows, size_t count) : x(rows), y(x + count), vx(y + count), vy(vx + count), excess(vy + count) {}

  float *x, *y, *vx, *vy, *excess;
};

/// Cells are a radius high. Of 1, 2 and 4, this is the fastest on a CPU.
constexpr int columns_in_radius = 2;

struct Vector {
  float x, y;
};

/// `Lookup` takes a place in the order of cells to a particle's index.
template <class Lookup>
struct Water {
  PEER_FUNCTION int column_of(float x) const {
    return std::min(std::max(static_cast<int>(x * columns_in_radius / c.radius), 0), columns - 1);
  }
  PEER_FUNCTION int row_of(float y) const { return std::min(std::max(static_cast<int>(y / c.radius), 0), rows - 1); }
  PEER_FUNCTION int cell_of(float x, float y) const { return row_of(y) * columns + column_of(x); }

  /// Calls `visit(x, y, sign_x, sign_y)` for the particle, and for its image in each wall that is within reach.
  template <class Visit>
  PEER_FUNCTION void for_each_image(int i, const Visit& visit) const {
    const float x = p.x[i], y = p.y[i];
    const float wall = x < c.width / 2 ? 0 : c.width;
    const bool by_wall = std::abs(x - wall) < c.radius, by_floor = y < c.radius;
    visit(x, y, 1.0F, 1.0F);
    if (by_wall) visit(2 * wall - x, y, -1.0F, 1.0F);
    if (by_floor) visit(x, -y, 1.0F, -1.0F);
    if (by_wall && by_floor) visit(2 * wall - x, -y, -1.0F, -1.0F);
  }

  /// Calls `visit(j, dx, dy, shape)` for the particles nearby. The cells of a row are one range.
  template <class Visit>
  PEER_FUNCTION void for_each_neighbour(float x, float y, const Visit& visit) const {
    const int column = column_of(x), middle = row_of(y);
    const int left = std::max(column - columns_in_radius, 0), right = std::min(column + columns_in_radius + 1, columns);
    for (int row = std::max(middle - 1, 0); row < std::min(middle + 2, rows); ++row) {
      const int end = first[row * columns + right];
      for (int place = first[row * columns + left]; place < end; ++place) {
        const int j = lookup(place);
        const float dx = x - p.x[j], dy = y - p.y[j];
        const float squared = dx * dx + dy * dy;
#ifdef __CUDACC__  // On a CPU it is faster to go on, since the compiler then vectorises the loop without masks.
        if (squared >= c.radius * c.radius) continue;
#endif
        const float gap = std::max(c.radius - std::sqrt(squared), 0.0F);
        visit(j, dx, dy, gap * gap * gap);
      }
    }
  }

  /// Writes the particle's next density, and its pressure over that squared.
  PEER_FUNCTION void update_density(int i) const {
    const float slope = c.rest_density * c.gravity / (c.sound_speed * c.sound_speed);
    float rate = 0;
    for_each_image(i, [&](float x, float y, float sign_x, float sign_y) {
      const float vx = sign_x * p.vx[i], vy = sign_y * p.vy[i] + c.diffusion * slope;
      const float own = p.excess[i] + slope * (p.y[i] - y);
      float sum = 0;
      for_each_neighbour(x, y, [&](int j, float dx, float dy, float shape) {
        sum += shape * ((p.vx[j] - vx) * dx + (p.vy[j] - vy) * dy + c.diffusion * (p.excess[j] - own));
      });
      rate += sum;
    });
    const float excess = p.excess[i] + c.time_step * c.weight * rate;
    const float squeezed = std::max(excess, 0.0F), density = c.rest_density + squeezed;
    next.excess[i] = excess;
    push[i] = c.sound_speed * c.sound_speed * squeezed / (density * density);
  }

  PEER_FUNCTION Vector acceleration(int i) const {
    Vector total{0, 0};
    for_each_image(i, [&](float x, float y, float sign_x, float sign_y) {
      const float vx = sign_x * p.vx[i], vy = sign_y * p.vy[i], own = push[i];
      const float lift = (1 - sign_y) * c.gravity / c.rest_density;
      float sum_x = 0, sum_y = 0;
      for_each_neighbour(x, y, [&](int j, float dx, float dy, float shape) {
        const float approach = (p.vx[j] - vx) * dx + (p.vy[j] - vy) * dy;
        const float force = shape * (own + push[j] + lift * p.y[j] + c.viscosity * approach);
        sum_x += force * dx;
        sum_y += force * dy;
      });
      total = {total.x + sign_x * sum_x, total.y + sign_y * sum_y};
    });
    return {c.weight * total.x, c.weight * total.y - c.gravity};
  }

  PEER_FUNCTION void move(int i, Vector a) const {
    const float vx = p.vx[i] + c.time_step * a.x, vy = p.vy[i] + c.time_step * a.y;
    const float x = p.x[i] + c.time_step * vx, y = p.y[i] + c.time_step * vy;
    next.x[i] = x > c.width ? 2 * c.width - x : std::abs(x);
    next.y[i] = std::abs(y);
    next.vx[i] = x < 0 || x > c.width ? -vx : vx;
    next.vy[i] = y < 0 ? -vy : vy;
  }

  Constants c;
  int columns, rows;
  State p, next;
  float* push;
  /// For each cell, and one more, where its particles begin in the order of cells.
  const int* first;
  Lookup lookup;
};

inline int columns_of(const Constants& c) {
  return static_cast<int>(std::ceil(c.width * columns_in_radius / c.radius));
}
inline int rows_of(const Constants& c) { return static_cast<int>(std::ceil(c.height / c.radius)); }
