// Each elementwise operation that a legal kernel can hold, on each type, at the edges of its range.
#include <cmath>

#include "test_kernel.hpp"

namespace accy::test {
namespace {

constexpr DType integer_types[] = {DType::I8, DType::I16, DType::I32, DType::I64,
                                   DType::U8, DType::U16, DType::U32, DType::U64};

// A kernel has a thread for each pair of edge values.
constexpr int64_t edge_count = 16;

uint64_t edge(DType dtype, int64_t which) {
  const uint64_t all = all_bits(dtype);
  const uint64_t top = all / 2 + 1;
  if (!is_float(dtype)) {
    const uint64_t edges[edge_count] = {0,   1,       2,       3,       7,       100,     all,     all - 1,
                                        top, top - 1, top + 1, all - 6, all / 3, top / 2, all / 7, all / 17 * 11};
    return edges[which];
  }
  const auto bits = [&](double number) { return float_bits(dtype, number); };
  const uint64_t infinity = bits(HUGE_VAL);
  const uint64_t edges[edge_count] = {0,          top,          1,          top + 3,        bits(1),  bits(1) + 1,
                                      bits(-0.5), bits(1.5),    bits(2.5),  bits(-1.0 / 3), infinity, top + infinity,
                                      bits(NAN),  infinity - 1, bits(-1e4), bits(0.1)};
  return edges[which];
}

/// One element for each thread, from the two edge values that it has.
Array tabulate(DType dtype, Callback<uint64_t(uint64_t, uint64_t)> bits_of) {
  std::vector<uint64_t> bits;
  for (int64_t a = 0; a < edge_count; ++a)
    for (int64_t b = 0; b < edge_count; ++b) bits.push_back(bits_of(edge(dtype, a), edge(dtype, b)));
  return array_of_bits(dtype, {std::ssize(bits)}, bits);
}

struct PairKernel : TestKernel {
  explicit PairKernel(DType dtype)
      : TestKernel(4, edge_count * edge_count / 4),
        a(element(tabulate(dtype, [](uint64_t first, uint64_t) { return first; }))),
        b(element(tabulate(dtype, [](uint64_t, uint64_t second) { return second; }))) {}

  Value edge_constant(int64_t which) const { return constant(splat(a.type(), edge(a.dtype(), which))); }
  Value is_odd() const { return with(Code::Eq, with(Code::And, position(), 1), 1); }
  Value random(DType dtype, double low, double high) {
    return element(random_array(dtype, {edge_count * edge_count}, low, high));
  }

  /// With registers and immediates on either side.
  void show_binary(Code code) {
    show(apply(code, {a, b}));
    show(apply(code, {a, edge_constant(6)}));
    show(apply(code, {edge_constant(8), b}));
    show(apply(code, {edge_constant(9), edge_constant(11)}));
  }
  void show_unary(Code code) {
    show(apply(code, {a}));
    show(apply(code, {edge_constant(11)}));
  }
  void show_moves() {
    show(apply(Code::Select, {is_odd(), a, b}));
    show(apply(Code::Select, {is_odd(), edge_constant(8), edge_constant(6)}));
    for (const DType other : stored_types) {
      if (byte_size(other) != byte_size(a.dtype())) continue;
      show(bitcast(a, other));
      show(bitcast(edge_constant(11), other));
    }
  }

