"""What the editor can ask of a text, and the review that answers it."""

from typing import NamedTuple

from neaten.engine.checks import Checks
from neaten.engine.findings import Finding, make_findings
from neaten.engine.reviewing import Review
from neaten.lint.options import ALWAYS, BY_HAND, NEVER, SAFE, UNSAFE
from neaten.runner.jobs import Task
from neaten.runner.processing import Processor, kind_of
from neaten.sources.cells import Cell, review_cells
from neaten.text.errors import SourceError

SORTING = frozenset({"I001", "I002"})
ACROSS_CELLS = frozenset({"F401", "F821"})  # these need the whole notebook


class Job(NamedTuple):
    fix_level: int
    formats: bool = True
    only_sorts: bool = False
    lines: tuple[int, int] | None = None


DIAGNOSE = Job(NEVER)
FORMAT = Job(ALWAYS)
FIX_ALL = Job(SAFE, formats=False)
ORGANIZE_IMPORTS = Job(SAFE, formats=False, only_sorts=True)


class Subject(NamedTuple):
    """All that one review depends on: a text, or cells of one notebook."""

    task: Task | None  # None if it is to be left alone
    parts: dict[str, Cell]  # by URI
    notebook: dict[str, object] | None = None  # its metadata
    is_lone_cell: bool = False  # the editor does not show us the others


class Found(NamedTuple):
    findings: list[Finding] = []
    # The lint findings again, each with a fix that the job did not make.
    safe_offers: list[Finding] = []
    unsafe_offers: list[Finding] = []


def run_job(processor: Processor, subject: Subject, job: Job) -> dict[str, Found]:
    task, parts = subject.task, subject.parts
    if task is None or (not job.formats and kind_of(task) in ("markdown", "rst")):
        return dict.fromkeys(parts, Found())
    settings = task.settings
    task = task._replace(settings=settings._replace(docs=settings.docs and job.formats))
    if job.lines and subject.notebook is None:
        task = task._replace(changed_lines=(job.lines,))
    processor.first_party = None  # modules come and go while we run
    checks = _checks(processor.checks(task), job, subject.is_lone_cell)
    cells = list(parts.values())
    results: list[Review | Exception] = []
    try:
        if subject.notebook is None:
            results.append(processor.review(task, cells[0].source, checks))
        else:
            options, magics = settings.options, settings.python_cell_magics
            results += review_cells(
                processor.formatter, cells, subject.notebook, options, checks, magics
            )
        return {
            uri: _found(parts[uri].source, result)
            for uri, result in zip(parts, results, strict=True)
        }
    except SourceError as error:
        return dict.fromkeys(parts, _found(b"", error))
    except UnicodeError:
        surrogate = SourceError("encoding", "a lone surrogate is not text", 1, 1)
        return dict.fromkeys(parts, _found(b"", surrogate))


def _checks(checks: Checks, job: Job, is_lone_cell: bool) -> Checks:
    if lint := checks.lint:
        rules = SORTING if job.only_sorts else lint.rules
        level = max(lint.fix_level, SAFE) if job is FIX_ALL else job.fix_level
        if lint.fix_level == NEVER:  # the project has excluded it from rewriting
            level = NEVER
        lint = lint._replace(
            rules=rules - ACROSS_CELLS if is_lone_cell else rules,
            fix_level=level,
            patterns=() if job.only_sorts else lint.patterns,
        )
    return checks._replace(
        lint=lint,
        extra_rules=() if job.only_sorts else checks.extra_rules,
        formats=checks.formats and job.formats,
        offers_fixes=job is DIAGNOSE,
    )


def _found(source: bytes, result: Review | Exception) -> Found:
    if isinstance(result, SourceError):
        span = result.line, result.column, result.line, result.column + 1
        return Found([Finding(*span, result.code, result.message, None)])
    if not isinstance(result, Review):
        return Found()  # a cell that is left alone
    offered = [edit for edits in result.offers.values() for edit in edits]
    safe = [edit for edit in offered if edit.cause.fix_level < UNSAFE]
    unsafe = [edit for edit in offered if UNSAFE <= edit.cause.fix_level < BY_HAND]
    return Found(
        make_findings(source, result.edits, result.unfixed, with_fixes=True),
        make_findings(source, safe, [], with_fixes=True),
        make_findings(source, unsafe, [], with_fixes=True),
    )
