// Inlines the calls between a module's routines, callees first. The verifier has checked them, and that none recurs.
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

  size_t callee_of(Op dispatch) const { return numbers_.at(dispatch.attribute("routine").text()); }

  /// The numbers of all callers, each after those that it calls.
  std::vector<size_t> callees_first() const {
    std::vector<bool> is_seen(callers.size());
    std::vector<size_t> order;
    std::vector<std::pair<size_t, size_t>> path;  // each caller, and how many of its calls are done
    const auto enter = [&](size_t number) {
      if (!is_seen[number]) path.emplace_back(number, 0);
      is_seen[number] = true;
    };
    for (size_t root = 0; root < callers.size(); ++root) {
      for (enter(root); !path.empty();) {
        auto& [number, done] = path.back();
        if (done < callers[number].dispatches.size()) {
          enter(callee_of(callers[number].dispatches[done++]));
        } else {
          order.push_back(number);
          path.pop_back();
        }
      }
    }
    return order;
  }

  std::vector<Caller> callers;

 private:
  std::unordered_map<std::string_view, size_t> numbers_;
};

/// For a size that only a run can compare.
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
      const uint64_t inlined = sizes[calls.callee_of(dispatch)];
      sizes[number] += inlined;
      total += inlined;
      if (total > most_inlined)
        refuse(caller.op, dispatch, concat("takes the module past ", most_inlined, " steps once its calls are inlined"),
               ACCY_ERROR_LIMIT);
    }
  }
  return total;
}

bool inline_dispatches(Module module) {
  const Calls calls(module);
  bool any = false;
  for (const size_t number : calls.callees_first()) {
    const Calls::Caller& caller = calls.callers[number];
    for (const Op dispatch : caller.dispatches) inline_dispatch(dispatch, calls.callers[calls.callee_of(dispatch)].op);
    any |= !caller.dispatches.empty();
  }
  return any;
}

}  // namespace accy::authored
