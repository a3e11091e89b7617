// Strided plans give what the oracle gives on dense copies, and touch nothing but their outputs.
#include <accy/builder.hpp>
#include <accy/strided.hpp>
#include <numeric>
#include <random>
#include <thread>

#include "support/routines.hpp"

namespace accy::test {
namespace {

using enum DType;
using Shape = std::vector<int64_t>;

/// Part of one of a test's flat arrays.
struct View {
  size_t storage;
  int64_t offset;
  Shape shape, strides;

  /// Of each element of the shape that it is broadcast to, in row-major order.
  Shape positions(Ints full) const {
    Shape all{offset};
    for (size_t d = 0; d < full.size(); ++d) {
      const size_t own = d + shape.size() - full.size();
      const int64_t stride = own < shape.size() && shape[own] != 1 ? strides[own] : 0;
      Shape longer;
      for (const int64_t position : all)
        for (int64_t i = 0; i < full[d]; ++i) longer.push_back(position + i * stride);
      all = std::move(longer);
    }
    return all;
  }
};

struct Plan {
  std::vector<DType> inputs;
  std::vector<Instruction> instructions;
  std::vector<uint32_t> outputs;

  StridedPlan on(const Backend& backend) const {
    return {device_of(backend), inputs, instructions, outputs, options_of(backend)};
  }

  /// The same as a tensor program.
  std::string text(int64_t size) const {
    const OwnedModule module(host().raw());
    std::vector<Type> types;
    for (const DType dtype : inputs) types.push_back(module.tensor(dtype, {size}));
    const Block body = module.block(types);
    const Builder b(body);
    std::vector<Value> values = body.arguments().copy();
    const auto pick = [&](List<uint32_t> numbers) {
      std::vector<Value> picked;
      for (const uint32_t number : numbers) picked.push_back(values[number]);
      return picked;
    };
    for (const auto& [name, operands, dtype, bits] : instructions) {
      const bool compares = name == "accy.lt";
      const Type type = b.tensor(dtype != DType{} ? dtype : compares ? I1 : values[operands.back()].dtype(), {size});
      values.push_back(operands.empty() ? b.constant(b.splat(type, bits))
                                        : b.create(name, pick(operands), {type}).result());
    }
    b.yield(pick(outputs));
    Builder(module.body()).create(Code::Func, {}, {}, {named("name", b.string("main"))}, {body});
    return module.text();
  }
};

/// (a + b) * a, and a - b.
Plan arithmetic(DType dtype) {
  return {{dtype, dtype}, {{"accy.add", {0, 1}}, {"accy.mul", {2, 0}}, {"accy.sub", {0, 1}}}, {3, 4}};
}

/// Flat arrays on a device.
struct Storage {
  Storage(const Backend& backend, Arrays initial) : arrays(std::move(initial)) {
    for (const Array& array : arrays)
      buffers.push_back(Buffer::upload(device_of(backend), make_array(array.dtype, array.shape, array.bytes.data())));
  }

  void run(const StridedPlan& plan, List<View> inputs, List<View> outputs, accy_run_options options = {}) const {
    std::vector<accy_array> described;
    for (const List<View> views : {inputs, outputs}) {
      for (const View& view : views) {
        const Buffer& buffer = buffers[view.storage];
        described.push_back(make_array(
            buffer.dtype(), view.shape,
            static_cast<char*>(buffer.array().data) + view.offset * byte_size(buffer.dtype()), view.strides.data()));
      }
    }
    std::vector<const accy_array*> pointers;
    for (const accy_array& array : described) pointers.push_back(&array);
    plan.run({pointers.data(), inputs.size()}, {pointers.data() + inputs.size(), outputs.size()}, options);
  }

