// A program with a constant, temporaries, a loop and two branches, and what it gives.
#pragma once

#include <accy/base.hpp>

namespace accy::test {

/// Of `count` floats. It adds `step` to each in each of 20 trips, and then the highest of them.
inline std::string looping_program(int step, int64_t count) {
  const std::string type = concat("tensor<", count, "xf32>");
  std::string text = R"(func.func @main(%x: V) -> V {
    %zero = stablehlo.constant dense<0.0> : tensor<f32>
    %first = stablehlo.constant dense<0> : tensor<i32>
    %table = stablehlo.constant dense<[1, 20]> : tensor<2xi32>
    %looped:2 = stablehlo.while(%i = %first, %y = %x) : tensor<i32>, V cond {
      %part = stablehlo.dynamic_slice %table, %i, sizes = [1] : (tensor<2xi32>, tensor<i32>) -> tensor<1xi32>
      %trips = stablehlo.reshape %part : (tensor<1xi32>) -> tensor<i32>
      %more = stablehlo.compare LT, %i, %trips : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %more : tensor<i1>
    } do {
      %one = stablehlo.constant dense<1> : tensor<i32>
      %step = stablehlo.constant dense<STEP.0> : V
      %j = stablehlo.add %i, %one : tensor<i32>
      %z = stablehlo.add %y, %step : V
      stablehlo.return %j, %z : tensor<i32>, V
    }
    %most = stablehlo.reduce(%x init: %zero) applies stablehlo.maximum across dimensions = [0] : (V, tensor<f32>) -> tensor<f32>
    %spread = stablehlo.broadcast_in_dim %most, dims = [] : (tensor<f32>) -> V
    %result = stablehlo.add %looped#1, %spread : V
    return %result : V
  })";
  text.replace(text.find("STEP"), 4, concat(step));
  for (size_t at = 0; (at = text.find('V', at)) != std::string::npos;) text.replace(at, 1, type);
  return text;
}

/// For whole numbers that rise.
inline std::vector<float> looping_results(int step, std::vector<float> input) {
  const float most = input.back();
  for (float& number : input) number += 20.0F * static_cast<float>(step) + most;
  return input;
}

}  // namespace accy::test
