"""What is said about a file that is not clean. A run without one never loads this."""

import os
from collections.abc import Iterable
from itertools import chain

from neaten.engine.findings import Finding, Findings, tally
from neaten.engine.reviewing import Review
from neaten.git.repository import own_root, relative, repository_root
from neaten.lint.options import BY_HAND, NEVER
from neaten.report import FOR_PEOPLE, load_format
from neaten.report.model import FileReport
from neaten.report.terminal import printable
from neaten.runner.jobs import Outcome, Plan, Task
from neaten.sources.documents import Document
from neaten.text.edits import Edit, apply_edits
from neaten.text.errors import SourceError
from neaten.text.mapping import map_of


def project_path(task: Task) -> str:
    """From the repository's root, or else from the current folder."""
    if task.name == "-":
        return task.name
    root = own_root() or repository_root(os.path.dirname(task.path))
    return relative(task.path, root or os.getcwd())


def fixable(task: Task, result: Review) -> dict[tuple[str, int], int]:
    """The findings that a higher level of fixes would answer."""
    counts: dict[tuple[str, int], int] = {}
    own_level = task.settings.lint.fix_level
    for cause in result.unfixed if own_level != NEVER else ():
        if own_level < cause.fix_level < BY_HAND:
            key = cause.code, cause.fix_level
            counts[key] = counts.get(key, 0) + 1
    return counts


def failure(plan: Plan, task: Task, error: SourceError, text: bytes = b"") -> Outcome:
    place = (error.line, error.column)
    finding = Finding(*place, *place, error.code, error.message, None)
    entries = tuple(map(list, _entries(plan, task, text, [finding])))
    return Outcome(entries, {error.code: 1}, has_failed=True)


def describe(
    plan: Plan, task: Task, document: Document, result: Review, is_rewritten: bool
) -> tuple[dict[str, int], list[Iterable[str]]]:
    text = document.text
    counts, edits = tally(result.edits, result.unfixed, plan.most_fixes)
    with_fixes = plan.formats != ("text",)
    # What is left to do is best shown where it now stands.
    moves_unfixed = is_rewritten and plan.formats[0] in FOR_PEOPLE
    unfixed = [] if moves_unfixed else result.unfixed
    findings = Findings(text, edits, unfixed, with_fixes)
    entries = _entries(plan, task, text, findings, document.bom)
    hidden = sum(counts.values()) - len(result.unfixed) - (plan.most_fixes or 0)
    if plan.most_fixes and hidden > 0:
        more = f"{printable(task.name)}: and {hidden} more (-v lists them all)\n"
        entries[0] = chain(entries[0], [more])
    if moves_unfixed and result.unfixed:
        left = _unfixed_in_new_text(plan, task, text, result)
        entries[0] = chain(entries[0], left)
    return counts, entries


def _unfixed_in_new_text(
    plan: Plan, task: Task, old: bytes, result: Review
) -> Iterable[str]:
    map_of(result.edits).move_forward(result.unfixed)
    new = apply_edits(old, result.edits)
    findings = Findings(new, [], result.unfixed, with_fixes=False)
    return _entries(plan, task, new, findings)[0]


def _entries(
    plan: Plan, task: Task, text: bytes, findings: Iterable[Finding], bom: bytes = b""
) -> list[Iterable[str]]:
    report = FileReport(task.name, project_path(task), text, findings, bom)
    return [load_format(name).entries(report, plan.color) for name in plan.formats]


def patch_of(plan: Plan, task: Task, document: Document, edits: list[Edit]) -> bytes:
    from neaten.report.patch import patch_bytes, patch_for_people

    path = project_path(task)
    if plan.patch_is_shown:
        return patch_for_people(path, document, edits, plan.patch_color)
    return patch_bytes(path, document, edits, own_root() not in (None, os.getcwd()))
