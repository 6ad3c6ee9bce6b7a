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


def _replacement(report: FileReport, edit: TextEdit) -> dict[str, object]:
    region = _region(report, edit)
    return {"deletedRegion": region, "insertedContent": {"text": edit.text}}


def _result(report: FileReport, finding: Finding, fingerprint: str) -> object:
    artifact = {"uri": quote(os.fsencode(report.project_path))}
    location = {"artifactLocation": artifact, "region": _region(report, finding)}
    result: dict[str, object] = {
        "ruleId": finding.code,
        "level": "error" if is_error(finding) else "warning",
        "message": {"text": _plain(finding.message)},
        "locations": [{"physicalLocation": location}],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    }
    if finding.fix:
        replacements = [_replacement(report, edit) for edit in finding.fix]
        change = {"artifactLocation": artifact, "replacements": replacements}
        result["fixes"] = [{"artifactChanges": [change]}]
    return result


def entries(report: FileReport, color: bool) -> list[str]:
    pairs = zip(report.findings, report.fingerprints(), strict=True)
    return [json.dumps(_result(report, *pair)) for pair in pairs]


def _plain(message: str) -> str:
    """In a message, `[text](uri)` would be a link."""
    return message.replace("](", "\\](")


def document(entries: list[str]) -> str:
    results = [json.loads(entry) for entry in entries]
    codes = [result["ruleId"] for result in results]
    explanations = dict.fromkeys(codes, "One of the project's own rules.")
    explanations |= EXPLANATIONS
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
