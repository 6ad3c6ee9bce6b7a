"""Processing one file, from its bytes to its outcome."""

import marshal
import os
import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from neaten.depth import allow_deep_code
from neaten.engine.checks import Checks
from neaten.engine.formatter import Formatter
from neaten.engine.reviewing import Review, review
from neaten.git.repository import relative, repository_root, tracked_links
from neaten.lint.options import FileFacts
from neaten.project.kinds import kind_by_suffix
from neaten.report import batches
from neaten.runner.jobs import CLEAN, CLEAN_FOR_NOW, Outcome, Plan, Task
from neaten.settings.documents import is_named_pyproject
from neaten.settings.model import Kind
from neaten.sources.documents import Document
from neaten.sources.files import read_file, replace_file
from neaten.style.options import LineRanges
from neaten.text.edits import Edit, apply_edits
from neaten.text.errors import SourceError
from neaten.text.line_endings import with_lf

if TYPE_CHECKING:
    from neaten.lint.diagnostics import Diagnostics
    from neaten.project.first_party import FirstParty

# Takes a marshalled batch of entries, which the outcome then lacks.
Sink = Callable[[bytes], None] | None

ONLY_FORMAT = Checks()


def kind_of(task: Task) -> Kind:
    if is_named_pyproject(task.path):
        return "pyproject"
    return task.settings.kind or kind_by_suffix(task.path) or "python"


def _is_stub(task: Task) -> bool:
    return task.path[-4:].lower() == ".pyi"


def _is_executable(task: Task) -> bool | None:
    """Windows has no such bit, and under its Linux subsystem most files have it."""
    if task.settings.lint.rules.isdisjoint(("EXE001", "EXE002")) or not task.mode:
        return None
    if sys.platform == "win32" or "microsoft" in os.uname().release.lower():
        return None
    return task.mode & 0o111 != 0


def _is_link_as_text(path: str, raw: bytes) -> bool:
    """Git is asked only about a file that has no line end."""
    if not raw or b"\n" in raw:
        return False
    root = repository_root(os.path.dirname(path))
    return root is not None and relative(path, root) in tracked_links(root)


def _old_text(task: Task) -> bytes | None:
    if (
        task.old_content is None
        or task.changed_lines is None
        or kind_of(task) != "python"
    ):
        return None
    try:
        return with_lf(Document(task.old_content, is_python=True).text)
    except SourceError:
        return None


