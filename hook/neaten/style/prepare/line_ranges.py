"""The spans that `--line-ranges` leaves as they are."""

from mypy_extensions import i64

from neaten.style.prepare.statements import is_layout
from neaten.style.prepare.verbatim import (
    OUT_OF_RANGE,
    VerbatimSpan,
    add_span,
)
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tokens import Tokens
from neaten.syntax.tree import Tree
from neaten.text.positions import LineTable

Ranges = tuple[tuple[int, int], ...]


def is_selected(ranges: Ranges, first: i64, last: i64) -> bool:
    return any(low <= last and first <= high for low, high in ranges)


def add_unselected(
    tree: Tree, kept: list[VerbatimSpan], ranges: Ranges
) -> list[VerbatimSpan]:
    """Add a span for each statement, or else each logical line, outside `ranges`."""
    lines = LineTable(tree.tokens.text[: tree.tokens.size])
    candidates = kept + unselected_statements(tree, kept, ranges, lines)
    candidates += unselected_lines(tree.tokens, ranges, lines)
    spans: list[VerbatimSpan] = []
    for span in sorted(candidates, key=lambda span: span.end):
        add_span(spans, span)
    return spans


def unselected_statements(
    tree: Tree, kept: list[VerbatimSpan], ranges: Ranges, lines: LineTable
) -> list[VerbatimSpan]:
    """The top-level compound statements, unless a directive is at work in one."""
    tokens = tree.tokens
    spans: list[VerbatimSpan] = []
    for statement in tree.children(tree.count - 1):
        node = statement - 1 if tree.kind(statement) == nk.DECORATED else statement
        start = tree.start(node)
        end = tree.end(node)
        has_directive = any(start < span.end and span.start < end for span in kept)
        if has_directive or not nk.is_compound(tree.kind(node)):
            continue
        last = tree.last(node)
        # As in Black, a block reaches up to the statement after it.
        reach = tokens.start(last + 1 if tokens.kind(last) == tk.DEDENT else last)
        if not is_selected(ranges, lines.line_of(start), lines.line_of(reach)):
            while is_layout(tokens.kind(last)):
                last -= 1
            spans.append(
                VerbatimSpan(tree.first(node), last, start, end - 1, OUT_OF_RANGE)
            )
    return spans


def unselected_lines(
    tokens: Tokens, ranges: Ranges, lines: LineTable
) -> list[VerbatimSpan]:
    spans: list[VerbatimSpan] = []
    first: i64 = 0
    for token in range(tokens.count):
        if not is_layout(tokens.kind(token)):
            continue
        if first < token:
            start = tokens.start(first)
            end = tokens.start(token)
            if not is_selected(ranges, lines.line_of(start), lines.line_of(end)):
                spans.append(VerbatimSpan(first, token - 1, start, end, OUT_OF_RANGE))
        first = token + 1
    return spans
