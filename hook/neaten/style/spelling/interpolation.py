"""Strings in Ruff's style, where the code in an f-string's fields is formatted too."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.options import Options
from neaten.style.spelling.docstrings import guard_ends
from neaten.style.spelling.fields import FlatField, pads_field
from neaten.style.spelling.quoting import (
    can_enclose,
    double_braces,
    escape_for,
    other_quote,
    plain_prefix,
    rarer_quote,
    would_fuse,
)
from neaten.style.spelling.strings import (
    end_of_field_code,
    is_recorded_field,
    last_token_of_string,
    recase_escapes,
    split_string,
    without_escapes,
)
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import (
    FORMATTED,
    RAW,
    TEMPLATE,
    first_quote,
    prefix_flags,
    quote_size,
)
from neaten.syntax.tree import Tree
from neaten.text.characters import LF
from neaten.text.columns import NONE

KEEP: Final = b""  # in place of a preferred quote: the string keeps its own
QUOTES: Final = {"double": b'"', "single": b"'", "preserve": KEEP}


@final
class Nesting:
    """The f-strings around a token: how many, the innermost, and its new quote."""

    def __init__(self, depth: i64, fstring: i64, quote: bytes) -> None:
        self.depth: Final = depth
        self.fstring: Final = fstring
        self.quote: Final = quote


OUTERMOST: Final = Nesting(0, NONE, b"")


@final
class StringSpeller:
    """Makes texts, and no edits. A string is known by its first token."""

    def __init__(self, tree: Tree, options: Options) -> None:
        self.tree: Final = tree
        self.tokens: Final = tree.tokens
        self.preferred: Final = QUOTES[options.quote_style]
        self.triple_quote: Final = b"'" if options.enclosing_quote == '"' else b'"'
        self.has_changed_field = False  # since this was last reset
        # From Python 3.12, a field may hold the quote of the string around it.
        self.may_reuse_quotes: Final = (options.target_version or 0) >= 12
        self.alternates: Final = (
            options.nested_string_quote_style == "alternating"
            or not self.may_reuse_quotes
        )

    # Whole strings.

    def spell(self, string: i64, nesting: Nesting) -> bytes:
        return self.spell_with(string, self.quote_for(string, nesting), nesting)

    def spell_docstring(self, string: i64) -> bytes:
        preferred = self.triple_quote if len(self.own_quote(string)) == 3 else b'"'
        quote = self.best_quote(string, preferred if len(self.preferred) else KEEP)
        return self.spell_with(string, quote, OUTERMOST)

    def spell_with(self, string: i64, quote: bytes, nesting: Nesting) -> bytes:
        return self.prefix(string) + quote + self.body(string, quote, nesting) + quote

    def join(
        self, first: i64, last: i64, nesting: Nesting, is_docstring: bool
    ) -> bytes | None:
        """The strings from token `first` to `last` as one, if they can be one."""
        tokens = self.tokens
        if tokens.has_comments(first + 1, last):
            return None
        strings: list[int] = []
        texts: list[bytes] = []
        flags: i64 = 0
        fixed = KEEP  # the quote that some part cannot give up
        string = first
        while string <= last:
            if not self.can_join(string):
                return None
            if self.has_fixed_quotes(string):
                if len(fixed) and fixed != self.own_quote(string):
                    return None
                fixed = self.own_quote(string)
            strings.append(string)
            texts += self.literal_texts(string)
            flags |= self.flags(string)
            string = tokens.after(string)
        preferred = self.preferred_quote(first, nesting)
        quote = fixed or self.own_quote(first)
        if len(preferred) and not len(fixed):
            quote = rarer_quote(b"".join(texts), preferred)
        bodies: list[bytes] = []
        for part in strings:
            body = self.body(part, quote, nesting)
            if flags & FORMATTED and tokens.kind(part) != tk.FSTRING_START:
                body = double_braces(body)
            if len(bodies) and would_fuse(bodies[-1], body):
                return None
            if len(body):
                bodies.append(body)
        text = b"".join(bodies)
        if is_docstring:
            text = guard_ends(text.decode().strip(), quote).encode()
        return plain_prefix(b"", flags) + quote + text + quote

    def can_join(self, string: i64) -> bool:
        if self.flags(string) & RAW or len(self.own_quote(string)) == 3:
            return False
        tokens = self.tokens
        for token in range(string + 1, last_token_of_string(tokens, string)):
            if tokens.kind(token) == tk.FIELD_LBRACE and is_recorded_field(
                tokens, token
            ):
                if LF in self.source(token, end_of_field_code(tokens, token)):
                    return False
        return True

    # Prefixes and quotes.

    def flags(self, string: i64) -> i64:
        return prefix_flags(self.tokens.text, self.tokens.start(string))

    def prefix(self, string: i64) -> bytes:
        text = self.tokens.text
        start = self.tokens.start(string)
        opening = first_quote(text, start)
        if opening == start:
            return b""
        return plain_prefix(text[start:opening], prefix_flags(text, start))

    def own_quote(self, string: i64) -> bytes:
        text = self.tokens.text
        opening = first_quote(text, self.tokens.start(string))
        return text[opening : opening + quote_size(text, opening)]

    def quote_for(self, string: i64, nesting: Nesting) -> bytes:
        return self.best_quote(string, self.preferred_quote(string, nesting))

    def preferred_quote(self, string: i64, nesting: Nesting) -> bytes:
        """One character, or KEEP."""
        is_triple = len(self.own_quote(string)) == 3
        is_fixed = self.has_fixed_quotes(string)
        if is_fixed if self.may_reuse_quotes else nesting.depth > 1:
            return KEEP
        # In `f"""{x["k"]}"""`, the inner quotes do not end the outer string.
        if nesting.depth and (is_triple or len(nesting.quote) == 1):
            if not self.alternates:
                return self.preferred
            if len(self.preferred) or not self.may_reuse_quotes:
                return other_quote(nesting.quote)
        if not len(self.preferred) or is_fixed:
            return KEEP
        return self.triple_quote if is_triple else self.preferred

    def best_quote(self, string: i64, preferred: bytes) -> bytes:
        own = self.own_quote(string)
        if not len(preferred):
            return own
        texts = self.literal_texts(string)
        if len(own) == 1 and not self.flags(string) & RAW:
            return rarer_quote(b"".join(texts), preferred)
        quote = preferred * len(own)
        for text in texts:
            if not can_enclose(text, quote):
                return own
        return quote

    def has_fixed_quotes(self, fstring: i64) -> bool:
        """Would other quotes clash with ones that must stay, as in `f'{x["k"]=}'`?"""
        tokens = self.tokens
        if tokens.kind(fstring) != tk.FSTRING_START:
            return False
        is_lenient = self.may_reuse_quotes or self.flags(fstring) & TEMPLATE != 0
        fixed: list[bytes] = []
        nested_end = fstring
        for token in range(fstring + 1, tokens.partner(fstring)):
            kind = tokens.kind(token)
            if tk.is_string(kind):
                nested_end = max(nested_end, last_token_of_string(tokens, token))
                if not is_lenient and len(self.own_quote(token)) == 3:
                    fixed += self.literal_texts(token)
            elif kind == tk.FIELD_LBRACE and token > nested_end:
                if is_recorded_field(tokens, token):
                    end = end_of_field_code(tokens, token)
                    fixed += self.texts_between(end, tokens.partner(token))
                    if not is_lenient:
                        fixed.append(self.source(token, tokens.partner(token)))
        if not len(fixed):
            return False
        own = self.own_quote(fstring)
        text = b" ".join(fixed)
        is_raw = self.flags(fstring) & RAW
        return other_quote(own) * len(own) in (
            text if is_raw else without_escapes(text)
        )

    # What stands between the quotes.

    def source(self, first: i64, last: i64) -> bytes:
        return self.tokens.text[self.tokens.start(first) : self.tokens.end(last)]

    def literal_texts(self, string: i64) -> list[bytes]:
        """All between its quotes that is not code."""
        tokens = self.tokens
        if tokens.kind(string) == tk.FSTRING_START:
            return self.texts_between(string + 1, tokens.partner(string))
        return [split_string(tokens.text_of(string))[2]]

    def texts_between(self, token: i64, stop: i64) -> list[bytes]:
        tokens = self.tokens
        texts: list[bytes] = []
        while token < stop:
            kind = tokens.kind(token)
            if kind == tk.FSTRING_TEXT:
                texts.append(tokens.text_of(token))
            if kind == tk.FIELD_LBRACE and not is_recorded_field(tokens, token):
                token += 1
            else:
                token = tokens.after(token)
        return texts

    def body(self, string: i64, quote: bytes, nesting: Nesting) -> bytes:
        tokens = self.tokens
        if tokens.kind(string) != tk.FSTRING_START:
            return self.literal(self.literal_texts(string)[0], string, quote)
        inner = Nesting(nesting.depth + 1, string, quote)
        return self.contents(string + 1, tokens.partner(string), inner)

    def literal(self, text: bytes, string: i64, quote: bytes) -> bytes:
        """Some literal text of `string`, as it is to stand between `quote`s."""
        flags = self.flags(string)
        if flags & RAW:
            return text
        text = recase_escapes(text, flags)
        return text if len(quote) == 3 else escape_for(text, quote)

    def contents(self, token: i64, stop: i64, inner: Nesting) -> bytes:
        """The texts and fields of an f-string, or of a format spec in it."""
        tokens = self.tokens
        parts: list[bytes] = []
        while token < stop:
            if tokens.kind(token) == tk.FSTRING_TEXT:
                parts.append(
                    self.literal(tokens.text_of(token), inner.fstring, inner.quote)
                )
            else:
                parts.append(self.field(token, inner))
                if parts[-1] != self.source(token, tokens.partner(token)):
                    self.has_changed_field = True
            token = tokens.after(token)
        return b"".join(parts)

    def field(self, opener: i64, inner: Nesting) -> bytes:
        tokens = self.tokens
        closer = tokens.partner(opener)
        token = end_of_field_code(tokens, opener)
        if tokens.has_comments(opener + 1, closer):
            return self.source(opener, closer)
        if is_recorded_field(tokens, opener):  # its code is printed as it is written
            text = tokens.text[tokens.start(opener) : tokens.start(token)]
            if tokens.kind(token) == tk.BANG:
                text += self.source(token, token + 1)
                token += 2
            return text + tokens.text[tokens.start(token) : tokens.end(closer)]
        if token == closer == opener + 2 and tokens.kind(opener + 1) == tk.NAME:
            return b"{" + tokens.text_of(opener + 1) + b"}"  # as most are
        code = self.code(opener + 1, token, inner)
        padding = b" " if pads_field(self.tree, opener) else b""
        if token == closer:
            return b"{" + padding + code + padding + b"}"
        if tokens.kind(token) == tk.BANG:
            code += self.source(token, token + 1)
            token += 2
        if token < closer:
            code += b":" + self.contents(token + 1, closer, inner)
        return b"{" + padding + code + b"}"

    def code(self, token: i64, stop: i64, nesting: Nesting) -> bytes:
        """A field's expression on one line."""
        tokens = self.tokens
        field = FlatField(self.tree, token - 1)
        while token < stop:
            if not tk.is_string(tokens.kind(token)):
                field.add_token(token)
                token += 1
                continue
            following = tokens.after(token)
            while tk.is_string(tokens.kind(following)):
                following = tokens.after(following)
            text: bytes | None = None
            if following > tokens.after(token):
                text = self.join(token, following - 1, nesting, False)
            if text is None:
                text = self.spell(token, nesting)
                following = last_token_of_string(tokens, token) + 1
            field.add(token, following - 1, tk.STRING, text)
            token = following
        return field.text()
