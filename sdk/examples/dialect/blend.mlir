// Blends the mirror images of two pictures, and mirrors the result. The rules remove all three mirrors.
"core.func"() ({
^bb0(%a: !image.rgb<6x40>, %pixels: tensor<6x40x3xf32>):
  %b = "image.from_tensor"(%pixels) : (tensor<6x40x3xf32>) -> !image.rgb<6x40>
  %a_mirrored = "image.mirror"(%a) : (!image.rgb<6x40>) -> !image.rgb<6x40>
  %b_mirrored = "image.mirror"(%b) : (!image.rgb<6x40>) -> !image.rgb<6x40>
  %blended = "image.blend"(%a_mirrored, %b_mirrored) {weight = 0.25 : f32} : (!image.rgb<6x40>, !image.rgb<6x40>) -> !image.rgb<6x40>
  %back = "image.mirror"(%blended) : (!image.rgb<6x40>) -> !image.rgb<6x40>
  %floats = "image.to_tensor"(%back) : (!image.rgb<6x40>) -> tensor<6x40x3xf32>
  %root = "accy.sqrt"(%floats) : (tensor<6x40x3xf32>) -> tensor<6x40x3xf32>
  "core.yield"(%root) : (tensor<6x40x3xf32>) -> ()
}) {name = "main"} : () -> ()
