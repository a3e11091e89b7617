// The exported functions for task graphs, and for drawing.
#include "runtime/drawing.hpp"
#include "runtime/task_graph.hpp"
#include "support/abi.hpp"
#include "support/deep_stack.hpp"

using namespace accy;
using namespace accy::core;

namespace {

template <class Make>
accy_error* add_task(accy_graph* graph, uint32_t* task, const Make& make) {
  return shield([&] {
    accy_graph& owner = required(graph, "the graph");
    const uint32_t number = owner.add(make());
    if (task) *task = number;
  });
}

void write(accy_sink sink, const std::string& text) {
  required(sink.write, "the sink's function")(sink.context, text.data(), text.size());
}

}  // namespace

accy_error* accy_graph_create(accy_host* host, accy_graph** graph) {
  return shield([&] {
    required(graph, "the place for the graph");
    *graph = new accy_graph(required(host, "the host"));
  });
}

void accy_graph_destroy(accy_graph* graph) { delete graph; }

accy_error* accy_graph_add_launch(accy_graph* graph, const accy_dispatch* dispatch, uint32_t* task) {
  return add_task(graph, task, [&] { return GraphTask(graph->host(), widen(dispatch, "the dispatch")); });
}

accy_error* accy_graph_add_copy(accy_graph* graph, const accy_copy* copy, uint32_t* task) {
  return add_task(graph, task, [&] { return GraphTask(widen(copy, "the copy")); });
}

accy_error* accy_graph_add_callback(accy_graph* graph, const accy_callback* callback, uint32_t* task) {
  return add_task(graph, task, [&] { return GraphTask(widen(callback, "the callback")); });
}

accy_error* accy_graph_set_launch(accy_graph* graph, uint32_t task, const accy_dispatch* dispatch) {
  return shield([&] {
    accy_graph& owner = required(graph, "the graph");
    owner.replace_launch(task, GraphTask(owner.host(), widen(dispatch, "the dispatch")));
  });
}

accy_error* accy_graph_run(accy_graph* graph, uint64_t repetitions, accy_cancel* cancel) {
  return shield([&] { required(graph, "the graph").run(repetitions, cancel); });
}

const accy_task_info* accy_graph_get_task(accy_graph* graph, uint32_t task) {
  const accy_task_info* info = nullptr;
  if (graph) destroy_error(shield([&] { info = graph->describe(task); }));
  return info;
}

accy_error* accy_graph_draw(accy_graph* graph, accy_sink sink) {
  return shield([&] { write(sink, draw(required(graph, "the graph").tasks())); });
}

accy_error* accy_executable_draw(const accy_executable* executable, accy_sink sink) {
  return shield_on_deep_stack([&] { write(sink, draw(required(executable, "the executable"))); });
}
