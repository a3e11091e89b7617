"""The workloads that are one elementwise formula of functions that numexpr has."""

import os
from collections.abc import Callable
from typing import Any

import numexpr
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

numexpr.set_num_threads(min(len(os.sched_getaffinity(0)), numexpr.MAX_THREADS))


def formula(text: str) -> Callable[..., Any]:
    """Of a, b, c and d."""
    return lambda *inputs: numexpr.evaluate(text, dict(zip("abcd", inputs, strict=False)))


def adam(p: Array, g: Array, m: Array, v: Array) -> tuple[Array, Array, Array]:
    # As literals, these would make the arithmetic f64.
    first, second, rate, tiny = np.array([0.1, 0.001, 1e-3, 1e-8], np.float32)
    m = formula("a + c * (b - a)")(m, g, first)
    v = formula("a + c * (b * b - a)")(v, g, second)
    return numexpr.evaluate("p - rate * m / (sqrt(v) + tiny)", dict(p=p, m=m, v=v, rate=rate, tiny=tiny)), m, v


WORKLOADS: dict[str, Callable[..., Any]] = {
    "add_mul": formula("(a + b) * a"),
    "broadcast_exp": formula("exp(a * b + c)"),
    "long_chain": formula("1 / sqrt(sqrt(minimum(maximum(a / b, c), d)))"),
    "add_neg_exp": formula("exp(-(a + b))"),
    "adam": adam,
    "transpose_add": lambda a, b: formula("a + b")(a, b.T),
}
