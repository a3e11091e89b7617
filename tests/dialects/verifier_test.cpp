// What the tensor and kernel dialects accept and refuse. Each refusal is one edit away from a valid operation.
#include "support/harness.hpp"

namespace accy::test {
namespace {

struct Fault {
  const char* from;
  const char* to;
  const char* cause;
};

/// A valid text, and the edits that break it.
struct Case {
  std::string text;
  std::vector<Fault> faults;
};

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  REQUIRE(text.find(from) != std::string::npos);
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

/// Declares %a, %b and so on with the operand types of the text's last signature.
std::string arguments_for(const std::string& op) {
  const size_t first = op.rfind(": (") + 3;
  std::string_view types = std::string_view(op).substr(first, op.find(')', first) - first);
  std::string arguments;
  for (char name = 'a'; !types.empty(); ++name) {
    const size_t end = std::min(types.find(','), types.size());
    arguments += concat(name == 'a' ? "%" : ", %", name, ": ", types.substr(0, end));
    types.remove_prefix(std::min(end + 1, types.size()));
  }
  return arguments;
}

void verify(const std::string& text) {
  const OwnedModule module(host().raw());
  module.parse(text);
  module.verify();
}

void check_cases(List<Case> cases, Callback<std::string(const std::string&)> wrap) {
  for (const Case& valid : cases) {
    INFO(valid.text);
    CHECK_NOTHROW(verify(wrap(valid.text)));
    for (const Fault& fault : valid.faults) {
      INFO(fault.from << " becomes " << fault.to);
      const std::string text = wrap(replaced(valid.text, fault.from, fault.to));
      CHECK_THAT(error_of([&] { verify(text); }).message, Catch::Matchers::Contains(fault.cause));
    }
  }
}

const std::string yield_nothing = R"("core.yield"() : () -> ())";

std::string in_function(const std::string& op) {
  return concat(R"("core.func"() ({ ^bb0()", arguments_for(op), "):\n", op, yield_nothing,
                R"(}) {name = "f"} : () -> ())");
}

/// The operands are constants, but buffers are the kernel's arguments, of which it may write the first.
std::string in_kernel(const std::string& op) {
  const std::string arguments = arguments_for(op);
  std::string buffers;
  std::string constants;
  for (size_t at = 0; at < arguments.size();) {
    const size_t end = std::min(arguments.find(", %", at), arguments.size());
    const std::string name = arguments.substr(at, 2);
    const std::string type = arguments.substr(at + 4, end - at - 4);
    if (type.find("memref") != std::string::npos) {
      buffers += concat(name, ": ", type, ", ");
    } else {
      const std::string value = type.find("vector") == std::string::npos ? "1" : "dense<1>";
      constants += concat(name, R"( = "accy.constant"() {value = )", value, " : ", type, "} : () -> ", type, '\n');
    }
    at = end + 2;
  }
  return concat(R"("kernel.func"() ({ ^bb0()", buffers, "%other: memref<4xf32>):\n", constants, op, yield_nothing,
                R"(}) {name = "k", threads = 1, lanes = 4, writes = array<i64: 0>} : () -> ())");
}

const std::string sum = R"(({ ^bb0(%x: tensor<f32>, %y: tensor<f32>):
  %z = "accy.add"(%x, %y) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  "core.yield"(%z) : (tensor<f32>) -> () }))";

TEST_CASE("elementwise operations and constants") {
  const Case cases[] = {
      {R"("accy.add"(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>)",
       {{"(tensor<?xf32>", "(tensor<4xf32>", "one type, not tensor<4xf32> and tensor<?xf32>"},
        {"f32", "i1", "needs integers or floats"},
        {"tensor", "memref", "works on tensors, vectors and scalars"},
        {"add", "shl", "needs integers,"},
        {"add", "neg", "number of operands must be 1"},
        {"add", "lt", "must be tensor<?xi1>"},
        {"-> tensor<?xf32>", "-> ()", "number of results must be 1"},
        {" : ", R"(({ "core.yield"() : () -> () }) : )", "number of regions must be 0"}}},
      {R"("accy.select"(%a, %b, %c) : (tensor<2xi1>, tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>)",
       {{"2xi1", "i1", "same shape"}, {"i1", "i8", "condition must be of i1"}}},
      {R"("accy.bitcast"(%a) : (tensor<2xf32>) -> tensor<2xui32>)",
       {{"ui32", "ui16", "same width"},
        {"2xui32", "3xui32", "same shape"},
        {"tensor<2xui", "vector<2xui", "same shape"}}},
      {R"("accy.constant"() {value = dense<1.0> : tensor<?xf32>} : () -> tensor<?xf32>)",
       {{"value", "other", "needs the attribute 'value'"},
        {"-> tensor<?xf32>", "-> tensor<f32>", "must be tensor<?xf32>"}}},
  };
  check_cases(cases, [](const std::string& op) { return in_function(op); });
}

