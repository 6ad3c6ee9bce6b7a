"""What a reader makes of one tool's config, or of the flags."""

import os
from collections.abc import Callable

from neaten.paths import slashed
from neaten.records import Record
from neaten.settings.model import Value

# A tool's exclusions cover only its own job. Jobs are bits, so an int is a set of them.
FORMAT, LINT = 1, 2
EVERY_JOB = FORMAT | LINT
RULE_OPTION = "rules."  # begins the key of an option of some lint rule

# It is given an absolute path with forward slashes. A folder's ends in a slash.
Matcher = Callable[[str], object]


class Exclusion(Record):
    matches: Matcher
    jobs: int
    reason: str
    base: str  # the folder below which it holds
    is_forced: bool = False  # so --no-ignore does not lift it
    covers_files: bool = True
    covers_folders: bool = True

    def covers(self, folder: str) -> bool:
        """Does it match this folder, or one between that and its base?"""
        folder, inside = slashed(folder), slashed(os.path.join(self.base, ""))
        while (
            self.covers_folders
            and len(folder) > len(inside)
            and folder.startswith(inside)
        ):
            if self.matches(folder + "/"):
                return True
            folder = folder.rpartition("/")[0]
        return False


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
        self.rules: set[str] | None = None  # what another linter's config selects
        self.named: set[str] = set()  # its selectors, as far back as the last `select`
        self.notes: list[str] = []
        self.unhonoured: list[str] = []  # keys that would change the result

    def give(self, key: str, value: object, origin: str | None = None) -> None:
        self.values[key] = Value(key, frozen(value), origin or self.origin)

    def get(self, key: str, default: object = None) -> object:
        return self.values[key].value if key in self.values else default

    def names(self, key: str) -> tuple[str, ...]:
        value = self.get(key)
        return value if isinstance(value, tuple) else ()

    def override(self, matches: Matcher, origin: str) -> "Layer":
        """A new layer, which counts only for the files that match."""
        layer = Layer(origin)
        self.overrides.append((matches, layer))
        return layer


def frozen(value: object) -> object:
    """A list becomes a tuple, and a table a tuple of pairs."""
    if isinstance(value, dict):
        return tuple((key, frozen(item)) for key, item in value.items())
    return tuple(map(frozen, value)) if isinstance(value, list) else value
