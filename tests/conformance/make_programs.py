"""Writes programs/jax_*.mlir: programs that JAX lowers, which check themselves against what XLA computes.

    python make_programs.py EXPORTS_FOLDER

That folder holds pairs of NAME.mlir and NAME.npz, with the arrays in0, ..., out0, ... and atol.
"""

# JAX leaves some of its functions untyped.
# mypy: allow-untyped-calls

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import jax.scipy.special
import numpy as np
from jax import lax
from numpy.typing import NDArray

jax.config.update("jax_enable_x64", True)
Array = NDArray[Any]
NAMES = {"bfloat16": "bf16", "float8_e4m3fn": "f8E4M3FN", "float8_e5m2": "f8E5M2", "bool": "i1"}
NAMES |= {"complex64": "complex<f32>", "complex128": "complex<f64>"}
rng = np.random.default_rng(0)


def type_of(array: Array) -> str:
    name = array.dtype.name
    element = NAMES.get(name, name.replace("uint", "ui").replace("int", "i").replace("float", "f"))
    return f"tensor<{'x'.join([*map(str, array.shape), element])}>"


def dense(array: Array) -> str:
    text = str(array.tolist()).lower() if array.dtype == bool else f'"0x{array.tobytes().hex()}"'
    return f"dense<{text}> : {type_of(array)}"


def checked(name: str, text: str, inputs: Sequence[Array], results: Sequence[Array], tolerance: float) -> str:
    """Adds a main that calls the program. The tolerance grows with the results' mean size above 1."""
    lines = [f"%in{i} = stablehlo.constant {dense(x)}" for i, x in enumerate(inputs)]
    operands = ", ".join(f"%in{i}" for i in range(len(inputs)))
    types = [", ".join(map(type_of, arrays)) for arrays in (inputs, results)]
    lines.append(f"%out:{len(results)} = call @test_{name}({operands}) : ({types[0]}) -> ({types[1]})")
    for i, result in enumerate(results):
        if tolerance and result.dtype.kind in "fc":
            bound = tolerance * max(1.0, float(np.abs(result[np.isfinite(result)]).mean()))
            lines.append(f"check.expect_almost_eq_const %out#{i}, {dense(result)} {{tolerance = {bound:.2e} : f64}}")
        else:
            lines.append(f"check.expect_eq_const %out#{i}, {dense(result)}")
    main = "\n    ".join(["  func.func @main() {", *lines, "return\n  }\n"])
    text = text.replace("func.func public @main", f"func.func private @test_{name}")
    return re.sub(r"^module .*\{\n", lambda header: header[0] + main, text, count=1, flags=re.MULTILINE)


def case(name: str, function: Callable[..., Any], *inputs: Array, tolerance: float = 0) -> str:
    jitted = jax.jit(function, keep_unused=True)
    results = [np.asarray(leaf) for leaf in jax.tree.leaves(jitted(*inputs))]
    text = jitted.trace(*inputs).lower(lowering_platforms=("tpu",)).as_text()
    return checked(name, re.sub(r' \{jax.result_info = "[^"]*"\}', "", text), inputs, results, tolerance)


def whole(*shape: int, dtype: Any = np.float32) -> Array:
    """Small whole numbers, whose sums of products are exact in any order."""
    numbers = rng.integers(-3, 4, shape)
    return np.asarray(numbers + 1j * rng.integers(-3, 4, shape) if np.dtype(dtype).kind == "c" else numbers, dtype)


