"""Tokens, lines, strings and comments."""

from mypy_extensions import i64

from neaten.lint.file import File
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import first_quote
from neaten.syntax.view.base import Node, Span
from neaten.syntax.view.statements import (
    ExpressionStatement,
)
from neaten.text.characters import LF, SPACE, TAB
from neaten.text.columns import NONE
from neaten.text.searching import find_byte


def odd_string_statements(file: File) -> list[ExpressionStatement]:
    """The statements that are a string, less plain ones with text: most docstrings."""
    tree, source = file.tree, file.source
    found: list[ExpressionStatement] = []
    for node in file.indexes_of(nk.EXPRESSION):
        value = tree.without_parentheses(node - 1)
        kind = tree.kind(value)
        if kind == nk.STRING:
            at, end = tree.start(value), tree.end(value)
            is_plain = at == first_quote(source, at)
            while at < end and (source[at] <= SPACE or source[at] == source[end - 1]):
                at += 1
            if is_plain and at < end:
                continue
        if kind in (nk.STRING, nk.FSTRING, nk.JOINED_STRINGS):
            found.append(ExpressionStatement(file.viewer, node))
    return found


def tokens_of_kind(file: File, kind: i64, not_before: i64 = NONE) -> list[int]:
    tokens = file.tree.tokens
    found: list[int] = []
    for token in range(tokens.count):
        if tokens.kind(token) == kind and tokens.kind(token + 1) != not_before:
            found.append(token)
    return found


def doubled_parentheses(file: File) -> list[int]:
    """The opening token of each pair that is all there is inside another."""
    tree, tokens = file.tree, file.tree.tokens
    found: list[int] = []
    for kind in (nk.PARENTHESES, nk.EMPTY_TUPLE):
        for node in file.indexes_of(kind):
            token, before = tree.first(node), tree.kind_before(node)
            if before == tk.LPAR or before == tk.CALL_LPAR:
                if tokens.partner(token - 1) == tokens.partner(token) + 1:
                    found.append(token)
    return sorted(found)


def strings_with_prefix(file: File, letter: bytes) -> list[Node]:
    """Those that start with this lower-case letter, in any case. Parts count singly."""
    tree, source = file.tree, file.source
    lower, upper = letter[0], letter.upper()[0]
    found: list[Node] = []
    for node in file.indexes_of(nk.STRING):
        first = source[tree.start(node)]
        if first == lower or first == upper:
            found.append(file.node(node))
    return found


def trailing_blanks(file: File) -> list[Span]:
    """The spaces and tabs at the end of each line that has any."""
    source, size = file.source, file.tree.tokens.size
    found: list[Span] = []
    line: i64 = 0
    while line < size:
        end = start = find_byte(source, LF, line, size)
        while start > line and (source[start - 1] == SPACE or source[start - 1] == TAB):
            start -= 1
        if start < end:
            found.append(Span(start, end))
        line = end + 1
    return found


def empty_comments(file: File) -> list[Span]:
    tokens, source = file.tree.tokens, file.source
    found: list[Span] = []
    for comment in range(tokens.comment_start.count):
        start = tokens.comment_start.values[comment]
        end = tokens.comment_end.values[comment]
        at = start + 1
        while at < end and source[at] <= SPACE:
            at += 1
        if at == end:
            found.append(Span(start, end))
    return found


def shebangs(file: File) -> list[Span]:
    """Each comment that starts with `#!`, wherever it stands."""
    tokens = file.tree.tokens
    found: list[Span] = []
    for comment in range(tokens.comment_start.count):
        start = tokens.comment_start.values[comment]
        if tokens.text[start + 1] == ord("!"):
            found.append(Span(start, tokens.comment_end.values[comment]))
    return found
