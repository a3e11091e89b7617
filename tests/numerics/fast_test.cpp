// What --precision fast changes, and what it leaves alone.
#include <cmath>

#include "support/graph.hpp"

namespace accy::test {
namespace {

Arrays run_fast(const Backend& backend, const Program& program) {
  const Device device(host(), backend.name);
  const Executable executable(device, host().read(program.text), {backend.name, backend.target, ACCY_PRECISION_FAST});
  std::vector<Buffer> inputs;
  for (const Array& input : program.inputs)
    inputs.push_back(Buffer::upload(device, make_array(input.dtype, input.shape, input.bytes.data())));
  Arrays results;
  for (const Buffer& result : executable.run(inputs)) results.push_back(download(result));
  return results;
}

TEST_CASE("fast precision fuses a product with its sum, where the target has FMA") {
  EACH_BACKEND(backend);
  const DType dtype = GENERATE(DType::F32, DType::F64);
  const double step = std::ldexp(1, dtype == DType::F32 ? -13 : -28);
  Graph g;
  Results results;
  for (const auto& [code, addend, product_first] :
       {std::tuple(Code::Add, -1.0, true), {Code::Add, -1.0, false}, {Code::Sub, 1.0, true}, {Code::Sub, 1.0, false}}) {
    const Value above = g.input(dtype, {1}, {1 + step});
    const Value product = g.apply(Code::Mul, {above, g.input(dtype, {1}, {1 - step})});
    const Value other = g.input(dtype, {1}, {addend});
    results.push_back(g.apply(code, {product_first ? product : other, product_first ? other : product}));
  }
  const Program program = g.finish(results);
  const bool has_fma = backend.name == "cpu" ? __builtin_cpu_supports("fma") != 0
                                             : backend.name != "interp" || backend.target == "thread";
  const double lost = has_fma ? step * step : 0;
  const Arrays fast = run_fast(backend, program);
  for (size_t i = 0; i < 4; ++i) CHECK(fast[i].number(0) == (i < 3 ? -lost : lost));
  for (const Array& exact : run(backend, program.text, program.inputs)) CHECK(exact.number(0) == 0);
}

TEST_CASE("fast precision keeps functions near, and remainders and whole quotients exact") {
  EACH_BACKEND(backend);
  Graph g;
  const Value x = g.random_input(DType::F32, {500}, 0.01, 80);
  const Value y = g.random_input(DType::F32, {500}, 0.01, 3);
  const Value multiples = g.with(Code::Mul, g.whole_input(DType::F32, {500}), 3);
  Results results{g.apply(Code::Rem, {x, y}),
                  g.apply(Code::Rem, {g.with(Code::Mul, x, 1e20), g.with(Code::Mul, y, 1e-39)}),
                  g.apply(Code::Floor, {g.with(Code::Div, multiples, 3)}), g.apply(Code::Div, {x, y})};
  for (const Code code : {Code::Exp, Code::Rsqrt, Code::Sqrt, Code::Tanh, Code::Logistic, Code::Log, Code::Erf})
    results.push_back(g.apply(code, {x}));
  const Program program = g.finish(results);
  const Arrays fast = run_fast(backend, program);
  const Arrays right = run(oracle, program.text, program.inputs);
  for (size_t i = 0; i < fast.size(); ++i) {
    double worst = 0;
    for (size_t j = 0; j < 500; ++j)
      if (fast[i].number(j) != right[i].number(j))
        worst = std::max(worst, std::abs(fast[i].number(j) / right[i].number(j) - 1));
    INFO("result " << i);
    CHECK(worst <= (i < 3 ? 0 : i == 4 ? 1e-5 : 1e-6));
  }
  if (backend.name != "cuda") return;
  const std::string ptx = emit(host().read(program.text), ACCY_STAGE_TARGET, {"cuda", "", ACCY_PRECISION_FAST});
  for (const char* instruction : {"div.full", " sqrt.approx", "rsqrt.approx", "ex2.approx"})
    CHECK_THAT(ptx, Catch::Contains(instruction));
}

}  // namespace
}  // namespace accy::test
