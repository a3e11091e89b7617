// What StableHLO's operations compute once converted, and that pretty and generic forms agree.
#include <cmath>

#include "programs.hpp"

namespace accy::test {
namespace {

using enum DType;
constexpr double inf = INFINITY;

std::string type_of(const Array& array) {
  std::string text = "tensor<";
  for (const int64_t extent : array.shape) text += concat(extent, 'x');
  return text += concat(array.dtype, '>');
}

/// Runs a body whose inputs are %a, %b and %c. In it, `SIGNATURE` stands for the types of them all and the result.
void check_body(std::string body, const Arrays& inputs, const Array& expected, std::string_view functions = "") {
  std::string arguments;
  std::string types;
  for (size_t i = 0; i < inputs.size(); ++i) {
    arguments += concat(i ? ", %" : "%", static_cast<char>('a' + i), ": ", type_of(inputs[i]));
    types += concat(i ? ", " : "", type_of(inputs[i]));
  }
  constexpr std::string_view marker = "SIGNATURE";
  if (const size_t at = body.find(marker); at != std::string::npos)
    body.replace(at, marker.size(), concat('(', types, ") -> ", type_of(expected)));
  const std::string text = program(arguments, body, type_of(expected), functions);
  INFO(text);
  check_equal(run(oracle, text, inputs), {expected});
}

/// The same for one operation, written without its result and its types.
void check_op(std::string_view op, const Arrays& inputs, const Array& expected) {
  check_body(concat("%r = ", op, " : SIGNATURE"), inputs, expected);
}

void check_forms(std::string_view pretty, std::string_view generic, const Arrays& inputs, const Array& expected) {
  check_op(pretty, inputs, expected);
  check_op(generic, inputs, expected);
}

Array row(DType dtype, List<double> numbers) { return array(dtype, {std::ssize(numbers)}, numbers); }
Array scalar(DType dtype, double number) { return array(dtype, {}, {number}); }

TEST_CASE("each elementwise name reaches its function") {
  const std::pair<const char*, double> unary[] = {{"stablehlo.abs", 0.625},
                                                  {"stablehlo.negate", 0.625},
                                                  {"stablehlo.sign", -1},
                                                  {"stablehlo.floor", -1},
                                                  {"stablehlo.ceil", -0.0},
                                                  {"stablehlo.cbrt", std::cbrt(-0.625)},
                                                  {"stablehlo.sine", std::sin(-0.625)},
                                                  {"stablehlo.cosine", std::cos(-0.625)},
                                                  {"stablehlo.tan", std::tan(-0.625)},
                                                  {"stablehlo.tanh", std::tanh(-0.625)},
                                                  {"stablehlo.exponential", std::exp(-0.625)},
                                                  {"stablehlo.exponential_minus_one", std::expm1(-0.625)},
                                                  {"stablehlo.log_plus_one", std::log1p(-0.625)},
                                                  {"stablehlo.logistic", 1 / (1 + std::exp(0.625))},
                                                  {"stablehlo.real", -0.625},
                                                  {"stablehlo.imag", 0},
                                                  {"chlo.erf", std::erf(-0.625)},
                                                  {"chlo.erfc", std::erfc(-0.625)},
                                                  {"chlo.tan", std::tan(-0.625)},
                                                  {"chlo.square", 0.390625}};
  for (const auto& [name, value] : unary) check_op(concat(name, " %a"), {scalar(F32, -0.625)}, scalar(F32, value));
  const std::tuple<const char*, double, double> others[] = {{"stablehlo.sqrt", 4, 2},
                                                            {"stablehlo.rsqrt", 4, 0.5},
                                                            {"stablehlo.log", 4, std::log(4)},
                                                            {"stablehlo.round_nearest_afz", 2.5, 3},
                                                            {"stablehlo.round_nearest_even", 2.5, 2},
                                                            {"chlo.erf_inv", 1, inf}};
  for (const auto& [name, from, to] : others) check_op(concat(name, " %a"), {scalar(F32, from)}, scalar(F32, to));

  const std::pair<const char*, double> binary[] = {{"add", -8},
                                                   {"subtract", -14},
                                                   {"multiply", -33},
                                                   {"divide", -3},
                                                   {"remainder", -2},
                                                   {"power", -1331},
                                                   {"maximum", 3},
                                                   {"minimum", -11},
                                                   {"and", 1},
                                                   {"or", -9},
                                                   {"xor", -10},
                                                   {"shift_left", -88},
                                                   {"shift_right_arithmetic", -2},
                                                   {"shift_right_logical", 8190}};
  for (const auto& [name, value] : binary)
    check_op(concat("stablehlo.", name, " %a, %b"), {scalar(I16, -11), scalar(I16, 3)}, scalar(I16, value));
  for (const auto& [name, value] : {std::pair{"not", 249}, {"popcnt", 2}, {"count_leading_zeros", 5}})
    check_op(concat("stablehlo.", name, " %a"), {scalar(U8, 6)}, scalar(U8, value));
  check_op("stablehlo.atan2 %a, %b", {scalar(F32, 1), scalar(F32, -2)}, scalar(F32, std::atan2(1, -2)));
  check_op("stablehlo.convert %a", {row(F32, {-1.9, 300})}, row(I8, {-1, 127}));
}

TEST_CASE("arithmetic on i1 is logic") {
  const Arrays inputs = {row(I1, {0, 0, 1, 1}), row(I1, {0, 1, 0, 1})};
  for (const char* name : {"add", "maximum"})
    check_op(concat("stablehlo.", name, " %a, %b"), inputs, row(I1, {0, 1, 1, 1}));
  for (const char* name : {"multiply", "minimum"})
    check_op(concat("stablehlo.", name, " %a, %b"), inputs, row(I1, {0, 0, 0, 1}));
}

TEST_CASE("comparisons and classifications") {
  const Arrays inputs = {row(F32, {1, -2, -0.0, NAN, -1}), row(F32, {2, -2, 0, inf, -3})};
  const std::tuple<const char*, const char*, std::vector<double>> rows[] = {
      {"EQ", "FLOAT", {0, 1, 1, 0, 0}},      {"NE", "FLOAT", {1, 0, 0, 1, 1}},
      {"LT", "FLOAT", {1, 0, 0, 0, 0}},      {"LE", "FLOAT", {1, 1, 1, 0, 0}},
      {"GT", "FLOAT", {0, 0, 0, 0, 1}},      {"GE", "NOTYPE", {0, 1, 1, 0, 1}},
      {"LT", "TOTALORDER", {1, 0, 1, 0, 0}}, {"GT", "TOTALORDER", {0, 0, 0, 1, 1}},
      {"EQ", "TOTALORDER", {0, 1, 0, 0, 0}}};
  for (const auto& [direction, order, expected] : rows)
    check_forms(concat("stablehlo.compare ", direction, ", %a, %b, ", order),
                concat(R"("stablehlo.compare"(%a, %b) <{comparison_direction = #stablehlo<comparison_direction )",
                       direction, ">, compare_type = #stablehlo<comparison_type ", order, ">}>"),
                inputs, row(I1, expected));

  const Array special = row(F16, {65504, inf, -inf, NAN});
  check_op("stablehlo.is_finite %a", {special}, row(I1, {1, 0, 0, 0}));
  check_op("chlo.is_inf %a", {special}, row(I1, {0, 1, 1, 0}));
  check_op("chlo.is_pos_inf %a", {special}, row(I1, {0, 1, 0, 0}));
  check_body("%r = chlo.is_neg_inf %a : tensor<4xf16> -> tensor<4xi1>", {special}, row(I1, {0, 0, 1, 0}));
}

TEST_CASE("clamp and select take rank-0 operands") {
  check_op("stablehlo.clamp %a, %b, %c", {scalar(F32, 0), row(F32, {-1, 1, 9, NAN}), scalar(F32, 2)},
           row(F32, {0, 1, 2, NAN}));
  check_body("%r = stablehlo.select %a, %b, %c : tensor<i1>, tensor<2xi8>",
             {scalar(I1, 0), row(I8, {1, 2}), row(I8, {3, 4})}, row(I8, {3, 4}));
}

TEST_CASE("bitcasts regroup bits, lowest first") {
  const std::pair<Array, Array> pairs[] = {{row(F32, {1, -2}), row(U32, {0x3f800000, 0xc0000000})},
                                           {row(F32, {1, -2}), array(I8, {2, 4}, {0, 0, -128, 0x3f, 0, 0, 0, -64})},
                                           {array_of_bits(I64, {}, {0x3f80c00000003f00}), row(BF16, {0.5, 0, -2, 1})},
                                           {scalar(U8, 0x86), row(I1, {0, 1, 1, 0, 0, 0, 0, 1})}};
  for (const auto& [whole, parts] : pairs) {
    check_op("stablehlo.bitcast_convert %a", {whole}, parts);
    check_op("stablehlo.bitcast_convert %a", {parts}, whole);
  }
}

TEST_CASE("reduce_precision rounds to even, overflows, and has no subnormals") {
  check_forms("stablehlo.reduce_precision %a, format = e5m10",
              R"("stablehlo.reduce_precision"(%a) {exponent_bits = 5 : i32, mantissa_bits = 10 : i32})",
              {row(F32, {2049, 2051, 65519, -65520, 0x1p-14, -0x1p-15, NAN})},
              row(F32, {2048, 2052, 65504, -inf, 0x1p-14, -0.0, NAN}));
  check_op("stablehlo.reduce_precision %a, format = e11m0", {row(F64, {1.75, NAN})}, row(F64, {2, inf}));
  check_op("stablehlo.reduce_precision %a, format = e8m23", {row(F16, {0x1p-24, 3})}, row(F16, {0x1p-24, 3}));
}

TEST_CASE("operations on shapes, in both forms") {
  const Array matrix = array(I32, {2, 3}, {1, 2, 3, 4, 5, 6});
  const Array one = scalar(I32, 1);
  check_forms("stablehlo.iota dim = 1", R"("stablehlo.iota"() {iota_dimension = 1})", {},
              array(F32, {2, 2}, {0, 1, 0, 1}));
  check_forms("stablehlo.broadcast %a, sizes = [2]", R"("stablehlo.broadcast"(%a) {broadcast_sizes = array<i64: 2>})",
              {row(I8, {1, 2})}, array(I8, {2, 2}, {1, 2, 1, 2}));
  check_forms("stablehlo.broadcast_in_dim %a, dims = [1, 0]",
              R"("stablehlo.broadcast_in_dim"(%a) {broadcast_dimensions = dense<[1, 0]> : tensor<2xi64>})",
              {array(I8, {2, 2}, {1, 2, 3, 4})}, array(I8, {2, 2}, {1, 3, 2, 4}));
  check_forms("stablehlo.transpose %a, dims = [1, 0]", R"("stablehlo.transpose"(%a) {permutation = array<i64: 1, 0>})",
              {matrix}, array(I32, {3, 2}, {1, 4, 2, 5, 3, 6}));
  check_forms("stablehlo.reverse %a, dims = [1]", R"("stablehlo.reverse"(%a) {dimensions = array<i64: 1>})", {matrix},
              array(I32, {2, 3}, {3, 2, 1, 6, 5, 4}));
  check_forms("stablehlo.slice %a [1:2, 0:3:2]", R"("stablehlo.slice"(%a) {start_indices = array<i64: 1, 0>,
                  limit_indices = array<i64: 2, 3>, strides = array<i64: 1, 2>})",
              {matrix}, array(I32, {1, 2}, {4, 6}));
  check_forms("stablehlo.concatenate %a, %b, dim = 0", R"("stablehlo.concatenate"(%a, %b) {dimension = 0})",
              {row(I8, {1}), row(I8, {2, 3})}, row(I8, {1, 2, 3}));
  check_forms("stablehlo.pad %a, %b, low = [-1], high = [2], interior = [1]",
              R"("stablehlo.pad"(%a, %b) {edge_padding_low = array<i64: -1>, edge_padding_high = array<i64: 2>,
                                          interior_padding = array<i64: 1>})",
              {row(I32, {7, 8}), one}, row(I32, {1, 8, 1, 1}));
  check_forms("stablehlo.dynamic_slice %a, %b, %c, sizes = [1, 2]",
              R"("stablehlo.dynamic_slice"(%a, %b, %c) {slice_sizes = array<i64: 1, 2>})", {matrix, one, one},
              array(I32, {1, 2}, {5, 6}));
  check_forms("stablehlo.get_dimension_size %a, dim = 1", R"("stablehlo.get_dimension_size"(%a) {dimension = 1})",
              {matrix}, scalar(I32, 3));
  check_op("stablehlo.reshape %a", {matrix}, row(I32, {1, 2, 3, 4, 5, 6}));
  check_op("stablehlo.dynamic_update_slice %a, %b, %c", {row(I8, {1, 2, 3}), row(I8, {9}), one}, row(I8, {1, 9, 3}));

  check_forms(
      "stablehlo.dot_general %a, %b, batching_dims = [0] x [1], contracting_dims = [1] x [0], precision = [HIGH, HIGH]",
      R"("stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0],
                  rhs_batching_dimensions = [1], lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>})",
      {matrix, array(I32, {3, 2}, {1, 0, 1, 0, 1, 2})}, row(I64, {6, 12}));
  check_op("stablehlo.dot %a, %b", {matrix, row(I32, {1, 0, 2})}, row(I32, {7, 16}));
  check_op(R"("stablehlo.gather"(%a, %b) <{slice_sizes = array<i64: 1, 2>, dimension_numbers = #stablehlo.gather<
               offset_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1],
               index_vector_dim = 1>}>)",
           {matrix, row(U8, {1, 0})}, array(I32, {2, 2}, {2, 3, 4, 5}));
}

