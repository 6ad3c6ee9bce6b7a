"""Keeping to the statements that a change touches."""

from typing import final

from mypy_extensions import i64

from neaten.engine.formatter import ByteSpans, Formatter
from neaten.style.options import LineRanges, Options
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree
from neaten.text.characters import LF
from neaten.text.columns import NONE, Stack
from neaten.text.edits import Cause, Edit
from neaten.text.positions import LineTable, start_of_line


@final
class Region:
    """ByteSpans of bytes, merged and in order."""

    def __init__(self, spans: list[tuple[int, int]]) -> None:
        self.starts = Stack()
        self.ends = Stack()
        for start, end in sorted(spans):
            if start <= self.ends.top():
                self.ends.push(max(self.ends.pop(), end))
            else:
                self.starts.push(start)
                self.ends.push(end)

    def reaches(self, start: i64, end: i64) -> bool:
        """Does a span overlap this one, or begin right where it ends?"""
        index = self.ends.rank(start + 1)
        return index < self.ends.count and self.starts.values[index] <= end

    def covers(self, start: i64, end: i64) -> bool:
        index = self.ends.rank(end)
        return index < self.ends.count and self.starts.values[index] <= start

    def end_after(self, position: i64) -> i64:
        return self.ends.values[self.ends.rank(position + 1)]

    def holds(self, cause: Cause) -> bool:
        return self.covers(cause.start, cause.start + 1)

    def keep(self, edits: list[Edit]) -> list[Edit]:
        """A cause is kept or dropped whole.

        Fixing blank lines in a span can make git see those after it as changed,
        so then these are fixed too.
        """
        causes: set[Cause] = set()
        respaced_end: i64 = NONE
        for edit in edits:
            is_blank = edit.cause.code == "blank-lines"
            if self.reaches(edit.start, edit.end):
                causes.add(edit.cause)
                if is_blank:
                    respaced_end = self.end_after(edit.start)
            elif is_blank and edit.start == respaced_end:
                causes.add(edit.cause)
        return [edit for edit in edits if edit.cause in causes]


def line_spans(text: bytes, ranges: LineRanges) -> list[tuple[int, int]]:
    lines = LineTable(text)
    return [(lines.start_of(first), lines.start_of(last + 1)) for first, last in ranges]


def touched_statements(tree: Tree, changes: list[tuple[int, int]]) -> Region:
    """The changed spans, widened to logical lines and the blank lines before.

    An empty span is a deletion, which touches only a statement that goes on past it.
    """
    tokens = tree.tokens
    changed = Region(changes)
    spans = [(start, end) for start, end in changes if start < end]
    first: i64 = 0
    for token in range(tokens.count):
        if tokens.kind(token) <= tk.DEDENT:
            if tokens.kind(token) == tk.NEWLINE:
                start = start_of_line(tokens.text, tokens.start(first))
                if changed.reaches(start, tokens.start(token)):
                    spans.append((start, tokens.end(token)))
            first = token + 1
    return Region([(above_blank_lines(tokens.text, low), high) for low, high in spans])


def above_blank_lines(text: bytes, start: i64) -> i64:
    while start > 1 and text[start - 1] == LF and text[start - 2] == LF:
        start -= 1
    return start


def partly_touched(tree: Tree, touched: Region) -> list[tuple[int, int]]:
    """The top-level statements that cannot be indented anew, since some lines stay."""
    tokens = tree.tokens
    spans: list[tuple[int, int]] = []
    for statement in tree.children(tree.count - 1):
        for token in range(tree.first(statement), tree.last(statement) + 1):
            start = tokens.start(token)
            if tokens.kind(token) == tk.NEWLINE and not touched.covers(start, start):
                spans.append((tree.start(statement), tree.end(statement)))
                break
    return spans


def format_changes(
    formatter: Formatter,
    options: Options,
    changes: ByteSpans | None,
    bare_commas: set[int],
) -> list[Edit]:
    """The tuples that end at `bare_commas` get no parentheses."""
    if changes is None:
        edits = formatter.format(options, [])
    else:
        touched = touched_statements(formatter.tree, changes)
        kept_indents = partly_touched(formatter.tree, touched)
        edits = touched.keep(formatter.format(options, kept_indents))
        if edits:
            formatter.verify(edits)
    if not bare_commas:
        return edits
    closing = {
        edit.cause
        for edit in edits
        if edit.start in bare_commas and edit.cause.adds_parentheses
    }
    rest = [edit for edit in edits if edit.cause not in closing]
    return rest if formatter.keeps_meaning(rest) else edits
