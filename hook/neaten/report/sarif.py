"""SARIF 2.1.0. Columns count UTF-16 units, as most of its viewers assume."""

import json
import os
from urllib.parse import quote

from neaten import __version__
from neaten.codes import EXPLANATIONS
from neaten.engine.findings import Finding, TextEdit
from neaten.report.model import FileReport, is_error


def _region(report: FileReport, span: Finding | TextEdit) -> dict[str, int]:
    return {
        "startLine": span.line,
        "startColumn": report.column_in("utf-16-le", span.line, span.column),
        "endLine": span.end_line,
        "endColumn": report.column_in("utf-16-le", span.end_line, span.end_column),
    }


def entries(report: FileReport, color: bool) -> list[str]:
    artifact = {"uri": quote(os.fsencode(report.project_path))}
    results = []
    for finding, fingerprint in zip(
        report.findings, report.fingerprints(), strict=True
    ):
        result: dict[str, object] = {
            "ruleId": finding.code,
            "level": "error" if is_error(finding) else "warning",
            "message": {"text": _plain(finding.message)},
            "locations": [
                {
                    "physicalLocation": {
                        "artifactLocation": artifact,
                        "region": _region(report, finding),
                    }
                }
            ],
            "partialFingerprints": {"primaryLocationLineHash": fingerprint},
        }
        if finding.fix:
            replacements = [
                {
                    "deletedRegion": _region(report, edit),
                    "insertedContent": {"text": edit.text},
                }
                for edit in finding.fix
            ]
            result["fixes"] = [
                {
                    "artifactChanges": [
                        {"artifactLocation": artifact, "replacements": replacements}
                    ]
                }
            ]
        results.append(json.dumps(result))
    return results


def _plain(message: str) -> str:
    """In a message, `[text](uri)` would be a link."""
    return message.replace("](", "\\](")


def document(entries: list[str]) -> str:
    results = [json.loads(entry) for entry in entries]
    explanations = {
        result["ruleId"]: "One of the project's own rules." for result in results
    } | EXPLANATIONS
    rules = [
        {
            "id": code,
            "shortDescription": {"text": text.partition(". ")[0].rstrip(".") + "."},
            "fullDescription": {"text": text},
            "help": {"text": text},
        }
        for code, text in explanations.items()
    ]
    run = {
        "tool": {"driver": {"name": "neaten", "version": __version__, "rules": rules}},
        "columnKind": "utf16CodeUnits",
        "results": results,
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}) + "\n"
