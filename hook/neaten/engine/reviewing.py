"""Reviewing one text: lint it, fix it, format it, all in the text's own positions."""

from collections.abc import Callable
from typing import Final, NamedTuple, final

from mypy_extensions import i64

from neaten.engine.changed import line_spans, partly_touched, touched_statements
from neaten.engine.findings import PassedOver
from neaten.engine.formatter import ByteSpans, Formatter
from neaten.lint.diagnostics import Diagnostics
from neaten.lint.linter import find_long_lines, lint
from neaten.style.options import Options
from neaten.text.composing import compose
from neaten.text.edits import Cause, Edit, apply_edits, causes_of, merge_edits, span_of
from neaten.text.errors import SourceError
from neaten.text.line_endings import first_ending, lf_map, unify_endings, with_lf
from neaten.text.mapping import map_of
from neaten.text.positions import LineTable

ENDINGS: Final = {"lf": b"\n", "crlf": b"\r\n"}


class Scope(NamedTuple):
    """What to look for beside the style, and where."""

    rules: frozenset[str] = frozenset()  # the built-in lint rules to run
    extra_rules: tuple[Callable[[Diagnostics], None], ...] = ()
    # First and last line of each change; `(n, n - 1)` is a deletion before line n.
    changed_lines: tuple[tuple[int, int], ...] | None = None


@final
class Review:
    def __init__(self, edits: list[Edit], unfixed: list[Cause]) -> None:
        self.edits = edits
        self.unfixed = unfixed  # lint findings that no edit answers
        self.passed_over: list[PassedOver] = []


def review(formatter: Formatter, text: bytes, options: Options, scope: Scope) -> Review:
    """`text` is UTF-8 with any line ends. Raises SourceError."""
    skipped: i64 = LineTable(text).start_of(2) if options.skip_source_first_line else 0
    rest = text[skipped:] if skipped else text
    source = with_lf(rest)
    if skipped and scope.changed_lines is not None:
        moved = [(max(low - 1, 1), high - 1) for low, high in scope.changed_lines]
        scope = scope._replace(changed_lines=tuple(moved))
    try:
        result = review_source(formatter, source, options, scope)
    except SourceError as error:
        line = error.line + 1 if skipped else error.line
        raise SourceError(error.code, error.message, line, error.column) from None
    ending = ENDINGS.get(options.line_ending) or (
        b"\n" if source is rest else first_ending(rest)
    )
    if source is not text or ending != b"\n":
        positions = lf_map(text, skipped)
        positions.move_edits_back(result.edits)
        positions.move_back(result.unfixed)
        for edit in result.edits:
            edit.text = edit.text.replace(b"\n", ending)
        if scope.changed_lines is None:
            result.edits = unify_endings(text, skipped, result.edits, ending)
    return result


def review_source(
    formatter: Formatter, source: bytes, options: Options, scope: Scope
) -> Review:
    formatter.parse(source)
    changes = changed_spans(source, scope)
    if not scope.rules and not scope.extra_rules:
        return Review(format_changes(formatter, options, changes, []), [])
    diagnostics = diagnose(formatter, options, scope)
    touched = None if changes is None else touched_statements(formatter.tree, changes)
    fixes = (
        diagnostics.fixes() if touched is None else touched.keep(diagnostics.fixes())
    )
    unfixed = diagnostics.unfixed
    # Parentheses around a bare tuple would hide the mistake that is being reported.
    commas = [cause.end for cause in unfixed if cause.code == "bare-tuple"]
    if fixes:
        edits = format_after_fixes(formatter, fixes, options, changes, commas)
    else:
        edits = format_changes(formatter, options, changes, commas)
    if "line-too-long" in scope.rules or (edits and diagnostics.has_silenced):
        unfixed = left_in_result(formatter, source, edits, options, scope, unfixed)
    if touched is not None:
        unfixed = [cause for cause in unfixed if touched.holds(cause)]
    return Review(edits, unfixed)


def changed_spans(source: bytes, scope: Scope) -> ByteSpans | None:
    if scope.changed_lines is None:
        return None
    return line_spans(source, scope.changed_lines)


def diagnose(formatter: Formatter, options: Options, scope: Scope) -> Diagnostics:
    diagnostics = Diagnostics(formatter.tree, scope.rules)
    lint(diagnostics, options.pyi)
    for rules in scope.extra_rules:
        rules(diagnostics)
    return diagnostics


def format_changes(
    formatter: Formatter,
    options: Options,
    changes: ByteSpans | None,
    bare_commas: list[int],
) -> list[Edit]:
    if changes is None:
        edits = formatter.format(options, [])
    else:
        touched = touched_statements(formatter.tree, changes)
        kept_indents = partly_touched(formatter.tree, touched)
        edits = touched.keep(formatter.format(options, kept_indents))
        if edits:
            formatter.verify(edits)
    if not bare_commas:
        return edits
    commas = set(bare_commas)
    closing = {
        edit.cause
        for edit in edits
        if edit.start in commas and edit.cause.adds_parentheses
    }
    rest = [edit for edit in edits if edit.cause not in closing]
    return rest if formatter.keeps_meaning(rest) else edits


def format_after_fixes(
    formatter: Formatter,
    fixes: list[Edit],
    options: Options,
    changes: ByteSpans | None,
    commas: list[int],
) -> list[Edit]:
    source = formatter.source
    fixed = apply_edits(source, fixes)
    mapping = map_of(fixes)
    try:
        formatter.parse(fixed)
    except SourceError as error:
        position = mapping.backward(LineTable(fixed).start_of(error.line + 1))
        fix = fixes[max(mapping.old_starts.rank(position + 1) - 1, 0)]
        line, column = LineTable(source).locate(fix.start)
        message = f"the fix of {fix.cause.code} does not parse: {error.message}"
        raise SourceError("unsafe", message, line, column) from None
    if changes is not None:
        changes = [
            (mapping.forward(low), mapping.forward(high)) for low, high in changes
        ]
    commas = [mapping.forward(comma) for comma in commas]
    formatting = format_changes(formatter, options, changes, commas)
    edits = compose(source, fixes, fixed, formatting)
    # Fixes that one edit swallowed are findings all the same: each gets an empty edit.
    shown = set(causes_of(edits))
    lost = [cause for cause in causes_of(fixes) if cause not in shown]
    mapping = map_of(edits)
    places = [mapping.backward(mapping.forward(cause.start)) for cause in lost]
    empty = [
        Edit(place, place, b"", cause)
        for place, cause in zip(places, lost, strict=True)
    ]
    return merge_edits(edits, sorted(empty, key=span_of))


def left_in_result(
    formatter: Formatter,
    source: bytes,
    edits: list[Edit],
    options: Options,
    scope: Scope,
    unfixed: list[Cause],
) -> list[Cause]:
    """Lint the formatted text: lines may still be long, or have lost their `# noqa`."""
    diagnostics = Diagnostics(formatter.tree, scope.rules)
    if edits:
        formatter.parse(apply_edits(source, edits))
        diagnostics = diagnose(formatter, options, scope)
        unfixed = []
    if "line-too-long" in scope.rules:
        find_long_lines(diagnostics, options.line_length, options.indent_width)
    map_of(edits).move_back(diagnostics.unfixed)
    return unfixed + diagnostics.unfixed
