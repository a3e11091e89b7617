// Other libraries' arrays, as buffers on a device.
#include "foreign.hpp"

#include <nanobind/stl/string.h>

#include "dlpack.hpp"
#include "host.hpp"

namespace accy::python {
namespace {

using namespace nb::literals;
using Tensor = nb::ndarray<nb::ro>;

/// Memory that is on the host, or on the device that is to use it.
struct Foreign {
  Tensor tensor;
  DType dtype;

  bool on_host() const { return tensor.device_type() == nb::device::cpu::value; }

  accy_array array() const {
    const Ints shape(tensor.shape_ptr(), tensor.ndim());
    return make_array(dtype, shape, tensor.data(), tensor.stride_ptr());
  }
};

std::optional<Foreign> view_directly(const Device& device, nb::handle object) {
  Tensor tensor;
  if (!nb::try_cast(object, tensor, false) || !tensor.is_valid()) return std::nullopt;
  const std::optional<DType> dtype = from_dlpack(tensor.dtype());
  if (!dtype) return std::nullopt;
  if (tensor.device_type() == nb::device::cpu::value) return Foreign{std::move(tensor), *dtype};
  const auto ours = dlpack_device(device.info());
  if (tensor.device_type() != ours.device_type || tensor.device_id() != ours.device_id) return std::nullopt;
  // The producer orders its pending work before the stream that we name: the legacy default stream.
  const int stream = ours.device_type == nb::device::rocm::value ? 0 : 1;
  if (nb::hasattr(object, "__dlpack__"))
    tensor = nb::cast<Tensor>(object.attr("__dlpack__")("stream"_a = stream), false);
  return Foreign{std::move(tensor), *dtype};
}

/// For numbers, lists, NumPy's bf16 and f8, fields of records, byte-swapped arrays, and those on another device.
Foreign view_through_numpy(nb::handle object, const accy_array* expected) {
  const nb::object hint = expected ? nb::cast(numpy_name(DType{expected->dtype})) : nb::none();
  const nb::object converted = nb::module_::import_("accy._numpy").attr("to_bits")(object, hint);
  const auto name = nb::cast<std::string>(converted[1]);
  for (const DTypeInfo& row : array_dtypes)
    if (numpy_name(row.dtype) == name) return {nb::cast<Tensor>(converted[0], false), row.dtype};
  throw nb::type_error(
      concat("accy takes arrays of booleans, integers, floats of 8 to 64 bits, complex64 and complex128, but this ",
             nb::inst_name(object).c_str(), " holds ", name)
          .c_str());
}

/// PyTorch conjugates and negates by setting a flag, which DLPack does not carry.
nb::object with_true_elements(nb::handle object) {
  static const nb::handle resolve_conj = PyUnicode_InternFromString("resolve_conj");
  return nb::hasattr(object, resolve_conj) ? object.attr(resolve_conj)().attr("resolve_neg")() : nb::borrow(object);
}

Foreign view_of(const Device& device, nb::handle source, const accy_array* expected) {
  const nb::object object = with_true_elements(source);
  std::optional<Foreign> direct = view_directly(device, object);
  return direct ? std::move(*direct) : view_through_numpy(object, expected);
}

Buffer upload(const Device& device, const accy_array& array) {
  const Unlocked unlocked;
  return Buffer::upload(device, array);
}

Buffer share(const Device& device, Foreign foreign) {
  auto kept = std::make_unique<Foreign>(std::move(foreign));
  // A Tensor takes the GIL when it goes, so any thread may run the deleter.
  Buffer buffer =
      Buffer::import(device, kept->array(), [](void* context) { delete static_cast<Foreign*>(context); }, kept.get());
  std::ignore = kept.release();
  return buffer;
}

}  // namespace

Buffer borrow_buffer(const Device& device, nb::handle object, const accy_array* expected) {
  Foreign foreign = view_of(device, object, expected);
  if (foreign.on_host() && !device.info().host_memory) return upload(device, foreign.array());
  return share(device, std::move(foreign));
}

Buffer copy_buffer(const Device& device, nb::handle object, const accy_array* expected) {
  Foreign foreign = view_of(device, object, expected);
  if (foreign.on_host()) return upload(device, foreign.array());
  // The C API copies only to and from the host.
  const Buffer shared = share(device, std::move(foreign));
  std::vector<char> elements(shared.bytes());
  const Unlocked unlocked;
  shared.download(elements.data());
  return Buffer::upload(device, make_array(shared.dtype(), shared.shape(), elements.data()));
}

}  // namespace accy::python
