"""Where a node can stand. Each is a bit, so `|` makes a set of them."""

from typing import Final

from mypy_extensions import i64

ANNOTATION: Final[i64] = 1 << 0
TYPE: Final[i64] = 1 << 1  # any type expression, as in `cast(T, x)` or `list[T]`
LITERAL: Final[i64] = 1 << 2  # inside `Literal[…]`
QUOTED: Final[i64] = 1 << 3  # in a string that stands for a type
POSTPONED: Final[i64] = 1 << 4  # in a type that Python does not evaluate in its place
TYPE_CHECKING: Final[i64] = 1 << 5  # under `if TYPE_CHECKING:`
PATTERN: Final[i64] = 1 << 6  # of a `case`
HANDLER: Final[i64] = 1 << 7  # in an `except` clause
CATCHES_NAME_ERROR: Final[i64] = 1 << 8  # in a `try` that does
CATCHES_IMPORT_ERROR: Final[i64] = 1 << 9
CONDITIONAL: Final[i64] = 1 << 10  # under an `if`, a `while` or a `match`
EXPORT: Final[i64] = 1 << 11  # a string in `__all__`
UNEVALUATED: Final[i64] = 1 << 12  # in the annotation of a local variable
UNCHECKED: Final[i64] = 1 << 13  # in a function under `@no_type_check`

BITS: Final[i64] = 14
NOT_AT_RUN_TIME: Final[i64] = QUOTED | POSTPONED | UNEVALUATED | TYPE_CHECKING
