// Tells a module's routines apart, and verifies how they call each other.
#include "ir/routines.hpp"

#include <accy/builder.hpp>
#include <algorithm>
#include <unordered_map>

#include "support/error.hpp"

namespace accy::core {
namespace {

bool lists(Op op, std::string_view name, size_t position) {
  return op.find(name) && std::ranges::count(op.integers(name), static_cast<int64_t>(position)) > 0;
}

/// A size that only one of them knows is not compared.
bool suits(Type given, Type expected) {
  if (given.kind() != ACCY_TYPE_BUFFER || expected.kind() != ACCY_TYPE_BUFFER) return given == expected;
  return given.dtype() == expected.dtype() &&
         (!given.is_static() || !expected.is_static() || given.size() == expected.size());
}

void verify_dispatch(Op dispatch, Op routine) {
  const std::string title = concat("the routine '", routine.attribute("name").text(), "'");
  const size_t hidden = routine.code() == Code::Kernel ? 3 : 0;
  std::vector<Type> expected(hidden, dispatch.module().scalar(DType::I64));
  for (const Value argument : routine.block().arguments()) expected.push_back(argument.type());
  const Values given = dispatch.operands();
  if (given.size() != expected.size())
    dispatch.fail(concat(title, " needs ", counted(expected.size(), "operand"), ", but gets ", given.size()));
  for (size_t i = 0; i < given.size(); ++i)
    if (!suits(given[i].type(), expected[i]))
      dispatch.fail(concat("operand ", i, " of ", title, " must be ", expected[i], ", but is ", given[i].type()));
  for (const int64_t position : routine.integers("writes")) {
    const size_t written = position + hidden;
    verify_written(dispatch, written);
    if (std::count(given.begin(), given.end(), given[written]) > 1)
      dispatch.fail(concat(title, " writes operand ", written, ", and gets that buffer twice"));
  }
}

struct Routine {
  Op op;
  std::vector<size_t> callers = {};
  size_t open_calls = 0;
};

/// Takes away the routines that call none that are left.
void verify_no_recursion(std::vector<Routine>& routines) {
  std::vector<size_t> finished;
  for (size_t i = 0; i < routines.size(); ++i)
    if (routines[i].open_calls == 0) finished.push_back(i);
  for (size_t next = 0; next < finished.size(); ++next)
    for (const size_t caller : routines[finished[next]].callers)
      if (--routines[caller].open_calls == 0) finished.push_back(caller);
  for (const Routine& routine : routines)
    if (routine.open_calls)
      routine.op.fail(concat("'", routine.op.attribute("name").text(), "' leads to a pipeline that dispatches itself"));
}

}  // namespace

bool is_kernel(Op op) {
  const Attribute name = op.find("name");
  return op.code() != Code::Func && op.code() != Code::Pipeline && name && name.kind() == ACCY_ATTRIBUTE_STRING;
}

bool is_routine(Op op) { return op.code() == Code::Pipeline || (op.code() == Code::Kernel && op.find("authored")); }

bool holds_kernels_or_pipelines(Module module) {
  for (const Op op : module.body())
    if (op.code() == Code::Kernel || op.code() == Code::Pipeline) return true;
  return false;
}

void supply_main(Module module) {
  for (const Op op : module.body())
    if (op.code() == Code::Func && op.attribute("name").text() == "main") return;
  if (!holds_kernels_or_pipelines(module)) return;
  const Block body = module.block();
  Builder(body).yield();
  Builder(module.body()).create(Code::Func, {}, {}, {named("name", module.string("main"))}, {body});
}

void verify_written(Op op, size_t operand) {
  const Value buffer = op.operand(operand);
  if (buffer.op()) {
    // A plugin's operation may stand for a plan.alloc.
    if (buffer.op().code() == Code::PlanAlloc || buffer.op().code() == Code::Other) return;
  } else if (const Op owner = buffer.block().parent(); owner.code() == Code::Pipeline) {
    if (lists(owner, "writes", buffer.index())) return;
    op.fail(concat("writes argument ", buffer.index(), " of the pipeline '", owner.attribute("name").text(),
                   "', whose 'writes' does not list it"));
  } else if (owner.code() == Code::Func && lists(owner, "donors", buffer.index())) {
    return;
  }
  op.fail(concat("writes operand ", operand, ", which does not come from plan.alloc"));
}

void verify_routines(Module module) {
  std::vector<Routine> routines;
  std::unordered_map<std::string_view, size_t> numbers;
  for (const Op op : module.body()) {
    if (!is_routine(op)) continue;
    const std::string_view name = op.attribute("name").text();
    if (!numbers.emplace(name, routines.size()).second) op.fail(concat("there is already a routine '", name, "'"));
    routines.push_back({op});
  }
  if (routines.empty()) return;

  for (const Op caller : module.body()) {
    if (caller.code() != Code::Pipeline && caller.code() != Code::Func) continue;
    walk(caller.block(), [&](Op op) {
      if (op.code() != Code::PlanDispatch) return;
      const std::string_view name = op.attribute("routine").text();
      const auto found = numbers.find(name);
      if (found == numbers.end()) op.fail(concat("the module has no routine '", name, "'"));
      verify_dispatch(op, routines[found->second].op);
      if (caller.code() != Code::Pipeline) return;
      const size_t number = numbers.at(caller.attribute("name").text());
      routines[found->second].callers.push_back(number);
      ++routines[number].open_calls;
    });
  }
  verify_no_recursion(routines);
}

}  // namespace accy::core
