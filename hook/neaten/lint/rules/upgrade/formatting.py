"""From `%` to `str.format`, and from that to f-strings.

The fixes edit a template's source, so that its quotes, escapes and lines stay.
"""

import re
from collections import Counter
from collections.abc import Callable
from keyword import iskeyword

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import at_level, delete, replace, respell
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.precedence import ATOM, CONDITIONAL, precedence
from neaten.lint.questions.formats import (
    CONVERSION,
    Conversion,
    Placeholder,
    conversions,
    placeholders,
)
from neaten.lint.questions.inference import type_of
from neaten.lint.questions.types import CHANGING_METHODS
from neaten.lint.questions.values import constant_value, has_effects
from neaten.lint.registry import rule
from neaten.syntax.view import (
    Attribute,
    Binary,
    Call,
    Dict,
    FString,
    Literal,
    Name,
    Node,
    Span,
    Starred,
    String,
    Subscript,
    Tuple,
)

BRACES = r"\{\{|\}\}|\{[^{}]*\}"
ESCAPE = r"\\\\|\\N\{[^}]*\}"  # the braces of `\N{DASH}` are no placeholder
# Django's tools find no message in an f-string.
TRANSLATORS = (
    "django.utils.translation.gettext",
    "django.utils.translation.gettext_lazy",
)
VALUES = (Tuple, Dict, Literal, FString, Name, Attribute, Subscript, Call)


def _translated(part: Node, pattern: str, translate: Callable[[str], str]) -> str:
    """The source of one literal, with each match translated."""
    assert isinstance(part, String)
    if "r" not in part.prefix.lower():
        pattern = f"{ESCAPE}|{pattern}"
    return re.sub(
        pattern,
        lambda found: found[0] if found[0][0] == "\\" else translate(found[0]),
        part.text,
        flags=re.DOTALL,
    )


def _is_plainly_spelled(string: String, pattern: str) -> bool:
    """Does the source show each match as the value has it: unescaped, in one part?"""
    in_source: list[str] = []

    def note(text: str) -> str:
        in_source.append(text)
        return text

    for part in string.parts:
        _translated(part, pattern, note)
    in_value = re.finditer(pattern, string.value, re.DOTALL)
    return in_source == [found[0] for found in in_value]


def _template_of(call: Call) -> tuple[String, list[Placeholder]] | None:
    """The valid literal whose `format` is called, if no placeholders are nested."""
    method = call.function
    assert isinstance(method, Attribute)
    if not isinstance(string := method.value, String):
        return None
    try:
        wanted = placeholders(string.value)
    except ValueError:
        return None
    return None if any("{" in each.spec for each in wanted) else (string, wanted)


@rule(
    "unnecessary-positional-str-format-indices", "UP030", methods="format", fix=UNSAFE
)
def unnecessary_positional_str_format_indices(file: File, call: Call) -> None:
    """Placeholders that take each argument once need no numbers.

    The fix is unsafe because it may reorder the arguments.

    Flagged:
        line = "{1}: {0:>8}".format(price, item)
    Fixed:
        line = "{}: {:>8}".format(item, price)
    Fine:
        line = "{0} or {0!r}".format(item)
    """
    string, wanted = _template_of(call) or (None, [])
    if (
        not string
        or not wanted
        or not all(each.argument.isdecimal() for each in wanted)
    ):
        return
    order, arguments = [int(each.argument) for each in wanted], call.arguments
    if sorted(order) != list(range(len(order))):
        return
    fix = Fix([])
    if order != sorted(order):
        if call.keywords or len(arguments) < len(order):
            return
        if any(isinstance(each, Starred) for each in arguments[: len(order)]):
            return
        for argument, index in zip(arguments, order, strict=False):
            fix += replace(argument.outer, arguments[index].outer_text)
    for part in string.parts:
        text = _translated(part, BRACES, lambda field: re.sub(r"^\{\d+", "{", field))
        fix += replace(part, text)
    is_sure = _is_plainly_spelled(string, BRACES)
    file.report(call, "these placeholders need no numbers", fix if is_sure else None)


# `str.format` to an f-string.


