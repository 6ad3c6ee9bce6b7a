"""Turning a request into tasks."""

import os
import sys
from operator import itemgetter

from neaten.git.repository import (
    Meanwhile,
    absolute,
    current_root,
    relative,
    repository_root,
)
from neaten.project.discovery import Discovery, located
from neaten.project.ignoring import Ignorer, is_wanted
from neaten.runner.jobs import Task
from neaten.runner.request import Request
from neaten.settings.config import Configs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from neaten.git.index import Entry, Index


def read_input(request: Request) -> bytes:
    if request.code is not None:
        return os.fsencode(request.code)
    return sys.stdin.buffer.read()


class Selection:
    def __init__(
        self, request: Request, configs: Configs, meanwhile: Meanwhile
    ) -> None:
        self.request = request
        self.configs = configs
        self.ignorer = Ignorer(configs, request.no_ignore, meanwhile)
        self.found = Discovery(self.ignorer)
        self.tasks: list[Task] = []
        self.index: Index | None = None
        self.entries: dict[str, Entry] = {}  # of the index, by path

    def add_input(self, content: bytes) -> None:
        name = self.request.stdin_filename or "-"
        path = located(name)
        if name != "-" and (reason := self.ignorer.named([path]).get(path)):
            self.found.skipped_named[name] = reason
        else:
            config = self.configs.for_file(path)
            self.tasks.append(Task(path, name, config, len(content), content))

    def add_files(self, paths: list[str]) -> None:
        self.found.add(paths)
        files = sorted(self.found.files.values(), key=itemgetter(0))
        self.tasks += [
            Task(path, name, config, status.st_size if status else 0)
            for name, path, config, status in files
        ]

    def add_changed(self) -> None:
        """A named submodule is measured against its own history."""
        root = current_root()
        self.add_files(self.request.paths or [os.path.relpath(root)])
        by_root: dict[str, list[Task]] = {} if self.tasks else {root: []}
        for task in self.tasks:
            if home := repository_root(os.path.dirname(task.path)):
                by_root.setdefault(home, []).append(task)
            else:
                self.found.skipped_named[task.name] = "it is in no git repository"
        self.tasks = [task for pair in by_root.items() for task in self._changed(*pair)]
        if not self.request.paths:
            self.tasks = [
                task._replace(name=os.path.relpath(task.path)) for task in self.tasks
            ]

    def _changed(self, root: str, tasks: list[Task]) -> list[Task]:
        from neaten.git.changes import base_commit, changed_files

        base = base_commit(root, self.request.since)
        changed, new = changed_files(root, base)
        named = {relative(task.path, root): task for task in tasks}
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

        root = current_root()
        index = self.index = Index(root, self.ignorer.meanwhile)
        within = [located(path) for path in self.request.paths]
        prefixes = tuple(os.path.join(top, "") for top in within)
        for entry in index.files():
            path = absolute(entry.name, root)
            config = self.configs.for_file(path)
            if prefixes and not (path + os.sep).startswith(prefixes):
                continue
            if path not in within and not is_wanted(path, config, root):
                continue
            name = os.path.relpath(path)
            if reason := self.ignorer.by_config(path, config, root):
                self.found.skipped_on_walk[name] = reason
                continue
            self.entries[path] = entry
            self.tasks.append(Task(path, name, config))
        if not in_work_tree:
            self._read_staged(index)
        if self.request.changed_lines:
            named = {self.entries[task.path].name: task for task in self.tasks}
            self.tasks = list(_keep_to_lines(root, named, None).values())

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
            if task.config.options.line_ending == "crlf"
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
    from neaten.git.changed_lines import touched_lines
    from neaten.sources.files import read_file

    def content_of(name: str) -> bytes:
        task = tasks[name]
        return read_file(task.path) if task.content is None else task.content

    lines = touched_lines(root, base, list(tasks), content_of)
    return {
        name: task._replace(changed_lines=lines[name])
        for name, task in tasks.items()
        if lines.get(name)
    }


def _holds(path: str, content: bytes) -> bool:
    try:
        if os.stat(path).st_size != len(content) or not os.path.isfile(path):
            return False
        with open(path, "rb") as file:
            return file.read() == content
    except OSError:
        return False
