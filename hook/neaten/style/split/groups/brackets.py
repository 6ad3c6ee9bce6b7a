"""Brackets, optional parentheses, and the lists of items in them."""

from mypy_extensions import i64

from neaten.style.line.lines import FOR_COMMENT
from neaten.style.line.spacing import spaces_between
from neaten.style.split.groups import elements as el
from neaten.style.split.groups.shapes import core_of, is_parenthesized, with_one_pair
from neaten.style.split.groups.writer import Writer
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.text.columns import NONE


class BracketWriter(Writer):
    def open_brackets(self, opener: i64, flags: i64 = el.BRACKETS) -> None:
        self.word(opener)
        self.open_content(opener + 1, flags)

    def open_content(self, first: i64, flags: i64) -> None:
        """Begin what follows an opening bracket. A comment on its line stays there."""
        document = self.document
        has_comment = self.commented <= first and not self.is_on_own_line(self.comment)
        if has_comment:
            document.add(el.LATE_COMMENT, self.comment, 0, self.room_for_comment())
            self.go_to_comment(self.comment + 1)
        if document.enclosure > el.ROOT:
            document.open(flags | el.YIELDING, document.enclosure)
        else:
            document.open(flags)
        document.enclosure = el.ROOT
        if has_comment:
            document.force(FOR_COMMENT)

    def close_brackets(self, closer: i64) -> None:
        self.trail_all(closer)
        self.document.close()
        self.word(closer)

    def empty_brackets(self, opener: i64) -> None:
        self.word(opener)
        if self.commented <= opener + 1:
            self.trail(opener + 1)
            self.document.open(el.BRACKETS)
            self.document.enclosure = el.ROOT
            self.hard_break()
            self.lead(opener + 1)
            self.document.close()
        self.word(opener + 1)

    def open_added_parentheses(self, first: i64) -> None:
        self.add_character(ord("("), tk.LPAR)
        self.open_content(first, el.BRACKETS)

    def close_added_parentheses(self) -> None:
        self.document.close()
        self.add_character(ord(")"), tk.RPAR)

    def open_frame_around(
        self, node: i64, flags: i64, depends_on: i64 = el.ROOT
    ) -> i64:
        """A frame that may print parentheses: the node's own, if it has any."""
        flags |= spaces_between(self.previous, tk.LPAR)
        return self.document.open(flags, depends_on, self.parenthesis_of(node))

    def parenthesis_of(self, node: i64) -> i64:
        return self.tree.first(node) if is_parenthesized(self.tree, node) else NONE

    def open_optional(self, node: i64, brackets_first: bool) -> None:
        self.open_optional_at(self.parenthesis_of(node), brackets_first)

    def open_optional_at(self, parenthesis: i64, brackets_first: bool) -> None:
        """Parentheses that appear if their content does not fit on the line.

        With `brackets_first`, it fits if splitting its own brackets is enough.
        """
        flags = el.OPTIONAL_PARENTHESES | spaces_between(self.previous, tk.LPAR)
        frame = self.document.open(flags, el.ROOT, parenthesis)
        self.document.enclosure = frame if brackets_first else el.ROOT

    # Operators break only where there are parentheses or brackets around them.

    def open_operand_group(self) -> None:
        document = self.document
        if document.enclosure > el.ROOT:
            document.open(el.GROUP | el.DEPENDENT, document.enclosure)
        elif document.enclosure == el.ROOT:
            document.open(el.GROUP)

    def add_operator_break(self) -> None:
        if self.document.enclosure != NONE:
            self.document.add(el.BREAK, self.document.enclosure, 0, 0)

    # Items.

    def items(self, token: i64, stop: i64, always_ends_in_comma: bool) -> None:
        """Write the tokens up to `stop`, whose nodes are waiting in `nodes`."""
        has_several = False
        while True:
            following = self.short_item(token)
            token = self.item(token) if following == NONE else following
            if token + 1 >= stop:
                break
            self.word(token)
            token += 1
            self.separate(token)
            has_several = True
        comma = token if token < stop and self.honours_magic_commas else NONE
        self.last_comma(comma, has_several or always_ends_in_comma or self.one_per_line)

    def last_comma(self, magic_comma: i64, is_wanted: bool) -> None:
        """A comma for when the items are split. A magic one, if any, splits them."""
        if magic_comma != NONE:
            start = self.tokens.start(magic_comma)
            self.document.add(el.LAST_COMMA, start, 0, 0)
            self.document.force(start)
        elif is_wanted:
            self.document.add(el.LAST_COMMA, 0, 0, 0)

    def short_item(self, first: i64) -> i64:
        """Write an item as one text, if it needs no edit and is sure to stay whole.

        Most are such. Returns the token after it, or NONE.
        """
        tree = self.tree
        tokens = self.tokens
        document = self.document
        rest = self.nodes.count - 1
        node = self.nodes.top()
        if node < 0 or tree.first(node) != first or document.enclosure != el.ROOT:
            return NONE
        if tree.kind_after(node) == tk.COLON:
            rest -= 1
        stop = tree.last(self.nodes.values[rest]) + 1
        start = tokens.start(first)
        end = tokens.end(stop - 1)
        # At worst it is alone on its line, with a comma.
        spare = (
            self.room - document.most_indents * self.indent_width - (end - start) - 1
        )
        if spare < 0 or self.commented <= stop + 1:
            return NONE
        if self.skimmer.skim_item(first, stop) == NONE:
            return NONE
        # A best fit measures it with every bracket expanded, which indents its text.
        if spare < (stop - first) * self.indent_width:
            if spare < self.bracket_depth(first, stop) * self.indent_width:
                return NONE
        self.nodes.count = rest
        document.add_plain(
            start, end, spaces_between(self.previous, tokens.kind(first))
        )
        self.previous = tk.NAME
        return stop

    def bracket_depth(self, first: i64, stop: i64) -> i64:
        depth: i64 = 0
        deepest: i64 = 0
        for token in range(first, stop):
            kind = self.tokens.kind(token)
            if tk.is_opener(kind):
                depth += 1
                deepest = max(deepest, depth)
            elif tk.is_closer(kind):
                depth -= 1
        return deepest

    def item(self, token: i64) -> i64:
        """Returns the token after it."""
        tree = self.tree
        node = self.next_node(token + 1)
        if node == NONE:  # the `/` or `*` among parameters
            self.before(token)
            closer = token + (2 if tk.is_comma(self.tokens.kind(token + 1)) else 1)
            if self.tokens.kind(closer) == tk.RPAR and self.commented <= closer:
                if self.is_on_own_line(self.comment):  # those below a last `/` go above
                    self.lead(closer)
            self.word(token)
            return token + 1
        if tree.kind_after(node) == tk.COLON:
            return self.dict_entry(node, self.nodes.pop())
        self.expression(node)
        return tree.last(node) + 1

    def dict_entry(self, key: i64, value: i64) -> i64:
        tree = self.tree
        self.before(tree.first(key))
        self.document.open(el.GROUP)
        self.expression(key)
        self.dict_value(value)
        self.document.close()
        return tree.last(value) + 1

    def dict_value(self, value: i64) -> None:
        first = self.tree.first(value)
        self.word(first - 1)
        if not self.is_in_pattern:
            self.interrupt(first)
        self.expression(value)

    def bracketed_items(self, opener: i64) -> None:
        """One item for each line, unless all fit on the line of the brackets."""
        closer = self.tokens.partner(opener)
        if closer == opener + 1:
            self.empty_brackets(opener)
            return
        self.open_brackets(opener)
        self.items(opener + 1, closer, False)
        self.close_brackets(closer)

    def shared_items(self, first: i64, closer: i64, always_ends_in_comma: bool) -> None:
        """Items that may also share one line between their brackets."""
        self.document.open(0 if self.one_per_line else el.GROUP)
        self.items(first, closer, always_ends_in_comma)
        self.trail_all(closer)
        self.document.close()

    def tuple_items(self, node: i64) -> None:
        self.push_children(node)
        last = self.tree.last(node)
        if self.is_lone_tuple(node):
            self.expression(self.nodes.pop())
            self.word(last)
        else:
            self.items(self.tree.first(node), last + 1, False)

    def is_lone_tuple(self, node: i64) -> bool:
        return self.tree.child_before(node, node - 1) == NONE

    def bare_tuple(self, node: i64, brackets_first: bool) -> None:
        """`node` may be its parentheses, if these are to be optional as well."""
        inner = self.tree.without_parentheses(node)
        if self.is_lone_tuple(inner):
            self.open_added_parentheses(NONE)
            self.tuple_items(inner)
            self.close_added_parentheses()
            return
        opener = NONE if node == inner else self.tree.first(node)
        self.open_optional_at(opener, brackets_first)
        self.tuple_items(inner)
        if node != inner:
            self.trail_all(self.tree.last(node))
        self.document.close()

    def parenthesized(self, node: i64, last_commented: i64) -> None:
        """Write one pair of its parentheses, around the comments up to that token."""
        tree = self.tree
        core = core_of(tree, node)
        self.word(tree.first(node))
        inside = tree.first(core if core != node else node - 1)
        self.open_content(
            inside if self.commented > tree.first(node) else NONE, el.BRACKETS
        )
        if core != node:
            self.lead(inside)
            self.expression(core)
        elif tree.kind(node - 1) == nk.TUPLE:
            self.tuple_items(node - 1)
        else:
            self.comprehension(node - 1, tree.last(node))
        self.trail_all(last_commented)
        self.close_brackets(tree.last(node))

    # Comprehensions.

    def comprehension(self, node: i64, closer: i64) -> None:
        """The element and the clauses share a line, or else each takes its own."""
        tree = self.tree
        document = self.document
        self.push_children(node)
        element = self.nodes.pop()
        document.open(el.GROUP)
        document.open(el.GROUP)
        self.expression(element)
        if tree.kind_after(element) == tk.COLON:
            document.close()
            self.dict_value(self.nodes.pop())
        else:
            self.trail(tree.last(element) + 1)
            document.close()
        while (clause := self.next_node(closer)) != NONE:
            first = tree.first(clause)
            self.separate(first)
            self.before(first)
            if tree.kind(clause) == nk.FOR_CLAUSE:
                self.for_target(tree.first_child(clause), first)
            self.word(tree.first(clause - 1) - 1)
            self.expression(clause - 1)
        self.trail_all(closer)
        document.close()

    def for_target(self, target: i64, first: i64) -> None:
        """A bare tuple gets no parentheses here, and so cannot be split."""
        tree = self.tree
        self.words(first, tree.first(target))
        if tree.kind(target) != nk.TUPLE or self.is_lone_tuple(target):
            self.expression(with_one_pair(tree, target))
        else:
            for child in tree.children(target):
                self.expression(child)
                if child != target - 1:
                    self.word(tree.last(child) + 1)
        self.before(tree.last(target) + 1)
