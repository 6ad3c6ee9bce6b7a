"""When a line inside brackets is not split at its delimiters, although it has some."""

from mypy_extensions import i64

from neaten.style.line.items import Items, needs_own_line
from neaten.style.line.lines import Line, Split
from neaten.style.line.spacing import (
    COMMA_PRIORITY,
    COMPARATOR_PRIORITY,
    COMPREHENSION_PRIORITY,
    DOT_PRIORITY,
    NO_BREAK,
    STRING_PRIORITY,
)
from neaten.style.split.brackets import BracketSearch
from neaten.style.split.dict_entries import first_dict_colon
from neaten.syntax import token_kinds as tk
from neaten.text.columns import NONE


def wants_delimiter_split(line: Line, search: BracketSearch) -> bool:
    style = search.style
    priority = line.priority()
    if priority == NO_BREAK or priority == COMMA_PRIORITY:
        return priority == COMMA_PRIORITY
    if priority == DOT_PRIORITY and line.priority_count == 1:
        # One call is not split from its owner, unless a comment parts them anyway.
        if not (style.splits_commented_chains and has_comment_in_chain(line)):
            return False
    if style.keeps_commented_expressions_whole and line.has_own_lines():
        if has_comment_at_an_end(line) and not has_comment_in_chain(line):
            return False
    if priority <= STRING_PRIORITY and (
        style.hugs_comparators or style.keeps_dict_keys_whole
    ):
        split = search.last_split(line, line.stop, NONE)
        if split is not None and search.fitter.fits(split.head):
            line.tried_closer = split.closer
            if style.hugs_comparators and compares_plain_operand(line):
                return False
            if style.keeps_dict_keys_whole and splits_only_key(line, split, search):
                return False
    return True


def first_delimiter(line: Line) -> i64:
    """The item before which the line would first be split."""
    item = line.items.after(line.start)
    while line.priority_before(item) != line.priority():
        item = line.items.after(item)
    return item


def last_delimiter(line: Line) -> i64:
    last = item = first_delimiter(line)
    while item < line.stop:
        if line.priority_before(item) == line.priority():
            last = item
        item = line.items.after(item)
    return last


def has_comment_at_an_end(line: Line) -> bool:
    """Then the line is first cut at its comments, and the code may fit as it is.

    # why
    a + b
    """
    items = line.items
    if items.own_lines.has_any(line.start, first_delimiter(line) - 1):
        return True
    if line.priority() == COMPREHENSION_PRIORITY:
        return False
    comment = items.own_lines.last_below(line.stop)
    item = last_delimiter(line)
    while item < comment:
        item = items.after(item)
    return item == comment


def has_comment_in_chain(line: Line) -> bool:
    """Does an own-line comment stand before a part of `.name`, `(…)` or `[…]`?"""
    items = line.items
    own_lines = items.own_lines
    for index in range(own_lines.rank(line.start), own_lines.rank(line.stop - 1)):
        following = own_lines.values[index] + 1
        if not needs_own_line(items.kind(following)):
            if is_trailer_part(items, following):
                return True
    return False


def is_trailer_part(items: Items, item: i64) -> bool:
    """A dot or the name after it; a bracket, or the only token in it."""
    kind = items.kind(item)
    if tk.is_bracket(kind):
        return opens_trailer(items, min(item, items.partner(item)))
    before = items.last_before_comments(0, item)
    if kind == tk.DOT or items.kind(before) == tk.DOT:
        return True
    return (
        opens_trailer(items, before)
        and items.last_before_comments(0, items.partner(before)) == item
    )


def opens_trailer(items: Items, item: i64) -> bool:
    return items.kind(item) in (tk.CALL_LPAR, tk.INDEX_LSQB)


def compares_plain_operand(line: Line) -> bool:
    """As in `name not in {a, b}`, which is then split at its last bracket."""
    if line.priority() != COMPARATOR_PRIORITY or line.priority_count > 1:
        return False
    for item in range(line.start, first_delimiter(line)):
        if tk.is_opener(line.items.kind(item)):
            return False
    return True


def splits_only_key(line: Line, split: Split, search: BracketSearch) -> bool:
    """As in `a + b: value`, which is then split at its value.

    As in Black, a colon in the last bracket counts too: `text % {key: value}`.
    """
    colon = first_dict_colon(line, search.tree)
    if colon == NONE or colon > split.closer:
        inner = first_dict_colon(split.body, search.tree)
        if inner != NONE:
            colon = inner
    return (
        colon != NONE
        and last_delimiter(line) <= colon
        and not line.items.has_kind(tk.RBRACE, line.start, colon)
    )
