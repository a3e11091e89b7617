// Gives each tensor a buffer. A tensor that is updated in place, or carried round a loop, keeps
// the buffer that it has if nothing else still needs it, and is copied otherwise.
#include "plan.hpp"

#include <accy/handler.hpp>
#include <algorithm>

#include "kernel.hpp"
#include "program.hpp"

namespace accy::lower {
namespace {

/// What all blocks of a function share.
struct Function {
  Op op;
  const accy_target& target;
  std::unordered_map<Value, Value, HandleHash> buffers = {};
  std::unordered_map<std::string, Kernel> kernels = {};  // by the text of their fusion and its small constants
};

class BlockPlanner {
 public:
  /// `owned` are the buffers from outside that the block may overwrite once it has read them.
  BlockPlanner(Function& function, Block source, Block plan, Values owned = {})
      : function_(function), source_(source), builder_(plan) {
    for (const Value buffer : owned) owned_.push_back(buffer);
    for (const Op op : source) {
      const auto note_uses = [&](Op user) {
        for (const Value operand : user.operands()) last_users_[operand] = op;
      };
      note_uses(op);
      if (op.code() != Code::Fusion)
        for (const Block region : op.blocks()) walk(region, note_uses);
    }
  }

  /// Returns the buffers of the yielded values.
  std::vector<Value> run() {
    for (const Op op : source_) {
      builder_.location = op.location();
      switch (op.code()) {
        case Code::Constant: plan_constant(op); break;
        case Code::Fusion: plan_fusion(op); break;
        case Code::Launch: plan_launch(op); break;
        case Code::Reshape:
          if (!is_renamed(op.operand(0))) op.fail("must be fused before it is lowered");
          function_.buffers[op.result()] = buffer_of(op.operand(0));
          break;
        case Code::While: plan_while(op); break;
        case Code::Case: plan_case(op); break;
        case Code::Yield: break;
        default:
          if (!is_call(op)) op.fail("must be fused before it is lowered");
          plan_call(op);
      }
    }
    std::vector<Value> yielded;
    for (const Value value : source_.yielded()) yielded.push_back(buffer_of(value));
    return yielded;
  }

  /// Leaves the contents of `sources` in `destinations`, as if all at once. It ends the block.
  void hand_over(std::vector<Value> sources, Values destinations) {
    std::vector<Value> taken;
    const auto is_free = [&](Value buffer) { return is_owned(buffer) && std::ranges::count(taken, buffer) == 0; };
    for (size_t i = 0; i < sources.size(); ++i)
      if (sources[i] == destinations[i]) taken.push_back(sources[i]);
    for (size_t i = 0; i < sources.size(); ++i) {
      if (sources[i] == destinations[i]) continue;
      if (!is_free(sources[i])) sources[i] = copy_of(sources[i]);
      taken.push_back(sources[i]);
    }
    for (size_t i = 0; i < sources.size(); ++i) {
      if (sources[i] == destinations[i]) continue;
      builder_.create(Code::PlanSwap, {sources[i], destinations[i]}, {});
      // What the destination held is now in the source.
      std::replace(sources.begin() + static_cast<ptrdiff_t>(i) + 1, sources.end(), destinations[i], Value(sources[i]));
    }
    builder_.yield();
  }

  void end(Values yielded = {}) const { builder_.yield(yielded); }

 private:
  Value buffer_of(Value tensor) const { return function_.buffers.at(tensor); }
  Type buffer_type(Type type) const { return builder_.buffer(type.dtype(), type.shape()); }
  bool is_owned(Value buffer) const {
    return (buffer.op().code() == Code::PlanAlloc && buffer.op().parent().raw() == builder_.cursor.block) ||
           std::ranges::count(owned_, buffer) != 0;
  }

  Value allocate(Type type, Values extents = {}) const {
    return builder_.create(Code::PlanAlloc, extents, {buffer_type(type)}).result();
  }