TEST_CASE("operations on static positions") {
  const Case cases[] = {
      {R"("accy.iota"() {dimension = 1} : () -> tensor<2x3xi8>)",
       {{"= 1", "= 2", "has no dimension 2"},
        {"= 1", "= 1.0", "must be an integer"},
        {"i8", "i1", "needs integers"},
        {"3x", "?x", "dynamic extent"}}},
      {R"("accy.broadcast"(%a) {dimensions = array<i64: 2, 0>} : (tensor<1x4xf32>) -> tensor<4x5x6xf32>)",
       {{"2, 0", "0, 0", "repeats 0"},
        {"2, 0", "3, 0", "must lie in [0, 3)"},
        {"2, 0", "2", "each dimension"},
        {"2, 0", "2, 1", "cannot become dimension 1"},
        {"6xf32", "6xf16", "element type"},
        {"5x", "?x", "dynamic extent"}}},
      {R"("accy.broadcast"(%a) {dimensions = array<i64>} : (tensor<f32>) -> tensor<?xf32>)", {}},
      {R"("accy.reshape"(%a) : (tensor<2x3xf32>) -> tensor<6xf32>)", {{"6x", "7x", "has 6 elements"}}},
      {R"("accy.transpose"(%a) {permutation = array<i64: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>)",
       {{"1, 0", "1", "no permutation"},
        {"1, 0", "-1, 0", "must lie in"},
        {"array<i64: 1, 0>", "[1, 0]", "array of integers"}}},
      {R"("accy.slice"(%a) {starts = array<i64: 1>, limits = array<i64: 8>, strides = array<i64: 3>}
          : (tensor<9xf32>) -> tensor<3xf32>)",
       {{": 8", ": 10", "range 1:10"},
        {": 1", ": 9", "range 9:8"},
        {": 3", ": 0", "positive"},
        {": 3", "", "length of 1"}}},
      {R"("accy.reverse"(%a) {dimensions = array<i64: 0>} : (tensor<9xf32>) -> tensor<9xf32>)",
       {{": 0", ": 1", "must lie in"}}},
      {R"("accy.concatenate"(%a, %b) {dimension = 1} : (tensor<2x3xi8>, tensor<2x4xi8>) -> tensor<2x7xi8>)",
       {{"= 1", "= 0", "differ only in dimension 0"},
        {"2x4", "8", "differ only"},
        {"4xi8", "4xi16", "element type"},
        {"x4x", "x2000000000000000000x", "too large"}}},
      {R"("accy.pad"(%a, %b) {low = array<i64: -2>, high = array<i64: 1>, interior = array<i64: 3>}
          : (tensor<4xf32>, tensor<f32>) -> tensor<12xf32>)",
       {{"-2", "-15", "crop more"},
        {": 3", ": -1", "negative"},
        {": 3", ": 9223372036854775807", "too large"},
        {"<f32>", "<1xf32>", "must be a tensor<f32>"}}},
      {R"("accy.dot"(%a, %b) {lhs_batch_dims = array<i64: 0>, rhs_batch_dims = array<i64: 1>, lhs_contracting_dims =
          array<i64: 2>, rhs_contracting_dims = array<i64: 2>} : (tensor<2x3x4xi8>, tensor<5x2x4xi8>) -> tensor<2x3x5xi32>)",
       {{"5x2x4", "5x1x4", "batch dimensions"},
        {"5x2x4", "5x2x3", "contracting dimensions"},
        {": 0", ": 2", "both"},
        {"2x3x5", "2x5x3", "has the shape [2, 3, 5]"}}},
  };
  check_cases(cases, [](const std::string& op) { return in_function(op); });
}

