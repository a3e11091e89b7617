// Tasks of a graph that go on one stream of a device, one after another, with a single wait at the end.
#pragma once

#include "runtime/graph_task.hpp"

namespace accy::core {

/// It lasts as long as its tasks keep their routines, their predecessors and whether they are replayable.
class DeviceBatch {
 public:
  /// `numbers` rise.
  DeviceBatch(GraphTasks& tasks, List<uint32_t> numbers);

  /// Sets the tasks' states, and returns whether all are done.
  bool run(uint64_t repetitions, const accy_cancel* cancel);

 private:
  /// Replayable tasks that are one graph of the backend's, or a single other task.
  struct Stretch {
    std::vector<uint32_t> numbers;
    std::vector<ContextLoan> contexts;  // one for each task, or none for a copy
    std::optional<LaunchGraph> graph;
  };

  void form_graph(Stretch& stretch);
  void stage(Stretch& stretch);
  bool start(Stretch& stretch, bool is_first_time, const accy_cancel* cancel);
  bool start_alone(Stretch& stretch, size_t index, const accy_cancel* cancel);
  bool wait();

  GraphTasks& tasks_;
  accy_device& device_;
  Queue queue_;
  std::deque<Stretch> stretches_;
  Holdings held_;
};

}  // namespace accy::core
