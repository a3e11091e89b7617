// Declares the part of cublasLt.h that a product needs, so that the backend builds without the toolkit, and calls it.
#include "cublas.hpp"

#include <dlfcn.h>

#include <accy/accy.hpp>
#include <accy/handler.hpp>

#include "device.hpp"

namespace accy::cuda {
namespace {

constexpr int layout_batch_count = 5;
constexpr int layout_batch_stride = 6;
constexpr int transform_of_first = 3;
constexpr int transform_of_second = 4;
constexpr int compute_f32 = 68;  // which, unlike those named FAST, never narrows an operand to TF32
constexpr int compute_f64 = 70;
constexpr int compute_tf32 = 77;
constexpr int preferred_workspace = 1;
constexpr int preferred_alignments[] = {5, 6, 7, 8};

constexpr uint64_t most_workspace = 32 << 20;
constexpr uint64_t workspace_alignment = 256;

/// cublasLtMatmulHeuristicResult_t.
struct Choice {
  uint64_t algorithm[8];
  size_t workspace_bytes;
  int status;
  float waves;
  int reserved[4];
};

/// The cudaDataType.
int data_type(accy_dtype dtype) {
  switch (dtype) {
    case ACCY_F32: return 0;
    case ACCY_F64: return 1;
    case ACCY_F16: return 2;
    case ACCY_BF16: return 14;
    default: throw Error(ACCY_ERROR_UNSUPPORTED, concat("it cannot multiply matrices of ", DType{dtype}));
  }
}

/// One that the process has loaded comes first. One from a later CUDA than the driver's would load, and then not start.
void* open_library() {
  constexpr int oldest = 11;
  constexpr int newest = 13;
  int version = 0;
  driver().get_version(&version);
  for (const int flag : {RTLD_NOLOAD, 0})
    for (int major = std::min(version / 1000, newest); major >= oldest; --major)
      if (void* library = dlopen(concat("libcublasLt.so.", major).c_str(), RTLD_NOW | RTLD_LOCAL | flag))
        return library;
  throw Error(ACCY_ERROR_UNAVAILABLE, "no cuBLASLt that suits the driver is installed");
}

/// A function of the library. Calling it throws on failure.
template <class... Parameters>
struct Entry {
  Entry(void* library, const char* symbol)
      : symbol(symbol), unchecked(reinterpret_cast<int (*)(Parameters...)>(dlsym(library, symbol))) {
    if (!unchecked) throw Error(ACCY_ERROR_UNAVAILABLE, concat("cuBLASLt lacks ", symbol));
  }
  void operator()(Parameters... arguments) const {
    constexpr int allocation_failed = 3;
    if (const int status = unchecked(arguments...))
      throw Error(status == allocation_failed ? ACCY_ERROR_OUT_OF_MEMORY : ACCY_ERROR_DEVICE,
                  concat(symbol, " failed with the status ", status));
  }

