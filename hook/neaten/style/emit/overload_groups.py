"""In a stub, decorated functions of one name stay together and apart from the rest.

Such a group is a run of `@overload`s, or a property and its setter. Some of its members
may stand in the branches of an `if`.
"""

from typing import Final, final

from mypy_extensions import i64

from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE


@final
class OverloadGroups:
    """Knows each line by its first token, and remembers the group that is open."""

    def __init__(self, tree: Tree) -> None:
        self.tree: Final = tree
        self.name = b""
        self.depth: i64 = NONE
        self.has_several = False
        # For a compound statement and a name: its blocks whose first decorated
        # definition has that name.
        self.branches: Final[dict[int, dict[bytes, list[int]]]] = {}

    def see(self, token: i64, depth: i64) -> None:
        """Take note of a line of code other than a decorator."""
        name = self.name_at(token)
        if name:
            self.has_several = name == self.name and (
                self.has_several or depth == self.depth
            )
            self.name = name
            self.depth = depth
        elif depth <= self.depth and not self.is_later_branch(token):
            self.name = b""
            self.depth = NONE
            self.has_several = False

    def is_later_branch(self, token: i64) -> bool:
        return self.tree.tokens.kind(token) in (tk.ELIF, tk.ELSE)

    def is_member(self, token: i64, depth: i64) -> bool:
        return depth == self.depth and self.name_at(token) == self.name

    def opens_member(self, token: i64) -> bool:
        """Does the line open a block that starts with a member of the open group?"""
        return self.first_name_in(self.block_of(token)) == self.name

    def starts_group(self, token: i64) -> bool:
        name = self.name_at(token)
        return bool(name) and name == self.name_after(self.decorated_at(token))

    def goes_on(self, token: i64) -> bool:
        """Does another member follow this function, perhaps at the top of an `if`?"""
        tree = self.tree
        name = self.name_at(token)
        if not name:
            return False
        following = tree.next_sibling(self.decorated_at(token))
        if following != NONE and tree.kind(following) == nk.IF:
            return self.first_name_in(self.block_of(tree.first(following))) == name
        return self.name_of(following) == name

    def opens_conditional_member(self, token: i64) -> bool:
        """Does the line's block start with a function that has overloads outside it?"""
        block = self.block_of(token)
        name = self.first_name_in(block)
        return bool(name) and self.has_overload_beyond(block, name)

    def is_conditional_member(self, token: i64) -> bool:
        """Is the function in an `if`, with overloads in or around that `if`?"""
        tree = self.tree
        name = self.name_at(token)
        if not name:
            return False
        block = tree.parent(self.decorated_at(token))
        if tree.kind(block) != nk.BLOCK:
            return False
        statement = tree.parent(block)
        before = tree.child_before(tree.parent(statement), statement)
        return tree.kind(statement) == nk.IF and (
            self.name_of(before) == name or self.has_overload_beyond(block, name)
        )

    def decorates_class(self, token: i64) -> bool:
        return self.tree.kind(self.decorated_at(token) - 1) == nk.CLASS

    def has_overload_beyond(self, block: i64, name: bytes) -> bool:
        """In another branch of the block's statement, or right after that statement."""
        statement = self.tree.parent(block)
        if statement not in self.branches:
            self.branches[statement] = self.branches_by_name(statement)
        return self.name_after(statement) == name or any(
            other != block for other in self.branches[statement].get(name, [])
        )

    def branches_by_name(self, statement: i64) -> dict[bytes, list[int]]:
        tree = self.tree
        blocks: dict[bytes, list[int]] = {}
        for block in tree.children(statement):
            if tree.kind(block) == nk.BLOCK:
                for child in tree.children(block):
                    if tree.kind(child) == nk.DECORATED:
                        blocks.setdefault(self.name_of(child), []).append(block)
                        break
        return blocks

    # From lines to nodes, and from nodes to names. What has none gives NONE or b"".

    def decorated_at(self, token: i64) -> i64:
        tree = self.tree
        if tree.tokens.kind(token) not in (tk.DECORATOR_AT, tk.DEF, tk.ASYNC):
            return NONE
        parent = tree.parent(tree.smallest_around(token))
        return parent if tree.kind(parent) == nk.DECORATED else NONE

    def block_of(self, token: i64) -> i64:
        tokens = self.tree.tokens
        while not tk.ends_line(tokens.kind(token)):
            token += 1
        if tokens.kind(token) != tk.BLOCK_COLON or tokens.kind(token + 1) != tk.NEWLINE:
            return NONE
        return self.tree.smallest_around(token + 2)

    def name_at(self, token: i64) -> bytes:
        return self.name_of(self.decorated_at(token))

    def name_after(self, statement: i64) -> bytes:
        return self.name_of(self.tree.next_sibling(statement))

    def first_name_in(self, block: i64) -> bytes:
        return b"" if block == NONE else self.name_of(self.tree.first_child(block))

    def name_of(self, statement: i64) -> bytes:
        """Only a decorated function has one."""
        tree = self.tree
        if (
            statement == NONE
            or tree.kind(statement) != nk.DECORATED
            or tree.kind(statement - 1) != nk.FUNCTION
        ):
            return b""
        token = tree.first(statement - 1)
        if tree.tokens.kind(token) == tk.ASYNC:
            token += 1
        return tree.tokens.text_of(token + 1)
