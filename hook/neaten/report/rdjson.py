"""reviewdog's format. Columns count UTF-8 bytes."""

import json

from neaten.engine.findings import Finding, TextEdit
from neaten.report.json import array
from neaten.report.model import FileReport, is_error


def _range(report: FileReport, span: Finding | TextEdit) -> dict[str, object]:
    def position(line: int, column: int) -> dict[str, int]:
        return {"line": line, "column": report.column_in("utf-8", line, column)}

    return {
        "start": position(span.line, span.column),
        "end": position(span.end_line, span.end_column),
    }


def _suggestions(report: FileReport, fix: tuple[TextEdit, ...]) -> list[object]:
    """Suggestions are applied one by one, so a fix of many edits is made into one."""
    edit = fix[0]
    if len(fix) > 1:
        first, old, new = report.replacement(fix)
        last = first + len(old) - 1
        edit = TextEdit(first, 1, last, len(old[-1]) + 1, "\n".join(new))
    return [{"range": _range(report, edit), "text": edit.text}]


def _diagnostic(report: FileReport, finding: Finding) -> dict[str, object]:
    return {
        "message": finding.message,
        "severity": "ERROR" if is_error(finding) else "WARNING",
        "code": {"value": finding.code},
        "location": {"path": report.name, "range": _range(report, finding)},
        "suggestions": _suggestions(report, finding.fix) if finding.fix else [],
    }


def entries(report: FileReport, color: bool) -> list[str]:
    return [json.dumps(_diagnostic(report, finding)) for finding in report.findings]


def document(entries: list[str]) -> str:
    return f'{{"source": {{"name": "neaten"}}, "diagnostics": {array(entries)}}}\n'
