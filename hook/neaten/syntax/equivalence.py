"""Do two texts mean the same? This shares no code with the style that it checks."""

import re
from typing import Final

from librt.strings import read_i64_le
from librt.vecs import vec
from mypy_extensions import i64

from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import (
    BYTES,
    RAW,
    TEMPLATE,
    UNICODE,
    first_quote,
    prefix_flags,
    quote_size,
)
from neaten.syntax.tokens import Tokens
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE, column
from neaten.text.searching import leading_zero_bytes, same_bytes

ESCAPE: Final = rb"(?s)\\(?:x..|u....|U........|N\{[^}]*\}|.)"
BYTES_ESCAPE: Final = rb"(?s)\\(?:x..|.)"


def first_difference(old: Tree, new: Tree) -> i64:
    """The position in the old text at which the meanings part, or NONE."""
    old_ranks = column(old.tokens.count + 1)
    new_ranks = column(new.tokens.count + 1)
    position = compare_tokens(old.tokens, new.tokens, old_ranks, new_ranks)
    if position == NONE:
        position = compare_nodes(old, new, old_ranks, new_ranks)
    if position == NONE:
        position = compare_comments(old.tokens, new.tokens)
    return position


def is_punctuation(kind: i64) -> bool:
    """Tokens that the layout may add or drop. What they mean is in the tree."""
    return (
        tk.NEWLINE <= kind <= tk.SEMICOLON
        or kind in (tk.LPAR, tk.CALL_LPAR, tk.RPAR)
        or tk.is_comma(kind)
    )


PUNCTUATION: Final = vec[i64]([int(is_punctuation(kind)) for kind in range(tk.COUNT)])


def compare_tokens(
    old: Tokens, new: Tokens, old_ranks: vec[i64], new_ranks: vec[i64]
) -> i64:
    """Also note, for each token, how many that count stand before it."""
    rank: i64 = 0
    left: i64 = 0
    right: i64 = 0
    while left < old.count:
        old_ranks[left] = new_ranks[right] = rank
        kind = old.kind(left)
        other = new.kind(right)
        if (
            kind != other
            or kind == tk.FSTRING_START
            or not same_text(old, left, new, right)
        ):
            if is_punctuation(kind):
                left += 1
                continue
            if is_punctuation(other):
                right += 1
                continue
            if not same_value(old, left, new, right):
                return old.start(left)
        rank += 1 - PUNCTUATION[kind]
        left += 1
        right += 1
    old_ranks[left] = new_ranks[right] = rank
    return NONE


def same_text(old: Tokens, left: i64, new: Tokens, right: i64) -> bool:
    start = old.start(left)
    size = old.end(left) - start
    other = new.start(right)
    if size != new.end(right) - other:
        return False
    difference = read_i64_le(old.text, start) ^ read_i64_le(new.text, other)
    if size <= leading_zero_bytes(difference):
        return True
    return same_bytes(old.text, start, new.text, other, size)


def same_value(old: Tokens, left: i64, new: Tokens, right: i64) -> bool:
    kind = old.kind(left)
    if tk.FSTRING_TEXT <= kind <= tk.FSTRING_START and kind == new.kind(right):
        # An f-string is judged whole, at its start.
        return kind != tk.FSTRING_START or same_fstring(old, left, new, right)
    if kind == tk.NUMBER == new.kind(right):
        return number_value(old.text_of(left)) == number_value(new.text_of(right))
    if not tk.is_whole_string(kind) or not tk.is_whole_string(new.kind(right)):
        return False
    flags = meaningful_flags(old, left)
    if flags != meaningful_flags(new, right):
        return False
    old_value = string_value(old, left, left)
    new_value = string_value(new, right, right)
    if old_value == new_value:
        return True
    is_statement = tk.ends_line(old.kind(left + 1)) and (
        not left or tk.ends_line(old.kind(left - 1))
    )
    return (
        is_statement
        and not flags & BYTES
        and stripped_lines(old_value) == stripped_lines(new_value)
    )


def number_value(number: bytes) -> object:
    text = number.decode().lower()
    if text[:2] in ("0x", "0o", "0b") or text.replace("_", "").isdigit():
        return text
    return text.endswith("j"), float(text.rstrip("j"))


def meaningful_flags(tokens: Tokens, token: i64) -> i64:
    return prefix_flags(tokens.text, tokens.start(token)) & ~UNICODE


