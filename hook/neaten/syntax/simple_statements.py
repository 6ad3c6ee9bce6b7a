"""The grammar of the statements that hold no block."""

from typing import Final

from mypy_extensions import i64

from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.expressions import starts_expression
from neaten.syntax.patterns import PatternParser
from neaten.syntax.tokens import pack

TYPE_WORD: Final[i64] = pack(b"type")
LAZY_WORD: Final[i64] = pack(b"lazy")


class SimpleStatementParser(PatternParser):
    def simple_statements(self) -> None:
        self.simple_statement()
        while self.accept(tk.SEMICOLON) and self.kind != tk.NEWLINE:
            self.simple_statement()
        self.expect(tk.NEWLINE, "the end of the statement")

    def simple_statement(self) -> None:
        first = self.token
        subtree_start = self.tree.count
        self.finish_over(self.simple_statement_body(), first, subtree_start)

    def simple_statement_body(self) -> i64:
        """Returns the kind of the statement."""
        kind = self.kind
        if kind == tk.NAME:
            following = self.peek()
            if following == tk.NAME and self.tokens.word(self.token) == TYPE_WORD:
                return self.type_alias()
            if following in (tk.IMPORT, tk.FROM):
                if self.tokens.word(self.token) == LAZY_WORD:
                    self.advance_as(tk.LAZY)
                    self.needs_python(15)
                    return self.simple_statement_body()
        elif self.accept(tk.RETURN):
            if starts_expression(self.kind):
                self.returned_expressions()
            return nk.RETURN
        elif self.accept(tk.ASSERT):
            self.expression()
            if self.accept(tk.COMMA):
                self.expression()
            return nk.ASSERT
        elif self.accept(tk.FROM):
            return self.import_from()
        elif self.accept(tk.IMPORT):
            return self.import_modules()
        elif self.accept(tk.RAISE):
            return self.raised()
        elif kind in (tk.PASS, tk.BREAK, tk.CONTINUE):
            self.advance()
            return nk.JUMP
        elif self.accept(tk.DEL):
            self.targets()
            self.mark_target(self.newest(), nk.DELETED_NAME, is_lenient=True)
            return nk.DELETE
        elif self.accept(tk.GLOBAL):
            self.expect(tk.NAME, "a name")
            while self.accept(tk.COMMA):
                self.expect(tk.NAME, "a name")
            return nk.DECLARATION
        return self.expression_or_assignment()

    def expression_or_assignment(self) -> i64:
        first = self.token
        self.yield_or_expressions()
        if self.kind == tk.EQUAL:
            while self.accept(tk.EQUAL):
                self.mark_target(self.newest(), nk.STORED_NAME, is_lenient=False)
                self.yield_or_expressions()
            return nk.ASSIGNMENT
        if self.accept(tk.AUGMENTED):
            self.mark_single_target("assign to")
            self.yield_or_expressions()
            return nk.AUGMENTED_ASSIGNMENT
        if self.accept(tk.COLON):
            self.mark_single_target("annotate")
            self.expression()
            if self.accept(tk.EQUAL):
                self.yield_or_expressions()
                if self.newest_kind() == nk.TUPLE:
                    self.needs_python(8)
            return nk.ANNOTATED_ASSIGNMENT
        if self.token == first + 1 and starts_expression(self.kind):
            word = self.tokens.text_of(first).decode()
            if word in ("print", "exec"):
                self.fail(first, f"this is Python 2's {word}; write {word}(...)")
        return nk.EXPRESSION

    def mark_single_target(self, verb: str) -> None:
        node = self.tree.without_parentheses(self.newest())
        if self.tree.kind(node) not in (nk.NAME, nk.ATTRIBUTE, nk.SUBSCRIPT):
            self.fail(self.tree.first(node), f"cannot {verb} this expression")
        self.mark_target(node, nk.STORED_NAME, is_lenient=False)

    def raised(self) -> i64:
        if starts_expression(self.kind):
            self.expression()
            if self.kind == tk.FROM:
                self.advance_as(tk.RAISE_FROM)
                self.expression()
        return nk.RAISE

    def type_alias(self) -> i64:
        self.needs_python(12)
        self.advance()
        self.advance()
        self.type_parameters()
        self.expect(tk.EQUAL, "'='")
        self.expression()
        return nk.TYPE_ALIAS

    def type_parameters(self) -> None:
        if self.kind != tk.LSQB:
            return
        opener = self.token
        self.needs_python(12)
        self.advance_as(tk.TYPE_LSQB)
        self.type_parameter()
        while self.accept(tk.COMMA) and self.kind != tk.RSQB:
            self.type_parameter()
        self.narrow_trailing_comma(tk.TRAILING_COMMA)
        self.close(opener)

    def type_parameter(self) -> None:
        first = self.token
        opening = self.kind
        if opening in (tk.STAR, tk.DOUBLE_STAR):
            self.advance_as(tk.UNPACK_STAR)
        self.expect(tk.NAME, "a type parameter")
        if opening == tk.NAME and self.accept(tk.COLON):
            self.expression()
        if self.accept(tk.EQUAL):
            self.needs_python(13)
            if opening == tk.STAR:
                self.element(False)
            else:
                self.expression()
        self.finish(nk.TYPE_PARAMETER, first)

    # Imports.

    def dotted_name(self) -> None:
        self.expect(tk.NAME, "a module's name")
        while self.accept(tk.DOT):
            self.expect(tk.NAME, "a name")

    def finish_alias(self, first: i64) -> None:
        if self.accept(tk.AS):
            self.expect(tk.NAME, "a name")
        self.finish_over(nk.ALIAS, first, self.tree.count)

    def import_modules(self) -> i64:
        while True:
            first = self.token
            self.dotted_name()
            self.finish_alias(first)
            if not self.accept(tk.COMMA):
                return nk.IMPORT

    def import_from(self) -> i64:
        module = self.token
        while self.kind in (tk.DOT, tk.ELLIPSIS):
            self.advance_as(tk.IMPORT_DOT)
        if self.token == module or self.kind != tk.IMPORT:
            self.dotted_name()
        is_future = self.token == module + 1 and self.is_word(module, b"__future__")
        self.expect(tk.IMPORT, "'import'")
        if self.kind == tk.STAR:
            self.leaf(nk.ALIAS)
            return nk.IMPORT_FROM
        opener = self.token
        is_enclosed = self.accept(tk.LPAR)
        while True:
            if is_future and self.is_word(self.token, b"annotations"):
                self.needs_python(7)
            self.expect(tk.NAME, "a name to import")
            self.finish_alias(self.token - 1)
            if not self.accept(tk.COMMA) or (is_enclosed and self.kind == tk.RPAR):
                break
        if is_enclosed:
            self.narrow_trailing_comma(tk.TRAILING_COMMA)
            self.close(opener)
        return nk.IMPORT_FROM

    def is_word(self, token: i64, word: bytes) -> bool:
        size = self.tokens.end(token) - self.tokens.start(token)
        return size == len(word) and self.tokens.text_of(token) == word
