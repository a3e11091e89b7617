// Memory accesses, control flow and cooperation between threads, and what the printer refuses.
#include <limits>

#include "test_kernel.hpp"

namespace accy::test {
namespace {

using Catch::Contains;
using Yielded = TestKernel::Yielded;

std::string ptx_of(std::string_view program, const std::string& target = "sm_75") {
  return emit(host().read(program), ACCY_STAGE_TARGET, {"cuda", target});
}

Value shared(const TestKernel& k, DType dtype, int64_t size) {
  return k.create(Code::Alloc, {}, {k.buffer(dtype, {size})}).result();
}

Value reversed(const TestKernel& k, Value vector) {
  std::vector<Value> lanes;
  for (int64_t lane = vector.type().size(); lane-- > 0;)
    lanes.push_back(
        k.create(Code::Extract, {vector}, {k.scalar(vector.dtype())}, {named("lane", k.integer(lane))}).result());
  return k.create(Code::Pack, lanes, {vector.type()}).result();
}

}  // namespace

TEST_CASE("vectors of every type move through global and shared memory", "[forms]") {
  const DTypeInfo type = info(GENERATE(from_range(std::begin(stored_types), std::end(stored_types))));
  INFO(type.name);
  constexpr int64_t threads = 64;
  TestKernel k(1, threads);
  for (const int64_t lanes : {2, 4, 8, 16}) {
    if (lanes * type.bytes > 16) continue;
    const Value tile = shared(k, type.dtype, threads * lanes);
    const Value mine = k.with(Code::Mul, k.position(), static_cast<double>(lanes));
    const Value input = k.input(random_array(type.dtype, {threads * lanes}, -100, 100));
    k.store({reversed(k, k.load({input, mine}, lanes)), tile, mine});
    k.create(Code::Barrier, {}, {});
    const Value opposite = k.apply(Code::Sub, {k.number(DType::I32, static_cast<double>((threads - 1) * lanes)), mine});
    const Value loaded = k.load({tile, opposite}, lanes);
    k.store({loaded, k.output(type.dtype, threads * lanes), mine});
    k.show(k.create(Code::Extract, {loaded}, {k.scalar(type.dtype)}, {named("lane", k.integer(1))}).result());

    const std::vector<Value> constants(lanes, k.number(type.dtype, -3));
    k.store({k.create(Code::Pack, constants, {loaded.type()}).result(), k.output(type.dtype, threads * lanes), mine});
  }
  k.check(gpu());
}

TEST_CASE("a masked access touches nothing where it is off", "[forms]") {
  const DType dtype = GENERATE(DType::I8, DType::BF16, DType::F32, DType::U64);
  const DType index = GENERATE(DType::I32, DType::I64);
  TestKernel k(2, 32);
  const Value inside = k.with(Code::Lt, k.position(index), 41);
  const Value loaded = k.load({k.input(random_array(dtype, {41}, 1, 100)), k.position(index), inside});
  k.show(loaded);
  k.store({loaded, k.output(dtype, 41), k.position(index), inside});
  k.show(k.load({k.input(random_array(dtype, {1}, 1, 100)), k.number(index, -5), k.number(DType::I1, 0)}));
  k.check(gpu());
}

TEST_CASE("constants in an index become offsets", "[forms]") {
  const DType index = GENERATE(DType::I32, DType::I64);
  TestKernel k(1, 32);
  const Value input = k.input(random_array(DType::F32, {64}));
  const Value below = k.with(Code::Sub, k.position(index), 7);
  k.show(k.load({input, k.with(Code::Add, below, 9)}));
  k.show(k.load({input, k.apply(Code::Add, {k.number(index, 11), below})}));
  k.show(k.load({input, k.number(index, 13)}));
  // An i32 sum that wraps twice.
  const double far = std::numeric_limits<int32_t>::max();
  k.show(k.load({input, k.with(Code::Add, k.with(Code::Add, k.position(index), far), -far)}));
  k.create(Code::Prefetch, {input, k.number(index, 1e6)}, {});
  k.check(gpu());

  const std::string ptx = ptx_of(k.text());
  for (const char* offset : {"+36]", "+44]", "+52]"}) CHECK_THAT(ptx, Contains(offset));
}

TEST_CASE("an i32 index reaches beyond 4 GiB", "[forms]") {
  TestKernel k(1, 1);
  const Value huge = k.output(DType::F64, (1 << 29) + 2);
  const Value far = k.with(Code::Add, k.with(Code::Sub, k.position(), -(1 << 29)), 1);
  k.store({k.number(DType::F64, 3), huge, far});
  k.store({k.number(DType::F64, 4), huge, k.number(DType::I32, 1)});
  k.show(k.load({huge, k.number(DType::I64, (1 << 29) + 1)}));
  const Executable executable(Device(host(), gpu().name), host().read(k.finish()));
  check_equal({download(executable.run({})[1])}, {array(DType::F64, {1}, {3})});
}

TEST_CASE("a kernel reads back what it wrote", "[forms]") {
  TestKernel k(2, 32);
  const Value buffer = k.output(DType::I32, 64);
  k.store({k.position(), buffer, k.position()});
  k.create(Code::Barrier, {}, {});
  k.show(k.load({buffer, k.with(Code::Xor, k.position(), 5)}));
  k.show(k.special(Code::BlockCount, DType::I64));
  k.check(gpu());
}

TEST_CASE("loops assign their carried values at once", "[forms]") {
  const DType index = GENERATE(DType::I32, DType::I64);
  TestKernel k(2, 40);
  const Value begin = k.with(Code::Sub, k.position(index), 30);  // so that the trips differ, and some have none
  const Value step = GENERATE(true, false) ? k.number(index, 3) : k.with(Code::Add, k.position(index), 1);
  const Yielded initial{k.number(index, 1), k.number(index, 2), k.position(index), k.number(DType::I1, 0),
                        k.number(DType::F32, 1)};
  const Values last = k.loop(begin, k.number(index, 20), step, initial, [&](Values now) {
    const Value grown = k.loop(k.number(index, 0), now[0], k.number(index, 4), {now[5]},
                               [&](Values inner) { return Yielded{k.with(Code::Mul, inner[1], 1.25)}; })[0];
    return Yielded{now[2], now[1], now[0], k.apply(Code::Not, {now[4]}), grown};
  });
  for (const Value value : last) k.show(value);
  k.check(gpu());
}

TEST_CASE("a loop ends even if its index would wrap", "[forms]") {
  TestKernel k(1, 2);
  const Value end = k.number(DType::I32, std::numeric_limits<int32_t>::max());
  k.show(k.loop(k.position(), end, k.number(DType::I32, 1e9), {k.number(DType::I32, 0)},
                [&](Values now) { return Yielded{k.with(Code::Add, now[1], 1)}; })[0]);
  check_equal(run(gpu(), k.finish(), {}), {array(DType::I64, {2}, {3, 3})});
}

TEST_CASE("threads that a branch parted meet again for an exchange", "[forms]") {
  TestKernel k(2, 64);
  const auto divides = [&](int n) { return k.with(Code::Eq, k.with(Code::Rem, k.position(), n), 0); };
  const auto yields = [&](Value value) { return [value] { return Yielded{value}; }; };
  const auto nested = [&] {
    return k.branch(divides(2), yields(k.position()), yields(k.number(DType::I32, -1))).copy();
  };
  const Value picked = k.branch(divides(3), nested, yields(k.number(DType::I32, 7)))[0];
  for (const int64_t mask : {1, 2, 16, 31})
    k.show(k.create(Code::Exchange, {picked}, {picked.type()}, {named("mask", k.integer(mask))}).result());
  k.check(gpu());
}

TEST_CASE("a kernel may have a name that PTX reserves", "[forms]") {
  TestKernel k(1, 1);
  k.show(k.number(DType::F32, 2));
  check_equal(run(gpu(), k.finish("WARP_SZ"), {}), {array(DType::F32, {1}, {2})});
}

TEST_CASE("the PTX version is the lowest that suffices") {
  const auto [target, outputs, version] = GENERATE(table<std::string, int, std::string>({{"sm_75", 1, "6.3"},
                                                                                         {"sm_80", 1, "7.0"},
                                                                                         {"sm_90", 512, "7.8"},
                                                                                         {"sm_90", 513, "8.1"},
                                                                                         {"sm_120", 513, "8.7"}}));
  TestKernel k(1, 1);
  for (int i = 0; i < outputs; ++i) k.output(DType::F32, 1);
  CHECK_THAT(ptx_of(k.finish(), target), Catch::StartsWith(concat(".version ", version, "\n.target ", target, '\n')));
}

TEST_CASE("what the backend cannot print is refused by name") {
  const auto check_refused = [](TestKernel& k, accy_error_code code, const char* cause, const char* target = "sm_75") {
    const std::string program = k.finish();
    const Error error = error_of([&] { ptx_of(program, target); });
    CHECK(error.code == code);
    CHECK_THAT(error.message, Contains(cause));
  };
  TestKernel k(1, 32);
  SECTION("an operation that is not legal") {
    k.show(k.apply(Code::Exp, {k.number(DType::F32, 1)}));
    check_refused(k, ACCY_ERROR_UNSUPPORTED, "accy.exp: the cuda backend has no PTX for this on f32");
  }
  SECTION("arithmetic on halves") {
    k.show(k.with(Code::Add, k.number(DType::F16, 1), 1));
    check_refused(k, ACCY_ERROR_UNSUPPORTED, "on f16, f16");
  }
  SECTION("a conversion that the target lacks") {
    k.show(k.convert(k.number(DType::F32, 1), DType::BF16));
    check_refused(k, ACCY_ERROR_UNSUPPORTED, "accy.convert");
  }
  SECTION("a vector that is too wide") {
    k.load({k.input(random_array(DType::F64, {4})), k.number(DType::I32, 0)}, 4);
    check_refused(k, ACCY_ERROR_UNSUPPORTED, "kernel.load");
  }
  SECTION("too much shared memory") {
    for (int i = 0; i < 2; ++i) shared(k, DType::F32, 7000);
    check_refused(k, ACCY_ERROR_LIMIT, "56000 bytes of shared memory");
  }
  SECTION("too many threads") {
    TestKernel wide(1, 2048);
    check_refused(wide, ACCY_ERROR_LIMIT, "2048 threads");
  }
  SECTION("an unknown target") { check_refused(k, ACCY_ERROR_INVALID_ARGUMENT, "it has sm_75, sm_80", "sm_61"); }
}

TEST_CASE("a grid that is too large is refused") {
  TestKernel k(int64_t{1} << 31, 1);
  k.output(DType::F32, 1);
  const std::string program = k.finish();
  CHECK(error_of([&] { run({"cuda"}, program, {}); }).code == ACCY_ERROR_LIMIT);
}

}  // namespace accy::test
