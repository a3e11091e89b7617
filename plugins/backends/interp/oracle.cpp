// Runs a tensor program one whole operation at a time, and frees each tensor after its last use.
#include <accy/cancel.hpp>
#include <accy/handler.hpp>
#include <algorithm>
#include <unordered_set>

#include "program.hpp"
#include "tensor_ops.hpp"

namespace accy::interp {
namespace {

struct Routine;

struct Step {
  Op op;
  std::vector<uint32_t> last_uses;  // the values of its block that nothing after it needs
  std::vector<Routine> regions;
  ScalarBody body;
};

struct Routine {
  Block block;
  std::vector<Step> steps;
};

bool runs_regions(Op op) { return op.code() == Code::While || op.code() == Code::Case || op.code() == Code::Fusion; }

void check_runnable(Op op, Values values) {
  for (const Value value : values)
    if (value.type().kind() != ACCY_TYPE_TENSOR || !value.type().is_static())
      op.fail(concat("the default target of 'interp' takes tensors of static shapes, not ", value.type(),
                     "; its targets 'vector' and 'thread' take dynamic ones"),
              ACCY_ERROR_UNSUPPORTED);
}

Routine prepare(Block block) {
  Routine routine{block, {}};
  std::unordered_set<uint32_t> needed_later;
  for (Op op = block.last(); op; op = op.previous()) {
    Step& step = routine.steps.emplace_back(Step{op, {}, {}, {}});
    const auto note_uses = [&](Op user) {
      for (const Value value : user.operands())
        if (value.block() == block && needed_later.insert(value.id()).second) step.last_uses.push_back(value.id());
    };
    note_uses(op);
    check_runnable(op, op.results());
    if (op.results().empty() && op.code() != Code::Yield && !runs_regions(op) && !is_call(op))
      op.fail("the interpreter cannot run an operation without results", ACCY_ERROR_UNSUPPORTED);
    for (const Block region : op.blocks()) {
      walk(region, note_uses);
      if (runs_regions(op))
        step.regions.push_back(prepare(region));
      else
        step.body = ScalarBody(region);
    }
  }
  std::ranges::reverse(routine.steps);
  return routine;
}

Tensor read_tensor(Type type, const void* memory) {
  const DType dtype = type.dtype();
  Tensor tensor = std::make_shared<Elements>(type.size());
  for (size_t i = 0; i < tensor->size(); ++i) (*tensor)[i] = load_bits(dtype, memory, i);
  if (dtype == DType::I1) std::ranges::for_each(*tensor, [](uint64_t& bits) { bits = bits != 0; });
  return tensor;
}

void write_tensor(DType dtype, const Elements& elements, void* memory) {
  for (size_t i = 0; i < elements.size(); ++i) store_bits(dtype, memory, i, elements[i]);
}

/// The handler works on copies, in the form that memory has.
Tensors call_handler(Op call, const Tensors& operands) {
  struct alignas(ACCY_BUFFER_ALIGNMENT) Line {
    std::array<char, ACCY_BUFFER_ALIGNMENT> bytes;
  };
  std::vector<std::vector<Line>> memory;
  const auto allocate = [&](Value value) {
    return std::bit_cast<uint64_t>(memory.emplace_back(value.type().bytes() / sizeof(Line) + 1).data());
  };
  std::vector<uint64_t> addresses;
  for (size_t i = 0; i < operands.size(); ++i)
    write_tensor(call.operand(i).dtype(), *operands[i],
                 host_address(addresses.emplace_back(allocate(call.operand(i)))));
  for (const Value result : call.results())
    addresses.push_back(tied_operand(result) < 0 ? allocate(result) : addresses[tied_operand(result)]);
  check(calls_api().call_handler(call.raw(), c_string("interp"), addresses.data()));
  Tensors results;
  for (const Value result : call.results())
    results.push_back(read_tensor(result.type(), host_address(addresses[operands.size() + result.index()])));
  return results;
}

class Run {
 public:
  explicit Run(const accy_launch& launch) : launch_(launch) {}

  Tensors call(const Routine& routine, Tensors arguments) {
    bind(routine.block.arguments(), std::move(arguments));
    for (const Step& step : routine.steps) {
      check_not_cancelled(launch_);
      Tensors operands;
      for (const Value operand : step.op.operands()) operands.push_back(values_[operand.id()]);
      if (step.regions.empty()) release(step);  // before, so that an update may happen in place
      if (step.op.code() == Code::Yield) return operands;
      Tensors results = execute(step, std::move(operands));
      release(step);
      bind(step.op.results(), std::move(results));
    }
    return {};
  }

 private:
  void bind(Values values, Tensors tensors) {
    for (size_t i = 0; i < values.size(); ++i) {
      if (values[i].use_count() == 0) continue;
      if (values[i].id() >= values_.size()) values_.resize(size_t{values[i].id()} + 1);
      values_[values[i].id()] = std::move(tensors[i]);
    }
  }

  void release(const Step& step) {
    for (const uint32_t id : step.last_uses) values_[id].reset();
  }

  Tensors execute(const Step& step, Tensors operands) {
    switch (step.op.code()) {
      case Code::While: return loop(step, std::move(operands));
      case Code::Fusion: return call(step.regions[0], std::move(operands));
      case Code::Case: {
        const uint64_t index = operands[0]->front();
        return call(index < step.regions.size() ? step.regions[index] : step.regions.back(), {});
      }
      case Code::Other: return call_handler(step.op, operands);
      default: return compute(step.op, step.body, std::move(operands));
    }
  }

  Tensors loop(const Step& step, Tensors carried) {
    int64_t trips = 0;
    for (; call(step.regions[0], carried)[0]->front(); ++trips) carried = call(step.regions[1], std::move(carried));
    if (const int64_t claimed = step.op.integer_or("trip_count", trips); claimed != trips)
      step.op.fail(concat("its trip_count is ", claimed, ", but its body ran ", trips, " times"));
    return carried;
  }

  const accy_launch& launch_;
  Tensors values_;  // by id
};

class Oracle : public Program {
 public:
  explicit Oracle(Op function) : main_(prepare(function.block())) {
    check_runnable(function, function.block().arguments());
  }

  void run(const accy_launch& launch) const override {
    const uint64_t* address = launch.arguments;
    Tensors inputs;
    for (const Value input : main_.block.arguments())
      inputs.push_back(read_tensor(input.type(), host_address(*address++)));
    const Tensors results = Run(launch).call(main_, std::move(inputs));
    for (size_t k = 0; k < results.size(); ++k)
      write_tensor(main_.block.yielded()[k].dtype(), *results[k], host_address(*address++));
  }

 private:
  Routine main_;
};

}  // namespace

std::unique_ptr<Program> make_oracle(Op function) { return std::make_unique<Oracle>(function); }

}  // namespace accy::interp
