// Small programs with every operation and form. The last four are compiled too, for the other targets.
// -----
func.func @main(%a: tensor<2xf32>) {
  stablehlo.abs %a : tensor<2xf32>
  stablehlo.cbrt %a : tensor<2xf32>
  stablehlo.ceil %a : tensor<2xf32>
  stablehlo.cosine %a : tensor<2xf32>
  stablehlo.exponential %a : tensor<2xf32>
  stablehlo.exponential_minus_one %a : tensor<2xf32>
  stablehlo.floor %a : tensor<2xf32>
  stablehlo.imag %a : tensor<2xf32>
  stablehlo.log %a : tensor<2xf32>
  stablehlo.log_plus_one %a : tensor<2xf32>
  stablehlo.logistic %a : tensor<2xf32>
  stablehlo.negate %a : tensor<2xf32>
  stablehlo.real %a : tensor<2xf32>
  stablehlo.round_nearest_afz %a : tensor<2xf32>
  stablehlo.round_nearest_even %a : tensor<2xf32>
  stablehlo.rsqrt %a : tensor<2xf32>
  stablehlo.sign %a : tensor<2xf32>
  stablehlo.sine %a : tensor<2xf32>
  stablehlo.sqrt %a : tensor<2xf32>
  stablehlo.tan %a : tensor<2xf32>
  stablehlo.tanh %a : tensor<2xf32>
  chlo.conj %a : tensor<2xf32>
  chlo.erf %a : tensor<2xf32>
  chlo.erfc %a : tensor<2xf32>
  chlo.erf_inv %a : tensor<2xf32>
  chlo.square %a : tensor<2xf32>
  chlo.tan %a : tensor<2xf32>
  return
}
// -----
func.func @main(%a: tensor<f16>) {
  chlo.acos %a : tensor<f16>
  chlo.acosh %a : tensor<f16>
  chlo.asin %a : tensor<f16>
  chlo.asinh %a : tensor<f16>
  chlo.atan %a : tensor<f16>
  chlo.atanh %a : tensor<f16>
  chlo.cosh %a : tensor<f16>
  chlo.sinh %a : tensor<f16>
  return
}
// -----
func.func @main(%a: tensor<f64>) {
  chlo.bessel_i1e %a : tensor<f64>
  chlo.digamma %a : tensor<f64>
  chlo.lgamma %a : tensor<f64>
  return
}
// -----
func.func @main(%a: tensor<f32>) {
  chlo.next_after %a, %a : tensor<f32>
  chlo.polygamma %a, %a : tensor<f32>
  chlo.zeta %a, %a : tensor<f32>
  stablehlo.atan2 %a, %a : tensor<f32>
  stablehlo.power %a, %a : tensor<f32>
  return
}
// -----
func.func @main(%a: tensor<3xi64>) {
  stablehlo.add %a, %a : tensor<3xi64>
  stablehlo.and %a, %a : tensor<3xi64>
  stablehlo.divide %a, %a : tensor<3xi64>
  stablehlo.maximum %a, %a : tensor<3xi64>
  stablehlo.minimum %a, %a : tensor<3xi64>
  stablehlo.multiply %a, %a : tensor<3xi64>
  stablehlo.or %a, %a : tensor<3xi64>
  stablehlo.remainder %a, %a : tensor<3xi64>
  stablehlo.shift_left %a, %a : tensor<3xi64>
  stablehlo.shift_right_arithmetic %a, %a : tensor<3xi64>
  stablehlo.shift_right_logical %a, %a : tensor<3xi64>
  stablehlo.subtract %a, %a : tensor<3xi64>
  stablehlo.xor %a, %a : tensor<3xi64>
  chlo.mulhi %a, %a : tensor<3xi64>
  return
}
// -----
func.func @main(%a: tensor<ui8>) {
  stablehlo.count_leading_zeros %a : tensor<ui8>
  stablehlo.not %a : tensor<ui8>
  stablehlo.popcnt %a : tensor<ui8>
  stablehlo.optimization_barrier %a : tensor<ui8>
  return
}
// -----
func.func @main(%a: tensor<2xcomplex<f32>>) {
  stablehlo.exponential %a : tensor<2xcomplex<f32>>
  return
}
// -----
func.func @main(%a: tensor<complex<f64>>) {
  stablehlo.divide %a, %a : tensor<complex<f64>>
  return
}
// -----
func.func @main(%a: tensor<2xf32>, %b: tensor<f32>) {
  %0 = stablehlo.is_finite %a : (tensor<2xf32>) -> tensor<2xi1>
  chlo.is_inf %a : tensor<2xf32> -> tensor<2xi1>
  chlo.is_neg_inf %a : tensor<2xf32> -> tensor<2xi1>
  chlo.is_pos_inf %a : tensor<2xf32> -> tensor<2xi1>
  stablehlo.select %0, %a, %a : tensor<2xi1>, tensor<2xf32>
  stablehlo.clamp %b, %a, %b : (tensor<f32>, tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  stablehlo.compare GE, %a, %a, TOTALORDER : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return
}
// -----
func.func @main(%a: tensor<3x2xf32>) {
  %0 = stablehlo.complex %a, %a : tensor<3x2xcomplex<f32>>
  stablehlo.convert %0 : (tensor<3x2xcomplex<f32>>) -> tensor<3x2xbf16>
  stablehlo.bitcast_convert %0 : (tensor<3x2xcomplex<f32>>) -> tensor<3xcomplex<f64>>
  stablehlo.bitcast_convert %a : (tensor<3x2xf32>) -> tensor<3x2x4xi8>
  stablehlo.reduce_precision %a, format = e5m2 : tensor<3x2xf32>
  return
}
// -----
func.func @main() {
  stablehlo.constant dense<[[1.5, -2e-3], [0x7FC00000, 16777217.0]]> : tensor<2x2xf32>
  stablehlo.constant dense<"0x0100FF7F"> : tensor<2xi16>
  stablehlo.constant dense<"0x05"> : tensor<3xi1>
  chlo.constant dense<(1.0, 2.0)> : tensor<4xcomplex<f32>>
  stablehlo.constant dense<> : tensor<0xf8E5M2>
  stablehlo.iota dim = 1 : tensor<2x5xui32>
  return
}
// -----
func.func @main(%a: tensor<4x6xf32>, %b: tensor<f32>) {
  stablehlo.transpose %a, dims = [1, 0] : (tensor<4x6xf32>) -> tensor<6x4xf32>
  stablehlo.reverse %a, dims = [1] : tensor<4x6xf32>
  stablehlo.reshape %a : (tensor<4x6xf32>) -> tensor<24xf32>
  stablehlo.get_dimension_size %a, dim = 1 : (tensor<4x6xf32>) -> tensor<i32>
  stablehlo.broadcast %b, sizes = [3] : (tensor<f32>) -> tensor<3xf32>
  stablehlo.broadcast_in_dim %a, dims = [0, 2] : (tensor<4x6xf32>) -> tensor<4x5x6xf32>
  return
}
// -----
func.func @main(%a: tensor<4x6xcomplex<f32>>, %b: tensor<complex<f32>>) {
  stablehlo.slice %a [1:3, 0:6:2] : (tensor<4x6xcomplex<f32>>) -> tensor<2x3xcomplex<f32>>
  stablehlo.concatenate %a, %a, dim = 0 : (tensor<4x6xcomplex<f32>>, tensor<4x6xcomplex<f32>>) -> tensor<8x6xcomplex<f32>>
  stablehlo.pad %a, %b, low = [1, -1], high = [0, 2], interior = [1, 0] : (tensor<4x6xcomplex<f32>>, tensor<complex<f32>>) -> tensor<8x7xcomplex<f32>>
  return
}
// -----
func.func @main(%a: tensor<5xf32>, %b: tensor<i32>, %c: tensor<f32>) {
  %0 = stablehlo.dynamic_slice %a, %b, sizes = [2] : (tensor<5xf32>, tensor<i32>) -> tensor<2xf32>
  stablehlo.dynamic_update_slice %a, %0, %b : (tensor<5xf32>, tensor<2xf32>, tensor<i32>) -> tensor<5xf32>
  return
}
// -----
func.func @main(%a: tensor<2xf32>, %b: tensor<f32>) {
  %n = stablehlo.constant dense<2> : tensor<1xi64>
  stablehlo.dynamic_iota %n, dim = 0 : (tensor<1xi64>) -> tensor<2xi32>
  stablehlo.dynamic_reshape %a, %n : (tensor<2xf32>, tensor<1xi64>) -> tensor<2xf32>
  stablehlo.dynamic_broadcast_in_dim %b, %n, dims = [] : (tensor<f32>, tensor<1xi64>) -> tensor<2xf32>
  stablehlo.dynamic_pad %a, %b, %n, %n, %n : (tensor<2xf32>, tensor<f32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<8xf32>
  stablehlo.real_dynamic_slice %a, %n, %n, %n : (tensor<2xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<0xf32>
  return
}
// -----
func.func @main(%a: tensor<2x5x3xf32>, %b: tensor<2x1xi32>) {
  "stablehlo.gather"(%a, %b) <{slice_sizes = array<i64: 1, 1, 3>, dimension_numbers = #stablehlo.gather<
    offset_dims = [1], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0],
    start_index_map = [1], index_vector_dim = 1>}> : (tensor<2x5x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @main(%a: tensor<5xf32>, %b: tensor<1xi32>) {
  %n = stablehlo.constant dense<[3]> : tensor<1xi8>
  "stablehlo.dynamic_gather"(%a, %b, %n) {dimension_numbers = #stablehlo.gather<offset_dims = [0], start_index_map = [0]>}
    : (tensor<5xf32>, tensor<1xi32>, tensor<1xi8>) -> tensor<3xf32>
  return
}
// -----
func.func @main(%a: tensor<5x3xf32>, %b: tensor<2x1xi32>, %c: tensor<2x3xf32>) {
  "stablehlo.scatter"(%a, %b, %c) <{unique_indices = true, scatter_dimension_numbers = #stablehlo.scatter<
    update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}>
  ({ ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32> }) : (tensor<5x3xf32>, tensor<2x1xi32>, tensor<2x3xf32>) -> tensor<5x3xf32>
  return
}
// -----
func.func @main(%a: tensor<2x3x4xf32>, %b: tensor<4x2xcomplex<f32>>) {
  stablehlo.dot_general %a, %b, batching_dims = [0] x [1], contracting_dims = [2] x [0], precision = [DEFAULT, HIGH]
    : (tensor<2x3x4xf32>, tensor<4x2xcomplex<f32>>) -> tensor<2x3xcomplex<f32>>
  return
}
// -----
func.func @main(%a: tensor<3xf32>) {
  stablehlo.dot %a, %a : (tensor<3xf32>, tensor<3xf32>) -> tensor<f32>
  stablehlo.dot_general %a, %a, contracting_dims = [0] x [0], algorithm = <lhs_precision_type = bf16,
    rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, num_primitive_operations = 3>
    : (tensor<3xf32>, tensor<3xf32>) -> tensor<f32>
  return
}
// -----
func.func @main(%a: tensor<5x3xf32>, %b: tensor<2x3x4xf32>, %c: tensor<2xi32>) {
  "chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1],
    rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}>
    : (tensor<5x3xf32>, tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<5x4xf32>
  return
}
// -----
func.func @main(%a: tensor<5x3xf32>, %b: tensor<3x4xf32>, %c: tensor<2xi32>) {
  "chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1],
    rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1]>}>
    : (tensor<5x3xf32>, tensor<3x4xf32>, tensor<2xi32>) -> tensor<2x5x4xf32>
  return
}
// -----
func.func @main(%a: tensor<1x5x4xf32>, %b: tensor<4x2x6xf32>) {
  stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f],
    window = {stride = [1], pad = [[1, 2]], lhs_dilate = [2], rhs_dilate = [1], reverse = [true]}
    {batch_group_count = 1 : i64, feature_group_count = 2 : i64}
    : (tensor<1x5x4xf32>, tensor<4x2x6xf32>) -> tensor<1x9x6xf32>
  return
}
// -----
func.func @main(%a: tensor<2x1x7xf32>, %b: tensor<2x1x3xf32>) {
  %p = stablehlo.constant dense<0> : tensor<1x2xi64>
  "stablehlo.dynamic_conv"(%a, %b, %p) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
    window_strides = array<i64: 2>, batch_group_count = 2, feature_group_count = 1}
    : (tensor<2x1x7xf32>, tensor<2x1x3xf32>, tensor<1x2xi64>) -> tensor<1x2x3xf32>
  return
}
// -----
func.func @main(%a: tensor<5xf32>) {
  %i = stablehlo.constant dense<0.0> : tensor<f32>
  "stablehlo.reduce_window"(%a, %i) <{window_dimensions = array<i64: 5>, padding = dense<[[4, 0]]> : tensor<1x2xi64>}>
  ({ ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32> }) : (tensor<5xf32>, tensor<f32>) -> tensor<5xf32>
  return
}
// -----
func.func @main(%a: tensor<5xi32>, %b: tensor<i32>) {
  "stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 5>, padding = dense<[[0, 4]]> : tensor<1x2xi64>,
    window_strides = array<i64: 1>, base_dilations = array<i64: 1>, window_dilations = array<i64: 1>}>
  ({ ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %z = stablehlo.maximum %x, %y : tensor<i32>
    stablehlo.return %z : tensor<i32> }) : (tensor<5xi32>, tensor<i32>) -> tensor<5xi32>
  return
}
// -----
func.func @main(%a: tensor<6xf32>, %b: tensor<3xf32>, %c: tensor<f32>) {
  "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 3>, window_strides = array<i64: 2>,
    padding = dense<[[1, 0]]> : tensor<1x2xi64>}>
  ({ ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.compare GE, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %z : tensor<i1> },
  { ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32> }) : (tensor<6xf32>, tensor<3xf32>, tensor<f32>) -> tensor<6xf32>
  return
}
// -----
func.func @main(%a: tensor<2x4xcomplex<f32>>) {
  "stablehlo.sort"(%a) <{dimension = -1 : i64, is_stable = true}>
  ({ ^bb0(%x: tensor<complex<f32>>, %y: tensor<complex<f32>>):
    %z = stablehlo.compare LT, %x, %y : (tensor<complex<f32>>, tensor<complex<f32>>) -> tensor<i1>
    stablehlo.return %z : tensor<i1> }) : (tensor<2x4xcomplex<f32>>) -> tensor<2x4xcomplex<f32>>
  return
}
// -----
func.func @main(%a: tensor<2x9xf32>) {
  %v, %i = chlo.top_k(%a, k = 3) : tensor<2x9xf32> -> (tensor<2x3xf32>, tensor<2x3xi32>)
  return
}
// -----
func.func @main(%a: tensor<3xcomplex<f32>>) {
  "stablehlo.map"(%a, %a) <{dimensions = array<i64: 0>}>
  ({ ^bb0(%x: tensor<complex<f32>>, %y: tensor<complex<f32>>):
    %z = stablehlo.multiply %x, %y : tensor<complex<f32>>
    stablehlo.return %z : tensor<complex<f32>> }) : (tensor<3xcomplex<f32>>, tensor<3xcomplex<f32>>) -> tensor<3xcomplex<f32>>
  return
}
// -----
func.func @main(%a: tensor<4xf16>, %b: tensor<4xi32>, %c: tensor<f16>, %d: tensor<i32>) {
  %r:2 = stablehlo.reduce(%a init: %c), (%b init: %d) across dimensions = [0]
    : (tensor<4xf16>, tensor<4xi32>, tensor<f16>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
  reducer(%x: tensor<f32>, %y: tensor<f32>) (%i: tensor<i32>, %j: tensor<i32>) {
    stablehlo.return %x, %j : tensor<f32>, tensor<i32>
  }
  stablehlo.not %r#1 : tensor<i32>
  return
}
// -----
func.func @main(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  "stablehlo.batch_norm_inference"(%a, %b, %b, %b, %b) {epsilon = 1.0e-5 : f32, feature_index = 1}
    : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  "stablehlo.batch_norm_training"(%a, %b, %b) {epsilon = 0.0, feature_index = 1}
    : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  "stablehlo.batch_norm_grad"(%a, %b, %b, %b, %a) {epsilon = 0.0, feature_index = 1}
    : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<2x3xf32>)
    -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  return
}
// -----
func.func @main(%a: tensor<2xui64>) {
  stablehlo.rng_bit_generator %a, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3x5xui16>)
  return
}
// -----
func.func @main(%a: tensor<3xui64>) {
  stablehlo.rng_bit_generator %a, algorithm = PHILOX : (tensor<3xui64>) -> (tensor<3xui64>, tensor<7xf64>)
  return
}
// -----
func.func @main(%a: tensor<2xf32>) {
  "stablehlo.all_gather"(%a) {replica_groups = dense<0> : tensor<1x1xi64>} : (tensor<2xf32>) -> tensor<2xf32>
  "stablehlo.all_reduce"(%a) {replica_groups = dense<0> : tensor<1x1xi64>} : (tensor<2xf32>) -> tensor<2xf32>
  "stablehlo.all_to_all"(%a) {replica_groups = dense<0> : tensor<1x1xi64>} : (tensor<2xf32>) -> tensor<2xf32>
  "stablehlo.collective_broadcast"(%a) {replica_groups = dense<0> : tensor<1x1xi64>} : (tensor<2xf32>) -> tensor<2xf32>
  "stablehlo.collective_permute"(%a) {source_target_pairs = dense<0> : tensor<1x2xi64>} : (tensor<2xf32>) -> tensor<2xf32>
  "stablehlo.reduce_scatter"(%a) {replica_groups = dense<0> : tensor<1x1xi64>} : (tensor<2xf32>) -> tensor<2xf32>
  stablehlo.partition_id : tensor<ui32>
  stablehlo.replica_id : tensor<ui32>
  return
}
// -----
func.func @main(%a: tensor<3x3xf32>, %b: tensor<3x2xf32>) {
  stablehlo.cholesky %a, lower = true : tensor<3x3xf32>
  "stablehlo.triangular_solve"(%a, %b) {left_side = true, transpose_a = #stablehlo<transpose ADJOINT>}
    : (tensor<3x3xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  stablehlo.fft %a, type = RFFT, length = [3] : (tensor<3x3xf32>) -> tensor<3x2xcomplex<f32>>
  return
}
// -----
func.func @main(%a: tensor<3x3xf32>) {
  %0:2 = stablehlo.custom_call @Qr(%a) : (tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<3xf32>)
  stablehlo.custom_call @ProductOfElementaryHouseholderReflectors(%0#0, %0#1)
    : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  stablehlo.custom_call @Eigh(%a) {backend_config = "1,1,15,1e-5"}
    : (tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<3xf32>)
  stablehlo.custom_call @LuDecomposition(%a) : (tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<3xi32>, tensor<3xi32>)
  stablehlo.custom_call @AllocateBuffer() : () -> tensor<2xi8>
  return
}
// -----
func.func @main(%a: tensor<2xf32>) {
  check.expect_eq %a, %a : tensor<2xf32>
  check.expect_almost_eq %a, %a, tolerance = 0.1 : tensor<2xf32>
  check.expect_close %a, %a, max_ulp_difference = 3 : tensor<2xf32>, tensor<2xf32>
  check.expect_eq_const %a, dense<[1.0, 2.0]> : tensor<2xf32>
  check.expect_almost_eq_const %a, dense<0.0> : tensor<2xf32>
  stablehlo.custom_call @check.expect_close(%a, %a) : (tensor<2xf32>, tensor<2xf32>) -> ()
  return
}
// -----
func.func @main(%a: tensor<i8>, %b: tensor<complex<f32>>) {
  %t = stablehlo.create_token : !stablehlo.token
  %u = stablehlo.after_all %t, %t : !stablehlo.token
  %p = stablehlo.tuple %a, %u, %b : tuple<tensor<i8>, !stablehlo.token, tensor<complex<f32>>>
  stablehlo.get_tuple_element %p[2] : (tuple<tensor<i8>, !stablehlo.token, tensor<complex<f32>>>) -> tensor<complex<f32>>
  return
}
// -----
func.func @main(%a: tensor<2x3xcomplex<f32>>, %b: tensor<i8>) {
  stablehlo.custom_call @mine(%a, %b) {has_side_effect = true, mhlo.backend_config = {n = 1 : i8, s = ["a\22", @b, f32]},
    operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], output_operand_aliases = [
    #stablehlo.output_operand_alias<output_tuple_indices = [1], operand_index = 1, operand_tuple_indices = []>]}
    : (tensor<2x3xcomplex<f32>>, tensor<i8>) -> tuple<tensor<4xf32>, tensor<i8>>
  stablehlo.custom_call @accy.popcount(%b) : (tensor<i8>) -> tensor<i8>
  return
}
// -----
func.func @main(%a: tensor<9xf32>, %b: tensor<f32>) {
  stablehlo.custom_call @ApproxTopK(%a, %b) {called_computations = [@"more"], mhlo.backend_config = {reduction_dim = 0}}
    : (tensor<9xf32>, tensor<f32>) -> tensor<2xf32>
  stablehlo.composite "mine.more" %b, %b {decomposition = @more} : (tensor<f32>, tensor<f32>) -> tensor<i1>
  stablehlo.composite "chlo.erf" %b : (tensor<f32>) -> tensor<f32>
  call @more(%b, %b) : (tensor<f32>, tensor<f32>) -> tensor<i1>
  return
}
func.func private @more(%x: tensor<f32>, %y: tensor<f32>) -> tensor<i1> {
  %z = stablehlo.compare GT, %x, %y, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
  return %z : tensor<i1>
}
// -----
#loc = loc("a.py":1:2)
#mark = {tf.aliasing_output = 0 : i32, jax.buffer_donor = true}
!v = tensor<2xf32>
module @m attributes {a = affine_map<(d0) -> (d0)>, b = @x::@y, c = array<f32: 1.0>, d, e = 1 : index} {
  sdy.mesh @mesh = <["x"=1]>
  func.func public @main(%p: tensor<i32> {jax.global_constant = "_platform_index"}, %a: !v {x = #mark,
      jax.buffer_donor = true} loc(#loc)) -> (!v {jax.result_info = ""}) {
    %0 = sdy.sharding_constraint %a <@mesh, [{}]> : !v
    %1 = sdy.reshard %0 <@mesh, [{}]> : !v loc(fused[#loc])  // a comment
    %2 = "stablehlo.case"(%p) ({ stablehlo.return %1 : !v }, { stablehlo.return %a : !v }) : (tensor<i32>) -> !v
    return %2 : !v
  }
  func.func private @unused(vector<2xi1>, memref<?xi4>) { "x.y"() : () -> () x.z }
}
{-# dialect_resources: {} #-}
// -----
"builtin.module"() <{sym_name = "m"}> ({
  "func.func"() <{sym_name = "f", function_type = (tensor<complex<f32>>, tensor<i8>) -> tensor<i8>,
      arg_attrs = [{}, {tf.aliasing_output = 0}]}> ({
  ^bb0(%a: tensor<complex<f32>>, %b: tensor<i8>):
    "func.return"(%b) : (tensor<i8>) -> ()
  }) : () -> ()
}) : () -> ()
// -----
func.func @main(%a: tensor<5x3xf32>, %b: tensor<i32>) -> tensor<2x3xf32> {
  %r = stablehlo.dynamic_slice %a, %b, %b, sizes = [2, 3] : (tensor<5x3xf32>, tensor<i32>, tensor<i32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
func.func @main(%a: tensor<4x32xf32>, %b: tensor<f32>) -> tensor<4xf32> {
  %r = stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = [1]
    : (tensor<4x32xf32>, tensor<f32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
func.func @main(%a: tensor<i1>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %r = "stablehlo.if"(%a) ({
    %0 = stablehlo.negate %b : tensor<3xi32>
    stablehlo.return %0 : tensor<3xi32>
  }, {
    stablehlo.return %b : tensor<3xi32>
  }) : (tensor<i1>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// -----
func.func @main(%a: tensor<i32>, %b: tensor<1000000xi8>) -> tensor<1000000xi8> {
  %n, %r = stablehlo.while(%i = %a, %v = %b) : tensor<i32>, tensor<1000000xi8> cond {
    %0 = stablehlo.convert %i : (tensor<i32>) -> tensor<i1>
    stablehlo.return %0 : tensor<i1>
  } do {
    %0 = stablehlo.subtract %i, %a : tensor<i32>
    %1 = stablehlo.add %v, %b : tensor<1000000xi8>
    stablehlo.return %0, %1 : tensor<i32>, tensor<1000000xi8>
  }
  return %r : tensor<1000000xi8>
}
