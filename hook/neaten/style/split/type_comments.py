"""How comments, type comments above all, hold a line together or apart."""

from mypy_extensions import i64

from neaten.style.line.lines import Line
from neaten.syntax import token_kinds as tk
from neaten.text.characters import LF
from neaten.text.columns import NONE
from neaten.text.searching import find_byte


def would_misplace_type_comment(line: Line) -> bool:
    """On one line, would a `# type:` follow another comment, or the wrong argument?"""
    last = line.stop - 1
    if line.added_comma != last:
        kind = line.items.kind(last)
        if tk.is_comma(kind) or kind == tk.OPTIONAL_RPAR:
            last -= 1
    for index in range(line.first_comment, line.stop_comment):
        comment = line.items.comments[index]
        if comment.is_type and (
            index > line.first_comment
            or (not comment.is_ignore and line.owner_of(index) < last)
        ):
            return True
    return False


def has_type_ignore(line: Line, start: i64, stop: i64) -> bool:
    return count_type_ignores(line, start, stop) > 0


def count_type_ignores(line: Line, start: i64, stop: i64) -> i64:
    """Those that follow the items from `start` up to `stop`."""
    count: i64 = 0
    if line.has_comments():
        for index in range(line.comment_from(start), line.comment_from(stop)):
            if line.items.comments[index].is_ignore:
                count += 1
    return count


def is_pinned_by_type_ignore(line: Line, source: bytes) -> bool:
    """A line that was one line, and ends in `# type: ignore`, is never split."""
    items = line.items
    first = line.start
    last = line.stop - 1
    is_one_token_too_many = line.added_comma == last or items.kind(last) == tk.ELLIPSIS
    earliest_owner = last if is_one_token_too_many else last - 1
    if not has_type_ignore(line, earliest_owner, line.stop):
        return False
    while first <= last and (
        items.is_added(first) or tk.COMMENT <= items.kind(first) <= tk.VERBATIM
    ):
        first += 1
    while first < last and (
        items.is_added(last) or tk.COMMENT <= items.kind(last) <= tk.VERBATIM
    ):
        last -= 1
    end = items.start(last)
    return first <= last and find_byte(source, LF, items.start(first), end) == end


def has_several_type_ignores(line: Line) -> bool:
    """Joined, the second would stop working. Those in nested brackets do not count."""
    if line.stop_comment - line.first_comment < 2:
        return False
    items = line.items
    count: i64 = 0
    item = line.start
    while item < line.stop:
        count += count_type_ignores(line, item, item + 1)
        item = items.partner(item) if tk.is_opener(items.kind(item)) else item + 1
    return count > 1


def has_commented_string_parts(line: Line) -> bool:
    """Would joining the line put a comment after the wrong one of joined strings?"""
    if line.added_comma == NONE and is_string_part(line, line.stop - 1):
        return True
    for comment in range(line.first_comment, line.stop_comment):
        if is_string_part(line, line.owner_of(comment)):
            return True
    return False


def is_string_part(line: Line, item: i64) -> bool:
    items = line.items
    return tk.is_string(items.kind(item)) and (
        (item > line.start and tk.is_string(items.kind(item - 1)))
        or (item + 1 < line.stop and tk.is_string(items.kind(item + 1)))
    )
