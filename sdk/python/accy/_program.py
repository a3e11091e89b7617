"""Compiling a program's text."""

from typing import Literal

from . import _accy
from ._accy import Program


def compile(
    text: str,
    backend: str = "cpu",
    cache: bool = True,
    precision: Literal["exact", "fast"] = "exact",
    target: str | None = None,
) -> Program:
    """Compiles StableHLO or accy's IR. All machine code is ready on return.

    Args:
        text: The program, such as `jax.jit(f, keep_unused=True).lower(x).as_text()`.
        backend: "cpu", "cuda", "hip" or "interp".
        cache: Whether to look for the code in $XDG_CACHE_HOME/accy, and to leave it there.
        precision: "fast" lets the backend contract and approximate.
        target: Such as "x86-64-v3" or "sm_90". The default is the device's own.

    Raises:
        Error: If the program is wrong or unsupported, or the backend is not available.
    """
    if not isinstance(text, str):
        raise TypeError(f"accy.compile takes a program's text as a str, not {type(text).__name__}")
    if precision not in ("exact", "fast"):
        raise ValueError(f"precision must be 'exact' or 'fast', not {precision!r}")
    return _accy.compile(text, backend, target or "", precision == "fast", bool(cache))
