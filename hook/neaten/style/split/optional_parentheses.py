"""When a split omits optional parentheses, to use a bracket inside them instead.

Kept:                            Omitted:
    total = (                        total = first + function(
        first + function(a)              a
    )                                )
"""

from mypy_extensions import i64

from neaten.style.line.fitting import Fitter
from neaten.style.line.items import Items, needs_own_line
from neaten.style.line.lines import Line, Split
from neaten.style.line.spacing import COMMA_PRIORITY, DOT_PRIORITY, NO_BREAK
from neaten.style.split.definitions import is_colon
from neaten.style.split.type_comments import (
    has_several_type_ignores,
    has_type_ignore,
    is_pinned_by_type_ignore,
)
from neaten.syntax import token_kinds as tk


def may_omit(split: Split, fitter: Fitter) -> bool:
    """Is the body of a shape that reads well without the parentheses?"""
    body = split.body
    if comments_need_parentheses(split):
        return False
    if fitter.style.omits_parentheses_after_split_index:
        if fits_after_split_index(split, fitter):
            return True
    priority = body.priority()
    count = body.priority_count
    if tk.is_comma(body.last_kind()):
        count = count + 1 if priority == COMMA_PRIORITY else 1
        priority = COMMA_PRIORITY
    if priority == NO_BREAK:
        return True
    if count > 1 or (priority == COMMA_PRIORITY and is_with(split.head)):
        return False
    if is_symmetric(body, fitter):
        return False
    return (
        priority == DOT_PRIORITY
        or starts_with_useful_bracket(body, fitter)
        or ends_with_useful_bracket(body, fitter)
    )


def fits_after_split_index(split: Split, fitter: Fitter) -> bool:
    """Must `table[key] = value` be split at its key, and does `] = value` then fit?"""
    head = split.head
    body = split.body
    items = head.items
    if (
        split.opener < head.start + 2
        or items.kind(split.opener - 1) != tk.EQUAL
        or items.kind(split.opener - 2) != tk.RSQB
        or fitter.fits(head)
    ):
        return False
    item = head.start
    while item < split.opener:
        if items.kind(item) == tk.COLON:  # the brackets are an annotation's
            return False
        item = items.after(item)
    length = fitter.indent(body) + len("] = ")
    for item in range(body.start, body.stop):
        if length > fitter.limit or items.multiline.has_any(item, item + 1):
            break
        length += length_with_comments(body, item)
    return length <= fitter.limit


def is_symmetric(body: Line, fitter: Fitter) -> bool:
    """Is it `[a, b] + [c, d]`, with displays that each fit on a line of their own?"""
    if not fitter.style.splits_displays_symmetrically:
        return False
    items = body.items
    operator = items.after(body.start)
    return (
        operator + 1 < body.stop
        and tk.POWER <= items.kind(operator) <= tk.COMPARATOR
        and items.after(operator + 1) == body.stop
        and is_flat_display(items, body.start)
        and is_flat_display(items, operator + 1)
        and not items.multiline.has_any(body.start, body.stop)
        and fitter.code_width(body.piece(body.start, operator), False) <= fitter.limit
        and fitter.code_width(body.piece(operator, body.stop), False) <= fitter.limit
    )


def is_flat_display(items: Items, opener: i64) -> bool:
    """A list, a set, a dict or a tuple that no trailing comma holds open."""
    kind = items.kind(opener)
    if kind != tk.LSQB and kind != tk.LBRACE and kind != tk.LPAR:
        return False
    closer = items.partner(opener)
    if items.honours_magic_commas and tk.is_comma(items.kind(closer - 1)):
        return False
    item = opener + 1
    while kind == tk.LPAR and not tk.is_comma(items.kind(item)):
        if item == closer:
            return False
        item = items.after(item)
    return True


def is_with(line: Line) -> bool:
    first = line.start + 1 if line.first_kind() == tk.ASYNC else line.start
    return line.items.kind(first) == tk.WITH


def comments_need_parentheses(split: Split) -> bool:
    """Without them, would a comment have no place, or two `type: ignore` merge?"""
    body = split.body
    items = body.items
    if split.head.has_comment_after(split.opener):
        return True
    if body.has_comments():
        if has_type_ignore(body, body.stop - 1, body.stop):
            if has_type_ignore(split.tail, split.closer, split.closer + 1):
                return True
        if has_several_type_ignores(body) and body.priority() == NO_BREAK:
            if items.count_of(tk.DOT, tk.ELLIPSIS, body.start, body.stop):
                return True
    if not body.has_own_lines():
        return False
    item = body.start
    while item < body.stop and not needs_own_line(items.kind(item)):
        is_printed = (
            tk.is_opener(items.kind(item)) and items.kind(item) != tk.OPTIONAL_LPAR
        )
        item = items.after(item) if is_printed else item + 1
    return item < body.stop


