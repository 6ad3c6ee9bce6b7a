"""One array of findings. Columns count code points."""

import json

from neaten.report.model import FileReport


def entries(report: FileReport, color: bool) -> list[str]:
    objects = []
    for finding in report.findings:
        fix = finding.fix and [edit._asdict() for edit in finding.fix]
        fields = {"path": report.name, **finding._asdict(), "fix": fix}
        del fields["moves_statement"]
        objects.append(json.dumps(fields))
    return objects


def array(entries: list[str]) -> str:
    return "[\n" + ",\n".join(entries) + "\n]" if entries else "[]"


def document(entries: list[str]) -> str:
    return array(entries) + "\n"
