"""Q: quotes."""

import re
from collections.abc import Iterator

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import respell
from neaten.lint.file import File
from neaten.lint.options import SAFE
from neaten.lint.questions.remembering import remembered
from neaten.lint.questions.strings import STRINGS, content_of
from neaten.lint.registry import Option, rule
from neaten.semantic import contexts
from neaten.syntax.view import (
    AnnotatedAssignment,
    Class,
    ExpressionStatement,
    FString,
    Function,
    Module,
    Node,
    Parameter,
    Span,
)

INLINE = Option("flake8-quotes.inline-quotes", "double")
MULTILINE = Option("flake8-quotes.multiline-quotes", "double")
DOCSTRING = Option("flake8-quotes.docstring-quotes", "double")
AVOIDS_ESCAPE = Option("flake8-quotes.avoid-escape", True)
OTHER = {"'": '"', '"': "'"}


class Spelling:
    """Of one string, which may be a part of several that stand side by side."""

    def __init__(self, file: File, node: Node) -> None:
        self.file, self.node = file, node
        self.content = content_of(node)
        self.quotes = file.text(Span(self.content.end, node.end))
        self.prefix = file.text(Span(node.start, self.content.start - len(self.quotes)))
        self.text = file.text(self.content)

    @property
    def whole(self) -> Node:
        parent = self.node.parent
        return parent if isinstance(parent, STRINGS) else self.node

    @property
    def is_docstring(self) -> bool:
        statement = self.whole.parent
        owner = statement.parent if isinstance(statement, ExpressionStatement) else None
        return (
            isinstance(owner, Module | Class | Function)
            and owner.docstring == self.whole
        )

    @property
    def literal_spans(self) -> list[Span]:
        """Less the code in an f-string's fields."""
        return (
            self.node.text_spans if isinstance(self.node, FString) else [self.content]
        )

    def unescaped(self, quote: str) -> str:
        """Its text, with no backslash before this quote."""
        pieces, position = [], self.content.start
        for span in self.literal_spans:
            escapes = re.compile(rb"\\.").finditer(
                self.file.source, span.start, span.end
            )
            for escape in escapes:
                if escape[0].endswith(quote.encode()):
                    pieces.append(self.file.text(Span(position, escape.start())))
                    position = escape.start() + 1
        return "".join(pieces) + self.file.text(Span(position, self.content.end))

    def respelled(self, quote: str, text: str) -> Fix | None:
        if not text and self.file.source[self.node.end] == ord(quote):
            return None  # `''"a"` would start with three quotes
        quotes = quote * len(self.quotes)
        return respell(self.file, self.node, self.prefix + quotes + text + quotes)


def _preferred(file: File, option: Option[str]) -> str:
    return "'" if file.option(option) == "single" else '"'


@remembered
def _not_quoted_by(file: File, quote: str) -> list[Spelling]:
    """Those in an f-string's fields have no choice."""
    return [
        Spelling(file, node)
        for node in file.strings_with(OTHER[quote].encode())
        if file.source[node.end - 1] != ord(quote)
        and not file.tree.is_in_field(node.index)
        and not _is_needlessly_quoted(file, node)
    ]


def _is_needlessly_quoted(file: File, string: Node) -> bool:
    """Ruff leaves a whole annotation to UP037, where it is postponed anyway."""
    return (
        file.model.postpones_annotations
        and file.is_in(string, contexts.ANNOTATION)
        and isinstance(string.parent, Parameter | Function | AnnotatedAssignment)
    )


@remembered
def _needs_other_quote(file: File, whole: Node, quote: str) -> bool:
    """If one of several joined strings does, the rest may match it."""
    assert isinstance(whole, STRINGS)
    parts = [Spelling(file, part) for part in whole.parts]
    return any(part.quotes == OTHER[quote] and quote in part.text for part in parts)


def _report_quotes(file: File, string: Spelling, quote: str) -> None:
    message = f"write this string between {quote * len(string.quotes)}"
    file.report(string.node, message, string.respelled(quote, string.text))


