// The interpreter of kernels: correct kernels run, and each of its checks can fail.
#include <numeric>

#include "support/harness.hpp"

namespace accy::test {
namespace {

constexpr int size = 64;

/// A kernel on %in, which counts from 0, and %out, both of 64 i32. It starts with %block, %thread, %i (their sum
/// if each block has 32 threads) and the constants %c0, %c1, %c4, %c32 and %c63.
struct Kernel {
  std::string_view target;
  int blocks;
  int threads;
  std::string body;
  std::string_view arguments = "%x, %y";  // the input and the result
};

std::string constant(std::string_view name, std::string_view value, std::string_view type = "i32") {
  return concat(name, " = \"accy.constant\"() {value = ", value, " : ", type, "} : () -> ", type, '\n');
}

std::string binary(std::string_view name, std::string_view op, std::string_view operands, std::string_view to = "i32") {
  return concat(name, " = \"accy.", op, "\"(", operands, ") : (i32, i32) -> ", to, '\n');
}

std::string load(std::string_view name, std::string_view place, std::string_view type = "i32",
                 std::string_view attributes = "") {
  return concat(name, " = \"kernel.load\"(", place, ") {", attributes, "} : (memref<64xi32>, i32) -> ", type, '\n');
}

std::string store(std::string_view operands, std::string_view type = "i32", std::string_view attributes = "") {
  return concat("\"kernel.store\"(", operands, ") {", attributes, "} : (", type, ", memref<64xi32>, i32) -> ()\n");
}

const std::string yield = "\"core.yield\"() : () -> ()\n";
const std::string barrier = "\"kernel.barrier\"() : () -> ()\n";
const std::string alloc = "%shared = \"kernel.alloc\"() : () -> memref<64xi32>\n";
const std::string exchange = "%other = \"kernel.exchange\"(%i) {mask = 1 : i64} : (i32) -> i32\n";

std::string when(std::string_view condition, const std::string& body) {
  return concat("\"kernel.if\"(", condition, ") ({\n", body, yield, "}, {\n", yield, "}) : (i1) -> ()\n");
}

/// The line of a kernel's text on which its body begins.
constexpr int first_line = 12;

Arrays run_kernel(const Kernel& kernel) {
  const std::string text = concat(
      "\"kernel.func\"() ({\n^bb0(%in: memref<64xi32>, %out: memref<64xi32>):\n",
      "%block = \"kernel.block_index\"() : () -> i32\n%thread = \"kernel.thread_index\"() : () -> i32\n",
      constant("%c0", "0"), constant("%c1", "1"), constant("%c4", "4"), constant("%c32", "32"), constant("%c63", "63"),
      binary("%base", "mul", "%block, %c32"), binary("%i", "add", "%base, %thread"), kernel.body, yield,
      "}) {name = \"probe\", threads = ", kernel.threads, " : i64, lanes = ", kernel.target == "vector" ? 32 : 1,
      " : i64, writes = array<i64: 1>} : () -> ()\n",
      "\"core.func\"() ({\n^bb0(%x: memref<64xi32>):\n%y = \"plan.alloc\"() : () -> memref<64xi32>\n",
      "\"plan.launch\"(", kernel.arguments, ") {kernel = \"probe\", writes = array<i64: 1>, blocks = ", kernel.blocks,
      " : i64, cost = 1 : i64} : (memref<64xi32>, memref<64xi32>) -> ()\n",
      "\"core.yield\"(%y) : (memref<64xi32>) -> ()\n}) {name = \"main\", stage = 4 : i64} : () -> ()\n");
  std::vector<double> numbers(size);
  std::iota(numbers.begin(), numbers.end(), 0);
  return run({"interp", std::string(kernel.target)}, text, {array(DType::I32, {size}, numbers)});
}

void check_writes(const Kernel& kernel, int (*element)(int)) {
  std::vector<double> expected(size);
  for (int i = 0; i < size; ++i) expected[i] = element(i);
  check_equal(run_kernel(kernel), {array(DType::I32, {size}, expected)});
}

void check_reports(const Kernel& kernel, std::string_view cause) {
  INFO(kernel.body);
  const Error error = error_of([&] { run_kernel(kernel); });
  INFO(error.what());
  CHECK(error.message.find("'probe'") != std::string::npos);
  CHECK(error.message.find(cause) != std::string::npos);
}

/// The threads of one block reverse 64 numbers through shared memory.
std::string reversal(const std::string& between) {
  return alloc + store("%i, %shared, %i") + between + binary("%j", "sub", "%c63, %i") + load("%v", "%shared, %j") +
         store("%v, %out, %i");
}

}  // namespace

TEST_CASE("threads share memory across a barrier, and exchange values") {
  check_writes({"thread", 1, 64, reversal(barrier)}, [](int i) { return 63 - i; });
  check_writes({"thread", 2, 32, exchange + store("%other, %out, %i")}, [](int i) { return i ^ 1; });
}

TEST_CASE("threads may loop and branch differently") {
  const std::string body = R"(
    %sum = "kernel.for"(%c0, %i, %c1, %c0) ({
    ^bb0(%k: i32, %so_far: i32):
      %small = "accy.lt"(%k, %c4) : (i32, i32) -> i1
      %term = "kernel.if"(%small) ({
        "core.yield"(%c32) : (i32) -> ()
      }, {
        "core.yield"(%c1) : (i32) -> ()
      }) : (i1) -> i32
      %next = "accy.add"(%so_far, %term) : (i32, i32) -> i32
      "core.yield"(%next) : (i32) -> ()
    }) : (i32, i32, i32, i32) -> i32
  )";
  check_writes({"thread", 2, 32, body + store("%sum, %out, %i")}, [](int i) { return i + 31 * std::min(i, 4); });
}

