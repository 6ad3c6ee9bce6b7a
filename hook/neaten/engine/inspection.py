"""Tokens and trees as immutable objects, for people and for other tools."""

from collections.abc import Iterator
from typing import NamedTuple

from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.parser import parse_into
from neaten.syntax.scanner import Scanner
from neaten.syntax.tokens import Tokens
from neaten.syntax.tree import Tree
from neaten.text.errors import SourceError
from neaten.text.line_endings import lf_map, with_lf
from neaten.text.positions import LineTable, start_of_line

TOKEN_NAMES = {
    tk.END: "end",
    tk.NEWLINE: "newline",
    tk.INDENT: "indent",
    tk.DEDENT: "dedent",
    tk.NUMBER: "number",
    tk.STRING: "string",
    tk.COMPLEX_STRING: "string",
    tk.FSTRING_START: "fstring-start",
    tk.FSTRING_TEXT: "fstring-text",
    tk.FSTRING_END: "fstring-end",
    tk.NAME: "name",
}
NODE_NAMES = {
    kind: name.lower().replace("_", "-")
    for name, kind in vars(nk).items()
    if name.isupper()
} | {nk.STORED_NAME: "name", nk.DELETED_NAME: "name"}
CONTEXTS = {nk.NAME: "load", nk.STORED_NAME: "store", nk.DELETED_NAME: "delete"}


LABELLED_BY_TEXT = (nk.ALIAS, nk.IMPORT, nk.IMPORT_FROM, nk.JUMP, nk.DECLARATION)


class Token(NamedTuple):
    """Lines and columns start at 1. Columns count code points; the end is exclusive."""

    kind: str
    text: str
    line: int
    column: int
    end_line: int
    end_column: int


class Node(NamedTuple):
    """A node of the tree. Its span is counted as a token's is."""

    kind: str
    text: str | None  # of a leaf, or the name that the node defines or looks up
    line: int
    column: int
    end_line: int
    end_column: int
    trailing_comma: bool | None  # None for a node with no brackets of its own
    children: tuple["Node", ...]
    context: str | None = None  # of a name: "load", "store" or "delete"


def token_name(kind: int) -> str:
    return TOKEN_NAMES.get(kind) or ("keyword" if tk.is_word(kind) else "operator")


def scanned_spans(tokens: Tokens) -> Iterator[tuple[str, int, int]]:
    """Indents and dedents move to the line that they belong to, as in `tokenize`."""
    scanner = Scanner(tokens)
    owners = tokens.comment_owner
    starts, ends = tokens.comment_start, tokens.comment_end
    token = comment = 0
    blocks: list[str] = []
    while not scanner.finished:
        failure: SourceError | None = None
        try:
            scanner.scan_until(tokens.count + 1)
        except SourceError as error:
            failure = error
        while token < tokens.count:
            kind = tokens.kind(token)
            start = tokens.start(token)
            while comment < starts.count and owners.values[comment] <= token:
                yield "comment", starts.values[comment], ends.values[comment]
                comment += 1
            name = token_name(kind)
            if kind in (tk.INDENT, tk.DEDENT):
                blocks.append(name)
            else:
                for block in blocks:
                    if block == "indent":
                        yield block, start_of_line(tokens.text, start), start
                    else:
                        yield block, start, start
                blocks = []
                yield name, start, tokens.end(token)
            token += 1
        if failure:
            raise failure


def stream_tokens(text: bytes) -> Iterator[Token]:
    source = with_lf(text)
    positions = lf_map(b"" if source is text else text, 0)
    tokens = Tokens()
    tokens.reset(source)
    lines = LineTable(tokens.text)
    for kind, start, end in scanned_spans(tokens):
        line, column = lines.locate(start)
        own = text[positions.backward(start) : positions.backward(end)]
        if kind == "newline":
            end_line, end_column = line, column + len(own)
        else:
            end_line, end_column = lines.locate(end)
        yield Token(kind, own.decode(), line, column, end_line, end_column)


def build_tree(text: bytes) -> Node:
    tree = Tree()
    parse_into(tree, with_lf(text))
    tokens = tree.tokens
    lines = LineTable(tokens.text)
    starts: list[tuple[int, int]] = []
    ends: list[tuple[int, int]] = []
    for token in range(tokens.count):
        is_layout = tokens.kind(token) <= tk.DEDENT
        starts.append(lines.locate(tokens.start(token)))
        end = ends[-1] if is_layout and ends else lines.locate(tokens.end(token))
        ends.append(end)
    finished: list[Node] = []
    for node in range(tree.count):
        keep = len(finished) - len(tree.children(node))
        children = tuple(finished[keep:])
        kind = tree.kind(node)
        if kind == nk.MODULE:
            span = (1, 1, *starts[-1])
        elif kind == nk.BLOCK:
            span = (children[0].line, children[0].column, *ends[tree.last(node)])
        else:
            span = (*starts[tree.first(node)], *ends[tree.last(node)])
        finished[keep:] = [
            Node(
                NODE_NAMES[kind],
                label(tree, node),
                *span,
                has_trailing_comma(tree, node),
                children,
                CONTEXTS.get(kind),
            )
        ]
    return finished[0]


def own_tokens(tree: Tree, node: int) -> Iterator[int]:
    """The tokens of the node that are in none of its children."""
    token = tree.first(node)
    for child in tree.children(node):
        yield from range(token, tree.first(child))
        token = tree.last(child) + 1
    yield from range(token, tree.last(node) + 1)


def label(tree: Tree, node: int) -> str | None:
    kind = tree.kind(node)
    if nk.is_leaf(kind) or kind in LABELLED_BY_TEXT:
        return tree.text_of(node).decode()
    tokens = tree.tokens
    is_binary = nk.POWER <= kind <= nk.PRODUCT
    is_operation = is_binary or kind in (nk.UNARY, nk.AUGMENTED_ASSIGNMENT)
    words = [
        token
        for token in own_tokens(tree, node)
        if is_operation or tokens.kind(token) == tk.NAME
    ]
    return " ".join(tokens.text_of(token).decode() for token in words) or None


def has_trailing_comma(tree: Tree, node: int) -> bool | None:
    tokens = tree.tokens
    closers = [
        token for token in own_tokens(tree, node) if tk.is_closer(tokens.kind(token))
    ]
    if not closers or tree.kind(node) == nk.FIELD:
        return None
    return any(tokens.kind(closer - 1) == tk.TRAILING_COMMA for closer in closers)
