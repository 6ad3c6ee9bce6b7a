"""What git and the default folders keep out, before any config in there is read."""

import os
import re
from collections.abc import Container

from neaten.git.repository import (
    GitMissingError,
    Meanwhile,
    git,
    join_names,
    relative,
    repository_root,
    split_names,
)
from neaten.paths import is_within, path_from
from neaten.settings.folders import Folder
from neaten.settings.keys import UsageError
from neaten.settings.lookup import Lookup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from neaten.settings.gitignore import Gitignore

DEFAULT_FOLDERS = frozenset("""
    .direnv .eggs .git .hg .ipynb_checkpoints .mypy_cache .nox .pytest_cache .ruff_cache
    .svn .tox .venv .vscode __pypackages__ _build buck-out build dist venv
    """.split())
NO_GIT = "git is not installed, so .gitignore files alone say what it would ignore"


class Ignorer:
    def __init__(self, lookup: Lookup, meanwhile: Meanwhile = None) -> None:
        self.lookup = lookup
        self.no_ignore = lookup.no_ignore
        self.meanwhile = meanwhile
        self.notes: list[str] = []

    def heeds_gitignore(self, folder: str) -> bool:
        """Only Ruff's config can say no, and only where it speaks for every job."""
        rules = self.lookup.readable(folder).rules
        is_lifted = rules.follows_ruff() and not rules.value(
            "ruff.respect-gitignore", True
        )
        return not self.no_ignore and not is_lifted

    def by_default(self, path: str, around: Folder) -> str | None:
        """For a folder that git does not track."""
        name = os.path.basename(path)
        if name not in DEFAULT_FOLDERS or self.no_ignore:
            return None
        is_replaced = "exclude" in around.rules.given
        is_source = name == "build" and around.rules.follows_ruff()
        # A `.venv` that Black's `exclude` lists again is not linted either.
        if (is_replaced or is_source) and not around.entered(path).barred.jobs:
            return None
        return f"{name}/ is skipped by default"

    def by_default_below(self, top: str, names: list[str]) -> str | None:
        """Likewise for each of the folders that `names` lead through from `top`."""
        for index, name in enumerate(names):
            if name in DEFAULT_FOLDERS:
                outer = os.path.join(top, *names[:index])
                around = self.lookup.readable(outer)
                if reason := self.by_default(os.path.join(outer, name), around):
                    return reason
        return None

    def ask_git(
        self,
        root: str,
        *question: str,
        stdin: bytes = b"",
        allow: int = 0,
        meanwhile: Meanwhile = None,
    ) -> tuple[list[str], list[str]]:
        """The names that git prints, and the folders that it could not read."""
        warnings: list[str] = []
        if meanwhile is None:
            meanwhile, self.meanwhile = self.meanwhile, None
        answer = git(
            root,
            *question,
            stdin=stdin,
            allow=allow,
            variables={"LC_ALL": "C"},  # other languages have other quotes
            meanwhile=meanwhile,
            warnings=warnings,
        )
        closed = []
        for warning in warnings:
            for name in re.findall("'(.*)'", warning):
                path = os.path.normpath(os.path.join(root, name))
                if os.path.isdir(path) and not os.access(path, os.R_OK | os.X_OK):
                    closed.append(path)
                elif is_within(path, root) and os.path.isfile(path):
                    if not os.access(path, os.R_OK):  # an ignore file
                        raise UsageError(f"{path_from(path)}: git cannot read it")
        return split_names(answer), closed

    def ignored(self, paths: list[str]) -> dict[str, str]:
        """The reason for each of these absolute paths that is ignored."""
        by_root: dict[str | None, list[str]] = {}
        for path in () if self.no_ignore else paths:
            by_root.setdefault(repository_root(os.path.dirname(path)), []).append(path)
        reasons: dict[str, str] = {}
        for root, members in by_root.items():
            try:
                reasons |= (
                    self._in_repository(root, members)
                    if root
                    else self._outside(members)
                )
            except GitMissingError:
                self.notes.append(NO_GIT)
                reasons |= self._outside(members)
        return reasons

    def _in_repository(self, root: str, paths: list[str]) -> dict[str, str]:
        # Behind `./`, a name that starts with a colon is no pathspec magic.
        names = {"./" + relative(path, root): path for path in paths}
        reasons = {}
        for name, path in names.items():
            if reason := self.by_default_below(root, name.split("/")[1:-1]):
                reasons[path] = reason
        if reasons:  # the defaults do not apply to what git tracks
            for name in self.ask_git(root, "ls-files", "-z")[0]:
                reasons.pop(names.get("./" + name, ""), None)
        if not self.heeds_gitignore(root):
            return reasons
        question = ("check-ignore", "-z", "-v", "--stdin")
        answer, _ = self.ask_git(
            root, *question, stdin=join_names(list(names)), allow=1
        )
        fields = iter(answer)
        records = zip(fields, fields, fields, fields, strict=True)
        for source, line, pattern, name in records:
            if not pattern.startswith("!"):
                reasons[names[name]] = f"git ignores it ({source}:{line}: {pattern})"
        return reasons

    # Where git cannot be asked.

    def _outside(self, paths: list[str]) -> dict[str, str]:
        reasons = {}
        folders = {}
        for path in paths:
            folder = os.path.dirname(path)
            if folder not in folders:
                reason, outer = self.approach(folder)
                folders[folder] = reason, (
                    [] if reason else self.gitignores(outer, folder)
                )
            reason, gitignores = folders[folder]
            if reason := reason or by_gitignore(path, gitignores):
                reasons[path] = reason
        return reasons

    def approach(self, folder: str) -> "tuple[str | None, list[Gitignore]]":
        """Walk down to a folder from its project's root: is it skipped on the way?"""
        current = self.lookup.readable(self.lookup.here).root or self.lookup.here
        if not is_within(folder, current):
            current = self.lookup.readable(folder).root or folder
        names = [] if folder == current else relative(folder, current).split("/")
        reason = self.by_default_below(current, names)
        gitignores: list[Gitignore] = []
        for name in names:
            if not reason:
                gitignores = self.gitignores(gitignores, current)
                current = os.path.join(current, name)
                reason = by_gitignore(current + "/", gitignores)
        return reason, gitignores

    def gitignores(
        self, outer: "list[Gitignore]", folder: str, names: Container[str] | None = None
    ) -> "list[Gitignore]":
        """Those in force in a folder that holds `names`."""
        path = os.path.join(folder, ".gitignore")
        is_listed = names is None or ".gitignore" in names
        if (
            not is_listed
            or not os.path.isfile(path)
            or not self.heeds_gitignore(folder)
        ):
            return outer
        from neaten.settings.gitignore import read_gitignore

        return [read_gitignore(path), *outer]


def by_gitignore(path: str, gitignores: "list[Gitignore]") -> str | None:
    """The deepest file that has an opinion decides. A folder's path ends in a slash."""
    for gitignore in gitignores:
        verdict = gitignore.ignores(path)
        if verdict is not None:
            return f"it matches {path_from(gitignore.path)}" if verdict else None
    return None
