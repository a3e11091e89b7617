// Describes routines, and checks what they are launched with.
#include "runtime/routine.hpp"

#include <algorithm>

#include "runtime/host_memory.hpp"
#include "support/abi.hpp"

namespace accy::core {
namespace {

/// The arguments that come before a routine's parameters: a kernel's numbers of blocks.
size_t hidden_count(Op pipeline) { return pipeline.find("threads") ? 3 : 0; }

std::vector<std::string> names_of(Op pipeline) {
  std::vector<std::string> names(pipeline.block().arguments().size() - hidden_count(pipeline));
  const Attribute given = pipeline.find("parameters");
  if (!given || given.list().size() < names.size()) return names;
  std::ranges::transform(given.list().last(names.size()), names.begin(), &Attribute::text);
  return names;
}

std::string parameter_title(size_t index, std::string_view name) {
  return name.empty() ? concat("argument ", index) : concat("argument ", index, " ('", name, "')");
}

Plan with_titles(Plan plan, Op pipeline, List<std::string> names) {
  plan.parameters.resize(hidden_count(pipeline));
  for (size_t i = 0; i < names.size(); ++i) plan.parameters.push_back(parameter_title(i, names[i]));
  return plan;
}

std::string dtype_text(accy_dtype dtype) {
  return dtype >= 1 && dtype <= array_dtypes.size() ? concat(DType{dtype}) : concat("the unknown type ", dtype);
}

template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  fail(ACCY_ERROR_INVALID_ARGUMENT, parts...);
}

Operand scalar_operand(const accy_parameter& parameter, const accy_argument& argument) {
  const DType dtype{parameter.dtype};
  if (argument.buffer || argument.access != ACCY_BY_VALUE) refuse("expected a scalar of ", dtype, ", got a buffer");
  if (argument.dtype != parameter.dtype)
    refuse("expected a scalar of ", dtype, ", got one of ", dtype_text(argument.dtype));
  return {dtype == DType::I1 ? uint64_t{(argument.bits & 0xff) != 0} : argument.bits & all_bits(dtype)};
}

Operand buffer_operand(const accy_parameter& parameter, const accy_argument& argument, const accy_device& device) {
  const DType dtype{parameter.dtype};
  if (!argument.buffer)
    refuse("expected a buffer of ", dtype, ", got ", argument.access == ACCY_BY_VALUE ? "a scalar" : "null");
  const accy_array& array = argument.buffer->array;
  check_device("a buffer", *argument.buffer->device, device);
  if (array.dtype != parameter.dtype) refuse("expected a buffer of ", dtype, ", got ", type_text(array));
  const int64_t count = product(extents_of(array));
  if (parameter.count != ACCY_DYNAMIC && count != parameter.count)
    refuse("expected ", counted(parameter.count, "element"), ", got ", type_text(array));
  if (array.strides) refuse("expected a row-major buffer, got the strides ", Ints(array.strides, array.rank));
  if (argument.access == ACCY_BY_VALUE || argument.access > ACCY_READ_WRITE)
    refuse("a buffer's access must be ACCY_READ, ACCY_WRITE or ACCY_READ_WRITE");
  if (parameter.access & ACCY_WRITE) {
    if (argument.access == ACCY_READ) refuse("it is written, but was bound for reading only");
    check_writable(*argument.buffer);
  }
  return {to_address(array.data), count};
}

void check_overlaps(const accy_routine& routine, List<Operand> operands) {
  const auto range = [&](size_t i) {
    const uint64_t bytes = operands[i].count * byte_size(DType{routine.parameters[i].dtype});
    return Range{operands[i].value, operands[i].value + bytes};
  };
  for (size_t written = 0; written < operands.size(); ++written) {
    if (!(routine.parameters[written].access & ACCY_WRITE)) continue;
    for (size_t other = 0; other < operands.size(); ++other)
      if (other != written && range(written).overlaps(range(other)))
        refuse(parameter_title(written, routine.parameter_names[written]), " is written, and overlaps ",
               parameter_title(other, routine.parameter_names[other]));
  }
}

template <class Number>
std::string shape_text(const Number (&numbers)[3]) {
  return concat(numbers[0], " x ", numbers[1], " x ", numbers[2]);
}

}  // namespace

