// Follows a window's start back to the loop's counter, to see whether it visits each line once.
#include "collected.hpp"

#include <accy/builder.hpp>
#include <optional>

#include "loops/reads.hpp"

namespace accy::merge {
namespace {

/// An integer that is `first` on the first trip, and grows by `step` on each. It wraps as its type does.
struct Progression {
  uint64_t first, step;
};

std::optional<uint64_t> number_of(Value value) {
  return constant_of(value) ? std::optional(constant_of(value).bits()) : std::nullopt;
}

std::optional<Progression> progression_of(Value value, Op loop, int depth = 4) {
  if (const auto number = number_of(value)) return Progression{*number, 0};
  const Op op = value.op();
  if (!op && value.block() == loop.block(1)) {
    const Op next = loop.block(1).yielded()[value.index()].op();
    const auto first = number_of(loop.operand(value.index()));
    if (!first || next.code() != Code::Add) return std::nullopt;
    for (const size_t side : {0, 1})
      if (const auto step = number_of(next.operand(1 - side)); step && next.operand(side) == value)
        return Progression{*first, *step};
  }
  if (depth == 0 || (op.code() != Code::Add && op.code() != Code::Sub)) return std::nullopt;
  const auto a = progression_of(op.operand(0), loop, depth - 1);
  const auto b = progression_of(op.operand(1), loop, depth - 1);
  if (!a || !b) return std::nullopt;
  return op.code() == Code::Add ? Progression{a->first + b->first, a->step + b->step}
                                : Progression{a->first - b->first, a->step - b->step};
}

bool writes_every_line(Op update, Op loop) {
  const Ints shape = update.result().shape();
  const int64_t trips = loop.integer_or("trip_count", 0);
  if (shape.empty() || shape[0] != trips || update.operand(1).type().size() * trips != update.result().type().size() ||
      update.operand(1).shape()[0] != 1)
    return false;
  const auto line = progression_of(update.operand(2), loop);
  const uint64_t ones = all_bits(update.operand(2).dtype());
  const auto last = static_cast<uint64_t>(trips - 1);
  if (!line || last > ones / 2) return false;
  const std::pair found{line->first & ones, line->step & ones};
  return found == std::pair<uint64_t, uint64_t>{0, 1} || found == std::pair{last, ones};
}

}  // namespace

bool is_collected(Op loop, size_t position) {
  const Value before = loop.block(1).argument(position);
  const Value after = loop.block(1).yielded()[position];
  return after.op().code() == Code::DynamicUpdateSlice && after.op().operand(0) == before && before.use_count() == 1 &&
         after.use_count() == 1 && loop.block(0).argument(position).use_count() == 0;
}

bool skip_filling(Op loop) {
  bool changed = false;
  for (size_t i = 0; i < loop.operands().size(); ++i) {
    const Op update = loop.block(1).yielded()[i].op();
    const Attribute filling = constant_of(loop.operand(i));
    if (!filling || !is_collected(loop, i) || !writes_every_line(update, loop)) continue;
    const Builder before(loop);
    loop.set_operand(i, before.constant(filling));
    loop.operand(i).op().set(loops::marks::unread, before.boolean(true));
    update.set(loops::marks::in_place, before.boolean(true));
    changed = true;
  }
  return changed;
}

}  // namespace accy::merge