def string_value(tokens: Tokens, first: i64, last: i64) -> bytes:
    """The body, with one spelling for each escape."""
    text = tokens.text
    opening = first_quote(text, tokens.start(first))
    size = quote_size(text, opening)
    body = text[opening + size : tokens.end(last) - size]
    return plain_escapes(body, meaningful_flags(tokens, first))


def plain_escapes(body: bytes, flags: i64) -> bytes:
    if flags & RAW or b"\\" not in body:
        return body
    return re.sub(BYTES_ESCAPE if flags & BYTES else ESCAPE, plain_escape, body)


def plain_escape(match: re.Match[bytes]) -> bytes:
    escape = match[0]
    return escape[1:] if escape[1:] in b"'\"" else escape[:2] + escape[2:].lower()


def stripped_lines(value: bytes) -> list[str]:
    return [line.strip() for line in value.decode().strip().split("\n")]


def same_fstring(old: Tokens, left: i64, new: Tokens, right: i64) -> bool:
    """Compare its literal text, and the source of fields where that is a value."""
    flags = meaningful_flags(old, left)
    size = old.partner(left) - left
    if flags != meaningful_flags(new, right) or size != new.partner(right) - right:
        return False
    step: i64 = 1
    while step < size:
        token = left + step
        other = right + step
        kind = old.kind(token)
        if kind != new.kind(other) and not tk.is_string(kind):
            return False
        if kind == tk.FSTRING_START:
            step = old.partner(token) - left
        elif kind == tk.FSTRING_TEXT and not same_text(old, token, new, other):
            value = plain_escapes(old.text_of(token), flags)
            if value != plain_escapes(new.text_of(other), flags):
                return False
        elif kind == tk.FIELD_LBRACE:
            source = field_source(old, token)
            if source != field_source(new, other):
                is_debug = old.has_kind(tk.EQUAL, token, old.partner(token))
                if flags & TEMPLATE or is_debug:
                    return False
        step += 1
    return True


def field_source(tokens: Tokens, opener: i64) -> bytes:
    """Up to its conversion or its format spec."""
    token = opener + 1
    while tokens.kind(token) not in (tk.BANG, tk.COLON, tk.RBRACE):
        token = tokens.after(token)
    return tokens.text[tokens.start(opener) : tokens.start(token)]


def is_grouping(tree: Tree, node: i64) -> bool:
    kind = tree.kind(node)
    if kind == nk.PARENTHESES:
        # `(x): int` does not record `x` among the annotations, as `x: int` does.
        return not (
            tree.kind_after(node) == tk.COLON
            and nk.is_name(tree.kind(tree.without_parentheses(node)))
            and tree.kind_before(node) <= tk.BLOCK_COLON
        )
    return kind == nk.WITH_ITEMS


def compare_nodes(
    old: Tree, new: Tree, old_ranks: vec[i64], new_ranks: vec[i64]
) -> i64:
    """In post-order, equal trees have the same nodes over the same tokens."""
    right: i64 = 0
    for left in range(old.count):
        if is_grouping(old, left):
            continue
        while is_grouping(new, right):
            right += 1
        if (
            old.kind(left) != new.kind(right)
            or old_ranks[old.first(left)] != new_ranks[new.first(right)]
            or old_ranks[old.last(left) + 1] != new_ranks[new.last(right) + 1]
        ):
            return old.start(left)
        right += 1
    return NONE


def compare_comments(old: Tokens, new: Tokens) -> i64:
    """The layout may move, merge and respace comments, but not lose or change one."""
    count = old.comment_start.count
    shared = min(count, new.comment_start.count)
    left: list[int] = [
        index
        for index in range(shared)
        if old.comment_text(index) != new.comment_text(index)
    ]
    first = left[0] if left else int(shared)
    right = left
    if count != new.comment_start.count:
        left = list(range(first, count))
        right = list(range(first, new.comment_start.count))
    if has_same_comments(bare_text(old, left), bare_text(new, right)):
        return NONE
    return old.comment_start.values[first] if first < count else 0


def bare_text(tokens: Tokens, comments: list[int]) -> str:
    joined = b"".join([tokens.comment_text(comment) for comment in comments])
    return "".join(joined.decode().split())


def has_same_comments(old: str, new: str) -> bool:
    """As in Black, a `# fmt: on` may vanish before a `# fmt: off`."""
    for _ in range(old.count("#fmt:on") - new.count("#fmt:on")):
        old = old.replace("#fmt:on#fmt:off", "#fmt:off", 1)
    return sorted(old.split("#")) == sorted(new.split("#"))
