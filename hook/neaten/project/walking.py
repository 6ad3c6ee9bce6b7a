"""Walking a folder. It follows no link: a target in the project is met anyway."""

import os
import stat
from errno import EACCES
from functools import cached_property

from neaten.git.repository import GitError, GitMissingError, relative, repository_root
from neaten.project.discovery import Discovery
from neaten.project.ignoring import NO_GIT, by_gitignore
from neaten.project.naming import Named, is_case_blind, is_link
from neaten.settings.documents import PYPROJECT
from neaten.settings.folders import PYTHON_SUFFIXES, SUFFIXES, Barred, Folder
from neaten.settings.layers import EVERY_JOB
from neaten.settings.lookup import CONFIG_FILES

# Each name comes behind a tag and a space. The tag of an untracked file is `?`.
LIST_FILES = ("ls-files", "-z", "-t", "--cached", "--others")
# A config counts even if git ignores it, as it does for a named file.
NOT_IGNORED = ("--exclude-standard", *(f"--exclude=!{name}" for name in CONFIG_FILES))
LIST_IGNORED = ("ls-files", "-z", "--cached", "--ignored", "--exclude-standard")


class Walk:
    def __init__(self, found: Discovery, named: Named) -> None:
        self.found = found
        self.ignorer = found.ignorer
        self.lookup = found.lookup
        self.top = named.target
        self.start = len(
            os.path.join(named.target, "")
        )  # of a path's part below the top
        self.name = named.name
        self.prefix = "" if named.name == "." else os.path.join(named.name, "")
        self.aliases = {named.spelled, named.path} - {named.target}

    def run(self) -> None:
        root = repository_root(self.top)
        if not root or not self._ask_git(root, self.top):
            self._read_folders()

    def name_of(self, path: str) -> str:
        return self.prefix + path[self.start :] if path != self.top else self.name

    def take(self, path: str, folder: Folder, wanted: int) -> None:
        below = path[self.start :]
        barred = None
        if self.aliases:
            aliases = [os.path.join(alias, below) for alias in self.aliases]
            barred = self.found.barred_as(aliases)
        verdict = self.found.verdict(path, folder, wanted, barred)
        name = self.prefix + below
        if isinstance(verdict, str):
            self.found.skipped_on_walk[name] = verdict
            return
        try:
            status = os.lstat(path)
        except (FileNotFoundError, NotADirectoryError):
            return  # tracked, but deleted or outside a sparse checkout
        except OSError as error:
            self.cannot_read(path, error)
            return
        if stat.S_ISREG(status.st_mode):
            self.found.files[path] = name, path, verdict, status

    def cannot_read(self, path: str, error: OSError) -> None:
        self.found.unreadable[self.name_of(path)] = error.strerror or str(error)

    def _ask_git(self, root: str, top: str) -> bool:
        """False if we must look for ourselves. Git's other failures are errors."""
        try:
            GitWalk(self, root, top).run()
        except GitMissingError:
            self.ignorer.notes.append(NO_GIT)
            return False
        except GitError:
            if self.lookup.no_ignore:
                return False
            raise
        return True

    def _read_folders(self) -> None:
        ignorer = self.ignorer
        reason, gitignores = ignorer.approach(self.top)
        if reason:
            self.found.skipped_named[self.name] = reason
            return
        waiting = [(self.top, gitignores)]
        while waiting:
            path, gitignores = waiting.pop()
            try:
                entries = {entry.name: entry for entry in os.scandir(path)}
            except OSError as error:
                self.cannot_read(path, error)
                continue
            if ".git" in entries and path != self.top:
                if repository_root(self.top) or self._ask_git(path, path):
                    continue
            folder = self.lookup.folder(path, {path: entries}.get)
            rules = folder.rules
            gitignores = ignorer.gitignores(gitignores, path, entries)
            for name, entry in entries.items():
                if entry.is_dir(follow_symlinks=False):
                    child = folder.entered(entry.path)
                    reason = child.barred.reason if child.is_skipped() else None
                    reason = reason or ignorer.by_default(entry.path, folder)
                    if reason := reason or by_gitignore(entry.path + "/", gitignores):
                        self.found.skipped_on_walk[self.name_of(entry.path)] = reason
                    elif name != ".git" and not _is_junction(entry):
                        waiting.append((entry.path, gitignores))
                elif (
                    rules.takes_any_suffix
                    or name.endswith(SUFFIXES)
                    or name == PYPROJECT
                ):
                    if not (wanted := rules.wanted(entry.path)):
                        continue
                    if reason := by_gitignore(entry.path, gitignores):
                        self.found.skipped_on_walk[self.name_of(entry.path)] = reason
                    else:
                        self.take(entry.path, folder, wanted)


def _is_junction(entry: os.DirEntry[str]) -> bool:
    return os.name == "nt" and is_link(entry.stat(follow_symlinks=False))


