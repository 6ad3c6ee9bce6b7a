"""The last lines of a run: what was found, in whose style, and what is left to do."""

from collections import Counter

from neaten.codes import ERRORS, MATCH
from neaten.lint.options import SAFE, UNSAFE
from neaten.report.terminal import count, printable
from neaten.runner.jobs import Outcome
from neaten.runner.run import Run

FIXING_FLAGS = {SAFE: "--fix", UNSAFE: "--fix --unsafe-fixes"}


def why_nothing(run: Run) -> str:
    request = run.request
    if unchanged := run.selection.unchanged:
        files = count(unchanged, "Python file")
        if request.since:
            return printable(f"No change since {request.since} in {files}.")
        hint = "to take a branch's changes, add --since REV"
        return f"No uncommitted change in {files}: {hint}."
    return f"No {'staged ' if request.staged else ''}Python files to check."


def styles(run: Run) -> list[str]:
    """Whose style the changed files are held to, and what chose it."""
    pairs = zip(run.selection.tasks, run.outcomes, strict=True)
    used = {
        id(task.settings): task.settings
        for task, outcome in pairs
        if outcome.is_changed
    }
    styles = {
        f"{each.options.style.title()}'s{' preview' * each.options.preview}"
        f" ({each.origin('style') or 'the default'})"
        for each in used.values()
        if each.formats and not each.searches and (run.writes or each.origin("style"))
    }
    return [printable(f"Style: {', '.join(sorted(styles))}.")] if styles else []


def _fixable(outcomes: list[Outcome]) -> Counter[tuple[str, int]]:
    fixable: Counter[tuple[str, int]] = Counter()
    for outcome in outcomes:
        fixable.update(outcome.fixable)
    return fixable


def ranked_codes(outcomes: list[Outcome]) -> list[str]:
    """A line of how often each code was found, unless all were errors."""
    counts: Counter[str] = Counter()
    for outcome in outcomes:
        counts.update(outcome.counts)
    if not counts.keys() - ERRORS - {MATCH}:
        return []
    fixable = _fixable(outcomes)
    parts = []
    for code, number in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])):
        levels = [
            f"{fixable[code, level]:,} for {flags}"
            for level, flags in FIXING_FLAGS.items()
            if fixable[code, level]
        ]
        parts.append(
            f"{number:,} {code}" + (f" ({', '.join(levels)})" if levels else "")
        )
    return [printable(", ".join(parts))]


def totals(run: Run, outcomes: list[Outcome]) -> str:
    """`outcomes` are those that are not clean."""
    changed = sum(outcome.is_changed for outcome in outcomes)
    failed = sum(outcome.has_failed for outcome in outcomes)
    if "find" in run.request.settings:
        return _search_totals(run, outcomes, changed, failed)
    formats = any(settings.formats for settings in run.settings)
    verb = "reformatted" if formats else "fixed"
    if not run.writes:
        verb = f"would be {verb}"
    elif run.selection.tasks[0].is_staged:
        verb = "fixed and staged"
    levels: Counter[int] = Counter()
    for (_, level), number in _fixable(outcomes).items():
        levels[level] += number
    by_hand = sum(outcome.unfixed for outcome in outcomes) - levels.total()
    clean = len(run.outcomes) - changed - failed
    sums = (
        (changed, "file", verb),
        (clean, "file", "already formatted" if formats else "left unchanged"),
        (failed, "file", "could not be processed"),
        *(
            (levels[level], "finding", f"for {flags}")
            for level, flags in FIXING_FLAGS.items()
        ),
        (by_hand, "finding", "to fix by hand"),
    )
    parts = [f"{count(size, noun)} {fate}" for size, noun, fate in sums if size]
    kinds = Counter(kind for each in outcomes for _, _, kind, _ in each.passed_over)
    parts += [f"{count(size, kind)} skipped" for kind, size in kinds.items()]
    hint = " (-v says why)" if kinds and not run.running.verbose else ""
    return ", ".join(parts) + hint + "."


def _search_totals(run: Run, outcomes: list[Outcome], changed: int, failed: int) -> str:
    found = [outcome.counts[MATCH] for outcome in outcomes if MATCH in outcome.counts]
    matches = f"{sum(found):,} {'match' if sum(found) == 1 else 'matches'}"
    parts = [f"{matches} in {len(found):,} of {count(len(run.outcomes), 'file')}"]
    if not found:
        parts = [f"No match in {count(len(run.outcomes), 'file')}"]
    if changed:
        parts.append(
            f"{count(changed, 'file')} {'' if run.writes else 'would be '}changed"
        )
    if not run.request.only_finds() and (
        left := sum(each.unfixed for each in outcomes)
    ):
        parts.append(f"{left:,} to replace by hand")
    if failed:
        parts.append(f"{count(failed, 'file')} could not be processed")
    return ", ".join(parts) + "."
