"""The edits inside single tokens: numbers, strings and docstrings."""

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from neaten.style.gates import style_of
from neaten.style.options import Options
from neaten.style.prepare.statements import holds_docstring
from neaten.style.spelling.docstrings import (
    align_docstring,
    has_continued_line,
    is_tidy,
    may_hold_example,
    tidy_docstring,
)
from neaten.style.spelling.explaining import explain_string
from neaten.style.spelling.fields import has_plain_fields
from neaten.style.spelling.interpolation import OUTERMOST, Nesting, StringSpeller
from neaten.style.spelling.numbers import respell_number
from neaten.style.spelling.strings import (
    field_text,
    last_token_of_string,
    recased_string,
    requote,
)
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import first_quote, quote_size
from neaten.syntax.tree import Tree
from neaten.text.characters import BACKSLASH, DOUBLE_QUOTE, LF, is_digit, is_quote
from neaten.text.columns import NONE
from neaten.text.edits import Cause, Edit
from neaten.text.width import display_width, printed_width

if TYPE_CHECKING:
    from neaten.style.spelling.examples import CodeFormatter

UNTIDY_FIELD: Final = "format the code in this string's fields"
UNTIDY_CODE: Final = "format the code in this docstring"
RESPELLED_ESCAPES: Final = b"'\"xuUN"


