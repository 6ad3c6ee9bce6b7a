"""Characters that pass for ASCII ones."""

import re
from typing import NamedTuple

from neaten.lint.editing import token_after
from neaten.lint.file import File
from neaten.lint.questions.remembering import remembered
from neaten.lint.registry import Option, rule
from neaten.syntax import token_kinds as tk
from neaten.syntax.view import (
    Class,
    ExpressionStatement,
    Function,
    Module,
    Span,
    String,
)

ALLOWED = Option[tuple[str, ...]]("allowed-confusables", ())
# From a character that is not ASCII to the end of its word, or further.
RUN = rb"[\x80-\xff][A-Za-z0-9\x80-\xff]*"


class Impostor(NamedTuple):
    span: Span
    place: str  # string, docstring, comment, or `` for code
    message: str


@remembered
def _impostors(file: File) -> list[Impostor]:
    if file.source.isascii():
        return []
    from .lookalikes import ascii_twin, misleading_in

    found = []
    for run in re.finditer(RUN, file.source):
        follows_ascii = file.source[run.start() - 1 : run.start()].isalnum()
        for offset, character in misleading_in(run[0].decode(), follows_ascii):
            if character not in file.option(ALLOWED):
                start = run.start() + offset
                span = Span(start, start + len(character.encode()))
                message = f"U+{ord(character):04X} looks like {ascii_twin(character)!r}"
                found.append(Impostor(span, _place_of(file, start), message))
    return found


def _place_of(file: File, position: int) -> str:
    token = token_after(file, position)
    if file.tree.tokens.start(token) > position:
        return "comment"
    return _kind_of_string(file, token)


@remembered
def _kind_of_string(file: File, token: int) -> str:
    if not tk.FSTRING_TEXT <= file.tree.tokens.kind(token) <= tk.COMPLEX_STRING:
        return ""
    statement = file.node(file.tree.smallest_around(token)).parent
    if isinstance(statement, String):
        statement = statement.parent
    if isinstance(statement, ExpressionStatement):
        owner = statement.parent
        if isinstance(owner, Module | Class | Function):
            if owner.docstring == statement.value:
                return "docstring"
    return "string"


def _report_impostors(file: File, place: str) -> None:
    for impostor in _impostors(file):
        if impostor.place == place:
            file.report(impostor.span, impostor.message)


@rule("ambiguous-unicode-character-string", "RUF001")
def ambiguous_character_in_string(file: File) -> None:
    """A character that only looks like ASCII makes equal-looking strings differ.

    Words that are plainly of another script pass, and so do `allowed-confusables`.

    Flagged:
        pages = "3\u20137"
    Fine:
        pages = "3-7"
        tomorrow = "\u063a\u062f\u064b\u0627"
        greeting = "\u043f\u0440\u0438\u0432\u0435\u0442"
    Fine [allowed-confusables=["\u2013"]]:
        pages = "3\u20137"
    """
    _report_impostors(file, "string")


@rule("ambiguous-unicode-character-docstring", "RUF002")
def ambiguous_character_in_docstring(file: File) -> None:
    """What is copied from a docstring fails if a character only looks like ASCII.

    Flagged:
        "Run it with \u2013v."
    Fine:
        "Run it with -v."
    """
    _report_impostors(file, "docstring")


@rule("ambiguous-unicode-character-comment", "RUF003")
def ambiguous_character_in_comment(file: File) -> None:
    """A character that only looks like ASCII hides a comment from searches and tools.

    Flagged:
        # T\u041eDO: retry
    Fine:
        # TODO: retry
    """
    _report_impostors(file, "comment")
