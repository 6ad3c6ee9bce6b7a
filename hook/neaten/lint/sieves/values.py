"""Dicts and annotations."""

from mypy_extensions import i64

from neaten.lint.file import File
from neaten.semantic import contexts
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import first_quote
from neaten.syntax.tree import Tree
from neaten.syntax.view.base import Node
from neaten.syntax.view.expressions import Dict
from neaten.text.columns import NONE


def dicts_with_like_keys(file: File) -> list[Dict]:
    """All but those whose keys are spelled in ways that plainly differ."""
    return [
        Dict(file.viewer, node)
        for node in file.indexes_of(nk.DICT)
        if has_like_keys(file.tree, node)
    ]


def has_like_keys(tree: Tree, display: i64) -> bool:
    keys = [
        tree.without_parentheses(child)
        for child in tree.children(display)
        if tree.kind_after(child) == tk.COLON
    ]
    if len(keys) < 2:
        return False
    tokens = tree.tokens
    seen: set[bytes] = set()
    for key in keys:
        kind, start, end = tree.kind(key), tree.start(key), tree.end(key)
        if kind == nk.ATTRIBUTE or kind == nk.CALL:
            continue
        if tokens.kind(tree.first(key)) == tk.STRING and kind == nk.STRING:
            spelling = tokens.text[first_quote(tokens.text, start) : end].strip(b"'\"")
        else:
            spelling = tokens.text[start:end]
            if kind != nk.NAME and not spelling.isdigit():
                return True
        if spelling in seen:
            return True
        seen.add(spelling)
    return False


def doubtful_none_defaults(file: File) -> list[Node]:
    """Annotated parameters that default to None, less those of type `… | None`."""
    tree = file.tree
    found: list[Node] = []
    for node in file.indexes_of(nk.PARAMETER):
        default = tree.last_child(node)
        if default != NONE and tree.kind(default) == nk.CONSTANT:
            annotation = tree.child_before(node, default)
            if annotation != NONE and tree.text_of(default) == b"None":
                if tree.tokens.text_of(tree.last(annotation)) != b"None":
                    found.append(file.node(node))
    return found


def telling_unions(file: File) -> list[Node]:
    """The unions of types, quoted or not, inner ones first.

    The commonest are left out, since nothing can be wrong with them: `Plain | None` and
    `Optional[Plain]`.
    """
    tree, model = file.tree, file.model
    found: list[Node] = []
    for node in range(tree.total()):
        kind = tree.kind(node)
        if kind == nk.SUBSCRIPT and model.context(node - 1) & contexts.TYPE:
            form = union_form(file, node)
            if form == "Union" or (len(form) and not is_plain_type(file, node - 1)):
                found.append(file.node(node))
        elif kind == nk.BIT_OR:
            members = tree.children(node)
            ends_in_none = len(members) == 2 and tree.kind(node - 1) == nk.CONSTANT
            if ends_in_none and is_plain_type(file, members[0]):
                continue
            for inner in members:  # outside a type, `Literal[1] | …` is one too
                if tree.kind(inner) == nk.SUBSCRIPT:
                    inner -= 1
                if model.context(inner) & contexts.TYPE:
                    found.append(file.node(node))
                    break
    return found


def union_form(file: File, subscript: i64) -> str:
    """`Union` or `Optional`, if the name before the bracket ends so."""
    word = file.model.resolve(file.tree.first_child(subscript)).rpartition(".")[2]
    return word if word in ("Union", "Optional") else ""


def is_plain_type(file: File, node: i64) -> bool:
    kind = file.tree.kind(node)
    if kind == nk.SUBSCRIPT:
        return not len(union_form(file, node))
    return kind == nk.NAME or kind == nk.ATTRIBUTE
