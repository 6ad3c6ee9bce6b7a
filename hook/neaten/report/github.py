"""GitHub Actions' annotations."""

from collections.abc import Iterator

from neaten.report.model import FileReport, message_of
from neaten.report.terminal import printable
from neaten.report.text import document

__all__ = ["command", "document", "entries"]


def _data(text: str) -> str:
    text = text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
    return printable(text)


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def command(level: str, message: str, **properties: object) -> str:
    """The runner tries `::` first, so a `##[` later in such a line stays text."""
    listed = ",".join(
        f"{name}={_property(str(value))}" for name, value in properties.items()
    )
    return f"::{level}{' ' if listed else ''}{listed}::{_data(message[:4000])}\n"


def entries(report: FileReport, color: bool) -> Iterator[str]:
    for finding in report.findings:
        # Columns vanish from an annotation of several lines, so it keeps to the first.
        last_column = finding.column
        if finding.end_line == finding.line:
            last_column = max(finding.end_column - 1, finding.column)
        place = f"{report.project_path}:{finding.line}:{finding.column}"
        yield command(
            "error",
            f"{place}: {finding.code} {message_of(finding)}",
            file=report.project_path,
            line=finding.line,
            endLine=finding.line,
            col=finding.column,
            endColumn=last_column,
            title=f"neaten ({finding.code})",
        )
