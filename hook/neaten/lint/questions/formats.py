"""What the templates of `%` and of `str.format` ask for."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.remembering import remembered
from neaten.lint.questions.values import has_effects
from neaten.lint.sieves.shapes import having
from neaten.syntax import token_kinds as tk
from neaten.syntax.view import Binary, Node, String

PRINTF_TYPES = frozenset("diouxXeEfFgGcrsa")  # bytes have `b` too
CONVERSION = (
    r"(?s)%(?:\(((?:[^()]|\([^()]*\))*)\)|(\(.*))?"
    r"([-+ #0]*)(\*|[0-9]*)(\.(?:\*|[0-9]*))?[hlL]?(.?)"
)


class Conversion(NamedTuple):
    """`%(key)-8.3f` in a printf template."""

    start: int  # in the template
    end: int
    key: str | None
    flags: str
    width: str  # digits, `*` or none
    precision: str  # likewise, with its dot
    type: str  # empty if the template ends too soon

    @property
    def is_valid(self) -> bool:
        return self.type in PRINTF_TYPES

    @property
    def stars(self) -> int:
        """Each takes one more value."""
        return (self.width + self.precision).count("*")


@lru_cache(maxsize=64)
def conversions(template: str) -> list[Conversion]:
    """The invalid ones too, but not `%%`."""
    return [
        Conversion(
            *found.span(), found[1], found[3], found[4], found[5] or "", found[6]
        )
        for found in re.finditer(CONVERSION, template)
        if found[0] != "%%"
    ]


@remembered
def printf_uses(file: File) -> list[tuple[Binary, list[Conversion]]]:
    """Each `"template" % values`, with what its template asks for."""
    return [
        (node, conversions(template.value))
        for node in having(file, Binary, (String,), tk.PERCENT)
        if node.operator == "%" and isinstance(template := node.left, String)
    ]


def positional_count(wanted: list[Conversion]) -> int:
    """How many values they take from a tuple."""
    return sum((each.key is None) + each.stars for each in wanted)


class Placeholder(NamedTuple):
    """`{argument.path!conversion:spec}` in a template of `str.format`."""

    argument: str  # a keyword, a number, or none for the next in turn
    path: str  # such as `.name[0]`
    conversion: str
    spec: str  # with the source of any placeholders inside it


def format_pieces(template: str) -> list[str | Placeholder]:
    """Its text, with `{{` as `{`, and its placeholders. Raises ValueError."""
    from string import Formatter

    pieces: list[str | Placeholder] = []
    for text, field, spec, conversion in Formatter().parse(template):
        if text:
            pieces.append(text)
        if field is not None:
            found = re.fullmatch(r"([^.[]*)((?:\.[^.[]+|\[[^]]+\])*)", field)
            if not found:
                raise ValueError(f"'{field}' names no argument")
            pieces.append(Placeholder(found[1], found[2], conversion or "", spec or ""))
    return pieces


@lru_cache(maxsize=64)  # several rules ask about one template in turn
def placeholders(template: str, is_spec: bool = False) -> list[Placeholder]:
    """With those inside specs, as Python numbers them. Raises ValueError."""
    found = []
    for piece in format_pieces(template):
        if isinstance(piece, Placeholder):
            found.append(piece)
            if "{" in piece.spec:
                if is_spec:
                    raise ValueError("placeholders nest only one deep")
                found += placeholders(piece.spec, is_spec=True)
    return found


def level_of_dropping(file: File, values: Iterable[Node]) -> int:
    """That of a fix that removes values which a template does not show."""
    return UNSAFE if any(has_effects(file, value) for value in values) else SAFE
