"""Reviewing one text: lint it, fix it, format it, all in the text's own positions."""

from collections.abc import Callable
from typing import Final, NamedTuple, final

from mypy_extensions import i64

from neaten.engine.changed import Region, partly_touched, touched_statements
from neaten.engine.composing import Mapping, causes_of, compose
from neaten.engine.formatter import Formatter, Spans
from neaten.engine.line_endings import Restorer, first_ending, with_lf
from neaten.lint.linter import find_long_lines, lint
from neaten.lint.notes import Notes
from neaten.style.edits import Cause, Edit, apply_edits, merge_edits, span_of
from neaten.style.options import Options
from neaten.syntax.errors import SourceError
from neaten.syntax.positions import LineTable

ENDINGS: Final = {"lf": b"\n", "crlf": b"\r\n"}


class Scope(NamedTuple):
    """What to look for beside the style, and where."""

    rules: frozenset[str] = frozenset()  # the built-in lint rules to run
    extra_rules: tuple[Callable[[Notes], None], ...] = ()
    # First and last line of each change; `(n, n - 1)` is a deletion before line n.
    changed_lines: tuple[tuple[int, int], ...] | None = None


@final
class Review:
    def __init__(self, edits: list[Edit], unfixed: list[Cause]) -> None:
        self.edits = edits
        self.unfixed = unfixed  # lint findings that no edit answers


def review(formatter: Formatter, text: bytes, options: Options, scope: Scope) -> Review:
    """`text` is UTF-8 with any line ends. Raises SourceError."""
    skipped: i64 = LineTable(text).start_of(2) if options.skip_source_first_line else 0
    rest = text[skipped:] if skipped else text
    source = with_lf(rest)
    if skipped and scope.changed_lines is not None:
        scope = scope._replace(
            changed_lines=tuple(
                [(max(low - 1, 1), high - 1) for low, high in scope.changed_lines]
            )
        )
    try:
        result = review_source(formatter, source, options, scope)
    except SourceError as error:
        line = error.line + 1 if skipped else error.line
        raise SourceError(error.code, error.message, line, error.column) from None
    ending = ENDINGS.get(options.line_ending) or (
        b"\n" if source is rest else first_ending(rest)
    )
    if source is not text or ending != b"\n":
        restorer = Restorer(text, skipped)
        restorer.restore(result.edits, causes_of(result.edits) + result.unfixed, ending)
        if scope.changed_lines is None:
            result.edits = restorer.unify(result.edits, ending)
    return result


def review_source(
    formatter: Formatter, source: bytes, options: Options, scope: Scope
) -> Review:
    formatter.parse(source)
    changes: Spans | None = None
    if scope.changed_lines is not None:
        lines = LineTable(source)
        changes = [
            (lines.start_of(low), lines.start_of(high + 1))
            for low, high in scope.changed_lines
        ]
    if not scope.rules and not scope.extra_rules:
        return Review(format_changes(formatter, options, changes), [])

    notes = Notes(formatter.tree, scope.rules)
    lint(notes, options.pyi)
    for rules in scope.extra_rules:
        rules(notes)
    touched = None if changes is None else touched_statements(formatter.tree, changes)
    fixes = notes.fixes()
    if touched is not None:
        fixes = touched.keep(fixes)
    if fixes:
        edits = format_after_fixes(formatter, fixes, options, changes)
    else:
        edits = format_changes(formatter, options, changes)
    unfixed = notes.unfixed
    if "line-too-long" in scope.rules:
        unfixed += long_lines_left(formatter, source, edits, options)
    return Review(
        edits,
        [
            cause
            for cause in unfixed
            if touched is None or touched.covers(cause.start, cause.start + 1)
        ],
    )


def format_changes(
    formatter: Formatter, options: Options, changes: Spans | None
) -> list[Edit]:
    if changes is None:
        return formatter.format(options, [])
    touched: Region = touched_statements(formatter.tree, changes)
    edits = touched.keep(
        formatter.format(options, partly_touched(formatter.tree, touched))
    )
    if edits:
        formatter.verify(edits)
    return edits


def format_after_fixes(
    formatter: Formatter, fixes: list[Edit], options: Options, changes: Spans | None
) -> list[Edit]:
    source = formatter.source
    fixed = apply_edits(source, fixes)
    mapping = Mapping(fixes)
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
    edits = compose(source, fixes, fixed, format_changes(formatter, options, changes))
    # Fixes that one edit swallowed are findings all the same: each gets an empty edit.
    shown = set(causes_of(edits))
    lost = [cause for cause in causes_of(fixes) if cause not in shown]
    mapping = Mapping(edits)
    places = [mapping.backward(mapping.forward(cause.start)) for cause in lost]
    empty = [
        Edit(place, place, b"", cause)
        for place, cause in zip(places, lost, strict=True)
    ]
    return merge_edits(edits, sorted(empty, key=span_of))


def long_lines_left(
    formatter: Formatter, source: bytes, edits: list[Edit], options: Options
) -> list[Cause]:
    if edits:
        formatter.parse(apply_edits(source, edits))
    notes = Notes(formatter.tree, frozenset(["line-too-long"]))
    find_long_lines(notes, options.line_length, options.indent_width)
    mapping = Mapping(edits)
    for cause in notes.unfixed:
        mapping.move_back(cause)
    return notes.unfixed