def length_with_comments(line: Line, item: i64) -> i64:
    length = line.items.length(item)
    if line.has_comments():
        for comment in range(line.comment_from(item), line.comment_from(item + 1)):
            length += line.items.comments[comment].length
    return length


def starts_with_useful_bracket(body: Line, fitter: Fitter) -> bool:
    """As in `[a, b] + rest`, where `] + rest` must fit, up to its next bracket."""
    items = body.items
    if not tk.is_opener(body.first_kind()) or tk.is_closer(items.kind(body.start + 1)):
        return False
    if items.multiline.has_any(body.start, body.stop):
        return False
    length = fitter.indent(body)
    for item in range(items.partner(body.start), body.stop):
        length += length_with_comments(body, item)
        if length > fitter.limit:
            return False
        if tk.is_opener(items.kind(item)):
            break
    return True


def ends_with_useful_bracket(body: Line, fitter: Fitter) -> bool:
    """As in `first + call(a)`, where `first + call(` must fit or hold a bracket."""
    items = body.items
    if not tk.is_closer(body.last_kind()):
        return False
    opener = items.partner(body.stop - 1)
    if items.kind(opener) in (tk.INDEX_LSQB, tk.TYPE_LSQB) or opener == body.stop - 2:
        return False
    if items.has_triple_quoted(body.start, body.start + 1):
        return True
    if items.multiline.has_any(body.start, opener):
        return False
    length = fitter.indent(body)
    for item in range(body.start, opener + 1):
        if item < opener and tk.is_opener(items.kind(item)):
            return True
        length += length_with_comments(body, item)
    return length <= fitter.limit


def prefers_omitting(
    kept: Split, omitted: Split, is_entry: bool, fitter: Fitter, source: bytes
) -> bool:
    """`is_entry` says that the parentheses enclose a dict's key or value."""
    items = kept.head.items
    if is_entry and kept.body.priority() != NO_BREAK:
        # They stay, unless the other split is inside the key.
        tail = omitted.tail
        for item in range(tail.start, tail.stop):
            if is_colon(items.kind(item)):
                return True
    elif kept.opener > kept.head.start and is_equal(items.kind(kept.opener - 1)):
        if not spares_target(kept, omitted, fitter):
            return True
    elif not spares_long_head(kept, omitted, fitter):
        return True
    for part in (omitted.head, omitted.body, omitted.tail):
        if is_pinned_by_type_ignore(part, source):
            return True
    return False


def spares_long_head(kept: Split, omitted: Split, fitter: Fitter) -> bool:
    """Without them, would a comment in the first bracket leave a head too long?"""
    if not (fitter.style.wraps_commented_expressions and omitted.body.has_own_lines()):
        return False
    head = omitted.head
    for item in range(head.start, head.stop):
        if tk.is_closer(head.items.kind(item)):
            return False
    return fitter.fits(kept.head) and not fitter.fits(head) and not head.has_comments()


def spares_target(kept: Split, omitted: Split, fitter: Fitter) -> bool:
    """Does keeping them save splitting an assignment's target?

    table[key] = (           table[
        value        beats       key
    )                        ] = value
    """
    head = kept.head
    items = head.items
    bracket = head.start
    while not tk.is_bracket(items.kind(bracket)):
        bracket += 1
    if bracket == kept.opener or head.has_magic_comma():
        return False
    if not fitter.fits_within(head, fitter.limit - 1, False):
        return False
    equals = count_equals(omitted.head)
    if count_equals(head) > max(equals, 1):
        return True
    item = omitted.opener
    while item >= head.start and not is_equal(items.kind(item)):
        if tk.is_closer(items.kind(item)):
            return False
        item -= 1
    return not equals or not fitter.fits(omitted.head)


def is_equal(kind: i64) -> bool:
    return kind == tk.EQUAL or kind == tk.KEYWORD_EQUAL


def count_equals(line: Line) -> i64:
    return line.items.count_of(tk.EQUAL, tk.KEYWORD_EQUAL, line.start, line.stop)


def is_worth_keeping(line: Line, split: Split, is_entry: bool, fitter: Fitter) -> bool:
    """With no other bracket to use, do the optional parentheses help at all?

    They do not around a name or a string that is too long for its own line too,
    unless it is a `case` pattern or in a dict.
    """
    if count_equals(line) > 1:
        return True
    items = line.items
    body = split.body
    first = body.first_kind()
    is_one_token = body.stop - body.start == 1 and first != tk.ELLIPSIS
    is_string_method = tk.is_string(first) and items.kind(body.start + 1) == tk.DOT
    is_pattern = split.opener == 1 and items.kind(0) == tk.CASE
    if (is_one_token or is_string_method) and not is_pattern and not is_entry:
        if not fitter.fits(body):
            return False
    return not (
        items.has_triple_quoted(line.start, split.opener)
        or items.has_triple_quoted(split.closer, line.stop)
    )
