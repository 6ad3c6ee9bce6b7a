"""One clickable line per finding."""

from collections.abc import Iterable, Iterator

from neaten.engine.findings import Finding
from neaten.report import Warn, batches
from neaten.report.model import FileReport, is_error, message_of
from neaten.report.terminal import BOLD, RED, YELLOW, paint, printable


def headline(name: str, finding: Finding, color: bool) -> str:
    place = paint(f"{name}:{finding.line}:{finding.column}:", BOLD, color)
    code = paint(printable(finding.code), RED if is_error(finding) else YELLOW, color)
    return f"{place} {code} {printable(message_of(finding))}\n"


def entries(report: FileReport, color: bool) -> Iterator[str]:
    name = printable(report.name)
    return (headline(name, finding, color) for finding in report.findings)


def document(entries: Iterable[str], warn: Warn) -> Iterator[str]:
    """In batches, since a write for each line is slow where it is flushed."""
    return map("".join, batches(entries))
