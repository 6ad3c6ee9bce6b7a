"""Remembering the files that were clean. The cache is disposable."""

import os
import sys
import time
from zlib import crc32

from neaten import __version__

PACKAGE = os.path.dirname(os.path.dirname(__file__))


def cache_folder(configured: str | None) -> str:
    named = os.environ.get("NEATEN_CACHE_DIR") or os.environ.get("BLACK_CACHE_DIR")
    if chosen := configured or named:
        return chosen
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser(usual)
    return os.path.join(home, "neaten")


def _build_id() -> str:
    """Two installs from git can share a version, so the install's time counts too."""
    installed = os.stat(os.path.join(PACKAGE, "style")).st_mtime_ns
    return f"{__version__} {PACKAGE} {installed}"


class Cache:
    """A file is known by its inode's change time, which no tool can set back.

    Windows has no such time, so nothing is cached there. A damaged entry matches no
    file, and a run replaces the cache whole, so concurrent runs at worst lose entries.
    """

    def __init__(self, folder: str, project: str) -> None:
        self.path = os.path.join(folder, f"{crc32(os.fsencode(project)):08x}.clean")
        self.header = _build_id()
        self.started = time.time_ns()
        self.is_changed = False
        try:
            with open(self.path, "rb") as file:
                header, *fields = os.fsdecode(file.read()).split("\0")
        except OSError:
            header, fields = "", []
        pairs = zip(fields[::2], fields[1::2], strict=False)
        self.stamps = dict(pairs) if header == self.header else {}

    def stamp(self, status: os.stat_result, settings: str) -> str | None:
        """None while another change could still fall in the same tick of the clock."""
        changed = status.st_ctime_ns
        tick = 20_000_000 if changed % 1_000_000_000 else 2_000_000_000
        if changed > self.started - tick or sys.platform == "win32":
            return None
        return f"{status.st_ino} {status.st_size} {changed} {settings}"

    def note_clean(self, path: str, stamp: str) -> None:
        self.stamps[path] = stamp
        self.is_changed = True

    def save(self) -> None:
        if not self.is_changed:
            return
        temporary = f"{self.path}.{os.getpid()}"
        fields = [self.header]
        for path_and_stamp in self.stamps.items():
            fields += path_and_stamp
        try:
            os.makedirs(os.path.dirname(self.path), mode=0o700, exist_ok=True)
            with open(temporary, "wb") as file:
                file.write(os.fsencode("\0".join(fields)))
            os.replace(temporary, self.path)
        except OSError:
            if os.path.exists(temporary):
                os.unlink(temporary)
