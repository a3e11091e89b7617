// The pass accy-scatter. Windows that may collide are written one after another, which leaves all but
// one thread idle. This pass gives long scatters a parallel form.
#include <accy/plugin.hpp>
#include <algorithm>

#include "windows.hpp"

namespace accy::scatter {
namespace {

/// So many windows one after another cost no more than the launches that would avoid it.
constexpr int64_t short_list = 128;
constexpr int64_t sorted_list = 1024;
constexpr int64_t busy_threads = 1 << 14;
/// In elements: private copies take at most a multiple of the updates' memory, within these bounds.
constexpr int64_t least_room = 1 << 18;
constexpr int64_t most_room = 1 << 25;

int64_t count_copies(Op op, const Geometry& geometry) {
  const int64_t room = std::max(std::min(op.operands().back().type().size(), most_room / 4) * 4, least_room);
  return std::min({geometry.windows / (2 * short_reduction), room / op.result().type().size(),
                   8 * busy_threads / geometry.independent});
}

/// A core goes through windows quickly, so each copy must get far more updates than it has elements.
int64_t count_copies_for_cores(Op op, const Geometry& geometry) {
  constexpr int64_t most = 16;
  constexpr int64_t fewest_updates = 1 << 15;
  const int64_t updates = op.operands().back().type().size();
  const int64_t copies = std::min({most, updates / std::max(fewest_updates, 4 * op.result().type().size()),
                                   geometry.windows / (2 * short_reduction)});
  return static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(copies)));
}

bool make_parallel(Op op, bool is_threaded) {
  const auto is_plain = [](Value value) { return value.type().is_static() && value.type().size() > 0; };
  if (op.integer_or("unique", 0) != 0 || !std::ranges::all_of(op.operands(), is_plain)) return false;
  const Geometry geometry(op);
  const std::vector<Code> combiners = combiners_of(op);
  if (geometry.windows <= short_list || geometry.independent >= busy_threads || combiners.empty()) return false;

  const bool overwrites = std::ranges::count(combiners, Code::Other) != 0;
  const int64_t copies = overwrites    ? 0
                         : is_threaded ? count_copies(op, geometry)
                                       : count_copies_for_cores(op, geometry);
  const bool copies_suffice =
      !is_threaded || copies * 2 * short_list >= geometry.windows || copies * geometry.independent >= busy_threads;
  if (!copies_suffice && !geometry.may_overlap && geometry.windows >= sorted_list && geometry.windows <= INT32_MAX) {
    op.replace_with(scatter_sorted(Windows(op, geometry)));
    return true;
  }
  if (copies > 1) op.replace_with(scatter_into_copies(Windows(op, geometry), copies, !is_threaded));
  return copies > 1;
}

bool run(const PassContext& context) {
  const bool is_threaded = context.target->form == ACCY_FORM_THREAD;
  bool changed = false;
  walk(context.module.main().block(),
       [&](Op op) { changed |= op.code() == Code::Scatter && make_parallel(op, is_threaded); });
  return changed;
}

void load(Registrar& registrar) {
  registrar.add_pass<run>({.name = "accy-scatter",
                           .summary = "Gives long scatters whose windows may collide a parallel form.",
                           .stage = ACCY_STAGE_SCHEDULE,
                           .before = {"accy-sort", "accy-scan", "accy-fuse"},
                           .estimate = per_item<16, 2048>});
}

}  // namespace
}  // namespace accy::scatter

ACCY_PLUGIN(accy::scatter::load, "scatter", ACCY_VERSION, "Parallel scatters.", "tensor")