def convolutions() -> Iterator[str]:
    conv = lax.conv_general_dilated
    last = ("NHWC", "HWIO", "NHWC")
    same = partial(conv, window_strides=(1, 1), padding="SAME", dimension_numbers=last)
    yield case("channels_last", same, whole(2, 6, 7, 3), whole(3, 3, 3, 5))
    yield case("depthwise", partial(same, feature_group_count=3), whole(2, 5, 4, 3), whole(3, 2, 1, 6))
    yield case("batch_groups", partial(same, batch_group_count=2), whole(4, 3, 4, 2), whole(2, 2, 2, 6))
    dilated = partial(conv, window_strides=(2, 3), padding=[(2, -1), (0, 3)], lhs_dilation=(2, 1), rhs_dilation=(1, 2))
    yield case("dilated", dilated, whole(1, 2, 5, 6), whole(3, 2, 2, 3))
    odd = partial(conv, window_strides=(1, 2), padding="VALID", dimension_numbers=("WCHN", "IWOH", "CHNW"))
    yield case("odd_layout", partial(odd, feature_group_count=2), whole(5, 4, 6, 2), whole(2, 2, 6, 3))
    yield case(
        "volume", partial(conv, window_strides=(1, 1, 1), padding="SAME"), whole(1, 2, 3, 3, 4), whole(2, 2, 2, 3, 1)
    )
    yield case("no_window", partial(conv, window_strides=(), padding=()), whole(3, 4), whole(2, 4))
    yield case("complex", same, whole(1, 3, 3, 2, dtype=np.complex64), whole(2, 2, 2, 2, dtype=np.complex64))
    widening = partial(same, preferred_element_type=np.int32)
    yield case("widening", widening, 40 * whole(1, 3, 3, 2, dtype=np.int8), 40 * whole(2, 2, 2, 2, dtype=np.int8))
    strided = partial(same, window_strides=(2, 2), feature_group_count=2)
    gradients = jax.grad(lambda x, w: (strided(x, w) ** 2).sum(), (0, 1))
    yield case("gradients", gradients, whole(2, 5, 6, 4), whole(3, 3, 2, 4))


def random_numbers() -> Iterator[str]:
    # The counter carries out of its low 64 bits.
    state = np.array([0x01234567, 0x89ABCDEF, 0xFFFFFFFE, 0xFFFFFFFF], np.uint32)
    outputs = [((), np.uint32), ((3, 5), np.uint32), ((3, 4, 2), np.uint16), ((7,), np.uint8), ((3, 3), np.uint64)]

    def generate(algorithm: Any, key: Any) -> Any:
        return [lax.rng_bit_generator(key, shape, dtype, algorithm) for shape, dtype in outputs]

    for algorithm in lax.RandomAlgorithm:
        yield case(algorithm.name.lower(), partial(generate, algorithm), state)

    def draw(kind: str, seed: Any) -> Any:
        keys = jax.random.split(jax.random.key(seed, impl=kind), 3)
        uniform = [jax.random.uniform(keys[2], (9,), dtype) for dtype in (jnp.bfloat16, np.float32, np.float64)]
        return (
            jax.random.bits(keys[0], (3, 3), np.uint32),
            jax.random.randint(keys[1], (7,), -5, 1000, np.int32),
            uniform,
        )

    for kind in ("threefry2x32", "rbg"):
        yield case(kind, partial(draw, kind), np.array(42, np.uint32))
    normal = partial(jax.random.normal, shape=(40,), dtype=np.float32)
    yield case("normal", lambda seed: normal(jax.random.key(seed)), np.array(7, np.uint32), tolerance=2e-6)


def complex_numbers() -> Iterator[str]:
    z, w = (whole(3, 4, dtype=np.complex64) for _ in range(2))
    places = np.array([2, 0, 2], np.int32)

    def control(z: Any, w: Any) -> Any:
        _, powers = lax.scan(lambda carried, row: (carried * row + 1, carried), z[0], w)
        return powers, lax.cond(z[0, 0].real > 0, jnp.conj, jnp.negative, z)

    yield case("control", control, z, w)
    yield case("indexing", lambda z, w, i: (z[i], z.at[i].add(w), z.at[1].multiply(w[0])), z, w, places)
    yield case(
        "reductions", lambda z, w: (z.sum(0), z.prod(1), z.max(1), jnp.cumsum(z, 1), z @ w.T, z @ w.real.T), z, w
    )
    yield case("ordering", lambda z, w: (jnp.sort(z), jnp.argsort(z, 0), jnp.minimum(z, w), z < w, z == w), z, w)
    a, b = (rng.standard_normal((9, 2)).view(np.complex128).ravel() for _ in range(2))
    yield case("functions", lambda a, b: (a / b, a**b, abs(a), lax.logistic(a), jnp.square(a)), a, b, tolerance=1e-14)


