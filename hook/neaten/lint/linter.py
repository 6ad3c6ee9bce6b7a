"""Running the built-in rules: one walk over the nodes, and one over the lines."""

import re
from typing import Final

from mypy_extensions import i64

from neaten.lint.debuggers import Debuggers
from neaten.lint.diagnostics import Diagnostics
from neaten.lint.expressions import duplicate_key, is_literal, none_comparison
from neaten.lint.statements import (
    assert_tuple,
    bare_except,
    bare_tuple,
    mutable_default,
)
from neaten.lint.strings import empty_f_string, invalid_escape, missing_comma
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.text.columns import NONE
from neaten.text.edits import Cause
from neaten.text.width import display_width

PRAGMA: Final = (
    r"(?i)\s*#\s*(?:noqa|nosec|(?:flake8|isort|pylint|pyright|ruff|ty|type):).*"
)


def lint(diagnostics: Diagnostics, is_stub: bool) -> None:
    """Every rule runs, which costs less than asking."""
    tree = diagnostics.tree
    debuggers = Debuggers(diagnostics)
    for node in range(tree.count):
        kind = tree.kind(node)
        if kind < nk.STRING or kind == nk.ATTRIBUTE:
            continue
        if kind == nk.CALL:
            debuggers.check_call(node)
        elif kind == nk.STRING:
            if tree.tokens.kind(tree.first(node)) == tk.COMPLEX_STRING:
                invalid_escape(diagnostics, node)
        elif kind == nk.COMPARISON:
            right = node - 1
            while (left := tree.child_before(node, right)) != NONE:
                is_literal(diagnostics, node, left, right)
                none_comparison(diagnostics, left, right)
                right = left
        elif kind == nk.TUPLE:
            bare_tuple(diagnostics, node)
        elif kind == nk.PARAMETER and not is_stub:
            mutable_default(diagnostics, node)
        elif kind == nk.ASSERT:
            assert_tuple(diagnostics, node)
        elif kind == nk.DICT:
            duplicate_key(diagnostics, node)
        elif kind == nk.FSTRING:
            invalid_escape(diagnostics, node)
            empty_f_string(diagnostics, node)
        elif kind == nk.JOINED_STRINGS:
            missing_comma(diagnostics, node)
        elif kind == nk.EXCEPT:
            bare_except(diagnostics, node)
        elif kind == nk.IMPORT or kind == nk.IMPORT_FROM:
            debuggers.check_import(node)


def find_long_lines(diagnostics: Diagnostics, limit: i64, tab_width: i64) -> None:
    start: i64 = 0
    for raw in diagnostics.tree.tokens.text.split(b"\n"):
        if len(raw) > limit or b"\t" in raw:
            check_width(diagnostics, raw, start, limit, tab_width)
        start += len(raw) + 1


def check_width(
    diagnostics: Diagnostics, raw: bytes, start: i64, limit: i64, tab_width: i64
) -> None:
    """A pragma does not count, and one word or a last URL cannot be wrapped."""
    end = start + len(raw)
    line = raw.decode()
    has_comment = diagnostics.tree.tokens.comment_start.has_any(start, end)
    code = re.sub(PRAGMA, "", line) if has_comment else line
    width = display_width(code.expandtabs(tab_width))
    words = code.split()
    if width <= limit or len(words) < 2 or words[1].startswith("SPDX-"):
        return
    if "://" in words[-1] and width - display_width(words[-1]) <= limit:
        return
    over = overflow_at(line, limit, tab_width)
    message = f"this line has {width} columns; the limit is {limit}"
    diagnostics.report(Cause("line-too-long", message, start + over, end), [])


def overflow_at(line: str, limit: i64, tab_width: i64) -> int:
    """How many bytes of the line fit."""
    size = min(len(line), limit)
    while display_width(line[:size].expandtabs(tab_width)) > limit:
        size -= 1
    return len(line[:size].encode())
