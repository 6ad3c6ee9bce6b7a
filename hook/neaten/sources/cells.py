"""Reviewing a notebook's cells, around what IPython adds to Python."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from neaten.engine.changed import Region
from neaten.engine.checks import Checks
from neaten.engine.formatter import Formatter
from neaten.engine.reviewing import Review, review
from neaten.sources.embedded import (
    LeftAlone,
    does_not_parse,
    indent_as_one,
    keeping_tool_comments,
)
from neaten.sources.languages import why_not_python
from neaten.sources.magics import header_size, magic_spans
from neaten.style.options import Options, for_embedded_code
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree
from neaten.text.composing import compose
from neaten.text.edits import Cause, Edit, apply_edits
from neaten.text.errors import SourceError
from neaten.text.line_endings import first_ending, lf_map, with_lf
from neaten.text.mapping import PositionMap
from neaten.text.positions import LineTable
from neaten.text.width import display_width

# The statements whose value IPython can show. Ruff keeps a semicolon only after these.
SHOWN = (nk.EXPRESSION, nk.ASSIGNMENT, nk.AUGMENTED_ASSIGNMENT, nk.ANNOTATED_ASSIGNMENT)


class Cell(NamedTuple):
    source: bytes
    metadata: object = None


class MaskedCell(NamedTuple):
    """A cell as plain Python: each magic has become a name of its length, `____`."""

    code: bytes
    header: int  # the size of the cell magic that stands before the code
    masks: list[tuple[int, int]]


def review_cells(
    formatter: Formatter,
    cells: list[Cell],
    metadata: object,
    options: Options,
    checks: Checks,
    magics: Collection[str],
) -> list[Review | LeftAlone | SourceError]:
    """The result for each code cell of one notebook, in the cell's own positions."""
    options = for_embedded_code(options)
    results: list[Review | LeftAlone | SourceError] = []
    all_checks = _with_other_cells(formatter, cells, metadata, options, checks, magics)
    for cell, checks in zip(cells, all_checks, strict=True):
        try:
            reason = why_not_python(metadata, cell.metadata, cell.source)
            if reason and cell.source:
                raise LeftAlone(reason)
            results.append(review_cell(formatter, cell.source, options, checks, magics))
        except (LeftAlone, SourceError) as error:
            results.append(error)
    return results


def _with_other_cells(
    formatter: Formatter,
    cells: list[Cell],
    metadata: object,
    options: Options,
    checks: Checks,
    magics: Collection[str],
) -> list[Checks]:
    if checks.lint is None:
        return [checks] * len(cells)
    from neaten.sources.cell_names import other_cells, rules_in_force

    texts = []
    for source, own_metadata in cells:
        code, rest = b"", source
        if not why_not_python(metadata, own_metadata, source):
            with suppress(LeftAlone):
                code, header, masks = mask_cell(source, magics, options.style == "ruff")
                lines = [source[header + start : header + end] for start, end in masks]
                rest = b"\n".join([source[:header], *lines])
        texts.append((code, rest))
    lint = checks.lint._replace(rules=rules_in_force(formatter, texts, checks.lint))
    return [
        checks._replace(lint=lint, facts=checks.facts._replace(cells=others))
        for others in other_cells(formatter, texts, lint)
    ]


def review_cell(
    formatter: Formatter,
    source: bytes,
    options: Options,
    checks: Checks,
    magics: Collection[str],
) -> Review:
    """Raises LeftAlone, or SourceError if the result would be unsafe."""
    cell = mask_cell(source, magics, options.style == "ruff")
    if not cell.code:
        return Review([], [])
    result = _review_code(formatter, cell, options, checks)
    indent_as_one(result.edits)
    positions = PositionMap()
    positions.replace(0, cell.header, 0)
    positions.move_edits_back(result.edits)
    positions.move_back(result.unfixed)
    positions.move_spans_back([edit for fix in result.offers.values() for edit in fix])
    return result


def mask_cell(source: bytes, magics: Collection[str], as_ruff: bool) -> MaskedCell:
    header = header_size(source, magics, as_ruff)
    code = bytearray(source[header:])
    masks = list(magic_spans(source[header:], as_ruff))
    for start, end in masks:
        code[start:end] = b"_" * (end - start)
    return MaskedCell(bytes(code), header, masks)


