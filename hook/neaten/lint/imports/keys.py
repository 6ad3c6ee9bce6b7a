"""Parts of sort keys. A key is one string, so comparing two costs one call."""

from typing import Final

from neaten.lint.imports.options import ImportOptions
from neaten.lint.imports.statements import Member

END: Final = "\0"  # of a part, so that `a` sorts before `ab` whatever follows it


def natural(text: str, numbers_first: bool) -> str:
    """A key under which `v2` precedes `v10`: each number is led by its length.

    With `numbers_first`, a number precedes any other character. Without, it sorts as
    a digit does, and one that starts with 0 is compared digit by digit.
    """
    key = ""
    copied = 0
    for start in range(len(text)):
        if start < copied or not is_digit(text, start):
            continue
        end = start + 1
        while end < len(text) and is_digit(text, end):
            end += 1
        digits = text[start:end]
        if numbers_first:
            digits = digits.lstrip("0")
            digits = f"\1{number(len(digits))}{digits}"
        elif digits.startswith("0"):
            digits += "\1"
        else:
            digits = f"1{number(len(digits))}{digits}"
        key += text[copied:start] + digits
        copied = end
    return key + text[copied:] + END


def is_digit(text: str, index: int) -> bool:
    return ord("0") <= ord(text[index]) <= ord("9")


def number(value: int) -> str:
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


def member_key(member: Member) -> str:
    return member.key
