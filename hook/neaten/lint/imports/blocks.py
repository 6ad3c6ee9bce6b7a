"""Finding the runs of imports that are sorted together, and their surroundings."""

from typing import final

from mypy_extensions import i64

from neaten.lint.imports.action_comments import ActionComments
from neaten.lint.imports.statements import end_of_line
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tokens import Tokens
from neaten.syntax.tree import Tree
from neaten.text.characters import FORM_FEED, LF, SPACE, TAB
from neaten.text.columns import NONE


@final
class Block:
    def __init__(self, tree: Tree, nodes: list[int]) -> None:
        tokens = tree.tokens
        self.nodes = nodes
        self.start = tree.start(nodes[0])
        self.end = tree.end(nodes[-1])
        self.line_start = start_of_indent(tokens.text, self.start)
        self.line_end = end_of_line(tokens, self.end) + 1
        newline = tree.last(nodes[-1]) + 1
        self.next_token: i64 = newline + 1
        before = tree.kind_before(nodes[0])
        # As in `if a: import b`, or where a backslash carries a line on.
        self.shares_line = (
            before in (tk.SEMICOLON, tk.BLOCK_COLON)
            or tokens.kind(newline) != tk.NEWLINE
            or tokens.start(newline) >= self.line_end
            or follows_backslash(tokens, tree.first(nodes[0]), self.line_start)
        )


def import_statements(tree: Tree) -> list[int]:
    """The walk goes backwards, so that it can leap over all that holds no block."""
    found: list[int] = []
    node = tree.count - 1
    while node >= 0:
        kind = tree.kind(node)
        if kind == nk.IMPORT or kind == nk.IMPORT_FROM:
            found.append(node)
        holds_statements = kind >= nk.IF or kind == nk.BLOCK or kind == nk.CASE
        node = node - 1 if holds_statements else tree.subtree_start(node) - 1
    found.reverse()
    return found


def find_blocks(tree: Tree, actions: ActionComments) -> list[Block]:
    tokens = tree.tokens
    runs: list[list[int]] = []
    previous: i64 = NONE
    for node in import_statements(tree):
        # At most a semicolon and a line end lie between two statements of one body.
        carries_on = (
            previous != NONE
            and tree.subtree_start(node) == previous + 1
            and tree.first(node) <= tree.last(previous) + 3
        )
        if len(actions.actions):
            start = tree.start(node)
            # isort sees a `skip` on any of its lines, and Ruff only on the first.
            reach = tree.end(node) if actions.is_isort else start
            if actions.exempts(start, end_of_line(tokens, reach)):
                continue
            if carries_on and actions.splits.has_any(tree.start(previous), start):
                carries_on = False
        if not carries_on:
            runs.append([])
        runs[-1].append(node)
        previous = node
    return [Block(tree, nodes) for nodes in runs]


def start_of_indent(text: bytes, position: i64) -> i64:
    while position and text[position - 1] in (SPACE, TAB):
        position -= 1
    return position


def follows_backslash(tokens: Tokens, token: i64, line_start: i64) -> bool:
    if line_start < 2 or tokens.text[line_start - 2] != ord("\\"):
        return False
    return tokens.comment_end.last_below(line_start) != line_start - 1


def skip_blank_lines(tokens: Tokens, line_start: i64) -> i64:
    """The start of the next line that has code or a comment."""
    for position in range(line_start, tokens.size):
        byte = tokens.text[position]
        if byte == LF:
            line_start = position + 1
        elif byte != SPACE and byte != TAB and byte != FORM_FEED:
            break
    return line_start


def starts_import(kind: i64) -> bool:
    return kind in (tk.IMPORT, tk.FROM, tk.LAZY)


def runs_into_import(tokens: Tokens, block: Block) -> bool:
    """Does it end an indented body, with an outer import as the very next line?"""
    token = block.next_token
    while tokens.kind(token) == tk.DEDENT:
        token += 1
    return (
        token > block.next_token
        and starts_import(tokens.kind(token))
        and not tokens.has_comments(block.next_token, token)
    )


def precedes_definition(tokens: Tokens, block: Block) -> bool:
    """A comment with a blank line under it belongs to no definition."""
    token = block.next_token
    kind = tokens.kind(token + 1 if tokens.kind(token) == tk.ASYNC else token)
    if kind not in (tk.DEF, tk.CLASS, tk.DECORATOR_AT):
        return False
    comments = tokens.comment_start
    for comment in range(
        comments.rank(block.line_end), comments.rank(tokens.start(token))
    ):
        below = tokens.comment_end.values[comment] + 1
        if skip_blank_lines(tokens, below) != below:
            return False
    return True


def indentation_step(tokens: Tokens) -> str:
    """That of the file's first block, or else of its first line within brackets."""
    token: i64 = 0
    while token < tokens.count and tokens.kind(token) != tk.INDENT:
        token += 1
    if token == tokens.count:
        token = 0
        while token < tokens.count - 1 and not is_indented(tokens, token + 1):
            token += 1
    if token == tokens.count - 1:
        return "    "
    start = tokens.start(token + 1)
    return tokens.text[start_of_indent(tokens.text, start) : start].decode() or "    "


def is_indented(tokens: Tokens, token: i64) -> bool:
    start = tokens.start(token)
    line_start = start_of_indent(tokens.text, start)
    return 0 < line_start < start and tokens.text[line_start - 1] == LF
