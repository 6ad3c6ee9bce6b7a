"""The scanner: one pass over UTF-8 bytes, which can stop after any token."""

from typing import Final, final

from mypy_extensions import i64

from neaten.syntax import token_kinds as tk
from neaten.syntax.blocks import Blocks
from neaten.syntax.lexicon import FIRST_BYTE_TABLE, is_whole_token, word_kind
from neaten.syntax.limits import MAX_BRACKETS, MAX_INDENTS
from neaten.syntax.literals import (
    BYTES,
    FORMATTED,
    NOT_A_PREFIX,
    TEMPLATE,
    check_ascii,
    first_quote,
    number_end,
    prefix_flags,
    quote_size,
    skip_escape,
    string_end,
    unended_string,
)
from neaten.syntax.packing import pack_entry
from neaten.syntax.tokens import Tokens
from neaten.text.characters import (
    BACKSLASH,
    FORM_FEED,
    HASH,
    LF,
    NUL,
    SPACE,
    TAB,
    is_digit,
    is_name_byte,
    is_quote,
)
from neaten.text.columns import NONE, Stack
from neaten.text.positions import LineTable
from neaten.text.searching import skip_ascii_name, skip_spaces, skip_text

MOST_AT_ONCE: Final[i64] = MAX_INDENTS + 8  # tokens from one step, as with dedents


