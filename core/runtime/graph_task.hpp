// One task of a task graph: what it does, which bytes it touches, and how its last run went.
#pragma once

#include <variant>

#include "runtime/copy.hpp"
#include "runtime/executable.hpp"

namespace accy::core {

struct GraphTask {
  struct Access {
    Bytes bytes;
    bool writes;
  };

  // These check their task.
  GraphTask(const accy_host& host, const accy_dispatch& dispatch);
  explicit GraphTask(const accy_copy& copy);
  explicit GraphTask(const accy_callback& callback);

  const Launch* launch() const { return std::get_if<Launch>(&work); }
  bool touches_the_same_as(const GraphTask& other) const;
  /// Without a queue, and over on return.
  void run(const accy_cancel* cancel) const;

  std::variant<accy_callback, Launch, Copy> work;
  Ref<accy_executable> executable;
  std::string name;
  std::vector<Access> accesses;
  accy_device* device = nullptr;  // that has streams, on one of which it can be queued
  bool is_replayable = false;     // being nothing but launches, each with some blocks

  std::vector<uint32_t> predecessors;
  accy_task_state state = ACCY_TASK_NOT_RUN;
  std::exception_ptr failure;
  accy_task_info info{};
};

using GraphTasks = std::deque<GraphTask>;

/// Unless the task's predecessors are done and nobody has asked to stop, it is marked as cancelled.
bool may_start(GraphTasks& tasks, uint32_t number, const accy_cancel* cancel);
/// Gives the exception being handled to these tasks, any of which may have caused it.
void record_failure(GraphTasks& tasks, List<uint32_t> numbers, const accy_cancel* cancel);

}  // namespace accy::core