TEST_CASE("operations on computed positions") {
  const std::string windows = R"(window_dims = array<i64: 1>, collapsed_dims = array<i64: 1>, index_vector_dim = 1,
    operand_batch_dims = array<i64: 0>, index_batch_dims = array<i64: 0>, index_map = array<i64: 2, 1>)";
  const Case cases[] = {
      {R"("accy.dynamic_slice"(%a, %b, %c) {sizes = array<i64: 1, 3>}
          : (tensor<2x3xf32>, tensor<i8>, tensor<i8>) -> tensor<1x3xf32>)",
       {{"1, 3", "1, 4", "does not fit"},
        {"1, 3", "1", "does not fit"},
        {"i8", "f16", "rank-0 integer"},
        {"i8>)", "i16>)", "element type"},
        {"2x3x", "6x", "number of operands must be 2"}}},
      {R"("accy.dynamic_update_slice"(%a, %b, %c) : (tensor<4xf32>, tensor<2xf32>, tensor<i8>) -> tensor<4xf32>)",
       {{"2x", "5x", "does not fit"}, {"2xf32", "2xf16", "element type"}}},
      {concat(R"("accy.gather"(%a, %b) {sizes = array<i64: 1, 1, 3>, )", windows,
              "} : (tensor<7x5x6xf32>, tensor<7x2xi32>) -> tensor<7x3xf32>"),
       {{"1, 1, 3", "1, 2, 3", "must be 1 in dimension 1"},
        {"1, 1, 3", "1, 0, 3", "must be 1 in dimension 1"},
        {"1, 1, 3", "1, 1, 7", "does not fit"},
        {"2, 1>", "2>", "length of 2"},
        {"2, 1>", "2, 0>", "batch dimension 0"},
        {"7x2xi32", "8x2xi32", "same extent"},
        {"xi32", "xf32", "must be integers"},
        {"dim = 1", "dim = 3", "at most 2"},
        {"window_dims = array<i64: 1>", "window_dims = array<i64>", "must place the dimensions [2]"},
        {"collapsed_dims = array<i64: 1>", "collapsed_dims = array<i64: 2, 1>", "sorted"},
        {"index_batch_dims = array<i64: 0>", "index_batch_dims = array<i64: 1>", "must not be in"},
        {"index_batch_dims = array<i64: 0>", "index_batch_dims = array<i64>", "same length"}}},
      {concat(R"("accy.scatter"(%a, %b, %c) )", sum, "{unique = false, ", windows,
              "} : (tensor<7x5x6xf32>, tensor<7x2xi32>, tensor<7x3xf32>) -> tensor<7x5x6xf32>"),
       {{"7x3x", "7x9x", "does not fit"},
        {"7x3x", "8x3x", "need updates of shape [7, 3]"},
        {"7x3x", "7x", "rank 2"},
        {"3xf32", "3xf16", "element type"},
        {"false", "0", "true or false"},
        {"<f32>", "<f64>", "arguments of the body"}}},
  };
  check_cases(cases, [](const std::string& op) { return in_function(op); });
}

