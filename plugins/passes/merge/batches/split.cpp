// Builds the loop over the parts, and in it a copy of the loop on the shapes of one part.
#include "split.hpp"

#include <accy/builder.hpp>
#include <algorithm>

#include "common/bodies.hpp"
#include "cuts.hpp"
#include "loops/reads.hpp"

namespace accy::merge {
namespace {

Value number(const Builder& at, int64_t value, DType dtype = DType::I64) {
  return at.constant(at.splat(at.tensor(dtype, {}), value));
}

/// The same after a count of the trips.
std::vector<Type> counted(const Builder& at, std::vector<Type> types) {
  types.insert(types.begin(), at.tensor(DType::I64, {}));
  return types;
}

/// Copies a loop's operations for one part. Without cuts, that is the whole.
class PartCopier {
 public:
  /// `starts` are those of the part, for each cut.
  PartCopier(Op loop, const LoopAxes& axes, const Cuts& cuts, std::vector<Value> starts)
      : loop_(loop), axes_(axes), cuts_(cuts), starts_(std::move(starts)) {}

  Value part_of(const Builder& at, Value whole, List<AxisId> axes) const {
    const std::vector<int64_t> shape = cut_shape(whole, axes, cuts_);
    const Attribute elements = constant_of(whole);
    if (elements && elements.is_splat()) return at.constant(at.splat(at.tensor(whole.dtype(), shape), elements.bits()));
    if (whole.op().code() == Code::Iota || (elements && !is_outside(whole))) whole = at.clone(whole.op(), {}).result();
    if (whole.shape() == Ints(shape)) return whole;
    return at.apply(Code::DynamicSlice, at_part(at, {whole}, axes), {named("sizes", at.integers(shape))});
  }

  /// `others` are the starts along the axes that are not cut, if they are not 0.
  Value write_part(const Builder& at, Value whole, Value part, List<AxisId> axes, Values others = {}) const {
    return at.apply(Code::DynamicUpdateSlice, at_part(at, {whole, part}, axes, others),
                    {named(loops::marks::in_place, at.boolean(true))});
  }

  /// Returns what the region yields.
  std::vector<Value> copy(Block region, Block into, Values arguments) {
    for (const Value argument : region.arguments()) copies_[argument] = arguments[argument.index()];
    for (Op op = region.first(); op != region.last(); op = op.next()) {
      if (axes_.is_source(op.result())) continue;
      const std::vector<Value> results = copy(op, Builder(into, op.location()));
      for (const Value result : op.results()) copies_[result] = results[result.index()];
    }
    return operands_of(region.last(), Builder(into, region.last().location()));
  }

 private:
  bool is_outside(Value value) const {
    Op outer = value.block().parent();
    while (outer && outer != loop_) outer = outer.parent().parent();
    return !outer;
  }

  std::vector<Value> at_part(const Builder& at, std::vector<Value> operands, List<AxisId> axes,
                             Values others = {}) const {
    for (size_t d = 0; d < axes.size(); ++d) {
      const size_t cut = std::ranges::find(cuts_, axes[d], &Cut::axis) - cuts_.begin();
      operands.push_back(cut < cuts_.size() ? starts_[cut] : others.empty() ? number(at, 0) : as_start(at, others[d]));
    }
    return operands;
  }

  static Value as_start(const Builder& at, Value start) {
    if (start.dtype() == DType::U64) start = at.apply(Code::Min, {start, number(at, INT64_MAX, DType::U64)});
    return at.convert(start, DType::I64);
  }

  std::vector<Value> operands_of(Op op, const Builder& at) const {
    std::vector<Value> operands;
    for (const Value operand : op.operands())
      operands.push_back(axes_.is_source(operand) ? part_of(at, operand, axes_.of_operand(op, operands.size()))
                                                  : copies_.at(operand));
    return operands;
  }

