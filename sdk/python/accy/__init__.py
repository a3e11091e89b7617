"""Compiles tensor programs, such as the StableHLO that JAX writes, and runs them."""

from . import _accy, _numpy
from ._accy import Array, Program
from ._error import Error, ErrorCode
from ._host import Plugin, configure, load_plugin, plugins
from ._jit import jit
from ._plan import Plan
from ._program import compile

__all__ = [
    "Array",
    "Error",
    "ErrorCode",
    "Plan",
    "Plugin",
    "Program",
    "array",
    "asarray",
    "compile",
    "configure",
    "jit",
    "load_plugin",
    "plugins",
]
__version__: str = _accy.version

_numpy.lend_methods(Array)


def array(x: object, backend: str = "cpu") -> Array:
    """Copies a DLPack or buffer object, or whatever numpy.asarray takes, to the backend's device."""
    return _accy.array(x, backend)


def asarray(x: object, backend: str = "cpu") -> Array:
    """Like accy.array, but shares the memory where the device can read it. It must not change during a call."""
    return _accy.asarray(x, backend)
