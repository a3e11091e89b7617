// The grid of a kernel with products or bundles: a block takes a box of rows through one nest after another.
#include <algorithm>
#include <numeric>

#include "bundle_nests.hpp"
#include "grid.hpp"
#include "product.hpp"
#include "row.hpp"
#include "sweep.hpp"

namespace accy::lower {
namespace {

/// Nests [first, last), which are no products, for each row of the box.
void emit_rows(Frame& frame, size_t first, size_t last, List<Stretch> box, const Place& place) {
  if (box.empty()) return emit_nests(frame, place, first, last);
  if (box.size() == 1 && frame.schedule.bundled_rows > 0) return emit_bundles(frame, box.front(), place, first, last);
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

void emit_box(Frame& frame, const Terms& pieces) {
  const Box& box = *frame.schedule.box;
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
}

}  // namespace

Grid emit_box_grid(Frame& frame) {
  std::vector<int64_t> counts;
  for (const Cut& cut : frame.schedule.box->cuts) counts.push_back(cut.pieces());
  const int64_t boxes = product(counts);
  const int64_t each = frame.schedule.box->has_products() ? 1 : divide_up(boxes, wanted_blocks(frame.schedule));
  const Term first = frame.k.block_index(frame.index_type) * each;
  frame.k.loop(frame.index(0), boxes % each == 0 ? frame.index(each) : minimum(boxes - first, each), frame.index(1),
               [&](Term box) { emit_box(frame, coordinates(first + box, counts)); });
  return {divide_up(boxes, each), 1};
}

}  // namespace accy::lower
