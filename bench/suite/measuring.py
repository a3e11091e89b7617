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
    limit = tolerance or TOLERANCE[want.dtype.name]
    wide = np.float32 if want.dtype.itemsize < 4 else want.dtype
    gots, wants = (
        np.array_split(x.ravel().astype(wide, copy=False), 1 + x.size // CHECKED_AT_ONCE) for x in (got, want)
    )
    scale = sum(float(np.abs(piece[np.isfinite(piece)]).sum(dtype=np.float64)) for piece in wants) / want.size

    def is_close(ours: NDArray[Any], theirs: NDArray[Any]) -> bool:
        with np.errstate(invalid="ignore"):  # the first test is quick, and the second knows NaN and infinity
            is_plain = (np.abs(ours - theirs) < limit * (np.abs(theirs) + scale)).all()
        return bool(is_plain) or np.allclose(ours, theirs, rtol=limit, atol=limit * scale, equal_nan=True)

    return all(map(is_close, gots, wants))
