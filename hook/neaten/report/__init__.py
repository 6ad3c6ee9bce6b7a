"""One module per output format.

Each has `entries(report, color)`, which a worker calls for one file, and
`document(entries, warn)`, which yields the pieces of the whole report. That may go
through the entries several times, but never holds them all. It calls `warn` with a
sentence if it has to leave something out.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib import import_module
from itertools import islice
from types import ModuleType

FORMATS = ("text", "full", "json", "github", "gitlab", "sarif", "rdjson", "junit")
FOR_PEOPLE = ("text", "full")
BATCH = 1000  # entries that are stored or written together

Warn = Callable[[str], None]


@cache
def load_format(name: str) -> ModuleType:
    return import_module(f"neaten.report.{name}")


def batches(entries: Iterable[str]) -> Iterator[list[str]]:
    rest = iter(entries)
    while batch := list(islice(rest, BATCH)):
        yield batch
