// Modules of routines: pipelines, IR text, the cache and files, nodes of tensor programs, and plugins' operations.
#include <accy/dialect.hpp>
#include <accy/kernel/node.hpp>
#include <accy/publication.hpp>

#include "fixture.hpp"
#include "support/temporary_folder.hpp"

namespace accy::test {
namespace {

using Floats = std::vector<float>;

auto define_saxpy(Module module) {
  return define(module, "saxpy", {64},
                [](Kernel& k, Float a, In<float> x, Out<float> y) {
                  const Int i = k.global_index();
                  k.when(i < x.size(), [&] { y[i] = a * x[i] + y[i]; });
                },
                {"a", "x", "y"});
}

/// "fourth" squares twice, and "offset" calls it.
void define_powers(Module module) {
  const auto square = define(module, "square", {32}, [](Kernel& k, Int n, In<float> x, Out<float> y) {
    const Int i = k.global_index();
    k.when(i < n, [&] { y[i] = x[i] * x[i]; });
  });
  const auto fourth = define_pipeline(module, "fourth", [&](Pipeline& p, In<float> x, Out<float> y) {
    const Size n = p.size(x, y);
    const Out<float> once = p.temporary<float>(n);
    p.launch_over(n, square, n, x, once);
    p.launch_over(n, square, n, once, y);
  });
  define_pipeline(module, "offset", [&](Pipeline& p, Float a, In<float> x, Out<float> y) {
    p.require_at_most(p.size(x), 100, "x is too long");
    p.call(fourth, x, y);
    const auto saxpy = define_saxpy(module);
    p.launch_over(p.size(x), saxpy, a, x, y);
    p.launch({2}, saxpy, 0.5, x, y);
  });
}

void check_powers(const Backend& backend, const Executable& executable, int n = 70) {
  const Buffer x = upload(backend, tabulate<float>(n, [](int i) { return i % 9; }));
  const Buffer y = zeros<float>(backend, n);
  Routine(executable, "offset").run({3.0F, reads(x), writes(y)});
  CHECK(elements_of<float>(y) ==
        tabulate<float>(n, [](int i) { return (i % 9) * (i % 9) * (i % 9) * (i % 9) + 3.5 * (i % 9); }));
}

constexpr std::string_view triangle = R"("kernel.func"() ({
^bb0(%out: memref<?xi32>):
  %zero = "accy.constant"() {value = 0 : i32} : () -> i32
  %one = "accy.constant"() {value = 1 : i32} : () -> i32
  %t = "kernel.position"() {kind = "thread", dimension = 0 : i64} : () -> i32
  %sum = "kernel.variable"(%t) : (i32) -> memref<1xi32>
  "kernel.for"(%zero, %t, %one) ({
  ^bb0(%i: i32):
    %old = "kernel.get"(%sum) : (memref<1xi32>) -> i32
    %new = "accy.add"(%old, %i) : (i32, i32) -> i32
    "kernel.set"(%new, %sum) : (i32, memref<1xi32>) -> ()
    "core.yield"() : () -> ()
  }) : (i32, i32, i32) -> ()
  %total = "kernel.get"(%sum) : (memref<1xi32>) -> i32
  "kernel.store"(%total, %out, %t) : (i32, memref<?xi32>, i32) -> ()
  "core.yield"() : () -> ()
}) {name = "triangle", authored = array<i64: 5, 1, 1>, threads = 5 : i64, lanes = 1 : i64,
    writes = array<i64: 0>} : () -> ()
)";

constexpr std::string_view triangle_node = R"(
"core.func"() ({
  %y = "accy.launch"() {kernel = "triangle", blocks = array<i64: 1, 1, 1>} : () -> tensor<7xi32>
  "core.yield"(%y) : (tensor<7xi32>) -> ()
}) {name = "main"} : () -> ()
)";

std::string replaced(std::string_view original, std::string_view from, std::string_view to) {
  std::string text(original);
  return text.replace(text.find(from), from.size(), to);
}

/// Adds a main of one f32 tensor of this size and one of rank 0.
void define_main(Module module, int64_t size, Callback<std::vector<Value>(const Builder&, Value, Value)> build) {
  const Block body = module.block({module.tensor(DType::F32, {size}), module.tensor(DType::F32, {})});
  const Builder at(body);
  at.yield(build(at, body.argument(0), body.argument(1)));
  Builder(module.body()).create(Code::Func, {}, {}, {named("name", module.string("main"))}, {body});
}

