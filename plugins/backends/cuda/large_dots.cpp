// Turns large dots into calls of cuBLASLt, where that is usable. All others become generated kernels.
#include "large_dots.hpp"

#include <accy/builder.hpp>
#include <accy/handler.hpp>
#include <algorithm>

#include "architecture.hpp"
#include "cublas.hpp"
#include "matrices/matrices.hpp"

namespace accy::cuda {
namespace {

/// A smaller or thinner product gains more from fusing with its neighbours.
constexpr double fewest_products = 1 << 24;
constexpr int64_t shortest_side = 32;
constexpr int64_t longest_batch = 65535;

bool suits(Op dot, const Architecture& architecture) {
  const Factor a(dot, 0);
  return (dot.operand(0).dtype() != DType::BF16 || architecture.has_bf16_conversion()) &&
         std::max({a.width(), Factor(dot, 1).width(), a.terms()}) <= INT32_MAX && a.count() <= longest_batch;
}

/// Narrow floats are summed into f32 results, since the library might round their partial sums.
void replace_by_call(Op dot, bool may_use_tf32) {
  const Builder builder(dot);
  const Factor a(dot, 0);
  const Factor b(dot, 1);
  const accy_named_attribute flags[] = {named("transpose_a", builder.boolean(a.has_terms_first())),
                                        named("transpose_b", builder.boolean(!b.has_terms_first())),
                                        named("tf32", builder.boolean(may_use_tf32))};
  const Type result = dot.result().type();
  const Op call =
      builder.create(ACCY_OP_CALL, {a.matrices(builder), b.matrices(builder)},
                     {builder.tensor(sum_type(result.dtype()), {a.count(), a.width(), b.width()})},
                     {named("name", builder.string(matmul_handler)),
                      named("attributes", builder.attribute(ACCY_ATTRIBUTE_DICTIONARY, {}, flags, std::size(flags)))});
  dot.replace_with({builder.convert(builder.reshape(call.result(), result.shape()), result.dtype())});
}

accy_error* run(void* cublas, const accy_pass_context* context, uint32_t* changed) {
  return guard([&] {
    const Architecture* architecture = architecture_of(*context->target);
    if (!architecture) return;
    for (const Op dot : float_dots(Module(context->module).main().block(), fewest_products, shortest_side)) {
      if (!suits(dot, *architecture)) continue;
      if (!static_cast<Cublas*>(cublas)->is_usable()) return;
      replace_by_call(dot, context->precision == ACCY_PRECISION_FAST && dot.operand(0).dtype() == DType::F32 &&
                               architecture->has_tensor_cores() && !dot.find("exact_factors"));
      *changed = 1;
    }
  });
}

}  // namespace

void provide_large_dots(Registrar& registrar) {
  static constexpr accy_string before[] = {ACCY_STRING("accy-product"), ACCY_STRING("accy-fuse")};
  auto& cublas = registrar.keep<Cublas>();
  registrar.provide(ACCY_HANDLER_INTERFACE, cublas.handler());
  registrar.provide(ACCY_PASS_INTERFACE, accy_pass_def{.size = sizeof(accy_pass_def),
                                                       .version = 1,
                                                       .name = ACCY_STRING("accy-cublas"),
                                                       .summary = ACCY_STRING("Hands large dots to cuBLASLt."),
                                                       .stage = ACCY_STAGE_SCHEDULE,
                                                       .before = before,
                                                       .before_count = std::size(before),
                                                       .data = &cublas,
                                                       .run = run});
}

}  // namespace accy::cuda
