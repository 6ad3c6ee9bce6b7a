"""reviewdog's format. Columns count UTF-8 bytes."""

import json
from collections.abc import Iterable, Iterator

from neaten.engine.findings import Finding, TextEdit
from neaten.report import Warn
from neaten.report.grouping import independent_groups
from neaten.report.json import array
from neaten.report.model import FileReport, edits_of, is_error, message_of
from neaten.text.positions import BYTES


def _range(report: FileReport, span: Finding | TextEdit) -> dict[str, object]:
    def position(line: int, column: int) -> dict[str, int]:
        bom = len(report.bom) if line == 1 else 0
        return {
            "line": line,
            "column": bom + report.lines.column_in(BYTES, line, column),
        }

    return {
        "start": position(span.line, span.column),
        "end": position(span.end_line, span.end_column),
    }


def _diagnostic(
    report: FileReport, finding: Finding, edit: TextEdit | None
) -> dict[str, object]:
    suggestions = [{"range": _range(report, edit), "text": edit.text}] if edit else []
    return {
        "message": message_of(finding),
        "severity": "ERROR" if is_error(finding) else "WARNING",
        "code": {"value": finding.code},
        "location": {"path": report.name, "range": _range(report, finding)},
        "suggestions": suggestions,
    }


def entries(report: FileReport, color: bool) -> Iterator[str]:
    """Suggestions are accepted one by one, so a group's first finding has them all."""
    edits = {
        id(group[0]): report.merged(edits_of(group))
        for group in independent_groups(report)
    }
    for finding in report.listed:
        yield json.dumps(_diagnostic(report, finding, edits.get(id(finding))))


def document(entries: Iterable[str], warn: Warn) -> Iterator[str]:
    yield '{"source": {"name": "neaten"}, "diagnostics": '
    yield from array(entries)
    yield "}\n"
