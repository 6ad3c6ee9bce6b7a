"""How large and deep code may be. CPython takes 200 brackets and 100 indents."""

from typing import Final

from mypy_extensions import i64

MAX_SIZE: Final[i64] = 250 << 20
TOO_LARGE: Final = "the file is larger than 250 MiB"
MAX_BRACKETS: Final[i64] = 250
MAX_INDENTS: Final[i64] = 120
MAX_NESTING: Final[i64] = 500  # expressions inside expressions; a chain counts as one

# Uncompiled, each level takes several of Python's frames. Our limit must come first.
RECURSION_LIMIT: Final = 20 * MAX_NESTING
