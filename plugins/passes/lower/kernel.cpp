// Gives a kernel its arguments and scratch memory, and picks its grid.
#include "kernel.hpp"

#include <algorithm>

#include "grid.hpp"
#include "strided.hpp"

namespace accy::lower {
namespace {

using Source = Kernel::Argument::Source;

/// Threads compute faster with 32 bits. The margin covers counters that step past their end.
DType index_type_of(const Program& program, const accy_target& target) {
  if (target.form != ACCY_FORM_THREAD) return DType::I64;
  constexpr int64_t limit = int64_t{1} << 30;
  bool fits = std::ranges::all_of(program.arrays, [](const Array& array) { return array.size <= limit; });
  for (const Nest& nest : program.nests) {
    for (const Axis axis : nest.axes()) fits &= axis.extent <= limit;
    for (const NodeId id : nest.nodes)
      if (program.graph[id].kind == Node::Kind::Load)
        fits &= program.graph.indices.range(program.graph.index_of(id)).within({-limit, limit});
  }
  return fits ? DType::I32 : DType::I64;
}

/// Lists the arguments, and returns the array of each.
std::vector<ArrayId> choose_arguments(const Program& program, const Schedule& schedule, Module module, Kernel& kernel) {
  std::vector<ArrayId> arrays;
  for (ArrayId id = 0; id < program.arrays.size(); ++id) {
    const Array& array = program.arrays[id];
    if (!array.is_result && (!array.is_read || schedule.storage[id] != Storage::Memory)) continue;
    const Type type = module.buffer(array.dtype, {array.value.type().is_static() ? array.size : ACCY_DYNAMIC});
    const size_t result = std::ranges::find(program.results, id) - program.results.begin();
    if (array.is_written) kernel.writes.push_back(std::ssize(arrays));
    kernel.arguments.push_back(array.is_result    ? Kernel::Argument{Source::Result, result, type}
                               : array.is_written ? Kernel::Argument{Source::Temporary, 0, type}
                                                  : Kernel::Argument{Source::Operand, id, type});
    arrays.push_back(id);
  }
  return arrays;
}

Grid emit_static(Frame& frame) {
  const Schedule& schedule = frame.schedule;
  const int64_t rows = schedule.box           ? schedule.box->rows()
                       : schedule.across_rows ? schedule.across_rows->lanes
                                              : schedule.rows_in_block;
  for (ArrayId id = 0; id < frame.buffers.size(); ++id)
    if (schedule.storage[id] == Storage::Scratch)
      frame.buffers[id] = frame.k.alloc(frame.program.arrays[id].dtype, frame.program.row_size(id) * rows);
  if (schedule.box) return emit_box_grid(frame);
  if (schedule.transposition) return emit_tiled_grid(frame);
  return frame.target.form == ACCY_FORM_THREAD ? emit_thread_grid(frame) : emit_vector_grid(frame);
}

}  // namespace

Kernel build_kernel(Op fusion, std::string name, const accy_target& target, const Builder& at) {
  const Program program = expand_fusion(fusion);
  const Schedule schedule = choose_schedule(program, target);
  const Type shape = fusion.result().type();
  Kernel kernel{.name = std::move(name), .cost = static_cast<int64_t>(schedule.nanoseconds)};
  const std::vector<ArrayId> arrays = choose_arguments(program, schedule, at, kernel);

  std::vector<Type> types;
  for (const auto& argument : kernel.arguments) types.push_back(argument.type);
  if (!shape.is_static()) {
    const size_t strided = std::ranges::count_if(types, [](Type type) { return !type.is_static(); });
    types.insert(types.end(), (1 + strided) * shape.rank(), at.scalar(DType::I64));
  }
  const Block body = at.block(types);
  KernelBuilder k(body);
  k.locate(fusion.location());
  Frame frame{k, program, schedule, target, shape.is_static() ? index_type_of(program, target) : DType::I64};
  frame.buffers.resize(program.arrays.size());
  for (size_t i = 0; i < arrays.size(); ++i) frame.buffers[arrays[i]] = k.argument(i);

  const Grid grid = shape.is_static() ? emit_static(frame) : emit_strided(frame, shape.rank(), arrays);
  k.finish();
  kernel.blocks = grid.blocks;
  if (!shape.is_static()) kernel.cost = grid.blocks / 4;
  at.create(Code::Kernel, {}, {},
            {named("name", at.string(kernel.name)), named("threads", at.integer(grid.threads)),
             named("lanes", at.integer(schedule.register_lanes)), named("writes", at.integers(kernel.writes))},
            {body});
  return kernel;
}

}  // namespace accy::lower
