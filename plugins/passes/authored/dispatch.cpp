// Checks the calls between a module's routines, and inlines them, callees first.
#include <accy/builder.hpp>
#include <unordered_map>

#include "describe.hpp"
#include "routines.hpp"

namespace accy::authored {
namespace {

/// A chain of pipelines that each call the next twice would otherwise grow without bound.
constexpr uint64_t most_inlined = 1 << 20;

/// Who calls whom.
class Calls {
 public:
  struct Caller {
    Op op;
    std::vector<Op> dispatches = {};
    uint64_t own_operations = 0;
  };

  explicit Calls(Module module) {
    for (const Op op : module.body()) {
      if (op.code() != Code::Func && op.code() != Code::Pipeline && !is_authored(op)) continue;
      if (op.code() != Code::Func) numbers_[name_of(op)] = callers.size();
      Caller& caller = callers.emplace_back(Caller{op});
      if (op.code() == Code::Kernel) {
        constexpr uint64_t checks_of_blocks = 24;
        caller.own_operations = checks_of_blocks + 4 * op.block().arguments().size();
        continue;
      }
      walk(op.block(), [&](Op step) {
        ++caller.own_operations;
        if (step.code() == Code::PlanDispatch) caller.dispatches.push_back(step);
      });
    }
  }

  size_t callee_of(const Caller& caller, Op dispatch) const {
    const std::string_view name = dispatch.attribute("routine").text();
    const auto found = numbers_.find(name);
    if (found == numbers_.end())
      refuse(caller.op, dispatch, concat("runs '", name, "', which is no kernel or pipeline of the module"),
             ACCY_ERROR_NOT_FOUND);
    return found->second;
  }

  /// The numbers of all callers, each after those that it calls.
  std::vector<size_t> callees_first() const {
    enum class State { New, Open, Done };
    std::vector<State> states(callers.size(), State::New);
    std::vector<size_t> order;
    for (size_t root = 0; root < callers.size(); ++root) {
      if (states[root] != State::New) continue;
      std::vector<std::pair<size_t, size_t>> path{{root, 0}};
      while (!path.empty()) {
        const auto [number, next] = path.back();
        const Caller& caller = callers[number];
        states[number] = State::Open;
        if (next == caller.dispatches.size()) {
          states[number] = State::Done;
          order.push_back(number);
          path.pop_back();
          continue;
        }
        ++path.back().second;
        const size_t callee = callee_of(caller, caller.dispatches[next]);
        if (states[callee] == State::Open)
          refuse(caller.op, caller.dispatches[next],
                 concat("calls '", name_of(callers[callee].op), "', which leads back to it: pipelines cannot recurse"));
        if (states[callee] == State::New) path.emplace_back(callee, 0);
      }
    }
    return order;
  }

  std::vector<Caller> callers;

