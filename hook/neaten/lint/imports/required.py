"""The imports that every file must have."""

from typing import NamedTuple

from neaten.lint.imports.action_comments import ActionComments
from neaten.lint.imports.options import ImportOptions, RequiredImport
from neaten.lint.imports.statements import end_of_line, read_statements
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree


class Missing(NamedTuple):
    required: RequiredImport
    position: int  # where the text is to be inserted
    text: bytes


def find_missing(tree: Tree, options: ImportOptions, is_stub: bool) -> list[Missing]:
    """A file with no code needs none, and a stub needs no `__future__`."""
    missing = [
        required
        for required in options.required_imports
        if not (is_stub and required.module == "__future__")
    ]
    if not missing:
        return []
    body = tree.children(tree.count - 1)
    has_docstring = bool(body) and _is_docstring(tree, body[0])
    if len(body) == has_docstring:
        return []
    has_imports = False
    preamble = body[0] if has_docstring else None  # what nothing may precede
    for node in body:
        if tree.kind(node) not in (nk.IMPORT, nk.IMPORT_FROM):
            continue
        has_imports = True
        present = _imported_by(tree, node)
        missing = [required for required in missing if required not in present]
        if not missing:
            return []
        if present[0].module == "__future__":
            preamble = node
    if options.append_only and not has_imports:
        return []
    actions = ActionComments(tree.tokens, options)
    if actions.skips_file or "dont-add-imports" in actions.actions:
        return []
    missing.sort(key=lambda required: (required.module != "__future__", str(required)))
    return [
        _insertion(tree, required, preamble)
        for required in missing
        if f"dont-add-import: {required}" not in actions.actions
    ]


def _is_docstring(tree: Tree, statement: int) -> bool:
    if tree.kind(statement) != nk.EXPRESSION:
        return False
    value = tree.without_parentheses(statement - 1)
    parts = range(tree.subtree_start(value), value + 1)
    is_bytes = tree.text_of(value).lstrip(b"rR")[:1] in b"bB"
    return not is_bytes and all(
        tree.kind(part) in (nk.STRING, nk.JOINED_STRINGS) for part in parts
    )


def _imported_by(tree: Tree, node: int) -> list[RequiredImport]:
    start = tree.start(node)
    return [
        RequiredImport(statement.module * statement.is_from, member.name, member.alias)
        for statement in read_statements(tree, node, start, start)
        for member in statement.members
    ]


def _insertion(tree: Tree, required: RequiredImport, after: int | None) -> Missing:
    """After that statement, or else after the comments that open the file."""
    tokens = tree.tokens
    line = f"{required}\n".encode()
    if after is None:
        comments = tokens.comment_start.rank(tokens.start(0))
        position = tokens.comment_end.values[comments - 1] + 1 if comments else 0
        return Missing(required, position, line)
    following = tree.last(after) + 1
    if tokens.kind(following) == tk.SEMICOLON:
        return Missing(required, tokens.end(following), f" {required};".encode())
    return Missing(required, end_of_line(tokens, tokens.start(following)) + 1, line)
