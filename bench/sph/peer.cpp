// accy-sph's physics (docs/sph.md) in plain C++ with OpenMP: particles sorted by cell, and contiguous ranges.
#include "peer.hpp"

#include <functional>
#include <numeric>
#include <vector>

namespace {

struct Fluid {
  Fluid(const Constants& c, int count, const float* state)
      : count(count),
        now(state, state + 5 * count),
        sorted(now),
        push(count),
        id(count),
        sorted_id(count),
        cell(count),
        order(count),
        first(columns_of(c) * rows_of(c) + 2),
        water{c,           columns_of(c), rows_of(c), State(sorted.data(), count), State(now.data(), count),
              push.data(), first.data(),  {}} {
    std::iota(id.begin(), id.end(), 0);
  }

  /// A counting sort, which leaves first[cell] at the cell's first particle.
  void sort_by_cell() {
    const State from = water.next, to = water.p;
#pragma omp parallel for firstprivate(water)
    for (int i = 0; i < count; ++i) cell[i] = water.cell_of(from.x[i], from.y[i]);
    std::fill(first.begin(), first.end(), 0);
    for (const int own : cell) ++first[own + 2];
    std::partial_sum(first.begin(), first.end(), first.begin());
    for (int i = 0; i < count; ++i) order[first[cell[i] + 1]++] = i;
#pragma omp parallel for
    for (int i = 0; i < count; ++i) {
      const int j = order[i];
      to.x[i] = from.x[j];
      to.y[i] = from.y[j];
      to.vx[i] = from.vx[j];
      to.vy[i] = from.vy[j];
      to.excess[i] = from.excess[j];
      sorted_id[i] = id[j];
    }
    id.swap(sorted_id);
  }

  void step() {
    sort_by_cell();
#pragma omp parallel firstprivate(water)
    {
#pragma omp for schedule(dynamic, 256)
      for (int i = 0; i < count; ++i) water.update_density(i);
#pragma omp for schedule(dynamic, 256)
      for (int i = 0; i < count; ++i) water.move(i, water.acceleration(i));
    }
  }

  const int count;
  std::vector<float> now, sorted, push;
  std::vector<int> id, sorted_id, cell, order, first;
  Water<std::identity> water;
};

}  // namespace

void* create(const Constants* constants, int count, const float* state) { return new Fluid(*constants, count, state); }

void advance(void* fluid, int steps) {
  while (steps-- > 0) static_cast<Fluid*>(fluid)->step();
}

void download(void* handle, float* state) {
  const Fluid& fluid = *static_cast<Fluid*>(handle);
  for (size_t row = 0; row < fluid.now.size(); row += fluid.count)
    for (int i = 0; i < fluid.count; ++i) state[row + fluid.id[i]] = fluid.now[row + i];
}

void destroy(void* fluid) { delete static_cast<Fluid*>(fluid); }