def others() -> Iterator[str]:
    x = np.array([0, -0.0, 1e-3, 0.017, 0.3, -1.06, 17, 447, 464, 465, -6e4, 7e4, np.inf, np.nan], np.float32)

    def narrow(dtype: Any, x: Any) -> Any:
        y = x.astype(dtype)
        return y, y * y + y[::-1], y > 1, y[:8].max(), lax.dot(y[:7], y[:7], preferred_element_type=np.float32)

    for dtype in (jnp.float8_e4m3fn, jnp.float8_e5m2):
        yield case(NAMES[np.dtype(dtype).name], partial(narrow, dtype), x)
    yield case("next_after", lambda x: lax.nextafter(x[2:], x[:-2]), x)
    integers = [rng.integers(np.iinfo(t).min, np.iinfo(t).max, 6, t) for t in (np.int8, np.uint32, np.int64, np.uint64)]
    yield case("high_products", lambda *all: [lax.mulhi(x, x[::-1]) for x in all], *integers)

    mesh = jax.sharding.Mesh(jax.devices()[:1], ("i",))

    def exchange(x: Any) -> Any:
        moved = lax.ppermute(x, "i", [(0, 0)]) + lax.all_gather(x, "i", tiled=True)
        return lax.psum(x, "i") + lax.psum_scatter(moved, "i", tiled=True) + lax.axis_index("i")

    yield case(
        "collectives", jax.shard_map(exchange, mesh=mesh, in_specs=jax.P("i"), out_specs=jax.P("i")), whole(2, 3)
    )


def exports(folder: Path) -> Iterator[str]:
    for program in sorted(folder.glob("*.mlir")):
        data = np.load(program.with_suffix(".npz"))
        inputs, results = ([data[key] for key in sorted(data) if key.startswith(prefix)] for prefix in ("in", "out"))
        yield checked(program.stem, program.read_text(), inputs, results, float(data["atol"]))


def transposed_convolutions() -> Iterator[str]:
    conv = partial(lax.conv_general_dilated, window_strides=(1, 1), lhs_dilation=(2, 3))
    for number, padding in enumerate(([(3, 3), (2, 2)], [(0, 5), (7, 0)], [(-1, 2), (1, -2)])):
        grouped = partial(conv, padding=padding, feature_group_count=2)
        yield case(f"phases_{number}", grouped, whole(2, 4, 4, 3), whole(4, 2, 4, 3))
        for size in ((3, 5), (1, 2)):
            yield case(f"uneven_phases_{number}_{size[0]}", grouped, whole(2, 4, 4, 3), whole(4, 2, *size))


def ragged_dots() -> Iterator[str]:
    def with_gradients(x: Any, w: Any, sizes: Any) -> Any:
        result, pull_back = jax.vjp(lambda x, w: lax.ragged_dot(x, w, sizes), x, w)
        return result, pull_back(result)

    yield case("ragged_rows", with_gradients, whole(9, 3), whole(4, 3, 2), np.array([2, 0, 5, 1], np.int32))
    sizes = np.array([[1, 4], [3, 2]], np.int32)
    yield case("ragged_batches", jax.vmap(lax.ragged_dot), whole(2, 5, 3), whole(2, 2, 3, 2), sizes)


if __name__ == "__main__":
    more = (ragged_dots, transposed_convolutions)
    groups = {group.__name__: group() for group in (convolutions, random_numbers, complex_numbers, others, *more)}
    for title, cases in {**groups, "exports": exports(Path(sys.argv[1]))}.items():
        content = "\n// -----\n\n".join(cases)
        (Path(__file__).parent / f"programs/jax_{title}.mlir").write_text(f"// Written by make_programs.py.\n{content}")
