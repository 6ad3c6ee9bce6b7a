"""SARIF 2.1.0. Columns count UTF-16 units, as most of its viewers assume."""

import json
import os
import zlib
from collections import Counter
from collections.abc import Iterator
from urllib.parse import quote

from neaten import __version__
from neaten.codes import ERRORS, STYLE
from neaten.engine.findings import Finding, TextEdit
from neaten.lint.explaining import summary_of
from neaten.report import Warn
from neaten.report.json import array
from neaten.report.model import FileReport, is_error, message_of
from neaten.report.terminal import count
from neaten.text.positions import UTF16_UNITS

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
# GitHub refuses a whole upload above 25,000 results or 10 MB gzipped. The rules, and
# the fingerprints that `upload-sarif` adds, need some of that room.
MOST_RESULTS = 25_000
MOST_GZIPPED = 8_500_000
LONGEST_DESCRIPTION = 1024
RESULT_START = '{"ruleId": '


def _region(report: FileReport, span: Finding | TextEdit) -> dict[str, int]:
    return {
        "startLine": span.line,
        "startColumn": report.lines.column_in(UTF16_UNITS, span.line, span.column),
        "endLine": span.end_line,
        "endColumn": report.lines.column_in(
            UTF16_UNITS, span.end_line, span.end_column
        ),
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
        "message": {"text": _plain(message_of(finding))},
        "locations": [{"physicalLocation": location}],
        # `upload-sarif` adds `primaryLocationLineHash`, and warns if one is there.
        "partialFingerprints": {"neaten/v1": fingerprint},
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


def _codes_of(entries: list[str]) -> list[str]:
    """Only the start of each is read."""
    decode = json.JSONDecoder().raw_decode
    return [decode(entry, len(RESULT_START))[0] for entry in entries]


def _within_limits(entries: list[str], codes: list[str]) -> list[int]:
    """The indexes of the results to keep: errors first, then lint, then style."""
    ranks = [(code not in ERRORS) + (code in STYLE) for code in codes]
    packer = zlib.compressobj()
    size = 0
    kept = []
    for index in sorted(range(len(entries)), key=ranks.__getitem__)[:MOST_RESULTS]:
        size += len(packer.compress(entries[index].encode()))
        if size > MOST_GZIPPED:
            break
        kept.append(index)
    return sorted(kept)


def _rule(code: str, text: str) -> dict[str, object]:
    brief = text[:LONGEST_DESCRIPTION]
    return {
        "id": code,
        "shortDescription": {"text": brief[:-1].partition(". ")[0].rstrip(".") + "."},
        "fullDescription": {"text": brief},
        "help": {"text": text},
    }


def document(entries: list[str], warn: Warn) -> Iterator[str]:
    codes = _codes_of(entries)
    kept = _within_limits(entries, codes)
    rules = [
        _rule(code, summary_of(code) or "One of the project's own rules.")
        for code in dict.fromkeys([*codes, *STYLE, *ERRORS])
    ]
    run: dict[str, object] = {
        "tool": {"driver": {"name": "neaten", "version": __version__, "rules": rules}},
        "columnKind": "utf16CodeUnits",
    }
    if left_out := Counter(codes) - Counter(codes[index] for index in kept):
        ranked = ", ".join(f"{size:,} {code}" for code, size in left_out.most_common())
        findings = count(left_out.total(), "finding")
        message = (
            f"To keep within GitHub's limits, SARIF leaves out {findings}: {ranked}."
        )
        warn(message)
        note = {"level": "warning", "message": {"text": _plain(message)}}
        run["invocations"] = [
            {"executionSuccessful": True, "toolExecutionNotifications": [note]}
        ]
    log = {"$schema": SCHEMA, "version": "2.1.0", "runs": [run | {"results": []}]}
    yield json.dumps(log).removesuffix("[]}]}")
    yield from array([entries[index] for index in kept])
    yield "}]}\n"
