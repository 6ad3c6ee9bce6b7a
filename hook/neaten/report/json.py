"""One array of findings. Columns count code points."""

import json

from neaten.report.model import FileReport


def entries(report: FileReport, color: bool) -> list[str]:
    return [
        json.dumps(
            {
                "path": report.name,
                **finding._asdict(),
                "fix": finding.fix and [edit._asdict() for edit in finding.fix],
            }
        )
        for finding in report.findings
    ]


def array(entries: list[str]) -> str:
    return "[\n" + ",\n".join(entries) + "\n]" if entries else "[]"


def document(entries: list[str]) -> str:
    return array(entries) + "\n"