def _review_code(
    formatter: Formatter, cell: MaskedCell, options: Options, checks: Checks
) -> Review:
    code, as_ruff = cell.code, options.style == "ruff"
    try:
        tree = formatter.parse(with_lf(code))
    except SourceError as error:
        raise does_not_parse(error) from None
    statements = tree.children(tree.count - 1)
    if as_ruff or len(statements) == 1:
        options = options._replace(module_docstring=False)
    # A last semicolon hides the cell's value. It comes off and goes back on, so that
    # a comment after it stays on its line.
    before = []
    last = _last_code_token(tree)
    if tree.tokens.kind(last) == tk.SEMICOLON:
        if not as_ruff or tree.kind(statements[-1]) in SHOWN:
            at = lf_map(code, 0).backward(tree.tokens.start(last))
            before = [Edit(at, at + 1, b"", _spacing(at))]
    opened = apply_edits(code, before)
    result = review(formatter, opened, options, checks)
    edits = _around_magics(keeping_tool_comments(opened, result.edits), cell.masks)
    masks = Region(cell.masks)
    result.unfixed = [
        each for each in result.unfixed if not masks.covers(each.start, each.end)
    ]
    result.offers = {
        cause: fix
        for cause, fix in result.offers.items()
        if _around_magics(fix, cell.masks) and not (before and fix[-1].end >= at)
    }
    if not edits and not checks.formats:
        result.edits = []
        return result
    formatted = apply_edits(opened, edits)
    if (
        before
        and as_ruff
        and checks.formats
        and (more := _room_for_semicolon(formatter, formatted, options))
    ):
        edits = compose(opened, edits, formatted, more)
        formatted = apply_edits(opened, edits)
    after = [_ending(formatted, code if as_ruff and not statements else b"")]
    if not checks.formats and code.endswith((b"\n", b"\r")):
        after = []
    if before:
        after.insert(0, _semicolon(formatter, formatted))
    edits = compose(code, before, opened, compose(opened, edits, formatted, after))
    result.edits = [edit for edit in edits if code[edit.start : edit.end] != edit.text]
    return result


def _around_magics(edits: list[Edit], masks: list[tuple[int, int]]) -> list[Edit]:
    """A magic gets no parentheses, and no edit may write its mask into the cell."""
    if not masks:
        return edits
    starts = {start for start, _ in masks}
    insides = Region([(start + 1, end) for start, end in masks])
    dropped = {
        edit.cause
        for edit in edits
        if (edit.cause.adds_parentheses and edit.end in starts)
        or insides.reaches(edit.start, edit.end)
    }
    return [edit for edit in edits if edit.cause not in dropped]


def _ending(formatted: bytes, comments: bytes) -> Edit:
    """A cell has no last line break. Ruff lets one of only `comments` keep two."""
    end, size = len(formatted.rstrip(b"\r\n")), len(formatted)
    kept = len(comments.rstrip())
    breaks = min(comments.count(b"\n", kept), 2) if kept else 0
    cause = Cause("blank-lines", "a cell ends with its last line", end, size)
    return Edit(end, size, first_ending(formatted) * breaks, cause)


def _room_for_semicolon(
    formatter: Formatter, formatted: bytes, options: Options
) -> list[Edit]:
    """Ruff counts the semicolon, so a last line that is just full must be split."""
    lines = LineTable(formatted)
    line = lines.line_of(_semicolon(formatter, formatted).start)
    last = formatted[lines.start_of(line) : lines.end_of(line)]
    if display_width(last.decode()) != options.line_length:
        return []
    tighter = options._replace(
        line_length=options.line_length - 1, line_ranges=((line, line),)
    )
    return review(formatter, formatted, tighter, Checks()).edits


def _semicolon(formatter: Formatter, formatted: bytes) -> Edit:
    tree = formatter.parse(with_lf(formatted))
    at = lf_map(formatted, 0).backward(tree.tokens.end(_last_code_token(tree)))
    return Edit(at, at, b";", _spacing(at))


def _spacing(position: int) -> Cause:
    return Cause("spacing", "expected no space here", position, position)


def _last_code_token(tree: Tree) -> int:
    token = tree.tokens.count - 1
    while token > 0 and tree.tokens.kind(token) <= tk.DEDENT:
        token -= 1
    return token
