"""The one error that the engine raises, and the limits that it enforces."""

from typing import Final

# CPython's own limits are 200 brackets and 100 indents.
MAX_BRACKETS: Final = 250
MAX_INDENTS: Final = 120
MAX_NESTING: Final = 500  # expressions inside expressions; a chain counts as one


class SourceError(Exception):
    """Source that cannot be processed, with the place and the reason.

    `line` and `column` start at 1, and the column counts code points.
    """

    def __init__(self, code: str, message: str, line: int, column: int) -> None:
        super().__init__(code, message, line, column)
        self.code = code
        self.message = message
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return f"{self.line}:{self.column}: {self.code} {self.message}"
