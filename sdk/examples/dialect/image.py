"""The image dialect for JAX, in functions under accy.jit. Usage: python image.py libimage.so"""

import sys
from dataclasses import dataclass

import accy
import jax
import numpy as np


def operation(name: str, *operands: jax.Array, **attributes: np.float32) -> jax.Array:
    """JAX knows only arrays, so a result that is an image is declared as the tensor that holds it."""
    result_type = operands[0]
    result: jax.Array = jax.ffi.ffi_call(name, result_type)(*operands, **attributes)
    return result


@dataclass(frozen=True)
class Image:
    """A value of the type !image.rgb."""

    value: jax.Array

    @staticmethod
    def of(pixels: jax.Array) -> "Image":
        return Image(operation("image.from_tensor", pixels))

    def pixels(self) -> jax.Array:
        return operation("image.to_tensor", self.value)

    def mirror(self) -> "Image":
        return Image(operation("image.mirror", self.value))

    def blend(self, other: "Image", weight: float) -> "Image":
        return Image(operation("image.blend", self.value, other.value, weight=np.float32(weight)))


def ghost(pixels: jax.Array) -> jax.Array:
    image = Image.of(pixels * pixels)
    return image.blend(image.mirror(), 0.25).pixels() + 1


if __name__ == "__main__":
    accy.load_plugin(sys.argv[1])
    pixels = np.arange(24, dtype=np.float32).reshape(2, 4, 3)
    print(np.asarray(accy.jit(ghost)(pixels))[0, :, 0])
