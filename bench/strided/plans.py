"""Times strided plans beside numexpr, Numba, XLA and op-by-op NumPy. Every result is checked against NumPy's.

Needs numexpr, numba and jax. All but XLA write into the same reused array. XLA has no strided arrays: it is given dense
copies, made before the timing, in the order that suits it, and its time is the better of donating its output and not.
"""

import argparse
import math
import os
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import accy
import jax
import jax.numpy as jnp
import numba
import numexpr
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Run = Callable[[], object]


@dataclass
class Formula:
    instructions: list[tuple[Any, ...]]
    expression: str  # for numexpr, of a, b, c and d
    function: Callable[..., Any]  # makes it from NumPy or jax.numpy
    starts: tuple[float, ...]  # the first element of each input


FORMULAS = {
    "add_mul": Formula([("add", 0, 1), ("mul", 2, 0)], "(a + b) * a", lambda m: lambda a, b: (a + b) * a, (1, 2)),
    "exp_mul_add": Formula(
        [("mul", 0, 1), ("add", 3, 2), ("exp", 4)],
        "exp(a * b + c)",
        lambda m: lambda a, b, c: m.exp(a * b + c),
        (0.25, 0.5, 0.125),
    ),
    "long_chain": Formula(
        [("div", 0, 1), ("max", 4, 2), ("min", 5, 3), ("sqrt", 6), ("rsqrt", 7)],
        "1 / sqrt(sqrt(minimum(maximum(a / b, c), d)))",
        lambda m: lambda a, b, c, d: 1 / m.sqrt(m.sqrt(m.minimum(m.maximum(a / b, c), d))),
        (2, 1, 0.25, 4),
    ),
    "exp_neg_add": Formula(
        [("add", 0, 1), ("neg", 2), ("exp", 3)], "exp(-(a + b))", lambda m: lambda a, b: m.exp(-(a + b)), (0.25, 0.5)
    ),
}
UFUNCS: dict[str, Any] = {"add": np.add, "mul": np.multiply, "div": np.divide, "max": np.maximum, "min": np.minimum}
UFUNCS |= {"neg": np.negative, "exp": np.exp, "sqrt": np.sqrt}


@dataclass
class Case:
    name: str
    formula: Formula
    inputs: list[Array]
    out: Array


def ramp(start: float, rows: int, columns: int) -> Array:
    """Column-major."""
    return np.asfortranarray(start + np.add.outer(np.arange(rows) * 0.512 / rows, np.arange(columns) * 1e-5))


def column_major(name: str, rows: int = 512, columns: int = 512) -> Case:
    formula = FORMULAS[name]
    inputs = [ramp(start, rows, columns) for start in formula.starts[:2]]
    if name == "exp_mul_add":
        inputs.append(np.broadcast_to(formula.starts[2], (rows, columns)))
    else:
        inputs += [np.full((rows, columns), float(start), order="F") for start in formula.starts[2:]]
    return Case(name, formula, inputs, np.empty((rows, columns), order="F"))


def other_cases() -> Iterator[Case]:
    for side in (16, 2048):
        case = column_major("add_mul", side, side)
        yield Case(f"add_mul {side}x{side}", case.formula, case.inputs, case.out)
    case = column_major("add_mul")
    a, b = case.inputs
    seconds = {"transposed": b.T, "reversed": b[::-1], "sliced": ramp(2, 1024, 512)[::2]}
    for name, second in (seconds | {"row": np.broadcast_to(b[:1], a.shape)}).items():
        yield Case(f"add_mul, b {name}", case.formula, [a, second], case.out)
    case = column_major("exp_neg_add", 3, 87381)
    a, b = case.inputs
    yield Case("exp_neg_add 3xN + 3", case.formula, [a, np.broadcast_to(b[:, :1], a.shape)], case.out)


def compact(array: Array) -> Array:
    """Without the repeats of a broadcast."""
    return array[tuple(slice(None) if stride else slice(1) for stride in array.strides)]


def with_accy(case: Case) -> list[Run]:
    count, instructions = len(case.inputs), case.formula.instructions
    plan = accy.Plan([np.float64] * count, instructions, [count + len(instructions) - 1])
    return [lambda: plan(*case.inputs, out=case.out)]


def with_numexpr(case: Case) -> list[Run]:
    program = numexpr.NumExpr(case.formula.expression, [(name, np.float64) for name in "abcd"[: len(case.inputs)]])
    return [lambda: program(*case.inputs, out=case.out, casting="safe", ex_uses_vml=False)]


