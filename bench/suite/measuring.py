"""Timing a call, measuring its memory and checking its results."""

import ctypes
import re
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

TOLERANCE = {"float64": 1e-9, "complex128": 1e-9, "float32": 1e-4, "complex64": 1e-4, "float16": 5e-3, "bfloat16": 3e-2}
CHECKED_AT_ONCE = 1 << 15


def timed(action: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    result = action()
    return time.perf_counter() - start, result


def median_time(action: Callable[[], object], budget: float) -> float:
    samples: list[float] = []
    deadline = time.perf_counter() + budget
    while not samples or time.perf_counter() < deadline:
        samples.append(timed(action)[0])
    return statistics.median(samples)


def deferred_time(our_first: float, our_run: float, their_first: float) -> float:
    """What accy leaves to its first call, which counts as compiling."""
    return max(our_first - max(our_run, their_first), 0)


def _memory_status() -> dict[str, int]:
    lines = re.findall(r"(\w+):\s+(\d+) kB", Path("/proc/self/status").read_text())
    return {name: 1024 * int(size) for name, size in lines}


def peak_growth(action: Callable[[], T]) -> tuple[int, T]:
    """By how many bytes resident memory rises during an action, without the code that it pages in."""
    ctypes.CDLL(None).malloc_trim(0)  # or else the action would reuse, unseen, what was freed before it
    Path("/proc/self/clear_refs").write_text("5")  # starts the high-water mark anew
    before = _memory_status()
    result = action()
    after = _memory_status()
    return max(after["VmHWM"] - before["VmRSS"] - (after["RssFile"] - before["RssFile"]), 0), result


def agrees(got: NDArray[Any], want: NDArray[Any], tolerance: float | None = None) -> bool:
    """Integers match exactly; each float is within tolerance of its own size plus the mean size."""
    if got.shape != want.shape or got.dtype != want.dtype:
        return False
    if np.array_equal(got, want):
        return True
    if want.dtype.name not in TOLERANCE:
        return False
    tolerance = tolerance or TOLERANCE[want.dtype.name]
    wide = np.complex128 if want.dtype.kind == "c" else np.float64
    finite = np.abs(want[np.isfinite(want)])
    scale = float(finite.mean(dtype=np.float64)) if finite.size else 0
    pieces = (np.array_split(array.ravel(), 1 + want.size // CHECKED_AT_ONCE) for array in (got, want))
    return all(
        np.allclose(ours.astype(wide), theirs.astype(wide), rtol=tolerance, atol=tolerance * scale, equal_nan=True)
        for ours, theirs in zip(*pieces, strict=True)
    )