class GitWalk:
    """Submodules and nested repositories are other projects, and are not listed."""

    def __init__(self, walk: Walk, root: str, top: str) -> None:
        self.walk = walk
        self.ignorer = walk.ignorer
        self.lookup = walk.lookup
        self.root = root
        self.top = top
        self.pathspec: tuple[str, ...] = ()
        self.start = len("? ")  # of the part of an entry that is below the top
        if top != root:
            # The index may have the folder in another case than the disk has.
            magic = "literal,icase" if is_case_blind(top) else "literal"
            self.pathspec = ("--", f":({magic}){relative(top, root)}")
            self.start += len(relative(top, root) + "/")
        self.heeds_gitignore = self.ignorer.heeds_gitignore(top)
        self.configs: dict[str, list[str]] = {}  # their names, by folder
        self.is_linked = {top: False}

    def run(self) -> None:
        ignoring = NOT_IGNORED if self.heeds_gitignore else ()
        question = (*LIST_FILES, *ignoring, *self.pathspec)
        # Ruff's files take a second question, which is asked beside the first.
        is_ruffs = self.lookup.readable(self.top).rules.ruff_jobs
        meanwhile = (lambda: self.tracked_but_ignored) if is_ruffs else None
        entries, closed = self.ignorer.ask_git(
            self.root, *question, meanwhile=meanwhile
        )
        for path in closed:
            self._note_closed(path)
        if not entries and self.pathspec:
            if reason := self.ignorer.ignored([self.top]).get(self.top):
                self.walk.found.skipped_named[self.walk.name] = reason
        prefix = os.path.join(self.top, "")
        folders: dict[str, Folder | None] = {}  # by the entry, less the file's name
        for entry in self._candidates(entries):
            path = prefix + entry[self.start :].replace("/", os.sep)
            key = entry[: entry.rfind("/") + 1]
            if key not in folders:
                folders[key] = self._folder(os.path.dirname(path), key.startswith("?"))
            folder = folders[key]
            if folder and (wanted := folder.rules.wanted(path)):
                ruff_jobs = folder.rules.ruff_jobs
                if ruff_jobs and entry[2:] in self.tracked_but_ignored:
                    reason = "Ruff skips what .gitignore matches, even if tracked"
                    folder = folder._replace(
                        barred=Barred(folder.barred.jobs | ruff_jobs, reason)
                    )
                self.walk.take(path, folder, wanted)

    def _candidates(self, entries: list[str]) -> list[str]:
        """Notes where the configs are. Unless one has an `include`, suffixes decide."""
        python = [entry for entry in entries if entry.endswith(PYTHON_SUFFIXES)]
        rest = [entry for entry in entries if not entry.endswith(PYTHON_SUFFIXES)]
        homes = [self.top]
        pyprojects = {}  # their entries, by path
        for entry in rest:
            if entry.endswith(CONFIG_FILES):
                path = os.path.normpath(os.path.join(self.top, entry[self.start :]))
                folder, name = os.path.split(path)
                self.configs.setdefault(folder, []).append(name)
                if entry[0] != "?" or not self._by_default(folder):
                    homes.append(folder)
                    if name == PYPROJECT:
                        pyprojects[path] = entry
        rest = [entry for entry in rest if not entry.endswith(PYPROJECT)]
        rules = (self.lookup.readable(home, self._listing).rules for home in homes)
        if not any(each.takes_any_suffix for each in rules):
            rest = [entry for entry in rest if entry.endswith(SUFFIXES)]
        return python + rest + self._to_lint(pyprojects)

    def _to_lint(self, pyprojects: dict[str, str]) -> list[str]:
        """As configs, they were listed even if git ignores them."""
        return [
            entry
            for path, entry in pyprojects.items()
            if self.lookup.readable(os.path.dirname(path), self._listing).rules.wanted(
                path
            )
            and not (entry[0] == "?" and self.ignorer.ignored([path]))
        ]

    def _listing(self, folder: str) -> list[str] | None:
        return self.configs.get(folder, []) if len(folder) > len(self.top) else None

    def _by_default(self, folder: str) -> str | None:
        names = relative(folder, self.root).split("/")
        return self.ignorer.by_default_below(self.root, names)

    def _folder(self, path: str, is_untracked: bool) -> Folder | None:
        """None for a tracked folder that has since become a link."""
        if not is_untracked:
            return (
                None
                if self._is_linked(path)
                else self.lookup.folder(path, self._listing)
            )
        if reason := self._by_default(path):
            around = self.lookup.readable(self.top)
            return around._replace(barred=Barred(EVERY_JOB, reason))
        return self.lookup.folder(path, self._listing)

    def _is_linked(self, path: str) -> bool:
        unknown = []
        while path not in self.is_linked:
            unknown.append(path)
            path = os.path.dirname(path)
        is_linked = self.is_linked[path]
        for path in reversed(unknown):
            try:
                is_linked = is_linked or is_link(os.lstat(path))
            except OSError:
                pass  # each of its files will say why
            self.is_linked[path] = is_linked
        return is_linked

    def _note_closed(self, path: str) -> None:
        around = self.lookup.readable(os.path.dirname(path))
        if not self._by_default(path) and not around.entered(path).is_skipped():
            denied = PermissionError(EACCES, os.strerror(EACCES))
            self.walk.cannot_read(max(path, self.top, key=len), denied)

    @cached_property
    def tracked_but_ignored(self) -> set[str]:
        if not self.heeds_gitignore:
            return set()
        return set(self.ignorer.ask_git(self.root, *LIST_IGNORED, *self.pathspec)[0])
