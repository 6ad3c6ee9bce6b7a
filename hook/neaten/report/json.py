"""One array of findings. Columns count code points."""

import json
from collections.abc import Iterable, Iterator

from neaten.report import Warn, batches
from neaten.report.model import FileReport


def entries(report: FileReport, color: bool) -> Iterator[str]:
    for finding in report.findings:
        fix = finding.fix and [edit._asdict() for edit in finding.fix]
        fields = {"path": report.name, **finding._asdict(), "fix": fix}
        del fields["moves_statement"], fields["needs_others"]
        yield json.dumps(fields)


def array(entries: Iterable[str]) -> Iterator[str]:
    """The pieces of a JSON array, with one entry on each line."""
    is_open = False
    for batch in batches(entries):
        yield (",\n" if is_open else "[\n") + ",\n".join(batch)
        is_open = True
    yield "\n]" if is_open else "[]"


def document(entries: Iterable[str], warn: Warn) -> Iterator[str]:
    yield from array(entries)
    yield "\n"
