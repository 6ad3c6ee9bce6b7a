"""The grammar of expressions: recursive descent with precedence climbing.

Chains of any length are loops, so only brackets and lambda defaults recurse.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.cursor import Cursor
from neaten.syntax.literals import BYTES, TEMPLATE, prefix_flags
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE, Stack, column
from neaten.text.searching import find_byte


def precedence_table() -> vec[i64]:
    """An operator's precedence is the kind of the node that it makes."""
    table = column(tk.COUNT)
    for precedence, operators in {
        nk.OR: [tk.OR],
        nk.AND: [tk.AND],
        nk.COMPARISON: [tk.COMPARATOR, tk.IN, tk.IS, tk.NOT],
        nk.BIT_OR: [tk.BAR],
        nk.BIT_XOR: [tk.CARET],
        nk.BIT_AND: [tk.AMPERSAND],
        nk.SHIFT: [tk.SHIFT],
        nk.SUM: [tk.PLUS, tk.MINUS],
        nk.PRODUCT: [tk.STAR, tk.SLASH, tk.DOUBLE_SLASH, tk.PERCENT, tk.AT],
    }.items():
        for operator in operators:
            table[operator] = precedence
    return table


PRECEDENCE: Final = precedence_table()


def is_sign(kind: i64) -> bool:
    return tk.PLUS <= kind <= tk.TILDE


def starts_expression(kind: i64) -> bool:
    return (
        kind in (tk.NAME, tk.CONSTANT, tk.NUMBER, tk.ELLIPSIS, tk.STAR)
        or kind in (tk.NOT, tk.LAMBDA, tk.AWAIT)
        or tk.is_string(kind)
        or tk.is_opener(kind)
        or is_sign(kind)
    )


