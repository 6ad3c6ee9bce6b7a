"""One module per output format.

Each has `entries(report, color)`, which a worker calls for one file, and
`document(entries, warn)`, which yields the pieces of the whole report. It calls
`warn` with a sentence if it has to leave something out.
"""

from collections.abc import Callable
from importlib import import_module
from types import ModuleType

FORMATS = ("text", "full", "json", "github", "gitlab", "sarif", "rdjson", "junit")
FOR_PEOPLE = ("text", "full")

Warn = Callable[[str], None]


def load_format(name: str) -> ModuleType:
    return import_module(f"neaten.report.{name}")