@rule("str-format", "UP032", methods="format", fix=SAFE)
def str_format(file: File, call: Call) -> None:
    """An f-string shows each value where it goes, and is faster.

    The fix is unsafe where it would drop or reorder calls among the arguments.

    Flagged:
        line = "{}: {price:>8.2f}".format(item.name, price=net + tax)
    Fixed:
        line = f"{item.name}: {net + tax:>8.2f}"
    Fine:
        line = "{0} or {0!r}".format(next(items))
    """
    string, wanted = _template_of(call) or (None, [])
    if not string or call.unpacks or len(call.children) == 1:
        return
    user = call.parent
    if isinstance(user, Call) and file.resolve(user.function) in TRANSLATORS:
        return
    given = {str(index): each for index, each in enumerate(call.arguments)}
    given |= {each.name or "": each.value for each in call.keywords}
    # Older Pythons take no quotes or line breaks in a field, and they read badly.
    if any(re.search("['\"\n]", each.text) for each in given.values()):
        return
    values = _values_for(wanted, given)
    if values is None:
        return
    uses = Counter(values)
    if any(count > 1 and has_effects(file, each) for each, count in uses.items()):
        return
    fix = None
    if _is_plainly_spelled(string, BRACES) and all(map(_suits_f_string, wanted)):
        fix = _to_f_string(file, call, string, wanted, values)
    level = SAFE if _keeps_effects(list(given.values()), values) else UNSAFE
    file.report(call, "write an f-string", at_level(fix, level))


def _values_for(wanted: list[Placeholder], given: dict[str, Node]) -> list[Node] | None:
    """The argument of each placeholder; None where `format` would fail."""
    values, turn = [], 0
    for placeholder in wanted:
        key = placeholder.argument
        if not key:
            key, turn = str(turn), turn + 1
        if key not in given or placeholder.conversion not in ("", "a", "r", "s"):
            return None
        values.append(given[key])
    is_mixed = turn and any(each.argument.isdecimal() for each in wanted)
    return None if is_mixed else values


def _keeps_effects(arguments: list[Node], values: list[Node]) -> bool:
    """`format` evaluates all its arguments first; an f-string, each in its turn."""
    calling = [each for each in arguments if each.find(Call)]
    if calling != [each for each in values if each.find(Call)]:
        return False
    shown: set[str] = set()
    for value in values:  # as in `format(stack, stack.pop())`
        for call in value.find(Call):
            method = call.function
            if isinstance(method, Attribute) and method.name in CHANGING_METHODS:
                if method.value.text in shown:
                    return False
        shown.add(value.text)
    return True


def _suits_f_string(placeholder: Placeholder) -> bool:
    """Can its path be code? In a class, `__name` would be mangled."""
    for name, key in re.findall(r"\.([^.[]+)|\[(.*?)\]", placeholder.path):
        if name and (not _is_name(name) or name.startswith("__") > name.endswith("__")):
            return False
        if re.search(r"['\"\n#]", key):
            return False
    return "\n" not in placeholder.spec


def _is_name(text: str) -> bool:
    return text.isidentifier() and not iskeyword(text)


def _to_f_string(
    file: File,
    call: Call,
    string: String,
    wanted: list[Placeholder],
    values: list[Node],
) -> Fix:
    fields = iter(zip(wanted, values, strict=True))
    parts = string.parts
    fix = delete(Span(string.outer.end, call.end))
    while len(parts) > 1 and constant_value(parts[-1]) == "":
        empty = parts.pop()  # it only carried `.format` to a line of its own
        fix += delete(Span(parts[-1].end, empty.end))
    for part in parts:
        assert isinstance(part, String)
        quote = "'" if part.text.endswith('"') else '"'

        def field(text: str, quote: str = quote) -> str:
            return text if text in ("{{", "}}") else _field(*next(fields), quote)

        if placeholders(part.value):
            text = "f" + _translated(part, BRACES, field).lstrip("uU")
        else:
            text = _translated(part, BRACES, lambda doubled: doubled[0])
        fix += respell(file, part, text)
    return fix


def _field(placeholder: Placeholder, value: Node, quote: str) -> str:
    def index(key: re.Match[str]) -> str:
        return f"[{int(key[1]) if key[1].isdecimal() else quote + key[1] + quote}]"

    code = value.text
    if (
        precedence(value) < (ATOM if placeholder.path else CONDITIONAL)
        or code[0] == "{"
    ):
        code = f"({code})"
    code += re.sub(r"\[(.*?)\]", index, placeholder.path)
    code += f"!{placeholder.conversion}" if placeholder.conversion else ""
    code += f":{placeholder.spec}" if placeholder.spec else ""
    return f"{{{code}}}"