  Value copy_of(Value buffer) const {
    const Value copy = allocate(buffer.type());
    builder_.create(Code::PlanCopy, {buffer, copy}, {});
    return copy;
  }

  /// A buffer with the tensor's elements that `op` may overwrite. `uses` is how often `op` itself uses it.
  Value take(Value tensor, Op op, size_t uses) const {
    return uses == 1 && dies_at(tensor, op) ? buffer_of(tensor) : copy_of(buffer_of(tensor));
  }

  /// Whether nothing needs the tensor's buffer after `op`.
  bool dies_at(Value tensor, Op op) const { return last_users_.at(tensor) == op && is_owned(buffer_of(tensor)); }

  void plan_constant(Op op) {
    const Type type = op.result().type();
    if (!type.is_static()) op.fail("a dynamic extent must come from an argument", ACCY_ERROR_UNSUPPORTED);
    function_.buffers[op.result()] =
        op.find(loops::marks::unread)
            ? allocate(type)
            : builder_.create(Code::PlanConstant, {}, {buffer_type(type)}, {named("value", op.attribute("value"))})
                  .result();
  }

  const Kernel& kernel_of(Op fusion) {
    std::string key = fusion.text();
    for (const Value operand : fusion.operands()) key += small_constant(operand) ? operand.op().text() : ";";
    const auto [entry, is_new] = function_.kernels.try_emplace(std::move(key));
    if (is_new) {
      Builder before_function(function_.op);
      before_function.location = fusion.location();
      entry->second =
          build_kernel(fusion, concat("fusion_", function_.kernels.size() - 1), function_.target, before_function);
    }
    return entry->second;
  }

  Value query(Code code, Values buffers, size_t dimension) const {
    const Attribute number = builder_.integer(static_cast<int64_t>(dimension));
    return builder_.create(code, buffers, {builder_.scalar(DType::I64)}, {named("dimension", number)}).result();
  }

  /// The extents of a fusion with dynamic ones, which its dynamic operands must agree on.
  std::vector<Value> extents_of(Op fusion) const {
    std::vector<Value> buffers;
    for (const Value operand : fusion.operands())
      if (!operand.type().is_static()) buffers.push_back(buffer_of(operand));
    if (buffers.empty()) fusion.fail("a dynamic extent must come from an argument", ACCY_ERROR_UNSUPPORTED);
    std::vector<Value> extents;
    for (size_t d = 0; d < fusion.result().type().rank(); ++d) extents.push_back(query(Code::PlanExtent, buffers, d));
    return extents;
  }

  /// Whether a tensor is a fresh result that only a reshape uses. Its buffer then has the new shape from the start.
  static bool is_renamed(Value tensor) {
    return tensor.op().code() == Code::Fusion && !overwritten_operand(tensor.op(), tensor.index()) &&
           tensor.use_count() == 1 && tensor.users().front().code() == Code::Reshape &&
           tensor.users().front().parent() == tensor.block();
  }

  Value result_buffer(Op fusion, Value result, Values extents) const {
    if (const auto operand = overwritten_operand(fusion, result.index()))
      return take(fusion.operand(*operand), fusion, fusion.block().argument(*operand).use_count());
    if (is_renamed(result)) return allocate(result.users().front().result().type());
    std::vector<Value> dynamic;
    for (size_t d = 0; d < extents.size(); ++d)
      if (result.shape()[d] == ACCY_DYNAMIC) dynamic.push_back(extents[d]);
    return allocate(result.type(), dynamic);
  }