class Processor:
    def __init__(self, plan: Plan) -> None:
        allow_deep_code()
        self.plan = plan
        self.formatter = Formatter()
        self.first_party: FirstParty | None = None  # made when a file is first linted

    def _near_misses(self) -> int:
        return self.first_party.near_misses if self.first_party else 0

    def process(self, task: Task, sink: Sink = None) -> Outcome:
        text = b""
        try:
            raw = read_file(task.path) if task.content is None else task.content
            if task.content is None and _is_link_as_text(task.path, raw):
                return CLEAN
            is_python = kind_of(task) == "python"
            document = Document(raw, is_python)
            text = document.text
            if task.settings.searches and is_python:
                from neaten.lint.patterns.running import may_match

                if not may_match(task.settings.lint.patterns, text):
                    return CLEAN
            if task.changed_lines:
                from neaten.git.changed_lines import in_python_lines

                task = task._replace(
                    changed_lines=in_python_lines(task.changed_lines, text)
                )
            near_misses = self._near_misses()
            result = self.review(task, text)
            if not result.edits and not result.unfixed and not result.passed_over:
                is_settled = self._near_misses() == near_misses
                return CLEAN if is_settled else CLEAN_FOR_NOW
            return self._conclude(task, document, result, sink)
        except SourceError as error:
            return self.failure(task, error, text)
        except OSError as error:
            code, message = "io", error.strerror or str(error)
        except MemoryError:
            self.formatter = Formatter()
            code, message = "limit", "there is not enough memory"
        except Exception as error:
            code = "unsafe"
            message = f"neaten failed with {error!r}; please report this"
        return self.failure(task, SourceError(code, message, 1, 1))

    def failure(self, task: Task, error: SourceError, text: bytes = b"") -> Outcome:
        from neaten.runner.describing import failure

        return failure(self.plan, task, error, text)

    def review(self, task: Task, text: bytes, checks: Checks | None = None) -> Review:
        settings = task.settings
        options = settings.options
        kind = kind_of(task)
        is_stub = _is_stub(task)
        if is_stub or self.plan.line_ranges:
            options = options._replace(
                pyi=options.pyi or is_stub,
                line_ranges=() if settings.searches else self.plan.line_ranges,
            )
        checks = checks or self.checks(task)
        if kind == "python":
            has_own_way = options.docstring_code_format and options.style == "ruff"
            if settings.docs and not self.plan.line_ranges and not has_own_way:
                from neaten.sources.docs import review_with_doctests

                return review_with_doctests(self.formatter, text, options, checks)
            return review(self.formatter, text, options, checks)
        if kind == "notebook":
            from neaten.sources.notebooks import review_notebook

            magics = set(settings.python_cell_magics)
            result = review_notebook(self.formatter, text, options, checks, magics)
        elif kind == "pyproject":
            from neaten.lint.rules.assorted.pyproject import CODE, invalid_pyproject

            fault = CODE in settings.lint.rules and invalid_pyproject(text.decode())
            result = Review([], [fault] if fault else [])
        else:
            from neaten.sources.docs import review_docs

            result = review_docs(self.formatter, text, kind == "markdown", options)
        ranges = self.plan.line_ranges or task.changed_lines
        if ranges is None:
            return result
        from neaten.engine.changed import Region, line_spans

        region = Region(line_spans(text, ranges))
        result.unfixed = [cause for cause in result.unfixed if region.holds(cause)]
        result.edits = region.keep(result.edits)
        return result

    def checks(self, task: Task) -> Checks:
        settings = task.settings
        lines = task.changed_lines
        if self.plan.line_ranges and (settings.searches or settings.lints):
            lines = self.plan.line_ranges  # no fix may reach beyond them either
        if settings.searches:
            return Checks(
                settings.lint,
                (),
                lines,
                False,
                self._facts(task),
                formats_replaced=settings.formats,
            )
        extra_rules = self._extra_rules(task)
        if settings.formats and not (settings.lints or extra_rules) and lines is None:
            return ONLY_FORMAT
        return Checks(
            settings.lint if settings.lints else None,
            extra_rules,
            lines,
            settings.formats,
            self._facts(task),
            old_text=_old_text(task),
        )

    def _facts(self, task: Task) -> FileFacts:
        settings = task.settings
        is_stub = settings.options.pyi or _is_stub(task)
        if not settings.lints:
            return FileFacts(task.path, is_stub)
        if self.first_party is None:
            from neaten.project.first_party import FirstParty

            self.first_party = FirstParty()
        package = self.first_party.package(settings.lint, task.path)
        facts = FileFacts(
            task.path,
            is_stub,
            package=package.partition(".")[0],
            dotted_package=package,
            is_executable=_is_executable(task),
        )
        if order := settings.import_order():
            answers = self.first_party.answers(order, task.path)
            return facts._replace(is_first_party=answers.__getitem__)
        return facts

    def _extra_rules(self, task: Task) -> "tuple[Callable[[Diagnostics], None], ...]":
        settings = task.settings
        extra: list[Callable[[Diagnostics], None]] = []
        if self.plan.rule_paths or settings.lints:
            from neaten.lint.loading import load_rules

            loaded = load_rules(self.plan.rule_paths, settings.lints)
            if rules := [rule for rule in loaded if settings.runs(rule.code)]:
                from neaten.lint.cst import run_rules

                extra.append(partial(run_rules, rules=rules))
        if task.broken_imports:
            from neaten.modules.reporting import report_broken

            linter = self.formatter.linter()
            extra.append(partial(report_broken, linter, task.broken_imports))
        return tuple(extra)

    def _conclude(
        self, task: Task, document: Document, result: Review, sink: Sink
    ) -> Outcome:
        from neaten.runner.describing import describe, fixable, patch_of

        edits = result.edits
        patch = b""
        new = work_tree = None
        raw_edits = document.raw_edits(edits)  # a check too must say if they fail
        if edits and self.plan.makes_patch:
            patch = patch_of(self.plan, task, document, edits)
        if edits and self.plan.writes:
            new = apply_edits(document.raw, raw_edits)
            if task.content is None:
                replace_file(task.path, document.raw, new)
        is_rewritten = new is not None
        counts, entries = describe(self.plan, task, document, result, is_rewritten)
        if sink:
            for batch in batches(entries.pop()):
                sink(marshal.dumps(batch))
        if task.is_staged and new is not None:
            work_tree = self._work_tree(task, document, edits, new)
        return Outcome(
            tuple(map(list, entries)),
            counts,
            unfixed=len(result.unfixed),
            fixable=fixable(task, result),
            is_changed=bool(edits),
            patch=patch,
            content=None if task.content is None else new,
            work_tree=work_tree,
            passed_over=tuple(passed[:] for passed in result.passed_over),
        )

    def _work_tree(
        self, task: Task, staged: Document, edits: list[Edit], new: bytes
    ) -> tuple[bytes, bytes] | None:
        """The old and new bytes of a staged file's copy in the work tree."""
        if os.path.islink(task.path):
            return None
        try:
            raw = read_file(task.path)
            if raw == staged.raw:
                return raw, new
            from neaten.sources.transfer import transfer

            def fix(text: bytes, lines: LineRanges | None) -> list[Edit]:
                return self.review(task._replace(changed_lines=lines), text).edits

            work = Document(raw, kind_of(task) == "python")
            moved = transfer(staged.text, edits, task.changed_lines, work.text, fix)
            return (raw, apply_edits(raw, work.raw_edits(moved))) if moved else None
        except (OSError, SourceError):
            return None  # deleted or unreadable: that too is an unstaged edit
