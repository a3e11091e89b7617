// Loads an image, and reads the plans of main and the routines.
#include "runtime/executable.hpp"

#include "ir/routines.hpp"
#include "runtime/binding.hpp"
#include "runtime/call.hpp"
#include "runtime/host_memory.hpp"
#include "runtime/plan_reader.hpp"
#include "support/float_mode.hpp"

using namespace accy;
using namespace accy::core;

namespace {

Memory upload_constant(accy_device& device, Attribute value) {
  const int64_t size = value.type().size();
  const int64_t repeating = 0;
  return upload(device, {sizeof(accy_array), value.type().info().dtype, &size, 1,
                         value.is_splat() ? &repeating : nullptr, const_cast<void*>(value.info().data)});
}

/// The input, or a copy of it that no run will need to copy again.
Ref<accy_buffer> suiting_kernels(accy_buffer& input) {
  accy_device& device = *input.device;
  if (!input.array.strides && (device.has_host_memory() || to_address(input.array.data) % ACCY_BUFFER_ALIGNMENT == 0))
    return &input;
  return duplicate_buffer(device, input.array);
}

void mark_complex_results(Op main, Plan& plan) {
  if (!main.find("complex_results")) return;
  for (const int64_t result : main.integers("complex_results")) plan.results[result].is_complex = true;
}

}  // namespace

accy_executable::accy_executable(accy_device& device, Module module, accy_stage stage, std::string_view code)
    : device_(&device), library_(nullptr, device.backend.unload) {
  const DefaultFloatMode mode;
  load(code);
  read_plans(module, stage);
  bound_inputs_.resize(main_->plan().argument_count);
  describe_arrays(module.main());
  describe_signature();
}

accy_executable::accy_executable(accy_executable& whole, List<accy_buffer*> inputs)
    : device_(whole.device_),
      library_(nullptr, device_->backend.unload),
      original_(whole.original_ ? whole.original_.get() : &whole),
      bound_inputs_(whole.bound_inputs_),
      invariants_(whole.invariants_),
      arrays_(whole.arrays_) {
  whole.check_input_count(inputs.size());
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (!inputs[i]) continue;
    whole.check_input(i, inputs[i]);
    bound_inputs_[whole.slot_of(i)] = suiting_kernels(*inputs[i]);
  }
  main_ = std::make_unique<Program>(*device_,
                                    without_invariant_work(*device_, whole.main().plan(), bound_inputs_, invariants_));
  describe_signature();
}

void accy_executable::load(std::string_view image) {
  accy_backend_library* library = nullptr;
  device_->backend.check(device_->backend.load(device_->raw.get(), c_string(image), &library));
  library_.reset(library);
}

void accy_executable::read_plans(Module module, accy_stage stage) {
  const auto find_kernel = [&](std::string_view name) {
    accy_backend_kernel* kernel = nullptr;
    device_->backend.check(device_->backend.find_kernel(library_.get(), c_string(name), &kernel));
    return kernel;
  };
  std::unordered_map<std::string_view, Op> kernels;
  for (const Op op : module.body())
    if (is_kernel(op)) kernels.emplace(op.attribute("name").text(), op);
  const auto find_definition = [&](std::string_view name) {
    const auto found = kernels.find(name);
    return found == kernels.end() ? Op() : found->second;
  };
  std::unordered_map<Attribute, uint64_t, HandleHash> uploaded;
  const auto place_constant = [&](Attribute value) {
    uint64_t& address = uploaded[value];
    if (!address) address = constants_.emplace_back(upload_constant(*device_, value)).address();
    return address;
  };
  const auto bind_call = [&](Op call) {
    return std::make_shared<const BoundCall>(call, device_->backend, device_->info.ordinal);
  };
  const PlanResources resources{find_kernel, find_definition, place_constant, bind_call};

  const Op main = module.main();
  Plan plan = stage == ACCY_STAGE_KERNEL ? read_plan(main, resources) : whole_program_plan(main, resources);
  mark_complex_results(main, plan);
  main_ = std::make_unique<Program>(*device_, std::move(plan));
  for (const Op op : module.body()) {
    if (op.code() != Code::Pipeline || stage != ACCY_STAGE_KERNEL) continue;
    const accy_routine& routine = routines_.emplace_back(*this, *device_, op, read_plan(op, resources));
    routines_by_name_.emplace(routine.name, &routine);
  }
}

void accy_executable::describe_arrays(Op main) {
  const Plan& plan = main_->plan();
  const auto describe = [&](Slot slot) {
    const SlotInfo& info = plan.slots[slot];
    arrays_.push_back({sizeof(accy_array), static_cast<accy_dtype>(info.dtype), info.shape.data(), info.shape.size()});
  };
  for (Slot slot = 0; slot < plan.argument_count; ++slot) describe(slot);
  if (main.find("complex_inputs"))
    for (const int64_t input : main.integers("complex_inputs")) view_as_complex(arrays_[input]);
  for (const Result result : plan.results) {
    describe(result.slot);
    if (result.is_complex) view_as_complex(arrays_.back());
  }
}

void accy_executable::describe_signature() {
  const Plan& plan = main_->plan();
  std::vector<int64_t> positions(plan.argument_count, -1);
  for (Slot slot = 0; slot < plan.argument_count; ++slot) {
    if (bound_inputs_[slot]) continue;
    positions[slot] = std::ssize(input_slots_);
    input_slots_.push_back(slot);
    array_pointers_.push_back(&arrays_[slot]);
  }
  for (const Result result : plan.results) {
    array_pointers_.push_back(&arrays_[plan.argument_count + donors_.size()]);
    donors_.push_back(result.slot < plan.argument_count && !result.is_copied ? positions[result.slot] : -1);
  }
  signature_ = {sizeof signature_,   array_pointers_.data(),
                input_slots_.size(), array_pointers_.data() + input_slots_.size(),
                plan.results.size(), donors_.data()};
}

void accy_executable::check_input_count(size_t count) const {
  if (arrays_.empty() && !routines_.empty() && main_->plan().body.steps.empty())
    fail(ACCY_ERROR_INVALID_ARGUMENT, "the module has no tensor program 'main' to run, but only routines, such as ",
         routines_.front().title(), ": launch those by name");
  const size_t expected = signature_.input_count;
  if (count != expected)
    fail(ACCY_ERROR_INVALID_ARGUMENT, "expected ", counted(expected, "input"), ", got ", count,
         count > expected && !original_
             ? " (JAX drops the arguments that a function does not use, unless jit is given keep_unused=True)"
             : "");
}

void accy_executable::check_input(size_t index, const accy_buffer* input) const {
  if (!input) fail(ACCY_ERROR_INVALID_ARGUMENT, "input ", index, " is null");
  try {
    check_device("a buffer", *input->device, *device_);
  } catch (const Error& error) {
    fail(error.code, "input ", index, ": ", error.message);
  }
  check_fits(input->array, *signature_.inputs[index], "input ", index);
}

const accy_routine& accy_executable::routine(std::string_view name) const {
  if (original_) return original_->routine(name);
  if (const auto found = routines_by_name_.find(name); found != routines_by_name_.end()) return *found->second;
  std::string names;
  for (const accy_routine& routine : routines_) names += concat(names.empty() ? "" : ", ", routine.name);
  fail(ACCY_ERROR_NOT_FOUND, "the executable has no routine '", name, "': it has ", names.empty() ? "none" : names);
}
