"""One array of findings. Columns count code points."""

import json
from collections.abc import Iterator

from neaten.report import Warn
from neaten.report.model import FileReport
from neaten.report.text import BATCH


def entries(report: FileReport, color: bool) -> list[str]:
    objects = []
    for finding in report.findings:
        fix = finding.fix and [edit._asdict() for edit in finding.fix]
        fields = {"path": report.name, **finding._asdict(), "fix": fix}
        del fields["moves_statement"], fields["needs_others"]
        objects.append(json.dumps(fields))
    return objects


def array(entries: list[str]) -> Iterator[str]:
    """The pieces of a JSON array, with one entry on each line."""
    for start in range(0, len(entries), BATCH):
        yield (",\n" if start else "[\n") + ",\n".join(entries[start : start + BATCH])
    yield "\n]" if entries else "[]"


def document(entries: list[str], warn: Warn) -> Iterator[str]:
    yield from array(entries)
    yield "\n"
