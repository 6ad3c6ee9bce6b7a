"""Parts of sort keys. A key is one string, so comparing two costs one call."""

from typing import Final

from librt.strings import StringWriter
from mypy_extensions import i32, i64

from neaten.lint.imports.options import ImportOptions

# These sort before any character of a name.
END: Final = 0  # of a part, so that `a` precedes `ab` whatever follows it
EARLY: Final = 1


def write_natural(key: StringWriter, text: str, numbers_first: bool) -> None:
    """So that `v2` precedes `v10`, each number is led by its length.

    With `numbers_first`, a number precedes any other character. Without, it sorts as
    a digit does, and one that starts with 0 is compared digit by digit.
    """
    size: i64 = len(text)
    start: i64 = 0
    while start < size:
        point: i64 = ord(text[start])
        end = start + 1
        if not is_digit(point):
            key.append(i32(point))
            start = end
            continue
        while end < size and is_digit(ord(text[end])):
            end += 1
        digits = text[start:end].lstrip("0")
        if point == ord("0") and not numbers_first:
            key.write(text[start:end])
            key.append(EARLY)
        else:
            key.append(EARLY if numbers_first else ord("1"))
            key.write(number(len(digits)) + digits)
        start = end
    key.append(END)


def is_digit(point: i64) -> bool:
    return ord("0") <= point <= ord("9")


def number(value: i64) -> str:
    """One character that sorts as the value does."""
    return chr(min(value, 0xD7FF))


def flag(is_later: bool) -> str:
    return "1" if is_later else "0"


def type_key(name: str, options: ImportOptions) -> str:
    """Constants, then classes, then the rest, as far as their case tells."""
    if not options.order_by_type:
        return ""
    if name in options.constants:
        return "0"
    if name in options.classes:
        return "1"
    if name in options.variables:
        return "2"
    if len(name) > 1 and name.isupper():
        return "0"
    return "1" if name[:1].isupper() else "2"
