"""The names in `__all__` and in `__slots__`."""

import re

from librt.strings import StringWriter

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import (
    at_level,
    delete_items,
    replace,
    starts_line,
    whole_lines,
)
from neaten.lint.file import File
from neaten.lint.imports.keys import type_key, write_natural
from neaten.lint.imports.options import ImportOptions
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.definitions import last_name
from neaten.lint.questions.remembering import remembered
from neaten.lint.registry import rule
from neaten.lint.sieves.statements import class_fields
from neaten.syntax.view import (
    AnnotatedAssignment,
    Assignment,
    AugmentedAssignment,
    Call,
    Collection,
    Dict,
    List,
    Node,
    Set,
    Span,
    String,
)


@remembered
def _export_lists(file: File) -> list[Collection]:
    """The lists and tuples that are assigned or added to `__all__`."""
    found: list[Collection] = []
    for _, index in file.model.exports:
        if not found or index > found[-1].index:
            if isinstance(display := file.node(index).parent, Collection):
                found.append(display)
    return [each for each in found if _is_whole_value(each)]


def _is_whole_value(display: Node) -> bool:
    user = display.parent
    if isinstance(user, Call):
        return last_name(user.function) == "extend"
    if isinstance(user, Assignment):
        return len(user.targets) == 1
    return isinstance(user, AnnotatedAssignment | AugmentedAssignment)


def _natural(name: str) -> str:
    key = StringWriter()
    write_natural(key, name, False)
    return key.getvalue()


@rule("unsorted-dunder-all", "RUF022", fix=SAFE)
def unsorted_dunder_all(file: File) -> None:
    """In a sorted `__all__`, a name is easy to find, and branches seldom conflict.

    The order is that of imports: constants, classes, the rest. The fix is unsafe where
    a comment has a line of its own, since it may head a group.

    Flagged:
        __all__ = ["load", "Loader", "VERSION"]
    Fixed:
        __all__ = ["VERSION", "Loader", "load"]
    Flagged:
        __all__ = [
            "save",  # deprecated
            "load"
        ]
    Fixed:
        __all__ = [
            "load",
            "save",  # deprecated
        ]
    Fine:
        __all__ = ["utf8", "utf16"]
    """
    for display in _export_lists(file):
        if names := _strings(display.elements):
            options = ImportOptions()
            keys = [type_key(name, options) + _natural(name) for name in names]
            if keys != sorted(keys):
                file.report(display, "sort `__all__`", _sorted(file, display, keys))


@rule("unsorted-dunder-slots", "RUF023", fix=SAFE)
def unsorted_dunder_slots(file: File) -> None:
    """In sorted `__slots__`, a name is easy to find, and branches seldom conflict.

    The fix is unsafe if the file reads `__slots__`, since their order may then matter.

    Flagged:
        class Point:
            __slots__ = ("y", "x")
    Fixed:
        class Point:
            __slots__ = ("x", "y")
    Fine:
        class Point:
            __slots__ = ("x2", "x10")
    """
    for field in class_fields(file, (Collection, Dict), frozenset()):
        target, display = field.first_part(), field.last_part()
        if target.text != "__slots__" or not isinstance(display, Collection | Dict):
            continue
        items = display.children
        if isinstance(display, Dict):
            items = [key or display for key, _ in display.entries]
        keys = [_natural(name) for name in _strings(items)]
        if keys != sorted(keys):
            fix = _sorted(file, display, keys)
            binding = file.binding(target)
            is_read = (binding and binding.is_read) or _reads_slots(file)
            if is_read and not isinstance(display, Set):
                fix = at_level(fix, UNSAFE)
            file.report(display, "sort `__slots__`", fix)


@remembered
def _reads_slots(file: File) -> bool:
    return b".__slots__" in file.source


def _strings(items: list[Node]) -> list[str]:
    """Their values; none unless all are strings."""
    values = [item.value for item in items if isinstance(item, String)]
    return values if len(values) == len(items) else []


def _sorted(file: File, display: Collection | Dict, keys: list[str]) -> Fix | None:
    items = [child.outer for child in display.children]
    if isinstance(display, Dict):
        entries = zip(items[::2], items[1::2], strict=True)
        items = [Span(key.start, value.end) for key, value in entries]
    order = sorted(range(len(keys)), key=keys.__getitem__)
    if file.has_comments(display):
        return _sorted_lines(file, display, items, order)
    texts = [file.text(items[index]).encode() for index in order]
    return Fix(
        [(item.start, item.end, text) for item, text in zip(items, texts, strict=True)]
    )


def _sorted_lines(
    file: File, display: Node, items: list[Span], order: list[int]
) -> Fix | None:
    """Each item takes along the comments above it and after it, so it needs a line."""
    start = end = whole_lines(file, Span(display.start, display.start)).end
    chunks, has_headings = [], False
    for item in items:
        if not starts_line(file, item) or item.start < end:
            return None
        line = whole_lines(file, item)
        rest = file.text(Span(item.end, line.end))
        above = file.text(Span(end, item.start))
        if not re.match(r"[ \t]*,?[ \t]*[#\n]", rest) or re.search(r"(?m)^\s*,", above):
            return None
        chunks.append(above + file.text(item) + re.sub(r"^(?:[ \t]*,)?", ",", rest))
        has_headings = has_headings or "#" in above
        end = line.end
    if re.search(r"(?m)^\s*,", file.text(Span(end, display.end))):
        return None
    fix = replace(Span(start, end), "".join(chunks[index] for index in order))
    return at_level(fix, UNSAFE) if has_headings else fix


@rule("duplicate-entry-in-dunder-all", "RUF068", fix=SAFE)
def duplicate_entry_in_dunder_all(file: File) -> None:
    """A name that is exported twice is often a slip for another name.

    Flagged:
        __all__ = ["load", "save", "load"]
    Fixed:
        __all__ = ["load", "save"]
    Fine:
        __all__ = ["load", "loads"]
    """
    for display in _export_lists(file):
        items = display.elements
        names = [each.value if isinstance(each, String) else each for each in items]
        # With one name left, a tuple might lose its last comma.
        can_shrink = isinstance(display, List) or len(set(names)) > 1
        seen = set()
        for index, item in enumerate(items):
            if names[index] in seen:
                neighbours = items[index - 1 : index + 2]
                fix = delete_items(file, neighbours, [item]) if can_shrink else None
                file.report(item, f"{item.text} is exported already", fix)
            seen.add(names[index])