  /// Runs the plan, and checks all of the storage.
  void check(const StridedPlan& compiled, const Plan& plan, List<View> inputs, List<View> outputs,
             const Stream* stream = nullptr, double tolerance = 0) {
    const Shape& shape = outputs[0].shape;
    INFO(concat("of the shape ", shape));
    Arrays dense;
    for (const View& view : inputs) {
      std::vector<uint64_t> bits;
      for (const int64_t position : view.positions(shape)) bits.push_back(arrays[view.storage].bits(position));
      dense.push_back(array_of_bits(arrays[view.storage].dtype, {product(shape)}, bits));
    }
    const Arrays results = test::run(oracle, plan.text(product(shape)), dense);
    for (size_t i = 0; i < outputs.size(); ++i) {
      Array& array = arrays[outputs[i].storage];
      for (size_t next = 0; const int64_t position : outputs[i].positions(shape))
        store_bits(array.dtype, array.bytes.data(), position, results[i].bits(next++));
    }
    run(compiled, inputs, outputs, {.stream = stream ? stream->raw() : nullptr});
    if (stream) stream->synchronize();
    Arrays got;
    for (const Buffer& buffer : buffers) got.push_back(download(buffer));
    check_equal(got, arrays, tolerance);
  }

  Arrays arrays;
  std::vector<Buffer> buffers;
};

Arrays random_arrays(List<DType> dtypes, int64_t size) {
  Arrays arrays;
  for (const DType dtype : dtypes)
    arrays.push_back(random_array(dtype, {size}, is_unsigned(dtype) || dtype == I1 ? 0 : -9, dtype == I1 ? 2 : 9,
                                  static_cast<uint32_t>(arrays.size())));
  return arrays;
}

/// Permuted, sliced, reversed and, if it may repeat, broadcast. Sets `size` to what its storage needs, if that is more.
View random_view(std::mt19937& random, size_t storage, Shape shape, bool may_repeat, int64_t& size) {
  const auto one_in = [&](uint32_t count) { return random() % count == 0; };
  Shape order(shape.size());
  std::iota(order.begin(), order.end(), 0);
  for (size_t d = 1; d < order.size(); ++d) std::swap(order[d], order[random() % (d + 1)]);
  View view{storage, static_cast<int64_t>(random() % 3), shape, Shape(shape.size())};
  int64_t stride = one_in(4) ? 2 + static_cast<int64_t>(random() % 4) : 1;
  for (const int64_t d : order) {
    if (may_repeat && one_in(5)) {
      if (one_in(2)) view.shape[d] = 1;
      continue;
    }
    view.strides[d] = one_in(4) ? -stride : stride;
    if (view.strides[d] < 0) view.offset += stride * std::max<int64_t>(shape[d] - 1, 0);
    stride *= shape[d] + (one_in(3) ? 1 : 0);
  }
  size = std::max(size, stride + 3);
  return view;
}

void check_random_layout(const Backend& backend, const Plan& plan, const Shape& shape, uint32_t seed,
                         double tolerance = 0) {
  INFO("with the seed " << seed);
  std::mt19937 random(seed);
  const StridedPlan compiled = plan.on(backend);
  std::vector<DType> dtypes = plan.inputs;
  for (size_t i = 0; i < plan.outputs.size(); ++i) dtypes.push_back(DType{compiled.signature().results[i]->dtype});
  std::vector<View> views;
  int64_t size = 1;
  while (views.size() < dtypes.size())
    views.push_back(random_view(random, views.size(), shape, views.size() < plan.inputs.size(), size));
  Storage(backend, random_arrays(dtypes, size))
      .check(compiled, plan, List<View>(views).first(plan.inputs.size()), List<View>(views).subspan(plan.inputs.size()),
             nullptr, tolerance);
}

void check_refused(std::string_view words, Callback<void()> action) {
  CHECK_THAT(error_of(action).message, Catch::Contains(std::string(words)));
}

}  // namespace

TEST_CASE("a strided plan runs on any layout") {
  EACH_KERNEL_BACKEND(backend);
  const std::vector<Shape> shapes{{}, {1, 1}, {0, 5}, {37}, {9, 21}, {70, 3}, {3, 11, 10}, {2, 3, 2, 5, 2}, {35, 33}};
  const std::array dtypes{F64, F32, U8, I16, BF16};
  const char* const setting = std::getenv("ACCY_RANDOM_COUNT");
  const uint32_t count = setting ? std::stoi(setting) : backend.name == "cpu" ? 45 : 18;
  for (uint32_t seed = 0; seed < count; ++seed)
    check_random_layout(backend, arithmetic(dtypes[seed % dtypes.size()]), shapes[seed % shapes.size()], seed);
}

TEST_CASE("a strided plan mixes types, constants and functions") {
  EACH_KERNEL_BACKEND(backend);
  const Plan plan{{F32, I32, I1},
                  {Instruction::convert(1, F32),
                   {"accy.lt", {0, 3}},
                   {"accy.and", {4, 2}},
                   {"accy.tanh", {0}},
                   Instruction::constant(0.5F),
                   {"accy.select", {5, 6, 7}},
                   Instruction::convert(8, F64),
                   Instruction::constant(int8_t{-3})},
                  {9, 5, 10, 1}};
  for (uint32_t seed = 0; seed < 3; ++seed) check_random_layout(backend, plan, {19, 12}, seed, 1e-6);
}

TEST_CASE("a strided plan is compiled once for a layout, and covers many blocks") {
  EACH_KERNEL_BACKEND(backend);
  const Plan plan = arithmetic(F64);
  const StridedPlan compiled = plan.on(backend);
  Storage storage(backend, random_arrays({F64, F64, F64, F64}, 10'000));
  for (const auto& [rows, columns] : {std::pair<int64_t, int64_t>{9, 8}, {133, 70}}) {
    const auto by_rows = [&, n = rows, m = columns](size_t i) { return View{i, 0, {n, m}, {m, 1}}; };
    const auto by_columns = [&, n = rows, m = columns](size_t i) { return View{i, 1, {n, m}, {1, n}}; };
    const auto backwards = [&, n = rows, m = columns](size_t i) { return View{i, n * m, {n, m}, {-m, -1}}; };
    storage.check(compiled, plan, {by_rows(0), by_rows(1)}, {by_rows(2), by_rows(3)});
    storage.check(compiled, plan, {by_columns(0), by_columns(1)}, {by_columns(2), by_columns(3)});
    storage.check(compiled, plan, {backwards(0), backwards(1)}, {backwards(2), backwards(3)});
    storage.check(compiled, plan, {by_rows(0), by_columns(1)}, {by_columns(2), by_rows(3)});
    storage.check(compiled, plan, {by_columns(0), by_rows(1)}, {by_rows(2), by_columns(3)});
    CHECK(compiled.layout_count() == 2);
  }
}

TEST_CASE("the outputs of a strided plan may overlap its inputs") {
  EACH_KERNEL_BACKEND(backend);
  const Plan plan = arithmetic(I32);
  const StridedPlan compiled = plan.on(backend);
  const Stream stream(device_of(backend));
  Storage storage(backend, random_arrays({I32, I32}, 500));
  const auto square = [](size_t i, int64_t offset, int64_t down, int64_t across) {
    return View{i, offset, {10, 10}, {down, across}};
  };
  const View a = square(0, 0, 10, 1);
  const View b = square(1, 0, 10, 1);
  const View left = square(0, 0, 20, 1);
  const View right = square(0, 10, 20, 1);
  const std::vector<std::array<View, 4>> cases{
      {a, b, b, a},
      {a, square(1, 0, 1, 10), a, square(1, 0, 1, 10)},
      {left, right, right, left},
      {square(0, 0, 20, 2), b, square(0, 1, 20, 2), b},
      // The inputs of these are set aside.
      {square(0, 1, 10, 1), square(1, 99, -10, -1), a, b},
      {square(0, 0, 1, 10), square(1, 20, 0, 1), a, b},
      {square(0, 15, 20, 1), View{0, 3, {}, {}}, left, b},
  };
  for (size_t i = 0; const auto& [x, y, first, second] : cases) {
    INFO("case " << i);
    storage.check(compiled, plan, {x, y}, {first, second}, i++ % 2 ? &stream : nullptr);
  }
  const auto refused = [&](std::string_view words, const View& first, const View& second) {
    check_refused(words, [&] { storage.run(compiled, {b, b}, {first, second}); });
  };
  refused("the outputs 0 and 1 may share", a, a);
  refused("the outputs 0 and 1 may share", left, square(0, 11, 20, 1));
  refused("output 1 has strides by which", left, square(1, 0, 0, 1));
  refused("output 0 has strides by which", square(0, 0, 9, 1), b);
}

TEST_CASE("threads share a strided plan") {
  const Backend& backend = kernel_backends().front();
  const Plan plan = arithmetic(I32);
  const StridedPlan compiled = plan.on(backend);
  const Storage storage(backend, {array(I32, {2}, {3, 4}), array(I32, {8}, std::vector<double>(8))});
  {
    std::vector<std::jthread> threads;
    for (int64_t i = 0; i < 4; ++i)
      threads.emplace_back([&, i] { storage.run(compiled, {{0, 0}, {0, 1}}, {{1, 2 * i}, {1, 2 * i + 1}}); });
  }
  CHECK(elements_of<int32_t>(storage.buffers[1]) == std::vector<int32_t>{21, -1, 21, -1, 21, -1, 21, -1});
  CHECK(compiled.layout_count() == 1);
}

TEST_CASE("a bad strided plan or run is refused, with its place") {
  const Backend& backend = kernel_backends().front();
  const Instruction fine{"accy.neg", {0}};
  const std::vector<std::pair<Instruction, std::string_view>> faults{
      {{"accy.plus", {0, 0}}, "there is no operation 'accy.plus'"},
      {{"accy.dot", {0, 0}}, "'accy.dot' is no elementwise"},
      {{"accy.add", {0, 3}}, "there is no value 3"},
      {{"accy.add", {0}}, "accy.add"},
      {{"accy.add", {0, 1}}, "accy.add: the operands must have one type"},
      {{"accy.add", {0, 0}, I32}, "the result must be f32"},
      {{"accy.exp", {1}}, "accy.exp: needs floats"},
      {{"accy.convert", {0}}, "accy.convert needs an element type"},
      {{"accy.convert", {}, F32}, "accy.convert"},
      {{"accy.bitcast", {0}, F64}, "accy.bitcast"},
      {{"accy.constant", {0}, F32}, "accy.constant"},
      {{"accy.convert", {0}, C64}, "a plan takes no complex"},
  };
  for (const auto& fault : faults)
    check_refused(concat("instruction 1: ", fault.second),
                  [&] { Plan{{F32, I32}, {fine, fault.first}, {0}}.on(backend); });
  check_refused("output 1: there is no value 2", [&] { Plan{{F32}, {fine}, {0, 2}}.on(backend); });
  check_refused("needs an output", [&] { Plan{{F32}, {fine}, {}}.on(backend); });
  check_refused("input 0: there is no element type 99", [&] { Plan{{DType{99}}, {}, {0}}.on(backend); });
  check_refused("at most 64", [&] { Plan{std::vector(64, F32), {}, {0}}.on(backend); });

  const StridedPlan plan = Plan{{F32}, {fine}, {1}}.on(backend);
  const Storage storage(backend, random_arrays({F32, F32, I32}, 10));
  const View out{1, 0, {4}, {1}};
  check_refused("expected 1 input, got 0", [&] { storage.run(plan, {}, {out}); });
  check_refused("input 0: expected elements of f32", [&] { storage.run(plan, {{2, 0, {4}, {1}}}, {out}); });
  check_refused("does not broadcast to [4]", [&] { storage.run(plan, {{0, 0, {3}, {1}}}, {out}); });
  CHECK(plan.layout_count() == 0);
}

}  // namespace accy::test
