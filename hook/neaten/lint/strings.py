"""Rules about string literals."""

import re
from typing import Final

from mypy_extensions import i64

from neaten.lint.diagnostics import Diagnostics
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import (
    BYTES,
    RAW,
    TEMPLATE,
    UNICODE,
    first_quote,
    prefix_flags,
)
from neaten.syntax.tree import Tree
from neaten.text.characters import BACKSLASH, is_name_byte, is_quote
from neaten.text.edits import Cause, Edit
from neaten.text.searching import find_byte

BYTES_ESCAPES: Final = b"\n\\'\"abfnrtv01234567x"
TEXT_ESCAPES: Final = BYTES_ESCAPES + b"NuU"
DOUBLED_BRACE: Final = rb"(\{\{|\}\})"
ESCAPE_OR_BRACE: Final = rb"\\\\|\\N\{[^}]*\}|" + DOUBLED_BRACE


def text_tokens(tree: Tree, node: i64) -> list[int]:
    """The tokens that hold a string's own text, format specs included."""
    if tree.kind(node) == nk.STRING:
        return [tree.first(node)]
    tokens = tree.tokens
    found: list[int] = []
    token = tree.first(node) + 1
    while token < tree.last(node):
        if tokens.kind(token) == tk.FSTRING_TEXT:
            found.append(token)
        elif tokens.kind(token) == tk.FSTRING_START:
            token = tokens.partner(token)
        token += 1
    return found


def escape_cause(text: bytes, backslash: i64) -> Cause:
    escape = text[backslash : backslash + 5].decode(errors="ignore")[:2]
    message = f"'{escape}' is not an escape sequence"
    return Cause("invalid-escape", message, backslash, backslash + len(escape.encode()))


def invalid_escape(diagnostics: Diagnostics, node: i64) -> None:
    tree = diagnostics.tree
    tokens = tree.tokens
    text = tokens.text
    start = tree.start(node)
    flags = prefix_flags(text, start)
    end = tree.end(node)
    if flags & RAW or find_byte(text, BACKSLASH, start, end) == end:
        return
    valid = BYTES_ESCAPES if flags & BYTES else TEXT_ESCAPES
    causes: list[Cause] = []
    has_valid = False
    for token in text_tokens(tree, node):
        end = tokens.end(token)
        position = find_byte(text, BACKSLASH, tokens.start(token), end)
        while position < end:
            if text[position + 1] in valid:
                has_valid = True
            else:
                causes.append(escape_cause(text, position))
            position = find_byte(text, BACKSLASH, min(position + 2, end), end)
    if not causes:
        return
    # A raw string reads best, if it means the same and `r` joins no word before it.
    is_glued = start > 0 and is_name_byte(text[start - 1])
    may_be_raw = not has_valid and not is_glued and tree.kind(node) == nk.STRING
    for index, cause in enumerate(causes):
        fix = Edit(cause.start, cause.start, b"\\", cause)
        if may_be_raw and index:
            fix.text = b""  # the first one's `r` fixes them all
        elif may_be_raw:
            fix = Edit(start, start + 1 if flags & UNICODE else start, b"r", cause)
        diagnostics.report(cause, [] if tree.is_in_field(node) else [fix])


def has_fields(tree: Tree, whole: i64, part: i64) -> bool:
    """Nearest parts first, so that a long run of joined strings stays cheap."""
    for distance in range(1, whole - tree.subtree_start(whole)):
        for other in (part - distance, part + distance):
            if (
                tree.subtree_start(whole) <= other < whole
                and tree.kind(other) == nk.FIELD
            ):
                return True
    return False


def empty_f_string(diagnostics: Diagnostics, node: i64) -> None:
    tree = diagnostics.tree
    start = tree.start(node)
    if (
        tree.subtree_start(node) < node
        or prefix_flags(tree.tokens.text, start) & TEMPLATE
    ):
        return
    parent = tree.parent(node)
    whole = parent if tree.kind(parent) == nk.JOINED_STRINGS else node
    if has_fields(tree, whole, node):
        return
    message = "this f-string has no fields"
    cause = Cause("empty-f-string", message, start, tree.end(node))
    outer = tree.parent(whole)
    while tree.kind(outer) == nk.PARENTHESES:
        outer = tree.parent(outer)
    # Alone as a statement, a plain string could become a docstring.
    if tree.kind(outer) == nk.EXPRESSION or tree.is_in_field(node):
        diagnostics.report(cause, [])
    else:
        diagnostics.report(cause, to_plain_string(tree, node, cause))


def to_plain_string(tree: Tree, node: i64, cause: Cause) -> list[Edit]:
    """Drop the `f`, and one of each doubled brace."""
    text = tree.tokens.text
    start = tree.start(node)
    opening = first_quote(text, start)
    space = b" " if start and is_quote(text[start - 1]) else b""
    fix = [Edit(start, opening, space + text[start:opening].strip(b"fF"), cause)]
    pattern = DOUBLED_BRACE if prefix_flags(text, start) & RAW else ESCAPE_OR_BRACE
    for brace in re.finditer(pattern, tree.text_of(node)):
        if brace[1]:
            fix.append(Edit(start + brace.start() + 1, start + brace.end(), b"", cause))
    return fix


def missing_comma(diagnostics: Diagnostics, node: i64) -> None:
    tree = diagnostics.tree
    before = tree.kind_before(node)
    is_by_comma = tk.is_comma(before) or tk.is_comma(tree.kind_after(node))
    if not is_by_comma and before not in (tk.LSQB, tk.LBRACE):
        return
    parent = tree.parent(node)
    is_display = tree.kind(parent) in (nk.LIST, nk.SET, nk.TUPLE)
    if is_display and tree.kind(parent - 1) not in (nk.FOR_CLAUSE, nk.IF_CLAUSE):
        message = "these strings are joined: add a comma, or parentheses"
        diagnostics.flag(node, "missing-comma", message)
