// Schedules a plan for its device.
#include "runtime/program.hpp"

#include "runtime/schedule.hpp"

namespace accy::core {
namespace {

Capacity capacity_of(const accy_device& device) {
  const uint32_t threads = device.host.threads.count();
  if (device.has_host_memory()) return {threads, threads};
  // A stream runs one thing at a time. In a graph, a few small launches can share an accelerator.
  return device.backend.create_graph ? Capacity{4, 1024} : Capacity{1, 1};
}

}  // namespace

Program::Program(accy_device& device, Plan plan) : device_(device), plan_(std::move(plan)) {
  const Capacity capacity = capacity_of(device);
  link_steps(plan_, capacity);
  lay_out_arena(plan_, capacity);
  link_steps(plan_, capacity);
  if (device.has_host_memory() && capacity.lanes > 1)
    for_each_region(plan_.body, [](Region& region) { region.tasks = form_tasks(region); });
}

}  // namespace accy::core
