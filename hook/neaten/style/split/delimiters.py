"""Splitting a line inside brackets into pieces at the same depth."""

from mypy_extensions import i64

from neaten.style.line.items import needs_own_line
from neaten.style.line.lines import Line
from neaten.style.line.spacing import (
    COMMA_PRIORITY,
    STRING_PRIORITY,
)
from neaten.style.split.brackets import BracketSearch
from neaten.style.split.delimiter_choice import wants_delimiter_split
from neaten.style.split.type_comments import has_several_type_ignores
from neaten.syntax import token_kinds as tk
from neaten.text.columns import NONE


def split_inside(line: Line, search: BracketSearch, version: i64) -> list[Line]:
    """Fewer than two pieces means that the line cannot be split this way."""
    if line.items.after_newlines.count and not line.has_comments():
        if has_newline_break(line):
            return split_after_newlines(line)
    if wants_delimiter_split(line, search):
        return split_at_delimiters(line, line.priority(), version)
    pieces: list[Line] = []
    if has_several_type_ignores(line):
        pieces = split_after_comments(line)
    if len(pieces) < 2 and line.has_own_lines():
        pieces = []
        add_pieces(pieces, line.piece(line.start, line.stop))
    return pieces


def has_newline_break(line: Line) -> bool:
    r"""Has it strings like `"one\n" "two"` outside its brackets?"""
    items = line.items
    item = items.after(line.start)
    while item < line.stop and not items.after_newlines.has_any(item, item + 1):
        item = items.after(item)
    return item < line.stop


def split_after_newlines(line: Line) -> list[Line]:
    """Break after such strings, and after each comma. As in Black, none is added."""
    items = line.items
    pieces: list[Line] = []
    start = item = line.start
    while item < line.stop:
        is_bracket = tk.is_opener(items.kind(item))
        item = min(items.after(item), line.stop) if is_bracket else item + 1
        if (
            item == line.stop
            or tk.is_comma(items.kind(item - 1))
            or items.after_newlines.has_any(item, item + 1)
        ):
            add_pieces(pieces, line.piece(start, item))
            start = item
    return pieces


def split_at_delimiters(line: Line, priority: i64, version: i64) -> list[Line]:
    items = line.items
    # An operator starts the next line, and leaves the comment after it behind:
    #     a +  # why           a  # why
    #     b              →     + b
    moves_comments = line.has_comments() and priority not in (
        COMMA_PRIORITY,
        STRING_PRIORITY,
    )
    if priority == COMMA_PRIORITY and takes_last_comma(line, version):
        line.added_comma = items.last_before_comments(line.start, line.stop)
    pieces: list[Line] = []
    start = item = line.start
    while item < line.stop:
        item = min(items.after(item), line.stop)
        if item == line.stop or line.priority_before(item) == priority:
            part = line.piece(start, item)
            if moves_comments:
                if start > line.start:
                    part.first_comment = line.comment_from(start + 1)
                part.stop_comment = line.comment_from(item + 1)
            add_pieces(pieces, part)
            start = item
    return pieces


def takes_last_comma(line: Line, version: i64) -> bool:
    """After `*args` a comma needs Python 3.5 in a call, and 3.6 in a definition."""
    items = line.items
    last = items.last_before_comments(line.start, line.stop)
    if last == NONE or line.added_comma != NONE:
        return False
    if tk.is_comma(items.kind(last)) or items.kind(last) == tk.VERBATIM:
        return False
    item = line.stop
    while items.kind(item) == tk.COMMENT:
        item += 1
    if not tk.is_closer(items.kind(item)):
        return False  # a comment cut the line short of its bracket
    item = line.start
    while item < line.stop:
        kind = items.kind(item)
        if (kind == tk.ARGUMENT_STAR and version < 5) or (
            kind == tk.PARAMETER_STAR and version < 6
        ):
            return False
        if tk.is_closer(kind):
            return False  # its partner is on an earlier line
        item = items.after(item)
    return item == line.stop


def add_pieces(pieces: list[Line], line: Line) -> None:
    """Add the line, cut around the comments that are not inside its brackets.

    Those among a loop's targets or a lambda's parameters are cut around at any depth.
    """
    if not line.has_own_lines():
        pieces.append(line)
        return
    items = line.items
    start = line.start
    brackets: i64 = 0
    headers: i64 = 0  # open `for … in` and `lambda … :`
    # Cut off from its `(`, the comma of `(a,)` counts as a magic trailing comma.
    closes_tuple = False
    for item in range(line.start, line.stop):
        kind = items.kind(item)
        if item > start and (brackets == 0 or headers):
            if needs_own_line(kind) or (
                item == start + 1 and needs_own_line(items.kind(start))
            ):
                add_piece(pieces, line.piece(start, item), closes_tuple)
                closes_tuple = False
                start = item
                brackets = headers = 0
        step: i64 = 1 if tk.starts_group(kind) else 0
        if tk.ends_group(kind) and items.partner(item) >= start:
            step = -1
        elif (
            items.honours_magic_commas
            and item > start
            and items.kind(item - 1) == tk.LONE_COMMA
        ):
            closes_tuple = closes_tuple or tk.is_closer(kind)
        if tk.is_bracket(kind):
            brackets += step
        else:
            headers += step
    add_piece(pieces, line.piece(start, line.stop), closes_tuple)


def add_piece(pieces: list[Line], line: Line, must_split: bool) -> None:
    """A trailing comment cannot follow an own-line one, so it gets a line too."""
    line.must_split = must_split
    pieces.append(line)
    if line.stop == line.start + 1 and needs_own_line(line.first_kind()):
        for comment in range(line.first_comment, line.stop_comment):
            alone = line.piece(line.stop, line.stop)
            alone.first_comment = comment
            alone.stop_comment = comment + 1
            pieces.append(alone)
        line.stop_comment = line.first_comment


def split_after_comments(line: Line) -> list[Line]:
    """End a piece at each comment, so that no two `# type: ignore` share a line."""
    pieces: list[Line] = []
    start = line.start
    for comment in range(line.first_comment, line.stop_comment):
        stop = line.owner_of(comment) + 1
        if stop > start:
            pieces.append(line.piece(start, stop))
            start = stop
    if start < line.stop:
        pieces.append(line.piece(start, line.stop))
    elif line.added_comma == start - 1:
        # Like a comma in the source, one that was added stands after the comment.
        pieces[-1].added_comma = NONE
        pieces.append(line.piece(start, start))
        pieces[-1].added_comma = line.added_comma
    return pieces


def split_around_comments(line: Line, source: bytes) -> list[Line]:
    """The last resort: break only where an own-line comment or a verbatim span must."""
    items = line.items
    pieces: list[Line] = []
    start = line.start
    for item in range(line.start + 1, line.stop):
        previous = items.kind(item - 1)
        must_break = needs_own_line(items.kind(item)) or previous == tk.COMMENT
        if previous == tk.VERBATIM:
            span = source[items.start(item - 1) : items.end(item - 1)]
            last_line = span.rpartition(b"\n")[2]
            gap = source[items.end(item - 1) : items.start(item)]
            must_break = b"\n" in gap and (must_break or b"#" in last_line)
        if must_break:
            pieces.append(line.piece(start, item))
            start = item
    pieces.append(line.piece(start, line.stop))
    for part in pieces[1:]:
        part.keeps_space = items.kind(part.start - 1) == tk.COMMENT  # as in Black
    return pieces
