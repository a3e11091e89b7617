// The exported functions for DLPack. Its structs are laid out here, since distributions' headers lack the newer one.
#include <accy/dlpack.h>

#include <accy/abi.hpp>
#include <accy/dlpack_codes.hpp>
#include <algorithm>

#include "runtime/buffer.hpp"
#include "support/abi.hpp"

using namespace accy;
using namespace accy::core;

namespace {

struct Tensor {
  void* data;
  int32_t device_type, device_id;
  int32_t rank;
  uint8_t code, bits;
  uint16_t lanes;
  int64_t* shape;
  int64_t* strides;
  uint64_t byte_offset;
};

struct Unversioned {
  Tensor tensor;
  void* context;
  void (*deleter)(Unversioned*);
};

struct Versioned {
  uint32_t major, minor;
  void* context;
  void (*deleter)(Versioned*);
  uint64_t flags;
  Tensor tensor;
};

constexpr uint32_t major_version = 1;
constexpr uint32_t minor_version = 1;  // the first with 8-bit floats
constexpr uint64_t read_only = 1;

DType element_of(const Tensor& tensor) {
  for (const DTypeInfo& row : array_dtypes)
    if (tensor.code == dlpack::type_code(row.dtype) && tensor.bits == 8 * row.bytes && tensor.lanes == 1)
      return row.dtype;
  fail(ACCY_ERROR_UNSUPPORTED, "accy has no element type for DLPack's code ", int{tensor.code}, " with ",
       counted(tensor.bits, "bit"), " and ", counted(tensor.lanes, "lane"));
}

bool can_reach(const accy_device& device, const Tensor& tensor) {
  using enum dlpack::DeviceType;
  const dlpack::DeviceType own = dlpack::device_type(device.info);
  const int32_t type = tensor.device_type;
  if (own == Cpu) return type == Cpu || type == CudaHost || type == RocmHost;
  return (own == Cuda && type == CudaManaged) ||
         (own != Unnamed && type == own && tensor.device_id == dlpack::device_id(device.info));
}

accy_array array_of(const accy_device& device, const Tensor& tensor) {
  if (!can_reach(device, tensor))
    fail(ACCY_ERROR_INVALID_ARGUMENT, "the tensor is on DLPack's device ", tensor.device_id, " of type ",
         tensor.device_type, ", which is not the memory of ", device.title());
  if (tensor.rank < 0) fail(ACCY_ERROR_INVALID_ARGUMENT, "the tensor has the rank ", tensor.rank);
  accy_array array{sizeof array,   static_cast<accy_dtype>(element_of(tensor)),
                   tensor.shape,   static_cast<size_t>(tensor.rank),
                   tensor.strides, tensor.data ? static_cast<char*>(tensor.data) + tensor.byte_offset : nullptr};
  check_array(array);
  return array;
}

template <class Managed>
Ref<accy_buffer> import_tensor(accy_device* device, Managed& managed) {
  const auto deleter = [](void* context) {
    if (auto* own = static_cast<Managed*>(context); own->deleter) own->deleter(own);
  };
  const accy_array array = array_of(required(device, "the device"), managed.tensor);
  return import_buffer(*device, array, deleter, &managed);
}

template <class Managed>
Managed* export_tensor(accy_buffer& buffer) {
  struct Export {
    Managed managed{};
    Ref<accy_buffer> buffer;
    std::vector<int64_t> strides;
  };
  const accy_device_info& device = buffer.device->info;
  if (dlpack::device_type(device) == dlpack::Unnamed)
    fail(ACCY_ERROR_UNSUPPORTED, "DLPack has no name for the memory of '", device.backend, "'");
  const accy_array& array = buffer.array;
  auto made = std::make_unique<Export>();
  made->buffer = &buffer;
  for (size_t d = 0; d < array.rank; ++d)
    made->strides.push_back(array.strides ? array.strides[d] : product(extents_of(array).subspan(d + 1)));
  const DType dtype{array.dtype};
  made->managed.tensor = {.data = bytes_of(array) ? array.data : nullptr,
                          .device_type = dlpack::device_type(device),
                          .device_id = dlpack::device_id(device),
                          .rank = static_cast<int32_t>(array.rank),
                          .code = dlpack::type_code(dtype),
                          .bits = static_cast<uint8_t>(8 * byte_size(dtype)),
                          .lanes = 1,
                          .shape = buffer.shape_and_strides.data(),
                          .strides = made->strides.data()};
  made->managed.context = made.get();
  made->managed.deleter = [](Managed* managed) { delete static_cast<Export*>(managed->context); };
  return &made.release()->managed;
}

}  // namespace

accy_error* accy_dlpack_view(const accy_device* device, const void* dl_tensor, accy_array* array) {
  return shield([&] {
    widen(array, "the place for the array");
    const Tensor& tensor = required(static_cast<const Tensor*>(dl_tensor), "the tensor");
    write_sized(array, array_of(required(device, "the device"), tensor));
  });
}

accy_error* accy_dlpack_import(accy_device* device, DLManagedTensorVersioned* tensor, accy_buffer** buffer) {
  return shield([&] {
    required(buffer, "the place for the buffer");
    Versioned& managed = required(reinterpret_cast<Versioned*>(tensor), "the tensor");
    if (managed.major != major_version)
      fail(ACCY_ERROR_UNSUPPORTED, "the tensor is of DLPack ", managed.major, ", and accy knows only ", major_version);
    const bool is_read_only = managed.flags & read_only;  // importing may be the end of the tensor
    *buffer = import_tensor(device, managed).detach();
    (*buffer)->is_read_only = is_read_only;
  });
}

accy_error* accy_dlpack_import_unversioned(accy_device* device, DLManagedTensor* tensor, accy_buffer** buffer) {
  return shield([&] {
    required(buffer, "the place for the buffer");
    *buffer = import_tensor(device, required(reinterpret_cast<Unversioned*>(tensor), "the tensor")).detach();
  });
}

accy_error* accy_dlpack_export(accy_buffer* buffer, DLManagedTensorVersioned** tensor) {
  return shield([&] {
    required(tensor, "the place for the tensor");
    auto* managed = export_tensor<Versioned>(required(buffer, "the buffer"));
    managed->major = major_version;
    managed->minor = minor_version;
    managed->flags = buffer->is_read_only ? read_only : 0;
    *tensor = reinterpret_cast<DLManagedTensorVersioned*>(managed);
  });
}

accy_error* accy_dlpack_export_unversioned(accy_buffer* buffer, DLManagedTensor** tensor) {
  return shield([&] {
    required(tensor, "the place for the tensor");
    if (required(buffer, "the buffer").is_read_only)
      fail(ACCY_ERROR_INVALID_ARGUMENT, "the buffer is read-only, which only a versioned tensor can say");
    *tensor = reinterpret_cast<DLManagedTensor*>(export_tensor<Unversioned>(*buffer));
  });
}
