// The driver's functions for modules, launches and graphs.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <queue>

#include "decoder.hpp"
#include "state.hpp"

namespace standin {
namespace {

void save_if_asked(std::string_view ptx) {
  const char* folder = std::getenv("ACCY_STANDIN_PTX_DIR");
  if (!folder) return;
  std::ofstream file(std::string(folder) + '/' + std::to_string(std::hash<std::string_view>()(ptx)) + ".ptx");
  expect(static_cast<bool>(file << ptx), INVALID_VALUE, "cannot write to ACCY_STANDIN_PTX_DIR");
}

void write_error_log(const std::string& message, std::span<const int> options, void** values) {
  constexpr int log_option = 5;
  constexpr int size_option = 6;
  char* log = nullptr;
  size_t size = 0;
  for (size_t i = 0; i < options.size(); ++i) {
    if (options[i] == log_option) log = static_cast<char*>(values[i]);
    if (options[i] == size_option) size = reinterpret_cast<uintptr_t>(values[i]);
  }
  if (log && size) log[message.copy(log, size - 1)] = '\0';
}

Launch prepare(State& state, const KernelNodeParameters& parameters) {
  return {state.functions.at(parameters.function), parameters};
}

size_t position_in(State& state, Handle graph, Handle node) {
  const Node& found = state.nodes.at(node);
  expect(found.graph == graph, INVALID_VALUE, "the node belongs to another graph");
  return found.position;
}

/// Of the nodes that are ready, the one that was added last runs first, so that a missing edge shows.
std::vector<size_t> running_order(const Graph& graph) {
  std::vector<std::vector<size_t>> successors(graph.nodes.size());
  std::vector<size_t> awaited;
  std::priority_queue<size_t> ready;
  for (size_t node = 0; node < graph.nodes.size(); ++node) {
    for (const size_t predecessor : graph.predecessors[node]) successors[predecessor].push_back(node);
    awaited.push_back(graph.predecessors[node].size());
    if (awaited[node] == 0) ready.push(node);
  }
  std::vector<size_t> order;
  while (!ready.empty()) {
    order.push_back(ready.top());
    ready.pop();
    for (const size_t successor : successors[order.back()])
      if (--awaited[successor] == 0) ready.push(successor);
  }
  return order;
}

void queue(State& state, Handle stream, Launch launch) {
  state.streams.at(stream).emplace_back([&state, launch = std::move(launch)] {
    expect(state.functions.has(launch.function()), LAUNCH_FAILED, "a module was unloaded before its kernel ran");
    launch.run(state.memory);
  });
}

}  // namespace

Status cuModuleLoadDataEx(Handle* module, const void* image, unsigned option_count, int* options, void** values) {
  return serve(__func__, Needs::Context, [&](State& state) {
    const std::string_view ptx = static_cast<const char*>(image);
    Module functions;
    try {
      for (const auto& kernel : load_kernels(ptx, device_capability()))
        functions[kernel->name] = state.functions.add(kernel);
    } catch (const Failure& failure) {
      write_error_log(failure.message, {options, option_count}, values);
      throw Failure{failure.status, "a PTX JIT compilation failed"};
    }
    save_if_asked(ptx);
    *module = state.modules.add(std::move(functions));
  });
}

Status cuModuleUnload(Handle module) {
  return serve(__func__, Needs::Context, [&](State& state) {
    for (const auto& [name, function] : state.modules.take(module)) state.functions.take(function);
  });
}

Status cuModuleGetFunction(Handle* function, Handle module, const char* name) {
  return serve(__func__, Needs::Context, [&](State& state) {
    const Module& functions = state.modules.at(module);
    expect(functions.contains(name), NOT_FOUND, "the module has no such entry");
    *function = functions.at(name);
  });
}

Status cuLaunchKernel(Handle function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                      unsigned block_y, unsigned block_z, unsigned shared_bytes, Handle stream, void** arguments,
                      void** extra) {
  const KernelNodeParameters parameters{
      function, {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, arguments, extra};
  return serve(__func__, Needs::Context, [&](State& state) { queue(state, stream, prepare(state, parameters)); });
}

Status cuGraphCreate(Handle* graph, unsigned flags) {
  return serve(__func__, Needs::Context, [&](State& state) {
    expect(flags == 0, INVALID_VALUE, "the flags must be 0");
    *graph = state.graphs.add({});
  });
}

Status cuGraphDestroy(Handle graph) {
  return serve(__func__, Needs::Context, [&](State& state) {
    for (Handle node : state.graphs.take(graph).nodes) state.nodes.take(node);
  });
}

Status cuGraphAddKernelNode(Handle* node, Handle graph, const Handle* predecessors, size_t count,
                            const KernelNodeParameters* parameters) {
  return serve(__func__, Needs::Context, [&](State& state) {
    std::vector<size_t> positions;
    for (Handle predecessor : std::span(predecessors, count))
      positions.push_back(position_in(state, graph, predecessor));
    std::ranges::sort(positions);
    expect(std::ranges::adjacent_find(positions) == positions.end(), INVALID_VALUE, "a predecessor is listed twice");

    Graph& grown = state.graphs.at(graph);
    grown.launches.push_back(prepare(state, *parameters));
    grown.predecessors.push_back(std::move(positions));
    *node = grown.nodes.emplace_back(state.nodes.add({graph, grown.nodes.size()}));
  });
}

Status cuGraphInstantiateWithFlags(Handle* replay, Handle graph, unsigned long long flags) {
  return serve(__func__, Needs::Context, [&](State& state) {
    expect(flags == 0, NOT_SUPPORTED, "no flags are modelled");
    const Graph& source = state.graphs.at(graph);
    *replay = state.replays.add({graph, source.launches, running_order(source)});
  });
}

Status cuGraphExecDestroy(Handle replay) {
  return serve(__func__, Needs::Context, [&](State& state) { state.replays.take(replay); });
}

Status cuGraphExecKernelNodeSetParams(Handle replay, Handle node, const KernelNodeParameters* parameters) {
  return serve(__func__, Needs::Context, [&](State& state) {
    Replay& patched = state.replays.at(replay);
    const size_t position = position_in(state, patched.graph, node);
    expect(position < patched.launches.size(), INVALID_VALUE, "the node was added after the graph was instantiated");
    patched.launches[position] = prepare(state, *parameters);
  });
}

Status cuGraphLaunch(Handle replay, Handle stream) {
  return serve(__func__, Needs::Context, [&](State& state) {
    const Replay& launched = state.replays.at(replay);
    for (const size_t node : launched.order) queue(state, stream, launched.launches[node]);
  });
}

}  // namespace standin
