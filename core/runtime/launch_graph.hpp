// Replays launches as one graph of the backend's.
#pragma once

#include "runtime/device.hpp"

namespace accy::core {

class LaunchGraph {
 public:
  static bool is_offered_by(const accy_device& device) {
    return !device.has_host_memory() && device.backend.create_graph;
  }

  explicit LaunchGraph(accy_device& device) : device_(&device), graph_(nullptr, device.backend.destroy_graph) {}

  /// Before the first launch. The node's launch must stay in place, and its predecessors are earlier nodes.
  void add(const accy_launch& launch, std::vector<uint32_t> predecessors);
  uint32_t size() const { return static_cast<uint32_t>(nodes_.size()); }
  /// With the launches as they are now. None of them may have 0 blocks.
  void launch(const Queue& queue);

 private:
  accy_device* device_;
  std::vector<std::vector<uint32_t>> predecessors_;
  std::vector<accy_graph_node> nodes_;
  BackendHandle<accy_backend_graph> graph_;  // made at the first launch, when the arguments are known
};

}  // namespace accy::core
