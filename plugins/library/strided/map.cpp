// Chooses a map's vectors and tiles, and finds its arrays among the kernel's arguments.
#include "map.hpp"

#include "loops/costs.hpp"

namespace accy::library {
namespace {

/// A tile's rows and columns are both long enough to stream, where there is room.
void choose_tiles(Map& map, const accy_target& target) {
  const int64_t padding = map.is_threaded ? 1 : 16;
  const int64_t least_side = map.is_threaded ? 32 : 16;
  const auto room = static_cast<int64_t>(target.shared_bytes) / (map.is_threaded ? 1 : 2);
  int64_t bytes = 0;
  const auto fits = [&](int64_t width, int64_t height) { return bytes * height * (width + padding) <= room; };
  for (size_t i = 0; i < map.steps.size(); ++i) {
    if (map.steps[i] != ACCY_STEP_TRANSPOSED) continue;
    bytes += byte_size(map.dtype_of(i));
    if (fits(least_side, least_side)) continue;
    bytes -= byte_size(map.dtype_of(i));
    map.steps[i] = ACCY_STEP_ANY;
  }
  if (bytes == 0) return;
  map.tile_width = map.tile_height = map.is_threaded ? least_side : 128;
  while (!fits(map.tile_width, map.tile_height))
    (map.tile_height == map.tile_width ? map.tile_height : map.tile_width) /= 2;
  // The padding keeps a column's elements in different banks and cache sets.
  map.tile_pitch = map.tile_width + padding;
}

}  // namespace

Map::Map(Op op, const accy_target& target)
    : op(op),
      is_threaded(target.form == ACCY_FORM_THREAD),
      steps(op.integers("steps").copy()),
      rank((op.operands().size() - buffer_count(op) - steps.size()) / (steps.size() + 1)),
      first_written(steps.size() - op.block().yielded().size()),
      cost(std::ssize(steps)) {
  int widest = 1;
  const auto note = [&](DType dtype) { widest = std::max(widest, is_narrow_float(dtype) ? 4 : byte_size(dtype)); };
  for (const Value argument : op.block().arguments()) note(argument.dtype());
  for (const Op inner : op.block()) {
    if (inner.results().empty()) continue;
    note(inner.result().dtype());
    if (!inner.operands().empty()) cost += loops::instruction_cost(inner.code(), inner.operands().back().dtype());
  }
  if (!is_threaded) lanes = target.vector_bytes / widest;
  choose_tiles(*this, target);
}

MapKernel::MapKernel(KernelBuilder& k, const Map& map) : k(k), map(map) {
  size_t next = 0;
  const auto take = [&](size_t count) {
    Terms scalars;
    while (scalars.size() < count) scalars.push_back(k.argument(next++));
    return scalars;
  };
  extents = take(map.rank);
  for (const int64_t step : map.steps) arrays.push_back({{}, step, k.argument(next++), take(map.rank), {}});
  for (size_t i = 0; Strided& strided : arrays) {
    strided.buffer = k.argument(map.operand_of(i++));
    if (strided.step == ACCY_STEP_TRANSPOSED)
      strided.tile = k.alloc(strided.buffer.dtype(), map.tile_height * map.tile_pitch);
  }
  next = map.op.operands().size();
  const Terms cut = take(5);
  tiling = {cut[0], cut[1], cut[2], cut[3], cut[4]};
  const Term block = k.block_index(DType::I64);
  const Term band = quotient(block, tiling.tiles_across);
  first_column = (block - band * tiling.tiles_across) * tiling.width;
  first_row = band * tiling.height;
}

Terms MapKernel::plane_origins(Term plane) const {
  Terms origins;
  for (const Strided& strided : arrays) origins.push_back(strided.origin);
  for (size_t d = 2; d < map.rank; ++d) {
    const Term rest = quotient(plane, extents[d]);
    const Term index = d + 1 == map.rank ? plane : plane - rest * extents[d];
    for (size_t i = 0; i < arrays.size(); ++i) origins[i] = origins[i] + index * arrays[i].strides[d];
    plane = rest;
  }
  return origins;
}

Terms MapKernel::compute(Callback<Term(size_t)> load) const {
  Terms arguments;
  for (size_t array = 0; array < map.first_written; ++array) arguments.push_back(load(array));
  return inline_body(k, map.op.block(), arguments);
}

Term quotient(Term a, Term b) {
  const DType bits = unsigned_of(byte_size(a.dtype()));
  return bitcast(bitcast(a, bits) / bitcast(b, bits), a.dtype());
}

}  // namespace accy::library
