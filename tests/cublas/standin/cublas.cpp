// A stand-in for cuBLASLt: it fetches the matrices through the driver, and multiplies them as the manual says.
#pragma GCC visibility push(default)
#include <cublasLt.h>
#pragma GCC visibility pop
#include <dlfcn.h>

#include <accy/dtype.hpp>
#include <cstring>
#include <vector>

#include "controls.hpp"

namespace {

using accy::DType;

struct Layout {
  DType dtype;
  int64_t rows, columns, leading;
  int32_t count = 1;
  int64_t stride = 0;

  size_t bytes() const { return ((count - 1) * stride + (columns - 1) * leading + rows) * byte_size(dtype); }
  int64_t position(int64_t batch, int64_t row, int64_t column) const { return batch * stride + column * leading + row; }
};

struct Product {
  cublasComputeType_t compute;
  cudaDataType_t scale;
  int32_t first = CUBLAS_OP_N;
  int32_t second = CUBLAS_OP_N;
};

struct Handle {};

struct Preference {
  uint64_t workspace = 0;
  uint32_t alignments[4] = {256, 256, 256, 256};
};

/// An algorithm needs all the workspace and all the alignment that it was allowed.
Preference needs_of(const cublasLtMatmulAlgo_t& algorithm) {
  Preference needs;
  std::memcpy(static_cast<void*>(&needs), algorithm.data, sizeof needs);
  return needs;
}

bool is_aligned(const void* address, uint32_t alignment) {
  return reinterpret_cast<uintptr_t>(address) % alignment == 0;
}

template <class Raw, class Object>
cublasStatus_t create(Raw* raw, const Object& object) {
  ++standin_cublas().live_objects;
  *raw = reinterpret_cast<Raw>(new Object(object));
  return CUBLAS_STATUS_SUCCESS;
}

template <class Object>
cublasStatus_t destroy(void* raw) {
  --standin_cublas().live_objects;
  delete static_cast<Object*>(raw);
  return CUBLAS_STATUS_SUCCESS;
}

template <class T>
cublasStatus_t set(T& field, const void* value, size_t bytes) {
  if (bytes != sizeof field) return CUBLAS_STATUS_INVALID_VALUE;
  std::memcpy(&field, value, bytes);
  return CUBLAS_STATUS_SUCCESS;
}

bool copy(const char* function, void* to, const void* from, size_t bytes, cudaStream_t stream) {
  static void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
  const auto queue = reinterpret_cast<int (*)(void*, const void*, size_t, void*)>(dlsym(driver, function));
  const auto wait = reinterpret_cast<int (*)(void*)>(dlsym(driver, "cuStreamSynchronize"));
  return queue(to, from, bytes, stream) == 0 && wait(stream) == 0;
}

/// Each batch's `lines` as runs of `terms` numbers, or nothing if the layout has another shape or is out of bounds.
std::vector<double> fetch(const void* data, const Layout& layout, bool lines_are_rows, int64_t lines, int64_t terms,
                          cudaStream_t stream) {
  std::vector<char> bytes(layout.bytes());
  if (layout.rows != (lines_are_rows ? lines : terms) || layout.columns != (lines_are_rows ? terms : lines) ||
      !copy("cuMemcpyDtoHAsync_v2", bytes.data(), data, bytes.size(), stream))
    return {};
  std::vector<double> numbers;
  for (int64_t batch = 0; batch < layout.count; ++batch) {
    for (int64_t line = 0; line < lines; ++line) {
      for (int64_t term = 0; term < terms; ++term) {
        const int64_t at = lines_are_rows ? layout.position(batch, line, term) : layout.position(batch, term, line);
        numbers.push_back(float_value(layout.dtype, load_bits(layout.dtype, bytes.data(), at)));
      }
    }
  }
  return numbers;
}

const Layout& layout_of(cublasLtMatrixLayout_t raw) { return *reinterpret_cast<const Layout*>(raw); }

}  // namespace

