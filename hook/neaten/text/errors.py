"""The one error that the engine raises."""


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
