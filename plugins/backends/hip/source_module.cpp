// Prints what a module's kernels share, and the head of each. The source includes nothing.
#include "source_module.hpp"

#include <algorithm>

#include "source_expression.hpp"
#include "source_kernel.hpp"

namespace accy::hip {
namespace {

constexpr std::string_view types = R"(typedef signed char i8;
typedef short i16;
typedef int i32;
typedef long long i64;
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef float f32;
typedef double f64;
)";

// Before LLVM 18, __builtin_sqrt and __builtin_sqrtf are the hardware's approximations, whatever the options say.
constexpr std::string_view functions = R"(
extern "C" __attribute__((device, const)) f64 __ocml_sqrt_f64(f64);

// The instruction is within 1 ULP and flushes subnormals. The residuals of its neighbours show the nearest root.
static __attribute__((device, always_inline)) f32 sqrt_f32(f32 x) {
  const bool is_tiny = x < 0x1p-96f;
  const f32 scaled = is_tiny ? x * 0x1p32f : x;
  const f32 guess = __builtin_amdgcn_sqrtf(scaled);
  const f32 below = __builtin_bit_cast(f32, __builtin_bit_cast(u32, guess) - 1u);
  const f32 above = __builtin_bit_cast(f32, __builtin_bit_cast(u32, guess) + 1u);
  const f32 lowered = __builtin_fmaf(-below, guess, scaled) <= 0.0f ? below : guess;
  const f32 root = __builtin_fmaf(-above, guess, scaled) > 0.0f ? above : lowered;
  return is_tiny ? root * 0x1p-16f : root;
}

// The empty statement keeps the compiler from doing the arithmetic before it in f16, where division is approximate.
static __attribute__((device, always_inline)) u16 to_f16(f32 x) {
  __asm__("" : "+v"(x));
  return __builtin_bit_cast(u16, (_Float16)x);
}
)";

std::string vector_types() {
  std::string text;
  for (const DTypeInfo& type : dtypes) {
    if (type.kind == 'b' || is_narrow_float(type.dtype)) continue;
    for (const int lanes : {2, 4, 8, 16})
      if (lanes * type.bytes <= static_cast<int>(max_access_bytes))
        text += concat("typedef ", type_name(type.dtype), ' ', type_name(type.dtype, lanes),
                       " __attribute__((ext_vector_type(", lanes, ")));\n");
  }
  return text;
}

bool is_word(std::string_view name) {
  return std::ranges::all_of(name, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  });
}

std::string print_kernel(Op kernel, const Architecture& architecture) {
  // It is the only text of the user's that reaches the source.
  const std::string_view name = kernel.attribute("name").text();
  if (!is_word(name)) kernel.fail("its name must be a C identifier");
  const int64_t threads = kernel.integer("threads");
  if (threads > max_threads)
    kernel.fail(concat("has ", threads, " threads, and a HIP block has at most ", max_threads), ACCY_ERROR_LIMIT);
  // Knowing the block's size, the compiler may use all the registers that such a block can have.
  return concat("\nextern \"C\" __attribute__((global, amdgpu_flat_work_group_size(", threads, ", ", threads,
                ")))\nvoid ", kernel_symbol(name), print_parameters_and_body(kernel, architecture));
}

}  // namespace

std::string print_module(Module module, const Architecture& architecture) {
  // The namespace hides any names that HIP's own header may have declared.
  std::string text = concat("// For ", architecture.name, ", with -ffp-contract=off.\nnamespace accy {\n\n", types,
                            vector_types(), functions);
  for (const Op op : module.body())
    if (op.code() == Code::Kernel) text += print_kernel(op, architecture);
  return text + "\n}\n";
}

// The prefix keeps clear of keywords, macros and the functions above.
std::string kernel_symbol(std::string_view kernel_name) { return concat("accy_", kernel_name); }

}  // namespace accy::hip
