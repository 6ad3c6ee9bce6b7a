"""One run, from the request to the exit status."""

import os
from functools import cached_property, partial
from importlib import import_module
from typing import TYPE_CHECKING

from neaten.codes import BROKEN_IMPORT
from neaten.git.repository import repository_root
from neaten.project.naming import Locator, Named
from neaten.report.progress import Progress
from neaten.runner.jobs import CLEAN, Outcome, Plan, Task, io_failure
from neaten.runner.request import Request
from neaten.runner.selection import Selection
from neaten.runner.spool import Spool
from neaten.settings.keys import UsageError
from neaten.settings.layers import LINT
from neaten.settings.lookup import Lookup
from neaten.settings.merging import running_of
from neaten.settings.model import Settings

if TYPE_CHECKING:
    from neaten.project.cache import Cache
    from neaten.project.first_party import FirstParty

FINE, FOUND, MISUSED, FAILED = 0, 1, 2, 123
WORTH_CACHING = 100_000  # bytes of source


class Run:
    def __init__(self, request: Request) -> None:
        self.request = request
        stdin_name = request.stdin_filename or "-"
        given = [stdin_name if path == "-" else path for path in request.paths]
        if request.code is not None:
            given = [stdin_name]
        self.named = list(map(Locator().locate, given))
        places = set(map(Named.folder, self.named))
        self.lookup = Lookup(
            request.settings, request.config, request.no_ignore, places
        )
        # As in Black, keys such as `check` come from the config above all the paths.
        self.home = _common_folder(places)
        self.running = running_of(self.lookup.readable(self.home).rules.given)
        only_reads = self.running.check or self.running.diff or request.dump
        self.writes = not (only_reads or request.only_finds())
        self.selection = Selection(request, self.named, self.lookup, self._prepare)
        self.settings: list[Settings] = []  # each that some task has
        self.warnings: list[str] = []
        self.outcomes: list[Outcome] = []
        self.spool: Spool | None = None  # if set, it takes the outcomes' entries
        self.is_empty_commit = False

    def select(self, content: bytes | None) -> None:
        """`content` is stdin's, if the request reads it."""
        request = self.request
        files = [path for path in request.paths if path != "-"]
        if (
            "format" in request.settings
            and not self.lookup.readable(self.home).rules.jobs
        ):
            raise UsageError("--no-format leaves nothing to do: add --lint or --fix")
        if "find" in request.settings:  # a bad pattern is an error even with no file
            from neaten.settings.pattern_rules import search_rule

            search_rule(
                tuple(request.settings["find"]), request.settings.get("replace")
            )
        if content is not None:
            if files or request.staged or request.since or request.changed_lines:
                raise UsageError(
                    "stdin cannot be combined with files or with git options"
                )
            self.selection.add_input(content)
        elif request.staged:
            # pre-commit has set unstaged edits aside, and staging could strand them.
            in_work_tree = self.writes and "PRE_COMMIT" in os.environ
            self.selection.add_staged(in_work_tree)
        elif request.since or request.changed_lines:
            self.selection.add_changed()
        elif request.named_only and not files:
            pass
        elif files or not self.writes:
            self.selection.add_files(os.curdir)
        else:
            raise UsageError(
                "name the files to format, such as `neaten .`, or use --staged"
            )
        if request.line_ranges and len(self.selection.tasks) > 1:
            raise UsageError("--line-ranges takes a single file")
        # By identity: hashing a value this large would cost more than finding the file.
        distinct = {id(task.settings): task.settings for task in self.selection.tasks}
        self.settings = list(distinct.values())
        self.warnings += self.selection.ignorer.notes
        self.warnings += [note for settings in self.settings for note in settings.notes]

    def _prepare(self) -> None:
        """Done while git runs. A walk may be all cached, and then needs no engine."""
        is_walk = not self.request.staged and all(map(Named.is_folder, self.named))
        if is_walk and not self.running.no_cache:
            _ = self._cache
        else:
            import_module("neaten.runner.workers")

    @cached_property
    def _cache(self) -> "Cache":
        from neaten.project.cache import Cache, cache_folder

        folder = cache_folder(self.running.cache_dir)
        return Cache(folder, repository_root(self.home) or self.home)

    @cached_property
    def _first_party(self) -> "FirstParty":
        from neaten.project.first_party import FirstParty

        return FirstParty()

    def execute(self, plan: Plan, shows_progress: bool = False) -> None:
        tasks = self.selection.tasks
        own_rules = self.load_rules(self.settings)
        plan = plan._replace(
            writes=self.writes,
            line_ranges=self.request.line_ranges,
            rule_paths=self.request.rules,
        )
        is_one_off = plan.line_ranges or "find" in self.request.settings
        skips_cache = self.running.no_cache or own_rules or is_one_off
        sizes_on_disk = (task.size for task in tasks if task.content is None)
        uses_cache = not skips_cache and sum(sizes_on_disk) > WORTH_CACHING
        if uses_cache and any(settings.lints for settings in self.settings):
            # The check loads each selected rule, which a cached run has no use for.
            question = self._cache.digest(
                repr([self.running.verbose, *map(_mentionable, self.settings)])
            )
            check = partial(self.check_rules, self.settings, [])
            self.warnings += self._cache.remembered(question, check)
        else:
            self.warnings += self.check_rules(self.settings, own_rules)
        if not is_one_off:
            self._find_broken_imports()
        if uses_cache:
            self.outcomes = self._process_with_cache(plan, tasks, shows_progress)
        else:
            self.outcomes = self._process(plan, tasks, shows_progress)
        if self.selection.index and self.writes:
            from neaten.runner.staging import stage

            self.is_empty_commit = stage(plan, self.selection, self.outcomes)
        for name, reason in sorted(self.selection.found.unreadable.items()):
            task = Task(os.path.abspath(name), name, Settings())
            tasks.append(task)
            self.outcomes.append(io_failure(plan, task, reason))

    def _find_broken_imports(self) -> None:
        """A commit that only deletes has no task, yet can break an import."""
        request, in_use = self.request, self.settings
        if request.reads_stdin() or not (
            any(settings.lints and settings.runs(BROKEN_IMPORT) for settings in in_use)
            or (not in_use and self.lookup.readable(self.home).rules.jobs & LINT)
        ):
            return
        is_change = request.staged or request.since or request.changed_lines
        if not is_change and any(each.selects(BROKEN_IMPORT) for each in in_use):
            from neaten.runner.broken_imports import add_all_that_is_broken

            add_all_that_is_broken(self.selection, self.home)
        if is_change or "PRE_COMMIT" in os.environ:
            from neaten.runner.broken_imports import add_what_the_change_breaks

            add_what_the_change_breaks(self.selection)

    def load_rules(self, in_use: list[Settings]) -> list[str]:
        """Users' rules are loaded before any work, so a broken one stops it all."""
        lints = any(settings.lints for settings in in_use)
        if not lints and not self.request.rules:
            return []
        from neaten.lint.loading import RuleLoadError, load_rules

        try:
            return [rule.code for rule in load_rules(self.request.rules, lints)]
        except RuleLoadError as error:
            raise UsageError(str(error)) from None

    def check_rules(self, in_use: list[Settings], own_rules: list[str]) -> list[str]:
        """Returns warnings."""
        if not any(settings.lints for settings in in_use):
            return []
        from neaten.runner.rule_checks import check_rules

        return check_rules(in_use, own_rules, self.running.verbose)

    def _process(
        self, plan: Plan, tasks: list[Task], shows_progress: bool
    ) -> list[Outcome]:
        if not tasks:
            return []
        from neaten.runner.workers import run_tasks

        progress = Progress(len(tasks), shows_progress)
        workers = self.running.workers
        outcomes = run_tasks(plan, tasks, workers, progress.advance, self.spool)
        progress.clear()
        return outcomes

    def _process_with_cache(
        self, plan: Plan, tasks: list[Task], shows_progress: bool
    ) -> list[Outcome]:
        cache = self._cache
        digests = {
            id(settings): cache.digest(settings.cache_key())
            for settings in self.settings
        }
        keys: dict[tuple[int, str], str] = {}  # by settings and folder
        files = self.selection.found.files
        stale: dict[int, str | None] = {}
        for index, task in enumerate(tasks):
            if task.broken_imports:
                stale[index] = None
                continue
            _, path, _, status = files[task.path]
            place = id(task.settings), path.rpartition(os.sep)[0]
            if place not in keys:
                keys[place] = digests[id(task.settings)] + self._surroundings(task)
            stamp = status and cache.stamp(path, status, keys[place])
            if stamp is None or cache.stamps.get(path) != stamp:
                stale[index] = stamp
        outcomes = [CLEAN] * len(tasks)
        fresh = self._process(plan, [tasks[index] for index in stale], shows_progress)
        for (index, stamp), outcome in zip(stale.items(), fresh, strict=True):
            outcomes[index] = outcome
            if stamp and outcome is CLEAN and tasks[index].changed_lines is None:
                cache.note_clean(tasks[index].path, stamp)
        cache.save()
        return outcomes

    def _surroundings(self, task: Task) -> str:
        """What the rules learn from the project about any file of a task's folder."""
        settings, facts = task.settings, ""
        if settings.lints:
            facts += self._first_party.package(settings.lint, task.path)
        if order := settings.import_order():
            facts += f" {self._first_party.stamp(order, task.path)}"
        return facts

    def status(self) -> int:
        outcomes = [outcome for outcome in self.outcomes if outcome is not CLEAN]
        if any(outcome.has_failed for outcome in outcomes):
            return FAILED
        is_check = self.running.check
        found = any(
            outcome.unfixed or (is_check and outcome.is_changed) for outcome in outcomes
        )
        return FOUND if found or self.is_empty_commit else FINE


def _mentionable(settings: Settings) -> object:
    """All that a warning about the rules can mention."""
    return settings.cache_key(), settings.given, settings.unhonoured, settings.unknown


def _common_folder(folders: set[str]) -> str:
    try:
        return os.path.commonpath(list(folders))
    except ValueError:  # there are none, or they are on several drives
        return os.getcwd()
