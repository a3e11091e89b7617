"""What accy.jit asks of JAX: the types of its values, tracing, and StableHLO that holds no weights."""

import contextlib
import warnings
import weakref
from collections.abc import Callable, Iterator
from typing import Any

import jax
import numpy as np
from jax.extend.core import ClosedJaxpr, JaxprEqn, Literal, subjaxprs
from jax.extend.core.primitives import jit_p
from jax.lax import linalg
from jax.tree_util import tree_flatten

from . import _accy
from ._accy import Array
from ._error import Error, ErrorCode
from ._program import compile

# Larger constants become inputs that are bound, and smaller ones stay where the compiler can fold them.
_MOST_INLINE_BYTES = 4096
# For a larger matrix, JAX writes out a method of its own in place of @Eigh.
_MOST_EIGH_ROWS = 256
_CALLBACKS = ("debug_print", "debug_callback", "pure_callback", "io_callback")

# The copies or views of JAX's arrays, which never change, by their id and the backend, for as long as they live.
_known: dict[tuple[int, str], tuple[Array, Any]] = {}


class InsideTransformation(Exception):
    """A value is being traced by jax.jit, jax.grad or their like, which then trace the function too."""


def _introduce_arrays() -> None:
    """Lets JAX's functions take an accy.Array as they take NumPy's. JAX has no public way to do that."""
    from jax._src import core, dtypes
    from jax._src.interpreters import pxla

    def place(arrays: list[Array], *rest: Any) -> Any:
        return pxla.shard_arg_handlers[np.ndarray]([np.asarray(array) for array in arrays], *rest)

    core.pytype_aval_mappings[Array] = lambda a: core.ShapedArray(a.shape, dtypes.canonicalize_dtype(a.dtype))
    dtypes.register_canonicalize_value_handler(Array, lambda array: dtypes.canonicalize_value(np.asarray(array)))
    pxla.shard_arg_handlers[Array] = place


# Under a JAX whose insides have moved, accy.jit still works, and its results need jnp.asarray.
with contextlib.suppress(ImportError, AttributeError):
    _introduce_arrays()


def _unsupported(message: str) -> Error:
    return Error(message, ErrorCode.UNSUPPORTED, message)


def _refuse_reference(value: Any) -> None:
    if isinstance(value, jax.Ref):
        raise _unsupported("accy cannot use a jax.Ref that was made outside the function: pass and return its array")


def _is_key(dtype: Any) -> bool:
    return bool(jax.dtypes.issubdtype(dtype, jax.dtypes.prng_key))


def _described(array: Array, kind: Any) -> tuple[Array, Any]:
    """Arrays of equal types share a trace, whichever library they come from."""
    return array, kind if kind.weak_type or _is_key(kind.dtype) else _accy.type_key(array)


def _shared(value: Any, backend: str) -> tuple[Array, Any]:
    key = id(value), backend
    if key not in _known or value.is_deleted():
        data = jax.random.key_data(value) if _is_key(value.dtype) else value
        # A view keeps its source alive, so that must be another object than the one whose end we wait for.
        source = data.addressable_data(0) if data.is_fully_replicated else np.asarray(data)
        _known[key] = _described(_accy.asarray(source, backend), jax.typeof(value))
        weakref.finalize(value, _known.pop, key, None)
    return _known[key]


def to_input(value: Any, backend: str) -> tuple[Array, Any]:
    """What a program takes for a value, and a key for its type."""
    if isinstance(value, jax.core.Tracer):
        raise InsideTransformation
    if isinstance(value, jax.Array):
        return _shared(value, backend)
    _refuse_reference(value)
    value = _readable(value)
    kind = jax.typeof(value)  # JAX narrows 64 bits unless it is told not to
    return _described(_accy.asarray(np.asarray(value, kind.dtype), backend), kind)


def _readable(value: Any) -> Any:
    """JAX reads its own arrays and NumPy's, but not PyTorch's."""
    is_foreign = hasattr(value, "__dlpack__") and not isinstance(value, np.ndarray | jax.Array | jax.core.Tracer)
    return np.asarray(_accy.asarray(value, "cpu")) if is_foreign else value


def _type_of(value: Any) -> Any:
    is_ours = isinstance(value, Array)
    kind = value if is_ours else jax.typeof(_readable(value))
    if not _is_key(kind.dtype) and jax.dtypes.canonicalize_dtype(kind.dtype) != kind.dtype:
        what = "an accy.Array" if is_ours else "a jax.Array"
        raise TypeError(f"{what} of {kind.dtype} needs jax.config.update('jax_enable_x64', True)")
    return jax.ShapeDtypeStruct(kind.shape, kind.dtype, weak_type=not is_ours and kind.weak_type)


def _weight(constant: Any, backend: str) -> Array:
    """Only what can change under the program is copied."""
    array = to_input(constant, backend)[0]
    return array if isinstance(constant, jax.Array | Array) else _accy.array(array, backend)


def flatten(arguments: object, convert: Callable[[Any], tuple[Any, Any]]) -> tuple[list[Any], object]:
    """The inputs of a call, and all that its trace depends on."""
    inputs, tree = tree_flatten(arguments)
    config = jax.config
    settings = config.jax_enable_x64, config.jax_default_matmul_precision, config.jax_default_prng_impl
    return inputs, (tree, _accy.types_of(inputs, convert), settings, config.jax_threefry_partitionable)


