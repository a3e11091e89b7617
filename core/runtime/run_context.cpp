// Follows a plan: gives its slots memory, runs the steps, and hands out the results.
#include "runtime/run_context.hpp"

#include <algorithm>

#include "runtime/call.hpp"
#include "runtime/host_memory.hpp"
#include "support/float_mode.hpp"
#include "support/limits.hpp"

namespace accy::core {
namespace {

/// For arrays of one size.
bool is_same_dense_array(const accy_array& a, const accy_array& b) {
  return a.data == b.data && !a.strides && !b.strides;
}

}  // namespace

RunContext::RunContext(accy_device& device, const Plan& plan)
    : frame(device, plan),
      device_(device),
      plan_(plan),
      rooms_(plan.dynamic_temporaries.empty() ? 0 : plan.slots.size()),
      memory_(plan.slots.size()),
      launches_(plan.launch_count),
      regions_(plan.region_count) {
  if (plan.arena_bytes) arena_ = device.memory.allocate(plan.arena_bytes);
  for (Slot slot = 0; slot < plan.slots.size(); ++slot)
    if (plan.slots[slot].kind == SlotInfo::Kind::Temporary)
      frame.values[slot] = arena_.address() + plan.slots[slot].offset;
  for_each_region(plan.body, [&](const Region& region) {
    for (const Step& step : region.steps) {
      if (step.kind != Step::Kind::Launch) continue;
      auto& [launch, arguments, sizes] = launches_[step.launch_index];
      arguments.resize(step.operands.size());
      launch = {{sizeof(accy_launch), step.kernel, step.count, arguments.data(), arguments.size()}};
      if (!(device.backend.flags & ACCY_BACKEND_CHECKS_BOUNDS)) continue;
      sizes.resize(arguments.size());
      launch.sizes = sizes.data();
    }
    if (!region.tasks.empty())
      regions_[region.index].flow_graph = std::make_unique<FlowGraph>(device.host.threads, region.tasks);
    if (LaunchGraph::is_offered_by(device)) form_launch_graphs(region);
  });
}

/// One for each straight run of two launches or more.
void RunContext::form_launch_graphs(const Region& region) {
  for (size_t begin = 0, end = 0; begin < region.steps.size(); begin = ++end) {
    while (end < region.steps.size() && region.steps[end].kind == Step::Kind::Launch) ++end;
    if (end - begin < 2) continue;
    LaunchGraph& graph = regions_[region.index].launch_graphs.emplace_back(begin, device_).second;
    for (const Step& step : List<Step>(region.steps).subspan(begin, end - begin)) {
      // The stream's order takes care of the steps before the graph.
      std::vector<uint32_t> predecessors;
      for (const uint32_t earlier : step.predecessors)
        if (earlier >= begin) predecessors.push_back(earlier - begin);
      graph.add(launches_[step.launch_index].launch, std::move(predecessors));
    }
  }
}

void RunContext::run_and_wait(const RunOptions& options, accy_buffer** results) {
  if (!own_queue_) own_queue_.emplace(device_);
  try {
    start(*own_queue_, own_holdings_, options);
    own_queue_->synchronize();
  } catch (...) {
    own_holdings_.clear();
    throw;
  }
  for (Ref<accy_buffer>& result : own_holdings_.buffers) *results++ = result.detach();
  own_holdings_.clear();
}

void RunContext::start(const Queue& queue, Holdings& held, const RunOptions& options) {
  const DefaultFloatMode mode;
  queue_ = &queue;
  cancel_ = options.cancel;
  holders_.clear();
  try {
    check_not_cancelled(cancel_, "the run");
    stage(held);
    for (const auto& [slot, array] : frame.misfits) hold(slot, duplicate(device_, queue, *array));
    place_results(options.destinations);
    run_region(plan_.body);
    if (options.destinations.empty())
      for (const Result result : plan_.results) held.buffers.push_back(make_result(result, options.inputs));
    else
      deliver_results(options.destinations);
    for (const Slot slot : holders_)
      if (memory_[slot].address()) held.memory.push_back(std::move(memory_[slot]));
  } catch (...) {
    queue.drain();
    for (const Slot slot : holders_) memory_[slot] = {};
    throw;
  }
}

// ---- Before and after the steps ----

void RunContext::stage(Holdings& held) {
  if (!plan_.dynamic_temporaries.empty()) lay_out_workspace(held);
}

void RunContext::lay_out_workspace(Holdings& held) {
  const std::vector<Slot>& temporaries = plan_.dynamic_temporaries;
  for (const Slot slot : temporaries) rooms_[slot] = 1;
  for (const Slot slot : temporaries) {
    uint64_t& room = rooms_[plan_.slots[slot].storage];
    room = std::max(room, frame.layouts[slot].bytes);
  }
  uint64_t end = 0;
  uint64_t staggered = 0;
  for (const Slot slot : temporaries) {
    if (plan_.slots[slot].storage != slot) continue;
    const uint64_t bytes = round_up(rooms_[slot], ACCY_BUFFER_ALIGNMENT);
    rooms_[slot] = place_after(end, bytes, staggered);
    end = rooms_[slot] + bytes;
    if (end > most_bytes) fail(ACCY_ERROR_LIMIT, "the intermediate buffers take over 2^62 bytes");
  }
  if (end > workspace_.capacity()) {
    if (workspace_.address()) held.memory.push_back(std::move(workspace_));
    workspace_ = device_.memory.allocate(end);
  }
  for (const Slot slot : temporaries) frame.values[slot] = workspace_.address() + rooms_[plan_.slots[slot].storage];
}

/// A result is computed right in its destination if kernels can write there, and nothing else lies there.
void RunContext::place_results(List<const accy_array*> destinations) {
  for (const Slot slot : plan_.pooled) frame.values[slot] = 0;
  if (!destinations.empty()) {
    overlaps_.clear();
    for (Slot slot = 0; slot < plan_.argument_count; ++slot) overlaps_.add(frame.range_of(slot));
    for (const accy_array* destination : destinations) overlaps_.add(range_of(*destination));
    overlaps_.find();
  }
  for (size_t i = 0; i < destinations.size(); ++i) {
    const Slot slot = plan_.results[i].slot;
    const uint64_t address = to_address(destinations[i]->data);
    if (plan_.slots[slot].kind == SlotInfo::Kind::Pooled && !plan_.slots[slot].is_swapped &&
        !destinations[i]->strides && address % ACCY_BUFFER_ALIGNMENT == 0 &&
        !overlaps_.is_shared(plan_.argument_count + i))
      frame.values[slot] = address;
  }
  for (const Slot slot : plan_.pooled)
    if (!frame.values[slot]) hold(slot, device_.memory.allocate(frame.layouts[slot].bytes));
}

void RunContext::hold(Slot slot, Memory memory) {
  holders_.push_back(slot);
  frame.values[slot] = memory.address();
  memory_[slot] = std::move(memory);
}

Ref<accy_buffer> RunContext::make_result(Result result, List<accy_buffer*> inputs) {
  if (frame.is_left_in_input(result)) return view_of(*inputs[result.slot]);
  Memory memory =
      result.is_copied ? duplicate(device_, *queue_, frame.array_of(result.slot)) : std::move(memory_[result.slot]);
  const accy_array type = frame.type_of(result);
  return new accy_buffer(device_, type.dtype, extents_of(type), std::move(memory));
}

void RunContext::deliver_results(List<const accy_array*> destinations) {
  for (size_t i = 0; i < destinations.size(); ++i) save_from_destinations(i, destinations);
  for (size_t i = 0; i < destinations.size(); ++i) {
    accy_array from = frame.array_of(plan_.results[i].slot);
    if (is_same_dense_array(from, *destinations[i])) continue;
    if (plan_.results[i].is_complex) view_as_complex(from);
    copy_array(device_, *queue_, *destinations[i], from);
  }
}

/// Sets aside a result that is an input, if delivering would overwrite it.
void RunContext::save_from_destinations(size_t result, List<const accy_array*> destinations) {
  const Slot slot = plan_.results[result].slot;
  if (slot >= plan_.argument_count || !overlaps_.is_shared(slot)) return;
  const accy_array input = frame.array_of(slot);
  const Range range = range_of(input);
  for (size_t i = 0; i < destinations.size(); ++i) {
    if (!range.overlaps(range_of(*destinations[i])) || (i == result && is_same_dense_array(input, *destinations[i])))
      continue;
    hold(slot, duplicate(device_, *queue_, input));
    frame.layouts[slot].strides = nullptr;
    return;
  }
}

// ---- The steps ----

void RunContext::run_region(const Region& region) {
  RegionState& state = regions_[region.index];
  if (state.flow_graph) {
    return state.flow_graph->run([&](const Task& task) {
      for (const uint32_t step : task.steps) run_step(region.steps[step]);
    });
  }
  size_t next = 0;
  for (auto& [begin, graph] : state.launch_graphs) {
    for (; next < begin; ++next) run_step(region.steps[next]);
    run_graph(List<Step>(region.steps).subspan(begin, graph.size()), graph);
    next += graph.size();
  }
  for (; next < region.steps.size(); ++next) run_step(region.steps[next]);
}

void RunContext::run_graph(List<Step> steps, LaunchGraph& graph) {
  if (std::ranges::all_of(steps, [&](const Step& step) { return launch_of(step).blocks > 0; }))
    return graph.launch(*queue_);
  for (const Step& step : steps) run_step(step);
}

void RunContext::run_step(const Step& step) {
  check_not_cancelled(cancel_, "the run");
  std::vector<uint64_t>& values = frame.values;
  switch (step.kind) {
    case Step::Kind::Launch: launch(step); break;
    case Step::Kind::Call: call_handler(step); break;
    case Step::Kind::Copy:
      queue_->copy(ACCY_COPY_ON_DEVICE, values[step.operands[1]], values[step.operands[0]], frame.count_of(step));
      break;
    case Step::Kind::Swap:
      std::swap(values[step.operands[0]], values[step.operands[1]]);
      std::swap(memory_[step.operands[0]], memory_[step.operands[1]]);
      break;
    case Step::Kind::ReadBack: read_back(step); break;
    case Step::Kind::While:
      while (true) {
        run_region(step.regions[0]);
        if (!values[step.operands[0]]) break;
        run_region(step.regions[1]);
      }
      break;
    case Step::Kind::Repeat:
      for (uint64_t trip = 0; trip < step.count; ++trip) {
        check_not_cancelled(cancel_, "the run");
        run_region(step.regions[0]);
      }
      break;
    case Step::Kind::Case:  // the index was not sign-extended, so a negative one is large
      run_region(step.regions[std::min<uint64_t>(values[step.operands[0]], step.regions.size() - 1)]);
      break;
  }
}

const accy_launch& RunContext::launch_of(const Step& step) {
  auto& [launch, arguments, sizes] = launches_[step.launch_index];
  for (size_t i = 0; i < arguments.size(); ++i) arguments[i] = frame.values[step.operands[i]];
  for (size_t i = 0; i < sizes.size(); ++i) {
    const Frame::Layout& layout = frame.layouts[step.operands[i]];
    const bool is_scalar = plan_.slots[step.operands[i]].kind == SlotInfo::Kind::Scalar;
    sizes[i] = is_scalar || layout.strides ? UINT64_MAX : layout.bytes;
  }
  launch.blocks = frame.count_of(step);
  return launch;
}

void RunContext::launch(const Step& step) {
  const accy_launch& launch = launch_of(step);
  if (launch.blocks == 0) return;
  launches_[step.launch_index].launch.cancel = cancel_;
  Trace::Span span(device_.host.trace, "launch", step.name);
  span.note("blocks", launch.blocks);
  device_.backend.check(device_.backend.launch(device_.raw.get(), queue_->raw(), &launch));
}

void RunContext::call_handler(const Step& step) {
  const Trace::Span span(device_.host.trace, "call", step.name);
  std::vector<uint64_t> addresses(step.call->array_count());
  for (size_t i = 0; i < addresses.size(); ++i) addresses[i] = frame.values[step.operands[i]];
  step.call->run(addresses, step.call->scratch_bytes() ? frame.values[step.operands.back()] : 0, queue_->raw());
}

void RunContext::read_back(const Step& step) {
  uint64_t& scalar = frame.values[step.writes[0]];
  scalar = 0;
  queue_->copy_and_wait(ACCY_COPY_TO_HOST, to_address(&scalar), frame.values[step.operands[0]], step.count);
}

}  // namespace accy::core
