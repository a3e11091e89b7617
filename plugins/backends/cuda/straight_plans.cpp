// A straight run of launches becomes one CUDA graph, and any other step ends it. This pass makes those runs long: it
// turns copies into launches, unrolls counted loops, and renames buffers in place of swapping them.
#include "straight_plans.hpp"

#include <accy/builder.hpp>
#include <algorithm>
#include <map>
#include <unordered_map>

#include "architecture.hpp"
#include "common/rounding.hpp"
#include "kernel_builder/kernel_builder.hpp"

namespace accy::cuda {
namespace {

/// A longer copy gives the host time to queue what follows it.
constexpr int64_t most_copied_bytes = 16 << 20;
constexpr int64_t copying_threads = 256;
/// Of an unrolled body. The first run pays for each node of a graph.
constexpr int64_t most_launches = 512;
constexpr int64_t most_items = 16384;

using Renaming = std::unordered_map<Value, Value, HandleHash>;

Value renamed(const Renaming& names, Value value) {
  const auto found = names.find(value);
  return found == names.end() ? value : found->second;
}

// ---- Copies ----

class Copier {
 public:
  explicit Copier(Module module) : module_(module) {}

  void replace(Op copy) {
    const auto is_static = [](Value buffer) { return buffer.type().is_static(); };
    const int64_t bytes = std::ranges::all_of(copy.operands(), is_static) ? copy.operand(0).type().bytes() : 0;
    if (bytes == 0 || bytes > most_copied_bytes) return;
    const int64_t piece = bytes % max_access_bytes == 0 ? max_access_bytes : bytes % 4 == 0 ? 4 : 1;
    const Builder at(copy);
    const Type index = at.scalar(DType::I32);
    const int64_t pieces = bytes / piece;
    const Value count = at.create(Code::PlanScalar, {}, {index}, {named("value", at.splat(index, pieces))}).result();
    at.create(Code::PlanLaunch, {copy.operand(0), copy.operand(1), count}, {},
              {named("kernel", kernel_for(piece)), named("writes", at.integers({1})),
               named("blocks", at.integer(divide_up(pieces, copying_threads))), named("cost", at.integer(bytes / 10))});
    copy.erase();
  }

 private:
  /// The name of the kernel in which each thread moves so many bytes.
  Attribute kernel_for(int64_t piece) {
    Attribute& name = names_[piece];
    if (name) return name;
    const Builder at(module_.main());
    const DType dtype = piece == 1 ? DType::U8 : DType::U32;
    const int64_t lanes = piece / byte_size(dtype);
    const Block body =
        at.block({at.buffer(dtype, {ACCY_DYNAMIC}), at.buffer(dtype, {ACCY_DYNAMIC}), at.scalar(DType::I32)});
    KernelBuilder k(body);
    const Term number = k.block_index(DType::I32) * copying_threads + k.thread_index(DType::I32);
    k.when(number < k.argument(2), [&] {
      const Access aligned{.aligned = lanes};
      k.store(k.load(k.argument(0), number * lanes, lanes, aligned), k.argument(1), number * lanes, aligned);
    });
    k.finish();
    name = unused_name(concat("copy_", piece));
    at.create(Code::Kernel, {}, {},
              {named("name", name), named("threads", at.integer(copying_threads)), named("lanes", at.integer(1)),
               named("writes", at.integers({1}))},
              {body});
    return name;
  }

  /// It is longer than all names that start as it does.
  Attribute unused_name(const std::string& stem) const {
    size_t length = stem.size();
    for (const Op op : module_.body())
      if (const Attribute name = op.find("name"); name && name.text().starts_with(stem))
        length = std::max(length, name.text().size() + 1);
    return module_.string(stem + std::string(length - stem.size(), '_'));
  }

