"""Dicts that have a key twice."""

from collections.abc import Callable
from itertools import pairwise

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import delete
from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.questions.values import UNKNOWN, constant_value, is_same
from neaten.lint.registry import rule
from neaten.lint.sieves.values import dicts_with_like_keys
from neaten.syntax.view import FString, Name, Node, Span, Tuple


@rule("duplicate-key", "F601", fix=UNSAFE)
def duplicate_key(file: File) -> None:
    """A dict has the same literal key twice, so one value is lost.

    The fix removes an entry that repeats the value too.

    Flagged:
        names = {1: "one", True: "yes"}
    Flagged:
        sizes = {"small": 1, "large": 2, "small": 1}
    Fixed:
        sizes = {"small": 1, "large": 2}
    Fine:
        sizes = {"small": 1, b"small": 2}
    """
    _report_repeats(file, _literal)


@rule("multi-value-repeated-key-variable", "F602", fix=UNSAFE)
def multi_value_repeated_key_variable(file: File) -> None:
    """A dict has the same variable as a key twice, so one value is lost.

    The fix removes an entry that repeats the value too.

    Flagged:
        sizes = {SMALL: 1, LARGE: 2, SMALL: 1}
    Fixed:
        sizes = {SMALL: 1, LARGE: 2}
    Fine:
        sizes = {SMALL: 1, "SMALL": 2}
    """
    _report_repeats(file, lambda key: key.name if isinstance(key, Name) else UNKNOWN)


def _literal(key: Node) -> object:
    value = constant_value(key)
    if value is UNKNOWN and isinstance(key, Tuple | FString):
        return UNKNOWN, key.text
    return value


def _report_repeats(file: File, identify: Callable[[Node], object]) -> None:
    for display in dicts_with_like_keys(file):
        entries = display.entries
        places: dict[object, list[tuple[Node, int]]] = {}
        for index, (key, _) in enumerate(entries):
            if key is not None and (identity := identify(key)) is not UNKNOWN:
                places.setdefault(identity, []).append((key, index))
        for repeats in places.values():
            if len(repeats) > 1:
                _report_key(file, entries, repeats)


def _report_key(
    file: File, entries: list[tuple[Node | None, Node]], repeats: list[tuple[Node, int]]
) -> None:
    fixes: dict[Node, Fix | None] = {}
    for (_, before), (key, index) in pairwise(repeats):
        value = entries[index][1]
        entry = Span(entries[index - 1][1].outer.end, value.outer.end)
        fixes[key] = delete(entry) if is_same(entries[before][1], value) else None
    if not (file.options.follows_flake8 and all(fixes.values())):
        for key, fix in fixes.items():
            file.report(key, "this key is already in the dict", fix)