constexpr std::string_view add_f32 = R"(({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %sum = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %sum : tensor<f32>
}))";

TEST_CASE("bodies may be wider than their operands") {
  check_op(concat(R"("stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 0>}>)", add_f32),
           {row(F16, {2048, 1, 1}), scalar(F16, 1)}, scalar(F32, 2051));
  check_op(concat(R"("stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<
                      inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}>)",
                  add_f32),
           {row(F16, {5, 2048}), row(I32, {1, 7}), row(F16, {1, 1})}, row(F32, {5, 2049}));
}

TEST_CASE("reduce and map") {
  check_op("stablehlo.reduce(%a init: %b) applies stablehlo.maximum across dimensions = [1]",
           {array(I1, {2, 2}, {0, 0, 0, 1}), scalar(I1, 0)}, row(I1, {0, 1}));
  check_op(concat(R"("stablehlo.map"(%a, %b) <{dimensions = array<i64: 0>}>)", add_f32),
           {row(F32, {1, 2}), row(F32, {10, 20})}, row(F32, {11, 22}));
  // Two inputs; a constant from outside; a call; and a reshape and a broadcast that change nothing.
  check_body(R"(
    %zero = stablehlo.constant dense<0> : tensor<i32>
    %ten = stablehlo.constant dense<10> : tensor<i32>
    %index = stablehlo.iota dim = 0 : tensor<3xi32>
    %both:2 = stablehlo.reduce(%a init: %zero), (%index init: %zero) across dimensions = [0]
        : (tensor<3xi32>, tensor<3xi32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
      reducer(%digits: tensor<i32>, %digit: tensor<i32>) (%total: tensor<i32>, %term: tensor<i32>) {
        %shifted = stablehlo.multiply %digits, %ten : tensor<i32>
        %0 = func.call @add(%shifted, %digit) : (tensor<i32>, tensor<i32>) -> tensor<i32>
        %1 = func.call @add(%total, %term) : (tensor<i32>, tensor<i32>) -> tensor<i32>
        stablehlo.return %0, %1 : tensor<i32>, tensor<i32>
      }
    %r = stablehlo.subtract %both#0, %both#1 : tensor<i32>)",
             {row(I32, {4, 5, 6})}, scalar(I32, 453), R"(
    func.func private @add(%x: tensor<i32>, %y: tensor<i32>) -> tensor<i32> {
      %0 = stablehlo.reshape %x : (tensor<i32>) -> tensor<i32>
      %1 = stablehlo.broadcast_in_dim %y, dims = [] : (tensor<i32>) -> tensor<i32>
      %2 = stablehlo.add %0, %1 : tensor<i32>
      return %2 : tensor<i32>
    })");
}

TEST_CASE("control flow uses values from outside") {
  check_body(R"(
    %r, %unused = stablehlo.while(%x = %a, %factor = %a) : tensor<i32>, tensor<i32> attributes {note} cond {
      %more = stablehlo.compare LT, %x, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %more : tensor<i1>
    } do {
      %next = stablehlo.multiply %x, %factor : tensor<i32>
      stablehlo.return %next, %factor : tensor<i32>, tensor<i32>
    })",
             {scalar(I32, 3), scalar(I32, 50)}, scalar(I32, 81));
  const auto check_branch = [](std::string_view name, const Array& pick, double expected) {
    check_body(concat("%r = \"stablehlo.", name, R"("(%a) ({ stablehlo.return %b : tensor<i8> },
                      { stablehlo.return %c : tensor<i8> }) : ()",
                      type_of(pick), ") -> tensor<i8>"),
               {pick, scalar(I8, 10), scalar(I8, 20)}, scalar(I8, expected));
  };
  check_branch("if", scalar(I1, 1), 10);
  check_branch("if", scalar(I1, 0), 20);
  check_branch("case", scalar(I32, 0), 10);
  check_branch("case", scalar(I32, -1), 20);
}

