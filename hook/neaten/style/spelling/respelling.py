"""The edits inside single tokens: numbers, strings and docstrings."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.gates import style_of
from neaten.style.options import Options, for_embedded_code
from neaten.style.prepare.statements import holds_docstring
from neaten.style.spelling.docstrings import (
    align_docstring,
    has_continued_line,
    is_tidy,
    tidy_docstring,
)
from neaten.style.spelling.examples import CodeFormatter, Examples, may_hold_example
from neaten.style.spelling.interpolation import OUTERMOST, Nesting, StringSpeller
from neaten.style.spelling.numbers import respell_number
from neaten.style.spelling.strings import (
    field_sources,
    last_token_of_string,
    recased_string,
    requote,
    split_string,
)
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import first_quote, quote_size
from neaten.syntax.tree import Tree
from neaten.text.characters import BACKSLASH, DOUBLE_QUOTE, LF, is_digit
from neaten.text.edits import Cause, Edit
from neaten.text.width import display_width, printed_width

UNTIDY_FIELD: Final = "format the code in this string's fields"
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
        return self.style.formats_fstring_fields and self.is_respelled_alike(token)

    def is_plain_docstring(self, token: i64, indent: i64) -> bool:
        tokens = self.tokens
        start = tokens.start(token)
        end = tokens.end(token)
        if not is_tidy(tokens.text, start, end, indent, self.line_length):
            return False
        if self.format_code is None:
            return self.triple_quote_byte == DOUBLE_QUOTE
        return not may_hold_example(tokens.text[start:end])

    def is_respelled_alike(self, token: i64) -> bool:
        text = self.source_of(token, last_token_of_string(self.tokens, token))
        return LF not in text and self.spelling(token) == text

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
        if byte != self.quote_byte or (
            byte != self.triple_quote_byte
            and quote_size(text, first_quote(text, start)) == 3
        ):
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
            return self.speller.has_plain_fields(token)
        return True

    # Texts alone, for a layout that has yet to choose.

    def spelling(self, token: i64) -> bytes:
        """Of a number, or of a string in Ruff's style with each field on one line."""
        if self.tokens.kind(token) == tk.NUMBER:
            return respell_number(self.tokens.text_of(token))
        return self.speller.spell(token, self.nesting_of(token))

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
        return speller.prefix(token) + inner.quote

    def nesting_of(self, token: i64) -> Nesting:
        return self.nestings.get(token, OUTERMOST) if len(self.nestings) else OUTERMOST

    def source_of(self, first: i64, last: i64) -> bytes:
        return self.tokens.text[self.tokens.start(first) : self.tokens.end(last)]

    # Edits. These are called in the order of the source.

    def join(self, first: i64, last: i64, text: bytes) -> None:
        self.record(first, last, text, "joined-strings", "make one string of these")

    def record_piece(self, token: i64) -> bytes:
        text = self.piece(token)
        if text != self.tokens.text_of(token):
            message = "this f-string takes other quotes or escapes"
            self.record(token, token, text, "quotes", message)
            # An opening quote cannot change without the closing one.
            fstring = self.nestings[
                token + 1 if tk.is_string(self.tokens.kind(token)) else token
            ]
            if fstring.cause is None:
                fstring.cause = self.edits[-1].cause
            self.edits[-1].cause = fstring.cause
        return text

    def debug_field(self, opener: i64) -> bytes:
        closer = self.tokens.partner(opener)
        text = self.speller.field(opener, self.nesting_of(opener))
        if text != self.source_of(opener, closer):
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
            fields = b"".join(field_sources(tokens, token))
            if b"\\" not in fields:
                new = requote(recased, self.quote, fields)
                if self.style.lowercases_template_prefix and b"T" in new[:2]:
                    opening = first_quote(new, 0)
                    new = new[:opening].replace(b"T", b"t") + new[opening:]
        self.explain_string(token, recased, new, new)
        return new

    def string_with_fields(self, token: i64) -> bytes:
        tokens = self.tokens
        last = last_token_of_string(tokens, token)
        new = self.spelling(token)
        if new == self.source_of(token, last):
            return new
        quote = split_string(new)[1]
        if quote == self.speller.own_quote(token) and last > token:
            for field in field_sources(tokens, token):
                if field not in new:
                    self.record(token, last, new, "f-string-field", UNTIDY_FIELD)
                    return new
        self.explain_string(token, recased_string(tokens, token), new, new)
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
        self.explain_string(token, recased, requoted, new)
        return new

    def aligned_docstring(self, token: i64, indent: str) -> bytes:
        new = requoted = self.speller.spell_docstring(token)
        if not has_continued_line(new):
            formatted = self.with_formatted_examples(new, indent)
            new = align_docstring(new, indent, self.indents_by_tabs)
            if formatted != requoted:
                formatted = align_docstring(formatted, indent, self.indents_by_tabs)
                if formatted != new:
                    message = "format the code in this docstring"
                    self.record(token, token, formatted, "docstring-code", message)
                    return formatted
        if new != self.tokens.text_of(token):
            self.explain_string(
                token, recased_string(self.tokens, token), requoted, new
            )
        return new

    def with_formatted_examples(self, docstring: bytes, indent: str) -> bytes:
        format_code = self.format_code
        if format_code is None or not may_hold_example(docstring):
            return docstring
        prefix, quote, body = split_string(docstring)
        lines = body.decode().split("\n")
        options = for_embedded_code(self.options)._replace(
            docstring_code_format=False,
            indent_style="space",
            module_docstring=True,
            enclosing_quote=chr(quote[0]),
        )
        columns = len(indent.expandtabs(self.tab_width))
        lines[1:] = Examples(lines[1:], columns, options, format_code).formatted()
        return prefix + quote + "\n".join(lines).encode() + quote

    def explain_string(
        self, token: i64, recased: bytes, requoted: bytes, new: bytes
    ) -> None:
        """Name the most visible of the steps that changed the string."""
        last = last_token_of_string(self.tokens, token)
        old = self.source_of(token, last)
        if new == old:
            return
        old_opening = first_quote(old, 0)
        opening = first_quote(requoted, 0)
        quote: i64 = requoted[opening]
        if quote != old[old_opening]:
            is_double = quote == DOUBLE_QUOTE
            message = "prefer double quotes" if is_double else "prefer single quotes"
            if quote != self.quote_byte and len(split_string(requoted)[1]) == 1:
                message = (
                    f"{'double' if is_double else 'single'} quotes need fewer escapes"
                )
            self.record(token, last, new, "quotes", message)
        elif new != requoted:
            self.record(
                token, last, new, "docstring", "tidy this docstring's whitespace"
            )
        elif requoted[:opening] != old[:old_opening]:
            prefix = requoted[:opening].decode()
            message = (
                f"write this prefix as {prefix}" if prefix else "drop the u prefix"
            )
            self.record(token, last, new, "string-prefix", message)
        elif requoted != recased:
            self.record(token, last, new, "quotes", "these quotes need no backslash")
        else:
            self.record(
                token,
                last,
                new,
                "escape-case",
                "hex escapes take lower case, names upper",
            )

    def record(
        self, first: i64, last: i64, text: bytes, code: str, message: str
    ) -> None:
        start = self.tokens.start(first)
        end = self.tokens.end(last)
        self.edits.append(Edit(start, end, text, Cause(code, message, start, end)))