# `%` to `str.format`.

PRINTF = CONVERSION.removeprefix("(?s)") + "|[{}]"


@rule("printf-string-formatting", "UP031", match="$STRING % $VALUES", fix=UNSAFE)
def printf_string_formatting(
    file: File, operation: Binary, string: Node, values: Node
) -> None:
    """`%` treats a tuple unlike any other value, and has a syntax of its own to learn.
    The fix writes `str.format`, which UP032 can take on to an f-string.

    It is unsafe because a name may hold a tuple. `%d` has none, since it cuts floats.

    Flagged:
        line = "%s: %-8.2f%%" % (item, share)
    Fixed:
        line = "{}: {:<8.2f}%".format(item, share)
    Fine:
        line = b"%s\\r\\n" % command
    """
    if not isinstance(string, String):
        return
    wanted = conversions(string.value)
    if not all(each.is_valid for each in wanted):
        return
    message = "use an f-string or 'str.format', not '%'"
    if not all(_has_equivalent(each, values) for each in wanted):
        file.report(string, message)
    elif isinstance(values, VALUES):
        file.report(operation, message, _to_format(file, string, wanted, values))


def _has_equivalent(conversion: Conversion, values: Node) -> bool:
    """Does a placeholder do the same, whatever the value?"""
    _, _, key, flags, width, precision, letter = conversion
    if conversion.stars or letter in "cdiu" or key == "":
        return False
    if key is None and isinstance(values, Dict):
        return False
    if letter in "ar":
        return not (flags or width or precision)
    return not (letter == "s" and width)


def _to_format(
    file: File, string: String, wanted: list[Conversion], values: Node
) -> Fix | None:
    arguments = _as_arguments(file, wanted, values)
    if not arguments or not _is_plainly_spelled(string, PRINTF):
        return None
    if any(each.precision and each.type in "oxX" for each in wanted):
        return None  # `format` has no least number of digits
    fix = replace(Span(string.outer.end, values.outer.start), ".format") + arguments
    for part in string.parts:
        fix += replace(part, _translated(part, PRINTF, _placeholder))
    return fix


def _placeholder(text: str) -> str:
    if text in ("{", "}", "%%"):
        return "%" if text == "%%" else text * 2
    [(_, _, key, flags, width, precision, letter)] = conversions(text)
    precision = ".0" if precision == "." else precision
    if letter == "s":
        spec = f"!s:{precision}" if precision else ""
    elif letter in "ar":
        spec = f"!{letter}"
    else:
        align = "<" if "-" in flags and width else ""
        sign = "+" if "+" in flags else " " if " " in flags else ""
        zero = "0" if "0" in flags and width and not align else ""
        spec = f":{align}{sign}{'#' * ('#' in flags)}{zero}{width}{precision}{letter}"
    return f"{{{key or ''}{spec}}}"


def _as_arguments(file: File, wanted: list[Conversion], values: Node) -> Fix | None:
    """Turns the right side of `%` into the parentheses of a call."""
    keys = [each.key for each in wanted if each.key is not None]
    if keys and (len(keys) < len(wanted) or not all(map(_is_name, keys))):
        return None
    if isinstance(values, Dict):
        return _as_keywords(values)
    if isinstance(values, Tuple):
        elements = values.elements
        is_open = any(isinstance(each, Starred) for each in elements)
        if keys or (len(elements) != len(wanted) and not is_open):
            return None
        return replace(values.outer, values.text)
    is_tuple = len(wanted) > 1 or type_of(file, values) == "tuple"
    stars = "**" if keys else "*" if is_tuple else ""
    if not stars and values.outer_text != values.text:
        return Fix([])
    return replace(values.outer, f"({stars}{values.outer_text})")


def _as_keywords(display: Dict) -> Fix | None:
    fix = replace(Span(display.outer.start, display.start + 1), "(")
    fix += replace(Span(display.end - 1, display.outer.end), ")")
    names = set()
    for key, value in display.entries:
        if key:
            name = key.value if isinstance(key, String) else ""
            if not _is_name(name) or name in names:
                return None
            names.add(name)
            fix += replace(Span(key.outer.start, value.outer.start), f"{name}=")
    return fix
