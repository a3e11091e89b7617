// Between them they have each kind of kernel: elementwise, rows, tiles, loops, sorts and scatters. Odd sizes leave
// vectors and blocks partly filled.
#include "programs.hpp"

namespace accy::cli::kit {
namespace {

constexpr std::string_view floats = R"(
func.func @main(%a: tensor<37x131xf32>, %b: tensor<37x131xf32>) -> (tensor<37x131xf32>, tensor<37x131xf32>) {
  %four = stablehlo.constant dense<4.0> : tensor<37x131xf32>
  %0 = stablehlo.multiply %a, %b : tensor<37x131xf32>
  %1 = stablehlo.subtract %0, %a : tensor<37x131xf32>
  %2 = stablehlo.divide %1, %four : tensor<37x131xf32>
  %3 = stablehlo.sqrt %b : tensor<37x131xf32>
  %4 = stablehlo.add %2, %3 : tensor<37x131xf32>
  %5 = stablehlo.sqrt %2 : tensor<37x131xf32>
  %6 = stablehlo.maximum %5, %a : tensor<37x131xf32>
  return %4, %6 : tensor<37x131xf32>, tensor<37x131xf32>
})";

constexpr std::string_view integers = R"(
func.func @main(%a: tensor<1003xi32>, %b: tensor<1003xi32>) -> (tensor<1003xi32>, tensor<1003xui8>, tensor<1003xi1>) {
  %0 = stablehlo.subtract %a, %b : tensor<1003xi32>
  %1 = stablehlo.shift_left %0, %b : tensor<1003xi32>
  %2 = stablehlo.divide %1, %0 : tensor<1003xi32>
  %3 = stablehlo.shift_right_arithmetic %1, %a : tensor<1003xi32>
  %less = stablehlo.compare LT, %1, %a, SIGNED : (tensor<1003xi32>, tensor<1003xi32>) -> tensor<1003xi1>
  %4 = stablehlo.select %less, %2, %3 : tensor<1003xi1>, tensor<1003xi32>
  %5 = stablehlo.convert %0 : (tensor<1003xi32>) -> tensor<1003xui8>
  %6 = stablehlo.multiply %5, %5 : tensor<1003xui8>
  return %4, %6, %less : tensor<1003xi32>, tensor<1003xui8>, tensor<1003xi1>
})";

constexpr std::string_view narrow_floats = R"(
func.func @main(%a: tensor<77xf16>, %b: tensor<77xbf16>) -> (tensor<77xf64>, tensor<77xbf16>) {
  %0 = stablehlo.multiply %a, %a : tensor<77xf16>
  %1 = stablehlo.convert %0 : (tensor<77xf16>) -> tensor<77xf64>
  %2 = stablehlo.add %b, %b : tensor<77xbf16>
  return %1, %2 : tensor<77xf64>, tensor<77xbf16>
})";

constexpr std::string_view layout = R"(
func.func @main(%a: tensor<19x45xf32>) -> tensor<48x12xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.transpose %a, dims = [1, 0] : (tensor<19x45xf32>) -> tensor<45x19xf32>
  %1 = stablehlo.reverse %0, dims = [1] : tensor<45x19xf32>
  %2 = stablehlo.slice %1 [0:45, 0:19:2] : (tensor<45x19xf32>) -> tensor<45x10xf32>
  %3 = stablehlo.pad %2, %zero, low = [1, 2], high = [2, 0], interior = [0, 0]
      : (tensor<45x10xf32>, tensor<f32>) -> tensor<48x12xf32>
  return %3 : tensor<48x12xf32>
})";

constexpr std::string_view rows = R"(
func.func @main(%x: tensor<23x301xf32>) -> tensor<23x301xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %exp = stablehlo.exponential %x : tensor<23x301xf32>
  %sum = stablehlo.reduce(%exp init: %zero) applies stablehlo.add across dimensions = [1]
      : (tensor<23x301xf32>, tensor<f32>) -> tensor<23xf32>
  %sums = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<23xf32>) -> tensor<23x301xf32>
  %0 = stablehlo.divide %exp, %sums : tensor<23x301xf32>
  return %0 : tensor<23x301xf32>
})";

constexpr std::string_view product = R"(
func.func @main(%a: tensor<33x50xf32>, %b: tensor<50x29xf32>) -> tensor<33x29xf32> {
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0]
      : (tensor<33x50xf32>, tensor<50x29xf32>) -> tensor<33x29xf32>
  return %0 : tensor<33x29xf32>
})";

constexpr std::string_view loop = R"(
func.func @main(%x: tensor<35xi64>, %count: tensor<i32>) -> tensor<35xi64> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = stablehlo.while(%i = %zero, %y = %x) : tensor<i32>, tensor<35xi64>
  cond {
    %more = stablehlo.compare LE, %i, %count, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %one = stablehlo.constant dense<1> : tensor<i32>
    %next = stablehlo.add %i, %one : tensor<i32>
    %mirrored = stablehlo.reverse %y, dims = [0] : tensor<35xi64>
    %sum = stablehlo.add %mirrored, %x : tensor<35xi64>
    stablehlo.return %next, %sum : tensor<i32>, tensor<35xi64>
  }
  return %0#1 : tensor<35xi64>
})";

constexpr std::string_view indexing = R"(
func.func @main(%x: tensor<90xi32>, %at: tensor<41x1xi32>) -> tensor<90xi32> {
  %sorted = "stablehlo.sort"(%x) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %less = stablehlo.compare LT, %a, %b, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) {dimension = 0 : i64, is_stable = true} : (tensor<90xi32>) -> tensor<90xi32>
  %picked = "stablehlo.gather"(%sorted, %at) {slice_sizes = array<i64: 1>, dimension_numbers =
      #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}
      : (tensor<90xi32>, tensor<41x1xi32>) -> tensor<41xi32>
  %0 = "stablehlo.scatter"(%x, %at, %picked) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) {scatter_dimension_numbers =
      #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}
      : (tensor<90xi32>, tensor<41x1xi32>, tensor<41xi32>) -> tensor<90xi32>
  return %0 : tensor<90xi32>
})";

/// Work that grows faster than a pass's estimate shows only on a long program.
std::string chain() {
  constexpr int length = 240;
  constexpr std::string_view operations[] = {"multiply", "add", "divide", "subtract", "maximum"};
  std::string text = "func.func @main(%v0: tensor<9xf32>, %b: tensor<9xf32>) -> tensor<9xf32> {\n";
  for (int i = 0; i < length; ++i)
    text += concat("%v", i + 1, " = stablehlo.", operations[i % 5], " %v", i, ", %b : tensor<9xf32>\n");
  return concat(text, "return %v", length, " : tensor<9xf32>\n}\n");
}

}  // namespace

std::vector<Program> built_in_programs() {
  return {{"floats", std::string(floats), true},
          {"integers", std::string(integers), true},
          {"narrow floats", std::string(narrow_floats), true},
          {"layout", std::string(layout), true},
          {"rows", std::string(rows)},
          {"matrix product", std::string(product)},
          {"loop", std::string(loop), true},
          {"indexing", std::string(indexing), true},
          {"long chain", chain(), true}};
}

}  // namespace accy::cli::kit
