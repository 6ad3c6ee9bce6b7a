"""Findings: causes and their edits, with lines and columns."""

from collections.abc import Iterator
from typing import NamedTuple, final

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


def start_of_cause(edit: Edit) -> int:
    return edit.cause.start


@final
class Findings:
    """In the order of the text, each made only as a loop comes to it.

    Without `with_fixes`, a fix is there but empty.
    """

    def __init__(
        self, text: bytes, edits: list[Edit], unfixed: list[Cause], with_fixes: bool
    ) -> None:
        self.lines = LineTable(text)
        self.edits = sorted(edits, key=start_of_cause)
        self.unfixed = sorted(unfixed, key=start_of)
        self.with_fixes = with_fixes

    def __iter__(self) -> Iterator[Finding]:
        edits, unfixed = self.edits, self.unfixed
        index = waiting = 0
        while index < len(edits):
            start = edits[index].cause.start
            while waiting < len(unfixed) and unfixed[waiting].start < start:
                yield self.finding(unfixed[waiting], None)
                waiting += 1
            fixes: dict[Cause, list[TextEdit]] = {}  # of the causes that start here
            while index < len(edits) and edits[index].cause.start == start:
                fix = fixes.setdefault(edits[index].cause, [])
                if self.with_fixes:
                    fix.append(self.located(edits[index]))
                index += 1
            for cause in list(fixes):
                yield self.finding(cause, tuple(fixes[cause]))
        for cause in unfixed[waiting:]:
            yield self.finding(cause, None)

    def located(self, edit: Edit) -> TextEdit:
        line, column = self.lines.locate(edit.start)
        end_line, end_column = self.lines.locate(edit.end)
        return TextEdit(line, column, end_line, end_column, edit.text.decode())

    def finding(self, cause: Cause, fix: tuple[TextEdit, ...] | None) -> Finding:
        line, column = self.lines.locate(cause.start)
        end_line, end_column = self.lines.locate(cause.end)
        return Finding(
            line,
            column,
            end_line,
            end_column,
            cause.code,
            cause.message,
            fix,
            cause.alias,
            cause.moves_statement,
            cause.needs_others,
        )


def make_findings(
    text: bytes, edits: list[Edit], unfixed: list[Cause], with_fixes: bool
) -> list[Finding]:
    return list(Findings(text, edits, unfixed, with_fixes))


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
