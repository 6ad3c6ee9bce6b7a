"""Gitignore-style patterns, for where git cannot be asked."""

import os
import re
from functools import cache

from pathspec import GitIgnoreSpec

from neaten.git.repository import relative
from neaten.settings.keys import UsageError


def _is_valid(pattern: str) -> bool:
    try:
        GitIgnoreSpec.from_lines([pattern])
    except (ValueError, re.error):
        return False
    return True


def _lines_of(path: str) -> list[str]:
    try:
        with open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
            return file.read().splitlines()
    except OSError:
        return []


@cache
def own_patterns(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    for pattern in patterns:
        if not _is_valid(pattern):
            raise UsageError(f"ignore-paths: {pattern!r} is not a valid pattern")
    return GitIgnoreSpec.from_lines(patterns)


class Gitignore:
    """Like git, it passes over a file that it cannot read, and a malformed line."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.path = os.path.join(folder, ".gitignore")
        self.spec = GitIgnoreSpec.from_lines(filter(_is_valid, _lines_of(self.path)))

    def ignores(self, path: str, is_folder: bool) -> bool | None:
        name = relative(path, self.folder)
        if not is_folder:
            return self.spec.check_file(name).include
        # The last pattern decides: pathspec would skip a folder after `*`, `!*/`.
        matching = [
            pattern for pattern in self.spec.patterns if pattern.match_file(name + "/")
        ]
        return matching[-1].include if matching else None
