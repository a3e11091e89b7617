// The grid of a kernel with products: a block has a box of rows, and takes it through one nest after another.
#include <algorithm>
#include <numeric>

#include "grid.hpp"
#include "product.hpp"
#include "row.hpp"
#include "sweep.hpp"

namespace accy::lower {
namespace {

/// Nests [first, last), which are no products, for each row of the box.
void emit_rows(Frame& frame, size_t first, size_t last, List<Stretch> box, const Place& place) {
  if (box.empty()) return emit_nests(frame, place, first, last);
  const auto [cut, begin, count] = box.front();
  // Nests that have no loops of their own take their vectors across the rows.
  const List<Nest> nests = List<Nest>(frame.program.nests).subspan(first, last - first);
  int64_t lanes = 1;
  if (box.size() == 1 && std::ranges::all_of(nests, [](const Nest& nest) { return nest.axes().empty(); })) {
    const int64_t piece = frame.schedule.register_lanes;
    lanes = cut.pieces() == 1 ? 2 * piece : std::gcd(cut.length, 2 * piece);
    if (lanes == piece && cut.length % (3 * piece) == 0) lanes *= 3;
  }
  sweep(frame, {cut.axis, begin, begin + count, lanes}, place,
        [&](const Place& inner) { emit_rows(frame, first, last, box.subspan(1), inner); });
}

}  // namespace

Grid emit_box_grid(Frame& frame) {
  const Box& box = *frame.schedule.box;
  std::vector<int64_t> counts;
  for (const Cut& cut : box.cuts) counts.push_back(cut.pieces());
  const Terms pieces = coordinates(frame.k.block_index(frame.index_type), counts);
  std::vector<Stretch> stretches;
  frame.first_row = frame.index(0);
  for (const Cut& cut : box.cuts) {
    stretches.emplace_back(frame, cut, pieces[cut.axis.slot] * cut.length);
    frame.first_row = frame.first_row * cut.length + stretches.back().begin;
  }
  for (size_t first = 0, last = 0; first < box.products.size(); first = last) {
    last = first + 1;
    if (box.products[first]) {
      emit_product(frame, *box.products[first], stretches);
      continue;
    }
    while (last < box.products.size() && !box.products[last]) ++last;
    emit_rows(frame, first, last, stretches, {});
  }
  return {product(counts), 1};
}

}  // namespace accy::lower
