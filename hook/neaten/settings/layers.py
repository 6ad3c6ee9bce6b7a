"""What a reader makes of one tool's config, or of the flags."""

import os
from collections.abc import Callable
from typing import NamedTuple

from neaten.settings.model import Value

# A tool's exclusions cover only its own job. Jobs are bits, so an int is a set of them.
FORMAT, LINT = 1, 2
EVERY_JOB = FORMAT | LINT

# It is given an absolute path with forward slashes. A folder's ends in a slash.
Matcher = Callable[[str], object]


class Exclusion(NamedTuple):
    matches: Matcher
    jobs: int
    reason: str
    base: str  # the folder below which it holds
    is_forced: bool = False  # so --no-ignore does not lift it
    covers_files: bool = True
    covers_folders: bool = True


class Layer:
    """A reader fills it in, in our own keys. A later layer beats an earlier one."""

    def __init__(
        self, origin: str, jobs: int = EVERY_JOB, is_ruffs: bool = False
    ) -> None:
        self.origin = origin
        self.jobs = jobs  # those whose files it chooses
        self.is_ruffs = is_ruffs
        self.values: dict[str, Value] = {}
        self.includes: Matcher | None = None  # the files that a walk takes
        self.includes_any_suffix = False
        self.exclusions: list[Exclusion] = []
        self.overrides: list[tuple[Matcher, Layer]] = []  # for some files only
        self.notes: list[str] = []

    def give(self, key: str, value: object, origin: str | None = None) -> None:
        frozen = tuple(value) if isinstance(value, list) else value
        self.values[key] = Value(key, frozen, origin or self.origin)

    def get(self, key: str, default: object = None) -> object:
        return self.values[key].value if key in self.values else default

    def override(self, matches: Matcher, origin: str) -> "Layer":
        """A new layer, which counts only for the files that match."""
        layer = Layer(origin)
        self.overrides.append((matches, layer))
        return layer


def slashed(path: str) -> str:
    return path if os.sep == "/" else path.replace(os.sep, "/")


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(os.path.join(folder, ""))