  std::vector<Value> copy(Op op, const Builder& at) {
    const std::vector<Value> operands = operands_of(op, at);
    if (op.code() == Code::DynamicUpdateSlice && op.operand(0).block() == loop_.block(1) && !op.operand(0).op() &&
        is_collected(loop_, op.operand(0).index()))
      return {write_part(at, operands[0], operands[1], axes_.of_value(op.result()), Values(operands).subspan(2))};

    std::vector<Type> types;
    for (const Value result : op.results())
      types.push_back(at.tensor(result.dtype(), cut_shape(result, axes_.of_value(result), cuts_)));
    std::vector<Block> blocks;
    for (const Block region : op.blocks()) {
      if (op.has_trait(ACCY_OP_ISOLATED)) {
        blocks.push_back(copy_of_body(at, region));
        continue;
      }
      const Block block = blocks.emplace_back(at.block(op.code() == Code::While ? types : std::vector<Type>()));
      Builder(block, at.location).yield(copy(region, block, block.arguments()));
    }
    std::vector<accy_named_attribute> attributes = op.attributes().copy();
    for (accy_named_attribute& attribute : attributes) {
      if (view(attribute.name) != (op.code() == Code::Slice ? "limits" : "sizes") || op.code() == Code::Gather)
        continue;
      std::vector<int64_t> ends = Attribute(attribute.value).integers().copy();
      for (size_t d = 0; d < ends.size(); ++d)
        if (types[0].shape()[d] != op.result().shape()[d]) ends[d] = types[0].shape()[d];
      attribute.value = at.integers(ends).raw();
    }
    return at.create(op.code(), operands, types, attributes, blocks).results().copy();
  }

  Op loop_;
  const LoopAxes& axes_;
  const Cuts& cuts_;
  std::vector<Value> starts_;
  std::unordered_map<Value, Value, HandleHash> copies_;
};

class Splitter {
 public:
  Splitter(Op loop, const LoopAxes& axes, Cuts cuts, const accy_target& target)
      : loop_(loop),
        axes_(axes),
        cuts_(std::move(cuts)),
        most_trips_(longest_part_nanoseconds / 10 / nanoseconds_of_trip(loop, axes, cuts_, target) + 1) {
    for (const Value result : loop.results())
      if (is_needed(loop, result.index())) needed_.push_back(result.index());
  }

  void run() const {
    const Builder at(loop_);
    const std::vector<Value> results = loop_.find("trip_count") ? all_parts(at, loop_.operands()) : in_rounds(at);
    for (size_t i = 0; i < needed_.size(); ++i) loop_.result(needed_[i]).replace_with(results[i]);
    loop_.erase();
  }

 private:
  /// A loop that may never end stays in the plan, and each of its trips takes the parts some way further.
  std::vector<Value> in_rounds(const Builder& at) const {
    const std::vector<Type> types = types_of(loop_.results());
    const Block condition = at.block(types);
    Builder(condition, at.location)
        .yield(PartCopier(loop_, axes_, {}, {}).copy(loop_.block(0), condition, condition.arguments()));
    const Block body = at.block(types);
    const Builder inside(body, at.location);
    inside.yield(all_parts(inside, body.arguments()));
    return at.create(Code::While, loop_.operands(), types, {}, {condition, body}).results().copy();
  }

  /// Returns the needed results.
  std::vector<Value> all_parts(const Builder& at, Values initial) const {
    std::vector<Value> wholes;
    for (const size_t i : needed_) {
      const bool collects = is_collected(loop_, i);
      wholes.push_back(collects ? initial[i] : at.constant(initial[i].type(), 0));
      if (!collects) wholes.back().op().set(loops::marks::unread, at.boolean(true));
    }
    wholes = over_parts(at, cuts_, initial, wholes);
    Cuts rest = cuts_;
    Cut& last = rest.back();
    if (last.extent % last.length == 0) return wholes;
    last = {last.axis, last.extent, last.extent % last.length, 1, last.count * last.length};
    return over_parts(at, rest, initial, wholes);
  }

