// The cuda backend: fills in the slots of accy_backend_def.
#include <accy/plugin.hpp>

#include "gpu/slots.hpp"
#include "graph.hpp"
#include "large_dots.hpp"
#include "library.hpp"
#include "ptx_module.hpp"
#include "straight_plans.hpp"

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
    const Goal goal{architecture_named(view(context->target->name)), context->precision == ACCY_PRECISION_FAST};
    const std::string ptx = print_module(Module(context->module), goal);
    image.write(image.context, ptx.data(), ptx.size());
  });
}

accy_error* launch(accy_backend_device*, accy_backend_stream* stream, const accy_launch* launch) {
  return guard([&] { stream->launch(PreparedLaunch(*launch).call()); });
}

accy_error* create_graph(accy_backend_device* device, const accy_graph_node* nodes, size_t count,
                         accy_backend_graph** graph) {
  return guard([&] { *graph = new accy_backend_graph(*device, {nodes, count}); });
}

accy_error* launch_graph(accy_backend_graph* graph, accy_backend_stream* stream, const accy_graph_node* nodes) {
  return guard([&] { graph->launch(*stream, nodes); });
}

void provide(Registrar& registrar) {
  registrar.add_backend(gpu::with_device_slots({
      .size = sizeof(accy_backend_def),
      .name = ACCY_STRING("cuda"),
      .summary = ACCY_STRING("NVIDIA GPUs from sm_75 on, through PTX and the driver API."),
      .find_target = find_target,
      .compile = compile,
      .launch = launch,
      .create_graph = create_graph,
      .destroy_graph = gpu::destroy<accy_backend_graph>,
      .launch_graph = launch_graph,
  }));
  registrar.provide(ACCY_CALLER_INTERFACE,
                    accy_caller_def{sizeof(accy_caller_def), ACCY_STRING("cuda"), gpu::call_handler<>});
  provide_large_dots(registrar);
  provide_straight_plans(registrar);
}

}  // namespace
}  // namespace accy::cuda

ACCY_PLUGIN(accy::cuda::provide, "cuda", ACCY_VERSION, "Runs programs on NVIDIA GPUs.", "tensor", "kernel", "simplify",
            "fuse", "lower", "legalize")
