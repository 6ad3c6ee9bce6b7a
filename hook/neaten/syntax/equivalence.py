"""Do two texts mean the same? This shares no code with the style that it checks."""

from typing import Final

from librt.strings import read_i64_le
from librt.vecs import vec
from mypy_extensions import i64

from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import RAW
from neaten.syntax.parser import parse_into
from neaten.syntax.string_values import (
    body_of,
    body_span,
    last_of_run,
    run_flags,
    run_value,
)
from neaten.syntax.tokens import Tokens
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE, column
from neaten.text.errors import SourceError
from neaten.text.searching import leading_zero_bytes, same_bytes

# What a style may change beside the layout. Any other change to these is a difference.
NO_LEEWAY: Final[i64] = 0
EXAMPLES: Final[i64] = 1  # the layout of the code in a docstring


def first_difference(old: Tree, new: Tree, leeway: i64 = NO_LEEWAY) -> i64:
    """The position in the old text at which the meanings part, or NONE."""
    old_ranks = column(old.tokens.count + 1)
    new_ranks = column(new.tokens.count + 1)
    position = compare_tokens(old.tokens, new.tokens, old_ranks, new_ranks, leeway)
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
    old: Tokens, new: Tokens, old_ranks: vec[i64], new_ranks: vec[i64], leeway: i64
) -> i64:
    """Also note, for each token, how many that count stand before it."""
    rank: i64 = 0
    left: i64 = 0
    right: i64 = 0
    while left < old.count:
        old_ranks[left] = new_ranks[right] = rank
        kind = old.kind(left)
        if (
            kind != new.kind(right)
            or tk.FSTRING_TEXT <= kind <= tk.COMPLEX_STRING
            or not same_text(old, left, new, right)
        ):
            if is_passed_over(old, left):
                left += 1
                continue
            if is_passed_over(new, right):
                right += 1
                continue
            if not same_value(old, left, new, right, leeway):
                return old.start(left)
        rank += 1 - PUNCTUATION[kind]
        left += 1
        right += 1
    old_ranks[left] = new_ranks[right] = rank
    return NONE


def is_passed_over(tokens: Tokens, token: i64) -> bool:
    """Adjacent strings are judged together at their first token, but for their code."""
    kind = tokens.kind(token)
    if tk.is_string(kind):
        return token > 0 and (
            tk.is_whole_string(tokens.kind(token - 1))
            or tokens.kind(token - 1) == tk.FSTRING_END
        )
    return kind == tk.FSTRING_TEXT or kind == tk.FSTRING_END or is_punctuation(kind)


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


def same_value(old: Tokens, left: i64, new: Tokens, right: i64, leeway: i64) -> bool:
    kind = old.kind(left)
    if kind == tk.NUMBER == new.kind(right):
        return number_value(old.text_of(left)) == number_value(new.text_of(right))
    if not tk.is_string(kind) or not tk.is_string(new.kind(right)):
        return False
    last = last_of_run(old, left)
    new_last = last_of_run(new, right)
    flags = run_flags(old, left)
    if flags != run_flags(new, right):
        return False
    start = old.start(left)
    end = old.end(last)
    other = new.start(right)
    other_end = new.end(new_last)
    is_single = last == left and new_last == right
    if is_single:  # most differ in their quotes alone, so leave those out
        start, end = body_span(old, left)
        other, other_end = body_span(new, right)
    if end - start == other_end - other:
        if same_bytes(old.text, start, new.text, other, end - start):
            return True
    old_value = run_value(old, left)
    new_value = run_value(new, right)
    if old_value == new_value:
        return True
    if flags & ~RAW or not is_statement(old, left, last):
        return False
    if stripped_lines(old_value) == stripped_lines(new_value):
        return True
    if not leeway & EXAMPLES or not is_single:
        return False
    return has_same_examples(body_of(old, left), body_of(new, right), flags, leeway)


def has_same_examples(old: bytes, new: bytes, flags: i64, leeway: i64) -> bool:
    from neaten.syntax.docstring_values import lines_of, same_but_for_examples

    trees = (Tree(), Tree())

    def same_code(old_code: str, new_code: str) -> bool:
        try:
            parse_into(trees[0], old_code.encode())
            parse_into(trees[1], new_code.encode())
        except SourceError:
            return False
        return first_difference(trees[0], trees[1], leeway & ~EXAMPLES) == NONE

    is_raw = flags & RAW != 0
    return same_but_for_examples(
        lines_of(old.decode(), is_raw), lines_of(new.decode(), is_raw), same_code
    )


def number_value(number: bytes) -> object:
    text = number.decode().lower()
    if text[:2] in ("0x", "0o", "0b") or text.replace("_", "").isdigit():
        return text
    return text.endswith("j"), float(text.rstrip("j"))


def is_statement(tokens: Tokens, first: i64, last: i64) -> bool:
    while first and tokens.kind(first - 1) == tk.LPAR:
        if tokens.kind(last + 1) != tk.RPAR:
            return False
        first -= 1
        last += 1
    return tk.ends_line(tokens.kind(last + 1)) and (
        not first or tk.ends_line(tokens.kind(first - 1))
    )


def stripped_lines(value: bytes) -> list[str]:
    return [line.strip() for line in value.decode().strip().split("\n")]


def is_grouping(tree: Tree, node: i64) -> bool:
    """Parentheses say nothing that the other nodes do not, nor does a string's node."""
    kind = tree.kind(node)
    if kind == nk.PARENTHESES:
        # `(x): int` does not record `x` among the annotations, as `x: int` does.
        return not (
            tree.kind_after(node) == tk.COLON
            and nk.is_name(tree.kind(tree.without_parentheses(node)))
            and tree.kind_before(node) <= tk.BLOCK_COLON
        )
    if kind == nk.TUPLE and tree.subtree_start(node - 1) == tree.subtree_start(node):
        # `del a,` is `del a`.
        while tree.kind(node) == nk.TUPLE or tree.kind(node) == nk.PARENTHESES:
            node += 1
        return tree.kind(node) == nk.DELETE
    return kind in (nk.STRING, nk.FSTRING, nk.JOINED_STRINGS, nk.WITH_ITEMS)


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
