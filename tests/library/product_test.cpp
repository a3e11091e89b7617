// The tiled product of targets in thread form: layouts, edges, tiles, parts, and the error of long sums.
#include "support/graph.hpp"

namespace accy::test {
namespace {

using Catch::Contains;

struct Product {
  int64_t count, rows, columns, terms;
  bool a_has_terms_first = false;
  bool b_has_terms_first = true;

  Shape a() const { return a_has_terms_first ? Shape{count, terms, rows} : Shape{count, rows, terms}; }
  Shape b() const { return b_has_terms_first ? Shape{count, terms, columns} : Shape{count, columns, terms}; }
  Contraction contraction() const { return {{0}, {0}, {a_has_terms_first ? 1 : 2}, {b_has_terms_first ? 1 : 2}}; }

  /// Its sums are exact in any order.
  Program program(DType dtype, DType result) const {
    Graph g;
    const Value left = g.whole_input(dtype, a());
    return g.finish({g.dot(left, g.whole_input(dtype, b()), contraction(), result)});
  }
};

bool has_threads(const Backend& backend) {
  return backend.name == "cuda" || backend.name == "hip" || backend.target == "thread";
}

std::string code_of(const Program& program, const Backend& backend, accy_stage stage = ACCY_STAGE_KERNEL) {
  return emit(host().read(program.text), stage, {backend.name, backend.target});
}

void check_product(const Backend& backend, const Program& program) {
  CHECK_THAT(code_of(program, backend, ACCY_STAGE_SCHEDULE), Contains("product_0"));
  check_agrees(backend, program);
}

TEST_CASE("a tiled product is right in any layout, at its edges and in parts") {
  EACH_BACKEND(backend);
  if (!has_threads(backend)) return;
  const auto [dtype, product] = GENERATE(table<DType, Product>({
      {DType::F32, {1, 64, 96, 48}},
      {DType::F32, {2, 37, 61, 63, true, false}},
      {DType::F32, {1, 3, 132, 700}},
      {DType::F64, {1, 66, 62, 70, false, false}},
      {DType::F64, {1, 33, 34, 259, true, true}},
      {DType::BF16, {1, 64, 72, 64}},
      {DType::BF16, {3, 41, 35, 67, true, false}},
      {DType::F16, {1, 36, 34, 222, true, true}},
      {DType::F16, {1, 40, 9, 776, false, false}},
  }));
  INFO(concat(dtype, " with ", product.rows, " rows"));
  check_product(backend, product.program(dtype, dtype));
}

TEST_CASE("a tiled product is right with wide tiles, and with sums in blocks") {
  EACH_BACKEND(backend);
  if (backend.name != "cuda") return;
  const char* setting = std::getenv("ACCY_TEST_FULL");
  const bool is_full = setting && std::string_view(setting) == "1";
  const auto [dtype, result, product] =
      GENERATE_COPY(take(is_full ? 7 : 1, table<DType, DType, Product>({
                                              {DType::BF16, DType::BF16, {8, 250, 248, 24}},
                                              {DType::F16, DType::F32, {128, 128, 128, 24, true, false}},
                                              {DType::F32, DType::F32, {128, 127, 124, 17}},
                                              {DType::F32, DType::F32, {128, 64, 128, 20, true, false}},
                                              {DType::F64, DType::F64, {128, 64, 63, 20}},
                                              {DType::F32, DType::F32, {512, 32, 31, 280}},
                                              {DType::BF16, DType::F32, {512, 32, 31, 280}},
                                          })));
  INFO(concat(dtype, " with ", product.rows, " rows"));
  check_product(backend, product.program(dtype, result));
}

TEST_CASE("a tiled product takes dimensions in any order, and keeps infinities out of its neighbours") {
  EACH_BACKEND(backend);
  if (!has_threads(backend)) return;
  const DType dtype = GENERATE(DType::F32, DType::BF16);
  Graph g;
  Array last_is_infinite = array(dtype, {7, 2, 70, 5}, std::vector<double>(4900, 1));
  store_bits(dtype, last_is_infinite.bytes.data(), 4899, float_bits(dtype, INFINITY));
  const Value a = g.input(last_is_infinite);
  const Value b = g.with(Code::Add, g.whole_input(dtype, {5, 9, 2, 7, 7}), 9);
  check_product(backend, g.finish({g.dot(a, b, {{1}, {2}, {0, 3}, {3, 0}}, dtype)}));
}

TEST_CASE("a long sum of products stays within 1e-5") {
  EACH_BACKEND(backend);
  if (backend.name != "cuda") return;
  const DType dtype = GENERATE(DType::F32, DType::F16);
  const Product product{1, 1, 32, 9000};
  Graph g;
  const auto filled = [&](const Shape& shape, double value) {
    return g.input(array(dtype, shape, std::vector<double>(accy::product(shape), value)));
  };
  const Value a = filled(product.a(), 0.7);
  const Program program = g.finish({g.dot(a, filled(product.b(), 0.1), product.contraction(), DType::F32)});
  const double sum = program.inputs[0].number(0) * program.inputs[1].number(0) * 9000;
  CHECK(run(backend, program.text, program.inputs)[0].number(31) == Approx(sum).epsilon(1e-5));
}

TEST_CASE("products of narrow floats use matrix instructions where the target has them") {
  EACH_BACKEND(backend);
  if (backend.name != "cuda") return;
  const Product product{1, 64, 96, 48};
  const Program narrow = product.program(DType::BF16, DType::F32);
  CHECK_THAT(code_of(narrow, {"cuda", "sm_80"}, ACCY_STAGE_TARGET),
             Contains("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32"));
  CHECK_THAT(code_of(product.program(DType::F32, DType::F32), {"cuda", "sm_80"}), !Contains("multiply_accumulate"));
  CHECK_THAT(code_of(narrow, {"cuda", "sm_75"}), !Contains("multiply_accumulate"));
  check_product({"cuda", "sm_75"}, narrow);

  const std::string kernels = code_of(narrow, {"cuda", "sm_80"});
  std::vector<Backend> others{{"cuda", "sm_75"}};
  for (const Backend& other : all_backends())
    if (other.name == "hip" || other.name == "cpu") others.push_back(other);
  for (const Backend& lacking : others)
    CHECK(error_of([&] { emit(host().read(kernels), ACCY_STAGE_TARGET, {lacking.name, lacking.target}); }).code ==
          ACCY_ERROR_UNSUPPORTED);
}

}  // namespace
}  // namespace accy::test