  void plan_fusion(Op fusion) {
    if (fusion.results().empty()) return;
    const std::vector<Value> extents = fusion.result().type().is_static() ? std::vector<Value>() : extents_of(fusion);
    const Kernel& kernel = kernel_of(fusion);
    for (const Value result : fusion.results()) function_.buffers[result] = result_buffer(fusion, result, extents);

    std::vector<Value> operands;
    std::vector<Value> scalars = extents;
    for (const auto& [source, number, type] : kernel.arguments) {
      using Source = Kernel::Argument::Source;
      operands.push_back(source == Source::Temporary ? allocate(type)
                         : source == Source::Result  ? buffer_of(fusion.result(number))
                                                     : buffer_of(fusion.operand(number)));
      for (size_t d = 0; d < extents.size() && !type.is_static(); ++d)
        scalars.push_back(query(Code::PlanStride, {operands.back()}, d));
    }
    operands.insert(operands.end(), scalars.begin(), scalars.end());
    operands.insert(operands.end(), extents.begin(), extents.end());
    const Op launch = builder_.create(
        Code::PlanLaunch, operands, {},
        {named("kernel", builder_.string(kernel.name)), named("writes", builder_.integers(kernel.writes)),
         named("blocks", builder_.integer(kernel.blocks)), named("cost", builder_.integer(kernel.cost))});
    if (!extents.empty()) launch.set("extents", builder_.integer(std::ssize(extents)));
  }

  /// How often a loop uses a tensor, as an initial value and from inside.
  static size_t uses_by(Op op, Value tensor) {
    return std::ranges::count_if(tensor.users(), [op](Op user) {
      while (user && user != op) user = user.parent().parent();
      return user == op;
    });
  }

  void plan_launch(Op op) {
    const Ints ties = op.find("ties") ? op.integers("ties") : Ints();
    std::vector<Value> buffers;
    for (int64_t i = 0; i < std::ssize(op.operands()); ++i)
      if (std::ranges::count(ties, i) == 0) buffers.push_back(buffer_of(op.operand(i)));
    std::vector<int64_t> writes;
    for (const Value result : op.results()) {
      const int64_t tie = ties.empty() ? -1 : ties[result.index()];
      const Value start = tie < 0 ? Value() : op.operand(tie);
      const bool is_shared = std::ranges::count(ties, tie) > 1;
      writes.push_back(std::ssize(buffers));
      buffers.push_back(!start      ? allocate(result.type())
                        : is_shared ? copy_of(buffer_of(start))
                                    : take(start, op, uses_by(op, start)));
      function_.buffers[result] = buffers.back();
    }
    builder_.create(Code::PlanLaunch, buffers, {},
                    {named("kernel", op.attribute("kernel")), named("writes", builder_.integers(writes)),
                     named("blocks", op.attribute("blocks")), named("cost", op.attribute("cost"))});
  }

  void plan_call(Op op) {
    std::vector<Value> buffers;
    for (const Value operand : op.operands()) buffers.push_back(buffer_of(operand));
    for (const Value result : op.results()) {
      const int64_t tie = tied_operand(result);
      if (tie >= 0) buffers[tie] = take(op.operand(tie), op, uses_by(op, op.operand(tie)));
      buffers.push_back(function_.buffers[result] = tie >= 0 ? buffers[tie] : allocate(result.type()));
    }
    const Op step = builder_.create(ACCY_OP_PLAN_CALL, buffers, {}, op.attributes());
    step.set("ties", {});
    step.set("results", builder_.integer(std::ssize(op.results())));
    step.set("ordered", builder_.integer(op.has_trait(ACCY_OP_WRITES) ? 1 : 0));
  }

  void plan_while(Op op) {
    std::vector<Value> carried;
    for (const Value initial : op.operands()) carried.push_back(take(initial, op, uses_by(op, initial)));
    for (size_t i = 0; i < carried.size(); ++i)
      for (const Value tensor : {op.block(0).argument(i), op.block(1).argument(i), op.result(i)})
        function_.buffers[tensor] = carried[i];

    const Block body = builder_.block();
    BlockPlanner body_planner(function_, op.block(1), body, carried);
    body_planner.hand_over(body_planner.run(), carried);
    if (const Attribute count = op.find("trip_count")) {
      const Op repeat = builder_.create(Code::PlanRepeat, {}, {}, {named("count", count)}, {body});
      repeat.set(loops::marks::independent, op.find(loops::marks::independent));
      return;
    }
    const Block condition = builder_.block();
    BlockPlanner condition_planner(function_, op.block(0), condition);
    condition_planner.end(condition_planner.run());
    builder_.create(Code::PlanWhile, {}, {}, {}, {condition, body});
  }

