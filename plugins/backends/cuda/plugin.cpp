// The cuda backend: fills in the slots of accy_backend_def.
#include <accy/handler.h>

#include <accy/plugin.hpp>
#include <tuple>

#include "graph.hpp"
#include "large_dots.hpp"
#include "library.hpp"
#include "ptx_module.hpp"

namespace accy::cuda {
namespace {

accy_error* find_target(void*, accy_backend_device* device, accy_string name, accy_target* target) {
  return guard([&] {
    const Architecture& fallback = device ? device->architecture() : oldest_architecture();
    (name.size ? architecture_named(view(name)) : fallback).describe(*target);
  });
}

/// PTX serves both the driver and people.
accy_error* compile(void*, const accy_pass_context* context, accy_image_format, accy_sink image) {
  return guard([&] {
    const std::string ptx = print_module(Module(context->module), architecture_named(view(context->target->name)));
    image.write(image.context, ptx.data(), ptx.size());
  });
}

accy_error* open_device(void*, uint32_t ordinal, accy_backend_device** device) {
  return guard([&] { *device = new accy_backend_device(ordinal); });
}

accy_error* load(accy_backend_device* device, accy_string image, accy_backend_library** library) {
  return guard([&] { *library = new accy_backend_library(*device, view(image)); });
}

accy_error* find_kernel(accy_backend_library* library, accy_string name, accy_backend_kernel** kernel) {
  return guard([&] { *kernel = &library->kernel(view(name)); });
}

accy_error* launch(accy_backend_device*, accy_backend_stream* stream, const accy_launch* launch) {
  return guard([&] { stream->launch(PreparedLaunch(*launch).call()); });
}

accy_error* allocate(accy_backend_device* device, uint64_t bytes, uint64_t* address) {
  return guard([&] { *address = device->allocate(bytes); });
}

void deallocate(accy_backend_device* device, uint64_t address) {
  device->discard(driver().deallocate, Address{address});
}

accy_error* allocate_pinned(accy_backend_device* device, uint64_t bytes, void** memory, uint64_t* address) {
  return guard([&] { std::tie(*memory, *address) = device->allocate_pinned(bytes); });
}

void deallocate_pinned(accy_backend_device* device, void* memory) {
  device->discard(driver().deallocate_pinned, memory);
}

accy_error* copy(accy_backend_device*, accy_backend_stream* stream, accy_copy_kind kind, uint64_t to, uint64_t from,
                 uint64_t bytes) {
  return guard([&] { stream->copy(kind, to, from, bytes); });
}

accy_error* create_stream(accy_backend_device* device, accy_backend_stream** stream) {
  return guard([&] { *stream = new accy_backend_stream(*device); });
}

accy_error* synchronize(accy_backend_stream* stream) {
  return guard([&] { stream->synchronize(); });
}

accy_error* wrap_stream(accy_backend_device* device, void* native, accy_backend_stream** stream) {
  return guard([&] { *stream = new accy_backend_stream(*device, static_cast<StreamHandle>(native)); });
}

void* native_stream(accy_backend_stream* stream) { return stream->handle; }

accy_error* create_event(accy_backend_device* device, accy_backend_event** event) {
  return guard([&] { *event = new accy_backend_event(*device); });
}

accy_error* record_event(accy_backend_event* event, accy_backend_stream* stream) {
  return guard([&] { event->record(*stream); });
}

accy_error* wait_event(accy_backend_stream* stream, accy_backend_event* event) {
  return guard([&] { event->hold_back(*stream); });
}

accy_error* query_event(accy_backend_event* event, uint32_t block, uint32_t* done) {
  return guard([&] { *done = event->is_done(block != 0); });
}

accy_error* time_events(accy_backend_event* start, accy_backend_event* end, double* seconds) {
  return guard([&] { *seconds = end->seconds_since(*start); });
}

accy_error* create_graph(accy_backend_device* device, const accy_graph_node* nodes, size_t count,
                         accy_backend_graph** graph) {
  return guard([&] { *graph = new accy_backend_graph(*device, {nodes, count}); });
}

accy_error* launch_graph(accy_backend_graph* graph, accy_backend_stream* stream, const accy_graph_node* nodes) {
  return guard([&] { graph->launch(*stream, nodes); });
}

accy_error* call_handler(accy_backend_stream* stream, const accy_handler_def* handler, accy_call* call) {
  accy_error* of_handler = nullptr;
  accy_error* of_driver = guard([&] {
    const Device::Current current(stream->device);
    call->stream = stream->handle;
    of_handler = handler->run(handler->data, call);
  });
  return of_driver ? of_driver : of_handler;
}

template <class T>
void destroy(T* object) {
  delete object;
}

void provide(Registrar& registrar) {
  registrar.add_backend({
      .size = sizeof(accy_backend_def),
      .name = ACCY_STRING("cuda"),
      .summary = ACCY_STRING("NVIDIA GPUs from sm_75 on, through PTX and the driver API."),
      .find_target = find_target,
      .compile = compile,
      .open_device = open_device,
      .close_device = destroy<accy_backend_device>,
      .load = load,
      .unload = destroy<accy_backend_library>,
      .find_kernel = find_kernel,
      .launch = launch,
      .allocate = allocate,
      .deallocate = deallocate,
      .copy = copy,
      .create_stream = create_stream,
      .destroy_stream = destroy<accy_backend_stream>,
      .synchronize = synchronize,
      .create_graph = create_graph,
      .destroy_graph = destroy<accy_backend_graph>,
      .launch_graph = launch_graph,
      .allocate_pinned = allocate_pinned,
      .deallocate_pinned = deallocate_pinned,
      .create_event = create_event,
      .destroy_event = destroy<accy_backend_event>,
      .record_event = record_event,
      .wait_event = wait_event,
      .query_event = query_event,
      .time_events = time_events,
      .wrap_stream = wrap_stream,
      .native_stream = native_stream,
  });
  registrar.provide(ACCY_CALLER_INTERFACE, accy_caller_def{sizeof(accy_caller_def), ACCY_STRING("cuda"), call_handler});
  provide_large_dots(registrar);
}

}  // namespace
}  // namespace accy::cuda

ACCY_PLUGIN(accy::cuda::provide, "cuda", ACCY_VERSION, "Runs programs on NVIDIA GPUs.", "tensor", "kernel", "simplify",
            "fuse", "lower", "legalize")
