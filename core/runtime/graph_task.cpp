// Checks tasks, and words their failures.
#include "runtime/graph_task.hpp"

#include <algorithm>

#include "support/abi.hpp"

namespace accy::core {
namespace {

std::string title_of(const GraphTasks& tasks, List<uint32_t> numbers) {
  constexpr size_t most_named = 8;
  std::string title = numbers.size() == 1 ? "task " : "one of the tasks ";
  for (size_t i = 0; i < std::min(numbers.size(), most_named); ++i)
    title += concat(i ? ", " : "", numbers[i], " ('", tasks[numbers[i]].name, "')");
  return numbers.size() > most_named ? concat(title, " and ", numbers.size() - most_named, " more") : title;
}

Error current_failure() {
  try {
    raise(current_error({}));
  } catch (const Error& error) {
    return error;
  }
}

}  // namespace

GraphTask::GraphTask(const accy_host& host, const accy_dispatch& dispatch) : work(Launch(dispatch)) {
  const accy_routine& routine = *dispatch.routine;
  if (&routine.device.host != &host)
    fail(ACCY_ERROR_INVALID_ARGUMENT, routine.title(), " and the graph have different hosts");
  const auto frame = routine.program.borrow_frame();
  std::get<Launch>(work).measure(*frame);
  executable = &routine.executable;
  name = routine.name;
  for (const accy_argument& argument : List<accy_argument>(dispatch.arguments, dispatch.argument_count)) {
    if (!argument.buffer) continue;
    const Bytes bytes({argument.buffer, nullptr, 0}, bytes_of(argument.buffer->array), false, "an argument");
    accesses.push_back({bytes, (argument.access & ACCY_WRITE) != 0});
  }
  if (!routine.device.has_host_memory()) device = &routine.device;
  const std::vector<Step>& steps = routine.program.plan().body.steps;
  const auto launches = [&](const Step& step) { return step.kind == Step::Kind::Launch && frame->count_of(step) > 0; };
  is_replayable = LaunchGraph::is_offered_by(routine.device) && !steps.empty() && std::ranges::all_of(steps, launches);
}

GraphTask::GraphTask(const accy_copy& copy) : work(Copy(copy)), name("copy") {
  const Copy& checked = std::get<Copy>(work);
  accesses = {{checked.from, false}, {checked.to, true}};
  device = checked.device();
}

GraphTask::GraphTask(const accy_callback& callback)
    : work(callback), name(callback.name.size ? view(callback.name) : "callback") {
  if (!callback.run) fail(ACCY_ERROR_INVALID_ARGUMENT, "the callback '", name, "' has no function to run");
  for (const accy_use& use : required_list(callback.uses, callback.use_count, "the list of uses")) {
    const std::string title = concat("use ", accesses.size(), " of the callback '", name, "'");
    if (use.access == ACCY_BY_VALUE || use.access > ACCY_READ_WRITE)
      fail(ACCY_ERROR_INVALID_ARGUMENT, title, " needs the access ACCY_READ, ACCY_WRITE or ACCY_READ_WRITE");
    const bool writes = use.access & ACCY_WRITE;
    accesses.push_back({Bytes(use.place, use.bytes, writes, title), writes});
  }
}

bool GraphTask::touches_the_same_as(const GraphTask& other) const {
  return std::ranges::equal(accesses, other.accesses, [](const Access& a, const Access& b) {
    return a.bytes.device == b.bytes.device && a.bytes.range == b.bytes.range && a.writes == b.writes;
  });
}

void GraphTask::run(const accy_cancel* cancel) const {
  if (const Launch* routine = launch()) return routine->run_and_wait(cancel);
  if (const Copy* copy = std::get_if<Copy>(&work)) return copy->run_and_wait();
  const auto& callback = std::get<accy_callback>(work);
  check(callback.run(callback.context));
}

bool may_start(GraphTasks& tasks, uint32_t number, const accy_cancel* cancel) {
  const auto is_done = [&](uint32_t earlier) { return tasks[earlier].state == ACCY_TASK_DONE; };
  if (!is_cancelled(cancel) && std::ranges::all_of(tasks[number].predecessors, is_done)) return true;
  tasks[number].state = ACCY_TASK_CANCELLED;
  return false;
}

void record_failure(GraphTasks& tasks, List<uint32_t> numbers, const accy_cancel* cancel) {
  const Error cause = current_failure();
  const bool was_asked_for = cause.code == ACCY_ERROR_CANCELLED && is_cancelled(cancel);
  const std::exception_ptr failure =
      std::make_exception_ptr(reworded(cause, concat(title_of(tasks, numbers), " failed: ", cause.message)));
  for (const uint32_t number : numbers) {
    tasks[number].state = was_asked_for ? ACCY_TASK_CANCELLED : ACCY_TASK_FAILED;
    if (!was_asked_for) tasks[number].failure = failure;
  }
}

}  // namespace accy::core
