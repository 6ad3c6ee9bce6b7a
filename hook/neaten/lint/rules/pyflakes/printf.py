"""`%` with a template and values that do not fit each other."""

from typing import NamedTuple

from neaten.lint.editing import at_level, delete_items
from neaten.lint.file import File
from neaten.lint.options import SAFE
from neaten.lint.questions.formats import (
    Conversion,
    level_of_dropping,
    positional_count,
    printf_uses,
)
from neaten.lint.questions.remembering import remembered
from neaten.lint.registry import rule
from neaten.syntax.view import (
    Attribute,
    Binary,
    Call,
    Collection,
    Comprehension,
    Conditional,
    Dict,
    DictComprehension,
    FString,
    Literal,
    Name,
    Node,
    Span,
    Starred,
    String,
    Subscript,
    Tuple,
    Unary,
)

ONE_VALUE = (Literal, FString, Collection, Dict, Comprehension)


class Printf(NamedTuple):
    """`"template" % values`. One with a `fault` is said to want nothing."""

    node: Binary
    values: Node
    fault: Conversion | None = None
    keys: frozenset[str] = frozenset()
    positionals: int = 0
    has_star: bool = False


@remembered
@remembered
def printfs(file: File) -> list[Printf]:
    return [_read(node, wanted) for node, wanted in printf_uses(file)]


def _read(node: Binary, wanted: list[Conversion]) -> Printf:
    for each in wanted:
        if not each.is_valid:
            return Printf(node, node.right, each)
    keys = frozenset(each.key for each in wanted if each.key is not None)
    has_star = any(each.stars for each in wanted)
    return Printf(node, node.right, None, keys, positional_count(wanted), has_star)


@rule("percent-format-invalid-syntax", "F501", needs=printfs)
def percent_format_invalid_syntax(file: File) -> None:
    """A template ends in the middle of a conversion, which raises ValueError.

    Flagged:
        label = "%d%" % share
    Fine:
        label = "%d%%" % share
    """
    for use in printfs(file):
        if use.fault and not use.fault.type:
            file.report(use.node, "the template ends in the middle of a conversion")


@rule("percent-format-expected-mapping", "F502", needs=printfs)
def percent_format_expected_mapping(file: File) -> None:
    """Conversions with keys need a mapping. A sequence raises TypeError.

    Flagged:
        url = "%(host)s:%(port)d" % (host, port)
    Fine:
        url = "%(host)s:%(port)d" % address
    """
    for use in printfs(file):
        if use.keys and isinstance(use.values, Collection | Comprehension):
            if not isinstance(use.values, DictComprehension):
                file.report(use.node, "the template has keys, so it needs a mapping")


@rule("percent-format-expected-sequence", "F503", needs=printfs)
def percent_format_expected_sequence(file: File) -> None:
    """Several conversions without keys need a tuple. A dict is only one value.

    Flagged:
        url = "%s:%d" % {"host": host, "port": port}
    Fine:
        shown = "%s" % {"host": host}
    """
    for use in printfs(file):
        if use.positionals > 1 and isinstance(use.values, Dict | DictComprehension):
            file.report(use.node, "the template has no keys, so it needs a tuple")


@rule("percent-format-unused-named-arguments", "F504", fix=SAFE, needs=printfs)
def percent_format_unused_named_arguments(file: File) -> None:
    """The template never shows a value of the dict. It may lack a conversion.

    The fix is unsafe where working out the value may have effects.

    Flagged:
        url = "%(host)s" % {"host": host, "port": port}
    Fixed:
        url = "%(host)s" % {"host": host}
    Fine:
        url = "%(host)s" % {"port": port, **defaults}
    """
    for use in printfs(file):
        if use.fault or use.positionals or not isinstance(use.values, Dict):
            continue
        entries = [(key, value) for key, value in use.values.entries if key]
        unused = {
            key: value
            for key, value in entries
            if isinstance(key, String) and key.value not in use.keys
        }
        if unused and len(entries) == len(use.values.entries):
            spans = {
                key: Span(key.outer.start, item.outer.end) for key, item in entries
            }
            fix = delete_items(file, list(spans.values()), [spans[x] for x in unused])
            file.report(
                use.node,
                f"the template does not use {', '.join(key.text for key in unused)}",
                at_level(fix, level_of_dropping(file, unused.values())),
            )


