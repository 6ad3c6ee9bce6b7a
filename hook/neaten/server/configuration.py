"""The settings of each open file, read again when a config has changed."""

import os
from collections.abc import Callable
from typing import NamedTuple

from neaten.project.discovery import Discovery
from neaten.project.ignoring import Ignorer
from neaten.project.naming import Locator
from neaten.runner.jobs import Task
from neaten.runner.request import Request
from neaten.settings.keys import UsageError
from neaten.settings.lookup import CONFIG_FILES, Lookup

CONFIGS = (*CONFIG_FILES, ".gitignore")
WATCHED = (*CONFIGS, "*.toml")  # `--config` and Ruff's `extend` can name any file


class Known(NamedTuple):
    task: Task | None
    configs: list[str]  # where its settings came from, or could have
    stamp: list[object]


class Configuration:
    def __init__(self, request: Request, complain: Callable[[str], None]) -> None:
        self.request = request
        self.complain = complain
        self.known: dict[str, Known] = {}

    def task(self, path: str, is_saved: bool) -> Task | None:
        """None for a file that is to be left alone."""
        known = self.known.get(path)
        if known is None or known.stamp != _stamp(known.configs):
            known = self.known[path] = self._read(path, is_saved)
        return known.task

    def forget(self) -> None:
        self.known.clear()

    def _read(self, path: str, is_saved: bool) -> Known:
        request, named = self.request, Locator().locate(path)
        configs = _configs_above(path) + ([request.config] if request.config else [])
        task = None
        try:
            lookup = Lookup(
                request.settings, request.config, request.no_ignore, [named.folder()]
            )
            if is_saved:
                discovery = Discovery(Ignorer(lookup))
                [(_, verdict)] = discovery.judge([named], is_piped=True)
            else:
                verdict = lookup.settings(path)
            task = None if isinstance(verdict, str) else Task(path, path, verdict)
            configs += lookup.extended
        except UsageError as error:
            self.complain(str(error))
        return Known(task, configs, _stamp(configs))


def _configs_above(path: str) -> list[str]:
    paths = []
    while path != (path := os.path.dirname(path)):
        paths += [os.path.join(path, name) for name in CONFIGS]
    return paths


def _stamp(paths: list[str]) -> list[object]:
    stamp: list[object] = []
    for path in paths:
        try:
            status = os.stat(path)
        except OSError:
            continue
        stamp.append((path, status.st_mtime_ns, status.st_size))
    return stamp
