// Runs tasks on a TBB flow graph.
#pragma once

#include "runtime/plan.hpp"
#include "runtime/threads.hpp"

namespace accy::core {

/// It serves one run at a time. While another graph has the threads, its tasks run in order.
class FlowGraph {
 public:
  /// The tasks must stay in place.
  FlowGraph(const Threads& threads, List<Task> tasks);
  ~FlowGraph();

  /// Calls `run_task` for each task. After one has thrown, no further task starts, and that is thrown here.
  void run(Callback<void(const Task&)> run_task);

 private:
  struct State;

  const Threads& threads_;
  List<Task> tasks_;
  std::unique_ptr<State> state_;
};

}  // namespace accy::core
