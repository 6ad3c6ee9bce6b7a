"""A node as a row of parts, in which layout, quotes and parentheses leave no trace."""

from typing import Final, final

from mypy_extensions import i64

from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.view.base import Node, Span
from neaten.syntax.view.expressions import Binary, Boolean, Parameter
from neaten.syntax.view.literals import Bytes, FString, Name, Number, String
from neaten.syntax.view.statements import Alias, ImportFrom


@final
class Word(Span):
    """A part that is no node: a keyword, an operator, a defined name, or a value."""

    def __init__(self, start: i64, end: i64, text: str) -> None:
        self.start = start
        self.end = end
        self.text: Final = text


def parts_of(node: Node) -> list[Span]:
    if isinstance(node, Binary):
        left, right = node.left, node.right
        return [left, Word(left.end, right.start, node.operator), right]
    if isinstance(node, Boolean):  # to a pattern, `a or b or c` is `(a or b) or c`
        left, right = node.halves()
        return [left, Word(left.end, right.start, node.operator), right]
    if isinstance(node, String):
        return [Word(node.start, node.end, node.value)]
    if isinstance(node, (Number, Bytes)):
        return [Word(node.start, node.end, value_text(node))]
    if isinstance(node, FString):
        return fstring_parts(node)
    tree = node.tree
    parts: list[Span] = []
    token = tree.first(node.index)
    if isinstance(node, Alias):
        token = tree.last(node.index) + (1 if node.as_name is None else -1)
        parts.append(Word(node.start, tree.tokens.end(token - 1), node.name))
    elif isinstance(node, ImportFrom):
        start = tree.tokens.start(token + (2 if node.is_lazy else 1))
        while tree.tokens.kind(token) != tk.IMPORT:
            token += 1
        parts.append(Word(start, tree.tokens.end(token - 1), node.module))
    add_parts(parts, node, node.index, token)
    return parts


def value_text(literal: Number | Bytes) -> str:
    value = literal.value
    return hex(value) if isinstance(value, int) else repr(value)


def fstring_parts(string: FString) -> list[Span]:
    parts: list[Span] = [
        Word(string.start, string.start, "t" if string.is_template else "f")
    ]
    for piece in string.pieces:
        parts.append(
            Word(string.start, string.end, piece) if isinstance(piece, str) else piece
        )
    return parts


def add_parts(parts: list[Span], node: Node, index: i64, token: i64) -> None:
    tree = node.tree
    for child in tree.children(index):
        add_words(parts, node, token, tree.first(child))
        inner = tree.without_parentheses(child)
        if tree.kind(inner) == nk.WITH_ITEMS:
            add_parts(parts, node, inner, tree.first(inner))
        else:
            if tree.kind(child) == nk.GUARD:
                add_words(parts, node, tree.first(child), tree.first(child) + 1)
            parts.append(node.viewer.view(child))
        token = tree.last(child) + 1
    add_words(parts, node, token, tree.last(index) + 1)


def add_words(parts: list[Span], node: Node, first: i64, stop: i64) -> None:
    tokens = node.tree.tokens
    for token in range(first, stop):
        kind = tokens.kind(token)
        is_punctuation = kind <= tk.SEMICOLON or kind in (
            tk.LPAR,
            tk.CALL_LPAR,
            tk.RPAR,
        )
        if not is_punctuation and not tk.is_comma(kind):
            parts.append(
                Word(tokens.start(token), tokens.end(token), node.token_text(token))
            )


def is_same(left: Span, right: Span) -> bool:
    """Are the two the same code? A loop, since a chain is as deep as it is long."""
    waiting = [left, right]
    while waiting:
        right, left = waiting.pop(), waiting.pop()
        if isinstance(left, (Word, Name)) or isinstance(right, (Word, Name)):
            if word_of(left) != word_of(right):
                return False
            continue
        if (
            type(left) is not type(right)
            or not isinstance(left, Node)
            or not isinstance(right, Node)
        ):
            return False
        left_parts, right_parts = parts_of(left), parts_of(right)
        if len(left_parts) != len(right_parts):
            return False
        for index in range(len(left_parts)):
            waiting.append(left_parts[index])
            waiting.append(right_parts[index])
    return True


def word_of(part: Span) -> str | None:
    if isinstance(part, Word):
        return part.text
    # A plain parameter or alias is the name that it binds, as in `lambda $X: $X`.
    return part.text if isinstance(part, (Name, Parameter, Alias)) else None
