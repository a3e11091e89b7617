"""Fused elementwise plans, run into arrays of any strides."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _accy, _numpy

_Step = tuple[str, list[int], str, int]


def narrow_bits(array: object) -> tuple[NDArray[Any], str] | None:
    """NumPy exports bf16 and f8 to no other library, so an output of those crosses as its bits."""
    if isinstance(array, np.ndarray) and array.flags.aligned and array.dtype.isnative:
        return _numpy.to_bits(array, None)
    return None


def _dtype(given: Any) -> np.dtype[Any]:
    return _numpy.dtype_named(given) if isinstance(given, str) else np.dtype(given)


def _number(value: Any) -> int:
    number = operator.index(value)
    if not 0 <= number < 2**32:
        raise ValueError(f"there is no value {number}")
    return number


def _step(instruction: Sequence[Any]) -> _Step:
    if isinstance(instruction, str) or not instruction or not isinstance(instruction[0], str):
        raise TypeError(f"expected an operation's name and its operands, not {instruction!r}")
    name, *rest = instruction
    name = name if "." in name else f"accy.{name}"
    if name not in ("accy.constant", "accy.convert", "accy.bitcast"):
        return name, [_number(operand) for operand in rest], "", 0
    if len(rest) != 2:
        raise TypeError(f"{name} takes a value and a dtype")
    value, dtype = rest[0], _dtype(rest[1])
    if name != "accy.constant":
        return name, [_number(value)], dtype.name, 0
    constant = np.asarray(value, dtype.newbyteorder("=")).reshape(())
    if dtype.kind in "biu" and constant != value:
        raise ValueError(f"{value!r} is no {dtype}")
    return name, [], dtype.name, int.from_bytes(constant.tobytes()[:8], "little")


class Plan:
    """Elementwise instructions that run as one loop. Values are numbered: the inputs, then each instruction's result.

    Args:
        inputs: The dtype of each.
        instructions: Each is `(operation, *operands)`, such as `("add", 0, 1)`, or else `("constant", number, dtype)`,
            `("convert", operand, dtype)` or `("bitcast", operand, dtype)`.
        outputs: The numbers of values.
        backend, cache, precision, target: As in accy.compile.

    Raises:
        Error: If an instruction is wrong. The message names it.
    """

    def __init__(
        self,
        inputs: Iterable[DTypeLike],
        instructions: Iterable[Sequence[Any]],
        outputs: Iterable[int],
        backend: str = "cpu",
        cache: bool = True,
        precision: Literal["exact", "fast"] = "exact",
        target: str | None = None,
    ) -> None:
        if precision not in ("exact", "fast"):
            raise ValueError(f"precision must be 'exact' or 'fast', not {precision!r}")
        steps: list[_Step] = []
        for instruction in instructions:
            try:
                steps.append(_step(instruction))
            except (TypeError, ValueError, OverflowError) as error:
                raise type(error)(f"instruction {len(steps)}: {error}") from None
        names = [_dtype(dtype).name for dtype in inputs]
        numbers = [_number(output) for output in outputs]
        self._plan = _accy.make_plan(names, steps, numbers, backend, target or "", precision == "fast", bool(cache))
        self.output_dtypes = tuple(self._plan.output_dtypes())

    @property
    def layout_count(self) -> int:
        """How many layouts it has been compiled for."""
        return self._plan.layout_count()

    def __call__(self, *inputs: Any, out: Any = None) -> Any:
        """Writes to `out`, an array or a tuple of them, and returns it. Without `out` it makes NumPy arrays."""
        if out is None:
            out = self._allocate(inputs)
        self._plan.run(inputs, out if isinstance(out, tuple) else (out,))
        return out

    def _allocate(self, inputs: Sequence[Any]) -> Any:
        """In the order of the first input that has the whole shape."""
        shape = np.broadcast_shapes(*map(np.shape, inputs))
        like = next((x for x in inputs if isinstance(x, np.ndarray) and x.shape == shape and all(x.strides)), None)
        arrays = [
            np.empty(shape, dtype) if like is None else np.empty_like(like, dtype) for dtype in self.output_dtypes
        ]
        return arrays[0] if len(arrays) == 1 else tuple(arrays)
