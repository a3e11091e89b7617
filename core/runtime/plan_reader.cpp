// Turns the plan's operations into steps, and decides which buffers are pooled.
#include "runtime/plan_reader.hpp"

#include <unordered_map>

#include "ir/core_dialect.hpp"
#include "ir/edit.hpp"
#include "runtime/call.hpp"
#include "support/sets.hpp"

namespace accy::core {
namespace {

using SlotKind = SlotInfo::Kind;

Slot add_slot(Plan& plan, SlotKind kind, Type type = {}) {
  const auto slot = static_cast<Slot>(plan.slots.size());
  SlotInfo& info = plan.slots.emplace_back(SlotInfo{.kind = kind, .group = slot, .storage = slot});
  if (type) {
    info.dtype = type.dtype();
    info.shape = type.shape().copy();
    info.is_static = type.is_static();
    info.bytes = info.is_static ? type.bytes() : 0;
  }
  return slot;
}

void make_pooled(Plan& plan, Slot slot) {
  plan.slots[slot].kind = SlotKind::Pooled;
  plan.pooled.push_back(slot);
}

Preparation::Kind computation_of(Op op) {
  using Kind = Preparation::Kind;
  constexpr Kind kinds[] = {Kind::Add,      Kind::Subtract, Kind::Multiply, Kind::Divide,
                            Kind::DivideUp, Kind::Minimum,  Kind::Maximum};
  static_assert(std::size(kinds) == std::size(compute_kinds));
  return kinds[compute_kind_of(op)];
}

void expect_kind(Op main, Value value, accy_type_kind kind, std::string_view plural) {
  if (value.type().kind() != kind) main.fail(concat("'main' must take and give ", plural, ", not ", value.type()));
}

class PlanReader {
 public:
  PlanReader(Op function, const PlanResources& resources) : function_(function), resources_(resources) {}

  Plan read() && {
    const Block body = function_.block();
    for (const Value argument : body.arguments()) {
      if (function_.code() == Code::Func)
        expect_kind(function_, argument, ACCY_TYPE_BUFFER, "buffers at the kernel stage");
      define(argument, argument.type().kind() == ACCY_TYPE_BUFFER ? SlotKind::Argument : SlotKind::Scalar, 0);
    }
    plan_.argument_count = body.arguments().size();
    plan_.body = read_region(body, 0);
    for (Slot slot = 0; slot < plan_.slots.size(); ++slot) plan_.slots[slot].group = group_of(slot);
    plan_.is_routine = function_.code() == Code::Pipeline;
    if (!plan_.is_routine) find_written_arguments();
    read_results(body.yielded());
    for (Slot slot = 0; slot < plan_.slots.size(); ++slot)
      if (plan_.slots[slot].kind == SlotKind::Temporary && !plan_.slots[slot].is_static)
        plan_.dynamic_temporaries.push_back(slot);
    return std::move(plan_);
  }

 private:
  Slot define(Value value, SlotKind kind, uint32_t depth) {
    const Slot slot = add_slot(plan_, kind, value.type());
    plan_.slots[slot].depth = depth;
    slots_.emplace(value.id(), slot);
    return slot;
  }

  Preparation& prepare(Preparation::Kind kind, Slot result, std::vector<Slot> operands) {
    return plan_.preparations.emplace_back(Preparation{kind, result, std::move(operands)});
  }

  Preparation& prepare_scalar(Preparation::Kind kind, Op op) {
    const Slot result = define(op.result(), SlotKind::Scalar, 0);
    return prepare(kind, result, operands_of(op));
  }

  Slot slot_of(Value value) const { return slots_.at(value.id()); }

  std::vector<Slot> operands_of(Op op) const {
    std::vector<Slot> slots;
    for (const Value operand : op.operands()) slots.push_back(slot_of(operand));
    return slots;
  }

  Slot group_of(Slot slot) {
    while (plan_.slots[slot].group != slot) slot = plan_.slots[slot].group = plan_.slots[plan_.slots[slot].group].group;
    return slot;
  }

  Region read_region(Block block, uint32_t depth) {
    Region region{.index = plan_.region_count++};
    for (const Op op : block) {
      try {
        read_op(op, region, depth);
      } catch (const Error& error) {
        blame(op.info().name, op.location(), error);
      }
    }
    return region;
  }

