"""Why a file is skipped. The answer is the same however the file was reached."""

import os
from collections.abc import Container

from neaten.git.repository import (
    GitError,
    Meanwhile,
    git,
    join_names,
    relative,
    repository_root,
    split_names,
)
from neaten.settings.config import Config, Configs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from neaten.project.patterns import Gitignore

DOC_SUFFIXES = (".md", ".markdown", ".rst")
SUFFIXES = (".py", ".pyi", ".ipynb", *DOC_SUFFIXES)  # unless `include` names others
EXCLUDES = ("force-exclude", "exclude", "extend-exclude")
DEFAULT_FOLDERS = frozenset("""
    .direnv .eggs .git .hg .ipynb_checkpoints .mypy_cache .nox .pytest_cache .ruff_cache
    .svn .tox .venv .vscode __pypackages__ _build buck-out build dist venv
    """.split())


class Ignorer:
    """Wherever a method takes `base`, that is the root for a file in no project."""

    def __init__(
        self, configs: Configs, no_ignore: bool, meanwhile: Meanwhile = None
    ) -> None:
        self.meanwhile = meanwhile
        self.configs = configs
        self.no_ignore = no_ignore  # it leaves only force-exclude

    def by_config(self, path: str, config: Config, base: str) -> str | None:
        if not config.excludes:
            return None
        name = relative(path, config.root or base)
        # A pattern may end at any folder on the way.
        lineage = [f"/{name[: at + 1]}" for at, char in enumerate(name) if char == "/"]
        lineage.append(f"/{name}")
        for key in ("force-exclude",) if self.no_ignore else EXCLUDES:
            pattern = config.patterns.get(key)
            if pattern is None:
                continue
            if any(match and match[0] for match in map(pattern.search, lineage)):
                return f"it matches {key}"
        if "ignore-paths" in config.values and not self.no_ignore:
            from neaten.project.patterns import own_patterns

            if own_patterns(tuple(config.values["ignore-paths"])).match_file(name):
                return "it matches ignore-paths"
        return None

    def by_default(self, folders: list[str], config: Config) -> str | None:
        """For a file that git does not track, below folders of these names."""
        is_overridden = self.no_ignore or "exclude" in config.patterns
        if is_overridden or DEFAULT_FOLDERS.isdisjoint(folders):
            return None
        return f"{min(DEFAULT_FOLDERS.intersection(folders))}/ is skipped by default"

    def gitignores(
        self, outer: "list[Gitignore]", folder: str, names: Container[str]
    ) -> "list[Gitignore]":
        """Those in force in a folder that holds `names`, where git cannot be asked."""
        if ".gitignore" not in names or self.no_ignore:
            return outer
        from neaten.project.patterns import Gitignore

        return [Gitignore(folder), *outer]

    def by_gitignore(
        self, path: str, gitignores: "list[Gitignore]", is_folder: bool
    ) -> str | None:
        """The deepest file that has an opinion decides."""
        for gitignore in gitignores:
            verdict = gitignore.ignores(path, is_folder)
            if verdict is not None:
                return f"it matches {gitignore.path}" if verdict else None
        return None

    def approach(self, folder: str, base: str) -> "tuple[str | None, list[Gitignore]]":
        """Walk down to a folder outside any repository: is it skipped on the way?"""
        config = self.configs.for_folder(folder)
        current = config.root or base
        names = [] if folder == current else relative(folder, current).split("/")
        reason = self.by_default(names, config)
        gitignores: list[Gitignore] = []
        for name in names:
            gitignores = self.gitignores(gitignores, current, _gitignore_in(current))
            current = os.path.join(current, name)
            reason = reason or self.by_gitignore(current, gitignores, True)
        return reason, gitignores

    def named(self, paths: list[str]) -> dict[str, str]:
        """The reason for each of these absolute paths that is skipped."""
        reasons = {}
        by_root: dict[str | None, list[str]] = {}
        for path in paths:
            config = self.configs.for_file(path)
            if path.endswith(DOC_SUFFIXES) and not config.values.get("docs"):
                reasons[path] = "docs need --docs"
            elif reason := self.by_config(path, config, base_of(os.path.dirname(path))):
                reasons[path] = reason
            elif not self.no_ignore:
                root = repository_root(os.path.dirname(path))
                by_root.setdefault(root, []).append(path)
        for root, members in by_root.items():
            try:
                if root:
                    reasons |= self._in_repository(root, members)
                else:
                    reasons |= self._outside(members)
            except GitError:
                reasons |= self._outside(members)
        return reasons

    def _in_repository(self, root: str, paths: list[str]) -> dict[str, str]:
        # Behind `./`, a name that starts with a colon is no pathspec magic.
        names = {"./" + relative(path, root): path for path in paths}
        reasons = {}
        for name, path in names.items():
            folders = name.split("/")[:-1]
            if reason := self.by_default(folders, self.configs.for_file(path)):
                reasons[path] = reason
        if reasons:  # the defaults do not apply to what git tracks
            for name in split_names(git(root, "ls-files", "-z")):
                reasons.pop(names.get("./" + name, ""), None)
        question = ("check-ignore", "-z", "-v", "--stdin")
        answer = git(
            root,
            *question,
            stdin=join_names(list(names)),
            allow=1,
            meanwhile=self.meanwhile,
        )
        fields = iter(split_names(answer))
        records = zip(fields, fields, fields, fields, strict=True)
        for source, line, pattern, name in records:
            if not pattern.startswith("!"):
                reasons[names[name]] = f"git ignores it ({source}:{line}: {pattern})"
        return reasons

    def _outside(self, paths: list[str]) -> dict[str, str]:
        reasons = {}
        folders = {}
        for path in paths:
            folder = os.path.dirname(path)
            if folder not in folders:
                reason, outer = self.approach(folder, base_of(folder))
                gitignores = self.gitignores(outer, folder, _gitignore_in(folder))
                folders[folder] = reason, gitignores
            reason, gitignores = folders[folder]
            if reason := reason or self.by_gitignore(path, gitignores, False):
                reasons[path] = reason
        return reasons


def _gitignore_in(folder: str) -> list[str]:
    return [".gitignore"] if os.path.isfile(os.path.join(folder, ".gitignore")) else []


def base_of(folder: str) -> str:
    """Outside a project, the current folder is the root of all that is below it."""
    here = os.getcwd()
    return here if folder.startswith(here + os.sep) else folder


def is_wanted(path: str, config: Config, base: str) -> bool:
    """Is this the kind of file that a walk takes?"""
    include = config.patterns.get("include")
    if include is None and path.endswith((".py", ".pyi")):
        return True
    if path.endswith(DOC_SUFFIXES):
        return bool(config.values.get("docs"))
    if path.endswith(".ipynb"):
        return bool(config.values.get("notebooks"))
    if include is None:
        return False
    return include.search("/" + relative(path, config.root or base)) is not None
