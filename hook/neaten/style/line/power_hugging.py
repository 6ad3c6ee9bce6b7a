"""Power hugging: `x**2` and `a.b**-c` have no spaces, but `f(x) ** 2` has.

Only the printed line is looked at, so an operand can become simple by a split.
"""

from mypy_extensions import i64

from neaten.style.line.lines import Line
from neaten.syntax import token_kinds as tk


def is_name(kind: i64) -> bool:
    return tk.is_word(kind) and kind != tk.ASYNC and kind != tk.AWAIT


def is_hugged(line: Line, power: i64) -> bool:
    return (
        line.start < power < line.stop - 1
        and is_simple_base(line, power - 1)
        and is_simple_exponent(line, power + 1)
    )


def is_simple_base(line: Line, item: i64) -> bool:
    """A number, or a name that is no attribute of a call or a subscript."""
    items = line.items
    if not is_name(items.kind(item)):
        return items.kind(item) == tk.NUMBER
    if item - 2 < line.start or items.kind(item - 1) != tk.DOT:
        return True
    return not tk.is_closer(items.kind(item - 2)) or items.kind(item - 2) == tk.RBRACE


def is_simple_exponent(line: Line, item: i64) -> bool:
    """A number, or names and dots that no `(` or `[` follows; perhaps with a sign."""
    items = line.items
    if items.kind(item) == tk.SIGN:
        item += 1
    if not is_name(items.kind(item)):
        return items.kind(item) == tk.NUMBER
    while item < line.stop and (
        is_name(items.kind(item)) or items.kind(item) in (tk.DOT, tk.ELLIPSIS)
    ):
        if items.kind(item) in (tk.FOR, tk.COMPREHENSION_FOR):
            return True
        item += 1
    return (
        item == line.stop
        or not tk.is_opener(items.kind(item))
        or items.kind(item) == tk.LBRACE
    )


def spaces_saved(line: Line, start: i64, stop: i64) -> i64:
    powers = line.items.powers
    saved: i64 = 0
    if powers.count:
        for index in range(powers.rank(start), powers.rank(stop)):
            if is_hugged(line, powers.values[index]):
                saved += 2
    return saved