std::vector<Buffer> run_main(const Backend& backend, Module module, const Floats& x, float a) {
  std::vector<Buffer> inputs;
  inputs.push_back(upload(backend, x));
  inputs.push_back(Buffer::upload(device_of(backend), make_array(DType::F32, {}, &a)));
  return compile(backend, module).run(inputs);
}

// ---- A plugin that brings kernels ----

Type like_operand(Module /*module*/, Values operands, Attributes /*attributes*/) { return operands[0].type(); }

/// In a kernel: the number of the thread at the other end of the block.
Value mirror(const Builder& at, Op op) {
  Op outer = op;
  while (outer.code() != Code::Kernel) outer = outer.parent().parent();
  Site site{Builder(outer.block()), {}};
  site.at.cursor = at.cursor;
  const Kernel k(site, {outer.integer("threads")});
  const Out<float> shared = k.shared<float>(k.shape.x);
  shared[k.thread_index()] = Float(site, op.operand(0));
  k.barrier();
  return shared[k.shape.x - 1 - k.thread_index()].value;
}

/// On a tensor: each run of four backwards.
Value flip(const Builder& at, Op op) {
  const auto kernel = define(at, "flip", {4}, [](Kernel& k, In<float> x, Out<float> y) {
    const Value own = x[k.global_index()].value;
    y[k.global_index()] = Float(k.site, k.site.at.create("fours.mirror", {own}, {own.type()}).result());
  });
  return call(at, {op.result().type().size() / 4}, kernel, op.operand(0), op.result().type())[0];
}

void load_fours(Registrar& registrar) {
  add_dialect(registrar, "fours", 1,
              {{.name = "fours.mirror", .traits = ACCY_OP_WRITES, .infer = like_operand, .decompose = mirror},
               {.name = "fours.flip", .infer = like_operand, .decompose = flip}});
}

}  // namespace

TEST_CASE("pipelines launch kernels and call each other") {
  EACH_BACKEND(backend);
  const Executable executable = compile_routines(backend, [](Module module) { define_powers(module); });
  for (const int n : {0, 1, 70}) check_powers(backend, executable, n);
  check_fails([&] { check_powers(backend, executable, 101); }, {"x is too long"});
}

TEST_CASE("a module's text, cache entry and file all run") {
  EACH_BACKEND(backend);
  const auto make = [] {
    OwnedModule module(host().raw());
    define_powers(module);
    return module;
  };
  check_powers(backend, compile(backend, host().read(make().text())));

  const TemporaryFolder folder;
  const std::string path = folder.path;
  const accy_cache_options cache{sizeof cache, c_string(path)};
  CompileOptions options = options_of(backend);
  options.cache = &cache;
  const Publication first(make(), options, {&device_of(backend)});
  const Publication second(make(), options, {&device_of(backend)});
  CHECK(second.stage(ACCY_STAGE_TARGET)->outcome == ACCY_OUTCOME_CACHED);
  check_powers(backend, second.load(device_of(backend)));
  check_powers(backend, open_executable(device_of(backend), first.save()).executable);
}

TEST_CASE("a kernel that has moved is reported at its new line, also with a cache") {
  const Backend backend{"interp", "thread"};
  const TemporaryFolder folder;
  const std::string path = folder.path;
  const accy_cache_options cache{sizeof cache, c_string(path)};
  CompileOptions options = options_of(backend);
  options.cache = &cache;
  const std::string_view text = triangle;
  const auto store_line = 1 + std::ranges::count(text.substr(0, text.find("kernel.store")), '\n');
  for (const int moved : {0, 100}) {
    const OwnedModule module = host().read(concat(std::string(moved, '\n'), text), "triangle.mlir");
    const Executable executable(device_of(backend), module, options);
    check_fails([&] { Routine(executable, "triangle").launch({1}, {writes(zeros<int32_t>(backend, 4))}); },
                {concat("triangle.mlir:", store_line + moved, ")")});
  }
}

