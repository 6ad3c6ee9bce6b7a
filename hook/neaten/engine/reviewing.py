"""Reviewing one text: lint it, fix it, format it, all in the text's own positions."""

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from neaten.engine.changed import format_changes, line_spans
from neaten.engine.checks import Checks
from neaten.engine.formatter import Formatter
from neaten.style.options import Options
from neaten.text.edits import Cause, Edit
from neaten.text.errors import SourceError
from neaten.text.line_endings import first_ending, lf_map, unify_endings, with_lf
from neaten.text.positions import LineTable

if TYPE_CHECKING:
    from neaten.engine.findings import PassedOver

ENDINGS: Final = {"lf": b"\n", "crlf": b"\r\n"}


@final
class Review:
    def __init__(self, edits: list[Edit], unfixed: list[Cause]) -> None:
        self.edits = edits
        self.unfixed = unfixed  # lint findings that no edit answers
        self.offers: dict[Cause, list[Edit]] = (
            {}
        )  # their fixes, if those were asked for
        self.passed_over: list[PassedOver] = []


def review(
    formatter: Formatter, text: bytes, options: Options, checks: Checks
) -> Review:
    """`text` is UTF-8 with any line ends. Raises SourceError."""
    skipped: i64 = LineTable(text).start_of(2) if options.skip_source_first_line else 0
    rest = text[skipped:] if skipped else text
    source = with_lf(rest)
    if skipped and checks.changed_lines is not None:
        moved = [(max(low - 1, 1), high - 1) for low, high in checks.changed_lines]
        checks = checks._replace(changed_lines=tuple(moved))
    try:
        result = review_source(formatter, source, options, checks)
    except SourceError as error:
        line = error.line + 1 if skipped else error.line
        raise SourceError(error.code, error.message, line, error.column) from None
    ending = (ENDINGS.get(options.line_ending) if checks.formats else None) or (
        b"\n" if source is rest else first_ending(rest)
    )
    if source is not text or ending != b"\n":
        positions = lf_map(text, skipped)
        positions.move_edits_back(result.edits)
        positions.move_back(result.unfixed)
        offered = [edit for edits in result.offers.values() for edit in edits]
        positions.move_spans_back(offered)
        for edit in result.edits + offered:
            edit.text = edit.text.replace(b"\n", ending)
        if checks.changed_lines is None and checks.formats:
            result.edits = unify_endings(text, skipped, result.edits, ending)
    return result


def review_source(
    formatter: Formatter, source: bytes, options: Options, checks: Checks
) -> Review:
    formatter.parse(source)
    lines = checks.changed_lines
    changes = None if lines is None else line_spans(source, lines)
    if checks.lint is None and not checks.extra_rules:
        edits = (
            format_changes(formatter, options, changes, set()) if checks.formats else []
        )
        return Review(edits, [])
    from neaten.engine.rounds import Rounds

    if checks.formats_replaced:
        from neaten.engine.replacing import Replacing

        rounds: Rounds = Replacing(formatter, options, checks, changes)
    else:
        rounds = Rounds(formatter, options, checks, changes)
    edits, unfixed = rounds.run()
    result = Review(edits, unfixed)
    result.offers = {
        cause: rounds.offers[cause] for cause in unfixed if cause in rounds.offers
    }
    return result
