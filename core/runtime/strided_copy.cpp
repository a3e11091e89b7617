// Copies strided arrays tile by tile.
#include "runtime/strided_copy.hpp"

#include <accy/ir.hpp>
#include <algorithm>
#include <cstdlib>

#include "common/rounding.hpp"

namespace accy::core {
namespace {

constexpr int64_t transposed_tile_side = 32;
constexpr int64_t elements_per_tile = 16 << 10;

/// Strides are in bytes.
struct Axis {
  int64_t extent = 1;
  int64_t from_stride = 0;
  int64_t to_stride = 0;
};

/// Calls `body(begin, end)` on ranges that cover [0, count), for a job of so many bytes.
template <class Body>
void split(const Threads& threads, uint64_t count, uint64_t bytes, Body body) {
  if (bytes < fewest_threaded_bytes) return body(0, count);
  const auto call = [](void* context, uint64_t begin, uint64_t end) -> accy_error* {
    (*static_cast<Body*>(context))(begin, end);
    return nullptr;
  };
  check(threads.parallel_for(count, call, &body));
}

/// The densest of `to` first, without extents of 1, and joined where both are contiguous. There are at least two.
std::vector<Axis> axes_of(const accy_array& to, const accy_array& from) {
  const int64_t element_bytes = byte_size(DType{from.dtype});
  std::vector<Axis> all;
  int64_t row_major = 1;
  for (size_t i = from.rank; i-- > 0; row_major *= from.shape[i]) {
    const auto stride = [&](const accy_array& of) { return (of.strides ? of.strides[i] : row_major) * element_bytes; };
    if (from.shape[i] != 1) all.push_back({from.shape[i], stride(from), stride(to)});
  }
  std::ranges::sort(all, {}, [](const Axis& axis) { return std::abs(axis.to_stride); });

  std::vector<Axis> axes;
  for (const Axis& axis : all) {
    if (!axes.empty() && axes.back().from_stride * axes.back().extent == axis.from_stride &&
        axes.back().to_stride * axes.back().extent == axis.to_stride)
      axes.back().extent *= axis.extent;
    else
      axes.push_back(axis);
  }
  axes.resize(std::max<size_t>(axes.size(), 2));
  return axes;
}

template <int64_t Bytes>
void copy_tile(char* to, const char* from, Axis rows, Axis columns) {
  for (int64_t row = 0; row < rows.extent; ++row) {
    char* to_row = to + row * rows.to_stride;
    const char* from_row = from + row * rows.from_stride;
    if (columns.from_stride == Bytes && columns.to_stride == Bytes) {
      std::memcpy(to_row, from_row, columns.extent * Bytes);
      continue;
    }
    for (int64_t column = 0; column < columns.extent; ++column)
      std::memcpy(to_row + column * columns.to_stride, from_row + column * columns.from_stride, Bytes);
  }
}

}  // namespace

void copy_bytes(const Threads& threads, void* to, const void* from, uint64_t bytes) {
  split(threads, bytes, bytes, [&](uint64_t begin, uint64_t end) {
    std::memcpy(static_cast<char*>(to) + begin, static_cast<const char*>(from) + begin, end - begin);
  });
}

void for_each_dense_run(const accy_array& array, Callback<void(uint64_t offset, uint64_t bytes)> visit) {
  std::vector<Axis> axes = axes_of(array, array);
  int64_t bytes = byte_size(DType{array.dtype});
  for (; !axes.empty() && std::abs(axes[0].to_stride) == bytes; axes.erase(axes.begin())) bytes *= axes[0].extent;
  int64_t count = 1;
  for (const Axis& axis : axes) count *= axis.extent;
  for (int64_t run = 0; run < count; ++run) {
    int64_t offset = 0;
    for (int64_t rest = run; const Axis& axis : axes) {
      offset += rest % axis.extent * std::abs(axis.to_stride);
      rest /= axis.extent;
    }
    visit(offset, bytes);
  }
}

void copy_to_row_major(const Threads& threads, void* to, const accy_array& from) {
  copy_strided(threads, {from.size, from.dtype, from.shape, from.rank, nullptr, to}, from);
}

void copy_strided(const Threads& threads, const accy_array& to, const accy_array& from) {
  const int element_bytes = byte_size(DType{from.dtype});
  const uint64_t bytes = product({from.shape, from.rank}) * element_bytes;
  if (bytes == 0) return;
  if (!from.strides && !to.strides) return copy_bytes(threads, to.data, from.data, bytes);

  // A tile spans the axis that is densest in the copy (0), and the other one that is densest in the source (1).
  std::vector<Axis> axes = axes_of(to, from);
  const auto spread = [](const Axis& axis) { return axis.from_stride ? std::abs(axis.from_stride) : INT64_MAX; };
  std::swap(axes[1], *std::ranges::min_element(axes.begin() + 1, axes.end(), {}, spread));
  const bool transposes = axes[0].from_stride && spread(axes[1]) < spread(axes[0]);
  const int64_t width = std::min(axes[0].extent, transposes ? transposed_tile_side : elements_per_tile);
  const int64_t height = std::max<int64_t>((transposes ? width * transposed_tile_side : elements_per_tile) / width, 1);
  const auto step_of = [&](size_t axis) { return axis == 0 ? width : axis == 1 ? height : 1; };
  const auto tiles_along = [&](size_t axis) { return divide_up(axes[axis].extent, step_of(axis)); };

  uint64_t tile_count = 1;
  for (size_t axis = 0; axis < axes.size(); ++axis) tile_count *= tiles_along(axis);
  constexpr std::array copiers{copy_tile<1>, copy_tile<2>, copy_tile<4>, copy_tile<8>, copy_tile<16>};
  const auto copier = copiers[std::countr_zero(static_cast<unsigned>(element_bytes))];

  split(threads, tile_count, bytes, [&](uint64_t begin, uint64_t end) {
    for (uint64_t tile = begin; tile < end; ++tile) {
      char* tile_to = static_cast<char*>(to.data);
      const char* tile_from = static_cast<const char*>(from.data);
      std::array<Axis, 2> sides{axes[0], axes[1]};
      uint64_t rest = tile;
      for (size_t axis = 0; axis < axes.size(); ++axis) {
        const int64_t index = static_cast<int64_t>(rest % tiles_along(axis)) * step_of(axis);
        rest /= tiles_along(axis);
        tile_to += index * axes[axis].to_stride;
        tile_from += index * axes[axis].from_stride;
        if (axis < sides.size()) sides[axis].extent = std::min(step_of(axis), axes[axis].extent - index);
      }
      copier(tile_to, tile_from, sides[1], sides[0]);
    }
  });
}

}  // namespace accy::core
