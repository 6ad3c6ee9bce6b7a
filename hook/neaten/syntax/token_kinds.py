"""The kinds of token, as plain integers because those compile to one comparison.

The scanner gives a token its general kind. The parser narrows it where the grammar
gives the token a role, as from MINUS to SIGN. Related kinds are numbered in runs.
"""

from typing import Final

from mypy_extensions import i64

# Whatever ends a line of formatted code.
END: Final[i64] = 0
NEWLINE: Final[i64] = 1
INDENT: Final[i64] = 2
DEDENT: Final[i64] = 3
SEMICOLON: Final[i64] = 4
BLOCK_COLON: Final[i64] = 5

NUMBER: Final[i64] = 6
FSTRING_TEXT: Final[i64] = 7
FSTRING_END: Final[i64] = 8
FSTRING_START: Final[i64] = 9  # t-strings too
STRING: Final[i64] = 10
COMPLEX_STRING: Final[i64] = 11  # holds a backslash or a line break

LPAR: Final[i64] = 12
LSQB: Final[i64] = 13
LBRACE: Final[i64] = 14
CALL_LPAR: Final[i64] = 15  # arguments, parameters and base classes
INDEX_LSQB: Final[i64] = 16
TYPE_LSQB: Final[i64] = 17
FIELD_LBRACE: Final[i64] = 18
OPTIONAL_LPAR: Final[i64] = 19  # made by the layout, and not printed
REVEALED_LPAR: Final[i64] = 20  # an optional one that a split needed

# These enclose targets or parameters as brackets would.
FOR: Final[i64] = 21
COMPREHENSION_FOR: Final[i64] = 22
LAMBDA: Final[i64] = 23
TARGET_IN: Final[i64] = 24
LAMBDA_COLON: Final[i64] = 25

RPAR: Final[i64] = 26
RSQB: Final[i64] = 27
RBRACE: Final[i64] = 28
OPTIONAL_RPAR: Final[i64] = 29
REVEALED_RPAR: Final[i64] = 30

COMMA: Final[i64] = 31
TRAILING_COMMA: Final[i64] = 32  # magic: it keeps its bracket one item per line
LONE_COMMA: Final[i64] = 33  # makes a tuple of one, as in `(a,)` and `x[a,]`
INNER_COMMA: Final[i64] = 34  # among a lambda's parameters or a comprehension's targets

POWER: Final[i64] = 35
PLUS: Final[i64] = 36
MINUS: Final[i64] = 37
TILDE: Final[i64] = 38
STAR: Final[i64] = 39
SLASH: Final[i64] = 40
DOUBLE_SLASH: Final[i64] = 41
PERCENT: Final[i64] = 42
AT: Final[i64] = 43
SHIFT: Final[i64] = 44
AMPERSAND: Final[i64] = 45
CARET: Final[i64] = 46
BAR: Final[i64] = 47
COMPARATOR: Final[i64] = 48
DOUBLE_STAR: Final[i64] = 49

EQUAL: Final[i64] = 50
KEYWORD_EQUAL: Final[i64] = 51  # in a call, or after a parameter with no annotation
AUGMENTED: Final[i64] = 52
WALRUS: Final[i64] = 53
ARROW: Final[i64] = 54
BANG: Final[i64] = 55
COLON: Final[i64] = 56
SLICE_COLON: Final[i64] = 57
WIDE_SLICE_COLON: Final[i64] = 58  # made by the layout, between complex bounds
DOT: Final[i64] = 59
IMPORT_DOT: Final[i64] = 60
ELLIPSIS: Final[i64] = 61
SIGN: Final[i64] = 62
UNPACK_STAR: Final[i64] = 63
ARGUMENT_STAR: Final[i64] = 64
PARAMETER_STAR: Final[i64] = 65  # `/` too
EXCEPT_STAR: Final[i64] = 66
DECORATOR_AT: Final[i64] = 67
LOOSE_PREFIX: Final[i64] = 68  # made by the layout: an `@` or `*` with a space after it
HUGGED_POWER: Final[i64] = 69  # made by the layout: a `**` with no spaces

# Made by the layout: text that needs a line of its own.
COMMENT: Final[i64] = 70
VERBATIM: Final[i64] = 71

# Words. With FOR to TARGET_IN, these are all the names and keywords.
NAME: Final[i64] = 72
CONSTANT: Final[i64] = 73  # None, True and False
AND: Final[i64] = 74
AS: Final[i64] = 75
ASSERT: Final[i64] = 76
BREAK: Final[i64] = 77
CLASS: Final[i64] = 78
CONTINUE: Final[i64] = 79
DEF: Final[i64] = 80
DEL: Final[i64] = 81
ELIF: Final[i64] = 82
ELSE: Final[i64] = 83
EXCEPT: Final[i64] = 84
FINALLY: Final[i64] = 85
FROM: Final[i64] = 86
GLOBAL: Final[i64] = 87  # nonlocal too
IF: Final[i64] = 88
IMPORT: Final[i64] = 89
IN: Final[i64] = 90
IS: Final[i64] = 91
NOT: Final[i64] = 92
OR: Final[i64] = 93
PASS: Final[i64] = 94
RAISE: Final[i64] = 95
RETURN: Final[i64] = 96
TRY: Final[i64] = 97
WHILE: Final[i64] = 98
WITH: Final[i64] = 99
YIELD: Final[i64] = 100
MATCH: Final[i64] = 101
CASE: Final[i64] = 102
LAZY: Final[i64] = 103
TERNARY: Final[i64] = 104  # its `if` and its `else`
COMPREHENSION_IF: Final[i64] = 105
NEGATED_IN: Final[i64] = 106  # the first word of `not in`
SECOND_WORD: Final[i64] = 107  # of `not in` and `is not`
RAISE_FROM: Final[i64] = 108  # and the one of `yield from`
ASYNC: Final[i64] = 109
AWAIT: Final[i64] = 110

COUNT: Final[i64] = 111


def ends_line(kind: i64) -> bool:
    return kind <= BLOCK_COLON


def is_string(kind: i64) -> bool:
    return FSTRING_START <= kind <= COMPLEX_STRING


def is_whole_string(kind: i64) -> bool:
    """One that is a single token, as no f-string is."""
    return kind == STRING or kind == COMPLEX_STRING


def is_opener(kind: i64) -> bool:
    return LPAR <= kind <= REVEALED_LPAR


def is_closer(kind: i64) -> bool:
    return RPAR <= kind <= REVEALED_RPAR


def is_bracket(kind: i64) -> bool:
    return is_opener(kind) or is_closer(kind)


def starts_group(kind: i64) -> bool:
    """An opening bracket, `for` or `lambda`: each has a partner further on."""
    return LPAR <= kind <= LAMBDA


def ends_group(kind: i64) -> bool:
    return TARGET_IN <= kind <= REVEALED_RPAR


def is_comma(kind: i64) -> bool:
    return COMMA <= kind <= INNER_COMMA


def is_word(kind: i64) -> bool:
    return kind >= NAME or FOR <= kind <= TARGET_IN