  void read_op(Op op, Region& region, uint32_t depth) {
    if (is_plan_call(op)) return region.steps.push_back(read_call(op, depth));
    switch (op.code()) {
      case Code::Yield: return;
      case Code::PlanAlloc: {
        const Slot slot = define(op.result(), SlotKind::Temporary, depth);
        if (!plan_.slots[slot].is_static) prepare(Preparation::Kind::Shape, slot, operands_of(op));
        return;
      }
      case Code::PlanConstant: {
        const Slot slot = define(op.result(), SlotKind::Constant, depth);
        plan_.slots[slot].value = resources_.place_constant(op.attribute("value"));
        return;
      }
      case Code::PlanScalar: {
        const Slot slot = define(op.result(), SlotKind::Scalar, depth);
        plan_.slots[slot].value = op.attribute("value").bits();
        return;
      }
      case Code::PlanExtent: prepare_scalar(Preparation::Kind::Extent, op).number = op.integer("dimension"); return;
      case Code::PlanStride: prepare_scalar(Preparation::Kind::Stride, op).number = op.integer("dimension"); return;
      case Code::PlanCompute: prepare_scalar(computation_of(op), op); return;
      case Code::PlanConvert: prepare_scalar(Preparation::Kind::Convert, op); return;
      case Code::PlanRequire:
        prepare(Preparation::Kind::Require, 0, operands_of(op)).message = op.attribute("message").text();
        return;
      case Code::PlanLaunch: return region.steps.push_back(read_launch(op));
      case Code::PlanCopy: return region.steps.push_back(read_copy(op));
      case Code::PlanSwap: {
        const std::vector<Slot> operands = operands_of(op);
        for (const Slot slot : operands) plan_.slots[slot].is_swapped = true;
        const Slot joined = group_of(operands[1]);
        plan_.slots[group_of(operands[0])].group = joined;
        return region.steps.push_back({Step::Kind::Swap, operands, operands});
      }
      case Code::PlanWhile: {
        Step loop = read_control(op, Step::Kind::While, depth);
        loop.operands = {read_back(op.block(0).yielded()[0], loop.regions[0])};
        return region.steps.push_back(std::move(loop));
      }
      case Code::PlanRepeat: {
        Step loop = read_control(op, Step::Kind::Repeat, depth);
        loop.count = op.integer("count");
        return region.steps.push_back(std::move(loop));
      }
      case Code::PlanCase: {
        Step choice = read_control(op, Step::Kind::Case, depth);
        choice.operands = {read_back(op.operand(0), region)};
        return region.steps.push_back(std::move(choice));
      }
      default:
        if (function_.code() == Code::Pipeline && (op.code() == Code::Constant || is_elementwise(op.code())))
          op.fail(concat("the pipeline '", function_.attribute("name").text(),
                         "' computes only with sizes: make an integer a Size first, and leave the rest to a kernel"));
        op.fail(concat("cannot stand in '", function_.attribute("name").text(),
                       "' at the kernel stage, where there are plan operations alone, and no plan.dispatch"));
    }
  }

  Step read_control(Op op, Step::Kind kind, uint32_t depth) {
    Step step{kind};
    for (const Block block : op.blocks()) step.regions.push_back(read_region(block, depth + 1));
    return step;
  }

  Slot read_back(Value buffer, Region& region) {
    const Slot scalar = add_slot(plan_, SlotKind::Scalar);
    region.steps.push_back({Step::Kind::ReadBack, {slot_of(buffer)}, {scalar}, {}, plan_.slots[slot_of(buffer)].bytes});
    return scalar;
  }

  Step read_copy(Op op) {
    const std::vector<Slot> operands = operands_of(op);
    Step step{Step::Kind::Copy, operands, {operands[1]}, {}, plan_.slots[operands[1]].bytes};
    if (!plan_.slots[operands[0]].is_static || !plan_.slots[operands[1]].is_static)
      step.dynamic_count = prepare(Preparation::Kind::CopySize, add_slot(plan_, SlotKind::Scalar), operands).result;
    return step;
  }