@rule("bad-quotes-inline-string", "Q000", fix=SAFE)
def inline_quotes(file: File) -> None:
    """Strings are easier to search for when all have the same quotes.

    `flake8-quotes.inline-quotes` says which. Q000 to Q003 report nothing in a run whose
    formatter chooses the quotes, since the two would undo each other's work.

    Flagged:
        unit = 'inch'
    Fixed:
        unit = "inch"
    Flagged [flake8-quotes.inline-quotes="single"]:
        unit = "inch"
    Fine:
        size = '12"'
    Fine [target=14]:
        def copy(self) -> 'Ruler': ...
    """
    quote = _preferred(file, INLINE)
    for string in _not_quoted_by(file, quote):
        if len(string.quotes) == 1 and not string.is_docstring:
            if not _needs_other_quote(file, string.whole, quote):
                _report_quotes(file, string, quote)


@rule("bad-quotes-multiline-string", "Q001", fix=SAFE)
def triple_quotes(file: File) -> None:
    """Triple quotes are all of one kind, which `flake8-quotes.multiline-quotes` names.

    Flagged:
        query = '''select 1'''
    Fixed:
        query = \"""select 1\"""
    Fine:
        query = '''select "name"'''
    """
    quote = _preferred(file, MULTILINE)
    for string in _not_quoted_by(file, quote):
        if len(string.quotes) == 3 and not string.is_docstring:
            if quote * 3 not in string.text and not string.text.endswith(quote):
                _report_quotes(file, string, quote)


@rule("bad-quotes-docstring", "Q002", fix=SAFE)
def docstring_quotes(file: File) -> None:
    """Docstrings have the same quotes, which `flake8-quotes.docstring-quotes` names.

    Flagged:
        def stop(): '''Waits for the last job.'''
    Fixed:
        def stop(): \"""Waits for the last job.\"""
    Fine:
        def stop(): '''Sends "quit".'''
    """
    quote = _preferred(file, DOCSTRING)
    for string in _not_quoted_by(file, quote):
        if quote not in string.text and string.is_docstring:
            _report_quotes(file, string, quote)


def _with_escapes(file: File) -> Iterator[Spelling]:
    """Raw strings, triple-quoted ones and docstrings are left as they are."""
    for node in file.strings_with(b"\\"):
        string = Spelling(file, node)
        if len(string.quotes) == 1 and "r" not in string.prefix.lower():
            if not string.is_docstring:
                yield string


@rule("avoidable-escaped-quote", "Q003", fix=SAFE)
def avoidable_escape(file: File) -> None:
    r"""Between the other kind of quotes, this string needs no backslashes.

    `flake8-quotes.avoid-escape = false` turns the rule off.

    Flagged:
        print("type \"yes\"", f"or \"{word}\"")
    Fixed:
        print('type "yes"', f'or "{word}"')
    Fine:
        print("don't type \"no\"")
    """
    quote = _preferred(file, INLINE)
    for string in _with_escapes(file) if file.option(AVOIDS_ESCAPE) else ():
        # Before Python 3.12, a field cannot hold the quote of its f-string.
        spans = string.literal_spans if file.target_version >= 12 else [string.content]
        if string.quotes == quote and OTHER[quote] not in "".join(
            map(file.text, spans)
        ):
            if (text := string.unescaped(quote)) != string.text:
                message = f"between {OTHER[quote]}, these quotes need no backslash"
                file.report(string.node, message, string.respelled(OTHER[quote], text))


@rule("unnecessary-escaped-quote", "Q004", fix=SAFE)
def needless_escape(file: File) -> None:
    r"""Only the quote that encloses a string needs a backslash inside it.

    Flagged:
        print("it\'s done")
    Fixed:
        print("it's done")
    Fine:
        print('it\'s done', "C:\\'")
    """
    for string in _with_escapes(file):
        if (text := string.unescaped(OTHER[string.quotes])) != string.text:
            message = f"{OTHER[string.quotes]} needs no backslash in this string"
            file.report(string.node, message, string.respelled(string.quotes, text))
