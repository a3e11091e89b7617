// Spreads "differs between threads" from its sources along the uses.
#include "sharing.hpp"

#include <algorithm>

#include "control.hpp"

namespace accy::vectorize {

Sharing::Sharing(Block body) {
  find_barriers(body);
  seed(body);
  while (!pending_.empty()) {
    const Value value = pending_.back();
    pending_.pop_back();
    for (const Op user : value.users()) reach(user, value);
  }
}

bool Sharing::find_barriers(Block block) {
  bool found = false;
  for (const Op op : block) {
    for (const Block region : op.blocks())
      if (find_barriers(region)) with_barrier_.insert(op);
    found = found || op.code() == Code::Barrier || holds_barrier(op);
  }
  return found;
}

// A load may go to the start of its phase unless the thread itself may have changed the element since then, or
// has synchronised with someone who has. Any other change would be a race.
void Sharing::seed(Block block) {
  std::unordered_set<Value, HandleHash> written;
  bool synchronised = false;
  bool may_be_shared = true;
  const auto note = [&](Op op) {
    const Code code = op.code();
    const bool computes = is_pure(op) ? code != Code::ThreadIndex : !op.blocks().empty() || code == Code::Yield;
    const bool is_settled = code == Code::Load && !synchronised && !written.contains(op.operand(0));
    may_be_shared = may_be_shared && (computes || is_settled || code == Code::Alloc);
    if (code == Code::Store) written.insert(op.operand(1));
    synchronised = synchronised || is_atomic(op) || code == Code::Fence;
  };
  for (const Op op : block) {
    if (op.code() == Code::Barrier || holds_barrier(op)) {
      for (const Block region : op.blocks()) seed(region);
      written = {};
      synchronised = false;
      continue;
    }
    may_be_shared = true;
    note(op);
    for (const Block region : op.blocks()) walk(region, note);
    if (!may_be_shared) mark_results(op);
  }
}

void Sharing::mark(Value value) {
  if (per_thread_.insert(value).second) pending_.push_back(value);
}

void Sharing::mark_results(Op op) {
  for (const Value result : op.results()) mark(result);
}

void Sharing::mark_carried(Op op, size_t position) {
  mark(op.result(position));
  if (is_loop(op)) mark(Carried(op).current[position]);
}

void Sharing::reach(Op user, Value value) {
  // A loop or a branch without a barrier is shared whole, or not at all.
  const auto outer = [](Op op) { return op.parent().parent(); };
  while (outer(user).code() != Code::Kernel && !holds_barrier(outer(user))) user = outer(user);
  const bool yields = user.code() == Code::Yield;
  const Op op = yields ? outer(user) : user;
  if (!holds_barrier(op)) return mark_results(op);
  if (std::ranges::count(deciders_of(op), value) > 0 && divergent_.insert(op).second) {
    mark_results(op);
    for (const Value argument : op.block().arguments()) mark(argument);
  }
  const Values given = user.operands().last(op.code() == Code::If && !yields ? 0 : op.results().size());
  for (size_t i = 0; i < given.size(); ++i)
    if (given[i] == value) mark_carried(op, i);
}

}  // namespace accy::vectorize