TEST_CASE("one module is compiled for one backend after another") {
  const OwnedModule module(host().raw());
  define_powers(module);
  const std::string written = module.text();
  for (const Backend& backend : kernel_backends()) {
    check_powers(backend, compile(backend, module));
    check_powers(backend, Publication(module, options_of(backend), {&device_of(backend)}).load(device_of(backend)));
  }
  CHECK(module.text() == written);
}

TEST_CASE("calls that would inline without bound are refused") {
  const auto doubling = [](Module module) {
    auto last = define_pipeline(module, "p0", [](Pipeline& p, In<float> x, Out<float> y) { p.copy(x, y); });
    for (int i = 1; i < 64; ++i)
      last = define_pipeline(module, concat('p', i), [&](Pipeline& p, In<float> x, Out<float> y) {
        p.call(last, x, y);
        p.call(last, x, y);
      });
  };
  check_fails([&] { compile_routines(oracle, doubling); }, {"once its calls are inlined"});
}

TEST_CASE("a kernel written as IR text") {
  EACH_BACKEND(backend);
  const Executable executable = compile(backend, host().read(triangle, "triangle.mlir"));
  const Buffer out = zeros<int32_t>(backend, 5);
  Routine(executable, "triangle").launch({1}, {writes(out)});
  CHECK(elements_of<int32_t>(out) == Numbers{0, 1, 3, 6, 10});
  if (backend.name == "interp")
    check_fails([&] { Routine(executable, "triangle").launch({1}, {writes(zeros<int32_t>(backend, 4))}); },
                {"element 4", "(triangle.mlir:15)"});
  check_equal(run(backend, concat(triangle, triangle_node), {}), {array(DType::I32, {7}, {0, 1, 3, 6, 10, 0, 0})});
}

TEST_CASE("faults in a kernel's text are named") {
  const std::string text = concat(triangle, triangle_node);
  const std::array<std::string_view, 3> faults[] = {
      {"writes = array<i64: 0>", "writes = array<i64>", "`writes` does not list argument 0"},
      {"%out, %t) : (i32, memref<?", "%sum, %t) : (i32, memref<1", "a variable is only for kernel.get and kernel.set"},
      {"(%sum) : (memref<1", "(%out) : (memref<?", "needs the result of a kernel.variable"},
      {"\"thread\"", "\"warp\"", R"(kind must be one of "thread", "block", "blocks", not "warp")"},
      {"dimension = 0", "dimension = 3", "dimension must be at most 2"},
      {"threads = 5", "threads = 6", "threads must be the product"},
      {"authored = array<i64: 5, 1, 1>,", "", "only in a kernel that has the attribute 'authored'"},
      {"lanes = 1", R"(parameters = ["a", "b"], lanes = 1)", "2 names for 1 parameters"},
      {"kernel = \"triangle\"", "kernel = \"square\"", "no authored kernel 'square'"},
      {"kernel = \"triangle\"", "sizes = array<i64: 99>, kernel = \"triangle\"", "do not suit the kernel"},
      {"array<i64: 1, 1, 1>", "array<i64: 1, -1, 1>", "cannot have [1, -1, 1] blocks"},
  };
  for (const auto& [from, to, message] : faults)
    check_fails([text = replaced(text, from, to)] { run(oracle, text, {}); }, {std::string(message)});
  check_fails([] { host().read(concat(triangle, triangle)); }, {"there is already", "'triangle'"});
}

TEST_CASE("a kernel is a node of a tensor program") {
  EACH_BACKEND(backend);
  const int n = GENERATE(0, 100);
  const OwnedModule module(host().raw());
  const auto saxpy = define_saxpy(module);
  define_main(module, n, [&](const Builder& at, Value x, Value a) -> std::vector<Value> {
    const Value doubled = at.apply(Code::Neg, {at.apply(Code::Add, {x, x})});
    const Value first = call(at, {2}, saxpy, a, x, doubled)[0];
    // One block leaves the rest of its result as zeros, and a tensor may be both read and the start of a result.
    const Value partial = call(at, {1}, saxpy, 10, first, x.type())[0];
    const Value twice = call(at, {2}, saxpy, 1, partial, partial)[0];
    return {at.apply(Code::Add, {twice, doubled}), first, call(at, {0}, saxpy, a, x, x)[0]};
  });
  const Floats x = tabulate<float>(n, [](int i) { return i; });
  const std::vector<Buffer> results = run_main(backend, module, x, 5);
  CHECK(elements_of<float>(results[0]) == tabulate<float>(n, [](int i) { return (i < 64 ? 60 * i : 0) - 2 * i; }));
  CHECK(elements_of<float>(results[1]) == tabulate<float>(n, [](int i) { return 3 * i; }));
  CHECK(elements_of<float>(results[2]) == x);
}