TEST_CASE("annotations are identities, and composites go by name or by decomposition") {
  const Array x = scalar(F32, 3);
  check_body(R"(%0 = sdy.sharding_constraint %a <@mesh, [{"rows"}]> : tensor<f32>
                %1:2 = stablehlo.optimization_barrier %0, %a : tensor<f32>, tensor<f32>
                %r = stablehlo.custom_call @Sharding(%1#0) {mhlo.sharding = "{replicated}"} : SIGNATURE)",
             {x}, x, R"(sdy.mesh @mesh = <["rows"=1]>)");
  for (const auto& [name, expected] : {std::pair{"chlo.square", 9}, {"chlo.unheard_of", -3}, {"stablehlo.abs", -3}})
    check_body(concat("%r = stablehlo.composite \"", name, "\" %a {decomposition = @\"<f>\"} : SIGNATURE"), {x},
               scalar(F32, expected), R"(func.func @"<f>"(%x: tensor<f32>) -> tensor<f32> {
                                           %0 = stablehlo.negate %x : tensor<f32>
                                           return %0 : tensor<f32>
                                         })");
}

TEST_CASE("a generic module with locations is the same program, and its only function is the entry") {
  const std::string generic = R"(#loc1 = loc("x")
"builtin.module"() <{sym_name = "jit_f"}> ({
  "func.func"() <{function_type = (tensor<f32>) -> tensor<f32>, res_attrs = [{jax.result_info = ""}], sym_name = "f"}> ({
  ^bb0(%arg0: tensor<f32> loc("x")):
    %0 = "stablehlo.constant"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32> loc(#loc)
    %1 = "stablehlo.add"(%arg0, %0) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc(callsite(#loc at #loc1))
    "func.return"(%1) : (tensor<f32>) -> () loc(#loc)
  }) : () -> () loc(#loc)
}) {mhlo.num_replicas = 1 : i32} : () -> () loc(#loc)
#loc = loc(unknown))";
  const OwnedModule module = host().read(generic);
  CHECK(module.text() == host()
                             .read(program("%a: tensor<f32> {mhlo.layout_mode = \"default\"} loc(\"x\")",
                                           "%two = stablehlo.constant dense<2.0> : tensor<f32>\n"
                                           "%r = stablehlo.add %a, %two : tensor<f32>",
                                           "tensor<f32>"))
                             .text());
  const accy_location add = module.main().block().last().previous().location();
  CHECK(std::pair(add.line, add.column) == std::pair(6U, 10U));
}

}  // namespace
}  // namespace accy::test
