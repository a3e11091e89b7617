// Texts, of StableHLO or of the IR, that once led to a crash or to undefined behaviour.
// -----
func.func @integers_split_into_components(%a: tensor<3xi64>) {
  stablehlo.dot_general %a, %a, contracting_dims = [0] x [0], algorithm = <lhs_precision_type = bf16,
    rhs_precision_type = bf16, accumulation_type = f32, num_primitive_operations = 3>
    : (tensor<3xi64>, tensor<3xi64>) -> tensor<f32>
  return
}
// -----
func.func @no_result_in_a_body(%a: tensor<2xf32>) {
  %i = stablehlo.constant dense<0.0> : tensor<f32>
  "stablehlo.reduce_window"(%a, %i) <{window_dimensions = array<i64: 2>, padding = dense<[[1, 0]]> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    "stablehlo.add"(%x, %y) : (tensor<f32>, tensor<f32>) -> ()
    stablehlo.return %x : tensor<f32>
  }) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return
}
// -----
func.func @padding_at_both_extremes(%a: tensor<1x5x1xf32>, %b: tensor<2x1x1xf32>) {
  stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f],
    window = {pad = [[-9223372036854775808, 9223372036854775807]], lhs_dilate = [2]}
    {batch_group_count = 1, feature_group_count = 1} : (tensor<1x5x1xf32>, tensor<2x1x1xf32>) -> tensor<1x7x1xf32>
  return
}
