"""From the paths on the command line to the files to process."""

import os
import stat

from neaten.project.config import Config
from neaten.project.git import GitError, git, relative, repository_root, split_names
from neaten.project.ignoring import SUFFIXES, Ignorer, base_of, is_wanted
from neaten.project.keys import UsageError

PROJECT_MARKERS = frozenset([".git", ".hg", "pyproject.toml"])

# The name to show, the absolute path, the settings, and the status unless it is missing.
Found = tuple[str, str, Config, os.stat_result | None]


def located(path: str) -> str:
    """Absolute, through linked folders. A link in the last place stays a link."""
    folder, name = os.path.split(os.path.abspath(path))
    return os.path.join(os.path.realpath(folder), name)


class Discovery:
    """A walk follows no link: what one leads to inside the project is met anyway."""

    def __init__(self, ignorer: Ignorer) -> None:
        self.ignorer = ignorer
        self.configs = ignorer.configs
        self.files: dict[str, Found] = {}  # by path
        self.skipped_named: dict[str, str] = {}  # from the name to the reason
        self.skipped_on_walk: dict[str, str] = {}
        self.unreadable: dict[str, str] = {}
        self.top = self.prefix = ""  # the folder being walked, and its name

    def add(self, paths: list[str]) -> None:
        named = {}
        for given in paths:
            if os.path.isdir(given):
                self._walk(os.path.realpath(given), os.path.normpath(given))
            elif os.path.lexists(given):
                named[located(given)] = os.path.normpath(given)
            else:
                raise UsageError(f"{given}: there is no such file or folder")
        reasons = self.ignorer.named(list(named))
        for path, name in named.items():
            if path in reasons:
                self.skipped_named[name] = reasons[path]
                continue
            if os.path.islink(path) and os.path.isfile(path):
                path = os.path.realpath(path)
            status = os.stat(path) if os.path.exists(path) else None
            self.files.setdefault(
                path, (name, path, self.configs.for_file(path), status)
            )

    def _name_of(self, path: str) -> str:
        return self.prefix + path[len(self.top) :]

    def _walk(self, top: str, given: str) -> None:
        self.top = os.path.join(top, "")
        self.prefix = "" if given == "." else os.path.join(given, "")
        root = repository_root(top)
        if not root or not self._ask_git(root, top):
            self._read_folders(top)

    def _ask_git(self, root: str, folder: str) -> bool:
        """Submodules and nested repositories are other projects, and are not listed."""
        standard = [] if self.ignorer.lifts else ["--exclude-standard"]
        pathspec = f":(literal){relative(folder, root)}" if folder != root else "."
        try:
            listing = git(
                root,
                "ls-files",
                "-z",
                "-t",
                "--cached",
                "--others",
                *standard,
                "--",
                pathspec,
            )
        except GitError:
            return False
        entries = split_names(listing)
        prefix = os.path.join(root, "")
        homes = [
            os.path.dirname(os.path.normpath(prefix + entry[2:]))
            for entry in entries
            if entry.endswith("pyproject.toml")
        ]
        if not any(
            "include" in self.configs.for_folder(home).patterns
            for home in [folder, *homes]
        ):
            entries = [entry for entry in entries if entry.endswith(SUFFIXES)]
        for entry in entries:
            path = prefix + entry[2:].replace("/", os.sep)
            config = self.configs.for_file(path)
            if is_wanted(path, config, root):
                reason = self.ignorer.by_config(path, config, root)
                if not reason and entry[0] == "?":
                    reason = self.ignorer.by_default(entry[2:].split("/")[:-1], config)
                self._take(path, config, reason)
        return True

    def _read_folders(self, top: str) -> None:
        ignorer = self.ignorer
        base = base_of(top)
        reason, gitignores = ignorer.approach(top, base)
        if reason:
            self.skipped_on_walk[self.prefix] = reason
            return
        waiting = [(top, self.configs.for_folder(top), gitignores)]
        while waiting:
            folder, config, gitignores = waiting.pop()
            try:
                entries = {entry.name: entry for entry in os.scandir(folder)}
            except OSError as error:
                self.unreadable[self._name_of(folder) or "."] = error.strerror or str(
                    error
                )
                continue
            if ".git" in entries and folder != top and self._ask_git(folder, folder):
                continue
            if PROJECT_MARKERS.isdisjoint(entries):
                self.configs.by_folder[folder] = config
            else:
                config = self.configs.for_folder(folder)
            gitignores = ignorer.gitignores(gitignores, folder, entries)
            takes_any_name = "include" in config.patterns
            for name, entry in entries.items():
                if entry.is_dir(follow_symlinks=False):
                    path = entry.path
                    if reason := ignorer.by_default(
                        [name], config
                    ) or ignorer.by_gitignore(path, gitignores, True):
                        self.skipped_on_walk[self._name_of(path)] = reason
                    elif name != ".git":
                        waiting.append((path, config, gitignores))
                elif (takes_any_name or name.endswith(SUFFIXES)) and is_wanted(
                    path := entry.path, config, base
                ):
                    self._take(
                        path,
                        config,
                        ignorer.by_config(path, config, base)
                        or ignorer.by_gitignore(path, gitignores, False),
                    )

    def _take(self, path: str, config: Config, reason: str | None) -> None:
        name = self._name_of(path)
        if reason:
            self.skipped_on_walk[name] = reason
            return
        try:
            status = os.lstat(path)
        except (FileNotFoundError, NotADirectoryError):
            return  # tracked, but deleted or outside a sparse checkout
        except OSError as error:
            self.unreadable[name] = error.strerror or str(error)
            return
        if stat.S_ISREG(status.st_mode):
            self.files[path] = name, path, config, status
