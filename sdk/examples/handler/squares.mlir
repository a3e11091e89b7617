// How the squares of the inputs spread over four bins, as jax.ffi.ffi_call writes it.
func.func @main(%x: tensor<1000xf32>) -> tensor<4xi32> {
  %squares = stablehlo.multiply %x, %x : tensor<1000xf32>
  %counts = stablehlo.custom_call @histogram(%squares) {mhlo.backend_config = {low = 0.0 : f32, high = 1.0 : f32}} : (tensor<1000xf32>) -> tensor<4xi32>
  return %counts : tensor<4xi32>
}
