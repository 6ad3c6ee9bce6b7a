"""From the paths on the command line to the files to process."""

import os
import stat

from neaten.project.git import GitError, absolute, git, relative, repository_root, split_names
from neaten.project.ignoring import DOC_SUFFIXES, Ignorer, base_of, is_wanted
from neaten.project.keys import UsageError


def located(path: str) -> str:
    """Absolute, through linked folders. A link in the last place stays a link."""
    folder, name = os.path.split(os.path.abspath(path))
    return os.path.join(os.path.realpath(folder), name)


class Discovery:
    def __init__(self, ignorer: Ignorer) -> None:
        self.ignorer = ignorer
        self.files: dict[str, str] = {}  # from the absolute path to the name to show
        self.stats: dict[str, os.stat_result] = {}
        self.skipped_named: dict[str, str] = {}  # from the name to the reason
        self.skipped_on_walk: dict[str, str] = {}
        self.unreadable: dict[str, str] = {}
        self.top = self.prefix = ""  # the folder being walked, and its name

    def add(self, paths: list[str]) -> None:
        named = {}
        for given in paths:
            if os.path.isdir(given):
                self._walk(os.path.realpath(given), given)
            elif os.path.lexists(given):
                named[located(given)] = os.path.normpath(given)
            else:
                raise UsageError(f"{given}: there is no such file or folder")
        reasons = self.reasons(list(named))
        for path, name in named.items():
            if reason := reasons.get(path):
                self.skipped_named[name] = reason
            elif os.path.islink(path):
                self.files.setdefault(os.path.realpath(path), name)
            else:
                self.files[path] = name

    def reasons(self, paths: list[str]) -> dict[str, str]:
        """Why each of these named files is skipped, if it is."""
        reasons = self.ignorer.named(paths)
        for path in paths:
            if path.endswith(DOC_SUFFIXES) and not self.ignorer.configs.for_file(path).values.get("docs"):
                reasons[path] = "docs need --docs"
        return reasons

    def _walk(self, top: str, given: str) -> None:
        """Links are never followed: what they lead to in the project is met anyway."""
        self.top = os.path.join(top, "")
        self.prefix = "" if os.path.normpath(given) == "." else os.path.join(os.path.normpath(given), "")
        base = base_of(os.path.join(top, "x"))
        folders = [top]
        while folders:
            folder = folders.pop()
            root = repository_root(folder)
            if not root or (folder not in (top, root)) or not self._ask_git(root, folder):
                folders += self._read_folder(folder, base)

    def name_of(self, path: str) -> str:
        return self.prefix + path[len(self.top) :]

    def _ask_git(self, root: str, folder: str) -> bool:
        standard = [] if self.ignorer.lifts else ["--exclude-standard"]
        pathspec = f":(literal){relative(folder, root)}" if folder != root else "."
        try:
            listing = git(root, "ls-files", "-z", "-t", "--cached", "--others", *standard, "--", pathspec)
        except GitError:
            return False
        for entry in split_names(listing):
            path = absolute(entry[2:], root)
            if is_wanted(path, self.ignorer.configs.for_file(path), root):
                is_tracked = not entry.startswith("?")
                reason = self.ignorer.by_config(path, root)
                self._take(path, reason or (None if is_tracked else self.ignorer.by_default(path, root)))
        return True

    def _read_folder(self, folder: str, base: str) -> list[str]:
        """Take its files, and return the folders to go on to."""
        ignorer = self.ignorer
        config = ignorer.configs.for_folder(folder)
        try:
            entries = list(os.scandir(folder))
        except OSError as error:
            self.unreadable[self.name_of(folder) or "."] = error.strerror or "cannot be read"
            return []
        folders = []
        is_skipped = ignorer.by_default(folder, base, is_folder=True) if folder != base else None
        for entry in entries:
            path = entry.path
            if not entry.is_dir(follow_symlinks=False):
                if is_wanted(path, config, base):
                    self._take(path, is_skipped or ignorer.by_config(path, base) or ignorer.by_gitignore(path, base))
            elif reason := (
                ignorer.by_default(path, base, is_folder=True)
                or ignorer.by_gitignore(path, base, is_folder=True)
            ):
                self.skipped_on_walk[self.name_of(path)] = reason
            elif entry.name != ".git":
                folders.append(path)
        return folders

    def _take(self, path: str, reason: str | None) -> None:
        if reason:
            self.skipped_on_walk[self.name_of(path)] = reason
            return
        try:
            status = os.lstat(path)
        except (FileNotFoundError, NotADirectoryError):
            return  # tracked, but deleted or outside a sparse checkout
        except OSError as error:
            self.unreadable[self.name_of(path)] = error.strerror or "cannot be read"
            return
        if stat.S_ISREG(status.st_mode):
            self.files[path] = self.name_of(path)
            self.stats[path] = status
