"""accy.jit: which arguments of a call are static or donated, and one compiled program for each signature."""

import functools
import inspect
import types
from collections.abc import Callable, Iterable
from typing import Any, Literal, overload

Numbers = int | Iterable[int] | None
Names = str | Iterable[str] | None


class _Selection:
    """Some parameters of a function, whether a call passes them by position or by name."""

    def __init__(self, function: Callable[..., Any], what: str, numbers: Numbers, names: Names) -> None:
        self.numbers = {numbers} if isinstance(numbers, int) else set(numbers or ())
        self.names = {names} if isinstance(names, str) else set(names or ())
        if not self:
            return
        try:
            parameters = inspect.signature(function).parameters
        except (TypeError, ValueError):  # a built-in function
            return
        kinds = {parameter.kind for parameter in parameters.values()}
        positional = [name for name, p in parameters.items() if p.kind <= inspect.Parameter.POSITIONAL_OR_KEYWORD]
        if inspect.Parameter.VAR_KEYWORD not in kinds and (unknown := self.names - set(parameters)):
            raise ValueError(f"{what}_argnames has {sorted(unknown)}, which the function has no parameter for")
        if inspect.Parameter.VAR_POSITIONAL not in kinds:
            if beyond := [n for n in self.numbers if not -len(positional) <= n < len(positional)]:
                raise ValueError(f"{what}_argnums has {beyond}, but the function takes {len(positional)} by position")
            self.numbers = {number % len(positional) for number in self.numbers}
        self.names |= {name for number, name in enumerate(positional) if number in self.numbers}
        self.numbers |= {number for number, name in enumerate(positional) if name in self.names}

    def __bool__(self) -> bool:
        return bool(self.numbers or self.names)

    def among(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[int | str]:
        count = len(args)
        numbers = sorted({number % count for number in self.numbers if -count <= number < count})
        return [*numbers, *sorted(self.names & kwargs.keys())]


def _with(args: tuple[Any, ...], kwargs: dict[str, Any], values: dict[int | str, Any]) -> tuple[Any, dict[str, Any]]:
    return (
        tuple(values.get(number, value) for number, value in enumerate(args)),
        {name: values.get(name, value) for name, value in kwargs.items()},
    )


class Jitted:
    """A function that accy compiles for each signature that it is called with."""

    def __init__(
        self, function: Callable[..., Any], static: _Selection, donated: _Selection, options: dict[str, Any]
    ) -> None:
        from . import _jax  # importing accy never imports JAX

        if static.numbers & donated.numbers or static.names & donated.names:
            raise ValueError("an argument cannot be both static and donated")
        functools.update_wrapper(self, function, updated=())
        self._jax = _jax
        self._function = function
        self._static = static
        self._donated = donated
        self._options = options
        self._convert = functools.partial(_jax.to_input, backend=options["backend"])
        self._compiled: dict[object, _jax.Compiled] = {}

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self if instance is None else types.MethodType(self, instance)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        static: dict[int | str, Any] = {}
        dynamic = args, kwargs
        if self._static:
            places = self._static.among(args, kwargs)
            static = {place: args[place] if isinstance(place, int) else kwargs[place] for place in places}
            dynamic = _with(args, kwargs, dict.fromkeys(static))
        try:
            inputs, signature = self._jax.flatten(dynamic, self._convert)
            # 1, 1.0 and True are equal, and trace differently.
            key = (signature, *[(place, type(value), value) for place, value in static.items()])
            compiled = self._find(key) or self._compile(key, dynamic, static)
        except self._jax.InsideTransformation:
            return self._function(*args, **kwargs)
        return compiled(inputs)

    def clear_cache(self) -> None:
        """Forgets the compiled programs, so that the function is traced again."""
        self._compiled.clear()

    def _find(self, key: object) -> Any:
        try:
            return self._compiled.get(key)
        except TypeError as error:
            raise ValueError(f"a static argument must be hashable: {error}") from None

    def _compile(self, key: object, dynamic: tuple[Any, dict[str, Any]], static: dict[int | str, Any]) -> Any:
        def call(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
            args, kwargs = _with(args, kwargs, static)
            return self._function(*args, **kwargs)

        places = self._donated.among(*dynamic)
        is_donated = (
            tuple(number in places for number in range(len(dynamic[0]))),
            {name: name in places for name in dynamic[1]},
        )
        compiled = self._compiled[key] = self._jax.Compiled(call, dynamic, is_donated, self._options)
        return compiled


@overload
def jit(function: Callable[..., Any], /, **options: Any) -> Jitted: ...
@overload
def jit(function: None = None, /, **options: Any) -> Callable[[Callable[..., Any]], Jitted]: ...
def jit(  # type: ignore[misc]
    function: Callable[..., Any] | None = None,
    /,
    *,
    static_argnums: Numbers = None,
    static_argnames: Names = None,
    donate_argnums: Numbers = None,
    donate_argnames: Names = None,
    backend: str = "cpu",
    cache: bool = True,
    precision: Literal["exact", "fast"] = "exact",
    target: str | None = None,
) -> Any:
    """Like jax.jit, for a JAX function: accy compiles it once for each signature, and it returns accy.Arrays.

    The first four options are jax.jit's, and the others accy.compile's. Without a function, it returns a decorator.
    """

    def decorate(function: Callable[..., Any]) -> Jitted:
        if not callable(function):
            raise TypeError(f"accy.jit takes a function, not {type(function).__name__}")
        static = _Selection(function, "static", static_argnums, static_argnames)
        donated = _Selection(function, "donate", donate_argnums, donate_argnames)
        options = {"backend": backend, "cache": cache, "precision": precision, "target": target}
        return Jitted(function, static, donated, options)

    return decorate if function is None else decorate(function)
