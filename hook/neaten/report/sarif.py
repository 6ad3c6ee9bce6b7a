"""SARIF 2.1.0. Columns count UTF-16 units, as most of its viewers assume."""

import json
import os
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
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
DECODER = json.JSONDecoder()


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


def _result(report: FileReport, uri: str, finding: Finding, fingerprint: str) -> object:
    artifact = {"uri": uri}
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


def entries(report: FileReport, color: bool) -> Iterator[str]:
    uri = quote(os.fsencode(report.project_path))
    for finding, fingerprint in report.with_fingerprints():
        yield json.dumps(_result(report, uri, finding, fingerprint))


def _plain(message: str) -> str:
    """In a message, `[text](uri)` would be a link."""
    return message.replace("](", "\\](")


def _code_of(entry: str) -> str:
    """Only its start is read."""
    return str(DECODER.raw_decode(entry, len(RESULT_START))[0])


def _rank(code: str) -> int:
    """Errors are kept first, then lint, then style."""
    return (code not in ERRORS) + (code in STYLE)


def _by_rank(
    entries: Iterable[str], codes: Counter[str]
) -> Iterator[tuple[int, str, str]]:
    """Each with its index and its code. There is a pass for each rank."""
    for rank in sorted(set(map(_rank, codes))):
        for index, entry in enumerate(entries):
            if _rank(code := _code_of(entry)) == rank:
                yield index, code, entry


def _within_limits(entries: Iterable[str], codes: Counter[str]) -> dict[int, str]:
    """The codes of the results to keep, by index."""
    packer = zlib.compressobj()
    size = 0
    kept = {}
    for index, code, entry in islice(_by_rank(entries, codes), MOST_RESULTS):
        size += len(packer.compress(entry.encode()))
        if size > MOST_GZIPPED:
            break
        kept[index] = code
    return kept


def _rule(code: str, text: str) -> dict[str, object]:
    brief = text[:LONGEST_DESCRIPTION]
    return {
        "id": code,
        "shortDescription": {"text": brief[:-1].partition(". ")[0].rstrip(".") + "."},
        "fullDescription": {"text": brief},
        "help": {"text": text},
    }


def document(entries: Iterable[str], warn: Warn) -> Iterator[str]:
    codes = Counter(map(_code_of, entries))
    kept = _within_limits(entries, codes)
    rules = [
        _rule(code, summary_of(code) or "One of the project's own rules.")
        for code in dict.fromkeys([*codes, *STYLE, *ERRORS])
    ]
    run: dict[str, object] = {
        "tool": {"driver": {"name": "neaten", "version": __version__, "rules": rules}},
        "columnKind": "utf16CodeUnits",
    }
    if left_out := codes - Counter(kept.values()):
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
    numbered = enumerate(islice(entries, max(kept, default=0) + 1))
    yield from array(entry for index, entry in numbered if index in kept)
    yield "}]}\n"