TEST_CASE("lanes may be strided, masked and shuffled") {
  // The mask turns off the two lanes that would be out of bounds.
  const std::string body = R"(
    %mask = "accy.constant"() {value = dense<[true, true, false, false]> : vector<4xi1>} : () -> vector<4xi1>
    %some = "kernel.load"(%in, %c1, %mask) {stride = 40 : i64} : (memref<64xi32>, i32, vector<4xi1>) -> vector<4xi32>
    %picked = "kernel.load"(%in, %some) : (memref<64xi32>, vector<4xi32>) -> vector<4xi32>
    %blocks = "kernel.splat"(%block) : (i32) -> vector<4xi32>
    %mixed = "kernel.shuffle"(%picked, %blocks) {lanes = array<i64: 1, 5, 0, 3, 2, 2, 2, 2>}
      : (vector<4xi32>, vector<4xi32>) -> vector<8xi32>
    %v = "kernel.pack"(%mixed, %mixed, %mixed, %mixed)
      : (vector<8xi32>, vector<8xi32>, vector<8xi32>, vector<8xi32>) -> vector<32xi32>
  )";
  check_writes({"vector", 2, 1, body + store("%v, %out, %i", "vector<32xi32>", "aligned = 32 : i64")},
               [](int i) { return std::array{41, i / 32, 1, 0, 0, 0, 0, 0}[i % 8]; });
}

TEST_CASE("a fault names its kernel, block, thread and line") {
  const Error error =
      error_of([] { run_kernel({"thread", 2, 32, binary("%j", "add", "%i, %c4") + load("%v", "%in, %j")}); });
  CHECK(error.message == concat("kernel.load: in the kernel 'probe', block 1, thread 28: element 64 is out of the "
                                "bounds of argument 0 (memref<64xi32>) (line ",
                                first_line + 1, ')'));
  CHECK(error.location.line == first_line + 1);
}

TEST_CASE("stray accesses are reported") {
  check_reports({"vector", 1, 1, load("%v", "%in, %c63", "vector<2xi32>")}, "element 64 is out of the bounds");
  check_reports({"vector", 1, 1, binary("%j", "sub", "%c0, %c1") + store("%j, %out, %j")}, "element -1 is out");
  check_reports({"vector", 1, 1, load("%v", "%in, %c4", "vector<8xi32>", "aligned = 8 : i64")}, "not aligned to 8");
  check_reports({"thread", 1, 1, load("%v", "%in, %c1", "vector<4xi32>")}, "not aligned to 4");
  CHECK(error_of([] { run_kernel({"vector", 1, 1, store("%i, %in, %i")}); }).message.find("writes") !=
        std::string::npos);
  check_reports({"vector", 1, 1, "", "%y, %y"}, "is written and overlaps argument 0");
  check_reports({"vector", 1, 1, store("%i, %out, %i", "i32", "streaming = true") + load("%v", "%out, %i")},
                "read back after a streaming store");
}

TEST_CASE("reading shared memory before writing it is reported") {
  check_reports({"thread", 1, 32, reversal(barrier)}, "uninitialised");
  // What the first block left there is not the second's.
  const std::string only_first =
      binary("%first", "eq", "%block, %c0", "i1") + when("%first", store("%i, %shared, %c0"));
  check_reports({"vector", 2, 1, alloc + only_first + load("%v", "%shared, %c0")}, "block 1, thread 0: element 0");
}

