// Launches, copies and callbacks whose order follows from the bytes that they touch.
#pragma once

#include "runtime/access_history.hpp"
#include "runtime/graph_task.hpp"

struct accy_graph {
 public:
  explicit accy_graph(accy_host& host);
  accy_graph(const accy_graph&) = delete;
  accy_graph& operator=(const accy_graph&) = delete;
  ~accy_graph();

  accy_host& host() const { return *host_; }
  /// Returns the task's number.
  uint32_t add(accy::core::GraphTask task);
  void replace_launch(uint32_t number, accy::core::GraphTask task);
  void run(uint64_t repetitions, const accy_cancel* cancel);

  /// With their predecessors up to date.
  const accy::core::GraphTasks& tasks();
  /// Null past the last.
  const accy_task_info* describe(uint32_t number);

 private:
  class Schedule;

  void check_not_running() const;
  void link();

  accy::core::Ref<accy_host> host_;
  accy::core::GraphTasks tasks_;
  std::unordered_map<const accy_device*, accy::core::AccessHistory> histories_;  // null for host memory
  uint32_t linked_count_ = 0;                                                    // the tasks that those know of
  std::unique_ptr<Schedule> schedule_;                                           // made by a run
  bool is_running_ = false;
};
