// Orders, flips and merges dimensions, so that many layouts come to few, and those to the fastest.
#include "strided/walk.hpp"

#include <accy/dialects/strided.h>

#include <algorithm>
#include <numeric>

#include "runtime/host_memory.hpp"

namespace accy::core {
namespace {

/// Fewer elements fill no vector, and no square of a transposition.
constexpr int64_t short_extent = 8;

/// Along a dimension of the shape that the array is broadcast to.
int64_t stride_of(const accy_array& array, size_t dimension, size_t rank) {
  if (dimension + array.rank < rank) return 0;
  const size_t own = dimension + array.rank - rank;
  if (array.shape[own] == 1) return 0;
  return array.strides ? array.strides[own] : product(extents_of(array).subspan(own + 1));
}

bool is_known_step(int64_t stride) { return stride >= ACCY_STEP_LEAST && stride <= ACCY_STEP_MOST; }

}  // namespace

Walk::Walk(List<accy_array> arrays, size_t leader) {
  const accy_array& lead = arrays[leader];
  Dimensions order;
  for (size_t d = lead.rank; d-- > 0;)
    if (lead.shape[d] > 1) order.push_back(static_cast<int64_t>(d));
  if (lead.strides) std::ranges::sort(order, {}, [&](int64_t d) { return std::abs(lead.strides[d]); });
  for (const int64_t d : order) extents.push_back(lead.shape[d]);
  for (const accy_array& array : arrays) {
    View& view = views.emplace_back();
    view.address = to_address(array.data);
    view.dtype = DType{array.dtype};
    for (const int64_t d : order) view.strides.push_back(stride_of(array, d, lead.rank));
  }
  for (size_t d = 0; d < extents.size(); ++d)
    if (views[leader].strides[d] < 0) flip(d);
  merge();
}

void Walk::flip(size_t dimension) {
  for (View& view : views) {
    view.address += view.strides[dimension] * (extents[dimension] - 1) * byte_size(view.dtype);
    view.strides[dimension] = -view.strides[dimension];
  }
}

void Walk::merge() {
  for (auto d = std::ssize(extents) - 1; d > 0; --d) {
    const auto continues = [&](const View& view) { return view.strides[d] == view.strides[d - 1] * extents[d - 1]; };
    if (!std::ranges::all_of(views, continues)) continue;
    extents[d - 1] *= extents[d];
    extents.erase(extents.begin() + d);
    for (View& view : views) view.strides.erase(view.strides.begin() + d);
  }
}

void Walk::move(size_t from, size_t to) {
  const auto rotate = [&](Dimensions& all) { std::rotate(&all[to], &all[from], &all[from] + 1); };
  rotate(extents);
  for (View& view : views) rotate(view.strides);
}

Dimensions Walk::order_of(const View& view) const {
  Dimensions order(extents.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int64_t d) { return std::abs(view.strides[d]); });
  return order;
}

Range Walk::range_of(const View& view) const {
  return core::range_of({sizeof(accy_array), static_cast<accy_dtype>(view.dtype), extents.data(), extents.size(),
                         view.strides.data(), to_pointer(view.address)});
}

bool Walk::may_repeat(const View& view) const {
  int64_t reach = 0;
  for (const int64_t d : order_of(view)) {
    if (std::abs(view.strides[d]) <= reach) return true;
    reach += std::abs(view.strides[d]) * (extents[d] - 1);
  }
  return false;
}

// Views of one layout meet only if their distance is a sum of strides. In a layout whose dimensions nest, each
// dimension can then take only two numbers of steps.
bool Walk::may_share(const View& a, const View& b) const {
  if (!range_of(a).overlaps(range_of(b))) return false;
  const int bytes = byte_size(a.dtype);
  const auto distance = static_cast<int64_t>(a.address - b.address);
  if (byte_size(b.dtype) != bytes || a.strides != b.strides || distance % bytes != 0 || may_repeat(a)) return true;
  const Dimensions order = order_of(a);
  Dimensions left{std::abs(distance / bytes)};
  for (auto d = order.rbegin(); d != order.rend(); ++d) {
    const int64_t stride = std::abs(a.strides[*d]);
    Dimensions next;
    for (const int64_t rest : left)
      for (const int64_t steps : {rest / stride, rest / stride + 1})
        if (const int64_t over = std::abs(rest - steps * stride);
            steps < extents[*d] && !std::ranges::count(next, over))
          next.push_back(over);
    left = std::move(next);
  }
  return std::ranges::count(left, 0) > 0;
}

void Walk::arrange(bool wants_long_rows) {
  while (extents.size() < 2) {
    // A lone element goes as a row of neighbours would.
    for (View& view : views) view.strides.push_back(extents.empty() ? 1 : 0);
    extents.push_back(1);
  }
  if (wants_long_rows && extents[0] < short_extent) {
    const auto longer = std::ranges::find_if(extents, [](int64_t extent) { return extent >= 2 * short_extent; });
    if (longer != extents.end()) return move(longer - extents.begin(), 0);
  }
  for (const View& view : views) {
    if (is_known_step(view.strides[0])) continue;
    size_t nearest = 0;
    for (size_t d = 1; d < extents.size(); ++d)
      if (view.strides[d] != 0 && std::abs(view.strides[d]) < std::abs(view.strides[nearest])) nearest = d;
    if (nearest == 0) continue;
    if (view.strides[nearest] < 0) flip(nearest);
    return move(nearest, 1);
  }
}

int64_t Walk::step_of(const View& view) const {
  if (is_known_step(view.strides[0])) return view.strides[0];
  const bool fills_squares = std::min(extents[0], extents[1]) >= short_extent;
  return view.strides[1] == 1 && fills_squares ? ACCY_STEP_TRANSPOSED : ACCY_STEP_ANY;
}

}  // namespace accy::core
