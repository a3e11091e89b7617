// Chooses how to sort rows of items. A very few of the least come from reductions. In a short row, an item's place is
// the number of lesser ones.
#include <algorithm>

#include "common/bodies.hpp"
#include "common/dimensions.hpp"
#include "radix.hpp"

namespace accy::library {
namespace {

/// Up to so many of the least take a reduction each.
constexpr int64_t max_reduced = 4;
/// Up to so many of the least are kept in order while a row goes by.
constexpr int64_t max_selected = 256;

/// Whether comparing all pairs costs less than the passes of a radix sort.
bool is_short(const Site& site, int64_t length) {
  return length <= (site.launcher.is_threaded() ? 128 : 16 * site.launcher.lanes_of(8));
}

/// Each of the least is the minimum of the items above the one before.
Value reduce_to_least(const Builder& at, Value items, int64_t keep) {
  const Attribute last = at.integer(std::ssize(items.shape()) - 1);
  const Value none = at.constant(at.splat(at.tensor(DType::U64, {}), UINT64_MAX));
  const std::vector<int64_t> leading = counting(items.type().rank() - 1);
  std::vector<Value> columns;
  for (Value rest = items;;) {
    const Value least = at.infer(Code::Reduce, {rest, none}, 1, {named("dimensions", at.integers({last.integer()}))},
                                 {combining_body(at, Code::Min, DType::U64)})
                            .result();
    columns.push_back(at.broadcast(least, Rows(items).type(DType::U64, 1).shape(), leading));
    if (std::ssize(columns) == keep) break;
    const Value is_above = at.apply(Code::Lt, {at.broadcast(least, items.shape(), leading), items});
    rest = at.apply(Code::Select, {is_above, items, at.broadcast(none, items.shape(), {})});
  }
  return keep == 1 ? columns[0] : at.apply(Code::Concatenate, columns, {named("dimension", last)});
}

Value sort_by_rank(const Site& site, Value items) {
  const Rows rows(items);
  const int64_t register_lanes = site.launcher.lanes_of(8);
  const int64_t lanes =
      site.launcher.is_threaded() ? 1 : std::min<int64_t>(2 * register_lanes, std::bit_floor<uint64_t>(rows.length));
  const Workers workers{
      {rows.count, divide_up(rows.length, lanes)}, 0.5 * static_cast<double>(rows.length + lanes), register_lanes};
  return site.launcher.launch(site.at, "sort_by_rank", {items}, {items.type()}, workers, [&](const Worker& worker) {
    KernelBuilder& k = worker.k;
    const Term from = worker.inputs[0];
    const Term row = worker.place[0] * rows.length;
    // A row's last vector overlaps the one before it.
    const Term own = worker.place[1] * lanes;
    const Term first = minimum(own, rows.length - lanes);
    const Term mine = k.load(from, row + first, lanes);
    const Term ranks = k.loop(worker.index(0), worker.index(rows.length), worker.index(1),
                              {k.number(worker.index_type, 0, lanes)}, [&](Term i, const Terms& lesser) {
                                return Terms{lesser[0] + convert(k.load(from, row + i, 1) < mine, worker.index_type)};
                              })[0];
    if (lanes == 1) return k.store(mine, worker.outputs[0], row + ranks);
    const Term places = k.alloc(worker.index_type, lanes);
    k.store(ranks, places, worker.index(0));
    k.loop(own - first, worker.index(lanes), worker.index(1), [&](Term lane) {
      k.store(k.load(from, row + first + lane, 1), worker.outputs[0], row + k.load(places, lane, 1));
    });
  })[0];
}

}  // namespace

Value sort_items(const Site& site, Value items, int bits, int64_t keep) {
  const int64_t length = items.shape().back();
  if (keep <= max_reduced && 4 * keep <= length) return reduce_to_least(site.at, items, keep);
  if (is_short(site, length)) return sort_by_rank(site, items);
  if (site.launcher.is_threaded() && suits_tiles(length, keep)) return radix_sort_tiles(site, items, bits, keep);
  return radix_sort(site, {Rows(items).count, length, bits}, {items}, {items.type()})[0];
}

bool suits_selection(const Site& site, int64_t length, int64_t keep) {
  return !site.launcher.is_threaded() && !is_short(site, length) && keep <= max_selected && 8 * keep <= length;
}

Value positions(const Builder& at, Type type) {
  return at.create(Code::Iota, {}, {type}, {named("dimension", at.integer(std::ssize(type.shape()) - 1))}).result();
}

}  // namespace accy::library
