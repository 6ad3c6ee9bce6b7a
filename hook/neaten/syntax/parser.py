"""The grammar of compound statements, and the way in to the parser."""

from typing import Final, final

from mypy_extensions import i64

from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.scanner import Scanner
from neaten.syntax.simple_statements import SimpleStatementParser
from neaten.syntax.tokens import pack
from neaten.syntax.tree import Tree
from neaten.text.errors import SourceError

MATCH_WORD: Final[i64] = pack(b"match")
CASE_WORD: Final[i64] = pack(b"case")


def parse_into(tree: Tree, source: bytes) -> None:
    """Fill `tree`, whose columns are reused, from UTF-8 text with LF line ends."""
    tree.reset(source)
    try:
        Scanner(tree.tokens).scan_all()
        Parser(tree).module()
    except SourceError:
        marker = (b"\n" + source).find(b"\n<<<<<<< ")
        if marker >= 0 and b"\n>>>>>>> " in source[marker:]:
            message = "resolve this conflict first"
            raise tree.tokens.error(marker, message, "merge-conflict") from None
        raise


@final
class Parser(SimpleStatementParser):
    def module(self) -> None:
        while self.kind != tk.END:
            self.statement()
        self.tree.add(nk.MODULE, 0, self.token, 0)

    def statement(self) -> None:
        first = self.token
        kind = self.kind
        if kind == tk.NAME:
            if self.tokens.word(first) == MATCH_WORD and self.line_ends_in_colon():
                self.match_statement()
            else:
                self.simple_statements()
        elif kind == tk.IF:
            self.if_statement()
        elif kind == tk.AT:
            self.decorated()
        elif kind == tk.TRY:
            self.try_statement()
        elif kind == tk.WHILE:
            self.condition_and_block()
            self.else_clause()
            self.finish(nk.WHILE, first)
        elif kind == tk.CLASS:
            self.class_definition()
        elif kind in (tk.DEF, tk.FOR, tk.WITH, tk.ASYNC):
            self.accept(tk.ASYNC)
            if self.kind == tk.FOR:
                self.for_statement(first)
            elif self.kind == tk.WITH:
                self.with_statement(first)
            else:
                self.function(first)
        elif kind == tk.NEWLINE:
            self.advance()  # after a line with nothing but a backslash
        else:
            self.simple_statements()

    def colon(self) -> None:
        self.require(tk.COLON, "':'")
        self.advance_as(tk.BLOCK_COLON)

    def block(self) -> None:
        self.colon()
        first = self.token
        subtree_start = self.tree.count
        if self.kind == tk.NEWLINE:
            self.open_indented_block()
            while self.kind != tk.DEDENT:
                self.statement()
            self.advance()
        else:
            self.simple_statements()
        self.finish_over(nk.BLOCK, first, subtree_start)

    def open_indented_block(self) -> None:
        self.advance()
        if not self.accept(tk.INDENT):
            self.fail(self.token, "expected an indented block")

    def condition_and_block(self) -> None:
        self.advance()
        self.named_expression()
        self.block()

    def else_clause(self) -> None:
        if self.accept(tk.ELSE):
            self.block()

    def if_statement(self) -> None:
        first = self.token
        self.condition_and_block()
        while self.kind == tk.ELIF:
            self.condition_and_block()
        self.else_clause()
        self.finish(nk.IF, first)

    def for_statement(self, first: i64) -> None:
        self.advance()
        self.loop_targets(self.token - 1, in_comprehension=False)
        self.expressions()
        self.block()
        self.else_clause()
        self.finish(nk.FOR, first)

    def try_statement(self) -> None:
        first = self.token
        self.advance()
        self.block()
        if self.kind == tk.EXCEPT:
            is_grouped = self.peek() == tk.STAR
            while self.kind == tk.EXCEPT:
                self.except_clause(is_grouped)
                self.block()
            self.else_clause()
        elif self.kind != tk.FINALLY:
            self.fail(self.token, "expected 'except' or 'finally'")
        if self.accept(tk.FINALLY):
            self.block()
        self.finish(nk.TRY, first)

    def except_clause(self, is_grouped: bool) -> None:
        first = self.token
        self.advance()
        if (self.kind == tk.STAR) != is_grouped:
            self.fail(first, "one 'try' cannot have both 'except' and 'except*'")
        if is_grouped:
            self.advance_as(tk.EXCEPT_STAR)
            self.needs_python(11)
        if is_grouped or self.kind != tk.COLON:
            types = self.token
            self.expressions()
            is_tuple = self.newest_kind() == nk.TUPLE
            if self.newest_kind() == nk.STARRED or (
                is_tuple and self.tree.has_child(self.newest(), nk.STARRED)
            ):
                self.fail(types, "starred exception types need parentheses")
            if self.accept(tk.AS):
                if is_tuple:
                    self.fail(types, "exception types need parentheses before 'as'")
                self.exception_name()
            elif is_tuple:
                self.needs_python(14)
        self.finish(nk.EXCEPT, first)

    def exception_name(self) -> None:
        first = self.token
        self.primary()
        named = self.tree.kind(self.tree.without_parentheses(self.newest()))
        if self.newest_kind() == nk.NAME:
            self.tree.set_kind(self.newest(), nk.STORED_NAME)
        elif named != nk.NAMED:
            self.fail(first, "expected a name after 'as'")

    def with_statement(self, first: i64) -> None:
        self.advance()
        if self.at_enclosed_items():
            self.enclosed_items()
        else:
            self.with_item()
            while self.accept(tk.COMMA):
                self.with_item()
        self.block()
        self.finish(nk.WITH, first)

    def at_enclosed_items(self) -> bool:
        """Does the parenthesis hold the items, rather than start an expression?"""
        tokens = self.tokens
        if self.kind != tk.LPAR or self.peek() in (tk.RPAR, tk.YIELD):
            return False
        closer = tokens.partner(self.token)
        token = self.token + 1
        while token < closer:
            kind = tokens.kind(token)
            if kind in (tk.WALRUS, tk.FOR):
                return False
            if kind == tk.STAR and tokens.kind(token - 1) in (tk.LPAR, tk.COMMA):
                return False
            token = tokens.after(token)
        return tokens.kind(closer + 1) == tk.COLON

    def enclosed_items(self) -> None:
        opener = self.token
        self.advance()
        count: i64 = 0
        while self.kind != tk.RPAR:
            self.with_item()
            count += 1
            if self.newest_kind() == nk.AS:
                self.needs_python(9)
            if not self.accept(tk.COMMA):
                break
        if count > 1 or self.tokens.kind(self.token - 1) == tk.COMMA:
            self.finish_tuple(nk.WITH_ITEMS, opener + 1, count)
        self.close(opener)
        self.finish(nk.PARENTHESES, opener)

    def with_item(self) -> None:
        first = self.token
        self.expression()
        if self.accept(tk.AS):
            self.target()
            self.mark_target(self.newest(), nk.STORED_NAME, is_lenient=True)
            self.finish(nk.AS, first)

    def decorated(self) -> None:
        first = self.token
        while self.kind == tk.AT:
            at = self.token
            self.advance_as(tk.DECORATOR_AT)
            self.named_expression()
            if not self.is_plain_decorator(self.newest()):
                self.needs_python(9)
            self.finish(nk.DECORATOR, at)
            self.expect(tk.NEWLINE, "the end of the line")
        if self.kind == tk.CLASS:
            self.class_definition()
        else:
            definition = self.token
            self.accept(tk.ASYNC)
            self.function(definition)
        self.finish(nk.DECORATED, first)

    def is_plain_decorator(self, node: i64) -> bool:
        """A dotted name, perhaps called: all that Python took before 3.9."""
        tree = self.tree
        if tree.kind(node) == nk.CALL:
            node = tree.first_child(node)
        while tree.kind(node) == nk.ATTRIBUTE:
            node -= 1
        return tree.kind(node) in (nk.NAME, nk.CONSTANT)

    def function(self, first: i64) -> None:
        self.expect(tk.DEF, "'def'")
        self.expect(tk.NAME, "the function's name")
        self.type_parameters()
        opener = self.token
        self.require(tk.LPAR, "'('")
        self.advance_as(tk.CALL_LPAR)
        self.parameters(tk.RPAR)
        self.close(opener)
        if self.accept(tk.ARROW):
            self.expression()
        self.block()
        self.finish(nk.FUNCTION, first)

    def class_definition(self) -> None:
        first = self.token
        self.advance()
        self.expect(tk.NAME, "the class's name")
        self.type_parameters()
        if self.kind == tk.LPAR:
            self.arguments(allow_generator=False)
        self.block()
        self.finish(nk.CLASS, first)

    def line_ends_in_colon(self) -> bool:
        """No simple statement does, which tells `match` the keyword from the name."""
        token = self.token
        while self.tokens.kind(token) != tk.NEWLINE:
            token += 1
        return self.tokens.kind(token - 1) == tk.COLON

    def match_statement(self) -> None:
        first = self.token
        self.needs_python(10)
        self.advance_as(tk.MATCH)
        self.expressions(allow_named=True)
        if self.newest_kind() == nk.STARRED:
            self.fail(first + 1, "a starred expression cannot stand alone here")
        self.colon()
        self.require(tk.NEWLINE, "the end of the line")
        self.open_indented_block()
        while self.kind != tk.DEDENT:
            self.case_clause()
        self.advance()
        self.finish(nk.MATCH, first)

    def case_clause(self) -> None:
        first = self.token
        if self.kind != tk.NAME or self.tokens.word(first) != CASE_WORD:
            self.expected("'case'")
        self.advance_as(tk.CASE)
        self.patterns()
        guard = self.token
        if self.accept(tk.IF):
            self.named_expression()
            self.finish(nk.GUARD, guard)
        self.block()
        self.finish(nk.CASE, first)