  /// The tensors from outside a case that one of its results may be, as they are or after updates in place.
  static std::vector<Value> origins_of(Value result) {
    std::vector<Value> origins;
    for (const Block region : result.op().blocks()) {
      Value value = region.yielded()[result.index()];
      while (value && value.block() == region) value = start_of(value);
      if (value) origins.push_back(value);
    }
    return origins;
  }

  /// The tensor whose buffer a result would best be written into, or null.
  static Value start_of(Value result) {
    const Op op = result.op();
    if (op.code() == Code::While) return op.operand(result.index());
    if (op.code() == Code::Case) {
      const std::vector<Value> origins = origins_of(result);
      return origins.empty() ? Value() : origins.front();
    }
    if (is_call(op)) return tied_operand(result) < 0 ? Value() : op.operand(tied_operand(result));
    const auto operand = op.code() == Code::Fusion ? overwritten_operand(op, result.index()) : std::nullopt;
    return operand ? op.operand(*operand) : Value();
  }

  void plan_case(Op op) {
    std::vector<Value> results;
    std::vector<Value> taken;
    for (const Value result : op.results()) {
      const std::vector<Value> origins = origins_of(result);
      const auto free = std::ranges::find_if(origins, [&](Value origin) {
        return dies_at(origin, op) && std::ranges::count(taken, buffer_of(origin)) == 0;
      });
      if (free != origins.end()) taken.push_back(buffer_of(*free));
      results.push_back(function_.buffers[result] = free != origins.end() ? taken.back() : allocate(result.type()));
    }
    std::vector<Block> branches;
    for (const Block region : op.blocks()) {
      BlockPlanner planner(function_, region, branches.emplace_back(builder_.block()), taken);
      planner.hand_over(planner.run(), results);
    }
    builder_.create(Code::PlanCase, {buffer_of(op.operand(0))}, {}, {}, branches);
  }

  Function& function_;
  Block source_;
  Builder builder_;
  std::vector<Value> owned_;
  std::unordered_map<Value, Op, HandleHash> last_users_;  // among the operations of this block
};

/// The inputs that the plan may overwrite. The runtime copies one first that a caller does not donate.
std::vector<Value> donors_of(Op function, Block plan) {
  std::vector<Value> donors;
  for (const int64_t input : function.find("donors") ? function.integers("donors") : Ints())
    if (input >= 0) donors.push_back(plan.argument(input));
  return donors;
}

/// Only a plan's own buffers can change places, so a donor that would is copied into one.
void keep_out_of_swaps(Value donor) {
  if (std::ranges::none_of(donor.users(), [](Op user) { return user.code() == Code::PlanSwap; })) return;
  const Builder start(donor.block().first());
  const Value own = start.create(Code::PlanAlloc, {}, {donor.type()}).result();
  donor.replace_with(own);
  start.create(Code::PlanCopy, {donor, own}, {});
}

}  // namespace

void lower_function(Op op, const accy_target& target) {
  const Builder after({op.parent().raw(), op.next().raw()}, op.location());
  std::vector<Type> types;
  for (const Value argument : op.block().arguments()) types.push_back(after.buffer(argument.dtype(), argument.shape()));
  const Block plan = after.block(types);
  Function function{op, target};
  for (const Value argument : op.block().arguments()) function.buffers[argument] = plan.argument(argument.index());
  const std::vector<Value> donors = donors_of(op, plan);
  BlockPlanner planner(function, op.block(), plan, donors);
  planner.end(planner.run());
  for (const Value donor : donors) keep_out_of_swaps(donor);
  after.create(Code::Func, {}, {}, op.attributes(), {plan});
  op.erase();
}

}  // namespace accy::lower
