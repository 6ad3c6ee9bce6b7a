"""Why a string is respelled: the code and the message of its finding."""

from mypy_extensions import i64

from neaten.style.spelling.strings import split_string
from neaten.syntax.literals import first_quote
from neaten.text.characters import DOUBLE_QUOTE


def explain_string(
    old: bytes, recased: bytes, requoted: bytes, new: bytes, preferred: i64
) -> tuple[str, str]:
    """Name the most visible change. The texts are the string after each step."""
    old_opening = first_quote(old, 0)
    opening = first_quote(requoted, 0)
    quote: i64 = requoted[opening]
    if quote != old[old_opening]:
        is_double = quote == DOUBLE_QUOTE
        if quote != preferred and len(split_string(requoted)[1]) == 1:
            name = "double" if is_double else "single"
            return "quotes", f"{name} quotes need fewer escapes"
        return "quotes", "prefer double quotes" if is_double else "prefer single quotes"
    if new != requoted:
        return "docstring", "tidy this docstring's whitespace"
    if requoted[:opening] != old[:old_opening]:
        prefix = requoted[:opening].decode()
        message = f"write this prefix as {prefix}" if prefix else "drop the u prefix"
        return "string-prefix", message
    if requoted != recased:
        return "quotes", "these quotes need no backslash"
    return "escape-case", "hex escapes take lower case, names upper"
