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


def entries(report: FileReport, color: bool) -> list[str]:
    name = printable(report.name)
    return [
        headline(name, finding, color)
        + "".join(f"{line}\n" for line in _details(report, finding, color))
        for finding in report.findings
    ]


def _details(report: FileReport, finding: Finding, color: bool) -> Iterator[str]:
    line = report.line(finding.line)
    if line or finding.fix:
        yield from _line_and_caret(line, finding, color)
    if finding.fix and finding.code != "line-ending" and len(line) <= MOST_COLUMNS:
        yield from _change(report, finding.fix, color)
    yield ""


def _line_and_caret(line: str, finding: Finding, color: bool) -> Iterator[str]:
    cut = 0
    if len(line) > MOST_COLUMNS:
        cut = max(finding.column - MOST_COLUMNS // 2, 0)
    shown = line[cut : cut + MOST_COLUMNS]
    start = finding.column - 1 - cut
    end = finding.end_column - 1 - cut if finding.end_line == finding.line else None
    offset = display_width(source_line(shown[:start]))
    caret = "^" * max(display_width(source_line(shown[start:end])), 1)
    yield paint(f"{finding.line:>5} | ", CYAN, color) + source_line(shown)
    yield paint("      | ", CYAN, color) + " " * offset + paint(caret, RED, color)


def _change(
    report: FileReport, fix: tuple[TextEdit, ...], color: bool
) -> Iterator[str]:
    _, old, new = report.replacement(fix)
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
