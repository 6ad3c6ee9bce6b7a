"""Turning a request into tasks."""

import os
import sys
from operator import itemgetter

from neaten.project.config import Configs
from neaten.project.discovery import Discovery, located
from neaten.project.git import absolute, current_root, relative
from neaten.project.ignoring import Ignorer, is_wanted
from neaten.runner.jobs import Task
from neaten.runner.request import Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from neaten.project.index import Entry, Index


def read_input(request: Request) -> bytes:
    if request.code is not None:
        return os.fsencode(request.code)
    return sys.stdin.buffer.read()


class Selection:
    def __init__(self, request: Request, configs: Configs) -> None:
        self.request = request
        self.configs = configs
        self.ignorer = Ignorer(configs, request.no_ignore)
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
        from neaten.project.changes import base_commit, changed_files, changed_lines

        root = current_root()
        base = base_commit(root, self.request.since)
        changed, new = changed_files(root, base)
        self.add_files(self.request.paths or [os.path.relpath(root)])
        lines = None
        if base and self.request.changed_lines:
            lines = changed_lines(root, base)
        kept = []
        for task in self.tasks:
            name = relative(task.path, root)
            if name in new or (name in changed and lines is None):
                kept.append(task)
            elif lines and lines.get(name):
                kept.append(task._replace(changed_lines=lines[name]))
        if not self.request.paths:
            kept = [task._replace(name=os.path.relpath(task.path)) for task in kept]
        self.tasks = kept

    def add_staged(self, in_work_tree: bool) -> None:
        """With `in_work_tree`, the index names the files but is not read."""
        from neaten.project.changes import changed_lines
        from neaten.project.index import Index

        root = current_root()
        index = self.index = Index(root)
        lines = changed_lines(root, "--cached") if self.request.changed_lines else None
        within = [located(path) for path in self.request.paths]
        prefixes = tuple(os.path.join(top, "") for top in within)
        for entry in index.files():
            path = absolute(entry.name, root)
            config = self.configs.for_file(path)
            if prefixes and not (path + os.sep).startswith(prefixes):
                continue
            if path not in within and not is_wanted(path, config, root):
                continue
            ranges = None if lines is None else lines.get(entry.name)
            if lines is not None and not ranges:
                continue
            name = os.path.relpath(path)
            if reason := self.ignorer.by_config(path, config, root):
                self.found.skipped_on_walk[name] = reason
                continue
            self.entries[path] = entry
            self.tasks.append(Task(path, name, config, changed_lines=ranges))
        if not in_work_tree:
            self._read_staged(index)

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


def _holds(path: str, content: bytes) -> bool:
    try:
        if os.stat(path).st_size != len(content) or not os.path.isfile(path):
            return False
        with open(path, "rb") as file:
            return file.read() == content
    except OSError:
        return False
