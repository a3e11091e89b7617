"""Times a call of a tiny compiled program from Python, beside JAX. accy-bench-launching times it from C."""

import statistics
import timeit
from collections.abc import Callable
from typing import Any

import accy
import jax
import jax.numpy as jnp
import numpy as np

CALLS = 200
ROUNDS = 201


def add(a: Any, b: Any) -> Any:
    return a + b


def main() -> None:
    x = np.arange(4, dtype=np.float32)
    out = np.empty_like(x)
    ours, theirs = accy.array(x), jnp.asarray(x)
    jitted = jax.jit(add)
    lowered = jitted.lower(x, x)
    contenders: dict[str, tuple[Callable[..., Any], object, str]] = {
        "accy.Program": (accy.compile(lowered.as_text()), ours, "f(x, x)[0]"),
        "accy.Program, NumPy in": (accy.compile(lowered.as_text()), x, "f(x, x)[0]"),
        "accy.jit": (accy.jit(add), ours, "f(x, x)"),
        "accy.Plan, NumPy in and out": (accy.Plan([x.dtype] * 2, [("add", 0, 1)], [2]), x, "f(x, x, out=out)"),
        "jax.jit": (jitted, theirs, "f(x, x).block_until_ready()"),
        "jax.jit, NumPy in": (jitted, x, "f(x, x).block_until_ready()"),
        "JAX, compiled ahead": (lowered.compile(), theirs, "f(x, x).block_until_ready()"),
    }
    timers = {}
    for name, (function, argument, call) in contenders.items():
        scope = {"f": function, "x": argument, "out": out}
        np.testing.assert_array_equal(np.asarray(eval(call, scope)), x + x)
        timers[name] = timeit.Timer(call, globals=scope)
    rounds = [[timer.timeit(CALLS) for timer in timers.values()] for _ in range(ROUNDS)]
    for name, times in zip(timers, zip(*rounds, strict=True), strict=True):
        print(f"{name:30} {1e9 * statistics.median(times) / CALLS:8.0f} ns")


if __name__ == "__main__":
    main()
