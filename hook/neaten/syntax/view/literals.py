"""Names and literals."""

from typing import final

from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import TEMPLATE, first_quote, prefix_flags
from neaten.syntax.values import number_value, string_value, unescaped
from neaten.syntax.view.base import Node, Span
from neaten.text.columns import NONE


@final
class Name(Node):
    @property
    def name(self) -> str:
        return self.text

    @property
    def is_read(self) -> bool:
        """Else it is stored to, deleted, or captured by a `case` pattern."""
        return self.tree.kind(self.index) == nk.NAME

    @property
    def is_deleted(self) -> bool:
        return self.tree.kind(self.index) == nk.DELETED_NAME


class Literal(Node):
    """A constant, a number, a string or bytes; no f-string and no display."""


@final
class Constant(Literal):
    """`None`, `True`, `False` or `...`: its `text` says which."""


@final
class Number(Literal):
    @property
    def value(self) -> int | float | complex:
        return number_value(self.text)


@final
class String(Literal):
    """Strings that stand side by side are one, with several `parts`."""

    @property
    def value(self) -> str:
        return joined_value(self)

    @property
    def parts(self) -> list[Node]:
        return parts_of(self)

    @property
    def prefix(self) -> str:
        return prefix_of(self)


@final
class Bytes(Literal):
    @property
    def value(self) -> bytes:
        return joined_value(self).encode("latin-1", "replace")

    @property
    def parts(self) -> list[Node]:
        return parts_of(self)

    @property
    def prefix(self) -> str:
        return prefix_of(self)


@final
class Field(Node):
    """`{value!conversion:spec}` in an f-string."""

    @property
    def value(self) -> Node:
        return self.first_part()

    @property
    def is_debug(self) -> bool:
        """As in `{value=}`."""
        return self.token_after(tk.EQUAL) != NONE

    @property
    def conversion(self) -> str:
        token = self.token_after(tk.BANG)
        return "" if token == NONE else self.token_text(token)

    @property
    def spec(self) -> str | None:
        """Its source, with any fields inside it."""
        token = self.token_after(tk.COLON)
        if token == NONE:
            return None
        tokens = self.tree.tokens
        return tokens.text[tokens.gap_start(token) : self.end - 1].decode()

    def token_after(self, kind: int) -> int:
        tree = self.tree
        token = tree.last(tree.first_child(self.index)) + 1
        while tree.tokens.kind(token) != kind:
            if tree.tokens.kind(token) in (tk.COLON, tk.RBRACE):
                return NONE
            token += 1
        return token + 1


@final
class FString(Node):
    """An f-string or a t-string, with any strings beside it as its other `parts`."""

    @property
    def parts(self) -> list[Node]:
        return parts_of(self)

    @property
    def prefix(self) -> str:
        return prefix_of(self)

    @property
    def is_template(self) -> bool:
        return prefix_flags(self.tree.tokens.text, self.start) & TEMPLATE != 0

    @property
    def fields(self) -> list[Field]:
        return [
            field
            for part in self.parts
            for field in part.children
            if isinstance(field, Field)
        ]

    @property
    def text_spans(self) -> list[Span]:
        """Where the literal text of one part stands, that of format specs included."""
        tokens = self.tree.tokens
        spans: list[Span] = []
        token = self.tree.first(self.index) + 1
        while token < self.tree.last(self.index):
            if tokens.kind(token) == tk.FSTRING_TEXT:
                spans.append(self.token_span(token))
            elif tokens.kind(token) == tk.FSTRING_START:
                token = tokens.partner(token)
            token += 1
        return spans

    @property
    def pieces(self) -> list[str | Field]:
        """The values of its literal text, and its fields, in order."""
        tokens = self.tree.tokens
        pieces: list[str | Field] = []
        for part in self.parts:
            if not isinstance(part, FString):
                pieces.append(joined_value(part))
                continue
            flags = prefix_flags(tokens.text, part.start)
            fields = iter(part.fields)
            token = self.tree.first(part.index) + 1
            while tokens.kind(token) != tk.FSTRING_END:
                if tokens.kind(token) == tk.FSTRING_TEXT:
                    text = self.token_text(token).replace("{{", "{").replace("}}", "}")
                    pieces.append(unescaped(text, flags))
                else:
                    pieces.append(next(fields))
                token = tokens.after(token)
        return pieces


def parts_of(string: Node) -> list[Node]:
    is_joined = string.tree.kind(string.index) == nk.JOINED_STRINGS
    return string.children if is_joined else [string]


def prefix_of(string: Node) -> str:
    text = string.tree.tokens.text
    return text[string.start : first_quote(text, string.start)].decode()


def joined_value(string: Node) -> str:
    tree = string.tree
    tokens = range(tree.first(string.index), tree.last(string.index) + 1)
    return "".join([string_value(tree.tokens.text_of(token)) for token in tokens])
