"""A logical line by its first keyword: the way in to the writers."""

from typing import final

from mypy_extensions import i64

from neaten.style.prepare.statements import holds_docstring
from neaten.style.split.groups import elements as el
from neaten.style.split.groups.headers import HeaderWriter
from neaten.style.split.groups.parentheses import (
    AS_IN_SOURCE,
    EAGER,
    UNWILLING,
    WILLING,
)
from neaten.style.split.groups.shapes import (
    ELSEWHERE,
    IN_TEST,
    core_of,
    is_parenthesized,
)
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.packing import first_reaching
from neaten.text.characters import BACKSLASH
from neaten.text.columns import NONE


@final
class StatementWriter(HeaderWriter):
    def write(self, first: i64, room: i64) -> i64:
        """Write the logical line that starts at `first`; return the token after it."""
        tokens = self.tokens
        stop = first
        while not tk.ends_line(tokens.kind(stop)):
            stop = tokens.after(stop)
        following = stop
        body = NONE
        if tokens.kind(stop) == tk.BLOCK_COLON:
            body = self.gatherer.stub_body(first, stop)
            following = stop + 1 if body == NONE else tokens.after(body)
        last = following + 1 if tokens.kind(following) == tk.SEMICOLON else following
        if tokens.kind(last) != tk.NEWLINE:
            last = following - 1
        self.document.reset()
        self.previous = tk.END
        self.room = room
        self.take_comments(first, last)
        self.statement(self.push_parts(first, stop), first, stop)
        if following > stop:
            self.word(stop)
        if body != NONE:
            self.expression(self.tree.smallest_around(body))
        self.gatherer.crosses_blocks = body != NONE
        self.trail_all(last)
        self.document.end_run()
        return following

    def push_parts(self, first: i64, stop: i64) -> i64:
        """Stack the line's outermost nodes. Returns a simple statement's kind."""
        tree = self.tree
        node = first_reaching(tree.entries, tree.count, stop) - 1
        if node != NONE and tree.first(node) == first:
            self.push_children(node)
            return tree.kind(node)
        while node != NONE and tree.first(node) >= first:
            self.nodes.push(node)
            node = tree.subtree_start(node) - 1
        return NONE

    def statement(self, kind: i64, first: i64, stop: i64) -> None:
        tree = self.tree
        keyword = first + 1 if self.tokens.kind(first) == tk.ASYNC else first
        opening = self.tokens.kind(keyword)
        if kind == nk.EXPRESSION:
            node = self.nodes.pop()
            if nk.BIT_OR <= tree.kind(node) <= nk.SUM and tree.kind(node) != nk.BIT_AND:
                self.optionally_enclosed(node, AS_IN_SOURCE, ELSEWHERE)
            elif self.is_docstring_in_parts(node):
                self.docstring_in_parts(node)
            else:
                self.expression(node)
        elif kind == nk.ASSIGNMENT or kind == nk.AUGMENTED_ASSIGNMENT:
            self.assignment()
        elif kind == nk.ANNOTATED_ASSIGNMENT:
            self.annotated_assignment()
        elif kind == nk.TYPE_ALIAS:
            self.type_alias(first)
        elif kind == nk.IMPORT_FROM:
            self.import_from(first, stop)
        elif kind == nk.DECLARATION:
            self.declaration(first, stop)
        elif opening == tk.DEF or opening == tk.CLASS:
            self.words(first, keyword + 2)
            self.definition(keyword, stop)
        elif opening == tk.WITH:
            self.words(first, keyword + 1)
            self.with_items(keyword + 1, stop)
        else:
            while self.nodes.count:
                node = self.nodes.pop()
                self.words(first, tree.first(node))
                self.part(node, opening)
                first = tree.last(node) + 1
            self.words(first, stop)

    def is_docstring_in_parts(self, node: i64) -> bool:
        tree = self.tree
        return (
            tree.kind(tree.without_parentheses(node)) == nk.JOINED_STRINGS
            and holds_docstring(
                self.tokens, tree.first(node), self.has_module_docstring
            )
            and not self.has_outer_comments(node)
        )

    def docstring_in_parts(self, node: i64) -> None:
        """It is joined whatever its length, if it can be."""
        if self.joined_text(self.tree.without_parentheses(node)) is None:
            self.open_optional(node, brackets_first=False)
        self.bare(node)
        self.document.close_to(0)

    def part(self, node: i64, opening: i64) -> None:
        """An expression of the statement whose first keyword is of kind `opening`."""
        tree = self.tree
        before = tree.kind_before(node)
        kind = tree.kind(node)
        if opening == tk.RETURN:
            if kind == nk.TUPLE:
                self.bare_tuple(node, brackets_first=len(tree.children(node)) == 2)
            else:
                self.value(node, ELSEWHERE)
        elif opening == tk.ASSERT:
            self.optionally_enclosed(
                node, EAGER if before == tk.COMMA else WILLING, ELSEWHERE
            )
        elif opening == tk.RAISE or opening == tk.DECORATOR_AT:
            self.optionally_enclosed(node, AS_IN_SOURCE, IN_TEST)
        elif kind == nk.ALIAS or before == tk.AS:
            self.expression(node)
        elif kind == nk.GUARD:
            self.word(tree.first(node))
            self.optionally_enclosed(node - 1, EAGER, IN_TEST)
        elif opening == tk.DEL and kind == nk.TUPLE and self.is_lone_tuple(node):
            self.optionally_enclosed(node - 1, WILLING, ELSEWHERE)
        elif opening == tk.CASE:
            self.is_in_pattern = True
            self.pattern(node)
            self.is_in_pattern = False
        elif self.drops_tuple_parentheses(node, before):
            self.bare_tuple(node, brackets_first=True)
        else:
            is_test = opening != tk.FOR and opening != tk.DEL and opening != tk.EXCEPT
            self.optionally_enclosed(node, WILLING, IN_TEST if is_test else ELSEWHERE)

    def drops_tuple_parentheses(self, node: i64, before: i64) -> bool:
        tree = self.tree
        inner = tree.without_parentheses(node)
        if tree.kind(inner) != nk.TUPLE:
            return False
        if inner != node and (
            self.is_lone_tuple(inner) or self.commented <= tree.first(inner)
        ):
            return False
        if before == tk.EXCEPT or before == tk.EXCEPT_STAR:
            return (
                self.version >= 14
                and tree.kind_after(node) != tk.AS
                and not tree.has_child(inner, nk.STARRED)
                and not tree.has_child(inner, nk.NAMED)
            )
        return before == tk.FOR

    def pattern(self, node: i64) -> None:
        tree = self.tree
        kind = tree.kind(core_of(tree, node))
        if kind != nk.TUPLE:
            willingness: i64 = UNWILLING if kind == nk.CALL else WILLING
            self.optionally_enclosed(node, willingness, ELSEWHERE)
        elif is_parenthesized(tree, tree.first_child(node)):
            # Ruff takes the first parenthesis of `case (a | b), c:` for the tuple's.
            self.open_added_parentheses(NONE)
            self.tuple_items(node)
            self.close_added_parentheses()
        else:
            self.bare_tuple(node, brackets_first=True)

    def import_from(self, first: i64, stop: i64) -> None:
        tokens = self.tokens
        names = self.tree.first(self.nodes.top())
        if tokens.kind(names) == tk.STAR:
            self.words(first, stop)
            self.nodes.count = 0
            return
        opener = names - 1 if tokens.kind(names - 1) == tk.LPAR else names
        self.words(first, opener)
        if self.commented == names and not self.is_on_own_line(self.comment):
            self.open_brackets(opener)
            self.items(names, stop - 1, True)
            self.close_brackets(stop - 1)
            return
        self.open_optional_at(opener if opener < names else NONE, brackets_first=False)
        self.items(names, stop - 1 if opener < names else stop, True)
        self.trail_all(stop - 1)
        self.document.close()

    def declaration(self, first: i64, stop: i64) -> None:
        """`global` takes no parentheses, so it is split with backslashes."""
        document = self.document
        if self.owners.count:
            self.words(first, stop)
            return
        self.word(first)
        group = document.open(el.GROUP)
        for name in range(first + 1, stop, 2):
            when = document.begin_when(group, el.EXPANDED, True)
            document.add_character(BACKSLASH, 1)
            document.end_when(when)
            if name == first + 1:
                document.open(el.INDENTS | el.HANGS)
            else:
                document.add_break()
            self.words(name, min(name + 2, stop))
        document.close_to(0)
