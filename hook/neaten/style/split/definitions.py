"""Splitting the header of a function: at its first brackets, not at its last."""

from mypy_extensions import i64

from neaten.style.gates import Style
from neaten.style.line.fitting import Fitter
from neaten.style.line.lines import OUTSIDE, Line, Split
from neaten.syntax import token_kinds as tk
from neaten.text.columns import NONE


def find_arrow(line: Line) -> i64:
    item = line.start
    while item < line.stop and line.items.kind(item) != tk.ARROW:
        item = line.items.after(item)
    return item if item < line.stop else NONE


def splits_at_return_type(line: Line, fitter: Fitter) -> bool:
    """Split the return type before the parameters?

    Yes if it has a magic trailing comma, or is a string too long for any line.
    """
    items = line.items
    start = stop = find_arrow(line) + 1
    if not start:
        return False
    while stop < line.stop and not is_colon(items.kind(stop)):
        stop += 1
    if items.magic_commas.has_any(start, stop):
        return True
    if fitter.style.wraps_string_return_types:
        return False
    first = start
    while first < stop and items.kind(first) == tk.OPTIONAL_LPAR:
        first += 1
    if first == stop or not tk.is_string(items.kind(first)):
        return False
    annotation = Line(items, start, stop, line.depth, OUTSIDE)
    return not fitter.fits_within(annotation, fitter.limit - 1, False)


def is_colon(kind: i64) -> bool:
    return (
        kind in (tk.BLOCK_COLON, tk.LAMBDA_COLON)
        or tk.COLON <= kind <= tk.WIDE_SLICE_COLON
    )


def split_definition(line: Line, style: Style) -> Split | None:
    """Try the parameters, then the return type, then the type parameters."""
    items = line.items
    after_name = line.start + 2
    if line.first_kind() == tk.ASYNC and style.splits_async_parameters_first:
        after_name += 1
    closer = first_filled_pair(line, tk.RPAR, after_name)
    if closer == NONE:
        closer = first_filled_pair(line, tk.RSQB, after_name)
    if closer == NONE:
        return None
    items.reveal(closer)
    return Split(line, closer, closer)


def first_filled_pair(line: Line, wanted: i64, after_name: i64) -> i64:
    """The closer of the first brackets of the kind that hold something, or NONE.

    What stands inside type parameters at `after_name` is passed over.
    """
    items = line.items
    item = line.start
    while item < line.stop:
        kind = items.kind(item)
        if tk.is_opener(kind):
            closer = items.partner(item)
            closing = tk.RPAR if items.kind(closer) > tk.RBRACE else items.kind(closer)
            if closing == wanted and closer > item + 1:
                return closer if closer < line.stop else NONE
            if kind == tk.TYPE_LSQB and item == after_name:
                item = closer
        item += 1
    return NONE


def is_lone_parameter(line: Line, split: Split) -> bool:
    """A single parameter gets a comma, unless its default holds one."""
    items = line.items
    if items.kind(split.opener) != tk.CALL_LPAR or 0 <= find_arrow(line) < split.opener:
        return False
    if (
        items.kind(split.opener - 2) != tk.DEF
        and items.kind(split.opener - 1) != tk.RSQB
    ):
        return False
    in_annotation = False
    item = split.opener + 1
    while item < split.closer:
        kind = items.kind(item)
        if tk.is_comma(kind):
            return False
        if kind == tk.COLON:
            is_starred = (
                items.kind(item - 2) == tk.PARAMETER_STAR
                and items.length(item - 2) == 1
            )
            in_annotation = not is_starred
        elif kind == tk.EQUAL:
            in_annotation = False
        item = items.after(item) if in_annotation else item + 1
    return True
