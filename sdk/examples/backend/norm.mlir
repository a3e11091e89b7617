// The length of each row: one kernel, with a loop.
func.func @main(%x: tensor<8x100xf32>) -> tensor<8xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %squares = stablehlo.multiply %x, %x : tensor<8x100xf32>
  %sums = stablehlo.reduce(%squares init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<8x100xf32>, tensor<f32>) -> tensor<8xf32>
  %lengths = stablehlo.sqrt %sums : tensor<8xf32>
  return %lengths : tensor<8xf32>
}