TEST_CASE("a node's neighbours fuse, and its tensors are checked") {
  const auto program = [](DType result) {
    OwnedModule module(host().raw());
    const auto saxpy = define_saxpy(module);
    define_main(module, 100, [&](const Builder& at, Value x, Value a) {
      const auto twice = [&](Value v) { return at.apply(Code::Exp, {at.apply(Code::Neg, {v})}); };
      const Value start = at.convert(x, result);
      return std::vector{twice(call(at, {2}, saxpy, a, twice(x), start)[0])};
    });
    return module;
  };
  const std::string text = emit(program(DType::F32), ACCY_STAGE_SCHEDULE, {"interp", "thread"});
  int fusions = 0;
  for (size_t at = 0; (at = text.find("\"accy.fusion\"", at + 1)) != std::string::npos;) ++fusions;
  CHECK(fusions == 2);
  check_fails([&] { compile(oracle, program(DType::F64)); },
              {"the parameter 'y' of the kernel 'saxpy' is memref<?xf32>, and is given tensor<100xf64>"});
}

TEST_CASE("StableHLO's custom_call reaches a kernel of its module, also in a loop") {
  EACH_BACKEND(backend);
  const OwnedModule module = host().read(R"(
    func.func @main(%x: tensor<100xf32>, %a: tensor<f32>) -> (tensor<100xf32>, tensor<100xf32>) {
      %zero = stablehlo.constant dense<0.0> : tensor<f32>
      %one = stablehlo.constant dense<1.0> : tensor<f32>
      %part = stablehlo.custom_call @saxpy(%a, %x) {api_version = 4 : i32, backend_config = {blocks = 1 : i64}}
        : (tensor<f32>, tensor<100xf32>) -> tensor<100xf32>
      %sum:2 = stablehlo.while(%i = %zero, %y = %x) : tensor<f32>, tensor<100xf32>
      cond {
        %more = stablehlo.compare LT, %i, %a : (tensor<f32>, tensor<f32>) -> tensor<i1>
        stablehlo.return %more : tensor<i1>
      } do {
        %next = stablehlo.add %i, %one : tensor<f32>
        %z = stablehlo.custom_call @saxpy(%next, %x, %y) {output_operand_aliases = [
          #stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 2, operand_tuple_indices = []>]}
          : (tensor<f32>, tensor<100xf32>, tensor<100xf32>) -> tensor<100xf32>
        stablehlo.return %next, %z : tensor<f32>, tensor<100xf32>
      }
      return %part, %sum#1 : tensor<100xf32>, tensor<100xf32>
    })");
  define_saxpy(module);
  const std::vector<Buffer> results = run_main(backend, module, tabulate<float>(100, [](int i) { return i; }), 4);
  CHECK(elements_of<float>(results[0]) == tabulate<float>(100, [](int i) { return i < 64 ? 4 * i : 0; }));
  CHECK(elements_of<float>(results[1]) == tabulate<float>(100, [](int i) { return 11 * i; }));
}

TEST_CASE("a plugin's operation becomes its own kernel, whose operations decompose too") {
  EACH_KERNEL_BACKEND(backend);
  [[maybe_unused]] static const bool once = (host().add_plugin(describe_plugin<load_fours>("fours", "1", "")), true);
  const std::string_view program = R"(func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
    %y = stablehlo.custom_call @fours.flip(%x) : (tensor<8xf32>) -> tensor<8xf32>
    return %y : tensor<8xf32>
  })";
  const Arrays x{array(DType::F32, {8}, {0, 1, 2, 3, 4, 5, 6, 7})};
  check_fails([&] { run(oracle, program, x); }, {"only on its targets 'thread' and 'vector'"});
  if (backend.name == oracle.name && backend.target.empty()) return;
  check_equal(run(backend, program, x), {array(DType::F32, {8}, {3, 2, 1, 0, 7, 6, 5, 4})});
}

}  // namespace accy::test
