// Loads an image, and reads the plans of main and the routines.
#include "runtime/executable.hpp"

#include "ir/routines.hpp"
#include "runtime/call.hpp"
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

bool fits(const accy_array& array, const accy_array& type) {
  const auto agree = [](int64_t extent, int64_t expected) { return extent == expected || expected == ACCY_DYNAMIC; };
  return array.dtype == type.dtype && std::ranges::equal(extents_of(array), extents_of(type), agree);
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
  describe_signature(module.main());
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
  const auto find_definition = [&](std::string_view name) { return kernels[name]; };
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

void accy_executable::describe_signature(Op main) {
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
  for (const accy_array& array : arrays_) array_pointers_.push_back(&array);
  signature_ = {sizeof signature_, array_pointers_.data(), plan.argument_count,
                array_pointers_.data() + plan.argument_count, plan.results.size()};
}

accy_executable::Arrays accy_executable::arrays_of(List<accy_buffer*> inputs) const {
  if (arrays_.empty() && !routines_.empty() && main_->plan().body.steps.empty())
    fail(ACCY_ERROR_INVALID_ARGUMENT, "the module has no tensor program 'main' to run, but only routines, such as ",
         routines_.front().title(), ": launch those by name");
  const size_t expected = signature_.input_count;
  if (inputs.size() != expected)
    fail(ACCY_ERROR_INVALID_ARGUMENT, "expected ", counted(expected, "input"), ", got ", inputs.size(),
         inputs.size() > expected
             ? " (JAX drops the arguments that a function does not use, unless jit is given keep_unused=True)"
             : "");
  Arrays arrays;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (!inputs[i]) fail(ACCY_ERROR_INVALID_ARGUMENT, "input ", i, " is null");
    try {
      check_device("a buffer", *inputs[i]->device, *device_);
      if (!fits(inputs[i]->array, arrays_[i]))
        fail(ACCY_ERROR_INVALID_ARGUMENT, "expected ", type_text(arrays_[i]), ", got ", type_text(inputs[i]->array));
    } catch (const Error& error) {
      fail(error.code, "input ", i, ": ", error.message);
    }
    arrays.push_back(&inputs[i]->array);
  }
  return arrays;
}

const accy_routine& accy_executable::routine(std::string_view name) const {
  if (const auto found = routines_by_name_.find(name); found != routines_by_name_.end()) return *found->second;
  std::string names;
  for (const accy_routine& routine : routines_) names += concat(names.empty() ? "" : ", ", routine.name);
  fail(ACCY_ERROR_NOT_FOUND, "the executable has no routine '", name, "': it has ", names.empty() ? "none" : names);
}
