// accy.Array, and how other libraries see it: through DLPack, the buffer protocol and __array__.
#include "array.hpp"

#include <nanobind/stl/string.h>

#include "dlpack.hpp"
#include "errors.hpp"
#include "host.hpp"

namespace accy::python {
namespace {

using namespace nb::literals;
using Self = nb::pointer_and_handle<Array>;

nb::handle array_type;

const accy_device_info& device_of(const Array& array) {
  return *accy_device_get_info(accy_buffer_get_device(array.buffer().raw()));
}

nb::dlpack::device exported_device(const Array& array) {
  const auto device = dlpack_device(device_of(array));
  if (device.device_type == 0)
    throw nb::buffer_error(concat("DLPack has no name for the memory of '", device_of(array).backend, "'").c_str());
  return device;
}

/// An object that exports the array's memory, read-only, and keeps the array alive.
nb::object exporter(Self self, DType as) {
  const accy_array& array = self.p->buffer().array();
  self.p->is_shared = true;
  const std::vector<size_t> shape(array.shape, array.shape + array.rank);
  const auto device = exported_device(*self.p);
  static const int64_t no_elements = 0;  // NumPy takes a null pointer as a request to allocate
  const void* data = array.data || !device_of(*self.p).host_memory ? array.data : &no_elements;
  return nb::ndarray<nb::array_api, nb::ro>(data, shape.size(), shape.data(), self.h, array.strides, dlpack_dtype(as),
                                            device.device_type, device.device_id)
      .cast();
}

int get_buffer(PyObject* object, Py_buffer* view, int flags) noexcept {
  view->obj = nullptr;
  try {
    const Self self{nb::cast<Array*>(nb::handle(object)), object};
    if (PyObject_GetBuffer(exporter(self, self.p->buffer().dtype()).ptr(), view, flags) != 0) return -1;
    if ((flags & PyBUF_F_CONTIGUOUS) != PyBUF_F_CONTIGUOUS || PyBuffer_IsContiguous(view, 'F')) return 0;
    PyBuffer_Release(view);
    throw nb::buffer_error("an accy.Array is not in Fortran order");
  } catch (...) {
    set_python_error();
    return -1;
  }
}

/// Keeps other threads from donating the array.
struct Use {
  explicit Use(Array& array) : array(array) { ++array.uses; }
  Use(const Use&) = delete;
  Use& operator=(const Use&) = delete;
  ~Use() { --array.uses; }

