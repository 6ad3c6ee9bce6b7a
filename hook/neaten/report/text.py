"""One clickable line per finding."""

from neaten.engine.findings import Finding
from neaten.report.model import FileReport, is_error
from neaten.report.terminal import BOLD, RED, YELLOW, paint, printable


def headline(name: str, finding: Finding, color: bool) -> str:
    place = paint(f"{name}:{finding.line}:{finding.column}:", BOLD, color)
    code = paint(printable(finding.code), RED if is_error(finding) else YELLOW, color)
    return f"{place} {code} {printable(finding.message)}\n"


def entries(report: FileReport, color: bool) -> list[str]:
    name = printable(report.name)
    return [headline(name, finding, color) for finding in report.findings]


def document(entries: list[str]) -> str:
    return "".join(entries)