  Module module_;
  std::map<int64_t, Attribute> names_;
};

// ---- Loops ----

/// How many trips one body may hold. It is 1 unless the body is a straight run.
int64_t trips_at_once(Block body) {
  int64_t launches = 0;
  int64_t items = 0;
  for (const Op step : body) {
    const bool is_straight = step.code() == Code::PlanLaunch || step.code() == Code::PlanSwap ||
                             step.code() == Code::Yield || (!step.results().empty() && step.blocks().empty());
    if (!is_straight) return 1;
    launches += step.code() == Code::PlanLaunch ? 1 : 0;
    items += 1 + std::ssize(step.operands());
  }
  return launches == 0 ? 1 : std::min(most_launches / launches, most_items / items);
}

void add_trips(const Builder& at, Block body, int64_t trips) {
  for (int64_t trip = 0; trip < trips; ++trip) {
    Renaming copies;
    for (Op step = body.first(); step != body.last(); step = step.next()) {
      std::vector<Value> operands;
      for (const Value operand : step.operands()) operands.push_back(renamed(copies, operand));
      for (const Value result : at.clone(step, operands).results()) copies[step.result(result.index())] = result;
    }
  }
}

void unroll(Op loop) {
  const int64_t count = loop.integer("count");
  const int64_t at_once = trips_at_once(loop.block());
  if (at_once < 2) return;
  const Builder at(loop);
  for (const Op step : loop.block())
    if (step.code() == Code::PlanConstant) at.move_here(step);
  const int64_t rounds = count < 2 * at_once ? 0 : count / at_once;
  if (rounds > 0) {
    const Block body = at.block();
    add_trips(Builder(body), loop.block(), at_once);
    Builder(body).yield();
    at.create(Code::PlanRepeat, {}, {}, {named("count", at.integer(rounds))}, {body});
  }
  add_trips(at, loop.block(), count - rounds * at_once);
  loop.erase();
}

// ---- Swaps ----

/// Swaps change only which buffer holds whose contents, which is known within a region.
class SwapRemover {
 public:
  void run(Block block) {
    std::vector<std::pair<Value, Value>> on_entry;  // the outer buffers that are swapped, and their holders
    Renaming seen;
    for (const Op step : block) {
      if (step.code() == Code::PlanSwap && step.operand(0).type() == step.operand(1).type()) {
        for (const Value buffer : step.operands())
          if (buffer.block() != block && seen.emplace(buffer, buffer).second)
            on_entry.emplace_back(buffer, renamed(holders_, buffer));
        exchange(step.operand(0), step.operand(1));
        step.erase();
        continue;
      }
      if (step.code() == Code::Yield)
        for (const auto& [buffer, holder] : on_entry) bring_back(Builder(step), buffer, holder);
      for (size_t i = 0; i < step.operands().size(); ++i) step.set_operand(i, renamed(holders_, step.operand(i)));
      for (const Block region : step.blocks()) run(region);
    }
  }

 private:
  void exchange(Value a, Value b) {
    const Value holder_of_a = renamed(holders_, a);
    const Value holder_of_b = renamed(holders_, b);
    holders_[a] = holder_of_b;
    holders_[b] = holder_of_a;
    contents_[holder_of_b] = a;
    contents_[holder_of_a] = b;
  }

  void bring_back(const Builder& at, Value buffer, Value holder) {
    if (renamed(holders_, buffer) == holder) return;
    at.create(Code::PlanSwap, {renamed(holders_, buffer), holder}, {});
    exchange(buffer, renamed(contents_, holder));
  }

  Renaming holders_;
  Renaming contents_;  // its inverse
};

bool is_for_cuda(const PassContext& context) { return context.target && architecture_of(*context.target); }

bool run(const PassContext& context) {
  if (!is_for_cuda(context)) return false;
  const Block plan = context.module.main().block();
  bool has_launch = false;
  walk(plan, [&](Op step) { has_launch |= step.code() == Code::PlanLaunch; });
  if (!has_launch) return false;
  Copier copier(context.module);
  walk(plan, [&](Op step) {
    if (step.code() == Code::PlanCopy) return copier.replace(step);
    if (step.code() == Code::PlanRepeat) unroll(step);
  });
  SwapRemover().run(plan);
  return true;
}

accy_work estimate(const PassContext& context, const accy_module_size& size) {
  constexpr uint64_t steps_for_item = 8;
  constexpr uint64_t bytes_for_step = 256;
  if (!is_for_cuda(context)) return {};
  uint64_t items = size.items + 64;
  walk(context.module.main().block(), [&](Op step) { items += step.code() == Code::PlanRepeat ? 2 * most_items : 0; });
  return {items * steps_for_item, items * steps_for_item * bytes_for_step};
}

}  // namespace

void provide_straight_plans(Registrar& registrar) {
  registrar.add_pass<run>({.name = "accy-straighten",
                           .summary = "Turns copies and counted loops into runs of launches, for CUDA graphs.",
                           .stage = ACCY_STAGE_KERNEL,
                           .after = {"accy-lower", "accy-merge"},
                           .before = {"accy-legalize"},
                           .estimate = estimate});
}

}  // namespace accy::cuda
