"""Gitignore-style patterns: `ignore-paths`, and ignore files where git is not asked."""

import os
import re
from collections.abc import Iterable

from pathspec import GitIgnoreSpec

from neaten.paths import slashed
from neaten.settings.documents import read_config
from neaten.settings.keys import UsageError


class Gitignore:
    def __init__(self, patterns: Iterable[str], base: str, path: str = "") -> None:
        self.spec = GitIgnoreSpec.from_lines(patterns)
        self.start = len(os.path.join(base, ""))
        self.path = path

    def ignores(self, path: str) -> bool | None:
        """A folder's path ends in a slash. None if no pattern has an opinion."""
        name = slashed(path[self.start :])
        if not name.endswith("/"):
            return self.spec.check_file(name).include
        # The last pattern decides: pathspec would skip a folder after `*`, `!*/`.
        matching = [each for each in self.spec.patterns if each.match_file(name)]
        return matching[-1].include if matching else None


def own_patterns(patterns: tuple[str, ...], base: str) -> Gitignore:
    for pattern in patterns:
        if not _is_valid(pattern):
            raise UsageError(f"ignore-paths: {pattern!r} is not a valid pattern")
    return Gitignore(patterns, base)


def read_gitignore(path: str) -> Gitignore:
    """Like git, it passes over a malformed line."""
    lines = read_config(path).decode("utf-8-sig", "surrogateescape").splitlines()
    return Gitignore(filter(_is_valid, lines), os.path.dirname(path), path)


def _is_valid(pattern: str) -> bool:
    try:
        GitIgnoreSpec.from_lines([pattern])
    except (ValueError, re.error):
        return False
    return True
