// Starts runs without waiting for them.
#include "runtime/stream.hpp"

using namespace accy;
using namespace accy::core;

namespace {

// A caller that never synchronises would otherwise keep every result that it has ever released.
constexpr uint64_t most_held_bytes = uint64_t{1} << 30;
constexpr size_t most_held_buffers = 1 << 14;

}  // namespace

RunContext& accy_stream::context_for(accy_executable& executable, const Program& program) {
  check_device("a stream", *device_, executable.device());
  if (held_bytes_ > most_held_bytes || held_.buffers.size() > most_held_buffers) synchronize();
  Lease& lease = leases_[&program];
  if (!lease.context) lease = {&executable, program.borrow_context()};
  return *lease.context;
}

void accy_stream::start(RunContext& context) {
  const size_t first_result = held_.buffers.size();
  const size_t first_leftover = held_.memory.size();
  context.start(queue_, held_);
  for (size_t i = first_leftover; i < held_.memory.size(); ++i) held_bytes_ += held_.memory[i].capacity();
  for (size_t i = first_result; i < held_.buffers.size(); ++i) held_bytes_ += held_.buffers[i]->memory.capacity();
}

void accy_stream::run(accy_executable& executable, List<accy_buffer*> inputs, accy_buffer** results) {
  const accy_executable::Arrays arrays = executable.arrays_of(inputs);
  RunContext& context = context_for(executable, executable.main());
  context.frame.measure(List<const accy_array*>(arrays.data(), arrays.size()));
  held_.buffers.insert(held_.buffers.end(), inputs.begin(), inputs.end());
  const size_t first_result = held_.buffers.size();
  start(context);
  for (size_t i = first_result; i < held_.buffers.size(); ++i) *results++ = Ref<accy_buffer>(held_.buffers[i]).detach();
}

void accy_stream::launch(const Launch& launch, List<accy_argument> arguments) {
  const accy_routine& routine = launch.routine();
  RunContext& context = context_for(routine.executable, routine.program);
  launch.measure(context.frame);
  for (const accy_argument& argument : arguments)
    if (argument.buffer) held_.buffers.emplace_back(argument.buffer);
  routine.naming_failures([&] { start(context); });
}

void* accy_stream::native() const {
  return device_->backend.native_stream && queue_.raw() ? device_->backend.native_stream(queue_.raw()) : nullptr;
}

void accy_stream::synchronize() {
  try {
    queue_.synchronize();
  } catch (...) {
    let_go();
    throw;
  }
  let_go();
}

void accy_stream::let_go() {
  held_.clear();
  leases_.clear();
  held_bytes_ = 0;
}
