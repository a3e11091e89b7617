// Runs a strided plan on other libraries' arrays.
#include "strided.hpp"

#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <accy/strided.hpp>

#include "array.hpp"
#include "dlpack.hpp"
#include "foreign.hpp"
#include "host.hpp"
#include "interrupts.hpp"

namespace accy::python {
namespace {

struct Plan {
  Device device;
  StridedPlan plan;
};

/// An operation, its operands, the name of its type or nothing, and a constant's bits.
using Step = std::tuple<std::string, std::vector<uint32_t>, std::string, uint64_t>;

DType dtype_named(const std::string& name) {
  for (const DTypeInfo& row : array_dtypes)
    if (numpy_name(row.dtype) == name) return row.dtype;
  throw nb::type_error(concat("accy has no element type ", name).c_str());
}

Plan make_plan(const std::vector<std::string>& input_names, const std::vector<Step>& steps,
               const std::vector<uint32_t>& outputs, const std::string& backend, const std::string& target, bool fast,
               bool cache) {
  std::vector<DType> inputs;
  for (const std::string& name : input_names) inputs.push_back(dtype_named(name));
  std::vector<Instruction> instructions;
  for (const auto& [operation, operands, name, bits] : steps)
    instructions.push_back({operation, operands, name.empty() ? DType{} : dtype_named(name), bits});
  const accy_cache_options usual_cache{sizeof usual_cache};
  const CompileOptions options{.target = target,
                               .precision = fast ? ACCY_PRECISION_FAST : ACCY_PRECISION_EXACT,
                               .cache = cache ? &usual_cache : nullptr};
  Device device = open_device(backend);
  const Unlocked unlocked;
  StridedPlan plan(device, inputs, instructions, outputs, options);
  return {std::move(device), std::move(plan)};
}

/// The object's own memory, never a copy. `kept` gets what keeps that alive.
accy_array view_output(const Device& device, nb::handle object, size_t index, std::vector<nb::ndarray<>>& kept) {
  nb::ndarray<> tensor;
  std::optional<DType> dtype;
  if (nb::try_cast(object, tensor, false) && tensor.is_valid()) {
    dtype = from_dlpack(tensor.dtype());
  } else if (const nb::object bits = nb::module_::import_("accy._plan").attr("narrow_bits")(object); !bits.is_none()) {
    if (nb::try_cast(bits[0], tensor, false)) dtype = dtype_named(nb::cast<std::string>(bits[1]));
  }
  if (!dtype || array_of(object))
    throw nb::type_error(concat("output ", index, " must be a writable array in native byte order, but this ",
                                nb::inst_name(object).c_str(), " is not")
                             .c_str());
  const auto ours = dlpack_device(device.info());
  if (tensor.device_type() != ours.device_type || tensor.device_id() != ours.device_id)
    throw nb::value_error(concat("output ", index, " is not in the memory of '", device.info().backend, "'").c_str());
  if (!device.info().host_memory) borrow_buffer(device, object, nullptr);  // waits for its producer's work on it
  kept.push_back(tensor);
  return make_array(*dtype, {tensor.shape_ptr(), tensor.ndim()}, tensor.data(), tensor.stride_ptr());
}

void run(const Plan& self, const nb::tuple& inputs, const nb::tuple& outputs) {
  const accy_signature& signature = self.plan.signature();
  std::vector<Buffer> borrowed;
  std::vector<nb::ndarray<>> kept;
  std::vector<accy_array> arrays;
  borrowed.reserve(inputs.size());
  arrays.reserve(inputs.size() + outputs.size());
  for (const nb::handle input : inputs) {
    const accy_array* expected = arrays.size() < signature.input_count ? signature.inputs[arrays.size()] : nullptr;
    arrays.push_back(borrowed.emplace_back(borrow_buffer(self.device, input, expected)).array());
  }
  for (const nb::handle output : outputs) arrays.push_back(view_output(self.device, output, kept.size(), kept));
  std::vector<const accy_array*> pointers;
  pointers.reserve(arrays.size());
  for (const accy_array& array : arrays) pointers.push_back(&array);

  const List<const accy_array*> all(pointers);
  const accy_run_options options{.cancel = interrupt_token()};
  const Unlocked unlocked;
  self.plan.run(all.first(borrowed.size()), all.subspan(borrowed.size()), options);
}

nb::list output_dtypes(const Plan& self) {
  const accy_signature& signature = self.plan.signature();
  nb::list dtypes;
  for (size_t i = 0; i < signature.result_count; ++i) dtypes.append(numpy_dtype(*signature.results[i]));
  return dtypes;
}

}  // namespace

void bind_strided(nb::module_& module) {
  nb::class_<Plan>(module, "StridedPlan", nb::is_final())
      .def("run", run)
      .def("output_dtypes", output_dtypes)
      .def("layout_count", [](const Plan& self) { return self.plan.layout_count(); });
  module.def("make_plan", make_plan);
}

}  // namespace accy::python
