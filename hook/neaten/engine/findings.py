"""Findings: causes and their edits, with lines and columns."""

from typing import NamedTuple

from neaten.text.edits import Cause, Edit, causes_of
from neaten.text.positions import LineTable


class TextEdit(NamedTuple):
    """Replace a span with `text`. The end is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int
    text: str


class Finding(NamedTuple):
    """Lines and columns start at 1. Columns count code points; the end is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int
    code: str
    message: str
    fix: tuple[TextEdit, ...] | None
    alias: str | None = None  # a lint rule's short code, such as F401
    # Its fix indents a statement anew, so it goes only with those of its whole block.
    moves_statement: bool = False
    needs_others: bool = False  # its fix is right only after another finding's


class PassedOver(NamedTuple):
    """A cell or a code block that was not looked at."""

    line: int
    column: int
    kind: str  # "cell" or "code block"
    reason: str


def start_of(cause: Cause) -> int:
    return cause.start


def make_findings(
    text: bytes, edits: list[Edit], unfixed: list[Cause], with_fixes: bool
) -> list[Finding]:
    """In the order of the text. Without `with_fixes`, a fix is there but empty."""
    lines = LineTable(text)
    fixes: dict[Cause, list[TextEdit]] = {}
    for edit in edits:
        fix = fixes.setdefault(edit.cause, [])
        if with_fixes:
            line, column = lines.locate(edit.start)
            end_line, end_column = lines.locate(edit.end)
            fix.append(TextEdit(line, column, end_line, end_column, edit.text.decode()))
    findings: list[Finding] = []
    for cause in sorted(list(fixes) + unfixed, key=start_of):
        line, column = lines.locate(cause.start)
        end_line, end_column = lines.locate(cause.end)
        own = tuple(fixes[cause]) if cause in fixes else None
        findings.append(
            Finding(
                line,
                column,
                end_line,
                end_column,
                cause.code,
                cause.message,
                own,
                cause.alias,
                cause.moves_statement,
                cause.needs_others,
            )
        )
    return findings


def tally(
    edits: list[Edit], unfixed: list[Cause], most: int | None
) -> tuple[dict[str, int], list[Edit]]:
    """How many findings have each code, and the edits of the first `most` causes."""
    causes = causes_of(edits)
    counts: dict[str, int] = {}
    for cause in causes + unfixed:
        counts[cause.code] = counts.get(cause.code, 0) + 1
    if most is None or most >= len(causes):
        return counts, edits
    shown = set(causes[:most])
    return counts, [edit for edit in edits if edit.cause in shown]
