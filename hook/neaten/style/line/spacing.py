"""What stands between two neighbouring tokens: a space, and a chance to break."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from neaten.syntax import token_kinds as tk
from neaten.text.columns import column

# A line is split where the highest priority is found.
NO_BREAK: Final[i64] = 0
DOT_PRIORITY: Final[i64] = 1
COMPARATOR_PRIORITY: Final[i64] = 9
STRING_PRIORITY: Final[i64] = 10
COMMA_PRIORITY: Final[i64] = 13
COMPREHENSION_PRIORITY: Final[i64] = 14

BREAKS_BEFORE: Final = {
    DOT_PRIORITY: [tk.DOT],
    2: [tk.POWER, tk.HUGGED_POWER],
    3: [tk.STAR, tk.SLASH, tk.DOUBLE_SLASH, tk.PERCENT, tk.AT],
    4: [tk.PLUS, tk.MINUS],
    5: [tk.SHIFT],
    6: [tk.AMPERSAND],
    7: [tk.CARET],
    8: [tk.BAR],
    COMPARATOR_PRIORITY: [tk.COMPARATOR, tk.IN, tk.IS, tk.NEGATED_IN],
    STRING_PRIORITY: [tk.STRING, tk.COMPLEX_STRING, tk.FSTRING_START],
    11: [tk.AND, tk.OR],
    12: [tk.TERNARY],
    COMPREHENSION_PRIORITY: [tk.COMPREHENSION_FOR, tk.COMPREHENSION_IF, tk.ASYNC],
}
TIGHT_ON_BOTH_SIDES: Final = [tk.DOT, tk.KEYWORD_EQUAL, tk.SLICE_COLON, tk.HUGGED_POWER]
TIGHT_BEFORE: Final = [
    *TIGHT_ON_BOTH_SIDES,
    *range(tk.RPAR, tk.INNER_COMMA + 1),
    *(tk.CALL_LPAR, tk.INDEX_LSQB, tk.TYPE_LSQB, tk.EXCEPT_STAR),
    *(tk.COLON, tk.BLOCK_COLON, tk.LAMBDA_COLON, tk.COMMENT, tk.VERBATIM),
]
TIGHT_AFTER: Final = [
    *TIGHT_ON_BOTH_SIDES,
    *range(tk.LPAR, tk.REVEALED_LPAR + 1),
    *(tk.SIGN, tk.UNPACK_STAR, tk.ARGUMENT_STAR, tk.PARAMETER_STAR),
    *(tk.DECORATOR_AT, tk.IMPORT_DOT, tk.END),
]
ROW: Final[i64] = 128  # room for every kind
EXCEPTIONS: Final = [
    (tk.COMMA, tk.SLICE_COLON, 1),
    (tk.WIDE_SLICE_COLON, tk.WIDE_SLICE_COLON, 0),
    (tk.IMPORT_DOT, tk.IMPORT, 1),
]


def space_table() -> vec[u8]:
    spaced = bytes([kind not in TIGHT_BEFORE for kind in range(ROW)])
    rows = [bytes(ROW) if kind in TIGHT_AFTER else spaced for kind in range(tk.COUNT)]
    table = vec[u8](b"".join(rows))
    for previous, kind, space in EXCEPTIONS:
        table[previous * ROW + kind] = space
    return table


def priority_table() -> vec[i64]:
    table = column(tk.COUNT)
    for priority, kinds in BREAKS_BEFORE.items():
        for kind in kinds:
            table[kind] = priority
    return table


SPACES: Final = space_table()
PRIORITIES: Final = priority_table()


def spaces_between(previous: i64, kind: i64) -> i64:
    """`previous` is END at the start of a line."""
    return i64(SPACES[previous * ROW + kind])


def spaced_colon(previous: i64, following: i64) -> i64:
    """The kind that spaces a complex slice's colon: `x[f() :: 2]`, but `x[f() : :]`."""
    if previous == tk.WIDE_SLICE_COLON and (
        following == tk.RSQB or tk.is_comma(following)
    ):
        return tk.LOOSE_PREFIX
    return tk.WIDE_SLICE_COLON


def break_priority(previous: i64, kind: i64) -> i64:
    if tk.is_comma(previous):
        return NO_BREAK if previous == tk.INNER_COMMA else COMMA_PRIORITY
    priority = PRIORITIES[kind]
    if priority == DOT_PRIORITY and not tk.is_closer(previous):
        return NO_BREAK
    if priority == STRING_PRIORITY and not tk.is_string(previous):
        return NO_BREAK
    return priority
