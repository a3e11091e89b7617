"""What accy asks of NumPy: to convert the objects that it cannot read directly, and to lend its arrays' methods."""

from collections.abc import Callable
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

# The kinds of element that each Python number may stand for. That of bf16 and f8E4M3FN is V.
_KINDS_FOR: dict[type, str] = {bool: "biufVc", int: "iufVc", float: "fVc", complex: "c"}
_NOT_NUMPYS = ("bfloat16", "float8_e4m3fn", "float8_e5m2")


def dtype_named(name: str) -> np.dtype[Any]:
    return np.dtype(getattr(ml_dtypes, name) if name in _NOT_NUMPYS else name)


def to_bits(source: object, expected: str | None) -> tuple[NDArray[Any], str]:
    """Returns an aligned array in native byte order that DLPack can export, and its true type's name.

    As in JAX, a Python number has no width of its own, and takes the expected one.
    """
    if expected and dtype_named(expected).kind in _KINDS_FOR.get(type(source), ""):
        array = np.asarray(source, dtype_named(expected))
    else:
        array = np.asarray(source)
    if not array.dtype.isnative or not array.flags.aligned:
        array = array.astype(array.dtype.newbyteorder("="))
    name = array.dtype.name
    return (array.view(f"u{array.itemsize}") if name in _NOT_NUMPYS else array), name


_OPERATORS = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "matmul", "and", "or", "xor")
_SPECIAL = (
    "eq",
    "ne",
    "lt",
    "le",
    "gt",
    "ge",
    "neg",
    "pos",
    "abs",
    "invert",
    "getitem",
    "len",
    "iter",
    "index",
    "format",
)
_METHODS: tuple[str, ...] = (
    "all",
    "any",
    "argmax",
    "argmin",
    "astype",
    "max",
    "mean",
    "min",
    "reshape",
    "std",
    "sum",
    "tolist",
)
_METHODS += ("flatten", "ravel", "round", "squeeze", "transpose")


def lend_methods(array_type: type) -> None:
    """Lets an accy.Array be looked at like one of NumPy's. NumPy does the work, and gives the result."""

    def lent(name: str) -> Callable[..., Any]:
        def method(self: object, *args: Any, **kwargs: Any) -> Any:
            return getattr(np.asarray(self), name)(*args, **kwargs)

        method.__name__ = name
        return method

    def lent_property(name: str) -> property:
        return property(lambda self: getattr(np.asarray(self), name))

    def to_jax(self: object) -> Any:
        import jax.numpy as jnp

        return jnp.asarray(np.asarray(self))

    def text(self: Any) -> str:
        return repr(self) if self.is_deleted() else str(np.asarray(self))

    def reduce(self: Any) -> tuple[Any, ...]:
        from . import array

        return array, (np.asarray(self), self.backend)

    special = (*_SPECIAL, *_OPERATORS, *(f"r{name}" for name in _OPERATORS))
    members = {name: lent(name) for name in (*_METHODS, *(f"__{name}__" for name in special))}
    others = {"__jax_array__": to_jax, "__str__": text, "__reduce__": reduce, "__hash__": None}
    properties = {name: lent_property(name) for name in ("T", "real", "imag")}
    properties["at"] = property(lambda self: to_jax(self).at)
    for name, member in {**members, **others, **properties}.items():
        setattr(array_type, name, member)