TEST_CASE("operations with regions") {
  const Case cases[] = {
      {concat(R"("accy.reduce"(%a, %b) )", sum,
              "{dimensions = array<i64: 1>} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>"),
       {{": 1", ": 1, 1", "repeats"},
        {"3xf32", "3xf16", "initial values must be (tensor<f16>)"},
        {R"((%z) : (tensor<f32>))", "() : ()", "results of the body"},
        {"%z =", R"("accy.reshape"(%x) : (tensor<f32>) -> tensor<f32> %z =)", "not accy.reshape"},
        {"%z =", R"("accy.constant"() {value = dense<1> : tensor<2xi8>} : () -> tensor<2xi8> %z =)", "only rank-0"}}},
      {concat(R"("accy.scan"(%a, %b) )", sum,
              "{dimension = 1, reverse = true} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>"),
       {{"= 1", "= 2", "has no dimension 2"},
        {", reverse = true", "", "reverse"},
        {"3xf32", "3xf16", "initial values must be (tensor<f16>)"}}},
      {R"("accy.top_k"(%a) ({ ^bb0(%x: tensor<i1>, %y: tensor<i1>): "core.yield"(%y) : (tensor<i1>) -> () })
          {dimension = 0, k = 2} : (tensor<5xi1>) -> tensor<2xi1>)",
       {{"k = 2", "k = 6", "at most 5"},
        {"= 0", "= -1", "has no dimension -1"},
        {"%x: tensor<i1>, ", "", "arguments of the body"},
        {"i1", "i8", "results of the body must be (tensor<i1>)"}}},
      {R"("accy.launch"(%a) {kernel = "k", blocks = 1, cost = 0, ties = array<i64: 0>}
          : (tensor<5xi8>) -> tensor<5xi8>)",
       {{"blocks = 1", "blocks = 0", "at least 1"},
        {"i64: 0", "i64: 1", "must be tied to an operand"},
        {"-> tensor<5", "-> tensor<4", "must be tied to an operand"}}},
      {concat(R"("accy.map"(%a, %b) )", sum,
              "{maps = [array<i64: -2, 4>, array<i64>]} : (tensor<5xf32>, tensor<f32>) -> tensor<3xf32>"),
       {{"-2, 4", "-2, 3", "leaves dimension 0"},
        {"-2, 4", "2, 1", "leaves dimension 0"},
        {"-2, 4", "1", "array of 2"},
        {"-2", "-9223372036854775808", "leaves"},
        {", array<i64>", "", "for each operand"}}},
      {R"("accy.while"(%a) ({ ^bb0(%x: tensor<i1>): "core.yield"(%x) : (tensor<i1>) -> () },
          { ^bb0(%y: tensor<i1>): "core.yield"(%a) : (tensor<i1>) -> () }) {trip_count = 3} : (tensor<i1>) -> tensor<i1>)",
       {{"i1", "i8", "results of region 0 must be (tensor<i1>)"},
        {"%y: tensor<i1>", "", "arguments of region 1"},
        {"= 3", "= -1", "at least 0"}}},
      {R"("accy.case"(%a) ({ "core.yield"(%a) : (tensor<i32>) -> () }, {"core.yield"(%a) : (tensor<i32>) -> () })
          : (tensor<i32>) -> tensor<i32>)",
       {{"i32", "i64", "index must be (tensor<i32>)"},
        {R"({"core.yield"(%a) : (tensor<i32>))", R"({"core.yield"() : ())", "results of region 1"}}},
      {concat(R"("accy.fusion"(%a, %b) )", sum, "{rows = 1} : (tensor<f32>, tensor<f32>) -> tensor<f32>"),
       {{"rows", "other", "'rows'"}, {"1} : (tensor<f32>", "1} : (tensor<?xf32>", "arguments of the body"}}},
  };
  check_cases(cases, [](const std::string& op) { return in_function(op); });
}

TEST_CASE("kernels") {
  const Case cases[] = {
      {in_kernel(R"("kernel.block_index"() : () -> i32)"),
       {{"\"k\"", "\"k()\"", "C identifier"},
        {"\"k\"", "\"1k\"", "C identifier"},
        {"threads = 1", "threads = 0", "at least 1"},
        {"i64: 0", "i64: 1", "must lie in [0, 1)"},
        {"memref<4xf32>", "f32", "no buffer"},
        {"4xf32", "2x2xf32", "rank 1"},
        {"kernel.func", "core.func", "must stand in a kernel.func"},
        {"-> i32", "-> i16", "i32 or i64"},
        {R"("kernel.block_index"() : () -> i32)", R"("accy.iota"() {dimension = 0} : () -> tensor<2xi8>)",
         "cannot stand"},
        {R"("kernel.block_index"() : () -> i32)",
         R"("accy.constant"() {value = dense<1> : tensor<i8>} : () -> tensor<i8>)", "needs a scalar or a vector"}}},
  };
  check_cases(cases, [](const std::string& kernel) { return kernel; });
}

