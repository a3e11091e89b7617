// The rules for shapes. A linear result's base is always the operation on its operands' bases.
#include "shapes.hpp"

#include <algorithm>

#include "common/rounding.hpp"
#include "control.hpp"

namespace accy::vectorize {
namespace {

/// With these bounds no product of two overflows, and lanes that are all in a range have not wrapped.
constexpr int64_t most_stride = 1 << 22;
constexpr int64_t most_in_range = 1 << 30;
/// A guess is made only if it is likely to hold for all but one in so many groups.
constexpr int64_t least_odds = 4;
constexpr int most_rounds = 8;

constexpr Shape uniform{.linear = true};

bool is_index(DType dtype) { return is_integer(dtype) && byte_size(dtype) >= 4; }
int zeros_of(int64_t number) { return std::countr_zero(static_cast<uint64_t>(number)); }
bool is_natural(const Shape& shape) { return shape.range && shape.range->low >= 0; }

/// Drops what does not hold in that type, or is out of bounds.
Shape checked(Shape shape, DType dtype) {
  if (!shape.linear || std::abs(shape.stride) > most_stride) return {};
  if (!is_index(dtype)) return shape.stride == 0 ? uniform : Shape{};
  shape.zeros = std::min(shape.zeros, bit_width(dtype));
  const int64_t least = is_signed(dtype) ? -most_in_range : 0;
  if (shape.range && (shape.range->low < least || shape.range->high > most_in_range)) shape.range = {};
  return shape;
}

Shape of_constant(Attribute elements) {
  const DType dtype = elements.type().dtype();
  if (!is_index(dtype)) return uniform;
  const int64_t number = elements.integer();
  return checked({true, 0, zeros_of(number), Range{number, number}}, dtype);
}

Shape join(const Shape& a, const Shape& b) {
  if (!a.linear || !b.linear || a.stride != b.stride) return {};
  return {true, a.stride, std::min(a.zeros, b.zeros)};
}

Shape sum(const Shape& a, const Shape& b) {
  Shape result{true, a.stride + b.stride, std::min(a.zeros, b.zeros)};
  if (a.range && b.range) result.range = {a.range->low + b.range->low, a.range->high + b.range->high};
  return result;
}

Shape scaled(const Shape& a, int64_t factor) {
  Shape result{true, a.stride * factor, a.zeros + zeros_of(factor)};
  if (a.range) {
    const std::array ends{a.range->low * factor, a.range->high * factor};
    result.range = {std::ranges::min(ends), std::ranges::max(ends)};
  }
  return result;
}

/// The constant by which an operation divides, keeping the quotient or the remainder, if it is positive.
std::optional<int64_t> divisor_of(Code code, const Shape& second) {
  const int64_t number = second.constant().value_or(-1);
  if ((code == Code::Div || code == Code::Rem) && number > 0) return number;
  if ((code == Code::Shr || code == Code::Sar) && number >= 0 && number < 31) return int64_t{1} << number;
  if (code == Code::And && number >= 0 && std::has_single_bit(static_cast<uint64_t>(number) + 1)) return number + 1;
  return {};
}

}  // namespace

Shape Shapes::of(Value value) const {
  if (const auto found = shapes_.find(value); found != shapes_.end()) return found->second;
  // Of the block's own arithmetic, only the alignment of sums and products matters.
  constexpr int most_depth = 3;
  const auto outer = [](const auto& self, Value part, int depth) -> Shape {
    const Op op = part.op();
    if (op.code() == Code::Constant) return of_constant(op.attribute("value"));
    if (depth == most_depth || (op.code() != Code::Add && op.code() != Code::Mul)) return uniform;
    const int a = self(self, op.operand(0), depth + 1).zeros;
    const int b = self(self, op.operand(1), depth + 1).zeros;
    return checked({true, 0, op.code() == Code::Add ? std::min(a, b) : a + b}, part.dtype());
  };
  return outer(outer, value, 0);
}

bool Shapes::diverges(Op op) const {
  return !std::ranges::all_of(deciders_of(op), [&](Value value) { return of(value).is_uniform(); });
}

bool Shapes::is_overlapped(Op loop) const {
  return loop.code() == Code::For && loop.integer_or("overlapping", 0) != 0 && of(loop.operand(2)).constant() == 1 &&
         diverges(loop);
}

bool Shapes::drops_base(Op op) const {
  if (op.code() != Code::And && op.code() != Code::Rem) return false;
  const Shape a = of(op.operand(0));
  const auto divisor = divisor_of(op.code(), of(op.operand(1)));
  return a.linear && a.stride > 0 && divisor && std::has_single_bit(static_cast<uint64_t>(*divisor)) &&
         zeros_of(*divisor) <= a.zeros && (op.code() == Code::And || is_natural(a));
}

/// Whether all lanes lie between two neighbouring multiples of 2 to the power `zeros`.
bool Shapes::stays_in_step(const Shape& shape, int zeros) const {
  return shape.stride > 0 && shape.stride * (lanes_ - 1) < int64_t{1} << std::min({shape.zeros, zeros, 31});
}

/// For an operation on one operand with a stride, whose first and last lanes tell whether the result is linear: that
/// shape, if it is certain or likely.
std::optional<Shape> Shapes::infer_from_ends(Op op, bool& is_certain) const {
  const Code code = op.code();
  Shape moving = of(op.operand(0));
  Shape fixed = op.operands().size() == 2 ? of(op.operand(1)) : uniform;
  const bool swapped = moving.is_uniform();
  if (swapped) std::swap(moving, fixed);
  if (!moving.linear || moving.stride == 0 || !fixed.is_uniform()) return {};
  const int64_t likely_length = least_odds * std::abs(moving.stride) * lanes_;
  const bool is_long = !moving.range || moving.range->high - moving.range->low >= likely_length - 1;
  const auto result = [&](const Shape& shape, bool is_likely) {
    return is_certain || is_likely ? std::optional(checked(shape, op.result().dtype())) : std::nullopt;
  };

  if (is_comparison(code)) {
    is_certain = code == (swapped ? Code::Le : Code::Lt) && stays_in_step(moving, fixed.zeros);
    return result(uniform, is_long);
  }
  if (code == Code::Min || code == Code::Max) return result(moving, is_long);
  if (code == Code::Convert || code == Code::Bitcast) {
    if (!is_index(op.result().dtype())) return {};
    const bool widens = byte_size(op.result().dtype()) > byte_size(op.operand(0).dtype());
    is_certain = !widens || never_wraps(moving);
    return result(moving, true);
  }

  const bool divides = code == Code::Div || code == Code::Rem;
  const auto divisor = divisor_of(code, fixed);
  if (swapped || (!divisor && (!divides || fixed.constant()))) return {};
  const int zeros = divisor ? zeros_of(*divisor) : 0;
  is_certain = stays_in_step(moving, zeros) && (!divides || is_natural(moving) || is_unsigned(op.result().dtype()));
  const bool is_remainder = code == Code::Rem || code == Code::And;
  Shape shape = is_remainder ? Shape{true, moving.stride, std::min(moving.zeros, zeros)} : uniform;
  if (divisor && is_remainder && (code == Code::And || is_natural(moving))) shape.range = {0, *divisor - 1};
  if (divisor && !is_remainder && is_natural(moving)) shape.range = {0, moving.range->high / *divisor};
  return result(shape, is_long && (!divisor || *divisor >= likely_length || stays_in_step(moving, zeros)));
}

/// Of an operation whose operands are all linear.
Shape Shapes::infer_integer(Op op) const {
  const Shape a = of(op.operand(0));
  const Shape b = of(op.operands().back());
  switch (op.code()) {
    case Code::Add: return sum(a, b);
    case Code::Sub: return sum(a, scaled(b, -1));
    case Code::Neg: return scaled(a, -1);
    case Code::Mul:
      if (const auto factor = b.constant()) return scaled(a, *factor);
      if (const auto factor = a.constant()) return scaled(b, *factor);
      return a.stride == 0 && b.stride == 0 ? Shape{true, 0, a.zeros + b.zeros} : Shape{};
    case Code::Shl:
      if (const auto count = b.constant(); count >= 0 && count < 31) return scaled(a, int64_t{1} << *count);
      return {};
    case Code::Select: return a.is_uniform() ? join(of(op.operand(1)), b) : Shape{};
    case Code::Convert:
    case Code::Bitcast: return a.is_uniform() ? a : Shape{};
    default: return {};
  }
}

Shape Shapes::infer(Op op) const {
  const Code code = op.code();
  if (code == Code::Constant) return of_constant(op.attribute("value"));
  if (code == Code::ThreadIndex) return {true, 1, zeros_of(lanes_), Range{0, round_up(threads_, lanes_) - 1}};
  if (is_atomic(op)) return {};
  if (facts.contains(op.result())) return uniform;
  bool all_linear = true;
  bool all_uniform = true;
  for (const Value operand : op.operands()) {
    const Shape shape = of(operand);
    all_linear = all_linear && shape.linear;
    all_uniform = all_uniform && shape.is_uniform();
  }
  if (code == Code::Ballot) return lanes_ == subgroup_size_ || all_uniform ? uniform : Shape{};
  if (code == Code::ReadLane) {
    const bool one_source = lanes_ == subgroup_size_ && of(op.operand(1)).is_uniform();
    return one_source || of(op.operand(0)).is_uniform() ? uniform : Shape{};
  }
  if (all_linear && is_elementwise(code)) {
    const DType dtype = op.result().dtype();
    if (const Shape shape = checked(infer_integer(op), dtype); shape.linear) return shape;
    bool is_certain = false;
    const auto shape = code == Code::Select ? std::nullopt : infer_from_ends(op, is_certain);
    if (shape && (is_certain || guessed_.contains(op))) return *shape;
  }
  return all_uniform ? uniform : Shape{};
}

void Shapes::try_guess(Op op) {
  const Value result = op.result();
  const auto is_late = [&](Value operand) { return late_.contains(operand) || !of(operand).linear; };
  if (is_pure(op) && std::ranges::none_of(op.operands(), is_late)) {
    bool is_certain = false;
    if (!of(result).linear && op.code() != Code::Select && infer_from_ends(op, is_certain)) {
      guessed_.insert(op);
      guesses_->guessed.push_back(op);
      shapes_[result] = infer(op);
    }
    if (of(result).linear) return guesses_->early.push_back(op);
  }
  late_.insert(result);
}

void Shapes::visit(Block block) {
  for (const Op op : block) {
    if (!op.blocks().empty()) {
      for (const Values values : {op.results(), op.block().arguments()})
        if (guesses_) late_.insert(values.begin(), values.end());
      is_loop(op) ? visit_loop(op) : visit_branch(op);
    } else if (!op.results().empty()) {
      shapes_[op.result()] = infer(op);
      if (guesses_ && seen_.insert(op).second) try_guess(op);
    }
  }
}

void Shapes::visit_branch(Op op) {
  for (const Block side : op.blocks()) visit(side);
  const bool divergent = diverges(op);
  for (const Value result : op.results()) {
    const Value first = op.block(0).yielded()[result.index()];
    const Value second = op.block(1).yielded()[result.index()];
    shapes_[result] = divergent && first != second ? Shape{} : join(of(first), of(second));
  }
}

// A loop in a loop starts from what its last visit found, so the visits do not multiply with the depth.
void Shapes::visit_loop(Op op) {
  const Carried carried(op);
  const bool is_first_visit = seen_.insert(op).second;
  const bool overlapped = is_overlapped(op);
  if (carried.counted) {
    const Shape begin = of(op.operand(0));
    const Shape step = of(op.operand(2));
    const Shape stepped = step.is_uniform() ? join(begin, {true, begin.stride, step.zeros}) : Shape{};
    shapes_[op.block().argument(0)] = overlapped ? uniform : stepped;
  }
  for (size_t i = 0; i < carried.size(); ++i) {
    const Shape initial = overlapped ? Shape{} : of(carried.initial[i]);
    shapes_[carried.current[i]] = join(initial, is_first_visit ? initial : of(carried.current[i]));
  }
  bool changed = true;
  for (int round = 1; changed; ++round) {
    visit(op.block());
    changed = false;
    for (size_t i = 0; i < carried.size(); ++i) {
      const Shape joined = round < most_rounds ? join(of(carried.current[i]), of(carried.next[i])) : Shape{};
      changed = std::exchange(shapes_[carried.current[i]], joined) != joined || changed;
    }
  }
  // Lanes that are in the loop together have made the same trips, but they may leave it after different ones.
  const bool divergent = diverges(op);
  for (size_t i = 0; i < carried.size(); ++i) shapes_[op.result(i)] = divergent ? Shape{} : of(carried.current[i]);
}

void Shapes::analyse(Block region) {
  seen_ = {};
  visit(region);
}

Guesses Shapes::guess(Block region) {
  Guesses guesses;
  guesses_ = &guesses;
  analyse(region);
  guesses_ = nullptr;
  late_ = {};
  return guesses;
}

void Shapes::retract(const Guesses& guesses, Block region) {
  for (const Op op : guesses.guessed) guessed_.erase(op);
  analyse(region);
}

}  // namespace accy::vectorize