@final
class Scanner:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens: Final = tokens
        self.position: i64 = NONE
        self.finished = False
        self.open: Final = Stack()  # the tokens that opened brackets and f-strings
        self.blocks: Final = Blocks(tokens)

    def scan_all(self) -> None:
        self.scan_until(1 << 60)

    def scan_until(self, wanted: i64) -> None:
        """Go on until there are `wanted` tokens, or the text ends."""
        tokens = self.tokens
        if self.position == NONE:
            self.position = self.start_line(0)
        while tokens.count < wanted and not self.finished:
            tokens.reserve(MOST_AT_ONCE * 2)
            self.scan_some(min(wanted, len(tokens.entries) - MOST_AT_ONCE))

    def scan_some(self, wanted: i64) -> None:
        """The hot loop. The columns have room, so it can hold on to them."""
        tokens = self.tokens
        text = tokens.text
        entries = tokens.entries
        first_bytes = FIRST_BYTE_TABLE
        end = self.position
        while tokens.count < wanted:
            start = end
            byte: i64 = text[start]
            while byte == SPACE:
                start += 1
                byte = text[start]
            end = start + 1
            kind = first_bytes[byte]
            if kind == tk.NAME:
                end = skip_ascii_name(text, start)
                byte = text[end]
                if byte >= 128 or is_quote(byte):
                    end = self.odd_name(start, end)
                    continue
                kind = word_kind(text, start, end)
            elif tk.is_opener(kind):
                self.open_group(start)
            elif tk.is_closer(kind):
                if self.close_bracket(kind, start):
                    tokens.add(kind, start, end)
                    end = self.fstring_text(end)
                    continue
            elif kind == tk.NEWLINE:
                end = self.line_break(text, start)
                continue
            elif not is_whole_token(kind, first_bytes[text[end]]):
                end = self.scan_other(text, kind, start)
                if self.finished:
                    break
                continue
            token = tokens.count
            entries[token] = pack_entry(kind, start, end)
            tokens.count = token + 1
        self.position = end

    def line_break(self, text: bytes, start: i64) -> i64:
        """Like each method below that scans, it returns where to go on."""
        if self.open.count:
            return skip_spaces(text, start + 1)
        self.tokens.add(tk.NEWLINE, start, start + 1)
        return self.start_line(start + 1)

    def scan_other(self, text: bytes, kind: i64, start: i64) -> i64:
        tokens = self.tokens
        if kind == tk.NUMBER or (kind == tk.DOT and is_digit(text[start + 1])):
            end = number_end(tokens, start)
            tokens.add(tk.NUMBER, start, end)
            return end
        if kind == tk.STRING:
            return self.string(start, start, 0)
        if kind == tk.COMMENT:
            return self.comment(start)
        if kind != tk.END:
            return self.operator(text, kind, start)
        if start < tokens.size:
            return self.skip_odd_whitespace(start)
        self.finish()
        return start

    def odd_name(self, start: i64, end: i64) -> i64:
        """A string's prefix, or a name whose ASCII letters stop at `end`."""
        text = self.tokens.text
        if is_quote(text[end]):
            flags = prefix_flags(text, start) if end - start <= 2 else NOT_A_PREFIX
            if flags < NOT_A_PREFIX:
                return self.string(start, end, flags)
        else:
            while is_name_byte(text[end]):
                end += 1
            self.check_name(start, end)
        self.tokens.add(word_kind(text, start, end), start, end)
        return end

    def check_name(self, start: i64, end: i64) -> None:
        name = self.tokens.text[start:end].decode()
        if name.isidentifier():
            return
        from unicodedata import category

        for index, character in enumerate(name):
            fits = ("a" + character if index else character).isidentifier()
            # A character that the host does not know may be a newer Unicode's letter.
            if not fits and category(character) != "Cn":
                self.refuse_character(start + len(name[:index].encode()), character)

    def refuse_character(self, position: i64, character: str) -> None:
        shown = f"'{character}' " if character.isprintable() else ""
        message = f"invalid character {shown}(U+{ord(character):04X})"
        if character == "\0":
            message = "source code cannot contain NUL bytes"
        raise self.tokens.error(position, message)

    def operator(self, text: bytes, kind: i64, start: i64) -> i64:
        end = start + 1
        byte: i64 = text[start]
        following: i64 = text[end]
        if kind == tk.DOT:
            if following == byte and text[end + 1] == byte:
                kind = tk.ELLIPSIS
                end += 2
        elif kind == tk.COLON:
            if self.in_field():
                self.tokens.add(kind, start, end)
                return self.fstring_text(end)
            if following == ord("="):
                kind = tk.WALRUS
                end += 1
        elif following == ord("=") and kind != tk.TILDE and kind != tk.SEMICOLON:
            is_comparator = kind in (tk.EQUAL, tk.COMPARATOR, tk.BANG)
            kind = tk.COMPARATOR if is_comparator else tk.AUGMENTED
            end += 1
        elif following == byte and kind in (tk.STAR, tk.SLASH, tk.COMPARATOR):
            end += 1
            if text[end] == ord("="):
                kind = tk.AUGMENTED
                end += 1
            elif kind == tk.COMPARATOR:
                kind = tk.SHIFT
            else:
                kind = tk.DOUBLE_STAR if kind == tk.STAR else tk.DOUBLE_SLASH
        elif following == ord(">") and kind == tk.MINUS:
            kind = tk.ARROW
            end += 1
        self.tokens.add(kind, start, end)
        return end

    def comment(self, start: i64) -> i64:
        text = self.tokens.text
        end = skip_text(text, start, LF)
        while text[end] != LF and text[end] != NUL:
            end = skip_text(text, end + 1, LF)
        if text[end] == NUL:
            self.refuse_character(end, "\0")
        self.tokens.add_comment(start, end)
        return end

    def skip_odd_whitespace(self, position: i64) -> i64:
        byte: i64 = self.tokens.text[position]
        if byte == BACKSLASH:
            return self.continue_line(position)
        if byte != TAB and byte != FORM_FEED:
            self.refuse_character(position, chr(byte))
        return position + 1

    def continue_line(self, backslash: i64) -> i64:
        tokens = self.tokens
        if tokens.text[backslash + 1] != LF:
            raise tokens.error(backslash, "a backslash must be last on its line")
        if backslash + 2 == tokens.size and not self.open.count:
            raise tokens.error(backslash, "the file ends after a backslash")
        return backslash + 2

    def finish(self) -> None:
        tokens = self.tokens
        if self.open.count:
            start = tokens.start(self.open.top())
            raise tokens.error(start, f"'{chr(tokens.text[start])}' was never closed")
        tokens.add(tk.END, tokens.size, tokens.size)
        self.finished = True

    # Brackets.

    def open_group(self, start: i64) -> None:
        """The next token to be added opens it."""
        if self.open.count == MAX_BRACKETS:
            message = f"more than {MAX_BRACKETS} nested brackets"
            raise self.tokens.error(start, message, "limit")
        self.open.push(self.tokens.count)

    def close_bracket(self, kind: i64, start: i64) -> bool:
        """The next token to be added closes it. Returns whether it was a field."""
        opener = self.open.top()
        opening = tk.END if opener == NONE else self.tokens.kind(opener)
        closes_field = opening == tk.FIELD_LBRACE and kind == tk.RBRACE
        if opening - tk.LPAR != kind - tk.RPAR and not closes_field:
            self.refuse_closer(opener, start)
        self.open.count -= 1
        self.tokens.pair(opener, self.tokens.count)
        return closes_field

    def refuse_closer(self, opener: i64, position: i64) -> None:
        tokens = self.tokens
        closing = chr(tokens.text[position])
        if opener == NONE:
            raise tokens.error(position, f"unmatched '{closing}'")
        start = tokens.start(opener)
        line = LineTable(tokens.text[:start]).line_of(start)
        opening = chr(tokens.text[start])
        message = f"'{closing}' does not match the '{opening}' on line {line}"
        raise tokens.error(position, message)

    # Strings.

    def string(self, start: i64, opening: i64, flags: i64) -> i64:
        tokens = self.tokens
        if flags & (FORMATTED | TEMPLATE):
            end = opening + quote_size(tokens.text, opening)
            self.open_group(start)
            tokens.add(tk.FSTRING_START, start, end)
            return self.fstring_text(end)
        end, is_complex = string_end(tokens, start, opening, flags)
        if flags & BYTES:
            check_ascii(tokens, start, end)
        tokens.add(tk.COMPLEX_STRING if is_complex else tk.STRING, start, end)
        return end

    def in_field(self) -> bool:
        opener = self.open.top()
        return opener != NONE and self.tokens.kind(opener) == tk.FIELD_LBRACE

    def fstring_start(self) -> i64:
        level = self.open.count - 1
        while self.tokens.kind(self.open.values[level]) != tk.FSTRING_START:
            level -= 1
        return self.tokens.start(self.open.values[level])

    def fstring_text(self, start: i64) -> i64:
        """Scan literal text or a format spec, up to a field's brace or the quote."""
        tokens = self.tokens
        text = tokens.text
        in_spec = self.in_field()
        string_start = self.fstring_start()
        flags = prefix_flags(text, string_start)
        opening = first_quote(text, string_start)
        quote: i64 = text[opening]
        size = quote_size(text, opening)
        end = start
        while True:
            byte: i64 = text[end]
            if byte == ord("{") or byte == ord("}"):
                if in_spec or text[end + 1] != byte:
                    break
                end += 1
            elif byte == quote and (size == 1 or quote_size(text, end) == 3):
                break
            elif byte == BACKSLASH:
                end = skip_escape(tokens, end, flags) - 1
            elif byte == NUL or (byte == LF and size == 1):
                raise unended_string(tokens, string_start, end)
            end += 1
        if end > start:
            tokens.add(tk.FSTRING_TEXT, start, end)
        if byte == ord("{"):
            if flags & TEMPLATE:
                tokens.template_fields.push(tokens.count)
            self.open_group(end)
            tokens.add(tk.FIELD_LBRACE, end, end + 1)
            return end + 1
        if byte == ord("}"):
            if not in_spec:
                raise tokens.error(end, "a single '}' is not allowed in this string")
            return end
        if in_spec:
            raise tokens.error(tokens.start(self.open.top()), "'{' was never closed")
        tokens.pair(self.open.pop(), tokens.count)
        tokens.add(tk.FSTRING_END, end, end + size)
        return end + size

    # Indentation.

    def start_line(self, start: i64) -> i64:
        """Pass blank and comment lines, then open or close blocks for the next."""
        tokens = self.tokens
        text = tokens.text
        first_comment = tokens.comment_start.count
        position = start
        indent: i64 = 0
        narrow: i64 = 0
        continued: i64 = 0  # the indent of a first line that holds only a backslash
        while True:
            byte: i64 = text[position]
            if byte == SPACE:
                spaces = skip_spaces(text, position) - position
                indent += spaces
                narrow += spaces
                position += spaces - 1
            elif byte == TAB:
                indent = (indent | 7) + 1
                narrow += 1
            elif byte == FORM_FEED:
                indent = narrow = 0
            elif byte == LF:
                indent = narrow = continued = 0
            elif byte == HASH:
                position = self.comment(position) - 1
            elif byte == BACKSLASH:
                continued = continued or indent
                position = self.continue_line(position) - 1
            else:
                break
            position += 1
        if continued:
            indent = narrow = continued
        self.blocks.follow(indent, narrow, start, first_comment, position)
        return position
