"""Why a file is skipped. The answer is the same however the file was reached."""

from __future__ import annotations

import os
from functools import cache

from neaten.project.config import Config, Configs
from neaten.project.git import GitError, git, join_names, relative, repository_root, split_names
from neaten.project.keys import UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

DOC_SUFFIXES = (".md", ".markdown", ".rst")
DEFAULT_FOLDERS = frozenset(
    """
    .direnv .eggs .git .hg .ipynb_checkpoints .mypy_cache .nox .pytest_cache .ruff_cache
    .svn .tox .venv .vscode __pypackages__ _build buck-out build dist venv
    """.split()
)


class Ignorer:
    def __init__(self, configs: Configs, lifts: bool) -> None:
        self.configs = configs
        self.lifts = lifts  # --no-ignore, which leaves only force-exclude
        self.gitignores: dict[str, list[tuple[str, GitIgnoreSpec]]] = {}

    def by_config(self, path: str, base: str, is_folder: bool = False) -> str | None:
        """`base` stands in for the root where there is no project."""
        config = self.configs.for_file(path)
        if not config.patterns and "ignore-paths" not in config.values:
            return None
        name = relative(path, config.root or base) + ("/" if is_folder else "")
        for key in ("force-exclude",) if self.lifts else ("force-exclude", "exclude", "extend-exclude"):
            pattern = config.patterns.get(key)
            if pattern and any((match := pattern.search(part)) and match[0] for part in _lineage("/" + name)):
                return f"it matches {key}"
        patterns = () if self.lifts else tuple(config.values.get("ignore-paths", ()))
        if patterns and not is_folder and _spec(patterns, is_strict=True).match_file(name):
            return "it matches ignore-paths"
        return None

    def by_default(self, path: str, base: str, is_folder: bool = False) -> str | None:
        """For a file that git does not track."""
        config = self.configs.for_file(path)
        if self.lifts or "exclude" in config.patterns:
            return None
        parts = relative(path, repository_root(os.path.dirname(path)) or config.root or base).split("/")
        for part in parts if is_folder else parts[:-1]:
            if part in DEFAULT_FOLDERS:
                return f"{part}/ is skipped by default"
        return None

    def by_gitignore(self, path: str, base: str, is_folder: bool = False) -> str | None:
        """Where there is no repository to ask. The deepest file that matches decides."""
        if self.lifts:
            return None
        folder = os.path.dirname(path)
        for home, spec in reversed(self._gitignores(folder, self.configs.for_file(path).root or base)):
            name = relative(path, home)
            result = spec.check_file(name + "/" if is_folder else name)
            if result.include is not None:
                if is_folder and _is_let_in(spec, name):
                    return None
                return f"it matches {os.path.join(home, '.gitignore')}" if result.include else None
        return None

    def _gitignores(self, folder: str, top: str) -> list[tuple[str, GitIgnoreSpec]]:
        if folder not in self.gitignores:
            is_below = folder.startswith(os.path.join(top, "")) and folder != top
            specs = self._gitignores(os.path.dirname(folder), top) if is_below else []
            try:
                with open(os.path.join(folder, ".gitignore"), encoding="utf-8-sig", errors="surrogateescape") as file:
                    specs = [*specs, (folder, _spec(tuple(file.read().splitlines()), is_strict=False))]
            except OSError:
                pass
            self.gitignores[folder] = specs
        return self.gitignores[folder]

    def named(self, paths: list[str]) -> dict[str, str]:
        """The reason for each of these absolute paths that is skipped."""
        reasons = {}
        by_root: dict[str | None, list[str]] = {}
        for path in paths:
            if reason := self.by_config(path, base_of(path)):
                reasons[path] = reason
            elif not self.lifts:
                by_root.setdefault(repository_root(os.path.dirname(path)), []).append(path)
        for root, members in by_root.items():
            try:
                reasons |= self._in_repository(root, members) if root else self._outside(members)
            except GitError:
                reasons |= self._outside(members)
        return reasons

    def _in_repository(self, root: str, paths: list[str]) -> dict[str, str]:
        names = {"./" + relative(path, root): path for path in paths}
        reasons = {path: reason for path in paths if (reason := self.by_default(path, root))}
        if reasons:
            tracked = set(split_names(git(root, "ls-files", "-z")))
            reasons = {path: why for path, why in reasons.items() if relative(path, root) not in tracked}
        answer = git(root, "check-ignore", "-z", "-v", "--stdin", stdin=join_names(list(names)), allow=1)
        fields = iter(split_names(answer))
        for source, line, pattern, name in zip(fields, fields, fields, fields, strict=True):
            if not pattern.startswith("!"):
                reasons[names[name]] = f"git ignores it ({source}:{line}: {pattern})"
        return reasons

    def _outside(self, paths: list[str]) -> dict[str, str]:
        reasons = {}
        for path in paths:
            base = base_of(path)
            top = self.configs.for_file(path).root or base
            reason = self.by_default(path, base) or self.by_gitignore(path, base)
            folder = os.path.dirname(path)
            while not reason and folder.startswith(os.path.join(top, "")) and folder != top:
                reason = self.by_gitignore(folder, base, is_folder=True)
                folder = os.path.dirname(folder)
            if reason:
                reasons[path] = reason
        return reasons


def base_of(path: str) -> str:
    """Outside a project, the current folder is the root of all that is below it."""
    here = os.getcwd()
    is_below = path.startswith(os.path.join(here, "")) and here != os.path.dirname(here)
    return here if is_below else os.path.dirname(path)


def is_wanted(path: str, config: Config, base: str) -> bool:
    """Is this the kind of file that a walk takes?"""
    if path.endswith(DOC_SUFFIXES):
        return bool(config.values.get("docs"))
    if path.endswith(".ipynb") and not config.values.get("notebooks"):
        return False
    include = config.patterns.get("include")
    if include is None or path.endswith(".ipynb"):
        return path.endswith((".py", ".pyi", ".ipynb"))
    return include.search("/" + relative(path, config.root or base)) is not None


def _lineage(name: str) -> list[str]:
    """The path, and each folder that leads to it: a pattern may end at a folder."""
    return [name[: index + 1] for index in range(1, len(name) - 1) if name[index] == "/"] + [name]


def _is_let_in(spec: GitIgnoreSpec, folder: str) -> bool:
    """pathspec ignores a folder after `*` and `!*/`, where git enters it."""
    matching = [pattern for pattern in spec.patterns if pattern.match_file(folder + "/")]
    return not matching[-1].include


@cache
def _spec(patterns: tuple[str, ...], is_strict: bool) -> GitIgnoreSpec:
    """Git passes over a malformed line, so only our own patterns are held to it."""
    from pathspec import GitIgnoreSpec

    valid = []
    for pattern in patterns:
        try:
            GitIgnoreSpec.from_lines([pattern])
            valid.append(pattern)
        except Exception:
            if is_strict:
                raise UsageError(f"ignore-paths: {pattern!r} is not a valid pattern") from None
    return GitIgnoreSpec.from_lines(valid)
