// One continue_node for each task.
#include "runtime/flow_graph.hpp"

#include <oneapi/tbb/flow_graph.h>

#include <deque>

namespace accy::core {

struct FlowGraph::State {
  using Signal = tbb::flow::continue_msg;
  using Node = tbb::flow::continue_node<Signal>;

  explicit State(List<Task> tasks) {
    for (const Task& task : tasks) {
      Node& node = nodes.emplace_back(graph, [this, &task](Signal) {
        run(task);
        return Signal();
      });
      for (const uint32_t earlier : task.predecessors) tbb::flow::make_edge(nodes[earlier], node);
      if (task.predecessors.empty()) roots.push_back(&node);
    }
  }

  // An exception must not reach TBB, which would leave the graph's counters halfway.
  void run(const Task& task) noexcept {
    if (has_failed.load(std::memory_order_relaxed)) return;
    try {
      (*run_task)(task);
    } catch (...) {
      if (!has_failed.exchange(true)) failure = std::current_exception();
    }
  }

  tbb::task_group_context group{tbb::task_group_context::isolated};
  tbb::flow::graph graph{group};
  std::deque<Node> nodes;
  std::vector<Node*> roots;

  const Callback<void(const Task&)>* run_task = nullptr;
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure;
};

FlowGraph::FlowGraph(const Threads& threads, List<Task> tasks) : threads_(threads), tasks_(tasks) {
  // A graph belongs to the arena that it is made in.
  if (!has_lost_workers()) threads.enter([&] { state_ = std::make_unique<State>(tasks); });
}

FlowGraph::~FlowGraph() {
  if (has_lost_workers()) std::ignore = state_.release();
}

void FlowGraph::run(Callback<void(const Task&)> run_task) {
  if (has_lost_workers()) {
    for (const Task& task : tasks_) run_task(task);
    return;
  }
  State& state = *state_;
  state.run_task = &run_task;
  state.has_failed = false;
  threads_.enter([&] {
    for (State::Node* root : state.roots) root->try_put({});
    state.graph.wait_for_all();
  });
  if (state.has_failed) std::rethrow_exception(std::exchange(state.failure, nullptr));
}

}  // namespace accy::core