StandinCublas& standin_cublas() {
  static StandinCublas controls;
  return controls;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cublasStatus_t cublasLtCreate(cublasLtHandle_t* handle) {
  return standin_cublas().can_start ? create(handle, Handle()) : CUBLAS_STATUS_NOT_INITIALIZED;
}
cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) { return destroy<Handle>(handle); }
cublasStatus_t cublasLtMatrixLayoutDestroy(cublasLtMatrixLayout_t layout) { return destroy<Layout>(layout); }
cublasStatus_t cublasLtMatmulDescDestroy(cublasLtMatmulDesc_t product) { return destroy<Product>(product); }

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t* layout, cudaDataType type, uint64_t rows,
                                          uint64_t columns, int64_t leading) {
  Layout made{DType::F32, static_cast<int64_t>(rows), static_cast<int64_t>(columns), leading};
  switch (type) {
    case CUDA_R_32F: break;
    case CUDA_R_64F: made.dtype = DType::F64; break;
    case CUDA_R_16F: made.dtype = DType::F16; break;
    case CUDA_R_16BF: made.dtype = DType::BF16; break;
    default: return CUBLAS_STATUS_NOT_SUPPORTED;
  }
  return leading < made.rows ? CUBLAS_STATUS_INVALID_VALUE : create(layout, made);
}

cublasStatus_t cublasLtMatrixLayoutSetAttribute(cublasLtMatrixLayout_t raw, cublasLtMatrixLayoutAttribute_t attribute,
                                                const void* value, size_t bytes) {
  auto& layout = *reinterpret_cast<Layout*>(raw);
  if (attribute == CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT) return set(layout.count, value, bytes);
  if (attribute == CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET) return set(layout.stride, value, bytes);
  return CUBLAS_STATUS_NOT_SUPPORTED;
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t* product, cublasComputeType_t compute,
                                        cudaDataType_t scale) {
  const bool is_narrow = compute == CUBLAS_COMPUTE_32F || compute == CUBLAS_COMPUTE_32F_FAST_TF32;
  const bool is_modelled = is_narrow ? scale == CUDA_R_32F : compute == CUBLAS_COMPUTE_64F && scale == CUDA_R_64F;
  return is_modelled ? create(product, Product{compute, scale}) : CUBLAS_STATUS_NOT_SUPPORTED;
}

cublasStatus_t cublasLtMatmulDescSetAttribute(cublasLtMatmulDesc_t raw, cublasLtMatmulDescAttributes_t attribute,
                                              const void* value, size_t bytes) {
  auto& product = *reinterpret_cast<Product*>(raw);
  if (attribute == CUBLASLT_MATMUL_DESC_TRANSA) return set(product.first, value, bytes);
  if (attribute == CUBLASLT_MATMUL_DESC_TRANSB) return set(product.second, value, bytes);
  return CUBLAS_STATUS_NOT_SUPPORTED;
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t* raw) { return create(raw, Preference()); }
cublasStatus_t cublasLtMatmulPreferenceDestroy(cublasLtMatmulPreference_t raw) { return destroy<Preference>(raw); }

