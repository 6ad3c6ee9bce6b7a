"""GitLab's Code Quality report."""

import json
from collections.abc import Iterator

from neaten.report.json import document
from neaten.report.model import FileReport, is_error, is_style, message_of

__all__ = ["document", "entries"]


def entries(report: FileReport, color: bool) -> Iterator[str]:
    for finding, fingerprint in report.with_fingerprints():
        severity = "minor" if is_style(finding) else "major"
        last = finding.end_line - (finding.end_column == 1)  # ours is exclusive
        lines = {"begin": finding.line, "end": max(last, finding.line)}
        issue = {
            "description": f"{finding.code}: {message_of(finding)}",
            "check_name": finding.code,
            "fingerprint": fingerprint,
            "severity": "blocker" if is_error(finding) else severity,
            "location": {"path": report.project_path, "lines": lines},
        }
        yield json.dumps(issue)
