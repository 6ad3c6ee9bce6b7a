"""Fixing and formatting in rounds, until a text has nothing left to do."""

from collections.abc import Callable
from itertools import pairwise

from neaten.codes import BROKEN_IMPORT
from neaten.engine.changed import Region, format_changes, touched_statements
from neaten.engine.checks import Checks
from neaten.engine.formatter import ByteSpans, Formatter
from neaten.engine.new_findings import OldFindings
from neaten.lint.diagnostics import Diagnostics, Problem
from neaten.lint.options import ALWAYS, BY_HAND, NEVER
from neaten.lint.scheduling import compatible, edits_of, is_idle
from neaten.style.options import Options
from neaten.text.composing import compose
from neaten.text.edits import Cause, Edit, apply_edits, causes_of, merge_edits, span_of
from neaten.text.errors import SourceError
from neaten.text.mapping import PositionMap, map_of

MOST_ROUNDS = 50
QUOTE_RULES = ("Q000", "Q001", "Q002", "Q003")  # they yield to the formatter's choice


class Rounds:
    """`edits` lead from the source to the current text, which `formatter` holds."""

    def __init__(
        self,
        formatter: Formatter,
        options: Options,
        checks: Checks,
        changes: ByteSpans | None,
    ) -> None:
        self.formatter = formatter
        self.options = options
        self.checks = checks
        self.source = self.text = formatter.source
        self.old: OldFindings | None = None
        if checks.lint and checks.old_text is not None:
            self.old = OldFindings(formatter.linter(), checks, checks.old_text)
        self.edits: list[Edit] = []
        self.fixed: list[Cause] = []  # in the source's positions
        self.offers: dict[Cause, list[Edit]] = {}
        # These are in the current text's positions.
        self.changes = changes
        self.written: dict[str, ByteSpans] = {}  # by each rule of the user's
        self.broken: set[tuple[str, bytes]] = set()  # each a rule, and what it flagged

    def run(self) -> tuple[list[Edit], list[Cause]]:
        """The edits, and the findings that none answers, in the source's positions."""
        diagnostics = self.diagnose()
        first = [problem.cause for problem in diagnostics.problems]
        if self.checks.offers_fixes:
            self.offers = {
                each.cause: edits_of([each], self.source)
                for each in diagnostics.problems
                if each.fix
            }
        is_formatted = not self.checks.formats
        for _ in range(MOST_ROUNDS):
            if self.fix(diagnostics.problems):
                is_formatted = not self.checks.formats
                diagnostics = self.diagnose()
            elif not is_formatted and (after := self.format(diagnostics)):
                is_formatted = not self.keep_silenced(diagnostics, *after)
                diagnostics = after[0] if is_formatted else self.diagnose()
            else:
                break
        unfixed = [problem.cause for problem in diagnostics.problems]
        if not self.edits:
            return [], unfixed
        return self.with_absorbed_fixes(), self.in_source(unfixed, first)

    def diagnose(self) -> Diagnostics:
        checks, tree = self.checks, self.formatter.tree
        diagnostics = Diagnostics(
            tree, bool(checks.lint and checks.lint.follows_flake8)
        )
        for rules in checks.extra_rules:
            rules(diagnostics)
        if checks.lint:
            self.formatter.linter().lint(diagnostics, checks.lint, checks.facts)
        written = {code: Region(spans) for code, spans in self.written.items()}
        unconcerned = self.unconcerned(diagnostics)
        chooses_quotes = checks.formats and self.options.quote_style != "preserve"
        problems = []
        for problem in diagnostics.problems:
            cause = problem.cause
            # A template that matches its own pattern is applied once.
            if cause.code in written and written[cause.code].covers(
                cause.start, cause.end
            ):
                continue
            if cause in unconcerned or (chooses_quotes and cause.alias in QUOTE_RULES):
                continue
            if self.broken and self.key_of(cause) in self.broken:
                self.drop_fix(problem)
            problems.append(problem)
        diagnostics.problems = problems
        return diagnostics

    def unconcerned(self, diagnostics: Diagnostics) -> set[Cause]:
        """The findings that the change neither touches nor has caused."""
        if self.changes is None:
            return set()
        touched = touched_statements(diagnostics.tree, self.changes)
        causes = [
            each.cause
            for each in diagnostics.problems
            if each.cause.code != BROKEN_IMPORT
            and not (
                touched.reaches(each.cause.start, each.cause.end - 1)
                if each.spans_lines
                else touched.holds(each.cause)
            )
        ]
        if self.old is None:
            return set(causes)
        return set(causes) - self.old.new_among(causes, self.text)

    def apply(self, edits: list[Edit]) -> PositionMap:
        """The formatter must hold the edited text already."""
        positions = map_of(edits)

        def moved(spans: ByteSpans) -> ByteSpans:
            return [positions.span_forward(start, end) for start, end in spans]

        self.changes = self.changes and moved(self.changes)
        self.written = {code: moved(spans) for code, spans in self.written.items()}
        self.edits = compose(self.source, self.edits, self.text, edits)
        self.text = self.formatter.source
        return positions

    # Fixes.

    def fix(self, problems: list[Problem]) -> bool:
        level = max(
            self.checks.lint.fix_level if self.checks.lint else NEVER,
            ALWAYS if self.checks.extra_rules else NEVER,
        )
        while chosen := compatible(
            [each for each in problems if each.cause.fix_level <= level]
        ):
            if self.parses(chosen):
                break
            culprits = _culprits(chosen, self.parses)
            if not culprits:  # they fail only together, so some wait for a later round
                while not self.parses(chosen):
                    chosen = chosen[: len(chosen) // 2]
                break
            for problem in culprits:
                self.broken.add(self.key_of(problem.cause))
                self.drop_fix(problem)
            self.formatter.parse(self.text)
        else:
            return False
        for problem in chosen:
            cause = problem.cause
            cause.needs_others = bool(self.edits)
            self.fixed.append(cause)
            if cause.alias is None:
                self.written.setdefault(cause.code, []).append((cause.start, cause.end))
        self.apply(edits_of(chosen, self.text))
        return True

    def parses(self, problems: list[Problem]) -> bool:
        """A fix that overlaps itself, or changes nothing, counts as not parsing."""
        if any(is_idle(each, self.text) for each in problems):
            return False
        edits = edits_of(problems, self.text)
        if any(after.start < before.end for before, after in pairwise(edits)):
            return False
        try:
            self.formatter.parse(apply_edits(self.text, edits))
        except SourceError:
            return False
        return self.formatter.source != self.text

    def key_of(self, cause: Cause) -> tuple[str, bytes]:
        return cause.code, b"".join(self.text[cause.start : cause.end].split())

    def drop_fix(self, problem: Problem) -> None:
        problem.fix = None
        problem.cause.fix_level = BY_HAND
        problem.cause.message += " (its fix would break the code, and is not made)"

    # Formatting.

    def format(self, before: Diagnostics) -> tuple[Diagnostics, PositionMap] | None:
        """The findings in the formatted text; None if it is the current one."""
        # Parentheses around a bare tuple would hide the mistake that is being reported.
        commas = {
            each.cause.end for each in before.problems if each.cause.alias == "COM818"
        }
        edits = self.layout_edits(commas)
        if not edits:
            return None
        self.formatter.parse(apply_edits(self.text, edits))
        positions = self.apply(edits)
        if not self.checks.lint and not before.problems and not before.silenced:
            return before, positions
        return self.diagnose(), positions

    def layout_edits(self, bare_commas: set[int]) -> list[Edit]:
        return format_changes(self.formatter, self.options, self.changes, bare_commas)

    def keep_silenced(
        self, before: Diagnostics, after: Diagnostics, positions: PositionMap
    ) -> bool:
        """A split can part a `# noqa` from its finding. Returns whether any moved."""
        if not before.silenced or not after.problems:
            return False
        from neaten.lint.moving_noqa import follow_findings

        edits = follow_findings(before, after, positions)
        if edits:
            self.formatter.parse(apply_edits(self.text, edits))
            self.apply(edits)
        return bool(edits)

    # The result.

    def with_absorbed_fixes(self) -> list[Edit]:
        """A fix that an edit swallowed is still a finding: it gets an empty edit."""
        shown = set(causes_of(self.edits))
        positions = map_of(self.edits)
        empty = []
        for cause in self.fixed:
            if cause not in shown:
                place = positions.backward(positions.forward(cause.start))
                empty.append(Edit(place, place, b"", cause))
        return merge_edits(self.edits, sorted(empty, key=span_of))

    def in_source(self, unfixed: list[Cause], first: list[Cause]) -> list[Cause]:
        """A finding that was there from the start keeps its exact place."""
        positions = map_of(self.edits)
        positions.move_back(unfixed)
        fixed = set(self.fixed)
        originals: dict[tuple[str, int, str], list[Cause]] = {}
        for cause in reversed(first):
            if cause not in fixed:
                place = positions.backward(positions.forward(cause.start))
                originals.setdefault((cause.code, place, cause.message), []).append(
                    cause
                )
        return [
            (originals.get((cause.code, cause.start, cause.message)) or [cause]).pop()
            for cause in unfixed
        ]


def _culprits(
    problems: list[Problem], parses: Callable[[list[Problem]], bool]
) -> list[Problem]:
    """Those whose fixes fail alone."""
    if len(problems) == 1:
        return problems
    halves = problems[: len(problems) // 2], problems[len(problems) // 2 :]
    return [
        each for half in halves if not parses(half) for each in _culprits(half, parses)
    ]