cublasStatus_t cublasLtMatmulPreferenceSetAttribute(cublasLtMatmulPreference_t raw,
                                                    cublasLtMatmulPreferenceAttributes_t attribute, const void* value,
                                                    size_t bytes) {
  auto& preference = *reinterpret_cast<Preference*>(raw);
  switch (attribute) {
    case CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES: return set(preference.workspace, value, bytes);
    case CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES: return set(preference.alignments[0], value, bytes);
    case CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES: return set(preference.alignments[1], value, bytes);
    case CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES: return set(preference.alignments[2], value, bytes);
    case CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES: return set(preference.alignments[3], value, bytes);
    default: return CUBLAS_STATUS_NOT_SUPPORTED;
  }
}

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t /*handle*/, cublasLtMatmulDesc_t /*product*/,
                                              cublasLtMatrixLayout_t /*a*/, cublasLtMatrixLayout_t /*b*/,
                                              cublasLtMatrixLayout_t /*c*/, cublasLtMatrixLayout_t /*d*/,
                                              cublasLtMatmulPreference_t raw, int wanted,
                                              cublasLtMatmulHeuristicResult_t* choices, int* found) {
  if (wanted < 1) return CUBLAS_STATUS_INVALID_VALUE;
  const auto& preference = *reinterpret_cast<const Preference*>(raw);
  choices[0] = {.workspaceSize = preference.workspace};
  std::memcpy(choices[0].algo.data, &preference, sizeof preference);
  *found = 1;
  ++standin_cublas().choices;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t /*handle*/, cublasLtMatmulDesc_t raw, const void* alpha, const void* a,
                              cublasLtMatrixLayout_t a_layout, const void* b, cublasLtMatrixLayout_t b_layout,
                              const void* beta, const void* c, cublasLtMatrixLayout_t c_layout, void* d,
                              cublasLtMatrixLayout_t d_layout, const cublasLtMatmulAlgo_t* algorithm, void* workspace,
                              size_t workspace_bytes, cudaStream_t stream) {
  if (!standin_cublas().can_multiply) return CUBLAS_STATUS_EXECUTION_FAILED;
  const auto& product = *reinterpret_cast<const Product*>(raw);
  const Layout& result = layout_of(d_layout);
  const DType scale = product.scale == CUDA_R_64F ? DType::F64 : DType::F32;
  const auto factor = [&](const void* number) { return float_value(scale, load_bits(scale, number, 0)); };
  const Preference needs = algorithm ? needs_of(*algorithm) : Preference();
  if (workspace_bytes < needs.workspace || !is_aligned(workspace, 256) || !is_aligned(a, needs.alignments[0]) ||
      !is_aligned(b, needs.alignments[1]) || !is_aligned(c, needs.alignments[2]) || !is_aligned(d, needs.alignments[3]))
    return CUBLAS_STATUS_INVALID_VALUE;
  const char last = 0;
  if (factor(beta) != 0 || c != d || c_layout != d_layout || !algorithm || result.dtype != scale ||
      !copy("cuMemcpyHtoDAsync_v2", static_cast<char*>(workspace) + workspace_bytes - 1, &last, 1, stream))
    return CUBLAS_STATUS_NOT_SUPPORTED;

  const int64_t terms = product.first == CUBLAS_OP_T ? layout_of(a_layout).rows : layout_of(a_layout).columns;
  const auto rows = fetch(a, layout_of(a_layout), product.first != CUBLAS_OP_T, result.rows, terms, stream);
  const auto columns = fetch(b, layout_of(b_layout), product.second == CUBLAS_OP_T, result.columns, terms, stream);
  if (std::ssize(rows) != result.count * result.rows * terms ||
      std::ssize(columns) != result.count * result.columns * terms)
    return CUBLAS_STATUS_INVALID_VALUE;
  std::vector<char> bytes(result.bytes());
  for (int64_t batch = 0; batch < result.count; ++batch) {
    for (int64_t i = 0; i < result.rows; ++i) {
      for (int64_t j = 0; j < result.columns; ++j) {
        const double* row = &rows[(batch * result.rows + i) * terms];
        const double* column = &columns[(batch * result.columns + j) * terms];
        double sum = 0;
        for (int64_t term = 0; term < terms; ++term) sum += row[term] * column[term];
        store_bits(scale, bytes.data(), result.position(batch, i, j), float_bits(scale, factor(alpha) * sum));
      }
    }
  }
  ++standin_cublas().products;
  if (product.compute == CUBLAS_COMPUTE_32F_FAST_TF32) ++standin_cublas().tf32_products;
  return copy("cuMemcpyHtoDAsync_v2", d, bytes.data(), bytes.size(), stream) ? CUBLAS_STATUS_SUCCESS
                                                                             : CUBLAS_STATUS_EXECUTION_FAILED;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