TEST_CASE("operations in kernels") {
  const Case cases[] = {
      {R"("kernel.alloc"() : () -> memref<8xf32>)", {{"8x", "?x", "static size"}}},
      {R"("kernel.load"(%a, %b, %c) {aligned = 4} : (memref<?xf32>, vector<4xi32>, vector<4xi1>) -> vector<4xf32>)",
       {{"4xi32", "2xi32", "lanes of"},
        {"4xi1", "2xi1", "mask must be (vector<4xi1>)"},
        {"?xf32", "?xf16", "element type"},
        {"i32", "ui32", "i32 or i64"},
        {"= 4", "= 0", "at least 1"}}},
      {R"("kernel.store"(%a, %b, %c) {streaming = true} : (f32, memref<4xf32>, i64) -> ())",
       {{"%b", "%other", "does not list argument 1"}, {"true", "1", "true or false"}}},
      {R"("kernel.prefetch"(%a, %b) : (memref<4xf32>, i64) -> ())", {{"i64", "vector<2xi64>", "needs a scalar"}}},
      {R"("kernel.for"(%a, %b, %c, %d) ({ ^bb0(%i: i32, %x: f32): "core.yield"(%x) : (f32) -> () })
          : (i32, i32, i32, f32) -> f32)",
       {{"(i32, i32", "(i64, i32", "begin, end and step"},
        {"%i: i32", "%i: i64", "arguments of the body"},
        {R"("kernel.for"(%a, %b, %c)",
         R"(%0 = "accy.constant"() {value = 0 : i32} : () -> i32 "kernel.for"(%a, %b, %0)", "step must be positive"}}},
      {R"("kernel.while"(%a) ({ ^bb0(%x: i1): "core.yield"(%x, %x) : (i1, i1) -> () }) : (i1) -> i1)",
       {{"(%x, %x) : (i1, i1)", "(%x) : (i1)", "must be (i1, i1)"}}},
      {R"("kernel.if"(%a) ({ "core.yield"() : () -> () }, { "core.yield"() : () -> () }) : (i1) -> ())",
       {{"i1", "vector<2xi1>", "condition must be (i1)"},
        {R"(, { "core.yield"() : () -> () })", "", "regions must be 2"}}},
      {R"("kernel.splat"(%a) : (f32) -> vector<4xf32>)", {{"(f32)", "(f16)", "must be (f32)"}}},
      {R"("kernel.pack"(%a, %b) : (f32, vector<2xf32>) -> vector<3xf32>)",
       {{"(f32", "(f16", "element type"}, {"3x", "4x", "must be vector<3xf32>"}}},
      {R"("kernel.extract"(%a) {lane = 3} : (vector<4xf32>) -> f32)", {{"= 3", "= 4", "at most 3"}}},
      {R"("kernel.shuffle"(%a, %b) {lanes = array<i64: 7, 0>} : (vector<4xf32>, vector<4xf32>) -> vector<2xf32>)",
       {{"7, 0", "8, 0", "no lane 8"},
        {"7, 0", "7", "two lanes or more"},
        {"4xf32>)", "8xf32>)", "the operands must be"}}},
      {R"("kernel.any"(%a) : (vector<4xi1>) -> i1)", {{"xi1", "xi8", "vector of i1"}}},
      {R"("kernel.scale"(%a, %b) : (f32, f32) -> f32)",
       {{"(f32", "(f16", "needs f32 or f64"}, {"f32)", "i32)", "the operands must be"}}},
      {R"("kernel.multiply_pairs"(%a, %b, %c) : (vector<4xui32>, vector<4xui32>, vector<4xf32>) -> vector<4xf32>)",
       {{"(vector<4xui32>", "(vector<2xui32>", "the factors must be"}, {"f32>)", "f64>)", "a sum of f32 or i32"}}},
      {R"("kernel.barrier"() : () -> ())", {{"-> ()", "-> i1", "results must be 0"}}},
      {R"("kernel.exchange"(%a) {mask = 16} : (f32) -> f32)", {{"16", "64", "at most 63"}}},
  };
  check_cases(cases, [](const std::string& op) { return in_kernel(op); });
}

}  // namespace
}  // namespace accy::test
