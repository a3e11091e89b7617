// Hands launches and their dependencies to a backend.
#include "runtime/launch_graph.hpp"

namespace accy::core {

void LaunchGraph::add(const accy_launch& launch, std::vector<uint32_t> predecessors) {
  const std::vector<uint32_t>& kept = predecessors_.emplace_back(std::move(predecessors));
  nodes_.push_back({&launch, kept.data(), kept.size()});
}

void LaunchGraph::launch(const Queue& queue) {
  const Backend& backend = device_->backend;
  Trace::Span span(device_->host.trace, "launch", "graph");
  span.note("launches", nodes_.size());
  if (!graph_) {
    accy_backend_graph* graph = nullptr;
    backend.check(backend.create_graph(device_->raw.get(), nodes_.data(), nodes_.size(), &graph));
    graph_.reset(graph);
  }
  backend.check(backend.launch_graph(graph_.get(), queue.raw(), nodes_.data()));
}

}  // namespace accy::core