  Value a;
  Value b;
};

bool device_runs(const std::string& target) {
  TestKernel k(1, 1);
  k.show(k.position());
  const std::string program = k.finish();
  try {
    run({"cuda", target}, program, {});
    return true;
  } catch (const Error& error) {
    WARN("what needs " << target << " is not tested: " << error.message);
    return false;
  }
}

constexpr Code binary_on_numbers[] = {Code::Add, Code::Sub, Code::Mul, Code::Max, Code::Min,
                                      Code::Eq,  Code::Ne,  Code::Lt,  Code::Le};

}  // namespace

TEST_CASE("integer instructions agree with the interpreter", "[forms]") {
  const DType dtype = GENERATE(from_range(std::begin(integer_types), std::end(integer_types)));
  INFO(info(dtype).name);
  PairKernel k(dtype);
  for (const Code code : binary_on_numbers) k.show_binary(code);
  for (const Code code : {Code::And, Code::Or, Code::Xor}) k.show_binary(code);
  for (const Code code : {Code::Neg, Code::Abs, Code::Not, Code::Popcount, Code::Clz}) k.show_unary(code);
  k.show_moves();

  const Value divisor = k.element(tabulate(dtype, [&](uint64_t a, uint64_t b) {
    return b == 0 || (b == all_bits(dtype) && a == all_bits(dtype) / 2 + 1) ? 5 : b;
  }));
  for (const Code code : {Code::Div, Code::Rem})
    for (const Value by : {divisor, k.edge_constant(4), k.edge_constant(11)}) k.show(k.apply(code, {k.a, by}));

  const Value count = k.element(tabulate(dtype, [&](uint64_t, uint64_t b) { return b % bit_width(dtype); }));
  for (const Code code : {Code::Shl, Code::Shr, Code::Sar}) {
    for (const Value by : {count, k.number(dtype, 3)}) k.show(k.apply(code, {k.a, by}));
    k.show(k.apply(code, {k.edge_constant(11), count}));
  }

  std::vector<DType> targets{std::begin(integer_types), std::end(integer_types)};
  targets.push_back(DType::I1);
  if (byte_size(dtype) >= 4) targets.insert(targets.end(), {DType::F32, DType::F64});
  for (const DType to : targets)
    for (const Value from : {k.a, k.edge_constant(11)}) k.show(k.convert(from, to));
  k.show(k.convert(k.is_odd(), dtype));
  k.check(gpu());
}

TEST_CASE("float instructions agree with the interpreter", "[forms]") {
  EACH_TARGET(backend);
  const DType dtype = GENERATE(DType::F32, DType::F64);
  INFO(info(dtype).name);
  PairKernel k(dtype);
  for (const Code code : binary_on_numbers) k.show_binary(code);
  k.show_binary(Code::Div);
  for (const Code code : {Code::Neg, Code::Abs, Code::Sqrt, Code::Floor, Code::Ceil, Code::RoundEven})
    k.show_unary(code);
  k.show_moves();

  // The first is a product's rounding error, and the second is 0 unless the compiler fuses it.
  const Value product = k.apply(Code::Mul, {k.a, k.b});
  k.show(k.apply(Code::Fma, {k.a, k.b, k.apply(Code::Neg, {product})}));
  k.show(k.apply(Code::Sub, {k.apply(Code::Mul, {k.b, k.a}), product}));

  k.show(k.convert(k.a, dtype == DType::F32 ? DType::F64 : DType::F32));
  k.show(k.convert(k.random(dtype, -3, 3), DType::I32));
  k.show(k.convert(k.random(dtype, 0, 4e9), DType::U32));
  k.show(k.convert(k.random(dtype, -9e18, 9e18), DType::I64));
  k.show(k.convert(k.random(dtype, 0, 1.8e19), DType::U64));
  k.check(backend);
}

TEST_CASE("16-bit floats are moved and converted exactly", "[forms]") {
  const DType dtype = GENERATE(DType::F16, DType::BF16);
  INFO(info(dtype).name);
  PairKernel k(dtype);
  k.show_moves();
  k.show(k.convert(k.edge_constant(9), DType::F32));
  k.check(gpu());

  // Every value, and the f32 halfway to the next and on either side of that.
  constexpr int64_t count = 1 << 16;
  TestKernel every(count / 256, 256);
  const Value wide = every.convert(every.bitcast(every.convert(every.position(), DType::U16), dtype), DType::F32);
  every.show(wide);
  const double half_step = 1 << (info(DType::F32).fraction_bits - info(dtype).fraction_bits - 1);
  const Value is_finite = every.with(Code::Lt, every.apply(Code::Abs, {wide}), HUGE_VAL);
  const Value bits =
      every.bitcast(every.apply(Code::Select, {is_finite, wide, every.number(DType::F32, 1e38)}), DType::U32);
  if (dtype == DType::F16 || (gpu().name == "cuda" && device_runs("sm_80"))) {
    every.show(every.convert(wide, dtype));
    for (const double offset : {half_step - 1, half_step, half_step + 1})
      every.show(every.convert(every.bitcast(every.with(Code::Add, bits, offset), DType::F32), dtype));
  }
  every.check(gpu());
}

TEST_CASE("predicates agree with the interpreter", "[forms]") {
  TestKernel k(1, 8);
  const auto bit = [&](int value) { return k.with(Code::Ne, k.with(Code::And, k.position(), value), 0); };
  for (const Value other : {bit(2), k.number(DType::I1, 0), k.number(DType::I1, 1)}) {
    for (const Code code : {Code::And, Code::Or, Code::Xor}) k.show(k.apply(code, {bit(1), other}));
    k.show(k.apply(Code::Not, {other}));
    k.show(k.apply(Code::Select, {other, bit(1), bit(4)}));
  }
  k.check(gpu());
}

}  // namespace accy::test
