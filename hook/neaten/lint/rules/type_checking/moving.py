"""The fixes that take imports into and out of `if TYPE_CHECKING:`."""

import re
from collections.abc import Sequence

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import (
    indentation,
    insert,
    remove_aliases,
    replace,
    starts_line,
    statements_of,
    whole_lines,
)
from neaten.lint.file import File
from neaten.lint.importing import add_import, name_for
from neaten.lint.patterns.templates import reindented
from neaten.lint.questions.quoted_types import quoted
from neaten.lint.questions.remembering import remembered
from neaten.semantic import contexts
from neaten.syntax.view import (
    Alias,
    AnyImport,
    Attribute,
    Binary,
    Call,
    ExpressionStatement,
    Function,
    If,
    ImportFrom,
    Module,
    Node,
    Span,
    Subscript,
)

INDENT = "    "


def _moved(file: File, statement: AnyImport, aliases: list[Alias], indent: str) -> str:
    """Their import, for its new place. A whole statement takes its comment."""
    if len(aliases) < len(statement.aliases):
        start = f"from {statement.module} " if isinstance(statement, ImportFrom) else ""
        return f"{indent}{start}import {', '.join(each.text for each in aliases)}"
    rest = file.text(Span(statement.end, whole_lines(file, statement).end)).rstrip()
    comment = rest if rest.lstrip().startswith("#") else ""
    text = reindented(statement.text, indentation(file, statement), indent)
    return indent + text + comment


def _is_type_checking(file: File, statement: Node | None) -> bool:
    return isinstance(statement, If) and file.is_in(
        statement.body[0], contexts.TYPE_CHECKING
    )


@remembered
def _first_block(file: File) -> Node | None:
    """The first statement under the module's first `if TYPE_CHECKING:`."""
    for statement in statements_of(file, file.module):
        if isinstance(statement, If) and _is_type_checking(file, statement):
            return statement.body[0] if starts_line(file, statement.body[0]) else None
    return None


def into_block(
    file: File, statement: AnyImport, aliases: list[Alias], first_read: Node
) -> Fix | None:
    """None for an import that is under a condition, or whose name the module has."""
    parent, taken = statement.parent, file.model.module().bindings
    if isinstance(parent, Function):
        if any(
            (each.as_name or each.name).partition(".")[0] in taken for each in aliases
        ):
            return None
    elif not isinstance(parent, Module):
        return None
    first = _first_block(file)
    if first and first.start < first_read.start:
        text = _moved(file, statement, aliases, indentation(file, first))
        assert first.parent
        header = file.source.index(b"\n", first.parent.children[0].end)
        fix: Fix | None = insert(header + 1, text + "\n")
    elif re.match(r"(from|import)\s+typing\b", statement.text):
        return None  # the new block needs this very statement
    else:
        fix = _new_block(file, _moved(file, statement, aliases, INDENT))
    return fix and fix + remove_aliases(file, statement, aliases)


def _new_block(file: File, body: str) -> Fix | None:
    """After the first imports."""
    statements = statements_of(file, file.module)
    if isinstance(statements[0], ExpressionStatement) and file.module.docstring:
        statements = statements[1:]
    place = next((each for each in statements if not isinstance(each, AnyImport)), None)
    found = place and name_for(file, place, "typing.TYPE_CHECKING", as_member=True)
    block = found and add_import(file, f"\nif {found[0]}:\n{body}", place)
    if not found or not block:
        return None
    # It takes in what follows, so that a second new block waits, then joins this one.
    [(start, _, text)] = block.replacements
    following = re.compile(rb"#.*|[\w\x80-\xff]+|[^#]").match(file.source, start)
    assert following
    return found[1] + Fix([(start, following.end(), text + following[0])])


def out_of_block(file: File, statement: AnyImport, aliases: list[Alias]) -> Fix | None:
    """None for an import that is under a further condition."""
    block = statement.parent
    if not block or not isinstance(block.parent, Module):
        return None
    fix = add_import(file, _moved(file, statement, aliases, ""), block)
    return fix and fix + remove_aliases(file, statement, aliases)


def in_quotes(file: File, reads: Sequence[Node]) -> Fix | None:
    """Quote as much of each annotation as would fail on a string in a name's place."""
    fix, end = Fix([]), 0
    for node in sorted(map(_quotable, reads), key=lambda each: (each.start, -each.end)):
        if node.start >= end:
            if not (text := quoted(file, node)):
                return None
            fix += replace(node, text)
            end = node.end
    return fix


def _quotable(node: Node) -> Node:
    while (parent := node.parent) and (
        isinstance(parent, Attribute | Binary)
        or (isinstance(parent, Subscript | Call) and parent.first_part() == node)
    ):
        node = parent
    return node
