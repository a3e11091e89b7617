// What fuses into how many kernels, and that each schedule gives the oracle's results.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "support/graph.hpp"

namespace accy::test {
namespace {

constexpr DType f32 = DType::F32;

/// A program, with how many launches and buffers besides its results it may take in vector form.
struct Case {
  const char* name;
  int launches;
  int temporaries;
  std::function<Results(Graph&)> build;
};

Value spread(const Graph& g, Value x, Value like, Ints dimensions) { return g.broadcast(x, like.shape(), dimensions); }

/// Has the structure of a softmax or a norm, in exact arithmetic.
Value normalise(Graph& g, Value x, Ints reduced, Ints kept) {
  const Value shifted = g.apply(Code::Sub, {x, spread(g, g.reduce(Code::Max, x, reduced), x, kept)});
  Value costly = shifted;
  for (int i = 0; i < 4; ++i) costly = g.apply(Code::Max, {g.with(Code::Add, costly, 1), shifted});
  return g.apply(Code::Div, {costly, spread(g, g.with(Code::Add, g.reduce(Code::Add, costly, reduced), 0.5), x, kept)});
}

Value pair_sum(Graph& g, int64_t count) {
  const Value points = g.whole_input(f32, {count, 3});
  const Shape shape{count, count, 3};
  const Value delta = g.apply(Code::Sub, {g.broadcast(points, shape, {1, 2}), g.broadcast(points, shape, {0, 2})});
  const Value weight =
      g.apply(Code::Floor, {g.apply(Code::Sqrt, {g.reduce(Code::Add, g.apply(Code::Mul, {delta, delta}), {2})})});
  return g.reduce(Code::Add, g.apply(Code::Mul, {delta, g.broadcast(weight, shape, {0, 1})}), {1});
}

const std::vector<Case>& cases() {
  static const std::vector<Case> all{
      {"several results from one loop", 1, 0,
       [](Graph& g) {
         const Value x = g.whole_input(f32, {70001});
         const Value m = g.apply(Code::Mul, {x, g.whole_input(f32, {70001})});
         return Results{m, g.apply(Code::Neg, {x}), g.apply(Code::Sub, {m, x})};
       }},
      {"several results from the same strided reads", 1, 0,
       [](Graph& g) {
         const Value x = g.whole_input(f32, {600, 600});
         const Value a = g.slice(x, {0, 0}, x.shape(), {2, 2});
         const Value b = g.slice(x, {1, 1}, x.shape(), {2, 2});
         return Results{g.apply(Code::Add, {a, b}), g.apply(Code::Sub, {a, b})};
       }},
      {"through a broadcast, a transpose, a slice and a reshape", 1, 0,
       [](Graph& g) {
         const Value x = g.with(Code::Mul, g.whole_input(f32, {30, 40, 50}), 3);
         const Value moved =
             g.reshape(g.slice(g.transpose(x, {1, 0, 2}), {2, 0, 1}, {38, 30, 49}, {3, 1, 1}), {90, 192});
         return Results{g.apply(Code::Add, {moved, spread(g, g.whole_input(f32, {192}), moved, {1})})};
       }},
      {"a chain of row reductions", 1, 0,
       [](Graph& g) { return Results{normalise(g, g.whole_input(f32, {300, 333}), {1}, {0})}; }},
      {"a chain over short rows", 1, 0,
       [](Graph& g) { return Results{normalise(g, g.whole_input(f32, {5003, 10}), {1}, {0})}; }},
      {"a chain over rows too long for scratch memory", 1, 1,
       [](Graph& g) { return Results{normalise(g, g.whole_input(f32, {16, 30000}), {1}, {0})}; }},
      {"a chain over columns, which rows cannot follow", 4, 3,
       [](Graph& g) { return Results{normalise(g, g.whole_input(f32, {24, 2100}), {0}, {1})}; }},
      {"a chain over groups that a reshape makes", 1, 0,
       [](Graph& g) {
         const Value x = g.whole_input(f32, {4, 24, 700});
         const Value y = g.reshape(normalise(g, g.reshape(x, {4, 8, 2100}), {2}, {0, 1}), x.shape());
         return Results{g.apply(Code::Mul, {y, spread(g, g.whole_input(f32, {24}), y, {1})})};
       }},
      {"sibling reductions of columns", 2, 2,
       [](Graph& g) {
         const Value x = g.whole_input(f32, {4096, 72});
         return Results{g.reduce(Code::Add, x, {0}), g.reduce(Code::Max, x, {0})};
       }},
      {"a total whose length no chunk divides", 2, 2,
       [](Graph& g) { return Results{g.reduce(Code::Add, g.whole_input(f32, {262147}), {0})}; }},
      {"a split search", 2, 2, [](Graph& g) { return g.arg_max(g.whole_input(f32, {2, 1 << 17}), 1); }},
      {"all pairs, with nothing materialised", 1, 0, [](Graph& g) { return Results{pair_sum(g, 203)}; }},
      {"a tiled transpose", 1, 0,
       [](Graph& g) {
         return Results{
             g.apply(Code::Add, {g.whole_input(f32, {131, 261}), g.transpose(g.whole_input(f32, {261, 131}), {1, 0})})};
       }},
      {"a batched transpose of two types", 1, 0,
       [](Graph& g) {
         const Value narrow = g.convert(g.whole_input(DType::I8, {3, 70, 45}), DType::F64);
         return Results{g.transpose(g.apply(Code::Add, {narrow, g.whole_input(DType::F64, {3, 70, 45})}), {0, 2, 1})};
       }},
      {"a padded stencil", 1, 0,
       [](Graph& g) {
         const Value wide = g.pad(g.whole_input(f32, {100, 301}), g.number(f32, 2), {1, 1}, {1, 1}, {0, 0});
         return Results{g.apply(
             Code::Sub, {g.slice(wide, {0, 0}, {100, 301}, {1, 1}), g.slice(wide, {2, 2}, {102, 303}, {1, 1})})};
       }},
      {"a padded stencil over pixels of many channels", 1, 0,
       [](Graph& g) {
         const Value wide = g.pad(g.whole_input(f32, {30, 31, 40}), g.number(f32, 2), {1, 1, 0}, {1, 1, 0}, {0, 0, 0});
         const auto from = [&](int64_t i, int64_t j) {
           return g.slice(wide, {i, j, 0}, {i + 30, j + 31, 40}, {1, 1, 1});
         };
         return Results{g.apply(Code::Sub, {from(0, 0), g.apply(Code::Add, {from(2, 1), from(1, 2)})})};
       }},
      {"interleaved results", 1, 0,
       [](Graph& g) {
         return Results{g.concatenate({g.whole_input(f32, {9001, 1}), g.whole_input(f32, {9001, 2})}, 1)};
       }},
      {"a wide concatenation, written in place", 6, 0,
       [](Graph& g) {
         Results parts;
         for (int64_t width = 20; width < 26; ++width) parts.push_back(g.whole_input(f32, {64, width}));
         return Results{g.concatenate(parts, 1)};
       }},
      {"a product with its producer and its epilogue", 1, 0,
       [](Graph& g) {
         const Value product = g.dot(g.with(Code::Add, g.whole_input(f32, {1536, 40}), 1), g.whole_input(f32, {40, 48}),
                                     {{}, {}, {1}, {0}}, f32);
         return Results{g.with(Code::Max, product, 0)};
       }},
      {"a product of transposed operands whose sizes no tile divides", 2, 1,
       [](Graph& g) {
         return Results{g.dot(g.whole_input(f32, {2, 300, 37}), g.whole_input(DType::BF16, {2, 29, 300}),
                              {{0}, {0}, {1}, {2}}, f32)};
       }},
      {"a product with few columns", 2, 1,
       [](Graph& g) {
         return Results{g.dot(g.whole_input(DType::I32, {70, 33}), g.whole_input(DType::I32, {33, 5}),
                              {{}, {}, {1}, {0}}, DType::I32)};
       }},
      {"attention, without its scores in memory", 2, 1,
       [](Graph& g) {
         const Value scores =
             g.dot(g.whole_input(f32, {2, 192, 24}), g.whole_input(f32, {2, 192, 24}), {{0}, {0}, {2}, {2}}, f32);
         const Value weights =
             g.apply(Code::Sub, {scores, spread(g, g.reduce(Code::Max, scores, {2}), scores, {0, 1})});
         return Results{g.dot(weights, g.whole_input(f32, {2, 192, 32}), {{0}, {0}, {2}, {1}}, f32)};
       }},
      {"attention whose heads change places with its rows", 3, 2,
       [](Graph& g) {
         const Value products =
             g.dot(g.whole_input(f32, {192, 2, 17}), g.whole_input(f32, {192, 17}), {{}, {}, {2}, {1}}, f32);
         const Value scores = g.transpose(g.with(Code::Mul, products, 2), {1, 0, 2});
         const Value weights =
             g.apply(Code::Sub, {scores, spread(g, g.reduce(Code::Max, scores, {2}), scores, {0, 1})});
         return Results{g.transpose(g.dot(weights, g.whole_input(f32, {192, 16}), {{}, {}, {2}, {0}}, f32), {1, 0, 2})};
       }},
      {"a gather by a result that is the same everywhere", 1, 0,
       [](Graph& g) {
         const Value indices = g.broadcast(g.input(DType::I32, {}, {77}), {64, 2}, {});
         const Value first = g.slice(indices, {0, 0}, {64, 1}, {1, 1});
         return Results{indices, g.gather(g.whole_input(f32, {8}), first, {{}, {0}, {}, {}, {0}, 1, {1}})};
       }},
      {"an accumulator that depends on one with an identity", 1, 0,
       [](Graph& g) {
         return g.reduce({g.whole_input(f32, {40}), g.iota(DType::I32, {40}, 0)},
                         {g.number(f32, 100), g.number(DType::I32, -1)}, {0}, [&](Values v) {
                           return Results{g.apply(Code::Max, {v[0], v[2]}),
                                          g.apply(Code::Select, {g.apply(Code::Le, {v[2], v[0]}), v[1], v[3]})};
                         });
       }},
      {"unrelated tiny work", 1, 0,
       [](Graph& g) {
         return Results{g.reduce(Code::Add, g.whole_input(f32, {100}), {0}),
                        g.with(Code::Add, g.whole_input(DType::I32, {7}), 1)};
       }},
  };
  return all;
}

Program program_of(const Case& tested) {
  Graph g;
  const Results results = tested.build(g);
  return g.finish(results);
}

/// How many operations of each kind a program has at the kernel stage.
std::map<Code, int> census(const Program& program, const std::string& target) {
  const OwnedModule module = host().read(program.text);
  emit(module, ACCY_STAGE_KERNEL, {.backend = "interp", .target = target});
  std::map<Code, int> counts;
  walk(module.body(), [&](Op op) { ++counts[op.code()]; });
  counts[Code::PlanAlloc] -= static_cast<int>(module.main().block().yielded().size());
  return counts;
}

const Case& case_named(std::string_view name) { return *std::ranges::find(cases(), name, &Case::name); }

}  // namespace

TEST_CASE("fusions take few launches and little memory") {
  for (const Case& tested : cases()) {
    INFO(tested.name);
    auto counts = census(program_of(tested), "vector");
    CHECK(counts[Code::PlanLaunch] <= tested.launches);
    CHECK(counts[Code::PlanAlloc] <= tested.temporaries);
    CHECK(counts[Code::PlanCopy] == 0);
  }
}

TEST_CASE("each schedule agrees with the oracle") {
  EACH_BACKEND(backend);
  for (const Case& tested : cases()) {
    INFO(tested.name);
    check_agrees(backend, program_of(tested));
  }
}

TEST_CASE("each x86-64 level that runs here agrees with the oracle") {
  if (std::ranges::count(all_backends(), "cpu", &Backend::name) == 0) return;
  const std::pair<const char*, bool> levels[] = {{"x86-64", true},
                                                 {"x86-64-v3", __builtin_cpu_supports("avx2") != 0},
                                                 {"x86-64-v4", __builtin_cpu_supports("avx512vl") != 0}};
  for (const auto& [level, runs_here] : levels) {
    const Backend backend{"cpu", level};
    for (const Case& tested : cases()) {
      INFO(tested.name << " for " << backend.target);
      const Program program = program_of(tested);
      if (runs_here) check_agrees(backend, program);
      if (!runs_here)
        CHECK(error_of([&] { run(backend, program.text, program.inputs); }).code == ACCY_ERROR_UNSUPPORTED);
    }
  }
}

TEST_CASE("argmax gives the first NaN, and the first of equal elements") {
  EACH_BACKEND(backend);
  for (const int64_t length : {17, 100, 4096}) {
    std::vector<double> numbers(2 * length, -1);
    numbers[length / 3] = numbers[length / 2] = std::nan("");
    numbers[length + 5] = -0.0;
    numbers[length + 8] = 0.0;
    Graph g;
    const Value x = g.input(f32, {2, length}, numbers);
    const Results found = g.reduce(
        {x, g.iota(DType::I64, x.shape(), 1)}, {g.number(f32, -HUGE_VAL), g.number(DType::I64, 0)}, {1}, [&](Values v) {
          const Value wins = g.apply(Code::Or, {g.apply(Code::Lt, {v[2], v[0]}), g.apply(Code::Ne, {v[0], v[0]})});
          const Value is_first = g.apply(Code::And, {g.apply(Code::Eq, {v[0], v[2]}), g.apply(Code::Lt, {v[1], v[3]})});
          return Results{g.apply(Code::Select, {wins, v[0], v[2]}),
                         g.apply(Code::Select, {g.apply(Code::Or, {wins, is_first}), v[1], v[3]})};
        });
    check_gives(backend, g.finish({found[1]}),
                {array_of_bits(DType::I64, {2}, {static_cast<uint64_t>(length / 3), 5})});
  }
}

TEST_CASE("transposes go through a tile, and rows are reduced with exchanges") {
  const Program transpose = program_of(case_named("a tiled transpose"));
  CHECK(census(transpose, "vector")[Code::Shuffle] > 0);
  CHECK(census(transpose, "thread")[Code::Barrier] == 1);
  auto rows = census(program_of(case_named("a chain of row reductions")), "thread");
  CHECK(rows[Code::PlanLaunch] == 1);
  CHECK(rows[Code::Exchange] > 0);
}

TEST_CASE("a loop writes one slot without copying its buffer") {
  Graph g;
  const Value table = g.whole_input(DType::I32, {5000});
  const Results results = g.repeat(g.number(DType::I32, 100), {table}, [&](Values carried) {
    const Value previous = g.dynamic_slice(carried[1], {carried[0]}, {1});
    return Results{
        g.dynamic_update_slice(carried[1], g.with(Code::Add, previous, 1), {g.with(Code::Add, carried[0], 1)})};
  });
  const Program program = g.finish(results);
  const OwnedModule module = host().read(program.text);
  emit(module, ACCY_STAGE_KERNEL, {.backend = "interp", .target = "vector"});
  walk(module.body(), [](Op op) {
    if (op.code() == Code::PlanCopy && op.operand(0).type().size() == 5000)
      CHECK(op.parent().parent().code() == Code::Func);
  });
  EACH_BACKEND(backend);
  check_agrees(backend, program);
}

TEST_CASE("a loop adds a window to a total in place, unless the total may hold -0") {
  for (const double start : {0.0, -0.0}) {
    Graph g;
    const Value window = g.whole_input(f32, {3});
    const Value total = g.constant(g.tensor(f32, {5000}), start);
    const Program program = g.finish(g.repeat(g.number(DType::I32, 50), {total}, [&](Values carried) {
      const Value sparse = g.dynamic_update_slice(g.constant(total.type(), 0), window, {carried[0]});
      return Results{g.apply(Code::Add, {sparse, carried[1]})};
    }));
    const std::string fused =
        emit(host().read(program.text), ACCY_STAGE_SCHEDULE, {.backend = "interp", .target = "vector"});
    CHECK((fused.find("in_place") == std::string::npos) == std::signbit(start));
    for (const Backend& backend : all_backends()) check_agrees(backend, program);
  }
}

Value rolled(const Graph& g, Value x, size_t dimension, int64_t shift) {
  const Shape zeros(x.shape().size(), 0);
  const Shape ones(x.shape().size(), 1);
  Shape start = zeros;
  Shape end = x.shape().copy();
  start[dimension] = end[dimension] = x.shape()[dimension] - shift;
  return g.concatenate({g.slice(x, start, x.shape(), ones), g.slice(x, zeros, end, ones)},
                       static_cast<int64_t>(dimension));
}

TEST_CASE("stencils and concatenations are right in each piece of their axes, and at the edges") {
  EACH_BACKEND(backend);
  const auto [dtype, shape] = GENERATE(table<DType, Shape>(
      {{f32, {2100}}, {DType::U8, {2307}}, {f32, {33, 133}}, {DType::U8, {32, 384}}, {DType::I16, {34, 3, 70}}}));
  Graph g;
  const Value x = g.whole_input(dtype, shape);
  const Shape ones(shape.size(), 1);
  Shape limits = shape;
  for (int64_t& limit : limits) limit += 2;
  const Value padded = g.pad(x, g.number(dtype, 7), ones, ones, Shape(shape.size(), 0));
  const Value corners = g.apply(Code::Sub, {g.slice(padded, Shape(shape.size(), 0), shape, ones),
                                            g.slice(padded, Shape(shape.size(), 2), limits, ones)});
  const size_t last = shape.size() - 1;
  const Value wrapped = rolled(g, rolled(g, x, 0, shape[0] - 1), last, 1);
  const Value halves = rolled(g, rolled(g, g.with(Code::Mul, x, 3), 0, shape[0] / 3), last, 64);
  const Value on_line = g.apply(
      Code::Eq, {g.iota(DType::I32, shape, static_cast<int64_t>(last)), g.constant(g.tensor(DType::I32, shape), 32)});
  check_agrees(backend, g.finish({g.apply(Code::Select, {on_line, x, g.apply(Code::Add, {corners, wrapped})}),
                                  g.concatenate({halves, x}, static_cast<int64_t>(last))}));
}

TEST_CASE("records of a few fields are loaded and stored as whole vectors") {
  const auto [dtype, fields] = GENERATE(table<DType, int64_t>({{f32, 2}, {DType::U8, 3}, {DType::F64, 4}}));
  constexpr int64_t count = 1061;
  Graph g;
  const Value records = g.whole_input(dtype, {count, fields});
  const auto field = [&, fields = fields](int64_t i) {
    return g.slice(records, {0, i % fields}, {count, i % fields + 1}, {1, 1});
  };
  std::vector<Value> mixed;
  for (int64_t i = 0; i < fields; ++i)
    mixed.push_back(g.apply(Code::Sub, {field(i + 1), g.with(Code::Mul, field(i), 3)}));
  const Program program = g.finish({g.concatenate(mixed, 1)});
  const std::string kernel =
      emit(host().read(program.text), ACCY_STAGE_KERNEL, {.backend = "interp", .target = "vector"});
  CHECK(kernel.find("stride") == std::string::npos);
  for (const Backend& backend : all_backends()) check_agrees(backend, program);
}

TEST_CASE("threads take many narrow lanes, and reach shifted and strided elements through whole words") {
  EACH_BACKEND(backend);
  if (backend.name != "cuda" && backend.name != "hip") return;
  const auto [dtype, shape] =
      GENERATE(table<DType, Shape>({{DType::I8, {1024, 1024}}, {DType::BF16, {1024, 512}}, {f32, {300, 512}}}));
  Graph g;
  const Value x = g.whole_input(dtype, shape);
  const Value shifted = g.pad(x, g.number(dtype, 7), {1, -3}, {-1, 3}, {0, 0});
  const Value strided =
      g.slice(g.whole_input(dtype, {shape[0], 2 * shape[1]}), {0, 1}, {shape[0], 2 * shape[1]}, {1, 2});
  const Program program = g.finish({g.apply(Code::Max, {shifted, strided})});
  const std::string ptx = emit(host().read(program.text), ACCY_STAGE_TARGET, {"cuda", "sm_90"});
  for (size_t at = 0; (at = ptx.find("ld.global.nc", at)) != std::string::npos; ++at)
    CHECK(ptx.substr(at + 12, 3) == ".v4");
  check_equal(run(backend, program.text, program.inputs), run({"cpu"}, program.text, program.inputs));
}

TEST_CASE("a vector times a large matrix is right on either side") {
  EACH_BACKEND(backend);
  Graph g;
  const Value matrix = g.whole_input(f32, {2, 301, 250});
  const Value vector = g.whole_input(f32, {2, 301});
  check_agrees(backend, g.finish({g.dot(vector, matrix, {{0}, {0}, {1}, {1}}, f32),
                                  g.dot(g.with(Code::Add, matrix, 1), vector, {{0}, {0}, {1}, {1}}, f32)}));
}

TEST_CASE("integers keep their values where their bounds settle or narrow an operation") {
  using enum Code;
  using enum DType;
  constexpr Code codes[] = {Add, Sub, Mul, Div, Rem, Min, Max, And, Or, Xor, Shl, Shr, Sar, Lt, Le, Eq, Ne, Abs, Neg};
  constexpr int64_t numbers[] = {0,   1,   -1,  2,   7,    8,    15,    16,    31,        32,       127,
                                 128, 255, 256, 257, -128, -256, 32767, 65535, INT32_MAX, INT32_MIN};
  EACH_BACKEND(backend);
  uint64_t state = 1;
  const auto below = [&](size_t count) {
    return ((state = state * 6364136223846793005 + 1442695040888963407) >> 33) % count;
  };
  for (const DType wide : {I16, I32, U32, I64, U64}) {
    Graph g;
    const Type type = g.tensor(wide, {40});
    Results pool{g.iota(wide, {40}, 0)};
    for (const DType narrow : {U8, I8, U16, I16, I32, U32}) {
      const uint64_t ones = all_bits(narrow);
      std::vector<uint64_t> bits{0, 1, ones, ones / 2, ones / 2 + 1};
      while (bits.size() < 40) bits.push_back(below(ones));
      std::ranges::rotate(bits, bits.begin() + static_cast<ptrdiff_t>(below(2)));
      pool.push_back(g.convert(g.input(array_of_bits(narrow, {40}, bits)), wide));
    }
    const auto any = [&] { return pool[below(1 + below(pool.size()))]; };
    const auto any_number = [&] {
      return g.constant(g.splat(type, numbers[below(std::size(numbers))] & all_bits(wide)));
    };
    for (int step = 0; step < (backend.name == "cpu" || backend.name == "interp" ? 300 : 30); ++step) {
      const Code code = codes[below(std::size(codes))];
      const Value a = any();
      const Value b = below(3) == 0 ? any() : any_number();
      const Value value = code == Abs || code == Neg ? g.apply(code, {a}) : g.apply(code, {a, b});
      pool.push_back(is_comparison(code) ? g.apply(Select, {value, any(), b}) : value);
    }
    check_agrees(backend, g.finish(pool));
  }
}

TEST_CASE("the fields of records are read and written in their places") {
  EACH_BACKEND(backend);
  for (const auto& [dtype, fields] : {std::pair{f32, 5}, {f32, 8}, {DType::I32, 11}, {DType::F64, 7}, {DType::U8, 3}}) {
    Graph g;
    const Value records = g.whole_input(dtype, {131, fields});
    const Value weights = g.literal(random_array(dtype, {fields}, 1, 9));
    Results parts;
    for (int64_t field = fields; field-- > 0;)
      parts.push_back(
          g.with(Code::Add, g.slice(records, {0, field}, {131, field + 1}, {1, 1}), static_cast<double>(field)));
    const Value weighted = g.apply(Code::Mul, {records, spread(g, weights, records, {1})});
    check_agrees(backend, g.finish({g.concatenate(parts, 1), g.reduce(Code::Add, weighted, {1})}));
  }
}

TEST_CASE("padded and shifted lines of pixels keep their channels") {
  EACH_BACKEND(backend);
  for (const DType dtype : {DType::U8, f32}) {
    Graph g;
    const Value image = g.whole_input(dtype, {9, 170, 3});
    const Value padded = g.pad(image, g.number(dtype, 1), {1, 2, 0}, {-1, 3, 0}, {0, 0, 0});
    const auto columns = [&](int64_t begin, int64_t end) {
      return g.slice(image, {0, begin, 0}, {9, end, 3}, {1, 1, 1});
    };
    check_agrees(
        backend,
        g.finish({padded, g.apply(Code::Sub, {g.concatenate({columns(165, 170), columns(0, 165)}, 1), image})}));
  }
}

TEST_CASE("a wide sum of narrow integers is right on either side of 32 bits") {
  EACH_BACKEND(backend);
  for (const int64_t size : {32768, 32769}) {
    Graph g;
    const Value terms = g.convert(g.random_input(DType::U16, {size}, 65535, 65535.5), DType::I64);
    const Value wrapped = g.convert(g.convert(g.whole_input(DType::I8, {99}), DType::U32), DType::I64);
    check_agrees(backend, g.finish({g.reduce(Code::Add, terms, g.number(DType::I64, 1e12), {0}),
                                    g.reduce(Code::Add, wrapped, {0})}));
  }
}

TEST_CASE("a long chain is cut into kernels, and equal kernels are compiled once") {
  Graph g;
  const Value y = g.whole_input(DType::I32, {200000});
  Value x = y;
  for (int i = 0; i < 10000; ++i) x = g.apply(Code::Xor, {g.apply(Code::Add, {x, y}), x});
  auto counts = census(g.finish({x}), "vector");
  CHECK(counts[Code::PlanLaunch] > 10);
  CHECK(counts[Code::Kernel] < counts[Code::PlanLaunch] / 2);
}

TEST_CASE("the bits do not depend on the number of threads") {
  if (std::ranges::count(all_backends(), "cpu", &Backend::name) == 0) return;
  Graph g;
  const Value x = g.random_input(f32, {3001, 300});
  const Program program =
      g.finish({g.reduce(Code::Add, x, {0}), g.reduce(Code::Add, x, {1}), g.reduce(Code::Add, x, {0, 1})});
  const Arrays expected = run({"cpu"}, program.text, program.inputs);
  for (const uint32_t threads : {1, 3, 8}) {
    const Host other(threads);
    const Device device(other, "cpu");
    const Buffer input =
        Buffer::upload(device, make_array(f32, program.inputs[0].shape, program.inputs[0].bytes.data()));
    Arrays got;
    for (const Buffer& result : Executable(device, other.read(program.text)).run({&input, 1}))
      got.push_back(download(result));
    check_equal(got, expected);
  }
}

}  // namespace accy::test
