"""The process's host: its threads, its memory and its plugins."""

import os
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from . import _accy

Path = str | os.PathLike[str]


class Plugin(NamedTuple):
    """A plugin that is loaded, or a default one with the reason why it is not."""

    name: str
    version: str
    summary: str
    path: str
    provides: list[str]
    refusal: str


def configure(
    *,
    threads: int | None = None,
    memory_limit: int | None = None,
    plugins: Iterable[Path] = (),
    plugin_options: Mapping[str, object] | None = None,
) -> None:
    """Starts a new host for all that is compiled from now on. Earlier programs and arrays keep theirs.

    Args:
        threads: The default is one for each core that the process may use.
        memory_limit: The bytes that each device may hold.
        plugins: Shared libraries to load beside the default plugins.
        plugin_options: Values by "PLUGIN.KEY".
    """
    for name, number in (("threads", threads), ("memory_limit", memory_limit)):
        if number is not None and number < 1:
            raise ValueError(f"{name} must be at least 1, not {number}")
    if isinstance(plugins, str):
        raise TypeError("plugins must be a list of paths, not one path")
    options = [f"{key}={value}" for key, value in (plugin_options or {}).items()]
    _accy.configure(threads or 0, memory_limit or 0, [os.fsencode(path) for path in plugins], options)


def load_plugin(path: Path) -> None:
    """Loads a plugin's shared library, once the calls of other threads are over. Loading it again does nothing."""
    _accy.load_plugin(os.fsencode(path))


def plugins() -> list[Plugin]:
    """The host's plugins, in the order of loading."""
    return [
        Plugin(name, version, summary, os.fsdecode(path), provides, os.fsdecode(refusal))
        for name, version, summary, path, provides, refusal in _accy.plugins()
    ]