@rule("percent-format-missing-argument", "F505", needs=printfs)
def percent_format_missing_argument(file: File) -> None:
    """The dict lacks a key that the template has, which raises KeyError.

    Flagged:
        url = "%(host)s:%(port)d" % {"host": host}
    Fine:
        url = "%(host)s:%(port)d" % {"host": host, **defaults}
    """
    for use in printfs(file):
        if use.keys and not use.positionals and isinstance(use.values, Dict):
            keys = [key for key, _ in use.values.entries]
            given = [key.value for key in keys if isinstance(key, String)]
            if len(given) == len(keys) and (missing := use.keys.difference(given)):
                file.report(use.node, f"the dict lacks {', '.join(sorted(missing))}")


@rule("percent-format-mixed-positional-and-named", "F506", needs=printfs)
def percent_format_mixed_positional_and_named(file: File) -> None:
    """Values come from a tuple or from a mapping, never from both.

    Flagged:
        url = "%(host)s:%d" % address
    Fine:
        url = "%(host)s:%(port)d" % address
    """
    for use in printfs(file):
        if use.keys and use.positionals:
            file.report(use.node, "give every conversion a key, or none")


@rule("percent-format-positional-count-mismatch", "F507", needs=printfs)
def percent_format_positional_count_mismatch(file: File) -> None:
    """There are more or fewer values than conversions, which raises TypeError.

    Flagged:
        url = "%s:%d" % (host,)
    Flagged:
        url = "localhost" % port
    Fine:
        url = "%s:%d" % address
    """
    for use in printfs(file):
        if use.fault or use.keys:
            continue
        values, given = use.values, use.positionals
        if isinstance(values, Tuple):
            elements = values.elements
            if len(elements) != given and Starred not in map(type, elements):
                given = len(elements)
        elif given != 1 and not file.options.follows_flake8:
            is_opaque = isinstance(values, Name | Attribute | Subscript | Call)
            if _is_scalar(values) or (is_opaque and not given):
                given = 1
        if given != use.positionals:
            message = f"the template takes {use.positionals} values, and gets {given}"
            file.report(use.node, message)


def _is_scalar(node: Node) -> bool:
    """Is it plainly no tuple?"""
    parts = [node]
    while parts:
        part = parts.pop()
        if isinstance(part, Conditional):
            parts += part.body, part.otherwise
        elif isinstance(part, Unary | Binary):
            parts += [] if part.operator == "not" else part.children
        elif isinstance(part, Tuple) or not isinstance(part, ONE_VALUE):
            return False
    return True


@rule("percent-format-star-requires-sequence", "F508", needs=printfs)
def percent_format_star_requires_sequence(file: File) -> None:
    """A `*` takes its width from a tuple, so it cannot work with a dict.

    Flagged:
        cell = "%(name)*s" % {"name": name}
    Fine:
        cell = "%*s" % (width, name)
    """
    for use in printfs(file):
        if use.has_star and isinstance(use.values, Dict | DictComprehension):
            file.report(use.node, "a '*' in the template needs a tuple")


@rule("percent-format-unsupported-format-character", "F509", needs=printfs)
def percent_format_unsupported_format_character(file: File) -> None:
    """A conversion of no known type raises ValueError. A percent sign is `%%`.

    Flagged:
        day = "%Y" % year
    Fine:
        day = "%04d" % year
    """
    for use in printfs(file):
        if use.fault and use.fault.type:
            file.report(use.node, f"{use.fault.type!r} is no type of conversion")
