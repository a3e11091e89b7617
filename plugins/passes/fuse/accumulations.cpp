// The gradient of indexing adds to a total a tensor of zeros with one window set. In a loop that
// would cost the whole total on each trip, so only the window is added, where that is exact.
#include <accy/builder.hpp>
#include <algorithm>

#include "loops/monoid.hpp"
#include "loops/reads.hpp"
#include "prepare.hpp"

namespace accy::fuse {
namespace {

bool is_zeros(Value value) {
  return constant_of(value) && constant_of(value).is_splat() && constant_of(value).bits() == 0;
}

/// Adding +0 changes only -0, and a sum is -0 only if both its terms are.
class ZeroSigns {
 public:
  bool is_never_negative(Value value) {
    if (!is_float(value.dtype()) || is_zeros(value) || std::ranges::count(assumed_, value) != 0) return true;
    if (--steps_left_ < 0) return false;
    const Op op = value.op();
    if (op.code() == Code::Add) return is_never_negative(op.operand(0)) || is_never_negative(op.operand(1));
    const Op loop = op ? op : value.block().parent();
    if (loop.code() != Code::While || !is_never_negative(loop.operand(value.index()))) return false;
    // By induction over the trips.
    assumed_.push_back(loop.block(1).argument(value.index()));
    const bool holds = is_never_negative(loop.block(1).yielded()[value.index()]);
    assumed_.pop_back();
    return holds;
  }

 private:
  std::vector<Value> assumed_;
  int steps_left_ = 64;
};

bool windows_may_meet(Op op) {
  return op.code() == Code::Scatter && !loops::has_lone_windows(op) && !op.integer("unique");
}

/// Whether an operation puts or adds its updates into zeros.
bool is_sparse(Op op) {
  if (op.code() != Code::DynamicUpdateSlice && op.code() != Code::Scatter) return false;
  if (op.results().size() != 1 || op.result().use_count() != 1 || !is_zeros(op.operand(0))) return false;
  if (op.code() == Code::DynamicUpdateSlice) return true;
  constexpr int64_t passes = 8;  // over windows that may meet, against those over the whole
  return loops::combiner_of(op.block(), 0) == Code::Add &&
         (!windows_may_meet(op) || passes * op.operand(2).type().size() <= op.result().type().size());
}

/// Windows that meet must be summed before they are added to the total, which would otherwise round in between. They
/// are summed in a tensor of which only they are cleared. Then each window of the total is set to its new value.
Value add_meeting_windows(const Builder& at, Op scatter, Value total) {
  const Value indices = scatter.operand(1);
  const Value updates = scatter.operand(2);
  const auto in_place = [&](Op op) {
    op.set(loops::marks::in_place, at.boolean(true));
    return op.result();
  };
  const auto overwrite = [&](Value tensor, Value windows) {
    const Block body = at.block(types_of(scatter.block().arguments()));
    Builder(body, at.location).yield({body.argument(1)});
    return in_place(
        at.create(Code::Scatter, {tensor, indices, windows}, {tensor.type()}, scatter.attributes(), {body}));
  };
  std::vector<accy_named_attribute> attributes = scatter.attributes().copy();
  std::erase_if(attributes, [](const accy_named_attribute& attribute) { return view(attribute.name) == "unique"; });
  attributes.push_back(named("sizes", at.integers(loops::window_sizes(scatter))));
  const auto windows_of = [&](Value tensor) {
    return at.create(Code::Gather, {tensor, indices}, {updates.type()}, attributes).result();
  };

  const Value blank = at.constant(total.type(), 0);
  blank.op().set(loops::marks::unread, at.boolean(true));
  const Value sums = in_place(at.clone(scatter, {overwrite(blank, at.constant(updates.type(), 0)), indices, updates}));
  return overwrite(total, at.apply(Code::Add, {windows_of(total), windows_of(sums)}));
}

void add_windows(Op sum, size_t total_operand) {
  const Builder builder(sum);
  const Op sparse = sum.operand(1 - total_operand).op();
  std::vector<Value> operands = sparse.operands().copy();
  operands[0] = sum.operand(total_operand);
  if (sparse.code() == Code::DynamicUpdateSlice) {
    std::vector<Value> place = operands;
    place.erase(place.begin() + 1);
    const Value old = builder.apply(Code::DynamicSlice, place, {named("sizes", builder.integers(operands[1].shape()))});
    operands[1] = builder.apply(Code::Add, {old, operands[1]});
  }
  sum.replace_with({windows_may_meet(sparse) ? add_meeting_windows(builder, sparse, operands[0])
                                             : builder.clone(sparse, operands).result()});
  sparse.erase();
}

}  // namespace

void prepare_accumulations(Block block) {
  // All are found before any changes, since the proofs go through the sums.
  std::vector<std::pair<Op, size_t>> found;
  walk(block, [&](Op op) {
    if (op.code() != Code::Add || op.parent().parent().code() != Code::While) return;
    for (const size_t total : {0, 1}) {
      if (!is_sparse(op.operand(1 - total).op()) || !ZeroSigns().is_never_negative(op.operand(total))) continue;
      found.emplace_back(op, total);
      return;
    }
  });
  for (const auto& [sum, total] : found) add_windows(sum, total);
}

}  // namespace accy::fuse
