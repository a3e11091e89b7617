// Links tasks, groups those of each device with streams, and runs the groups on a flow graph.
#include "runtime/task_graph.hpp"

#include <algorithm>
#include <optional>

#include "runtime/device_batch.hpp"
#include "support/sets.hpp"

using namespace accy;
using namespace accy::core;

/// A group is one task for the host's threads, or a batch for a device.
class accy_graph::Schedule {
 public:
  Schedule(const Threads& threads, GraphTasks& tasks) : tasks_(tasks) {
    form_groups();
    for (const Task& group : groups_)
      batches_.push_back(tasks[group.steps[0]].device ? std::make_unique<DeviceBatch>(tasks, group.steps) : nullptr);
    bool is_chain = true;
    for (uint32_t group = 1; group < groups_.size(); ++group)
      is_chain &= !groups_[group].predecessors.empty() && groups_[group].predecessors.back() == group - 1;
    const auto is_callback = [](const GraphTask& task) { return std::holds_alternative<accy_callback>(task.work); };
    if (is_chain || threads.count() == 1) return;
    if (std::ranges::any_of(tasks, is_callback)) own_threads_.emplace(threads.count());
    flow_graph_ = std::make_unique<FlowGraph>(own_threads_ ? *own_threads_ : threads, groups_);
  }

  /// Returns whether all tasks are done.
  bool run(uint64_t repetitions, const accy_cancel* cancel) {
    if (batches_.size() == 1 && batches_[0]) return batches_[0]->run(repetitions, cancel);
    std::atomic<bool> is_well = true;
    const auto run_group = [&](const Task& group) {
      DeviceBatch* const batch = batches_[&group - groups_.data()].get();
      if (!(batch ? batch->run(1, cancel) : run_on_host(group.steps[0], cancel))) is_well = false;
    };
    for (uint64_t repetition = 0; is_well && repetition < repetitions; ++repetition) {
      if (flow_graph_)
        flow_graph_->run(run_group);
      else
        std::ranges::for_each(groups_, run_group);
    }
    return is_well;
  }

 private:
  /// A task joins its device's latest batch unless it waits for something that the batch does not.
  void form_groups() {
    std::vector<uint32_t> group_of;
    std::unordered_map<const accy_device*, uint32_t> latest;
    for (uint32_t number = 0; number < tasks_.size(); ++number) {
      const GraphTask& task = tasks_[number];
      std::vector<uint32_t> awaited;
      for (const uint32_t earlier : task.predecessors) awaited.push_back(group_of[earlier]);
      make_set(awaited);
      const auto batch = latest.find(task.device);
      const auto is_covered = [&](uint32_t group) {
        return group == batch->second || std::ranges::binary_search(groups_[batch->second].predecessors, group);
      };
      if (batch != latest.end() && std::ranges::all_of(awaited, is_covered)) {
        group_of.push_back(batch->second);
      } else {
        group_of.push_back(groups_.size());
        groups_.push_back({{}, std::move(awaited)});
        if (task.device) latest[task.device] = group_of.back();
      }
      groups_[group_of.back()].steps.push_back(number);
    }
  }

  bool run_on_host(uint32_t number, const accy_cancel* cancel) {
    if (!may_start(tasks_, number, cancel)) return false;
    try {
      tasks_[number].run(cancel);
      tasks_[number].state = ACCY_TASK_DONE;
      return true;
    } catch (...) {
      record_failure(tasks_, {number}, cancel);
      return false;
    }
  }

  GraphTasks& tasks_;
  // A callback may wait for long, and would keep a place in the host's arena from the loops that it waits for.
  std::optional<Threads> own_threads_;
  std::vector<Task> groups_;
  std::vector<std::unique_ptr<DeviceBatch>> batches_;  // by group
  std::unique_ptr<FlowGraph> flow_graph_;              // null if the groups run in order
};

accy_graph::accy_graph(accy_host& host) : host_(&host) {}

accy_graph::~accy_graph() {
  for (const GraphTask& task : tasks_)
    if (const auto* callback = std::get_if<accy_callback>(&task.work); callback && callback->release)
      callback->release(callback->context);
}

void accy_graph::check_not_running() const {
  if (is_running_) fail(ACCY_ERROR_INVALID_ARGUMENT, "a graph cannot be changed or run while it is running");
}

uint32_t accy_graph::add(GraphTask task) {
  check_not_running();
  schedule_.reset();
  tasks_.push_back(std::move(task));
  return tasks_.size() - 1;
}

void accy_graph::replace_launch(uint32_t number, GraphTask task) {
  check_not_running();
  if (number >= tasks_.size() || !tasks_[number].launch())
    fail(ACCY_ERROR_INVALID_ARGUMENT, "task ", number, " is not a launch of the graph");
  GraphTask& old = tasks_[number];
  if (&std::get<Launch>(task.work).routine() != &std::get<Launch>(old.work).routine() ||
      task.is_replayable != old.is_replayable)
    schedule_.reset();
  if (!task.touches_the_same_as(old)) {
    histories_.clear();
    linked_count_ = 0;
  }
  task.predecessors = std::move(old.predecessors);
  task.state = old.state;
  old = std::move(task);
}

void accy_graph::link() {
  for (; linked_count_ < tasks_.size(); ++linked_count_) {
    GraphTask& task = tasks_[linked_count_];
    std::vector<uint32_t> earlier;
    for (const auto& [bytes, writes] : task.accesses) {
      if (writes)
        histories_[bytes.device].write(linked_count_, bytes.range, earlier);
      else
        histories_[bytes.device].read(linked_count_, bytes.range, earlier);
    }
    std::erase(earlier, linked_count_);
    make_set(earlier);
    if (earlier == task.predecessors) continue;
    schedule_.reset();
    task.predecessors = std::move(earlier);
  }
}

const GraphTasks& accy_graph::tasks() {
  link();
  return tasks_;
}

const accy_task_info* accy_graph::describe(uint32_t number) {
  if (number >= tasks().size()) return nullptr;
  GraphTask& task = tasks_[number];
  task.info = {sizeof task.info, task.state, c_string(task.name), task.predecessors.data(), task.predecessors.size()};
  return &task.info;
}

void accy_graph::run(uint64_t repetitions, const accy_cancel* cancel) {
  check_not_running();
  link();
  for (GraphTask& task : tasks_) {
    task.state = ACCY_TASK_NOT_RUN;
    task.failure = nullptr;
  }
  if (tasks_.empty()) return;
  if (!schedule_) schedule_ = std::make_unique<Schedule>(host_->threads, tasks_);

  bool is_well = false;
  is_running_ = true;
  accy_error* const error = shield([&] { is_well = schedule_->run(repetitions, cancel); });
  is_running_ = false;
  for (GraphTask& task : tasks_) task.info.state = task.state;
  check(error);
  if (is_well) return;
  for (const GraphTask& task : tasks_)
    if (task.failure) std::rethrow_exception(task.failure);
  fail(ACCY_ERROR_CANCELLED, "the run was cancelled");
}
