// Where HIP's headers are installed, the plugin's declarations are compared with them, at compile time.
#if __has_include(<hip/hiprtc.h>)
#include "backends/hip/runtime.hpp"
#include "support/signatures.hpp"

#define __HIP_PLATFORM_AMD__
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>

namespace accy::hip {
namespace {

template <gpu::Fail* Report, class... Ours, class Result, class... Theirs>
constexpr bool matches(gpu::Function<Report, Ours...>, Result (*)(Theirs...)) {
  return test::alike<Status, Result>() && (test::alike<Ours, Theirs>() && ...);
}

// Templates overload these two.
constexpr hipError_t (*plain_malloc)(void**, size_t) = hipMalloc;
constexpr hipError_t (*plain_host_malloc)(void**, size_t, unsigned) = hipHostMalloc;
#define hipMalloc *plain_malloc
#define hipHostMalloc *plain_host_malloc

#define ACCY_ROW(member, symbol, ...) \
  static_assert(matches(gpu::Function<fail, __VA_ARGS__>(), decltype (&symbol)()), #member);
ACCY_HIP_FUNCTIONS(ACCY_ROW)
ACCY_HIPRTC_FUNCTIONS(ACCY_ROW)
#undef ACCY_ROW

static_assert(gpu::success == hipSuccess && gpu::success == HIPRTC_SUCCESS);
static_assert(gpu::out_of_memory == hipErrorOutOfMemory && gpu::not_ready == hipErrorNotReady);
static_assert(no_device == hipErrorNoDevice);
static_assert(portable_mapped_coherent == (hipHostMallocPortable | hipHostMallocMapped | hipHostMallocCoherent));
static_assert(copy_to_device == hipMemcpyHostToDevice && copy_to_host == hipMemcpyDeviceToHost);
static_assert(copy_on_device == hipMemcpyDeviceToDevice);
static_assert(hipStreamDefault == 0 && hipEventDefault == 0);

#define ACCY_TEXT(...) #__VA_ARGS__
#define ACCY_EXPANSION(macro) std::string_view(ACCY_TEXT(macro))
static_assert(ACCY_EXPANSION(HIP_LAUNCH_PARAM_BUFFER_POINTER) == "((void*)0x01)" && launch_buffer == 1);
static_assert(ACCY_EXPANSION(HIP_LAUNCH_PARAM_BUFFER_SIZE) == "((void*)0x02)" && launch_buffer_size == 2);
static_assert(ACCY_EXPANSION(HIP_LAUNCH_PARAM_END) == "((void*)0x03)" && launch_end == 3);

constexpr PropertiesLayout properties = HIP_VERSION_MAJOR == 5 ? properties_in_5 : properties_from_6;
static_assert(ACCY_EXPANSION(hipGetDeviceProperties) == properties.symbol);
static_assert(sizeof(hipDeviceProp_t) == properties.size);
static_assert(offsetof(hipDeviceProp_t, gcnArchName) == properties.name_offset);

}  // namespace
}  // namespace accy::hip
#endif
