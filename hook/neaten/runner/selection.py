"""Turning a request into tasks."""

import os
import sys
from operator import itemgetter

from neaten.git.repository import (
    Meanwhile,
    absolute,
    current_root,
    git,
    relative,
    repository_root,
    split_names,
)
from neaten.paths import is_within, path_from
from neaten.project.discovery import Discovery, check_exists
from neaten.project.ignoring import Ignorer
from neaten.project.naming import Locator, Named, is_case_blind
from neaten.runner.jobs import Task
from neaten.runner.request import Request
from neaten.settings.keys import UsageError
from neaten.settings.lookup import Lookup
from neaten.settings.model import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from neaten.git.index import Entry, Index


def read_input(request: Request) -> bytes:
    if request.code is not None:
        return os.fsencode(request.code)
    return sys.stdin.buffer.read()


class Selection:
    def __init__(
        self, request: Request, named: list[Named], lookup: Lookup, meanwhile: Meanwhile
    ) -> None:
        self.request = request
        self.named = named
        self.lookup = lookup
        self.ignorer = Ignorer(lookup, meanwhile)
        self.found = Discovery(self.ignorer)
        self.tasks: list[Task] = []
        self.index: Index | None = None
        self.entries: dict[str, Entry] = {}  # of the index, by path
        self.unchanged = 0  # the files that were left out because git sees no change

    def add_input(self, content: bytes) -> None:
        named = self.named[0]
        name = self.request.stdin_filename or "-"
        if name == "-":
            verdict: Settings | str = self.lookup.settings(named.path)
        else:
            [(_, verdict)] = self.found.judge([named], is_piped=True)
        if isinstance(verdict, str):
            self.found.skipped_named[name] = verdict
        else:
            self.tasks.append(Task(named.path, name, verdict, len(content), content))

    def add_files(self, default: str) -> None:
        """Those that were named, or else those in the `default` folder."""
        self.found.add(self.named or [Locator().locate(default)])
        files = sorted(self.found.files.values(), key=itemgetter(0))
        self.tasks += [
            (
                Task(path, name, settings, status.st_size, mode=status.st_mode)
                if status
                else Task(path, name, settings)
            )
            for name, path, settings, status in files
        ]

    def add_changed(self) -> None:
        """A named submodule is measured against its own history."""
        root = current_root()
        self.add_files(path_from(root))
        by_root: dict[str, list[Task]] = {} if self.tasks else {root: []}
        for task in self.tasks:
            if home := repository_root(os.path.dirname(task.path)):
                by_root.setdefault(home, []).append(task)
            else:
                self.found.skipped_named[task.name] = "it is in no git repository"
        self.tasks = [task for pair in by_root.items() for task in self._changed(*pair)]
        self.unchanged = sum(map(len, by_root.values())) - len(self.tasks)
        if not self.request.paths:
            self.tasks = [
                task._replace(name=path_from(task.path)) for task in self.tasks
            ]

    def _changed(self, root: str, tasks: list[Task]) -> list[Task]:
        from neaten.git.changes import base_commit, changed_files

        base = base_commit(root, self.request.since)
        changed, new = changed_files(root, base)
        named = {relative(task.path, root): task for task in tasks}
        if is_case_blind(os.path.join(root, ".git")):  # the index may have another case
            listed = {name.casefold(): name for name in changed}
            named = {
                listed.get(name.casefold(), name): task for name, task in named.items()
            }
        changed -= new
        modified = {name: task for name, task in named.items() if name in changed}
        if base and self.request.changed_lines:
            modified = _keep_to_lines(root, modified, base)
        return [
            modified.get(name, task)
            for name, task in named.items()
            if name in new or name in modified
        ]

    def add_staged(self, in_work_tree: bool) -> None:
        """With `in_work_tree`, the index names the files but is not read."""
        from neaten.git.index import Index
        from neaten.runner.framework import Framework

        root = current_root()
        index = self.index = Index(root, self.ignorer.meanwhile)
        fold = str.casefold if is_case_blind(os.path.join(root, ".git")) else str
        files = {fold(named.target): named for named in self.named}
        self._check_staged_paths(root)
        prefixes = tuple(os.path.join(path, "") for path in files)
        framework = Framework(root, self.request, self.lookup)
        for entry in index.files():
            path = absolute(entry.name, root)
            if prefixes and not fold(path + os.sep).startswith(prefixes):
                continue
            if named := files.get(fold(path)):
                verdict = self.found.judge_by_config(path, (named.spelled, named.path))
                skipped = self.found.skipped_named
            elif walks_verdict := self.walks_verdict(path):
                verdict = walks_verdict
                skipped = self.found.skipped_on_walk
            else:
                continue
            verdict = framework.verdict(path, entry.mode == "100755", verdict)
            if isinstance(verdict, str):
                skipped[path_from(path)] = verdict
            else:
                self.entries[path] = entry
                mode = int(entry.mode, 8)
                self.tasks.append(Task(path, path_from(path), verdict, mode=mode))
        if not in_work_tree:
            self._read_staged(index)
        partly = {
            self.entries[task.path].name: task
            for task in self.tasks
            if self.request.changed_lines or task.path in framework.kept_to_lines
        }
        if partly:
            whole = [t for t in self.tasks if self.entries[t.path].name not in partly]
            self.tasks = whole + list(_keep_to_lines(root, partly, None).values())

    def walks_verdict(self, path: str) -> Settings | str | None:
        """None for a kind of file that a walk does not take."""
        folder = os.path.dirname(path)
        if wanted := self.lookup.readable(folder).rules.wanted(path):
            return self.found.verdict(path, self.lookup.folder(folder), wanted)
        return None

    def _check_staged_paths(self, root: str) -> None:
        """A path that can hold nothing staged is a mistake, not an empty selection."""
        known: list[str] = []
        if not all(named.status for named in self.named):
            staged = git(root, "diff", "--cached", "--name-only", "--no-renames", "-z")
            known = [absolute(name, root) for name in split_names(staged)]
        for named in self.named:
            if not named.status and not any(is_within(x, named.path) for x in known):
                check_exists(named)
            if is_within(root, named.target):
                continue
            if not is_within(named.path, root):
                raise UsageError(f"{named.name} is outside this repository")
            if repository_root(named.folder()) != root:
                self.found.skipped_named[named.name] = "it is in another repository"

    def _read_staged(self, index: "Index") -> None:
        entries = list(self.entries.values())
        blobs = index.blobs.read([entry.blob for entry in entries])
        staged = list(zip(self.tasks, entries, blobs, strict=True))
        # A blob that is the same as its file has been through no filter.
        suspects = [
            entry.name for task, entry, blob in staged if not _holds(task.path, blob)
        ]
        # Git may store LF whatever the file has, so only it can apply this option.
        converted = [
            entry.name
            for task, entry, _ in staged
            if task.settings.options.line_ending == "crlf"
        ]
        unfiltered = index.unfilter(suspects, converted)
        self.tasks = []
        for task, entry, blob in staged:
            content = unfiltered.get(entry.name, blob)
            self.tasks.append(
                task._replace(size=len(content), content=content, is_staged=True)
            )


def _keep_to_lines(
    root: str, tasks: dict[str, Task], base: str | None
) -> dict[str, Task]:
    """With no `base`, the change is what is staged."""
    from neaten.git.changed_lines import old_contents, touched_lines
    from neaten.sources.files import read_file

    def content_of(name: str) -> bytes:
        task = tasks[name]
        return read_file(task.path) if task.content is None else task.content

    lines = touched_lines(root, base, list(tasks), content_of)
    tasks = {
        name: task._replace(changed_lines=lines[name])
        for name, task in tasks.items()
        if lines.get(name)
    }
    if linted := [name for name, task in tasks.items() if task.settings.lints]:
        for name, content in old_contents(root, base, linted).items():
            tasks[name] = tasks[name]._replace(old_content=content)
    return tasks


def _holds(path: str, content: bytes) -> bool:
    try:
        if os.stat(path).st_size != len(content) or not os.path.isfile(path):
            return False
        with open(path, "rb") as file:
            return file.read() == content
    except OSError:
        return False
