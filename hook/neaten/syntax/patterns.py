"""The grammar of `case` patterns. They get the nodes of the expressions they mimic."""

from mypy_extensions import i64

from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.expressions import ExpressionParser, starts_expression
from neaten.text.characters import LOWER_CASE_BIT


class PatternParser(ExpressionParser):
    def patterns(self) -> None:
        """One pattern, or a sequence with no brackets."""
        first = self.token
        self.sequence_element()
        if self.kind == tk.COMMA:
            count: i64 = 1
            while self.accept(tk.COMMA) and starts_expression(self.kind):
                self.sequence_element()
                count += 1
            self.finish_tuple(nk.TUPLE, first, count)
        elif self.newest_kind() == nk.STARRED:
            self.fail(first, "a starred pattern cannot stand alone")

    def sequence_element(self) -> None:
        if self.kind == tk.STAR:
            self.starred_capture()
        else:
            self.pattern()

    def starred_capture(self) -> None:
        first = self.token
        allow_wildcard = self.kind == tk.STAR
        self.advance_as(tk.UNPACK_STAR)
        self.capture(allow_wildcard)
        self.finish(nk.STARRED, first)

    def capture(self, allow_wildcard: bool) -> None:
        self.require(tk.NAME, "a name")
        if not allow_wildcard and self.tokens.text_of(self.token) == b"_":
            self.fail(self.token, "cannot capture into '_' here")
        self.leaf(nk.CAPTURE)

    def pattern(self) -> None:
        first = self.token
        self.closed_pattern()
        if self.kind == tk.BAR:
            while self.accept(tk.BAR):
                self.closed_pattern()
            self.finish(nk.BIT_OR, first)
        if self.accept(tk.AS):
            self.capture(allow_wildcard=False)
            self.finish(nk.AS, first)

    def closed_pattern(self) -> None:
        first = self.token
        if self.kind == tk.NAME and self.peek() not in (tk.DOT, tk.LPAR):
            self.leaf(nk.CAPTURE)
        elif self.kind == tk.NAME:
            self.dotted_value()
            if self.kind == tk.LPAR:
                self.class_arguments()
                self.finish(nk.CALL, first)
        elif self.accept(tk.LPAR):
            is_empty = self.kind == tk.RPAR
            if not is_empty:
                self.patterns()
            self.close(first)
            self.finish(nk.EMPTY_TUPLE if is_empty else nk.PARENTHESES, first)
        elif self.accept(tk.LSQB):
            while self.kind != tk.RSQB:
                self.sequence_element()
                if not self.accept(tk.COMMA):
                    break
            self.finish_display(nk.LIST, first)
        elif self.accept(tk.LBRACE):
            self.mapping_entries()
            self.finish_display(nk.DICT, first)
        else:
            self.literal()

    def dotted_value(self) -> None:
        first = self.token
        self.leaf(nk.NAME)
        while self.accept(tk.DOT):
            self.expect(tk.NAME, "a name")
            self.finish(nk.ATTRIBUTE, first)

    def class_arguments(self) -> None:
        opener = self.token
        self.advance_as(tk.CALL_LPAR)
        seen_keyword = False
        while self.kind != tk.RPAR:
            first = self.token
            if self.kind == tk.NAME and self.peek() == tk.EQUAL:
                self.advance()
                self.advance_as(tk.KEYWORD_EQUAL)
                self.pattern()
                self.finish(nk.KEYWORD, first)
                seen_keyword = True
            elif seen_keyword:
                self.fail(first, "a positional pattern follows a keyword")
            else:
                self.pattern()
            if not self.accept(tk.COMMA):
                break
        self.narrow_trailing_comma(tk.TRAILING_COMMA)
        self.close(opener)

    def mapping_entries(self) -> None:
        while self.kind != tk.RBRACE:
            if self.kind == tk.DOUBLE_STAR:
                self.starred_capture()
                self.accept(tk.COMMA)
                return
            if self.kind == tk.NAME and self.peek() == tk.DOT:
                self.dotted_value()
            else:
                self.literal()
            self.expect(tk.COLON, "':'")
            self.pattern()
            if not self.accept(tk.COMMA):
                return

    def literal(self) -> None:
        if tk.is_string(self.kind) or self.kind == tk.CONSTANT:
            self.atom()
            return
        first = self.token
        is_signed = self.kind in (tk.PLUS, tk.MINUS)
        if is_signed:
            self.advance_as(tk.SIGN)
        is_imaginary = self.number_pattern()
        if is_signed:
            self.finish(nk.UNARY, first)
        if self.kind in (tk.PLUS, tk.MINUS):
            self.advance()
            if is_imaginary or not self.number_pattern():
                self.fail(first, "expected a real number, then an imaginary one")
            self.finish(nk.SUM, first)

    def number_pattern(self) -> bool:
        """Returns whether the number is imaginary."""
        self.require(tk.NUMBER, "a pattern")
        last_byte = self.tokens.text[self.tokens.end(self.token) - 1]
        self.number()
        return last_byte | LOWER_CASE_BIT == ord("j")