@final
class Respeller:
    """Records the edits, and returns each token's text; None for a plain one."""

    def __init__(self, tree: Tree, options: Options) -> None:
        self.tokens: Final = tree.tokens
        self.style: Final = style_of(options)
        self.speller: Final = StringSpeller(tree, options)
        self.module_docstring = options.module_docstring
        self.tab_width: i64 = options.indent_width
        self.indents_by_tabs = options.indent_style == "tab"
        # For the tokens of each f-string that is laid out piece by piece.
        self.nestings: dict[int, Nesting] = {}
        self.outermost: dict[int, int] = {}  # the first token of that f-string
        self.shared_causes: dict[int, Cause] = {}  # by that token
        self.line_length: i64 = options.line_length
        self.keeps_quotes = options.quote_style == "preserve"
        self.quote = b"'" if options.quote_style == "single" else b'"'
        self.quote_byte: i64 = self.quote[0]
        self.triple_quote_byte: i64 = self.speller.triple_quote[0]
        self.options: Final = options
        self.format_code: CodeFormatter | None = None  # for docstrings' examples
        self.edits: list[Edit] = []

    def width(self, text: str) -> i64:
        if self.style.has_zero_width_marks:
            return printed_width(text, self.tab_width)
        return display_width(text)

    # Quick tests, for the skimmer. They may say no to a token that will not change.

    def is_plain(self, token: i64, kind: i64) -> bool:
        if kind == tk.NUMBER:
            return self.is_plain_number(token)
        if self.is_plain_string(token):
            return True
        if kind != tk.FSTRING_START or not self.style.formats_fstring_fields:
            return False
        text = self.speller.source(token, self.tokens.partner(token))
        return LF not in text and self.speller.spell(token, OUTERMOST) == text

    def is_plain_docstring(self, token: i64, indent: i64) -> bool:
        tokens = self.tokens
        start = tokens.start(token)
        end = tokens.end(token)
        if not is_tidy(tokens.text, start, end, indent, self.line_length):
            return False
        if self.format_code is None:
            return self.triple_quote_byte == DOUBLE_QUOTE
        return not may_hold_example(tokens.text[start:end])

    def is_plain_number(self, token: i64) -> bool:
        """Digits, perhaps with a point or a small `e` between them."""
        text = self.tokens.text
        for position in range(self.tokens.start(token), self.tokens.end(token)):
            byte: i64 = text[position]
            if byte == ord("."):
                is_first = position == self.tokens.start(token)
                if is_first or not is_digit(text[position + 1]):
                    return False
            elif not is_digit(byte) and byte != ord("e") and byte != ord("-"):
                return False
        return True

    def is_plain_string(self, token: i64) -> bool:
        """On one line, with the usual prefix and quotes, and no escape to respell."""
        text = self.tokens.text
        start = self.tokens.start(token)
        byte: i64 = text[start]
        if byte == ord("f") or byte == ord("r") or byte == ord("b"):
            byte = text[start + 1]
        if byte != self.quote_byte:
            if not self.keeps_quotes or not is_quote(byte):
                return False
        elif byte != self.triple_quote_byte:
            if quote_size(text, first_quote(text, start)) == 3:
                return False
        if self.tokens.kind(token) == tk.STRING:
            return True
        end = self.tokens.end(last_token_of_string(self.tokens, token))
        for position in range(start, end):
            byte = text[position]
            if byte == LF or (
                byte == BACKSLASH and text[position + 1] in RESPELLED_ESCAPES
            ):
                return False
        if self.style.formats_fstring_fields:
            return has_plain_fields(self.tokens, token, self.speller.alternates)
        return True

    # Texts alone, for a layout that has yet to choose.

    def joined(self, first: i64, last: i64) -> bytes | None:
        """The strings from token `first` to `last` as one, if they can be one."""
        statement = first
        while statement and self.tokens.kind(statement - 1) == tk.LPAR:
            statement -= 1
        is_docstring = holds_docstring(self.tokens, statement, self.module_docstring)
        return self.speller.join(first, last, self.nesting_of(first), is_docstring)

    def piece(self, token: i64) -> bytes:
        """The opening, some literal text or the closing quote of an f-string.

        The opening is asked for before anything inside it.
        """
        tokens = self.tokens
        speller = self.speller
        nesting = self.nesting_of(token)
        if tokens.kind(token) == tk.FSTRING_END:
            return nesting.quote
        if tokens.kind(token) == tk.FSTRING_TEXT:
            return speller.literal(
                tokens.text_of(token), nesting.fstring, nesting.quote
            )
        inner = Nesting(nesting.depth + 1, token, speller.quote_for(token, nesting))
        for inside in range(token + 1, tokens.partner(token) + 1):
            self.nestings[inside] = inner
            self.outermost.setdefault(inside, token)
        self.outermost.setdefault(token, token)
        return speller.prefix(token) + inner.quote

    def nesting_of(self, token: i64) -> Nesting:
        return self.nestings.get(token, OUTERMOST) if len(self.nestings) else OUTERMOST

    # Edits. Each call records at most one, over all of its tokens.

    def join(self, first: i64, last: i64, text: bytes) -> None:
        self.record(first, last, text, "joined-strings", "make one string of these")

    def record_piece(self, token: i64) -> bytes:
        text = self.piece(token)
        if text != self.tokens.text_of(token):
            message = "this f-string takes other quotes or escapes"
            self.record(token, token, text, "quotes", message)
        return text

    def recorded_field(self, opener: i64) -> bytes:
        closer = self.tokens.partner(opener)
        text = self.speller.field(opener, self.nesting_of(opener))
        if text != self.speller.source(opener, closer):
            self.record(opener, closer, text, "f-string-field", UNTIDY_FIELD)
        return text

    def number(self, token: i64) -> bytes | None:
        if self.is_plain_number(token):
            return None
        old = self.tokens.text_of(token)
        new = respell_number(old)
        if new != old:
            self.record(
                token, token, new, "number", f"write this number as {new[:40].decode()}"
            )
        return new

    def string(self, token: i64) -> bytes | None:
        if self.is_plain_string(token) and self.nesting_of(token) is OUTERMOST:
            return None
        if self.style.formats_fstring_fields:
            return self.string_with_fields(token)
        tokens = self.tokens
        recased = new = recased_string(tokens, token)
        if not self.keeps_quotes:
            fields = field_text(tokens, token)
            if b"\\" not in fields:
                new = requote(recased, self.quote, fields)
                if self.style.lowercases_template_prefix and b"T" in new[:2]:
                    opening = first_quote(new, 0)
                    new = new[:opening].replace(b"T", b"t") + new[opening:]
        self.record_string(token, recased, new, new)
        return new

    def string_with_fields(self, token: i64) -> bytes:
        speller = self.speller
        last = last_token_of_string(self.tokens, token)
        nesting = self.nesting_of(token)
        quote = speller.quote_for(token, nesting)
        speller.has_changed_field = False
        new = speller.spell_with(token, quote, nesting)
        if speller.has_changed_field and quote == speller.own_quote(token):
            self.record(token, last, new, "f-string-field", UNTIDY_FIELD)
        elif new != speller.source(token, last):
            self.record_string(token, recased_string(self.tokens, token), new, new)
        return new

    def docstring(self, token: i64, indent: str) -> bytes:
        if self.style.aligns_all_docstrings:
            return self.aligned_docstring(token, indent)
        recased = requoted = recased_string(self.tokens, token)
        if not self.keeps_quotes:
            requoted = requote(recased, b'"', b"")
        new = requoted
        if not has_continued_line(new):
            new = tidy_docstring(new, indent, self.line_length)
            if new != requoted and not self.keeps_quotes:
                new = requote(new, b'"', b"")
        self.record_string(token, recased, requoted, new)
        return new

    def aligned_docstring(self, token: i64, indent: str) -> bytes:
        new = requoted = self.speller.spell_docstring(token)
        if not has_continued_line(requoted):
            if not self.is_tidy(token, indent):
                new = align_docstring(requoted, indent, self.indents_by_tabs)
            format_code = self.format_code
            if format_code is not None and may_hold_example(requoted):
                from neaten.style.spelling.examples import format_examples

                formatted = format_examples(requoted, indent, self.options, format_code)
                if formatted != requoted:
                    formatted = align_docstring(formatted, indent, self.indents_by_tabs)
                    if formatted != new:
                        self.record(
                            token, token, formatted, "docstring-code", UNTIDY_CODE
                        )
                        return formatted
        if new != self.tokens.text_of(token):
            self.record_string(token, recased_string(self.tokens, token), requoted, new)
        return new

    def is_tidy(self, token: i64, indent: str) -> bool:
        tokens = self.tokens
        start = tokens.start(token)
        end = tokens.end(token)
        return "\t" not in indent and is_tidy(tokens.text, start, end, len(indent), end)

    def record_string(
        self, token: i64, recased: bytes, requoted: bytes, new: bytes
    ) -> None:
        last = last_token_of_string(self.tokens, token)
        old = self.speller.source(token, last)
        if new != old:
            code, message = explain_string(old, recased, requoted, new, self.quote_byte)
            self.record(token, last, new, code, message)

    def record(
        self, first: i64, last: i64, text: bytes, code: str, message: str
    ) -> None:
        start = self.tokens.start(first)
        end = self.tokens.end(last)
        cause = Cause(code, message, start, end)
        if len(self.nestings) and code == "quotes":
            # The quotes in and around one f-string's fields only change together.
            outermost = self.outermost.get(first, NONE)
            if outermost != NONE:
                cause = self.shared_causes.setdefault(outermost, cause)
        self.edits.append(Edit(start, end, text, cause))
