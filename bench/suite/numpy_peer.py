"""The workloads for which NumPy or SciPy has a routine, or that are a line or two of NumPy."""

# SciPy's annotations are not read.
# mypy: no-warn-return-any

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.fft
import scipy.linalg
import scipy.spatial
import scipy.special
from numpy.typing import NDArray

Array = NDArray[Any]


def argsort(x: Array) -> Array:
    """NumPy's stable sort is not vectorised, so this sorts each float's bits together with its index."""
    bits = x.view(np.int32)
    keys = (bits ^ ((bits >> 31) & 0x7FFFFFFF)).astype(np.int64) << 32 | np.arange(len(x))
    keys.sort()
    return keys.astype(np.int32)


def top_k(x: Array) -> tuple[Array, Array]:
    indices = np.sort(np.argpartition(x, -16)[:, -16:])
    indices = np.take_along_axis(indices, np.argsort(-np.take_along_axis(x, indices, 1), stable=True), 1)
    return np.take_along_axis(x, indices, 1), indices


def decode_mlp(x: Array, gate: Array, up: Array, down: Array) -> Array:
    opened = x @ gate
    return x + (opened * scipy.special.expit(opened) * (x @ up)) @ down


def spectrogram(frames: Array) -> Array:
    return np.abs(scipy.fft.rfft(frames * np.hanning(frames.shape[-1]).astype(frames.dtype), workers=-1))


def gaussian_process(x: Array, y: Array) -> Array:
    gram = np.exp(-scipy.spatial.distance.cdist(x, x, "sqeuclidean")) + np.eye(len(x))
    return scipy.linalg.cho_solve(scipy.linalg.cho_factor(gram.T, True, True, False), y, check_finite=False)


def neighbours(queries: Array, points: Array) -> Array:
    distances = (-2 * queries) @ points.T
    distances += (points * points).sum(1)
    distances.partition(7)
    return np.sort(distances[:, :8])


WORKLOADS: dict[str, Callable[..., Any]] = {
    "add_mul": lambda a, b: (a + b) * a,
    "broadcast_exp": lambda a, b, c: np.exp(a * b + c),
    "long_chain": lambda a, b, lo, hi: 1 / np.sqrt(np.sqrt(np.minimum(np.maximum(a / b, lo), hi))),
    "add_neg_exp": lambda a, b: np.exp(-(a + b)),
    "transpose_add": lambda a, b: a + b.T,
    "softmax": lambda x: scipy.special.softmax(x, -1),
    "column_stats": lambda x: (x.mean(0), x.std(0), x.max(0)),
    "cumsum": np.cumsum,
    "argsort": argsort,
    "top_k": top_k,
    "embedding_bag": lambda table, ids: table[ids].sum(1),
    "matmul": np.matmul,
    "searchsorted": lambda a, x: np.searchsorted(np.cumsum(a, dtype=a.dtype), x),
    "interpolate": lambda x, values: np.interp(x, np.linspace(-1, 1, len(values)) ** 3, values),
    "histogram": lambda x: np.bincount(x.ravel(), minlength=256),
    "tiny_products": np.matmul,
    "tiny_solves": lambda a, b: np.linalg.solve(a + 4 * np.eye(a.shape[-1], dtype=a.dtype), b),
    "decode_mlp": decode_mlp,
    "matmul_f64": np.matmul,
    "spectrogram": spectrogram,
    "fft_2d": lambda x: scipy.fft.fft2(x, workers=-1),
    "gaussian_process": gaussian_process,
    "neighbours": neighbours,
    "row_medians": lambda x: np.median(x, 1),
    "covariance": lambda x: np.corrcoef(x.T),
}
