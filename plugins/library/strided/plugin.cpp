// The pass accy-strided: replaces each strided.map with the launch of a kernel.
#include <algorithm>

#include "launcher/steps.hpp"
#include "map.hpp"

namespace accy::library {
namespace {

void verify_body(const OpCheck& op, List<Type> elements, size_t inputs) {
  op.require_region(0, elements.first(inputs), elements.subspan(inputs));
  for (Op inner = op.blocks[0].first(); inner.code() != Code::Yield; inner = inner.next())
    op.require((is_elementwise(inner.code()) || inner.code() == Code::Constant) &&
                   inner.result().type().kind() == ACCY_TYPE_SCALAR,
               "takes constants and elementwise operations on scalars, not ", inner.name());
}

/// The first that is written.
size_t written_buffer(Op map) {
  return std::ranges::min(map.integers("places").subspan(map.block().arguments().size()));
}

void verify_map(const OpCheck& op) {
  op.require_counts(OpCheck::any, 0, 1);
  op.require(!op.yielded(0).empty(), "must yield a value");
  const size_t inputs = op.blocks[0].arguments().size();
  const size_t arrays = inputs + op.yielded(0).size();
  for (const int64_t step : op.integers("steps", arrays))
    op.require(step >= ACCY_STEP_LEAST && step <= ACCY_STEP_TRANSPOSED, "has no step ", step);
  const Ints places = op.integers("places", arrays);
  for (const int64_t place : places) op.require(place >= 0 && place < std::ssize(op.operands), "has no buffer ", place);
  const size_t scalars = op.operands.size() - buffer_count(op.op);
  op.require(scalars >= 3 * arrays + 2 && (scalars - arrays) % (arrays + 1) == 0,
             "needs two or more extents, and for each array an origin and as many strides");
  require_operands(op, scalars, written_buffer(op.op));
  for (size_t i = 0; i < scalars; ++i) require_dtype(op, i, DType::I64);
  std::vector<Type> elements;
  for (const int64_t place : places) elements.push_back(op.module.scalar(op.operand(scalars + place).dtype()));
  verify_body(op, elements, inputs);
}

/// Of one block.
int64_t elements_of(const Map& map) {
  if (map.is_tiled()) return map.tile_width * map.tile_height;
  return map.is_threaded ? map_threads * elements_for_thread : 4096;
}

/// The work is cut when the extents are known. Integers of the plan are checked for overflow there.
class Cutter {
 public:
  explicit Cutter(Op op) : at_(op) {}

  Value number(int64_t value) const { return Extent(value).in(at_); }
  Value compute(std::string_view kind, Value a, Value b) const {
    return at_.create(Code::PlanCompute, {a, b}, {a.type()}, {named("kind", at_.string(kind))}).result();
  }

  Tiling<Value> cut(const Map& map) const {
    const Values extents = map.op.operands().first(map.rank);
    const Value elements = number(elements_of(map));
    Tiling<Value> tiling{.rows_in_plane = extents[1]};
    if (map.is_tiled()) {
      tiling.width = number(map.tile_width);
      tiling.height = number(map.tile_height);
      tiling.rows_in_plane = compute("mul", compute("div_up", extents[1], tiling.height), tiling.height);
    } else {
      // Where a row takes only part of each cache line, the next rows should come before those lines are evicted.
      constexpr int64_t least_sparse_width = 256;
      const bool is_sparse = std::ranges::max(map.steps) > 1;
      const Value widest =
          is_sparse ? compute("max", number(least_sparse_width), compute("div", elements, extents[1])) : elements;
      tiling.width = compute("min", extents[0], widest);
      tiling.height = compute("div", elements, tiling.width);
    }
    tiling.tiles_across = compute("div_up", extents[0], tiling.width);
    tiling.rows = tiling.rows_in_plane;
    for (const Value extent : extents.subspan(2)) tiling.rows = compute("mul", tiling.rows, extent);
    return tiling;
  }

 private:
  Builder at_;
};

void launch_map(Op op, const accy_target& target, std::string_view name) {
  const Map map(op, target);
  const Cutter cutter(op);
  const auto [width, height, tiles_across, rows_in_plane, rows] = cutter.cut(map);
  std::vector<Value> operands = op.operands().copy();
  std::vector<int64_t> written;
  for (size_t i = map.scalar_count() + written_buffer(op); i < operands.size(); ++i)
    written.push_back(static_cast<int64_t>(i));
  operands.insert(operands.end(), {width, height, tiles_across, rows_in_plane, rows});

  const Builder at(op);
  const Block body = at.block(types_of(operands));
  KernelBuilder k(body);
  k.locate(op.location());
  (map.is_threaded ? emit_with_threads : emit_with_vectors)(MapKernel(k, map));
  k.finish();

  const accy_named_attribute writes = named("writes", at.integers(written));
  Builder(routine_of(op.parent()))
      .create(Code::Kernel, {}, {},
              {named("name", at.string(name)), named("threads", at.integer(map.is_threaded ? map_threads : 1)),
               named("lanes", at.integer(map.lanes)), writes},
              {body});
  operands.insert(operands.end(), {tiles_across, cutter.compute("div_up", rows, height)});
  constexpr int64_t instructions_a_nanosecond = 4;
  at.create(Code::PlanLaunch, operands, {},
            {named("kernel", at.string(name)), writes, named("blocks", at.integer(1)), named("extents", at.integer(2)),
             named("cost", at.integer(elements_of(map) * map.cost / map.lanes / instructions_a_nanosecond))});
}

bool run(const PassContext& context) {
  std::optional<Names> names;
  return replace_steps(context.module, "strided", [&](Op op) {
    if (!names) names.emplace(context.module);
    launch_map(op, *context.target, names->take("map"));
  });
}

accy_work estimate(const PassContext& context, const accy_module_size& /*size*/) {
  return estimate_launches(context.module, {}, "strided");
}

void load(Registrar& registrar) {
  accy_op_def map = define_step<verify_map>(
      ACCY_STRIDED_MAP, "(extents..., origins and strides..., buffers...) {steps, places}, body: an elementwise map.");
  map.traits |= ACCY_OP_ISOLATED;
  registrar.add_dialect("strided", 1, {map});
  registrar.add_pass<run>({.name = "accy-strided",
                           .summary = "Turns maps over strided arrays into kernels.",
                           .stage = ACCY_STAGE_SCHEDULE,
                           .before = {"accy-fuse"},
                           .estimate = estimate});
}

}  // namespace
}  // namespace accy::library

ACCY_PLUGIN(accy::library::load, "strided", ACCY_VERSION, "Fused elementwise plans over strided arrays.", "tensor",
            "kernel")
