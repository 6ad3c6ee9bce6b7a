"""Which code runs when."""

import re

from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE

CATCHING = rb"suppress|[rR]aises"  # context managers that swallow an exception


def branches_around(tree: Tree, node: int) -> list[int]:
    """The blocks around it that may be passed over. A `try` and its `else` are one."""
    branches = []
    while (parent := tree.parent(node)) != NONE:
        kind = tree.kind(parent)
        may_end_early = kind == nk.WITH and re.search(
            CATCHING, tree.tokens.text[tree.start(parent) : tree.start(node)]
        )
        if tree.kind(node) == nk.BLOCK and (
            kind in (nk.IF, nk.CASE, nk.TRY) or may_end_early
        ):
            keyword = tree.tokens.kind(tree.first(node) - 2)
            is_main = kind == nk.TRY and keyword in (tk.TRY, tk.ELSE)
            branches.append(parent if is_main else node)
        node = parent
    return branches


def on_same_branch(tree: Tree, first: int, second: int) -> bool:
    return branches_around(tree, first) == branches_around(tree, second)
