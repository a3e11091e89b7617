"""What is read off a JAX function: its StableHLO, and the least work that it needs."""

# Parts of JAX have no annotations.
# mypy: allow-untyped-calls, no-warn-return-any

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import bandwidth_workloads
import jax
import more_workloads
import numpy as np
import workloads
from jax.extend.core import jaxprs_in_params
from jax.interpreters.partial_eval import dce_jaxpr


def table_at(size: str) -> workloads.Workloads:
    if size != "usual":
        return workloads.at_size(size)
    return workloads.WORKLOADS | more_workloads.WORKLOADS | bandwidth_workloads.WORKLOADS


def trace(function: Callable[..., Any], inputs: Sequence[Any]) -> Any:
    return jax.jit(function, keep_unused=True).trace(*inputs)


def portable_text(traced: Any, lowered: Any) -> str:
    """The text that XLA compiles, unless that calls into its libraries."""
    text = lowered.as_text()
    if "@lapack_" in text or "@cusolver_" in text:
        return traced.lower(lowering_platforms=("tpu",)).as_text()
    return text


def _terms_of_each_element(equation: Any) -> float:
    """How many products are summed into each element of an operation's result."""
    parameters = equation.params
    if equation.primitive.name == "dot_general":
        (contracted, _), _ = parameters["dimension_numbers"]
        return math.prod(equation.invars[0].aval.shape[axis] for axis in contracted)
    if equation.primitive.name == "conv_general_dilated":
        kernel = equation.invars[1].aval
        features = kernel.shape[parameters["dimension_numbers"].rhs_spec[0]]
        return kernel.size / features / math.prod(parameters["lhs_dilation"])  # inserted zeros need no product
    return 0


def _product_flops(jaxpr: Any) -> Counter[str]:
    """Branches and loops of unknown length may not run, so they count nothing."""
    flops: Counter[str] = Counter()
    for equation in jaxpr.eqns:
        if terms := _terms_of_each_element(equation):
            result = equation.outvars[0].aval
            flops["f64" if result.dtype == np.float64 else "f32"] += round(2 * terms * result.size)
        elif equation.primitive.name not in ("cond", "while"):
            trips = equation.params["length"] if equation.primitive.name == "scan" else 1
            for inner in jaxprs_in_params(equation.params):
                flops.update({kind: trips * count for kind, count in _product_flops(inner).items()})
    return flops


def least_work(traced: Any) -> dict[str, Any]:
    """The bytes of the inputs that matter and of the results, and the operations of the products, by type."""
    whole = traced.jaxpr.jaxpr
    live, _ = dce_jaxpr(whole, [True] * len(whole.outvars))

    def size(values: Any) -> int:
        return sum(value.aval.size * value.aval.dtype.itemsize for value in values)

    return {"read": size(live.invars), "written": size(live.outvars), "flops": dict(_product_flops(live))}
