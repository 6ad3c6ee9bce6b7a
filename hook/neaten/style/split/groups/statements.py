"""Simple statements and the headers of compound ones: the way in to the writers."""

from typing import final

from mypy_extensions import i64

from neaten.style.prepare.statements import holds_docstring
from neaten.style.split.groups.assignments import AssignmentWriter
from neaten.style.split.groups.document import (
    EXPANDED,
    GROUP,
    HANGS,
    INDENTS,
    OPTIONAL_PARENTHESES,
    ROOT,
)
from neaten.style.split.groups.expressions import (
    AS_IN_SOURCE,
    EAGER,
    EAGER_IN_BRACKETS,
    UNWILLING,
    WILLING,
)
from neaten.style.split.groups.shapes import (
    TO_FIT,
    core_of,
    is_parenthesized,
    is_tuple,
    prefers_own_brackets,
)
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.packing import first_reaching
from neaten.text.characters import BACKSLASH
from neaten.text.columns import NONE


@final
class StatementWriter(AssignmentWriter):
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
            following = max(stop, body) + 1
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
            self.word(body)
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
                self.optionally_enclosed(node, AS_IN_SOURCE, kind)
            elif self.is_docstring_in_parts(node):
                self.docstring_in_parts(node)
            else:
                self.expression(node)
        elif kind == nk.ASSIGNMENT or kind == nk.AUGMENTED_ASSIGNMENT:
            self.assignment(kind)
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
                self.value(node, nk.RETURN)
        elif opening == tk.ASSERT:
            self.optionally_enclosed(
                node, EAGER if before == tk.COMMA else WILLING, nk.ASSERT
            )
        elif opening == tk.RAISE or opening == tk.DECORATOR_AT:
            parent: i64 = nk.ASSERT if opening == tk.RAISE else nk.DECORATOR
            self.optionally_enclosed(node, AS_IN_SOURCE, parent)
        elif kind == nk.ALIAS or before == tk.AS:
            self.expression(node)
        elif kind == nk.GUARD:
            self.word(tree.first(node))
            self.optionally_enclosed(node - 1, EAGER, nk.GUARD)
        elif opening == tk.DEL and kind == nk.TUPLE and self.is_lone_tuple(node):
            self.optionally_enclosed(node - 1, WILLING, nk.DELETE)
        elif opening == tk.CASE:
            self.is_in_pattern = True
            self.pattern(node)
            self.is_in_pattern = False
        elif self.drops_tuple_parentheses(node, before):
            self.bare_tuple(node, brackets_first=True)
        else:
            is_test = opening != tk.FOR and opening != tk.DEL and opening != tk.EXCEPT
            self.optionally_enclosed(node, WILLING, nk.IF if is_test else nk.FOR)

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
            self.optionally_enclosed(node, willingness, nk.CASE)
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
        self.open_frame(OPTIONAL_PARENTHESES, ROOT, opener if opener < names else NONE)
        self.document.enclosure = ROOT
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
        group = document.open(GROUP)
        for name in range(first + 1, stop, 2):
            when = document.begin_when(group, EXPANDED, True)
            document.add_character(BACKSLASH, 1)
            document.end_when(when)
            if name == first + 1:
                document.open(INDENTS | HANGS)
            else:
                document.add_break()
            self.words(name, min(name + 2, stop))
        document.close_to(0)

    # Functions and classes.

    def definition(self, keyword: i64, stop: i64) -> None:
        tokens = self.tokens
        opener = keyword + 2
        if tokens.kind(opener) == tk.TYPE_LSQB:
            self.bracketed_items(opener)
            opener = tokens.partner(opener) + 1
        if tokens.kind(keyword) == tk.DEF:
            self.signature(opener)
        elif opener < stop:
            if opener + 2 < stop or self.has_comment_line(opener, opener + 1):
                self.arguments(opener)

    def signature(self, opener: i64) -> None:
        """The parameters are split whenever the return annotation does not fit."""
        document = self.document
        closer = self.tokens.partner(opener)
        is_empty = closer == opener + 1 and self.commented > closer
        document.open(GROUP)
        if closer == opener + 1:
            self.empty_brackets(opener)
        else:
            self.open_brackets(opener, INDENTS)
            if self.tree.last(self.nodes.top()) + 2 >= closer and (
                self.tree.first(self.nodes.top()) == opener + 1
            ):
                self.items(opener + 1, closer, True)
            else:
                self.shared_items(opener + 1, closer, True)
            self.close_brackets(closer)
        if self.nodes.count:
            self.word(closer + 1)
            self.return_annotation(self.nodes.pop(), is_empty)
        document.close()

    def return_annotation(self, node: i64, has_no_parameters: bool) -> None:
        tree = self.tree
        core = core_of(tree, node)
        is_subscript = (
            tree.kind(core) == nk.SUBSCRIPT
            and self.enclosure_of(node, nk.FUNCTION) == TO_FIT
        )
        if self.has_comments_around(node):
            self.expression(node)
        elif is_tuple(tree, node) or (is_subscript and not has_no_parameters):
            self.bare(node)
        else:
            willingness: i64 = EAGER if has_no_parameters else WILLING
            self.optionally_enclosed(node, willingness, nk.FUNCTION)

    # `with`.

    def with_items(self, first: i64, stop: i64) -> None:
        tree = self.tree
        nodes = self.nodes
        pair = NONE  # the parentheses around all the items
        node = nodes.top()
        if nodes.count == 1 and tree.kind(node) == nk.PARENTHESES:
            if tree.kind(node - 1) == nk.WITH_ITEMS:
                pair = nodes.pop()
                self.push_children(node - 1)
            elif tree.kind(node - 1) == nk.AS or is_parenthesized(tree, node - 1):
                pair = nodes.pop()
                nodes.push(node - 1)
        node = nodes.top()
        has_comma = pair != NONE and tk.is_comma(self.tokens.kind(stop - 2))
        is_magic = has_comma and self.honours_magic_commas
        is_single = nodes.count == 1
        manager = self.manager_of(node)
        if pair != NONE and (
            (self.commented == first + 1 and not self.is_on_own_line(self.comment))
            or (is_single and not is_magic and self.has_item_comments(pair, node))
        ):
            self.open_brackets(first)
            self.enclosed_managers(stop - 2 if is_magic else NONE)
            self.close_brackets(stop - 1)
            return
        is_bare = self.version < 9 and not is_magic and (pair == NONE or is_single)
        if is_bare or (
            is_single
            and not is_magic
            and (manager == node or is_parenthesized(tree, manager))
        ):
            self.bare_managers(is_single)
            return
        brackets_first = is_single and not is_magic
        self.open_optional(pair, brackets_first and prefers_own_brackets(tree, manager))
        self.enclosed_managers(stop - 2 if is_magic else NONE)
        self.trail_all(stop - 1)
        self.document.close()

    def has_item_comments(self, pair: i64, item: i64) -> bool:
        tree = self.tree
        return self.has_comments(
            tree.first(pair), tree.first(item)
        ) or self.has_comments(tree.last(item), tree.last(pair))

    def manager_of(self, item: i64) -> i64:
        return self.tree.first_child(item) if self.tree.kind(item) == nk.AS else item

    def bare_managers(self, is_single: bool) -> None:
        """Each is split by itself, with no parentheses around all of them."""
        while self.nodes.count:
            item = self.nodes.pop()
            manager = self.manager_of(item)
            is_willing = is_single or is_parenthesized(self.tree, manager)
            if is_single and item == manager and is_tuple(self.tree, item):
                self.expression(item)  # `with ((a, b)):` is not `with (a, b):`
            else:
                willingness: i64 = WILLING if is_willing else UNWILLING
                self.optionally_enclosed(manager, willingness, nk.WITH)
            self.with_target(item)
            if self.nodes.count:
                self.word(self.tree.last(item) + 1)

    def enclosed_managers(self, magic_comma: i64) -> None:
        tree = self.tree
        is_single = self.nodes.count == 1
        while self.nodes.count:
            item = self.nodes.pop()
            manager = self.manager_of(item)
            self.before(tree.first(item))
            if is_parenthesized(tree, manager) and (item != manager or not is_single):
                self.optionally_enclosed(manager, EAGER_IN_BRACKETS, nk.WITH)
            elif self.must_enclose(manager, nk.WITH):
                self.expression(manager)
            else:
                self.bare(manager)
            self.with_target(item)
            if self.nodes.count:
                self.word(tree.last(item) + 1)
                self.separate(tree.last(item) + 2)
        self.last_comma(magic_comma, not is_single)

    def with_target(self, item: i64) -> None:
        if self.tree.kind(item) != nk.AS:
            return
        target = item - 1
        first = self.tree.first(target)
        self.trail_all(first - 1)
        self.word(first - 1)
        if self.commented <= first and not self.is_on_own_line(self.comment):
            self.open_added_parentheses(first)
            self.bare(target)
            self.close_added_parentheses()
        else:
            self.expression(target)
