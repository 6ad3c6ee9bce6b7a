"""Globs as Ruff and flake8 read them. `*` matches a slash too."""

import os
import re
from collections.abc import Iterable

from neaten.paths import slashed
from neaten.settings.keys import UsageError

SPECIAL = frozenset("*?[{\\")
PART = r"(?s)(?<![^/{,])\*\*/|\*+|\[[!^]?.[^\]]*\]|\\.|."


class Globs:
    """A pattern matches a name anywhere, or the path that it gives from its base.

    Most are plain names, paths or suffixes, which need no regular expression.
    """

    def __init__(
        self, patterns: Iterable[tuple[str, str]], where: str, by_name: bool = True
    ) -> None:
        """Each pattern comes with its base. Ruff's `include` does not go by name."""
        self.names: set[str] = set()
        self.paths: set[str] = set()
        self.suffixes: tuple[str, ...] = ()
        for_names, for_paths = [], []
        for pattern, base in patterns:
            path = slashed(os.path.normpath(os.path.join(base, pattern)))
            if SPECIAL.isdisjoint(pattern):
                self.names.update([pattern] if by_name else [])
                self.paths.add(path)
            elif pattern.startswith("*.") and pattern[2:].isalnum():
                self.suffixes += (pattern[1:],)
            else:
                # The base is no pattern, though it may have brackets in its name.
                fixed = os.path.commonprefix([slashed(os.path.join(base, "")), path])
                fixed = fixed[: fixed.rfind("/") + 1]
                for_paths.append(re.escape(fixed) + _regex(path[len(fixed) :], where))
                if by_name and ("/" not in pattern or "{" in pattern):
                    for_names.append(_regex(pattern, where))
        self.name_regex = _compiled(for_names, where)
        self.path_regex = _compiled(for_paths, where)

    def matches(self, path: str) -> bool:
        path = path.removesuffix("/")
        name = path[path.rfind("/") + 1 :]
        return bool(
            name.endswith(self.suffixes)
            or name in self.names
            or path in self.paths
            or (self.name_regex and self.name_regex.fullmatch(name))
            or (self.path_regex and self.path_regex.fullmatch(path))
        )


def _compiled(regexes: list[str], where: str) -> re.Pattern[str] | None:
    try:
        return re.compile("|".join(regexes), re.DOTALL) if regexes else None
    except re.error as error:
        raise UsageError(f"{where} has an invalid pattern: {error.msg}") from None


def _regex(pattern: str, where: str) -> str:
    regex = []
    depth = 0  # of braces
    for part in re.findall(PART, pattern):
        if part == "[" or (part == "}" and not depth):
            depth = -1
            break
        depth += (part == "{") - (part == "}")
        regex.append("|" if part == "," and depth else _translated(part))
    if depth:
        raise UsageError(f"{where} has an unmatched bracket in {pattern!r}")
    return "".join(regex)


def _translated(part: str) -> str:
    if part.startswith("*"):
        return "(?:.*/)?" if part.endswith("/") else ".*"
    if part.startswith("["):
        is_negated = part[1] in "!^"
        members = "-".join(map(re.escape, part[1 + is_negated : -1].split("-")))
        return f"[{'^' * is_negated}{members}]"
    return {"?": ".", "{": "(?:", "}": ")"}.get(part) or re.escape(part[-1])
