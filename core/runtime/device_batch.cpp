// Joins the launches of neighbouring tasks into graphs of the backend's, and queues them.
#include "runtime/device_batch.hpp"

#include <algorithm>

#include "support/float_mode.hpp"

namespace accy::core {
namespace {

const std::vector<Step>& steps_of(const GraphTask& task) {
  return std::get<Launch>(task.work).routine().program.plan().body.steps;
}

}  // namespace

DeviceBatch::DeviceBatch(GraphTasks& tasks, List<uint32_t> numbers)
    : tasks_(tasks), device_(*tasks[numbers[0]].device), queue_(device_) {
  bool may_continue = false;
  for (const uint32_t number : numbers) {
    const GraphTask& task = tasks[number];
    if (!may_continue || !task.is_replayable) stretches_.emplace_back();
    may_continue = task.is_replayable;
    stretches_.back().numbers.push_back(number);
    if (const Launch* launch = task.launch())
      stretches_.back().contexts.push_back(launch->routine().program.borrow_context());
  }
  for (Stretch& stretch : stretches_)
    if (stretch.numbers.size() > 1) form_graph(stretch);
}

void DeviceBatch::form_graph(Stretch& stretch) {
  LaunchGraph& graph = stretch.graph.emplace(device_);
  std::unordered_map<uint32_t, std::vector<uint32_t>> exits;  // by task: the nodes that none of its own follows
  for (size_t index = 0; index < stretch.numbers.size(); ++index) {
    const GraphTask& task = tasks_[stretch.numbers[index]];
    // The stream's order takes care of the tasks before the graph.
    std::vector<uint32_t> entry;
    for (const uint32_t earlier : task.predecessors)
      if (const auto found = exits.find(earlier); found != exits.end())
        entry.insert(entry.end(), found->second.begin(), found->second.end());

    const uint32_t first = graph.size();
    std::vector<bool> is_followed(steps_of(task).size());
    for (const Step& step : steps_of(task)) {
      std::vector<uint32_t> predecessors;
      for (const uint32_t earlier : step.predecessors) {
        predecessors.push_back(first + earlier);
        is_followed[earlier] = true;
      }
      graph.add(stretch.contexts[index]->launch_of(step), predecessors.empty() ? entry : predecessors);
    }
    for (uint32_t step = 0; step < is_followed.size(); ++step)
      if (!is_followed[step]) exits[stretch.numbers[index]].push_back(first + step);
  }
}

bool DeviceBatch::run(uint64_t repetitions, const accy_cancel* cancel) {
  const DefaultFloatMode mode;
  bool is_well = true;
  for (uint64_t repetition = 0; is_well && repetition < repetitions; ++repetition)
    for (Stretch& stretch : stretches_) is_well &= start(stretch, repetition == 0, cancel);
  return wait() && is_well;
}

/// A task counts as done once it is queued, until the wait says otherwise.
bool DeviceBatch::start(Stretch& stretch, bool is_first_time, const accy_cancel* cancel) {
  bool is_whole = stretch.graph.has_value();
  for (size_t index = 0; is_whole && index < stretch.numbers.size(); ++index) {
    is_whole = may_start(tasks_, stretch.numbers[index], cancel);
    if (is_whole) tasks_[stretch.numbers[index]].state = ACCY_TASK_DONE;
  }
  if (!is_whole || !stretch.graph) {
    bool is_well = true;
    for (size_t index = 0; index < stretch.numbers.size(); ++index) is_well &= start_alone(stretch, index, cancel);
    return is_well;
  }
  try {
    if (is_first_time) stage(stretch);
    stretch.graph->launch(queue_);
    return true;
  } catch (...) {
    record_failure(tasks_, stretch.numbers, cancel);
    return false;
  }
}

void DeviceBatch::stage(Stretch& stretch) {
  for (size_t index = 0; index < stretch.numbers.size(); ++index) {
    const GraphTask& task = tasks_[stretch.numbers[index]];
    RunContext& context = *stretch.contexts[index];
    std::get<Launch>(task.work).measure(context.frame);
    context.stage(held_);
    for (const Step& step : steps_of(task)) context.launch_of(step);
  }
}

bool DeviceBatch::start_alone(Stretch& stretch, size_t index, const accy_cancel* cancel) {
  const uint32_t number = stretch.numbers[index];
  if (!may_start(tasks_, number, cancel)) return false;
  GraphTask& task = tasks_[number];
  try {
    if (const Launch* launch = task.launch()) {
      launch->measure(stretch.contexts[index]->frame);
      stretch.contexts[index]->start(queue_, held_, {.cancel = cancel});
    } else {
      std::get<Copy>(task.work).start(queue_);
    }
    task.state = ACCY_TASK_DONE;
    return true;
  } catch (...) {
    record_failure(tasks_, {number}, cancel);
    return false;
  }
}

bool DeviceBatch::wait() {
  bool is_well = true;
  try {
    queue_.synchronize();
  } catch (...) {
    // A device does not say which of the queued launches failed.
    std::vector<uint32_t> suspects;
    for (const Stretch& stretch : stretches_)
      for (const uint32_t number : stretch.numbers)
        if (tasks_[number].state == ACCY_TASK_DONE) suspects.push_back(number);
    record_failure(tasks_, suspects.empty() ? stretches_.front().numbers : suspects, nullptr);
    is_well = false;
  }
  held_.clear();
  return is_well;
}

}  // namespace accy::core