  const char* symbol;
  int (*unchecked)(Parameters...);
};

struct Functions {
  void* library = open_library();
  Entry<void**> create{library, "cublasLtCreate"};
  Entry<void*> destroy{library, "cublasLtDestroy"};
  Entry<void**, int, uint64_t, uint64_t, int64_t> create_layout{library, "cublasLtMatrixLayoutCreate"};
  Entry<void*, int, const void*, size_t> set_in_layout{library, "cublasLtMatrixLayoutSetAttribute"};
  Entry<void*> destroy_layout{library, "cublasLtMatrixLayoutDestroy"};
  Entry<void**, int, int> create_product{library, "cublasLtMatmulDescCreate"};
  Entry<void*, int, const void*, size_t> set_in_product{library, "cublasLtMatmulDescSetAttribute"};
  Entry<void*> destroy_product{library, "cublasLtMatmulDescDestroy"};
  Entry<void**> create_preference{library, "cublasLtMatmulPreferenceCreate"};
  Entry<void*, int, const void*, size_t> set_in_preference{library, "cublasLtMatmulPreferenceSetAttribute"};
  Entry<void*> destroy_preference{library, "cublasLtMatmulPreferenceDestroy"};
  Entry<void*, void*, void*, void*, void*, void*, void*, int, Choice*, int*> choose{library,
                                                                                    "cublasLtMatmulAlgoGetHeuristic"};
  Entry<void*, void*, const void*, const void*, void*, const void*, void*, const void*, const void*, void*, void*,
        void*, const void*, void*, size_t, void*>
      multiply{library, "cublasLtMatmul"};
};

const Functions& lt() {
  static const Functions functions;
  return functions;
}

using Descriptor = std::unique_ptr<void, int (*)(void*)>;

/// To the library, which is column-major, a row-major matrix is its transpose.
Descriptor layout_of(const accy_array& array) {
  void* raw = nullptr;
  lt().create_layout(&raw, data_type(array.dtype), array.shape[2], array.shape[1], array.shape[2]);
  Descriptor layout(raw, lt().destroy_layout.unchecked);
  const auto count = static_cast<int32_t>(array.shape[0]);
  const int64_t stride = array.shape[1] * array.shape[2];
  lt().set_in_layout(raw, layout_batch_count, &count, sizeof count);
  lt().set_in_layout(raw, layout_batch_stride, &stride, sizeof stride);
  return layout;
}

/// 1 or 0, as a cublasOperation_t is.
int32_t is_set(const accy_call& call, std::string_view name) {
  const Attribute flag = find(attributes_of(call), name);
  return flag && flag.integer() != 0 ? 1 : 0;
}

void check_arrays(const accy_call& call) {
  const auto require = [](bool condition) {
    if (!condition)
      throw Error(ACCY_ERROR_INVALID_PROGRAM, "its arrays must be two batches of matrices and their product");
  };
  require(call.operand_count == 2 && call.result_count == 1);
  const accy_array& a = *call.operands[0];
  const accy_array& b = *call.operands[1];
  const accy_array& result = *call.results[0];
  require(a.rank == 3 && b.rank == 3 && a.shape[0] == b.shape[0] && a.shape[0] <= INT32_MAX);
  require(data_type(a.dtype) == data_type(b.dtype) && result.dtype == (a.dtype == ACCY_F64 ? ACCY_F64 : ACCY_F32));
  const int32_t turn_a = is_set(call, "transpose_a");
  const int32_t turn_b = is_set(call, "transpose_b");
  require(a.shape[2 - turn_a] == b.shape[1 + turn_b]);
  require(shape_of(result) == Ints{a.shape[0], a.shape[1 + turn_a], b.shape[2 - turn_b]});
}

Descriptor product_of(const accy_call& call) {
  const accy_dtype dtype = call.results[0]->dtype;
  const int compute = dtype == ACCY_F64 ? compute_f64 : is_set(call, "tf32") ? compute_tf32 : compute_f32;
  void* raw = nullptr;
  lt().create_product(&raw, compute, data_type(dtype));
  Descriptor product(raw, lt().destroy_product.unchecked);
  const int32_t turn_a = is_set(call, "transpose_a");
  const int32_t turn_b = is_set(call, "transpose_b");
  lt().set_in_product(raw, transform_of_first, &turn_b, sizeof turn_b);
  lt().set_in_product(raw, transform_of_second, &turn_a, sizeof turn_a);
  return product;
}

/// Left to itself, the library chooses as if there were no workspace, and every array were aligned to 256 bytes.
Descriptor preferences() {
  void* raw = nullptr;
  lt().create_preference(&raw);
  Descriptor preference(raw, lt().destroy_preference.unchecked);
  constexpr uint32_t alignment = ACCY_BUFFER_ALIGNMENT;
  lt().set_in_preference(raw, preferred_workspace, &most_workspace, sizeof most_workspace);
  for (const int array : preferred_alignments) lt().set_in_preference(raw, array, &alignment, sizeof alignment);
  return preference;
}

/// A call as the library sees it: the result's transpose is that of b times that of a.
struct Problem {
  explicit Problem(const accy_call& call)
      : product(product_of(call)),
        first(layout_of(*call.operands[1])),
        second(layout_of(*call.operands[0])),
        result(layout_of(*call.results[0])) {}