  std::vector<Value> over_parts(const Builder& at, const Cuts& cuts, Values initial, std::vector<Value> wholes) const {
    const std::vector<Type> types = counted(at, types_of(wholes));
    const Block body = at.block(types);
    const Builder inside(body, at.location);
    std::vector<Value> starts(cuts.size());
    int64_t parts = 1;
    for (size_t i = cuts.size(); i-- > 0;) {
      Value place = inside.apply(Code::Div, {body.argument(0), number(inside, parts)});
      if (i > 0) place = inside.apply(Code::Rem, {place, number(inside, cuts[i].count)});
      place = inside.apply(Code::Mul, {place, number(inside, cuts[i].length)});
      starts[i] = inside.apply(Code::Add, {place, number(inside, cuts[i].start)});
      parts *= cuts[i].count;
    }
    PartCopier copier(loop_, axes_, cuts, starts);
    yield_counted(inside, body, one_part(inside, copier, initial, body.arguments().subspan(1)));

    const Block condition = at.block(types);
    const Builder test(condition, at.location);
    test.yield({test.apply(Code::Lt, {condition.argument(0), number(test, parts)})});
    wholes.insert(wholes.begin(), number(at, 0));
    const Op loop =
        at.create(Code::While, wholes, types,
                  {named("trip_count", at.integer(parts)), named(loops::marks::independent, at.boolean(true))},
                  {condition, body});
    return Values(loop.results().subspan(1)).copy();
  }

  static void yield_counted(const Builder& at, Block body, std::vector<Value> values) {
    values.insert(values.begin(), at.apply(Code::Add, {body.argument(0), number(at, 1)}));
    at.yield(values);
  }

  /// Returns the wholes with this part in them.
  std::vector<Value> one_part(const Builder& at, PartCopier& copier, Values initial, Values wholes) const {
    std::vector<Value> operands;
    for (const Value result : loop_.results()) {
      const size_t i = result.index();
      operands.push_back(is_collected(loop_, i) ? wholes[std::ranges::find(needed_, i) - needed_.begin()]
                                                : copier.part_of(at, initial[i], axes_.of_value(result)));
    }
    const bool is_bounded = !loop_.find("trip_count");
    const std::vector<Type> types = is_bounded ? counted(at, types_of(operands)) : types_of(operands);
    const size_t first = is_bounded ? 1 : 0;
    if (is_bounded) operands.insert(operands.begin(), number(at, 0));

    const Block condition = at.block(types);
    const Builder test(condition, at.location);
    Value goes_on = copier.copy(loop_.block(0), condition, condition.arguments().subspan(first))[0];
    if (is_bounded)
      goes_on =
          test.apply(Code::And, {goes_on, test.apply(Code::Lt, {condition.argument(0), number(test, most_trips_)})});
    test.yield({goes_on});
    const Block body = at.block(types);
    const Builder inside(body, at.location);
    const std::vector<Value> next = copier.copy(loop_.block(1), body, body.arguments().subspan(first));
    is_bounded ? yield_counted(inside, body, next) : inside.yield(next);

    const Op loop = at.create(Code::While, operands, types, loop_.attributes(), {condition, body});
    std::vector<Value> results;
    for (const size_t i : needed_) {
      const Value part = loop.result(first + i);
      results.push_back(is_collected(loop_, i)
                            ? part
                            : copier.write_part(at, wholes[results.size()], part, axes_.of_value(loop_.result(i))));
    }
    return results;
  }

  Op loop_;
  const LoopAxes& axes_;
  Cuts cuts_;
  int64_t most_trips_;  // in one round
  std::vector<size_t> needed_;
};

}  // namespace

bool split_batches(Block block, const accy_target& target) {
  bool changed = false;
  for (const Op op : block) {
    if (op.code() != Code::While && op.code() != Code::Case) continue;
    if (op.code() == Code::While) {
      const LoopAxes axes(op);
      if (Cuts cuts = choose_cuts(op, axes, target); !cuts.empty()) {
        Splitter(op, axes, std::move(cuts), target).run();
        changed = true;
        continue;
      }
    }
    for (const Block region : op.blocks()) changed |= split_batches(region, target);
  }
  return changed;
}

}  // namespace accy::merge
