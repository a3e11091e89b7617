// The uniform grid against brute force, with points and geometries that could lose a neighbour.
#include <accy/grid.hpp>
#include <random>

#include "support/routines.hpp"

namespace accy::test {
namespace {

using namespace kernel;
using Floats = std::vector<float>;
using Integers = std::vector<int32_t>;

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// Points in space, of which a plane uses x and y. The grid has the same corner and number of cells along each axis.
struct Scene {
  std::string name;
  float origin, side;
  int32_t cells;
  float radius;
  std::array<Floats, 3> points = {};

  int64_t size() const { return std::ssize(points[0]); }
  /// Adds points whose coordinates are drawn from these.
  Scene& among(int count, const Floats& values) {
    std::mt19937 random(count);
    for (Floats& coordinates : points)
      for (int i = 0; i < count; ++i) coordinates.push_back(values[random() % values.size()]);
    return *this;
  }
  Scene& within(int count, float low, float high) {
    Floats values(1000);
    for (size_t i = 0; i < values.size(); ++i) values[i] = std::lerp(low, high, static_cast<float>(i) / 1000);
    return among(count, values);
  }
};

/// The edges of some cells, and the floats next to each.
Floats edges(float origin, float side, int first, int count) {
  Floats values;
  for (int i = first; i < first + count; ++i) {
    const float edge = origin + static_cast<float>(i) * side;
    values.insert(values.end(), {std::nextafter(edge, -infinity), edge, std::nextafter(edge, infinity)});
  }
  return values;
}

const std::vector<Scene>& scenes() {
  static const std::vector<Scene> all{
      {"no points", 0, 1, 4, 1},
      Scene{"one point in one cell", 0, 1, 1, 1}.within(1, 0, 1),
      Scene{"negative coordinates", -3, 0.5F, 8, 0.5F}.within(400, -3, 1),
      Scene{"points outside", 0, 0.5F, 3, 0.5F}.within(150, -1, 3).among(40, {-1e30F, 1e30F, 3e9F, 0.2F}),
      Scene{"infinities and NaNs", 0, 1, 4, 1}.within(60, 0, 4).among(70, {infinity, -infinity, not_a_number, 1, 3.5F}),
      Scene{"points on edges", -0.3F, 0.1F, 12, 0.1F}.among(300, edges(-0.3F, 0.1F, 1, 5)),
      Scene{"points on edges far from the origin", 1000, 0.7F, 20, 0.7F}.among(200, edges(1000, 0.7F, 14, 4)),
      // These are a little more than the radius apart, but their difference rounds to it.
      Scene{"a distance that rounds down", -2, 1, 4, 1}.among(60, {-1e-9F, 1, 0.5F}),
      Scene{"squares that underflow", 0, 1e-30F, 8, 0}.within(40, 0, 8e-30F),
      Scene{"all points in one cell", 0, 10, 5, 0.1F}.within(150, 21, 21.5F),
      Scene{"a radius of several cells", 0, 0.25F, 16, 0.9F}.within(150, 0, 4),
      Scene{"an infinite radius", 0, 1, 3, infinity}.within(20, -1, 4).among(10, {infinity, 1}),
      Scene{"a mostly empty grid", 0, 1, 17, 1}.within(20, 0, 2).within(21, 15, 17),
      Scene{"a side that is negative", 0, -1, 4, 1}.within(50, 0, 4),
      Scene{"a side of 0", 1, 0, 4, 1}.within(50, 0, 4).among(5, {1}),
  };
  return all;
}

/// For each point, how many points are within the radius, and a sum that tells which they are.
struct Neighbours {
  Integers others, sums;
};

Neighbours brute_force(const Scene& scene, size_t dimensions) {
  const float limit = scene.radius * scene.radius;
  Neighbours found{Integers(scene.size()), Integers(scene.size())};
  for (int32_t i = 0; i < scene.size(); ++i) {
    for (int32_t j = 0; j < scene.size(); ++j) {
      float squared = 0;
      for (size_t d = 0; d < dimensions; ++d) {
        const float offset = scene.points[d][i] - scene.points[d][j];
        const float square = offset * offset;
        squared += square;
      }
      if (!std::isfinite(squared) || !(squared <= limit)) continue;
      found.others[i] += i != j ? 1 : 0;
      found.sums[i] += j * j + 1;
    }
  }
  return found;
}

template <size_t D, class T>
std::array<T, D> first_of(const T& x, const T& y, const T& z) {
  if constexpr (D == 2)
    return {x, y};
  else
    return {x, y, z};
}

template <size_t D>
Grid<D> grid_of(const Scalar<float>& origin, const Scalar<float>& side, const Scalar<int32_t>& cells) {
  return {first_of<D>(origin, origin, origin), side, first_of<D>(cells, cells, cells)};
}

/// A pipeline "search" that takes its geometry at run time, and goes through gathered points in a kernel of its own.
template <size_t D>
void define_search(Module module) {
  using Coordinates = const In<float>&;
  using Written = const Out<int32_t>&;
  const auto add_up = define(
      module, "add_up", {64},
      [](Kernel& k, const Float& origin, const Float& side, const Int& cells, const Float& radius, Coordinates x,
         Coordinates y, Coordinates z, const In<int32_t>& order, const In<int32_t>& starts, Written sums) {
        const Int i = k.global_index();
        k.when(i < order.size(), [&] {
          Var<int32_t> sum = k.constant(0);
          grid_of<D>(origin, side, cells)
              .for_each_neighbour(k, starts, first_of<D>(x, y, z), first_of<D>(x[i], y[i], z[i]), radius,
                                  [&](const Int& j, const Point<D>&, const Float&) { sum += order[j] * order[j] + 1; });
          sums[order[i]] = sum;
        });
      });
  define_pipeline(module, "search",
                  [&](Pipeline& p, const Float& origin, const Float& side, const Int& cells, const Float& radius,
                      Coordinates x, Coordinates y, Coordinates z, Written others, Written sums) {
                    const Grid<D> grid = grid_of<D>(origin, side, cells);
                    const Out<int32_t> order = p.temporary<int32_t>(p.size(x));
                    const Out<int32_t> starts = p.temporary<int32_t>(grid.cell_count(p) + 1);
                    const auto spare = [&] { return p.temporary<float>(p.size(x)); };
                    const std::array sorted{spare(), spare(), spare()};
                    grid.build(p, first_of<D>(x, y, z), order, starts);
                    grid.count_neighbours(p, first_of<D>(x, y, z), order, starts, radius, others);
                    gather(p, order, {{x, sorted[0]}, {y, sorted[1]}, {z, sorted[2]}});
                    p.launch_over(p.size(x), add_up, origin, side, cells, radius, sorted[0], sorted[1], sorted[2],
                                  order, starts, sums);
                  });
}

Neighbours search(const Backend& backend, const Executable& executable, const Scene& scene) {
  const auto& [x, y, z] = scene.points;
  const Buffer others = zeros<int32_t>(backend, scene.size());
  const Buffer sums = zeros<int32_t>(backend, scene.size());
  Routine(executable, "search")
      .run({scene.origin, scene.side, scene.cells, scene.radius, reads(upload(backend, x)), reads(upload(backend, y)),
            reads(upload(backend, z)), writes(others), writes(sums)});
  return {elements_of<int32_t>(others), elements_of<int32_t>(sums)};
}

}  // namespace

TEST_CASE("neighbours are those of brute force", "[grid]") {
  EACH_KERNEL_BACKEND(backend);
  const size_t dimensions = GENERATE(2, 3);
  const Executable executable = compile_routines(backend, dimensions == 2 ? &define_search<2> : &define_search<3>);
  std::vector<Scene> tried = scenes();
  if (backend.name == "cpu") tried.push_back(Scene{"several passes", 0, 0.01F, 130, 0.03F}.within(2000, 0, 1.3F));
  for (const Scene& scene : tried) {
    INFO(scene.name << ", in " << dimensions << " dimensions");
    const Neighbours expected = brute_force(scene, dimensions);
    const Neighbours found = search(backend, executable, scene);
    CHECK(found.others == expected.others);
    CHECK(found.sums == expected.sums);
  }
  for (const auto& [cells, cause] : {std::pair{0, "at least 1 cell"}, std::pair{40000, "too many"}}) {
    const Scene wrong{"", 0, 1, cells, 1};
    CHECK_THAT(error_of([&] { search(backend, executable, wrong); }).what(), Catch::Contains(cause));
  }
}

TEST_CASE("each axis has its own corner, side and number of cells", "[grid]") {
  EACH_KERNEL_BACKEND(backend);
  constexpr float radius = 0.6F;
  const Executable executable = compile_routines(backend, [&](Module module) {
    const Grid<3> grid({0, -1, 2}, {0.25F, 1, 0.5F}, {13, 4, 3});
    const auto add_up = [&](Kernel& k, const In<int32_t>& starts, const In<int32_t>& order, const In<float>& x,
                            const In<float>& y, const In<float>& z, const Out<int32_t>& sums) {
      const Int i = k.global_index();
      k.when(i < x.size(), [&] {
        Var<int32_t> sum = k.variable(0);
        const auto visit = [&](const Int& j, const Point<3>&, const Float&) { sum += j * j + 1; };
        grid.for_each_neighbour(k, starts, order, {x, y, z}, {x[i], y[i], z[i]}, radius, visit);
        sums[i] = sum;
      });
    };
    const auto body = [&](Pipeline& p, const In<float>& x, const In<float>& y, const In<float>& z,
                          const Out<uint32_t>& cells, const Out<int32_t>& sums) {
      const Out<int32_t> order = p.temporary<int32_t>(p.size(x));
      const Out<int32_t> starts = p.temporary<int32_t>(grid.cell_count(p) + 1);
      grid.find_cells(p, {x, y, z}, cells);
      grid.build(p, {x, y, z}, order, starts);
      p.launch_over(p.size(x), define(module, "add_up", {64}, add_up), starts, order, x, y, z, sums);
    };
    define_pipeline(module, "search", body);
  });
  const Scene scene = Scene{.radius = radius, .points = {{{0.6F}, {2.5F}, {2.7F}}}}.within(200, 0, 3.5F);
  const auto& [x, y, z] = scene.points;
  const Buffer cells = zeros<uint32_t>(backend, scene.size());
  const Buffer sums = zeros<int32_t>(backend, scene.size());
  Routine(executable, "search")
      .run({reads(upload(backend, x)), reads(upload(backend, y)), reads(upload(backend, z)), writes(cells),
            writes(sums)});
  CHECK(elements_of<uint32_t>(cells)[0] == (1 * 4 + 3) * 13 + 2);
  CHECK(elements_of<int32_t>(sums) == brute_force(scene, 3).sums);
}

TEST_CASE("a grid that is known when it is built gives known cells, order, starts and counts", "[grid]") {
  EACH_KERNEL_BACKEND(backend);
  const Executable executable = compile_routines(backend, [](Module module) {
    const Grid<2> grid({-1, 0}, 1, {2, 2});
    define_pipeline(module, "sort_by_cell",
                    [&](Pipeline& p, const In<float>& x, const In<float>& y, const Out<uint32_t>& cells,
                        const Out<int32_t>& order, const Out<int32_t>& starts, const Out<int32_t>& counts) {
                      grid.find_cells(p, {x, y}, cells);
                      grid.build(p, {x, y}, order, starts);
                      count_cells(p, starts, counts);
                    });
  });
  const Buffer x = upload<float>(backend, {0, not_a_number, -0.5F, 9, -infinity, 0.5F, 0.5F});
  const Buffer y = upload<float>(backend, {1, 0, 0.5F, 1.5F, -7, not_a_number, 0});
  const Buffer cells = zeros<uint32_t>(backend, 7);
  const Buffer order = zeros<int32_t>(backend, 7);
  const Buffer counts = zeros<int32_t>(backend, 4);
  const auto run_with = [&](const Buffer& starts) {
    Routine(executable, "sort_by_cell")
        .run({reads(x), reads(y), writes(cells), writes(order), writes(starts), writes(counts)});
    return elements_of<int32_t>(starts);
  };
  CHECK(run_with(zeros<int32_t>(backend, 5)) == Integers{0, 2, 3, 3, 5});
  CHECK(elements_of<uint32_t>(cells) == std::vector<uint32_t>{3, 4, 0, 3, 0, 4, 1});
  CHECK(elements_of<int32_t>(order) == Integers{2, 4, 6, 0, 3, 1, 5});
  CHECK(elements_of<int32_t>(counts) == Integers{2, 1, 0, 2});
  CHECK_THAT(error_of([&] { run_with(zeros<int32_t>(backend, 4)); }).what(), Catch::Contains("one start more"));
}

TEST_CASE("a geometry that is known to be wrong is refused", "[grid]") {
  const auto refusal = [](float side, int64_t cells) {
    const Error error = error_of([&] {
      compile_routines({"interp", "thread"}, [&](Module module) {
        define_pipeline(module, "cells", [&](Pipeline& p, const In<float>& x, const Out<uint32_t>& found) {
          grid_of<3>(0, side, cells).find_cells(p, {x, x, x}, found);
        });
      });
    });
    return std::string(error.what());
  };
  CHECK_THAT(refusal(0, 1), Catch::Contains("positive and finite"));
  CHECK_THAT(refusal(1, -2), Catch::Contains("at least 1 cell along each axis, not -2"));
  CHECK_THAT(refusal(1, INT32_MAX), Catch::Contains("too many cells"));
  CHECK_THAT(refusal(1, (int64_t{1} << 32) + 4), Catch::Contains("4294967300 does not fit in i32"));
}

}  // namespace accy::test