  Descriptor product, first, second, result;
};

}  // namespace

/// It keeps the device's context alive for as long as the library may use it.
class Cublas::Handle {
 public:
  explicit Handle(uint32_t ordinal) : device_(ordinal) {
    const Device::Current current(device_);
    lt().create(&raw_);
  }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { device_.discard(Function<void*>{destroy_.symbol, destroy_.unchecked}, raw_); }

  /// The algorithm is chosen once, by the shapes alone, so that every run gives the same bits wherever its arrays lie.
  Choice choice_for(const accy_call& call) {
    const accy_array& a = *call.operands[0];
    const Key key{a.dtype,
                  a.shape[0],
                  a.shape[1],
                  a.shape[2],
                  call.results[0]->shape[2],
                  is_set(call, "transpose_a"),
                  is_set(call, "transpose_b"),
                  is_set(call, "tf32")};
    const std::scoped_lock lock(mutex_);
    if (const auto known = choices_.find(key); known != choices_.end()) return known->second;
    const Device::Current current(device_);
    const Problem problem(call);
    Choice choice{};
    int found = 0;
    lt().choose(raw_, problem.product.get(), problem.first.get(), problem.second.get(), problem.result.get(),
                problem.result.get(), preferences().get(), 1, &choice, &found);
    if (found == 0) throw Error(ACCY_ERROR_UNSUPPORTED, "cuBLASLt has no algorithm for these matrices");
    return choices_[key] = choice;
  }

  void multiply(const accy_call& call) {
    constexpr float narrow_one = 1;
    constexpr double wide_one = 1;
    constexpr double zero = 0;  // in both widths
    const accy_array& result = *call.results[0];
    const void* one = result.dtype == ACCY_F64 ? static_cast<const void*>(&wide_one) : &narrow_one;
    const Choice choice = choice_for(call);
    void* workspace = call.scratch;
    size_t room = call.scratch_bytes;
    std::align(workspace_alignment, choice.workspace_bytes, workspace, room);
    const Problem problem(call);
    lt().multiply(raw_, problem.product.get(), one, call.operands[1]->data, problem.first.get(), call.operands[0]->data,
                  problem.second.get(), &zero, result.data, problem.result.get(), result.data, problem.result.get(),
                  choice.algorithm, workspace, choice.workspace_bytes, call.stream);
  }

 private:
  using Key = std::array<int64_t, 8>;

  Device device_;
  Entry<void*> destroy_ = lt().destroy;
  void* raw_ = nullptr;
  std::mutex mutex_;
  std::map<Key, Choice> choices_;
};

Cublas::Cublas() = default;
Cublas::~Cublas() = default;

Cublas::Handle& Cublas::handle(uint32_t ordinal) {
  const std::scoped_lock lock(mutex_);
  std::unique_ptr<Handle>& handle = handles_[ordinal];
  if (!handle) handle = std::make_unique<Handle>(ordinal);
  return *handle;
}

bool Cublas::is_usable() {
  try {
    handle(0);
    return true;
  } catch (const Error&) {
    return false;
  }
}

accy_handler_def Cublas::handler() {
  return {.size = sizeof(accy_handler_def),
          .name = c_string(matmul_handler),
          .backend = ACCY_STRING("cuda"),
          .data = this,
          .scratch_size =
              [](void* self, const accy_call* call, uint64_t* bytes) {
                return guard([&] {
                  check_arrays(*call);
                  // Refusing here makes the host recompile a file that comes from a machine with the library.
                  Handle& handle = static_cast<Cublas*>(self)->handle(call->ordinal);
                  *bytes = handle.choice_for(*call).workspace_bytes + workspace_alignment;
                });
              },
          .run =
              [](void* self, const accy_call* call) {
                return guard([&] { static_cast<Cublas*>(self)->handle(call->ordinal).multiply(*call); });
              }};
}

}  // namespace accy::cuda
