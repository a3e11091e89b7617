// Where the toolkit is installed, the plugin's declarations are compared with its cuda.h, at compile time.
#if __has_include(<cuda.h>)
#include <cuda.h>

#include <algorithm>
#include <array>
#include <cstddef>

#include "backends/cuda/driver.hpp"
#include "support/signatures.hpp"

namespace accy::cuda {
namespace {

template <class... Ours, class... Theirs>
constexpr bool matches(Function<Ours...>, CUresult (*)(Theirs...)) {
  return (test::alike<Ours, Theirs>() && ...);
}

#define ACCY_ROW(member, symbol, ...) static_assert(matches(Driver().member, decltype (&symbol)()), #symbol);
ACCY_CUDA_FUNCTIONS(ACCY_ROW)
#undef ACCY_ROW

static_assert(success == CUDA_SUCCESS && out_of_memory == CUDA_ERROR_OUT_OF_MEMORY);
static_assert(not_ready == CUDA_ERROR_NOT_READY);
static_assert(portable_and_mapped == (CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP));
static_assert(attribute_capability_major == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
static_assert(attribute_capability_minor == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
static_assert(jit_error_log == CU_JIT_ERROR_LOG_BUFFER && jit_error_log_size == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES);
static_assert(std::ranges::equal(lasting_failures,
                                 std::array{CUDA_ERROR_ILLEGAL_ADDRESS, CUDA_ERROR_LAUNCH_TIMEOUT, CUDA_ERROR_ASSERT,
                                            CUDA_ERROR_HARDWARE_STACK_ERROR, CUDA_ERROR_ILLEGAL_INSTRUCTION,
                                            CUDA_ERROR_MISALIGNED_ADDRESS, CUDA_ERROR_INVALID_ADDRESS_SPACE,
                                            CUDA_ERROR_INVALID_PC, CUDA_ERROR_LAUNCH_FAILED}));

using TheirCall = CUDA_KERNEL_NODE_PARAMS_v1;
static_assert(sizeof(KernelCall) == sizeof(TheirCall));
static_assert(offsetof(KernelCall, grid) == offsetof(TheirCall, gridDimX));
static_assert(offsetof(KernelCall, block) == offsetof(TheirCall, blockDimX));
static_assert(offsetof(KernelCall, dynamic_shared_bytes) == offsetof(TheirCall, sharedMemBytes));
static_assert(offsetof(KernelCall, arguments) == offsetof(TheirCall, kernelParams));
static_assert(offsetof(KernelCall, extra) == offsetof(TheirCall, extra));

}  // namespace
}  // namespace accy::cuda
#endif