def with_numba(case: Case) -> list[Run]:
    """A parallel loop along the output's memory, with each input's layout in its type."""
    element = numba.njit(inline="always", error_model="numpy")(case.formula.function(np))
    inputs = [compact(array).T for array in case.inputs]
    names = "abcd"[: len(inputs)]
    elements = [
        f"{name}[{'i' if array.shape[0] > 1 else 0}, {'j' if array.shape[1] > 1 else 0}]"
        for name, array in zip(names, inputs, strict=True)
    ]
    scope: dict[str, Any] = {"prange": numba.prange, "element": element}
    exec(
        f"def loop(out, {', '.join(names)}):\n"
        f"    for i in prange(out.shape[0]):\n"
        f"        for j in range(out.shape[1]):\n"
        f"            out[i, j] = element({', '.join(elements)})\n"
        f"    return out",
        scope,
    )
    out = case.out.T
    loops = [numba.njit(parallel=parallel, error_model="numpy")(scope["loop"]) for parallel in (True, False)]
    return [lambda loop=loop: loop(out, *inputs).T for loop in loops]  # type: ignore[misc]


def with_xla(case: Case) -> list[Run]:
    function = case.formula.function(jnp)
    inputs = [jnp.asarray(compact(array).T) for array in case.inputs]
    fresh = jax.jit(function)
    donating = jax.jit(lambda out, *rest: function(*rest), donate_argnums=0, keep_unused=True)
    held = [fresh(*inputs)]

    def reuse() -> object:
        held[0] = donating(held[0], *inputs).block_until_ready()
        return held[0]

    return [lambda: fresh(*inputs).block_until_ready(), reuse]


def op_by_op(case: Case) -> list[Run]:
    instructions = case.formula.instructions
    values = [*case.inputs, *(np.empty_like(case.out) for _ in instructions[1:]), case.out]

    def run() -> Array:
        for (name, *operands), out in zip(instructions, values[len(case.inputs) :], strict=True):
            if name == "rsqrt":
                np.reciprocal(np.sqrt(values[operands[0]], out=out), out=out)
            else:
                UFUNCS[name](*(values[operand] for operand in operands), out=out)
        return case.out

    return [run]


CONTENDERS = {"accy": with_accy, "numexpr": with_numexpr, "Numba": with_numba, "XLA": with_xla, "op by op": op_by_op}


def median_of_burst(run: Run, seconds: float) -> float:
    time.sleep(0.02)  # until the threads of the one before have stopped spinning
    times: list[float] = []
    end = time.perf_counter() + seconds
    while len(times) < 5 or time.perf_counter() < end:
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def measure(case: Case, rounds: int, seconds: float) -> dict[str, float]:
    """Microseconds: the median over rounds in which all take turns, of each contender's best variant."""
    expected = case.formula.function(np)(*case.inputs)
    runs = [(name, run) for name, prepare in CONTENDERS.items() for run in prepare(case)]
    for name, run in runs:
        case.out[...] = np.nan
        got = np.array(run())
        np.testing.assert_allclose(got.T if name == "XLA" else got, expected, rtol=1e-14, err_msg=name)
    times = [[median_of_burst(run, seconds) for _, run in runs] for _ in range(rounds)]
    best = dict.fromkeys(CONTENDERS, math.inf)
    for (name, _), own in zip(runs, zip(*times, strict=True), strict=True):
        best[name] = min(best[name], 1e6 * statistics.median(own))
    return best


def report(cases: list[Case], rounds: int, seconds: float) -> None:
    print(f"| µs | {' | '.join(CONTENDERS)} | best peer / accy |\n|{' --- |' * (len(CONTENDERS) + 2)}")
    ratios = []
    for case in cases:
        times = measure(case, rounds, seconds)
        ratios.append(min(times[peer] for peer in ("numexpr", "Numba", "XLA")) / times["accy"])
        print(f"| {case.name} | {' | '.join(f'{t:.1f}' for t in times.values())} | {ratios[-1]:.2f} |", flush=True)
    print(f"\ngeometric mean: {statistics.geometric_mean(ratios):.2f}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=0.05, help="of each burst of calls")
    parser.add_argument("--four", action="store_true", help="only the four plans at 512x512, column-major")
    options = parser.parse_args()
    jax.config.update("jax_enable_x64", True)
    cores = len(os.sched_getaffinity(0))
    numexpr.set_num_threads(cores)
    print(f"{cores} cores; numexpr {numexpr.__version__}, Numba {numba.__version__}, JAX {jax.__version__}\n")
    report([column_major(name) for name in FORMULAS], options.rounds, options.seconds)
    if not options.four:
        report(list(other_cases()), options.rounds, options.seconds)


if __name__ == "__main__":
    main()
