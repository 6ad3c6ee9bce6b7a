"""Where the paths on the command line lead."""

import os
import stat

from neaten.paths import is_within, path_from
from neaten.records import Record


class Named(Record):
    name: str  # to show
    spelled: str  # absolute, with the links that it was named through
    path: str  # through linked folders. A link in the last place stays a link
    target: str  # through that link too
    status: os.stat_result | None  # the target's, if it can be had

    def is_folder(self) -> bool:
        return self.status is not None and stat.S_ISDIR(self.status.st_mode)

    def folder(self) -> str:
        return self.target if self.is_folder() else os.path.dirname(self.path)


class Locator:
    """Each folder is resolved once."""

    def __init__(self) -> None:
        self.here = os.getcwd()
        self.real_folders: dict[str, str] = {}
        self.is_case_blind: dict[str, bool] = {}
        self.listings: dict[str, dict[str, str]] = {}

    def locate(self, given: str) -> Named:
        spelled = self._absolute(given)
        name = os.path.normpath(given)
        if ".." in given and spelled != os.path.abspath(given):
            name = path_from(spelled)
        folder, last = os.path.split(spelled)
        if folder not in self.real_folders:
            self.real_folders[folder] = os.path.realpath(folder)
            self.is_case_blind[folder] = is_case_blind(spelled)
        path = target = os.path.join(self.real_folders[folder], last)
        try:
            status: os.stat_result | None = os.lstat(path)
            if status and is_link(status):
                status = os.stat(path)
                target = os.path.realpath(path)
        except OSError:
            status = None
        if self.is_case_blind[folder]:
            spelled, path, target = map(self._as_stored, (spelled, path, target))
        return Named(name, spelled, path, target, status)

    def _absolute(self, given: str) -> str:
        """To the system, `link/..` is the folder above the link's target."""
        parts = given.split("/")
        if ".." in parts and os.name != "nt":
            stop = len(parts) - parts[::-1].index("..")
            given = os.path.join(
                os.path.realpath("/".join(parts[:stop])), *parts[stop:]
            )
        return os.path.abspath(given)

    def _as_stored(self, path: str) -> str:
        """Git and patterns know a name only in the case that it has on the disk."""
        names = []
        while not is_within(self.here, path) and path != os.path.dirname(path):
            path, name = os.path.split(path)
            names.append(name)
        for name in reversed(names):
            listing = self._listing(path)
            path = os.path.join(
                path, listing.get(name) or listing.get(name.casefold(), name)
            )
        return path

    def _listing(self, folder: str) -> dict[str, str]:
        if folder not in self.listings:
            try:
                names = os.listdir(folder)
            except OSError:
                names = []
            folded = {name.casefold(): name for name in names}
            self.listings[folder] = folded | {name: name for name in names}
        return self.listings[folder]


def located(path: str) -> str:
    """Absolute, through linked folders. A link in the last place stays a link."""
    return Locator().locate(path).path


def is_case_blind(path: str) -> bool:
    """Does the file system take `A` for `a` here, as on macOS and Windows?"""
    folder, name = os.path.split(path)
    while name == name.swapcase() and name:
        path = folder
        folder, name = os.path.split(path)
    try:
        return bool(name) and os.path.samefile(
            os.path.join(folder, name.swapcase()), path
        )
    except OSError:
        return False


def is_link(status: os.stat_result) -> bool:
    """Windows's junctions count."""
    is_junction = getattr(status, "st_reparse_tag", 0) == 0xA0000003
    return stat.S_ISLNK(status.st_mode) or is_junction


def expanded(paths: list[str]) -> list[str]:
    """On Windows, the shell leaves `*.py` and `~` to us."""
    from glob import glob

    found = []
    for path in paths:
        is_literal = path == "-" or os.path.lexists(path)
        matches = [] if is_literal else glob(os.path.expanduser(path), recursive=True)
        found += sorted(matches) or [path]
    return found
