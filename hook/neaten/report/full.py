"""Each finding with its source line, a caret and the change."""

from collections.abc import Iterator

from neaten.engine.findings import Finding, TextEdit
from neaten.report.model import FileReport
from neaten.report.terminal import (
    CYAN,
    GREEN,
    RED,
    paint,
    printable,
    source_line,
    visible,
)
from neaten.report.text import document, headline
from neaten.text.width import display_width

__all__ = ["document", "entries"]

MOST_LINES = 20  # of each side of a change
MOST_COLUMNS = 400  # of one line
WIDEST_GAP = 3  # unchanged lines that are shown inside one finding's change


def entries(report: FileReport, color: bool) -> Iterator[str]:
    name = printable(report.name)
    changes = _changes(report.listed)
    for number, finding in enumerate(report.listed):
        lines = list(_line_and_caret(report, finding, color))
        for edits in changes.get(number, ()):
            lines += _change(report, edits, color)
        details = "".join(f"{line}\n" for line in lines)
        yield f"{headline(name, finding, color)}{details}\n"


def _changes(findings: list[Finding]) -> dict[int, list[list[TextEdit]]]:
    """Edits that share a line are one change, under the last finding that has one."""
    numbered = [
        (number, edit)
        for number, finding in enumerate(findings)
        if finding.code != "line-ending"
        for edit in finding.fix or ()
    ]
    groups: list[tuple[int, list[TextEdit]]] = []
    for number, edit in sorted(numbered, key=lambda pair: pair[1][:4]):
        if groups and edit.line <= _last_line(groups[-1][1][-1]):
            owner, edits = groups.pop()
            edits.append(edit)
            groups.append((max(owner, number), edits))
        else:
            groups.append((number, [edit]))
    changes: dict[int, list[list[TextEdit]]] = {}
    for owner, edits in groups:
        own = changes.setdefault(owner, [])
        if own and edits[0].line - own[-1][-1].end_line <= WIDEST_GAP + 1:
            own[-1] += edits
        else:
            own.append(edits)
    return changes


def _last_line(edit: TextEdit) -> int:
    """An edit that only adds or removes whole lines leaves the next one alone."""
    ends_line = edit.text.endswith(("\n", "\r")) if edit.text else edit.column == 1
    return edit.end_line - (edit.end_column == 1 and ends_line)


def _line_and_caret(report: FileReport, finding: Finding, color: bool) -> Iterator[str]:
    """Of a long line, only the part around the finding is read."""
    lines, number = report.lines, finding.line
    line_end = lines.end_of(number)
    cut = 0
    if _is_long(report, number):
        cut = max(finding.column - MOST_COLUMNS // 2, 0)
    stop = min(lines.position_of(number, cut + MOST_COLUMNS + 1), line_end)
    shown = report.between(lines.position_of(number, cut + 1), stop)
    if not shown and not finding.fix:
        return
    start = finding.column - 1 - cut
    end = finding.end_column - 1 - cut if finding.end_line == number else None
    offset = display_width(source_line(shown[:start]))
    caret = "^" * max(display_width(source_line(shown[start:end])), 1)
    yield paint(f"{number:>5} | ", CYAN, color) + source_line(shown)
    yield paint("      | ", CYAN, color) + " " * offset + paint(caret, RED, color)


def _is_long(report: FileReport, line: int) -> bool:
    return report.lines.locate(report.lines.end_of(line))[1] > MOST_COLUMNS + 1


def _change(report: FileReport, edits: list[TextEdit], color: bool) -> Iterator[str]:
    if _is_long(report, edits[0].line):
        return
    _, old, new = report.replacement(tuple(edits))
    if old[-1] == new[-1]:
        old, new = old[:-1], new[:-1]
    for sign, style, lines in (("-", RED, old), ("+", GREEN, new)):
        for text in lines[:MOST_LINES]:
            yield paint(f"      {sign} {_with_whitespace(text)}", style, color)
        if len(lines) > MOST_LINES:
            yield f"        ... {len(lines) - MOST_LINES} more lines"


def _with_whitespace(line: str) -> str:
    """Tabs, and spaces at the end, would not show."""
    body = line[:MOST_COLUMNS].rstrip()
    trailing = line[len(body) : MOST_COLUMNS]
    return printable(body.replace("\t", "→   ")) + visible(trailing)
