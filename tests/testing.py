"""What the tests in Python share: where the build is, running accy-host, and small programs."""

import os
import subprocess
from pathlib import Path

import ml_dtypes
import numpy as np

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("ACCY_BUILD_DIR", ROOT / "build")).resolve()
HOST = BUILD / "bin/accy-host"
STANDIN = BUILD / "lib/standin"

DTYPES = {
    "i1": np.bool_,
    **{f"i{bits}": np.dtype(f"int{bits}") for bits in (8, 16, 32, 64)},
    **{f"ui{bits}": np.dtype(f"uint{bits}") for bits in (8, 16, 32, 64)},
    **{f"f{bits}": np.dtype(f"float{bits}") for bits in (16, 32, 64)},
    "bf16": ml_dtypes.bfloat16,
    "f8E4M3FN": ml_dtypes.float8_e4m3fn,
    "f8E5M2": ml_dtypes.float8_e5m2,
    "complex<f32>": np.complex64,
    "complex<f64>": np.complex128,
}

SUM_AND_PRODUCT = """\
func.func @main(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %sum = stablehlo.add %a, %b : tensor<2x3xf32>
  %product = stablehlo.multiply %a, %b : tensor<2x3xf32>
  return %sum, %product : tensor<2x3xf32>, tensor<2x3xf32>
}
"""
A = np.arange(6, dtype=np.float32).reshape(2, 3)
B = A[::-1] + np.float32(0.5)


def identity(*types):
    """A program that returns its inputs, whose types are written like 2x3xf32."""
    tensors = [f"tensor<{text}>" for text in types]
    arguments = ", ".join(f"%x{i}: {tensor}" for i, tensor in enumerate(tensors))
    values = ", ".join(f"%x{i}" for i in range(len(types)))
    results = ", ".join(tensors)
    return f"func.func @main({arguments}) -> ({results}) {{\n  return {values} : {results}\n}}\n"


def type_of(array):
    element = next(name for name, dtype in DTYPES.items() if array.dtype.name == np.dtype(dtype).name)
    return "x".join([*map(str, array.shape), element])


def sample(element, shape):
    """Elements that differ from their neighbours, and from themselves with their bytes swapped."""
    numbers = np.arange(1, 1 + int(np.prod(shape))).reshape(shape)
    if element.startswith("complex"):
        numbers = numbers * (1 - 0.5j)
    return np.asarray(numbers % 3 == 1 if element == "i1" else numbers).astype(DTYPES[element])


def assert_same(got, want):
    got, want = np.asarray(got), np.asarray(want)
    assert (got.dtype, got.shape) == (want.dtype, want.shape)
    assert got.tobytes() == want.tobytes(), f"{got} is not {want}"


def run_host(*arguments, status=0, host=HOST, **options):
    """Gives the standard output of a success, or the standard error of the expected failure."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    done = subprocess.run([host, *arguments], encoding="utf-8", timeout=120, **options)
    assert done.returncode == status, done.stderr
    if status == 0:
        assert done.stderr == ""
        return done.stdout
    assert done.stderr.startswith("accy-host: ")
    assert not done.stdout
    return done.stderr


def input_options(*arrays):
    """Saves arrays in the working folder, and gives the options that name them."""
    for index, array in enumerate(arrays):
        np.save(f"in{index}.npy", array)
    return [f"--input=in{index}.npy" for index in range(len(arrays))]


def results_of(program, arrays, *options, **keywords):
    run_host("run", "-", *input_options(*arrays), "--output-dir", "out", *options, input=program, **keywords)
    return [np.load(path) for path in sorted(Path("out").iterdir())]


def compile_c(source, library, *options):
    """The one command that builds a plugin."""
    flags = ["-std=c99", "-pedantic", "-Wall", "-Werror", "-shared", "-fPIC"]
    subprocess.run(["cc", *flags, "-I", ROOT / "sdk/include", source, *options, "-o", library], check=True)
    return library
