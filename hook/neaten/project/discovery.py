"""From the paths on the command line to the files to process."""

import os
import stat

from neaten.git.repository import GitError, git, relative, repository_root, split_names
from neaten.project.ignoring import SUFFIXES, Ignorer, base_of, is_wanted
from neaten.settings.config import Config
from neaten.settings.keys import UsageError

PROJECT_MARKERS = frozenset([".git", ".hg", "pyproject.toml"])
# Each name comes behind a tag and a space. The tag of an untracked file is `?`.
LIST_FILES = ("ls-files", "-z", "-t", "--cached", "--others")

# The name to show, the absolute path, the settings, and the status if the file exists.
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
        targets = {
            path: os.path.realpath(path)
            for path in named
            if os.path.islink(path) and os.path.isfile(path)
        }
        reasons = self.ignorer.named([*named, *targets.values()])
        for link, name in named.items():
            path = targets.get(link, link)
            if reason := reasons.get(link) or reasons.get(path):
                self.skipped_named[name] = reason
                continue
            status = os.stat(path) if os.path.exists(path) else None
            config = self.configs.for_file(path)
            self.files.setdefault(path, (name, path, config, status))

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
        standard = [] if self.ignorer.no_ignore else ["--exclude-standard"]
        pathspec = f":(literal){relative(folder, root)}" if folder != root else "."
        try:
            entries = split_names(
                git(
                    root,
                    *LIST_FILES,
                    *standard,
                    "--",
                    pathspec,
                    meanwhile=self.ignorer.meanwhile,
                )
            )
        except GitError:
            return False
        prefix = os.path.join(root, "")
        homes = [
            os.path.dirname(os.path.normpath(prefix + entry[2:]))
            for entry in entries
            if entry.endswith("pyproject.toml")
        ]
        configs = map(self.configs.for_folder, [folder, *homes])
        if not any("include" in config.patterns for config in configs):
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
                name = self._name_of(folder) or "."
                self.unreadable[name] = error.strerror or str(error)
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
                    reason = ignorer.by_default([name], config)
                    reason = reason or ignorer.by_gitignore(path, gitignores, True)
                    if reason:
                        self.skipped_on_walk[self._name_of(path)] = reason
                    elif name != ".git":
                        waiting.append((path, config, gitignores))
                elif takes_any_name or name.endswith(SUFFIXES):
                    path = entry.path
                    if is_wanted(path, config, base):
                        reason = ignorer.by_config(path, config, base)
                        reason = reason or ignorer.by_gitignore(path, gitignores, False)
                        self._take(path, config, reason)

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
