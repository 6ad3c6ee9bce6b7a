"""GitLab's Code Quality report."""

import json

from neaten.codes import STYLE
from neaten.report.json import document
from neaten.report.model import FileReport, is_error

__all__ = ["document", "entries"]


def entries(report: FileReport, color: bool) -> list[str]:
    return [
        json.dumps(
            {
                "description": f"{finding.code}: {finding.message}",
                "check_name": finding.code,
                "fingerprint": fingerprint,
                "severity": (
                    "blocker"
                    if is_error(finding)
                    else "minor" if finding.code in STYLE else "major"
                ),
                "location": {
                    "path": report.project_path,
                    "lines": {"begin": finding.line, "end": finding.end_line},
                },
            }
        )
        for finding, fingerprint in zip(
            report.findings, report.fingerprints(), strict=True
        )
    ]
