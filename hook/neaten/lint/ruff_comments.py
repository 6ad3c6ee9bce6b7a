"""Ruff's `ignore`, `file-ignore`, `disable` and `enable` comments, and their reach."""

import re
from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from neaten.lint.ruff_codes import renamed
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.packing import first_reaching
from neaten.syntax.tree import Tree
from neaten.text.edits import Cause
from neaten.text.positions import start_of_line

RULE = rb"[A-Za-z][\w:-]*"
COMMENT = (
    rb"#\s*ruff\s*:(?!\s*(?i:noqa)|\s*isort)\s*(?P<action>[\w-]*)"
    rb"(?:\s*\[(?P<codes>\s*%b(?:\s*,\s*%b)*[\s,]*)\])?" % (RULE, RULE)
)
ACTIONS = ("ignore", "file-ignore", "disable", "enable")


class Code(NamedTuple):
    """A rule's code or name, as a comment has it."""

    text: str
    start: int
    end: int


def codes_in(text: bytes, start: int, end: int, pattern: bytes) -> list[Code]:
    found = re.compile(pattern).finditer(text, start, end)
    return [Code(code[0].decode(), *code.span()) for code in found]


class RuffComment:
    """`# ruff: ACTION[A1, B2]`."""

    def __init__(self, match: re.Match[bytes]) -> None:
        self.start, self.end = match.span()
        self.action = match["action"].decode()
        self.covers_file = self.action == "file-ignore"
        self.codes = codes_in(match.string, *match.span("codes"), RULE)
        self.used: set[str] = set()  # those of its codes that silenced something
        self.fault = ""  # why it has no effect
        self.reach: tuple[int, int] | None = (
            None  # it covers the lines that end in this
        )
        self.enable: RuffComment | None = None  # that ends a `disable`


def read_ruff_comments(tree: Tree, line_end: Callable[[int], int]) -> list[RuffComment]:
    tokens = tree.tokens
    comments: list[RuffComment] = []
    disabled: dict[object, list[RuffComment]] = {}  # by block and codes
    for start, end in tokens.comments_with(b"ruff"):
        for match in re.compile(COMMENT).finditer(tokens.text, start, end):
            comment = RuffComment(match)
            comments.append(comment)
            indent = _before_on_line(tokens.text, start)
            token = first_reaching(tokens.entries, tokens.count, end)
            if comment.action not in ACTIONS:
                comment.fault = f"it needs one of {', '.join(ACTIONS)}"
            elif not comment.codes:
                comment.fault = "it needs codes in brackets, with commas between them"
            elif comment.action == "ignore":
                is_trailing = bool(indent.strip())
                last = end if is_trailing else line_end(_last_ignored(tree, token))
                comment.reach = start, last
            elif indent.strip() or comment.start > start:
                comment.fault = "it needs a line of its own"
            else:
                _place_in_block(tree, comment, token, indent, disabled)
    return comments


def _before_on_line(text: bytes, position: int) -> bytes:
    return text[start_of_line(text, position) : position]


def _last_ignored(tree: Tree, token: int) -> int:
    """Above a statement, the end of its logical line. Inside one, the next line."""
    tokens = tree.tokens
    if not token or tokens.kind(token - 1) <= tk.DEDENT:
        while tokens.kind(token) == tk.DEDENT:
            token += 1
        while tokens.kind(token) > tk.NEWLINE:
            token = tokens.after(token)
    return tokens.start(token)


def _place_in_block(
    tree: Tree,
    comment: RuffComment,
    token: int,
    indent: bytes,
    disabled: dict[object, list[RuffComment]],
) -> None:
    """`token` is the first after the comment."""
    tokens, module = tree.tokens, tree.count - 1
    block = module if tokens.kind(token) == tk.END else tree.smallest_around(token)
    while block != module and tree.kind(block) != nk.BLOCK:
        block = tree.parent(block)
    first = tree.first(block)
    while tk.NEWLINE <= tokens.kind(first) <= tk.INDENT:
        first += 1
    wanted = (
        b"" if block == module else _before_on_line(tokens.text, tokens.start(first))
    )
    key = (block, *(code.text for code in comment.codes))
    if comment.covers_file:
        if indent:
            comment.fault = "it must not be indented"
        else:
            comment.reach = 0, tokens.size
    elif indent != wanted:
        comment.fault = "it must be indented as the statements around it are"
    elif comment.action == "disable":
        last = tokens.size if block == module else tree.end(block) - 1
        comment.reach = comment.start, last
        disabled.setdefault(key, []).append(comment)
    elif disabled.get(key):
        disable = disabled[key].pop(0)
        disable.enable = comment
        disable.reach = disable.start, tokens.text.index(b"\n", comment.start)
    else:
        comment.fault = "no 'disable' before it in this block has the same codes"


class Ranges:
    """For each rule, where it is silenced. Of ranges that overlap, the first counts."""

    def __init__(self, comments: list[RuffComment]) -> None:
        self.by_rule: dict[str, list[tuple[int, int, RuffComment, str]]] = {}
        reaches = [(each.reach, each) for each in comments if each.reach]
        for (start, end), comment in sorted(reaches, key=lambda pair: pair[0][0]):
            for code in comment.codes:
                ranges = self.by_rule.setdefault(renamed(code.text), [])
                if not ranges or ranges[-1][1] < end:
                    ranges.append((start, end, comment, code.text))

    def silences(self, cause: Cause, line_end: int) -> bool:
        for rule in (cause.alias or "", cause.code):
            ranges = self.by_rule.get(rule, [])
            index = bisect_left(ranges, line_end, key=lambda each: each[1])
            if index < len(ranges) and ranges[index][0] <= line_end:
                _, _, comment, code = ranges[index]
                comment.used.add(code)
                return True
        return False