Launch::Launch(const accy_dispatch& dispatch) : routine_(&required(dispatch.routine, "the routine")) {
  const accy_routine& routine = *routine_;
  routine.naming_failures([&] {
    const auto arguments = required_list(dispatch.arguments, dispatch.argument_count, "the list of arguments");
    if (arguments.size() != routine.parameters.size())
      refuse("expected ", counted(routine.parameters.size(), "argument"), ", got ", arguments.size());
    add_geometry(dispatch);
    for (size_t i = 0; i < arguments.size(); ++i) {
      const accy_parameter& parameter = routine.parameters[i];
      try {
        operands_.push_back(parameter.access == ACCY_BY_VALUE
                                ? scalar_operand(parameter, arguments[i])
                                : buffer_operand(parameter, arguments[i], routine.device));
      } catch (const Error& error) {
        refuse(parameter_title(i, routine.parameter_names[i]), ": ", error.message);
      }
    }
    check_overlaps(routine, List<Operand>(operands_.data(), operands_.size()).last(arguments.size()));
  });
}

void Launch::add_geometry(const accy_dispatch& dispatch) {
  const auto is_given = [](const auto& numbers) { return (numbers[0] | numbers[1] | numbers[2]) != 0; };
  if (!routine_->is_kernel()) {
    if (is_given(dispatch.blocks) || is_given(dispatch.threads)) refuse("a pipeline takes no geometry");
    return;
  }
  if (is_given(dispatch.threads) && !std::ranges::equal(dispatch.threads, routine_->info.threads))
    refuse("its blocks have ", shape_text(routine_->info.threads), " threads, not ", shape_text(dispatch.threads));
  for (const uint64_t blocks : dispatch.blocks) {
    if (blocks > INT64_MAX) fail(ACCY_ERROR_LIMIT, shape_text(dispatch.blocks), " blocks are too many");
    operands_.push_back({blocks});
  }
}

void Launch::measure(Frame& frame) const {
  routine_->naming_failures([&] { frame.measure(List<Operand>(operands_.data(), operands_.size())); });
}

void Launch::run_and_wait(const accy_cancel* cancel) const {
  const ContextLoan context = routine_->program.borrow_context();
  measure(context->frame);
  routine_->naming_failures([&] { context->run_and_wait({.cancel = cancel}); });
}

}  // namespace accy::core

using namespace accy;
using namespace accy::core;

accy_routine::accy_routine(accy_executable& executable, accy_device& device, Op pipeline, Plan plan)
    : executable(executable),
      device(device),
      name(pipeline.attribute("name").text()),
      parameter_names(names_of(pipeline)),
      program(device, with_titles(std::move(plan), pipeline, parameter_names)) {
  const size_t hidden = hidden_count(pipeline);
  for (const Value argument : pipeline.block().arguments().subspan(hidden)) {
    const Type type = argument.type();
    const bool is_buffer = type.kind() == ACCY_TYPE_BUFFER;
    parameters.push_back({sizeof(accy_parameter), is_buffer ? ACCY_READ : ACCY_BY_VALUE, type.info().dtype,
                          is_buffer ? type.shape()[0] : 1, c_string(parameter_names[parameters.size()])});
  }
  for (const int64_t position : pipeline.integers("writes")) parameters[position - hidden].access = ACCY_READ_WRITE;
  for (const accy_parameter& parameter : parameters) parameter_pointers.push_back(&parameter);
  info = {sizeof info, {}, c_string(name), parameter_pointers.data(), parameter_pointers.size()};
  if (hidden) std::ranges::copy(pipeline.integers("threads"), info.threads);
}
