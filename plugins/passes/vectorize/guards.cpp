// Bounds both sides of a comparison over the threads of a block.
#include "guards.hpp"

namespace accy::vectorize {
namespace {

/// Of the expressions that are looked into, which may share their parts.
constexpr int most_depth = 6;

/// The least and the greatest value among the block's threads, unless it wraps between them.
struct Bounds {
  Term low, high;
  int64_t length = 0;

  /// Whether it runs over a different range in each block.
  bool is_position() const { return length > 0 && !low.constant_bits(); }
};

class Checker {
 public:
  Checker(KernelBuilder& k, Block phase, const Shapes& shapes, Callback<Term(Value)> shared)
      : k_(k), phase_(phase), shapes_(shapes), shared_(shared) {}

  Guards run() {
    for (const Op op : phase_)
      if (op.code() == Code::If) expect(op.operand(0), op.block(0).first() != op.block(0).last(), 0);
    return guards_;
  }

 private:
  std::optional<Bounds> bounds_of(Value value, int depth) {
    if (value.block() != phase_) return Bounds{shared_(value), shared_(value)};
    if (const auto range = shapes_.of(value).range)
      return Bounds{k_.number(value.dtype(), range->low), k_.number(value.dtype(), range->high),
                    range->high - range->low};
    const Op op = value.op();
    if (depth == most_depth || (op.code() != Code::Add && op.code() != Code::Sub)) return {};
    const auto a = bounds_of(op.operand(0), depth + 1);
    const auto b = bounds_of(op.operand(1), depth + 1);
    if (!a || !b || a->length + b->length > INT32_MAX) return {};
    if (op.code() == Code::Add) return Bounds{a->low + b->low, a->high + b->high, a->length + b->length};
    return Bounds{a->low - b->high, a->high - b->low, a->length + b->length};
  }

  void expect(Value condition, bool truth, int depth) {
    if (condition.block() != phase_ || depth == most_depth || guards_.facts.contains(condition)) return;
    const Op op = condition.op();
    if (op.code() == Code::Not || op.code() == (truth ? Code::And : Code::Or))
      for (const Value part : op.operands()) expect(part, truth != (op.code() == Code::Not), depth + 1);
    if ((op.code() != Code::Lt && op.code() != Code::Le) || !is_integer(op.operand(0).dtype())) return;
    const auto lesser = bounds_of(op.operand(truth ? 0 : 1), 0);
    const auto greater = bounds_of(op.operand(truth ? 1 : 0), 0);
    if (!lesser || !greater || !(lesser->is_position() || greater->is_position())) return;
    const Term apart = (op.code() == Code::Lt) == truth ? lesser->high < greater->low : lesser->high <= greater->low;
    const Term holds = apart & (lesser->low <= lesser->high) & (greater->low <= greater->high);
    guards_.hold = guards_.hold ? guards_.hold & holds : holds;
    guards_.facts[condition] = truth;
  }

  KernelBuilder& k_;
  Block phase_;
  const Shapes& shapes_;
  Callback<Term(Value)> shared_;
  Guards guards_;
};

}  // namespace

Guards check_guards(KernelBuilder& k, Block phase, const Shapes& shapes, Callback<Term(Value)> shared) {
  return Checker(k, phase, shapes, shared).run();
}

}  // namespace accy::vectorize
