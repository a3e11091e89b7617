// One continue_node for each task.
#include "runtime/flow_graph.hpp"

#include <oneapi/tbb/flow_graph.h>

#include <deque>

#include "support/float_mode.hpp"
#include "support/ordering.hpp"

namespace accy::core {

struct FlowGraph::State {
  using Signal = tbb::flow::continue_msg;
  using Node = tbb::flow::continue_node<Signal>;

  explicit State(List<Task> tasks) : tasks(tasks) {
    for (const Task& task : tasks) {
      Node& node = nodes.emplace_back(graph, [this, &task](Signal) ACCY_ONLY_FORWARDS {
        run(task);
        return Signal();
      });
      for (const uint32_t earlier : task.predecessors) tbb::flow::make_edge(nodes[earlier], node);
      if (task.predecessors.empty()) roots.push_back(&node);
    }
  }

  ~State() {
    // Each task ended by lowering this count, so ThreadSanitizer learns here that TBB is done with the nodes.
    graph.reserve_wait();
    graph.release_wait();
    // A graph's destructor waits for a place in its arena, and the host's may be full of steps that wait for this
    // thread. Resetting moves the graph to the thread's own.
    graph.reset();
  }

  // An exception must not reach TBB, which would leave the graph's counters halfway.
  void run(const Task& task) noexcept {
    note_after(this);
    for (const uint32_t earlier : task.predecessors) note_after(&tasks[earlier]);
    try {
      const DefaultFloatMode mode;
      if (!has_failed.load(std::memory_order_relaxed)) (*run_task)(task);
    } catch (...) {
      if (!has_failed.exchange(true)) failure = std::current_exception();
    }
    note_before(&task);
  }

  void run_all() {
    note_before(this);
    try {
      for (Node* root : roots) root->try_put({});
    } catch (...) {  // TBB is out of memory, and the tasks that it has started still use the run
      graph.wait_for_all();
      throw;
    }
    graph.wait_for_all();
    for (const Task& task : tasks) note_after(&task);
  }

  List<Task> tasks;
  tbb::task_group_context group{tbb::task_group_context::isolated};
  tbb::flow::graph graph{group};
  std::deque<Node> nodes;
  std::vector<Node*> roots;

  const Callback<void(const Task&)>* run_task = nullptr;
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure;
};

FlowGraph::FlowGraph(const Threads& threads, List<Task> tasks) : threads_(threads), tasks_(tasks) {}

FlowGraph::~FlowGraph() {
  if (has_lost_workers()) std::ignore = state_.release();
}

void FlowGraph::run(Callback<void(const Task&)> run_task) {
  const bool has_entered = threads_.try_enter([&] {
    // A graph belongs to the arena that it is made in. One that TBB has left halfway is not kept.
    std::unique_ptr<State> state = state_ ? std::move(state_) : std::make_unique<State>(tasks_);
    state->run_task = &run_task;
    state->has_failed = false;
    threads_.own_steps(&state->group);
    state->run_all();
    state_ = std::move(state);
  });
  if (!has_entered) {
    for (const Task& task : tasks_) run_task(task);
  } else if (state_->has_failed) {
    std::rethrow_exception(std::exchange(state_->failure, nullptr));
  }
}

}  // namespace accy::core
