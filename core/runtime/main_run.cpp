// Checks the inputs and results of a run against the executable's signature.
#include "runtime/main_run.hpp"

#include "support/abi.hpp"

namespace accy::core {
namespace {

void check_distinct_elements(const accy_array& array, size_t index) {
  for (size_t d = 0; array.strides && d < array.rank; ++d)
    if (array.strides[d] == 0 && array.shape[d] > 1)
      fail(ACCY_ERROR_INVALID_ARGUMENT, "result ", index, " has a stride of 0, so its elements would share memory");
}

}  // namespace

MainRun::MainRun(accy_executable& executable, const accy_run_options& options, size_t input_count, size_t result_count)
    : executable_(&executable), cancel_(options.cancel) {
  executable.check_input_count(input_count);
  if (const size_t expected = executable.signature().result_count; result_count != expected)
    fail(ACCY_ERROR_INVALID_ARGUMENT, "the program has ", counted(expected, "result"), ", but there is room for ",
         result_count);
  for (const uint32_t input : required_list(options.donated, options.donated_count, "the list of donated inputs")) {
    if (input >= input_count)
      fail(ACCY_ERROR_INVALID_ARGUMENT, "input ", input, " is donated, but there are ", counted(input_count, "input"));
    donated_.push_back(executable.slot_of(input));
  }
  for (const Ref<accy_buffer>& bound : executable.bound_inputs()) inputs_.push_back(bound ? &bound->array : nullptr);
}

MainRun::MainRun(accy_executable& executable, const accy_run_options& options, List<accy_buffer*> inputs,
                 size_t result_count)
    : MainRun(executable, options, inputs.size(), result_count) {
  buffers_.resize(inputs_.size());
  for (size_t i = 0; i < inputs.size(); ++i) {
    executable.check_input(i, inputs[i]);
    buffers_[executable.slot_of(i)] = inputs[i];
    inputs_[executable.slot_of(i)] = &inputs[i]->array;
  }
  for (const uint32_t input : List<uint32_t>(options.donated, options.donated_count))
    if (inputs[input]->is_read_only)
      fail(ACCY_ERROR_INVALID_ARGUMENT, "input ", input, " is donated, but was imported read-only");
}

MainRun::MainRun(accy_executable& executable, const accy_run_options& options, List<accy_array> inputs,
                 List<accy_array> results)
    : MainRun(executable, options, inputs.size(), results.size()) {
  for (size_t i = 0; i < inputs.size(); ++i) {
    check_fits(inputs[i], *executable.signature().inputs[i], "input ", i);
    inputs_[executable.slot_of(i)] = &inputs[i];
  }
  for (size_t i = 0; i < results.size(); ++i) {
    check_distinct_elements(results[i], i);
    add_destination(results[i]);
  }
}

std::vector<Ref<accy_buffer>> MainRun::keep_descriptions() {
  std::vector<Ref<accy_buffer>> buffers;
  for (Few<const accy_array*>* arrays : {&inputs_, &destinations_})
    for (const accy_array*& array : *arrays)
      array = &buffers.emplace_back(new accy_buffer(executable_->device(), *array))->array;
  return buffers;
}

void MainRun::measure(Frame& frame) const {
  frame.measure(list_of(inputs_), list_of(donated_));
  for (size_t i = 0; i < destinations_.size(); ++i)
    check_fits(*destinations_[i], frame.type_of(executable_->main().plan().results[i]), "result ", i);
}

void MainRun::run_and_wait(accy_buffer** results) const {
  const ContextLoan context = executable_->main().borrow_context();
  measure(context->frame);
  context->run_and_wait(options(), results);
}

}  // namespace accy::core