  Step read_launch(Op op) {
    Step step{Step::Kind::Launch, operands_of(op)};
    step.name = op.attribute("kernel").text();
    for (const int64_t position : op.integers("writes")) step.writes.push_back(step.operands[position]);
    step.count = op.integer("blocks");
    if (const int64_t count = op.integer_or("extents", 0)) {
      const Slot blocks = add_slot(plan_, SlotKind::Scalar);
      prepare(Preparation::Kind::Blocks, blocks, {step.operands.end() - count, step.operands.end()}).number =
          step.count;
      step.dynamic_count = blocks;
      step.operands.resize(step.operands.size() - count);
    }
    if (const Op kernel = resources_.find_definition(step.name); kernel && kernel.blocks().size() == 1)
      check_arguments(op, op.operands().first(step.operands.size()), kernel.block().arguments());
    step.kernel = resources_.find_kernel(step.name);
    if (const Attribute title = op.find("title")) step.name = title.text();
    step.launch_index = plan_.launch_count++;
    step.cost = static_cast<Nanoseconds>(op.integer("cost"));
    return step;
  }

  Step read_call(Op op, uint32_t depth) {
    Step step{Step::Kind::Call, operands_of(op)};
    step.writes.assign(step.operands.end() - op.integer("results"), step.operands.end());
    step.name = op.attribute("name").text();
    step.call = resources_.bind_call(op);
    step.has_side_effects = op.integer("ordered") != 0;
    if (const uint64_t bytes = step.call->scratch_bytes()) {
      const Slot scratch = add_slot(plan_, SlotKind::Temporary);
      plan_.slots[scratch].bytes = bytes;
      plan_.slots[scratch].depth = depth;
      step.operands.push_back(scratch);
      step.writes.push_back(scratch);
    }
    return step;
  }

  static void check_arguments(Op launch, Values given, Values expected) {
    if (given.size() != expected.size())
      launch.fail(concat("the kernel takes ", counted(expected.size(), "argument"), ", but gets ", given.size()));
    for (size_t i = 0; i < given.size(); ++i)
      if (given[i].type().kind() != expected[i].type().kind())
        launch.fail(concat("the kernel's argument ", i, " is ", expected[i].type(), ", but gets ", given[i].type()));
  }

  void find_written_arguments() {
    for_each_region(plan_.body, [&](const Region& region) {
      for (const Step& step : region.steps)
        for (const Slot slot : step.writes)
          if (slot < plan_.argument_count) plan_.written_arguments.push_back(slot);
    });
    make_set(plan_.written_arguments);
  }

  void read_results(Values yielded) {
    std::vector<bool> is_result_group(plan_.slots.size());
    std::vector<bool> is_taken(plan_.slots.size());
    plan_.results.resize(yielded.size());
    // Of the results that name one buffer the last takes its memory, so the others can still copy it.
    for (size_t i = yielded.size(); i-- > 0;) {
      expect_kind(function_, yielded[i], ACCY_TYPE_BUFFER, "buffers at the kernel stage");
      const Slot slot = slot_of(yielded[i]);
      const bool is_own =
          yielded[i].op().code() == Code::PlanAlloc || std::ranges::binary_search(plan_.written_arguments, slot);
      plan_.results[i] = {slot, !is_own || is_taken[slot]};
      is_taken[slot] = true;
      is_result_group[plan_.slots[slot].group] = true;
    }
    for (Slot slot = 0; slot < plan_.slots.size(); ++slot)
      if (plan_.slots[slot].kind == SlotKind::Temporary && is_result_group[plan_.slots[slot].group])
        make_pooled(plan_, slot);
  }

  Op function_;
  const PlanResources& resources_;
  std::unordered_map<uint32_t, Slot> slots_;  // by value id
  Plan plan_;
};

}  // namespace

Plan read_plan(Op function, const PlanResources& resources) { return PlanReader(function, resources).read(); }

Plan whole_program_plan(Op main, const PlanResources& resources) {
  Plan plan{.argument_count = main.block().arguments().size(), .region_count = 1, .launch_count = 1};
  Step launch{.kind = Step::Kind::Launch, .count = 1, .name = "main"};
  const auto pass = [&](Value value) {
    expect_kind(main, value, ACCY_TYPE_TENSOR, "tensors");
    if (!value.type().is_static())
      main.fail(concat("this backend's target needs static shapes, but 'main' has ", value.type()),
                ACCY_ERROR_UNSUPPORTED);
    return launch.operands.emplace_back(add_slot(plan, SlotKind::Argument, value.type()));
  };
  for (const Value argument : main.block().arguments()) pass(argument);
  for (const Value result : main.block().yielded()) {
    const Slot slot = pass(result);
    make_pooled(plan, slot);
    launch.writes.push_back(slot);
    plan.results.push_back({slot, false});
  }
  launch.kernel = resources.find_kernel("main");
  plan.body.steps.push_back(std::move(launch));
  return plan;
}

}  // namespace accy::core