def _refuse_callbacks(jaxpr: Any) -> None:
    for equation in jaxpr.eqns:
        if (name := equation.primitive.name) in _CALLBACKS:
            raise _unsupported(f"accy cannot run a Python callback, and the function has a {name}")
    for inner in subjaxprs(jaxpr):
        _refuse_callbacks(inner)


def _large_constants(closed: ClosedJaxpr) -> Iterator[Any]:
    """Those of a trace, and of the jitted functions that it calls."""
    for constant in closed.consts:
        if isinstance(constant, jax.core.Tracer):
            raise InsideTransformation
        _refuse_reference(constant)
        if np.size(constant) * constant.dtype.itemsize > _MOST_INLINE_BYTES:
            yield constant
    for equation in closed.jaxpr.eqns:
        if equation.primitive is jit_p:
            yield from _large_constants(equation.params["jaxpr"])


def _has_large_eigh(equation: JaxprEqn) -> bool:
    """Whether it is one of a whole spectrum by the default method, or a jitted function that has one."""
    if equation.primitive is jit_p:
        return any(map(_has_large_eigh, equation.params["jaxpr"].eqns))
    if equation.primitive is not linalg.eigh_p or equation.params.get("algorithm", "fixed") is not None:
        return False
    rows = equation.invars[0].aval.shape[-1]
    return rows > _MOST_EIGH_ROWS and equation.params["subset_by_index"] in (None, (0, rows))


def _replay(closed: ClosedJaxpr, inputs: list[Any], hoisted: dict[int, Any], keeps_eigh: bool) -> list[Any]:
    """Traces again, with other values for the constants of these ids, and if asked with @Eigh at any size."""
    jaxpr = closed.jaxpr
    constants = [hoisted.get(id(constant), constant) for constant in closed.consts]
    values = dict(zip([*jaxpr.constvars, *jaxpr.invars], [*constants, *inputs], strict=True))

    def read(atoms: Any) -> list[Any]:
        return [atom.val if isinstance(atom, Literal) else values[atom] for atom in atoms]

    for equation in jaxpr.eqns:
        primitive, operands = equation.primitive, read(equation.invars)
        changes_eigh = keeps_eigh and _has_large_eigh(equation)
        if primitive is jit_p and (changes_eigh or list(_large_constants(equation.params["jaxpr"]))):
            results = _replay(equation.params["jaxpr"], operands, hoisted, keeps_eigh)
        else:
            changes = {"algorithm": linalg.EighImplementation.JACOBI} if changes_eigh else {}
            with equation.ctx.manager:
                results = primitive.bind(*operands, **primitive.get_bind_params(equation.params | changes))
        values.update(zip(equation.outvars, results if primitive.multiple_results else [results], strict=True))
    return read(jaxpr.outvars)


def _lower(function: Callable[..., Any], types: list[Any], donated: list[int]) -> str:
    jitted = jax.jit(function, keep_unused=True, donate_argnums=donated)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Some donated buffers were not usable")
        # For a CPU or a GPU, JAX would write calls into LAPACK or cuSOLVER.
        return str(jitted.trace(*types).lower(lowering_platforms=("tpu",)).as_text())


class Compiled:
    """A function for one signature. `is_donated` has the shape of the top of `arguments`."""

    def __init__(self, function: Callable[..., Any], arguments: Any, is_donated: Any, options: dict[str, Any]) -> None:
        backend = options["backend"]
        leaves, tree = tree_flatten(arguments)
        types = [_type_of(leaf) for leaf in leaves]

        # A user's nodes are only ever built of arrays and tracers, since their constructors may look at them.
        def traced(*inputs: Any) -> Any:
            results, self._tree = tree_flatten(function(*tree.unflatten(inputs)))
            return results

        closed, result_types = jax.make_jaxpr(traced, return_shape=True)(*types)
        _refuse_callbacks(closed.jaxpr)
        weights = {id(constant): constant for constant in _large_constants(closed)}
        count = len(weights)

        def flat(*inputs: Any) -> list[Any]:
            results = _replay(closed, list(inputs[count:]), dict(zip(weights, inputs, strict=False)), backend == "cpu")
            return [result for result, kind in zip(results, result_types, strict=True) if kind.dtype != jax.float0]

        choices, top = tree_flatten(is_donated)
        parts = zip(choices, top.flatten_up_to(arguments), strict=True)
        flags = [flag for flag, argument in parts for _ in jax.tree.leaves(argument)]
        donated = [count + number for number, flag in enumerate(flags) if flag]
        weight_types = [_type_of(weight) for weight in weights.values()]
        self.program = compile(_lower(flat, weight_types + types, donated), **options)
        if weights:
            self.program = self.program.bind(*(_weight(weight, backend) for weight in weights.values()))
        self._special = [
            (number, kind)
            for number, kind in enumerate(result_types)
            if kind.dtype == jax.float0 or _is_key(kind.dtype)
        ]

    def __call__(self, inputs: list[Any]) -> Any:
        results: Any = self.program(*inputs)
        if self._special:
            results = list(results)
            for number, kind in self._special:
                if kind.dtype == jax.float0:  # the gradient of an integer, which has no elements to compute
                    results.insert(number, np.zeros(kind.shape, jax.float0))
                else:
                    results[number] = jax.random.wrap_key_data(np.asarray(results[number]), dtype=kind.dtype)
        return self._tree.unflatten(results)
