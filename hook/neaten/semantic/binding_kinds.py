"""The ways in which a name gets bound. Each is a bit, so `|` makes a set of them."""

from typing import Final

from mypy_extensions import i64

ASSIGNMENT: Final[i64] = 1 << 0  # a capture of a `case` pattern too
NAMED: Final[i64] = 1 << 1  # by `:=`
LOOP_TARGET: Final[i64] = 1 << 2  # in a comprehension too
WITH_TARGET: Final[i64] = 1 << 3
EXCEPTION: Final[i64] = 1 << 4
PARAMETER: Final[i64] = 1 << 5
TYPE_PARAMETER: Final[i64] = 1 << 6
FUNCTION: Final[i64] = 1 << 7
CLASS: Final[i64] = 1 << 8
IMPORT: Final[i64] = 1 << 9  # `import a`, `import a.b as c`
SUBMODULE_IMPORT: Final[i64] = 1 << 10  # `import a.b`, which binds `a`
FROM_IMPORT: Final[i64] = 1 << 11
FUTURE_IMPORT: Final[i64] = 1 << 12
GLOBAL: Final[i64] = 1 << 13
NONLOCAL: Final[i64] = 1 << 14
BUILTIN: Final[i64] = 1 << 15
OTHER_CELL: Final[i64] = 1 << 16  # by another cell of the notebook
# These leave the name without a value.
ANNOTATION: Final[i64] = 1 << 17  # `x: int`
DELETION: Final[i64] = 1 << 18  # by `del`, or by the end of an `except … as` clause

ANY_IMPORT: Final[i64] = IMPORT | SUBMODULE_IMPORT | FROM_IMPORT
DEFINITION: Final[i64] = FUNCTION | CLASS
UNBOUND: Final[i64] = ANNOTATION | DELETION
ANY: Final[i64] = (1 << 19) - 1
