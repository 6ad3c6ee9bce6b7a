"""ISC: strings that stand side by side."""

import re
from collections.abc import Iterator
from itertools import pairwise

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import at_level, delete, insert, token_after
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.inference import type_of_expression
from neaten.lint.questions.strings import STRINGS, content_of
from neaten.lint.registry import Option, rule
from neaten.lint.sieves.shapes import having
from neaten.syntax import node_kinds as nk
from neaten.syntax.view import Binary, Collection, ExpressionStatement, Node, Span

ALLOWS_MULTILINE = Option("flake8-implicit-str-concat.allow-multiline", True)
SHORT_OCTAL_AT_END = rb"(?<!\\)(?:\\\\)*\\([0-7]{1,2})\Z"


def _neighbours(file: File) -> Iterator[tuple[Node, bytes, Node]]:
    """Each two strings that stand side by side, and what is between them."""
    for string in file.nodes_of_kind(nk.JOINED_STRINGS):
        for left, right in pairwise(string.children):
            yield left, file.source[left.end : right.start], right


@rule("single-line-implicit-string-concatenation", "ISC001", fix=SAFE)
def joined_on_one_line(file: File) -> None:
    r"""Two strings on one line are one string, or else a comma is missing between them.

    Flagged:
        print("no such " "file", "\33" "7")
    Fixed:
        print("no such file", "\0337")
    Fine:
        print("no such "
              "file")
    """
    for left, gap, right in _neighbours(file):
        if b"\n" not in gap:
            message = "these strings are joined: write one, or add a comma"
            file.report(Span(left.start, right.end), message, _merge(file, left, right))


def _merge(file: File, left: Node, right: Node) -> Fix | None:
    """Only strings with the same prefix and quotes."""
    source, first, second = file.source, content_of(left), content_of(right)
    opening = source[left.start : first.start]
    if opening != source[right.start : second.start]:
        return None
    fix = delete(Span(first.end, second.start))
    # "\33" must not take in a digit, which may also come after an empty string.
    if b"r" not in opening.lower() and source[second.start] in b"01234567'\"":
        if octal := re.compile(SHORT_OCTAL_AT_END).search(
            source, first.start, first.end
        ):
            fix += insert(octal.start(1), "0" * (3 - len(octal[1])))
    return fix


@rule("multi-line-implicit-string-concatenation", "ISC002")
def joined_across_lines(file: File) -> None:
    r"""A backslash between strings breaks on a stray space. Put them in parentheses.

    With `flake8-implicit-str-concat.allow-multiline = false`, those are reported too.

    Flagged:
        usage = "copy SOURCE " \
            "TARGET"
    Flagged [flake8-implicit-str-concat.allow-multiline=False]:
        usage = ("copy SOURCE "
                 "TARGET")
    Fine:
        usage = ("copy SOURCE "
                 "TARGET")
    """
    is_allowed = file.option(ALLOWS_MULTILINE)
    advice = "by a backslash: use parentheses" if is_allowed else "across lines: use +"
    for left, gap, right in _neighbours(file):
        is_continued = b"#" not in gap and b"\n" not in gap.replace(b"\\\n", b"")
        if b"\n" in gap and (is_continued or not is_allowed):
            file.report(
                Span(left.start, right.end), f"these strings are joined {advice}"
            )


@rule("explicit-string-concatenation", "ISC003", fix=SAFE)
def added_across_lines(file: File) -> None:
    """Strings on successive lines need no `+` to be joined.

    The fix is unsafe where it could make a docstring. The rule is off with
    `flake8-implicit-str-concat.allow-multiline = false`.

    Flagged:
        usage = ("copy " +
                 "SOURCE "
                 + "TARGET")
    Fixed:
        usage = ("copy "
                 "SOURCE "
                 "TARGET")
    Fine:
        usage = ("copy " +
                 operands)
    """
    for total in having(file, Binary, STRINGS) if file.option(ALLOWS_MULTILINE) else ():
        left = total.left
        if _adds_line(file, left, total):
            message = "strings on successive lines need no +"
            file.report(total, message, _drop_pluses(file, left, total))


def _adds_line(file: File, left: Node, total: Binary) -> bool:
    """Does it add a string like `left`, which is one, from a later line?"""
    right = total.right
    return (
        isinstance(left, STRINGS)
        and isinstance(right, STRINGS)
        and total.operator == "+"
        and type_of_expression(file, left) == type_of_expression(file, right)
        and b"\n" in file.source[left.end : right.start]
    )


def _drop_pluses(file: File, left: Node, total: Node | None) -> Fix | None:
    """All of a run at once, which would else take a round for each."""
    fix, tokens = Fix([]), file.tree.tokens
    while isinstance(total, Binary) and _adds_line(file, left, total):
        right = total.right
        plus = token_after(file, left.end)
        if tokens.start(plus + 1) != right.start:
            break  # parentheses are in the way
        start, end = tokens.start(plus), tokens.end(plus)
        if b"\n" not in file.source[left.end : start]:
            start = left.end
        elif b"\n" not in file.source[end : right.start]:
            end = right.start
        fix += delete(Span(start, end))
        left, total = right, total.parent
    if not fix.replacements:
        return None
    return at_level(fix, UNSAFE if isinstance(total, ExpressionStatement) else SAFE)


@rule("missing-comma", "ISC004", fix=UNSAFE)
def missing_comma(file: File) -> None:
    """Strings in a list, a tuple or a set are joined, perhaps for want of a comma.

    If that is meant, parentheses say so, and the fix adds them.

    Flagged:
        colours = ["red" "green", "blue"]
    Fixed:
        colours = [("red" "green"), "blue"]
    Fine:
        print("red" "green", "blue")
    """
    for string in file.nodes_of_kind(nk.JOINED_STRINGS):
        if isinstance(string.parent, Collection) and string.outer is string:
            fix = insert(string.start, "(") + insert(string.end, ")")
            file.report(
                string, "these strings are joined: add a comma, or parentheses", fix
            )