class ExpressionParser(Cursor):
    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self.unfinished: Final = Stack()  # pairs of a node kind and its first token

    def begin(self, kind: i64, first: i64) -> None:
        self.unfinished.push(kind)
        self.unfinished.push(first)

    def finish_since(self, mark: i64) -> None:
        while self.unfinished.count > mark:
            first = self.unfinished.pop()
            self.finish(self.unfinished.pop(), first)

    # Lists of expressions.

    def yield_or_expressions(self) -> None:
        if self.kind != tk.YIELD:
            self.expressions()
            return
        first = self.token
        self.advance()
        if self.kind == tk.FROM:
            self.advance_as(tk.RAISE_FROM)
            self.expression()
        elif starts_expression(self.kind):
            self.returned_expressions()
        self.finish(nk.YIELD, first)

    def returned_expressions(self) -> None:
        self.expressions()
        if self.newest_kind() == nk.TUPLE:
            if self.tree.has_child(self.newest(), nk.STARRED):
                self.needs_python(8)

    def expressions(self, allow_named: bool = False) -> None:
        """One expression, or a tuple with no parentheses."""
        first = self.token
        self.element(allow_named)
        if self.kind == tk.COMMA:
            count: i64 = 1
            while self.accept(tk.COMMA) and starts_expression(self.kind):
                self.element(allow_named)
                count += 1
            self.finish_tuple(nk.TUPLE, first, count)

    def finish_tuple(self, kind: i64, first: i64, count: i64) -> None:
        self.narrow_trailing_comma(tk.LONE_COMMA if count == 1 else tk.TRAILING_COMMA)
        self.finish(kind, first)

    def element(self, allow_named: bool) -> None:
        if self.kind == tk.STAR:
            self.unpacked_element()
        elif allow_named:
            self.named_expression()
        else:
            self.expression()

    def unpacked_element(self) -> None:
        """Only in a comprehension may what follows the star bind looser than `|`."""
        self.unpacked_expression(tk.UNPACK_STAR)
        inner = self.newest() - 1
        kind = self.tree.kind(inner)
        is_loose = nk.OR <= kind <= nk.COMPARISON or kind in (nk.CONDITIONAL, nk.LAMBDA)
        if is_loose and self.kind != tk.FOR and self.kind != tk.ASYNC:
            self.fail(self.tree.first(inner), "after a star, this needs parentheses")

    def starred(self) -> None:
        first = self.token
        self.advance_as(tk.UNPACK_STAR)
        self.operation(nk.BIT_OR)
        self.finish(nk.STARRED, first)

    def unpacked_expression(self, star: i64) -> None:
        first = self.token
        self.advance_as(star)
        self.expression()
        self.finish(nk.STARRED, first)

    # Targets.

    def target(self) -> None:
        if self.kind == tk.STAR:
            self.starred()
        else:
            self.operation(nk.BIT_OR)

    def targets(self, in_comprehension: bool = False) -> None:
        first = self.token
        self.target()
        if self.kind != tk.COMMA:
            return
        count: i64 = 1
        while self.kind == tk.COMMA:
            self.advance_as(tk.INNER_COMMA if in_comprehension else tk.COMMA)
            if not starts_expression(self.kind):
                break
            self.target()
            count += 1
        self.finish_tuple(nk.TUPLE, first, count)

    def loop_targets(self, keyword: i64, in_comprehension: bool) -> None:
        self.targets(in_comprehension)
        self.mark_target(self.newest(), nk.STORED_NAME, not in_comprehension)
        self.require(tk.IN, "'in'")
        self.tokens.pair(keyword, self.token)
        self.advance_as(tk.TARGET_IN)

    def mark_target(self, node: i64, role: i64, is_lenient: bool) -> None:
        """Refuse what is no target, and give the names in one the kind `role`.

        Black lets `(a := 1)` pass after `del`, `for` and `as`; Python does not.
        """
        tree = self.tree
        kind = tree.kind(node)
        if kind == nk.NAMED and is_lenient:
            return
        if kind == nk.NAME:
            tree.set_kind(node, role)
            return
        if kind in (nk.ATTRIBUTE, nk.SUBSCRIPT, nk.EMPTY_TUPLE):
            return
        if kind in (nk.TUPLE, nk.LIST, nk.PARENTHESES) or (
            kind == nk.STARRED and role != nk.DELETED_NAME
        ):
            child = tree.last_child(node)
            while child != NONE:
                self.mark_target(child, role, is_lenient)
                child = tree.child_before(node, child)
            return
        verb = "delete" if role == nk.DELETED_NAME else "assign to"
        self.fail(tree.first(node), f"cannot {verb} this expression")

    # Expressions, from the loosest binding to the tightest.

    def named_expression(self) -> None:
        if self.kind == tk.NAME and self.tokens.kind(self.token + 1) == tk.WALRUS:
            first = self.token
            self.leaf(nk.STORED_NAME)
            self.advance()
            self.expression()
            self.finish(nk.NAMED, first)
            self.needs_python(8)
        else:
            self.expression()

    def expression(self) -> None:
        self.descend()
        mark = self.unfinished.count
        while True:
            first = self.token
            if self.kind == tk.LAMBDA:
                self.lambda_header()
                self.begin(nk.LAMBDA, first)
                continue
            self.operation(nk.OR)
            if self.kind != tk.IF:
                break
            self.advance_as(tk.TERNARY)
            self.operation(nk.OR)
            self.require(tk.ELSE, "'else'")
            self.advance_as(tk.TERNARY)
            self.begin(nk.CONDITIONAL, first)
        if self.unfinished.count > mark:
            self.finish_since(mark)
        self.nesting -= 1

    def lambda_header(self) -> None:
        keyword = self.token
        self.advance()
        self.parameters(tk.COLON)
        self.require(tk.COLON, "':'")
        self.tokens.pair(keyword, self.token)
        self.advance_as(tk.LAMBDA_COLON)

    def operation(self, loosest: i64) -> None:
        first = self.token
        if self.kind == tk.NOT and loosest <= nk.NOT:
            self.negation()
        elif is_sign(self.kind):
            self.powers(first)
        else:
            self.primary()
            if self.kind == tk.DOUBLE_STAR:
                self.powers(first)
        precedence = PRECEDENCE[self.kind]
        while precedence >= loosest:
            while PRECEDENCE[self.kind] == precedence:
                self.operator()
                self.operation(precedence + 1)
            self.finish(precedence, first)
            precedence = PRECEDENCE[self.kind]

    def operator(self) -> None:
        if self.kind == tk.NOT:
            self.advance_as(tk.NEGATED_IN)
            self.require(tk.IN, "'in'")
            self.advance_as(tk.SECOND_WORD)
        elif self.kind == tk.IS and self.peek() == tk.NOT:
            self.advance()
            self.advance_as(tk.SECOND_WORD)
        else:
            self.advance()

    def negation(self) -> None:
        mark = self.unfinished.count
        while self.kind == tk.NOT:
            self.begin(nk.NOT, self.token)
            self.advance()
        self.operation(nk.COMPARISON)
        self.finish_since(mark)

    def powers(self, first: i64) -> None:
        """Signs and `**`, which bind to the right. A base may be parsed already."""
        mark = self.unfinished.count
        has_operand = self.token > first
        while not has_operand or self.kind == tk.DOUBLE_STAR:
            if has_operand:
                self.begin(nk.POWER, first)
                self.advance_as(tk.POWER)
            while is_sign(self.kind):
                self.begin(nk.UNARY, self.token)
                self.advance_as(tk.SIGN)
            first = self.token
            self.primary()
            has_operand = True
        self.finish_since(mark)

    def primary(self) -> None:
        is_awaited = self.accept(tk.AWAIT)
        first = self.token
        subtree_start = self.tree.count
        if self.kind == tk.NAME:
            self.leaf(nk.NAME)
        else:
            self.atom()
        while True:
            if self.kind == tk.DOT:
                self.advance()
                self.expect(tk.NAME, "a name")
                self.finish_over(nk.ATTRIBUTE, first, subtree_start)
            elif self.kind == tk.LPAR:
                self.arguments()
                self.finish_over(nk.CALL, first, subtree_start)
            elif self.kind == tk.LSQB:
                self.subscripts()
                self.finish_over(nk.SUBSCRIPT, first, subtree_start)
            else:
                break
        if is_awaited:
            self.finish(nk.AWAIT, first - 1)

    # Atoms.

    def atom(self) -> None:
        kind = self.kind
        if tk.is_string(kind):
            self.strings()
        elif kind == tk.NUMBER:
            self.number()
        elif kind == tk.CONSTANT:
            self.leaf(nk.CONSTANT)
        elif kind == tk.LPAR:
            self.parentheses()
        elif kind == tk.LSQB:
            self.list_display()
        elif kind == tk.LBRACE:
            self.set_or_dict()
        elif kind == tk.ELLIPSIS:
            self.leaf(nk.ELLIPSIS)
        else:
            self.expected("an expression")

    def number(self) -> None:
        tokens = self.tokens
        end = tokens.end(self.token)
        if self.tree.minor_version < 6:
            if find_byte(tokens.text, ord("_"), tokens.start(self.token), end) < end:
                self.needs_python(6)
        self.leaf(nk.NUMBER)

    def strings(self) -> None:
        first = self.token
        self.string()
        if not tk.is_string(self.kind):
            return
        family = self.string_family(first)
        while tk.is_string(self.kind):
            if self.string_family(self.token) != family:
                self.fail(self.token, "str, bytes and t-strings cannot be joined")
            self.string()
        self.finish(nk.JOINED_STRINGS, first)

    def string_family(self, token: i64) -> i64:
        flags = prefix_flags(self.tokens.text, self.tokens.start(token))
        return flags & (BYTES | TEMPLATE)

    def string(self) -> None:
        if self.kind != tk.FSTRING_START:
            self.leaf(nk.STRING)
            return
        first = self.token
        self.needs_python(14 if self.string_family(first) == TEMPLATE else 6)
        self.advance()
        self.fields()
        self.advance()
        self.finish(nk.FSTRING, first)

    def fields(self) -> None:
        self.accept(tk.FSTRING_TEXT)
        while self.kind == tk.FIELD_LBRACE:
            first = self.token
            self.advance()
            self.yield_or_expressions()
            if self.accept(tk.EQUAL):
                self.needs_python(8)
            if self.accept(tk.BANG):
                self.conversion()
            if self.accept(tk.COLON):
                self.fields()
            self.expect(tk.RBRACE, "'}'")
            self.finish(nk.FIELD, first)
            self.accept(tk.FSTRING_TEXT)

    def conversion(self) -> None:
        tokens = self.tokens
        letter = tokens.text[tokens.gap_start(self.token) : tokens.end(self.token)]
        if letter not in (b"r", b"s", b"a"):
            self.fail(self.token, "expected 'r', 's' or 'a' right after '!'")
        self.advance()

    def parentheses(self) -> None:
        opener = self.token
        self.advance()
        if self.accept(tk.RPAR):
            self.finish(nk.EMPTY_TUPLE, opener)
            return
        if self.kind == tk.YIELD:
            self.yield_or_expressions()
        else:
            self.expressions(allow_named=True)
            if self.newest_kind() != nk.TUPLE and self.comprehension():
                self.finish(nk.GENERATOR, opener + 1)
            elif self.newest_kind() == nk.STARRED and self.kind == tk.RPAR:
                self.fail(opener + 1, "a starred expression cannot stand alone here")
        self.close(opener)
        self.finish(nk.PARENTHESES, opener)

    def list_display(self) -> None:
        opener = self.token
        self.advance()
        kind = nk.LIST
        if self.kind != tk.RSQB:
            self.element(True)
            if self.comprehension():
                kind = nk.LIST_COMPREHENSION
            else:
                while self.accept(tk.COMMA) and self.kind != tk.RSQB:
                    self.element(True)
        self.finish_display(kind, opener)

    def set_or_dict(self) -> None:
        opener = self.token
        self.advance()
        is_dict = True
        if self.kind != tk.RBRACE:
            if self.kind == tk.DOUBLE_STAR:
                self.unpacked_element()
            else:
                self.set_element()
                is_key = self.newest_kind() not in (nk.STARRED, nk.NAMED)
                is_dict = is_key and self.accept(tk.COLON)
                if is_dict:
                    self.expression()
            if self.comprehension():
                kind = nk.DICT_COMPREHENSION if is_dict else nk.SET_COMPREHENSION
                self.finish_display(kind, opener)
                return
            while self.accept(tk.COMMA) and self.kind != tk.RBRACE:
                if is_dict:
                    self.dict_entry()
                else:
                    self.set_element()
        self.finish_display(nk.DICT if is_dict else nk.SET, opener)

    def set_element(self) -> None:
        self.element(True)
        if self.newest_kind() == nk.NAMED:
            self.needs_python(10)

    def dict_entry(self) -> None:
        if self.kind == tk.DOUBLE_STAR:
            self.starred()
        else:
            self.expression()
            self.expect(tk.COLON, "':'")
            self.expression()

    def finish_display(self, kind: i64, opener: i64) -> None:
        self.narrow_trailing_comma(tk.TRAILING_COMMA)
        self.close(opener)
        self.finish(kind, opener)

    def comprehension(self) -> bool:
        """Parse the clauses after an element, if there are any."""
        if self.kind != tk.FOR and self.kind != tk.ASYNC:
            return False
        if self.newest_kind() == nk.STARRED:
            self.needs_python(15)
        while self.kind in (tk.FOR, tk.ASYNC, tk.IF):
            first = self.token
            if self.kind == tk.IF:
                self.advance_as(tk.COMPREHENSION_IF)
                self.operation(nk.OR)
                self.finish(nk.IF_CLAUSE, first)
                continue
            if self.accept(tk.ASYNC):
                self.expect(tk.FOR, "'for'")
            else:
                self.advance_as(tk.COMPREHENSION_FOR)
            self.loop_targets(self.token - 1, in_comprehension=True)
            self.operation(nk.OR)
            self.finish(nk.FOR_CLAUSE, first)
        return True

    # Calls and subscripts.

    def arguments(self, allow_generator: bool = True) -> None:
        opener = self.token
        self.advance_as(tk.CALL_LPAR)
        seen_star = seen_keyword = seen_mapping = False
        while self.kind != tk.RPAR:
            first = self.token
            if self.kind == tk.NAME and self.tokens.kind(first + 1) == tk.EQUAL:
                self.advance()
                self.advance_as(tk.KEYWORD_EQUAL)
                self.expression()
                self.finish(nk.KEYWORD, first)
                seen_keyword = True
            elif self.kind == tk.DOUBLE_STAR:
                self.unpacked_expression(tk.ARGUMENT_STAR)
                seen_star = seen_keyword = seen_mapping = True
            else:
                if self.kind == tk.STAR:
                    if seen_mapping:
                        self.fail(first, "'*' cannot follow '**' in a call")
                    self.unpacked_expression(tk.ARGUMENT_STAR)
                    seen_star = True
                else:
                    self.named_expression()
                    if seen_keyword:
                        self.fail(first, "a positional argument follows a keyword")
                if self.comprehension():
                    if (
                        first != opener + 1
                        or self.kind == tk.COMMA
                        or not allow_generator
                    ):
                        self.fail(first, "this generator needs parentheses")
                    self.finish(nk.GENERATOR, first)
            if not self.accept(tk.COMMA):
                break
        if self.narrow_trailing_comma(tk.TRAILING_COMMA) and seen_star:
            self.needs_python(5)
        self.close(opener)

    def subscripts(self) -> None:
        opener = self.token
        self.advance_as(tk.INDEX_LSQB)
        self.subscript()
        if self.kind == tk.COMMA:
            count: i64 = 1
            while self.accept(tk.COMMA) and self.kind != tk.RSQB:
                self.subscript()
                count += 1
            self.finish_tuple(nk.TUPLE, opener + 1, count)
        self.close(opener)

    def subscript(self) -> None:
        first = self.token
        if self.kind == tk.STAR:
            self.unpacked_expression(tk.UNPACK_STAR)
            self.needs_python(11)
            return
        if self.kind != tk.COLON:
            self.named_expression()
            if self.newest_kind() == nk.NAMED:
                self.needs_python(10)
                return
        if self.kind == tk.COLON:
            self.slice_bound()
            if self.kind == tk.COLON:
                self.slice_bound()
            self.finish(nk.SLICE, first)

    def slice_bound(self) -> None:
        self.advance_as(tk.SLICE_COLON)
        if self.kind not in (tk.COLON, tk.COMMA, tk.RSQB):
            self.expression()

    # Parameters, of a function (up to RPAR) or of a lambda (up to COLON).

    def parameters(self, closing: i64) -> None:
        in_def = closing == tk.RPAR
        begin = self.token
        star: i64 = tk.PARAMETER_STAR if in_def else tk.UNPACK_STAR
        seen_default = seen_slash = seen_star = seen_mapping = False
        while self.kind != closing:
            first = self.token
            if seen_mapping:
                self.fail(first, "no parameter can follow the one with '**'")
            if self.kind == tk.SLASH:
                if seen_slash or seen_star or first == begin:
                    self.fail(first, "'/' cannot stand here")
                seen_slash = True
                self.needs_python(8)
                self.advance_as(star)
            elif self.kind == tk.STAR or self.kind == tk.DOUBLE_STAR:
                seen_mapping = self.kind == tk.DOUBLE_STAR
                if seen_star and not seen_mapping:
                    self.fail(first, "'*' may stand only once among parameters")
                seen_star = True
                self.advance_as(star)
                if seen_mapping or self.kind == tk.NAME:
                    self.parameter_name(in_def, allow_starred=not seen_mapping)
                    self.finish(nk.PARAMETER, first)
                elif self.kind != tk.COMMA or self.peek() != tk.NAME:
                    self.fail(first, "a named parameter must follow a bare '*'")
            else:
                is_annotated = self.parameter_name(in_def, allow_starred=False)
                if self.kind == tk.EQUAL:
                    self.advance_as(tk.EQUAL if is_annotated else tk.KEYWORD_EQUAL)
                    self.expression()
                    seen_default = True
                elif seen_default and not seen_star:
                    self.fail(
                        first, "this parameter needs a default, like the one before"
                    )
                self.finish(nk.PARAMETER, first)
            if self.kind != tk.COMMA:
                break
            self.advance_as(tk.COMMA if in_def else tk.INNER_COMMA)
        if self.narrow_trailing_comma(tk.TRAILING_COMMA) and seen_star:
            self.needs_python(6)

    def parameter_name(self, in_def: bool, allow_starred: bool) -> bool:
        """Returns whether the name has an annotation."""
        self.expect(tk.NAME, "a parameter")
        if not in_def or not self.accept(tk.COLON):
            return False
        if allow_starred and self.kind == tk.STAR:
            self.starred()
            self.needs_python(11)
        else:
            self.expression()
        return True
