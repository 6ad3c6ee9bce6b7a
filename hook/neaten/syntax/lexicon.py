"""The kind of token that a word is, or that a byte starts."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from neaten.syntax import token_kinds as tk
from neaten.syntax.tokens import pack, packed_word
from neaten.text.characters import (
    is_digit,
    is_name_byte,
)
from neaten.text.columns import NONE, column

KEYWORDS: Final = {
    b"False": tk.CONSTANT, b"None": tk.CONSTANT, b"True": tk.CONSTANT,
    b"and": tk.AND, b"as": tk.AS, b"assert": tk.ASSERT, b"async": tk.ASYNC,
    b"await": tk.AWAIT, b"break": tk.BREAK, b"class": tk.CLASS,
    b"continue": tk.CONTINUE, b"def": tk.DEF, b"del": tk.DEL, b"elif": tk.ELIF,
    b"else": tk.ELSE, b"except": tk.EXCEPT, b"finally": tk.FINALLY, b"for": tk.FOR,
    b"from": tk.FROM, b"global": tk.GLOBAL, b"if": tk.IF, b"import": tk.IMPORT,
    b"in": tk.IN, b"is": tk.IS, b"lambda": tk.LAMBDA, b"nonlocal": tk.GLOBAL,
    b"not": tk.NOT, b"or": tk.OR, b"pass": tk.PASS, b"raise": tk.RAISE,
    b"return": tk.RETURN, b"try": tk.TRY, b"while": tk.WHILE, b"with": tk.WITH,
    b"yield": tk.YIELD,
}  # fmt: skip
PUNCTUATION: Final = {
    "(": tk.LPAR, "[": tk.LSQB, "{": tk.LBRACE, ")": tk.RPAR, "]": tk.RSQB,
    "}": tk.RBRACE, ",": tk.COMMA, ";": tk.SEMICOLON, ":": tk.COLON, ".": tk.DOT,
    "=": tk.EQUAL, "+": tk.PLUS, "-": tk.MINUS, "~": tk.TILDE, "*": tk.STAR,
    "/": tk.SLASH, "%": tk.PERCENT, "@": tk.AT, "&": tk.AMPERSAND, "^": tk.CARET,
    "|": tk.BAR, "<": tk.COMPARATOR, ">": tk.COMPARATOR, "!": tk.BANG,
    "\n": tk.NEWLINE, "#": tk.COMMENT, '"': tk.STRING, "'": tk.STRING,
}  # fmt: skip

KEYWORD_SLOTS: Final[i64] = 128
SCATTER: Final[i64] = 541288  # gives each keyword a slot of its own


def keyword_slot(word: i64) -> i64:
    """A hash of the first three letters. A slot is two entries: a word and its kind."""
    return ((word & 0xFFFFFF) * SCATTER >> 24 & (KEYWORD_SLOTS - 1)) * 2


def keyword_table() -> vec[i64]:
    table = vec[i64]([NONE] * (KEYWORD_SLOTS * 2))
    for word, kind in KEYWORDS.items():
        slot = keyword_slot(pack(word))
        table[slot] = pack(word)
        table[slot + 1] = kind
    return table


def first_byte_table() -> vec[i64]:
    """The kind of token that each byte starts; END where it starts none."""
    table = column(256)
    for byte in range(256):
        if is_name_byte(byte):
            table[byte] = tk.NUMBER if is_digit(byte) else tk.NAME
    for character, kind in PUNCTUATION.items():
        table[ord(character)] = kind
    return table


KEYWORD_TABLE: Final = keyword_table()
FIRST_BYTE_TABLE: Final = first_byte_table()


def word_kind(text: bytes, start: i64, end: i64) -> i64:
    word = packed_word(text, start, end)
    slot = keyword_slot(word)
    return KEYWORD_TABLE[slot + 1] if KEYWORD_TABLE[slot] == word else tk.NAME


def is_whole_token(kind: i64, following: i64) -> bool:
    """Is this the commonest punctuation, which the next byte does not carry on?"""
    return (
        kind == tk.COMMA
        or (kind == tk.DOT and following == tk.NAME)
        or (kind == tk.EQUAL and following != tk.EQUAL)
    )
