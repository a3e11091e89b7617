// The dialect `grid` of dialects/library.h, and the pass accy-grid. It writes its kernels with the public builder, and
// leaves sorting to the plugin `sort`.
#include <accy/grid.hpp>

#include "launcher/launcher.hpp"
#include "launcher/steps.hpp"

namespace accy::grid {
namespace {

using namespace kernel;
using library::Extent;

constexpr BlockShape block{256};

template <size_t Scalars, size_t Read, size_t Written, DType Result>
void verify_geometric(const OpCheck& op) {
  const auto dimensions = static_cast<size_t>(op.integer("dimensions", 2, 3));
  const size_t geometry = 3 * dimensions;
  library::require_step(op, geometry + Scalars, dimensions + Read, Written);
  for (size_t i = 0; i < op.operands.size(); ++i) {
    const bool is_cell_count = i >= 2 * dimensions && i < geometry;
    const bool follows_points = i >= geometry + Scalars + dimensions;
    library::require_dtype(op, i, is_cell_count ? DType::I32 : follows_points ? Result : DType::F32);
    if (!is_cell_count) continue;
    const int64_t cells = library::known_integer(op.operands[i]).value_or(1);
    op.require(cells >= 1, "needs at least 1 cell along each axis, not ", cells);
  }
}

void verify_counts(const OpCheck& op) {
  library::require_step(op, 0, 1, 1);
  library::require_dtype(op, 0, DType::I32);
  library::require_dtype(op, 1, DType::I32);
}

// ---- The kernels. Each takes the operands of its step. ----

void count_points(Kernel& k, const In<int32_t>& starts, const Out<int32_t>& counts) {
  const Int cell = k.global_index();
  k.when(cell < counts.size(), [&] { counts[cell] = starts[cell + 1] - starts[cell]; });
}

template <class T, size_t /*Axis*/>
using Each = const T&;

template <size_t... Axes>
struct Kernels {
  static constexpr size_t dimensions = sizeof...(Axes);

  static void find_cells(Kernel& k, Each<Float, Axes>... origin, Each<Float, Axes>... sides, Each<Int, Axes>... cells,
                         Each<In<float>, Axes>... points, const Out<uint32_t>& found) {
    const Grid<dimensions> grid({origin...}, {sides...}, {cells...});
    const Int i = k.global_index();
    k.when(i < found.size(), [&] { found[i] = cast<uint32_t>(grid.cell_of(k, {points[i]...})); });
  }

  /// Threads go in the order of the cells, so that they look at much the same points.
  static void count_neighbours(Kernel& k, Each<Float, Axes>... origin, Each<Float, Axes>... sides,
                               Each<Int, Axes>... cells, const Float& radius, Each<In<float>, Axes>... points,
                               const In<int32_t>& order, const In<int32_t>& starts, const Out<int32_t>& counts) {
    const Grid<dimensions> grid({origin...}, {sides...}, {cells...});
    const Points<dimensions> all{points...};
    const Int place = k.global_index();
    k.when(place < order.size(), [&] {
      const Int i = order[place];
      Var<int32_t> count = k.constant(0);
      grid.for_each_neighbour(
          k, starts, order, all, {points[i]...}, radius,
          [&](const Int& j, const Point<dimensions>&, const Float&) { count += cast<int32_t>(j != i); });
      counts[i] = count;
    });
  }
};

using Plane = Kernels<0, 1>;
using Space = Kernels<0, 1, 2>;

/// Replaces the steps of one module.
class Expander {
 public:
  explicit Expander(Module module) : module_(module), names_(module) {}

  void expand(Op step) {
    const Values operands = step.operands();
    if (step.name() == ACCY_GRID_COUNTS) {
      const Extent cells = library::length_of(step, {operands[1]});
      require_starts(step, operands[0], cells);
      return launch(step, kernel("grid_counts", count_points), cells, operands);
    }
    const bool is_plane = step.integer("dimensions") == 2;
    const size_t dimensions = is_plane ? 2 : 3;
    const Extent cells = count_of_cells(step, operands.subspan(2 * dimensions, dimensions));
    const auto cell_kernel = [&] {
      return is_plane ? kernel("grid_cells_2d", Plane::find_cells) : kernel("grid_cells_3d", Space::find_cells);
    };
    if (step.name() == ACCY_GRID_CELLS) {
      launch(step, cell_kernel(), library::length_of(step, operands.last(dimensions + 1)), operands);
    } else if (step.name() == ACCY_GRID_BUILD) {
      build(step, cell_kernel(), dimensions, cells);
    } else {
      require_starts(step, operands.last(2)[0], cells);
      std::vector<Value> equally_long = Values(operands.last(dimensions + 3).first(dimensions + 1)).copy();
      equally_long.push_back(operands.back());
      launch(step,
             is_plane ? kernel("grid_neighbours_2d", Plane::count_neighbours)
                      : kernel("grid_neighbours_3d", Space::count_neighbours),
             library::length_of(step, equally_long), operands);
    }
  }