 private:
  std::unordered_map<std::string_view, size_t> numbers_;
};

/// Static sizes that only a run can compare are left to it.
bool suits(Type given, Type wanted) {
  if (given.kind() != ACCY_TYPE_BUFFER || wanted.kind() != ACCY_TYPE_BUFFER) return given == wanted;
  return given.dtype() == wanted.dtype() && given.rank() == 1 &&
         (given == wanted || !given.is_static() || !wanted.is_static());
}

bool may_write(Op caller, Value buffer) {
  if (buffer.op()) return buffer.op().code() == Code::PlanAlloc;
  return caller.code() == Code::Pipeline && is_written(caller, buffer.index());
}

void check_dispatch(Op caller, Op dispatch, Op callee) {
  const auto fail = [&](const auto&... cause) {
    refuse(caller, dispatch, concat("gives ", title_of(callee), ' ', cause...));
  };
  const Values parameters = callee.block().arguments();
  const size_t counts = callee.code() == Code::Kernel ? 3 : 0;
  if (dispatch.operands().size() != counts + parameters.size())
    fail(dispatch.operands().size(), " arguments, but it takes ", counts ? "3 numbers of blocks and " : "",
         parameters.size());
  for (const Value count : dispatch.operands().first(counts))
    if (count.type() != caller.module().scalar(DType::I64)) fail("a number of blocks of ", count.type(), ", not i64");
  const Values arguments = dispatch.operands().subspan(counts);
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (!suits(arguments[i].type(), parameters[i].type()))
      fail(arguments[i].type(), " for ", parameter_title(callee, i), ", which is ", parameters[i].type());
    if (!is_written(callee, i)) continue;
    if (!may_write(caller, arguments[i]))
      fail("a buffer that may only be read for ", parameter_title(callee, i), ", which is written");
    if (std::ranges::count(arguments, arguments[i]) > 1)
      fail("one buffer for ", parameter_title(callee, i), ", which is written, and for another");
  }
}

void require_size(const Builder& at, Op callee, Value parameter, Value argument) {
  const Type i64 = at.scalar(DType::I64);
  const int64_t size = parameter.type().size();
  const Value wanted = at.create(Code::PlanScalar, {}, {i64}, {named("value", at.integer(size))}).result();
  const Value given = at.create(Code::PlanExtent, {argument}, {i64}, {named("dimension", at.integer(0))}).result();
  const auto message = named("message", at.string(concat("'", name_of(callee), "' takes a ", parameter.type())));
  at.create(Code::PlanRequire, {given, wanted}, {}, {message});
  at.create(Code::PlanRequire, {wanted, given}, {}, {message});
}

void inline_dispatch(Op dispatch, Op pipeline) {
  const Builder at(dispatch);
  std::unordered_map<Value, Value, HandleHash> copies;
  for (const Value parameter : pipeline.block().arguments()) {
    const Value argument = copies[parameter] = dispatch.operand(parameter.index());
    if (parameter.type().is_static() && !argument.type().is_static()) require_size(at, pipeline, parameter, argument);
  }
  const auto redirect = [&](Op op) {
    for (size_t i = 0; i < op.operands().size(); ++i)
      if (const auto copy = copies.find(op.operand(i)); copy != copies.end()) op.set_operand(i, copy->second);
  };
  for (const Op step : pipeline.block()) {
    if (step.code() == Code::Yield) break;
    const Op copy = at.clone(step, step.operands());
    redirect(copy);
    for (const Block region : copy.blocks()) walk(region, redirect);
    for (const Value result : step.results()) copies[result] = copy.result(result.index());
  }
  dispatch.erase();
}

}  // namespace

uint64_t count_inlined(Module module) {
  const Calls calls(module);
  std::vector<uint64_t> sizes(calls.callers.size());
  uint64_t total = 0;
  for (const size_t number : calls.callees_first()) {
    const Calls::Caller& caller = calls.callers[number];
    sizes[number] = caller.own_operations;
    for (const Op dispatch : caller.dispatches) {
      const uint64_t inlined = sizes[calls.callee_of(caller, dispatch)];
      sizes[number] += inlined;
      total += inlined;
      if (total > most_inlined)
        refuse(caller.op, dispatch, concat("takes the module past ", most_inlined, " steps once its calls are inlined"),
               ACCY_ERROR_LIMIT);
    }
  }
  return total;
}

void check_dispatches(Module module) {
  const Calls calls(module);
  for (const Calls::Caller& caller : calls.callers)
    for (const Op dispatch : caller.dispatches)
      check_dispatch(caller.op, dispatch, calls.callers[calls.callee_of(caller, dispatch)].op);
}

bool inline_dispatches(Module module) {
  const Calls calls(module);
  bool any = false;
  for (const size_t number : calls.callees_first()) {
    const Calls::Caller& caller = calls.callers[number];
    for (const Op dispatch : caller.dispatches)
      inline_dispatch(dispatch, calls.callers[calls.callee_of(caller, dispatch)].op);
    any |= !caller.dispatches.empty();
  }
  return any;
}

}  // namespace accy::authored
