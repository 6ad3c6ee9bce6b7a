"""Remembering the files that were clean. The cache is disposable."""

import os
import sys
import time
from collections.abc import Callable
from zlib import crc32

from neaten import __version__

PACKAGE = os.path.dirname(os.path.dirname(__file__))
NO_PATH = "?"  # the entry of `Cache.remembered`
HAS_CHANGE_TIME = sys.platform != "win32"


def cache_folder(configured: str | None) -> str:
    named = os.environ.get("NEATEN_CACHE_DIR") or os.environ.get("BLACK_CACHE_DIR")
    if chosen := configured or named:
        return chosen
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    if sys.platform == "win32":
        usual = os.environ.get("LOCALAPPDATA", usual)
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser(usual)
    return os.path.join(home, "neaten")


def build_id() -> str:
    """Two installs from git can share a version, so the install's time counts too."""
    installed = os.stat(os.path.join(PACKAGE, "style")).st_mtime_ns
    return f"{__version__} {PACKAGE} {installed}"


def _checksum(path: str) -> int | None:
    try:
        with open(path, "rb") as file:
            return crc32(file.read())
    except OSError:
        return None


class Cache:
    """A file is known by its inode's change time, which no tool can set back.

    Windows has no such time, so there a checksum of the content stands in for it. A
    damaged entry matches no file, and a run replaces the cache whole, so concurrent
    runs at worst lose entries.
    """

    def __init__(self, folder: str, project: str) -> None:
        self.path = os.path.join(folder, f"{crc32(os.fsencode(project)):08x}.clean")
        self.header = build_id()
        self.started = time.time_ns()
        self.is_changed = False
        try:
            with open(self.path, "rb") as file:
                header, *fields = os.fsdecode(file.read()).split("\0")
        except (OSError, UnicodeError):  # on Windows, not all bytes decode
            header, fields = "", []
        pairs = zip(fields[::2], fields[1::2], strict=False)
        self.stamps = dict(pairs) if header == self.header else {}

    def stamp(self, path: str, status: os.stat_result, settings: str) -> str | None:
        """None while another change could still fall in the same tick of the clock."""
        changed = status.st_ctime_ns if HAS_CHANGE_TIME else status.st_mtime_ns
        tick = 20_000_000 if changed % 1_000_000_000 else 2_000_000_000
        if changed > self.started - tick:
            return None
        identity = status.st_ino if HAS_CHANGE_TIME else _checksum(path)
        if identity is None:
            return None
        return f"{identity} {status.st_size} {changed} {settings}"

    @staticmethod
    def digest(text: str) -> str:
        return f"{crc32(text.encode()):x}"

    def note_clean(self, path: str, stamp: str) -> None:
        self.stamps[path] = stamp
        self.is_changed = True

    def remembered(self, question: str, answer: Callable[[], list[str]]) -> list[str]:
        """Some lines, which are worked out again only when the question changes."""
        asked, *lines = self.stamps.get(NO_PATH, "").split("\n")
        if asked != question:
            lines = answer()
            self.stamps[NO_PATH] = "\n".join([question, *lines])
            self.is_changed = True
        return lines

    def save(self) -> None:
        if not self.is_changed:
            return
        fields = [self.header]
        for path_and_stamp in self.stamps.items():
            fields += path_and_stamp
        write_atomically(self.path, os.fsencode("\0".join(fields)))


def write_atomically(path: str, content: bytes) -> None:
    """A cache that cannot be written is done without."""
    temporary = f"{path}.{os.getpid()}"
    try:
        os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        with open(temporary, "wb") as file:
            file.write(content)
        os.replace(temporary, path)
    except OSError:
        if os.path.exists(temporary):
            os.unlink(temporary)