 private:
  /// Defines it on first use, and returns the name that it has in the module.
  template <class Body>
  std::string kernel(const std::string& name, Body* body) {
    const auto [entry, is_new] = defined_.try_emplace(name);
    if (is_new) entry->second = define(module_, names_.take(name), block, body).name;
    return entry->second;
  }

  static void launch(Op step, std::string_view kernel, const Extent& threads, Values arguments) {
    const Builder at(step);
    std::vector<Value> operands{divide_up(threads, block.x).in(at), Extent(1).in(at), Extent(1).in(at)};
    operands.insert(operands.end(), arguments.begin(), arguments.end());
    at.create(Code::PlanDispatch, operands, {}, {named("routine", at.string(kernel))});
  }

  static Extent count_of_cells(Op step, Values along_axes) {
    constexpr int64_t most = ACCY_LIBRARY_MAX_LENGTH - 1;
    constexpr std::string_view too_many = "the grid has too many cells";
    Extent count = 1;
    for (const Value scalar : along_axes) {
      const Extent along = library::extent_of(step, scalar, INT32_MAX);
      library::require_at_most(step, 1, along, "needs at least 1 cell along each axis");
      count = count * along;
      if (count.known() > most) step.fail(concat(too_many, ": it may have ", most), ACCY_ERROR_LIMIT);
      library::require_at_most(step, count, most, too_many);
      count = min(count, most);
    }
    return count;
  }

  static void require_starts(Op step, Value starts, const Extent& cells) {
    library::require_length(step, starts, cells + 1, "there must be one start more than there are cells");
  }

  static void build(Op step, std::string_view cell_kernel, size_t dimensions, const Extent& cells) {
    const Builder at(step);
    const Values operands = step.operands();
    const Value order = operands.last(2)[0];
    const Value starts = operands.back();
    require_starts(step, starts, cells);
    const Extent length = library::length_of(step, operands.last(dimensions + 2).first(dimensions + 1));

    const Value keys = library::allocate(at, DType::U32, length);
    std::vector<Value> arguments = Values(operands.first(operands.size() - 2)).copy();
    arguments.push_back(keys);
    launch(step, cell_kernel, length, arguments);

    // The last bucket is for points with a NaN.
    at.create(ACCY_SORT_BUCKETS, {(cells + 1).in(at), keys, order, starts}, {});
  }

  Module module_;
  library::Names names_;
  std::unordered_map<std::string, std::string> defined_;
};

bool run(const PassContext& context) {
  Expander expander(context.module);
  return library::replace_steps(context.module, "grid", [&](Op step) { expander.expand(step); });
}

accy_work estimate(const PassContext& context, const accy_module_size& /*size*/) {
  return library::estimate_launches(context.module, {}, "grid");
}

void load(Registrar& registrar) {
  using library::define_step;
  registrar.add_dialect(
      "grid", 1,
      {define_step<verify_geometric<0, 0, 1, DType::U32>>(
           ACCY_GRID_CELLS, "(geometry..., points..., cells) {dimensions}: each point's cell."),
       define_step<verify_geometric<0, 0, 2, DType::I32>>(
           ACCY_GRID_BUILD, "(geometry..., points..., order, starts) {dimensions}: sorts points by cell."),
       define_step<verify_counts>(ACCY_GRID_COUNTS, "(starts, counts): the number of points in each cell."),
       define_step<verify_geometric<1, 2, 1, DType::I32>>(
           ACCY_GRID_NEIGHBOURS,
           "(geometry..., radius, points..., order, starts, counts) {dimensions}: counts neighbours.")});
  registrar.add_pass<run>({.name = "accy-grid",
                           .summary = "Turns the steps of a uniform grid into kernels and sorts.",
                           .stage = ACCY_STAGE_SCHEDULE,
                           .before = {"accy-sort", "accy-fuse"},
                           .estimate = estimate});
}

}  // namespace
}  // namespace accy::grid

ACCY_PLUGIN(accy::grid::load, "grid", ACCY_VERSION, "A uniform grid, for finding neighbours.", "kernel")