TEST_CASE("races are reported") {
  check_reports({"thread", 1, 64, reversal("")}, "which thread 63 of block 0 writes with no barrier between");
  check_reports({"thread", 1, 64, reversal(barrier) + store("%i, %shared, %i")}, "reads with no barrier between");
  check_reports({"thread", 1, 2, store("%i, %out, %c0")}, "a race on element 0");
  // The first to read is the one that writes.
  check_reports(
      {"thread", 1, 2,
       load("%v", "%out, %c0") + binary("%first", "eq", "%i, %c0", "i1") + when("%first", store("%v, %out, %c0"))},
      "which thread 1 of block 0 reads");
  // A barrier does not order blocks.
  check_reports({"thread", 2, 1, barrier + store("%i, %out, %c0")}, "which thread 0 of block 0 writes");
  check_reports({"vector", 2, 1, load("%v", "%out, %c32") + store("%v, %out, %i")}, "which thread 0 of block 0 reads");
}

TEST_CASE("divergent barriers and exchanges are reported") {
  const std::string few = binary("%few", "lt", "%thread, %c4", "i1");
  check_reports({"thread", 1, 32, few + when("%few", barrier)}, "a divergent barrier: thread 4");
  check_reports({"thread", 1, 32, few + when("%few", exchange)}, "a divergent exchange: thread 4");
  check_reports({"thread", 1, 33, exchange}, "a divergent exchange: thread 33");
  // A whole subgroup may exchange while another does not.
  const std::string first_subgroup = binary("%low", "lt", "%thread, %c32", "i1") + when("%low", exchange);
  check_writes({"thread", 1, 64, first_subgroup + store("%i, %out, %i")}, [](int i) { return i; });
}

TEST_CASE("operands that a backend need not define are reported") {
  check_reports({"vector", 1, 1, binary("%v", "rem", "%c1, %i")}, "the divisor is 0");
  check_reports(
      {"vector", 1, 1, constant("%min", "-2147483648") + constant("%m", "-1") + binary("%v", "div", "%min, %m")},
      "the division overflows");
  check_reports({"vector", 1, 1, binary("%v", "shl", "%c1, %c32")}, "the count 32");
  check_reports({"vector", 1, 1, constant("%f", "3.0e9", "f32") + "%v = \"accy.convert\"(%f) : (f32) -> i32\n"},
                "out of the range of i32");
  const auto loop = [](std::string_view operands) {
    return concat("\"kernel.for\"(", operands, ") ({\n^bb0(%k: i32):\n", yield, "}) : (i32, i32, i32) -> ()\n");
  };
  check_reports({"vector", 1, 1, loop("%c0, %c4, %i")}, "the step is not positive");
  check_reports({"vector", 1, 1, constant("%max", "2147483647") + loop("%c1, %max, %max")}, "the index overflows");
}

TEST_CASE("kernels that are not legal are refused") {
  const auto unary = [](std::string_view op, std::string_view from, std::string_view to) {
    return constant("%f", "1.0", from) + concat("%v = \"accy.", op, "\"(%f) : (", from, ") -> ", to, '\n');
  };
  check_reports({"vector", 1, 1, unary("exp", "f32", "f32")}, "not legal for the target 'vector'");
  check_reports({"thread", 1, 1, unary("neg", "f16", "f16")}, "it takes f16");
  check_reports({"thread", 1, 1, unary("convert", "f32", "i8")}, "gives i8");
  check_reports({"vector", 1, 1, unary("convert", "bf16", "f32")}, "it takes bf16");
  check_reports({"vector", 1, 1, load("%v", "%in, %i", "vector<64xi32>")}, "more than the kernel's 32 lanes");
  check_reports({"vector", 1, 1, exchange}, "no subgroups");
  check_reports({"thread", 1, 1, constant("%f", "1.0", "f32") + "%v = \"kernel.scale\"(%f, %f) : (f32, f32) -> f32\n"},
                "lacks the feature");
  check_reports({"vector", 1, 2, ""}, "at most 1 threads");
  check_reports({"thread", 1, 1, load("%v", "%in, %i", "vector<8xi32>")}, "cannot hold vector<8xi32>");
  check_reports({"thread", 1, 1, load("%v", "%in, %i", "vector<2xi32>", "stride = 2 : i64")}, "cannot use");
  check_reports({"thread", 1, 1, "%big = \"kernel.alloc\"() : () -> memref<20000xf32>\n"}, "allocates 80000 bytes");
}

}  // namespace accy::test
