"""One module per output format.

Each has `entries(report, color)`, which a worker calls for one file, and
`document(entries)`, which joins those of all the files.
"""

from importlib import import_module
from types import ModuleType

FORMATS = ("text", "full", "json", "github", "gitlab", "sarif", "rdjson", "junit")
FOR_PEOPLE = ("text", "full")


def load_format(name: str) -> ModuleType:
    return import_module(f"neaten.report.{name}")
