// All that changes during a run: one context serves one run at a time.
#pragma once

#include "runtime/buffer.hpp"
#include "runtime/cancellable_launch.hpp"
#include "runtime/flow_graph.hpp"
#include "runtime/frame.hpp"
#include "runtime/launch_graph.hpp"
#include "support/cancel.hpp"

namespace accy::core {

/// What must be kept until a queue is idle.
struct Holdings {
  std::vector<Ref<accy_buffer>> buffers;
  std::vector<Memory> memory;

  void clear() {
    buffers.clear();
    memory.clear();
  }
};

struct RunOptions {
  /// Checked arrays for the results. With none, the results are new buffers.
  List<const accy_array*> destinations = {};
  /// Without destinations, the buffers of the inputs, which a result may come to share.
  List<accy_buffer*> inputs = {};
  const accy_cancel* cancel = nullptr;
};

/// A run starts by measuring the frame. Successive runs must be on one queue, unless that has been waited for.
class RunContext {
 public:
  RunContext(accy_device& device, const Plan& plan);

  /// Runs on the context's own queue, waits, and writes any new buffers to `results`.
  void run_and_wait(const RunOptions& options = {}, accy_buffer** results = nullptr);
  /// Starts a run on the queue. It adds any new buffers, and the other memory that it is done with, to `held`. If it
  /// fails, the queue is idle.
  void start(const Queue& queue, Holdings& held, const RunOptions& options = {});
  /// Gives the workspace back to the pool. No queue may still be working on a run.
  void rest() noexcept { workspace_ = {}; }

  /// For one who launches a routine's kernels themselves: gives the run its memory, after which launch_of is valid.
  void stage(Holdings& held);
  const accy_launch& launch_of(const Step& step);

  Frame frame;

 private:
  struct LaunchState {
    CancellableLaunch launch;
    std::vector<uint64_t> arguments;
    std::vector<uint64_t> sizes;  // for a backend that checks bounds
  };

  struct RegionState {
    std::unique_ptr<FlowGraph> flow_graph;
    std::vector<std::pair<size_t, LaunchGraph>> launch_graphs;  // each with the index of its first step
  };

  void form_launch_graphs(const Region& region);
  void lay_out_workspace(Holdings& held);
  void place_results(List<const accy_array*> destinations);
  void hold(Slot slot, Memory memory);
  Ref<accy_buffer> make_result(Result result, List<accy_buffer*> inputs);
  void save_from_destinations(size_t result, List<const accy_array*> destinations);
  void deliver_results(List<const accy_array*> destinations);

  void run_region(const Region& region);
  void run_step(const Step& step);
  void run_graph(List<Step> steps, LaunchGraph& graph);
  void launch(const Step& step);
  void call_handler(const Step& step);
  void read_back(const Step& step);

  accy_device& device_;
  const Plan& plan_;
  std::optional<Queue> own_queue_;
  const Queue* queue_ = nullptr;
  const accy_cancel* cancel_ = nullptr;
  Memory arena_;
  Memory workspace_;
  std::vector<uint64_t> rooms_;  // by storage: its bytes, and then its offset, in the workspace
  std::vector<Memory> memory_;   // by slot: if it is pooled, or a row-major copy of an argument
  std::vector<Slot> holders_;    // the slots that were given memory in this run
  std::vector<LaunchState> launches_;
  std::vector<RegionState> regions_;
  Overlaps overlaps_;      // of the arguments and then the destinations
  Holdings own_holdings_;  // empty between runs, and kept for its capacity
};

}  // namespace accy::core
