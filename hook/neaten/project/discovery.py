"""From the paths on the command line to the files to process."""

import os
from collections.abc import Sequence

from neaten.project.ignoring import Ignorer
from neaten.project.kinds import NOT_PYTHON, is_python, kind_by_suffix
from neaten.project.naming import Named
from neaten.settings.documents import is_named_pyproject
from neaten.settings.folders import Barred, Folder, Rules
from neaten.settings.keys import UsageError
from neaten.settings.layers import EVERY_JOB, LINT
from neaten.settings.model import Settings

# The name to show, the absolute path, the settings, and the status if the file exists.
Found = tuple[str, str, Settings, os.stat_result | None]
Verdict = Settings | str  # or the reason why the file is skipped
NO_JOB = "its config turns formatting off, and lint is not on"


class Discovery:
    """A file gets one verdict, whether it was walked to, named, staged or piped in."""

    def __init__(self, ignorer: Ignorer) -> None:
        self.ignorer = ignorer
        self.lookup = ignorer.lookup
        self.files: dict[str, Found] = {}  # by path
        self.skipped_named: dict[str, str] = {}  # from the name to the reason
        self.skipped_on_walk: dict[str, str] = {}
        self.unreadable: dict[str, str] = {}

    def add(self, paths: list[Named]) -> None:
        for named in paths:
            if not named.status:
                check_exists(named)
        verdicts = self.judge([named for named in paths if not named.is_folder()])
        for named, verdict in verdicts:
            if isinstance(verdict, str):
                self.skipped_named[named.name] = verdict
            else:
                found = named.name, named.target, verdict, named.status
                self.files.setdefault(named.target, found)
        for named in filter(Named.is_folder, paths):
            from neaten.project.walking import Walk

            if reason := self._ignored_links([named]).get(named.spelled):
                self.skipped_named[named.name] = reason
            else:
                Walk(self, named).run()

    def judge(
        self, files: list[Named], is_piped: bool = False
    ) -> list[tuple[Named, Verdict]]:
        """What skips a file under either path, as named or resolved, skips it."""
        reasons = self.ignorer.ignored([named.target for named in files])
        reasons |= self._ignored_links(files)
        return [
            (
                named,
                reasons.get(named.target)
                or reasons.get(named.spelled)
                or self.judge_by_config(
                    named.target, (named.spelled, named.path), is_piped
                ),
            )
            for named in files
        ]

    def _ignored_links(self, paths: list[Named]) -> dict[str, str]:
        """Git knows nothing beyond a link, so it is asked about the link."""
        links = {
            named.spelled: _first_link(named.spelled)
            for named in paths
            if named.spelled != named.target
        }
        reasons = self.ignorer.ignored(list(links.values()))
        return {path: reasons[link] for path, link in links.items() if link in reasons}

    def judge_by_config(
        self, path: str, aliases: Sequence[str] = (), is_piped: bool = False
    ) -> Verdict:
        """For a file that was asked for by name."""
        barred = self.barred_as([alias for alias in aliases if alias != path])
        kind = kind_by_suffix(path)
        # A file that is none of ours gives no cause to fail on the config beside it.
        look = self.lookup.folder if kind and not barred.jobs else self.lookup.readable
        folder = look(os.path.dirname(path))
        # A link named `tool.py` speaks for its target, as an editor for its buffer.
        is_trusted = is_piped or any(map(kind_by_suffix, aliases))
        verdict = self.verdict(path, folder, EVERY_JOB, barred, is_trusted)
        if isinstance(verdict, str):
            return verdict
        if kind in ("markdown", "rst") and not verdict.docs:
            return "docs are not searched" if verdict.searches else "docs need --docs"
        self.lookup.folder(os.path.dirname(path))  # now its config must be sound
        return verdict

    def barred_as(self, aliases: Sequence[str]) -> Barred:
        """What a file is excluded from under its other paths."""
        barred = Barred()
        for alias in aliases:
            jobs, reason = self.lookup.readable(os.path.dirname(alias)).barring(alias)
            if jobs:
                barred = Barred(barred.jobs | jobs, reason)
        return barred

    def verdict(
        self,
        path: str,
        folder: Folder,
        wanted: int,
        also_barred: Barred | None = None,
        is_trusted: bool = False,
    ) -> Verdict:
        """`wanted` are the jobs that take this kind of file."""
        barred, reason = folder.barring(path)
        if also_barred and also_barred.jobs:
            barred, reason = barred | also_barred.jobs, also_barred.reason
        jobs = wanted & folder.rules.jobs & ~barred
        if not jobs:
            return reason or NO_JOB
        if is_named_pyproject(path):
            if jobs & LINT and folder.rules.lints_pyproject(path):
                return folder.rules.settings(path, LINT)
            return reason or "it is only linted, by RUF200, which is not on"
        settings = folder.rules.settings(path, jobs)
        if path.endswith(".py") or kind_by_suffix(path) or settings.kind:
            return settings
        is_asked_for = self.lookup.no_ignore or _is_included(path, folder.rules)
        return settings if is_asked_for or is_python(path, is_trusted) else NOT_PYTHON


def _is_included(path: str, rules: Rules) -> bool:
    """By its name, as `*.star` would have it; `src/**` would take any file at all."""
    return bool(rules.wanted(path)) and not rules.wanted(path[:-1] + "\0")


def check_exists(named: Named) -> None:
    """A link that leads nowhere, or a folder that is closed, fails when it is read."""
    try:
        os.lstat(named.path)
    except (FileNotFoundError, NotADirectoryError):
        raise UsageError(f"{named.name}: there is no such file or folder") from None
    except OSError:
        pass


def _first_link(path: str) -> str:
    while (folder := os.path.dirname(path)) != path and os.path.realpath(
        folder
    ) != folder:
        path = folder
    return path
