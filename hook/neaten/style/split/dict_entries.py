"""Telling the items of a dict from those that look alike, by asking the tree."""

from mypy_extensions import i64

from neaten.style.line.items import Items
from neaten.style.line.lines import Line, Split
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.packing import first_reaching
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE


def is_in_braces(items: Items, item: i64, tree: Tree) -> bool:
    """Is this punctuation a dict's or a set's own?"""
    token = first_reaching(tree.tokens.entries, tree.tokens.count, items.end(item))
    kind = tree.kind(tree.smallest_around(token))
    return kind in (nk.DICT, nk.DICT_COMPREHENSION, nk.SET, nk.SET_COMPREHENSION)


def first_dict_colon(line: Line, tree: Tree) -> i64:
    """The first one outside the line's brackets, or NONE."""
    items = line.items
    item = line.start
    while item < line.stop:
        if items.kind(item) == tk.COLON and is_in_braces(items, item, tree):
            return item
        item = items.after(item)
    return NONE


def encloses_entry(split: Split, tree: Tree) -> bool:
    """Do its brackets hold a whole key or value, or one of a set's elements?"""
    items = split.body.items
    before = items.last_before_comments(0, split.opener)
    after = split.closer + 1
    while after < items.count and items.kind(after) == tk.COMMENT:
        after += 1
    if before == NONE or after == items.count:
        return False
    opening = items.kind(before)
    ending = items.kind(after)
    return (
        opening in (tk.LBRACE, tk.COMMA, tk.COLON)
        and (
            tk.is_comma(ending)
            or ending in (tk.COLON, tk.COMPREHENSION_FOR, tk.ASYNC)
            or (ending == tk.RBRACE and opening != tk.LBRACE)
        )
        and is_in_braces(items, before, tree)
    )