  Array& array;
};

nb::object download(Array& array) {
  const Buffer& buffer = array.buffer();
  const Use use(array);
  const nb::object host = nb::module_::import_("numpy").attr("empty")(buffer.bytes(), "uint8");
  void* const to = nb::cast<nb::ndarray<>>(host).data();
  {
    const Unlocked unlocked;
    buffer.download(to);
  }
  return host.attr("view")(numpy_dtype(array.buffer().array())).attr("reshape")(shape_tuple(array.buffer().array()));
}

nb::object to_numpy(Self self, nb::handle dtype, nb::handle copy) {
  const nb::object make_array = nb::module_::import_("numpy").attr("array");
  if (device_of(*self.p).host_memory) {
    // NumPy takes bf16 and f8 from no other library, so they cross as their bits.
    const DType element = self.p->buffer().dtype();
    const nb::object bits = exporter(self, is_narrow_float(element) ? unsigned_of(byte_size(element)) : element);
    const nb::object shared = make_array(bits, "copy"_a = false).attr("view")(numpy_dtype(self.p->buffer().array()));
    return make_array(shared, dtype, "copy"_a = copy);
  }
  if (copy.is(Py_False)) throw nb::value_error("an array that is not in host memory must be copied to reach NumPy");
  return make_array(download(*self.p), dtype, "copy"_a = nb::none());
}

/// A consumer may ask for a copy, or for a GPU's array on the host. NumPy exports those.
nb::object to_dlpack(Self self, const nb::kwargs& options) {
  const nb::object copy = options.get("copy", nb::none());
  const nb::object device = options.get("dl_device", nb::none());
  const bool is_on_host = device_of(*self.p).host_memory;
  const bool goes_to_host = device.is_none() ? is_on_host : device.equal(nb::make_tuple(int{dlpack::Cpu}, 0));
  const bool copies = goes_to_host && (copy.is_none() ? !is_on_host : copy.is(Py_True));
  return (copies ? download(*self.p) : exporter(self, self.p->buffer().dtype())).attr("__dlpack__")(**options);
}

/// The one element of an array, as a Python number.
nb::object item(Self self) { return download(*self.p).attr("item")(); }

/// Equal for arrays of equal types, and quicker to make than a shape and a dtype.
nb::bytes type_key(const Array& array) {
  const Ints shape = array.buffer().shape();
  std::string key(reinterpret_cast<const char*>(shape.data()), shape.size_bytes());
  key += static_cast<char>(array.buffer().dtype());
  return nb::bytes(key.data(), key.size());
}

/// The key of each item. One that is no accy.Array is replaced: `convert` returns an array for it, and its key.
nb::tuple types_of(const nb::list& items, const nb::callable& convert) {
  nb::list types;
  for (size_t i = 0; i < items.size(); ++i) {
    if (const Array* array = array_of(items[i])) {
      types.append(type_key(*array));
    } else {
      const nb::object converted = convert(items[i]);
      types.append(converted[1]);
      items[i] = converted[0];
    }
  }
  return nb::tuple(types);
}

std::string describe(const Array& array) {
  if (!array.held.raw()) return "accy.Array(donated)";
  return concat("accy.Array(shape=", nb::repr(shape_tuple(array.buffer().array())).c_str(),
                ", dtype=", numpy_name(array.buffer().dtype()), ", backend='", device_of(array).backend, "')");
}

}  // namespace

Array* array_of(nb::handle object) noexcept {
  return object.type().is(array_type) && nb::inst_ready(object) ? nb::inst_ptr<Array>(object) : nullptr;
}

nb::tuple shape_tuple(const accy_array& array) {
  nb::list extents;
  for (const int64_t extent : shape_of(array)) extents.append(extent);
  return nb::tuple(extents);
}

nb::object numpy_dtype(const accy_array& array) {
  return nb::module_::import_("accy._numpy").attr("dtype_named")(numpy_name(DType{array.dtype}));
}

nb::object wrap(Buffer buffer) {
  nb::object object = nb::inst_alloc(array_type);
  new (nb::inst_ptr<Array>(object)) Array{std::move(buffer)};
  nb::inst_mark_ready(object);
  return object;
}

void bind_array(nb::module_& module) {
  static const PyType_Slot slots[] = {{Py_bf_getbuffer, reinterpret_cast<void*>(get_buffer)}, {0, nullptr}};
  array_type = nb::class_<Array>(module, "Array", "An immutable array on a device. accy.array and programs make them.",
                                 nb::type_slots(slots), nb::is_final(), nb::pooled())
                   .def_prop_ro("shape", [](const Array& array) { return shape_tuple(array.buffer().array()); })
                   .def_prop_ro("dtype", [](const Array& array) { return numpy_dtype(array.buffer().array()); })
                   .def_prop_ro("ndim", [](const Array& array) { return array.buffer().shape().size(); })
                   .def_prop_ro("size", [](const Array& array) { return product(array.buffer().shape()); })
                   .def_prop_ro("nbytes", [](const Array& array) { return array.buffer().bytes(); })
                   .def_prop_ro("backend", [](const Array& array) { return concat(device_of(array).backend); })
                   .def(
                       "block_until_ready", [](nb::handle self) { return nb::borrow(self); },
                       "Returns the array once it is computed. A call of a program already waits for that.")
                   .def(
                       "is_deleted", [](const Array& array) { return !array.held.raw(); },
                       "Whether a program has taken it as a donation.")
                   .def("item", item, "The only element, as a Python number.")
                   .def("__bool__", [](Self self) { return nb::bool_(item(self)); })
                   .def("__int__", [](Self self) { return nb::int_(item(self)); })
                   .def("__float__", [](Self self) { return nb::float_(item(self)); })
                   .def("__array__", to_numpy, "dtype"_a = nb::none(), "copy"_a = nb::none())
                   .def("__dlpack__", to_dlpack)
                   .def("__dlpack_device__",
                        [](const Array& array) {
                          const auto device = exported_device(array);
                          return nb::make_tuple(device.device_type, device.device_id);
                        })
                   .def("__repr__", describe);
  module.def("type_key", type_key);
  module.def("types_of", types_of);
}

}  // namespace accy::python
