"""The parentheses of statements: which are redundant, and where some may come."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.gates import style_of
from neaten.style.line.spacing import spaces_between
from neaten.style.options import Options
from neaten.style.prepare.expression_parentheses import ExpressionParentheses
from neaten.style.prepare.pairs import (
    JOINED_STRINGS_STAY,
    OUTER_TUPLE,
    PLAIN,
    STARRED_TUPLE,
    TUPLE,
    WALRUS,
    YIELD,
    Pairs,
    is_bare_atom,
)
from neaten.style.prepare.spaced_operators import (
    space_decorator,
    space_starred_targets,
)
from neaten.style.prepare.token_flags import DROPPED, KEPT, OPTIONAL, TokenFlags
from neaten.style.spelling.strings import last_token_of_string
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE
from neaten.text.positions import start_of_line
from neaten.text.width import display_width


@final
class Parentheses:
    def __init__(
        self, tree: Tree, flags: TokenFlags, version: i64, options: Options
    ) -> None:
        self.tree: Final = tree
        self.tokens: Final = tree.tokens
        self.flags: Final = flags
        self.version = version
        self.line_length: i64 = options.line_length
        self.style: Final = style_of(options)
        self.pairs: Final = Pairs(tree, flags, self.style)
        self.expressions: Final = ExpressionParentheses(self.pairs, version)

    def mark_all(self) -> None:
        """Parents go first, since what they decide holds for their children."""
        tree = self.tree
        node = self.tree.count - 1
        while node >= 0:
            kind = tree.kind(node)
            if kind >= nk.AS:
                self.statement(node, kind)
            elif kind == nk.ATTRIBUTE:
                if tree.kind(node - 1) == nk.NUMBER:
                    self.expressions.number_before_dot(node - 1)
            elif kind >= nk.JOINED_STRINGS and kind != nk.CALL:
                self.expressions.mark(node, kind)
            node -= 1

    def statement(self, node: i64, kind: i64) -> None:
        tree = self.tree
        child = tree.last_child(node)
        if child == NONE or kind == nk.IMPORT:
            return
        if kind == nk.IMPORT_FROM:
            self.imported_names(tree.last(node), tree.first(node))
        elif kind == nk.EXPRESSION:
            self.expression_statement(child, tree.kind(child))
        elif nk.ASSIGNMENT <= kind <= nk.ANNOTATED_ASSIGNMENT:
            self.assignment(node, kind)
        elif kind == nk.PARAMETER:
            annotation = tree.first_child(node)
            if tree.kind_before(annotation) == tk.COLON and not self.is_lone_star(node):
                self.pairs.loosen_or_wrap_atom(annotation, PLAIN)
        elif kind == nk.FUNCTION:
            annotation = tree.child_before(node, child)
            if annotation != NONE and tree.kind_before(annotation) == tk.ARROW:
                self.return_annotation(annotation)
        elif kind == nk.CLASS:
            self.empty_bases(tree.first(node) + 2)
        elif kind == nk.DECORATOR:
            space_decorator(tree, self.flags, node)
        elif kind == nk.WITH:
            self.context_managers(node)
        elif kind not in (nk.AS, nk.BLOCK, nk.TRY, nk.DECORATED, nk.MODULE):
            while child != NONE:
                self.after_keyword(child, kind)
                child = tree.child_before(node, child)

    def after_keyword(self, node: i64, statement: i64) -> None:
        tree = self.tree
        before = tree.kind_before(node)
        if before == tk.FOR or before == tk.DEL:
            self.pairs.loosen_targets(node)
        if statement == nk.GUARD and self.is_short_guard(node):
            pass
        elif before in (tk.IF, tk.ELIF, tk.WHILE):
            self.pairs.make_optional(node, WALRUS)
        elif before in (tk.RETURN, tk.DEL) or statement == nk.ASSERT:
            self.pairs.make_optional(node, PLAIN)
        elif before == tk.FOR:
            self.pairs.make_optional(node, TUPLE)
            space_starred_targets(tree, self.flags, node)
        elif before == tk.TARGET_IN:
            self.pairs.make_optional(node, PLAIN)
            core = tree.without_parentheses(node)
            if core != node and tree.kind(core) in (nk.LAMBDA, nk.CONDITIONAL):
                self.pairs.set_state(node, KEPT)
        elif before == tk.EXCEPT or before == tk.EXCEPT_STAR:
            may_be_bare = self.version >= 14 and tree.kind_after(node) != tk.AS
            self.pairs.make_optional(node, OUTER_TUPLE if may_be_bare else PLAIN)
        elif before == tk.CASE:
            if tree.kind(node) == nk.TUPLE:
                is_shown = self.style.wraps_one_item_patterns and (
                    self.pairs.is_one_tuple(node)
                )
                self.pairs.wrap(node, is_optional=not is_shown)
            elif tree.kind_after(node) == tk.IF or tree.text_of(node) != b"case":
                self.pairs.make_optional(node, WALRUS)

    def is_short_guard(self, node: i64) -> bool:
        """One that gets no optional parentheses, so that the pattern is split instead.

        Black measures the first and last line of its source, each space four times.
        """
        tree = self.tree
        kind = tree.kind(node)
        if (
            not self.style.wraps_only_long_guards
            or kind == nk.PARENTHESES
            or is_bare_atom(kind)
        ):
            return False
        tokens = self.tokens
        parts: list[bytes] = []
        previous = tk.END
        token = tree.first(node)
        while token <= tree.last(node):
            kind = tokens.kind(token)
            last = last_token_of_string(tokens, token)
            parts.append(tokens.text[tokens.gap_start(token) : tokens.start(token)])
            parts.append(b"   " * spaces_between(previous, kind))
            parts.append(tokens.text[tokens.start(token) : tokens.end(last)])
            previous = kind
            token = last + 1
        lines = b"".join(parts).decode().split("\n")
        return (
            max(display_width(lines[0]), display_width(lines[-1])) <= self.line_length
        )

    def expression_statement(self, node: i64, kind: i64) -> None:
        if nk.BIT_XOR <= kind <= nk.SUM or (
            (kind == nk.AND or kind == nk.OR) and self.style.wraps_boolean_statements
        ):
            self.pairs.wrap(node, is_optional=True)
        elif kind == nk.PARENTHESES and self.style.drops_statement_parentheses:
            self.pairs.loosen(node, YIELD | JOINED_STRINGS_STAY)

    def assignment(self, node: i64, kind: i64) -> None:
        tree = self.tree
        child = node - 1
        while tree.subtree_start(child) > tree.subtree_start(node):
            self.pairs.make_optional(
                child, PLAIN if kind == nk.ANNOTATED_ASSIGNMENT else YIELD
            )
            child = tree.child_before(node, child)
            if kind == nk.ASSIGNMENT:
                self.pairs.loosen_targets(child)
        target = tree.kind(child)
        if target == nk.TUPLE:
            self.pairs.make_optional(child, PLAIN)
        elif target == nk.LIST or target == nk.PARENTHESES:
            if not self.pairs.spans_lines(child):
                self.enclosed_target(child, kind)

    def enclosed_target(self, node: i64, statement: i64) -> None:
        """`(a, b) = c` and `(a) = c` lose their parentheses."""
        tree = self.tree
        core = tree.kind(tree.without_parentheses(node))
        if statement == nk.ANNOTATED_ASSIGNMENT and core == nk.STORED_NAME:
            # `(x): int` is not `x: int`: one pair stays.
            self.pairs.loosen(node - 1, PLAIN)
            return
        self.pairs.loosen_or_wrap_atom(node, TUPLE | STARRED_TUPLE)
        if self.pairs.is_optional(node) and core != nk.TUPLE:
            if not self.pairs.holds_comment(node):
                self.pairs.set_state(node, DROPPED)

    def is_lone_star(self, parameter: i64) -> bool:
        first = self.tree.first(parameter)
        return self.tokens.end(first) - self.tokens.start(first) == 1 and (
            self.tokens.kind(first) == tk.PARAMETER_STAR
        )

    def return_annotation(self, node: i64) -> None:
        tree = self.tree
        if tree.kind(node) == nk.EMPTY_TUPLE:
            return
        if tree.kind(node) != nk.PARENTHESES:
            self.pairs.wrap(node, is_optional=True)
            return
        self.pairs.loosen(node, PLAIN)
        if (
            tree.kind(node - 1) == nk.STRING
            and not self.style.wraps_string_return_types
        ):
            # A string that would overflow the arrow's line keeps its parentheses.
            text = self.tokens.text
            opener = tree.first(node)
            arrow_end = self.tokens.gap_start(opener)
            string = text[self.tokens.end(opener) : tree.end(node - 1)].strip()
            line = text[start_of_line(text, arrow_end) : tree.start(node)] + string
            if display_width(line.partition(b"\n")[0].decode()) > self.line_length:
                self.pairs.wrap(node, is_optional=False)

    def empty_bases(self, opener: i64) -> None:
        """`class A():` loses its parentheses, unless an own-line comment is in them."""
        tokens = self.tokens
        if tokens.kind(opener) == tk.CALL_LPAR and tokens.kind(opener + 1) == tk.RPAR:
            gap = tokens.text[tokens.end(opener) : tokens.start(opener + 1)]
            if b"#" not in gap.partition(b"\n")[2]:
                self.flags.set_pair(opener, opener + 1, DROPPED)

    def imported_names(self, last: i64, token: i64) -> None:
        tokens = self.tokens
        if tokens.kind(last) == tk.RPAR:
            self.flags.set_pair(tokens.partner(last), last, OPTIONAL)
        elif tokens.kind(last) != tk.STAR:
            while tokens.kind(token) != tk.IMPORT:
                token += 1
            self.flags.wrap(token + 1, last, is_optional=True)

    def context_managers(self, node: i64) -> None:
        """From Python 3.9, one optional pair can enclose all the items of a `with`."""
        tree = self.tree
        last = tree.child_before(node, node - 1)
        first = tree.first_child(node)
        kind = tree.kind(first)
        is_atom = kind in (nk.PARENTHESES, nk.EMPTY_TUPLE) or is_bare_atom(kind)
        is_enclosed = self.version >= 9 and not is_atom
        if is_enclosed:
            self.flags.wrap(tree.first(first), tree.last(last), is_optional=True)
        item = last
        while item != NONE:
            if tree.kind(item) == nk.AS:
                self.pairs.loosen_targets(item - 1)
            if is_enclosed:
                self.enclosed_manager(item)
            elif nk.is_leaf(tree.kind(item)):
                self.pairs.make_optional(item, PLAIN)
            else:
                self.manager(item, TUPLE if first == last else PLAIN)
            item = tree.child_before(node, item)

    def enclosed_manager(self, node: i64) -> None:
        if not self.is_plain_tuple(node):
            self.manager(node, TUPLE)

    def manager(self, node: i64, allowed: i64) -> None:
        tree = self.tree
        kind = tree.kind(node)
        if kind == nk.AS:
            if not self.holds_walrus(node):
                self.pairs.loosen_or_wrap_atom(tree.first_child(node), WALRUS)
        elif kind == nk.WITH_ITEMS or kind == nk.TUPLE:
            for child in tree.children(node):
                self.enclosed_manager(child)
        elif kind == nk.PARENTHESES:
            # Bare, the tuple in `with ((a, b)):` would be two managers.
            if not self.is_plain_tuple(node - 1):
                self.pairs.loosen(node, allowed)
                inner = self.pairs.past_dropped(node - 1)
                if tree.kind(tree.without_parentheses(inner)) != nk.NAMED:
                    self.manager(inner, TUPLE)
        elif is_bare_atom(kind):
            self.pairs.wrap(node, is_optional=True)

    def is_plain_tuple(self, node: i64) -> bool:
        tree = self.tree
        inner = tree.without_parentheses(node)
        return (
            inner != node
            and tree.kind(inner) == nk.TUPLE
            and not tree.has_child(inner, nk.STARRED)
            and not tree.has_child(inner, nk.NAMED)
        )

    def holds_walrus(self, node: i64) -> bool:
        for inner in range(self.tree.subtree_start(node), node):
            if self.tree.kind(inner) == nk.NAMED:
                return True
        return False
