"""The C API's errors."""

import enum


class ErrorCode(enum.IntEnum):
    """The values of accy_error_code."""

    INVALID_ARGUMENT = 1
    INVALID_PROGRAM = 2
    UNSUPPORTED = 3
    NOT_FOUND = 4
    PLUGIN_REFUSED = 5
    UNAVAILABLE = 6
    OUT_OF_MEMORY = 7
    DEVICE = 8
    LIMIT = 9
    INTERNAL = 10
    CANCELLED = 11


class Error(RuntimeError):
    """A failure to compile or run. Its text is the report: the place, the cause and the line itself.

    Attributes:
        code: Compares equal to an ErrorCode.
        message: The cause alone.
        plugin: The plugin that failed; empty for the core.
        line, column: The place in the program, counted from 1; 0 where there is none.
    """

    __module__ = "accy"

    def __init__(
        self,
        report: str,
        code: int = ErrorCode.INTERNAL,
        message: str = "",
        plugin: str = "",
        line: int = 0,
        column: int = 0,
    ) -> None:
        super().__init__(report)
        self.code = code
        self.message = message
        self.plugin = plugin
        self.line = line
        self.column = column
