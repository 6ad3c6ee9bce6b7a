"""The kinds of token, as plain integers because those compile to one comparison.

The scanner gives a token its general kind. The parser narrows it where the grammar
gives the token a role, as from MINUS to SIGN. Related kinds are numbered in runs.
"""

from typing import Final

from mypy_extensions import i64

# Whatever ends a line of formatted code.
END: Final = 0
NEWLINE: Final = 1
INDENT: Final = 2
DEDENT: Final = 3
SEMICOLON: Final = 4
BLOCK_COLON: Final = 5

NUMBER: Final = 6
FSTRING_TEXT: Final = 7
FSTRING_END: Final = 8
FSTRING_START: Final = 9  # t-strings too
STRING: Final = 10
COMPLEX_STRING: Final = 11  # holds a backslash or a line break

LPAR: Final = 12
LSQB: Final = 13
LBRACE: Final = 14
CALL_LPAR: Final = 15  # arguments, parameters and base classes
INDEX_LSQB: Final = 16
TYPE_LSQB: Final = 17
FIELD_LBRACE: Final = 18
OPTIONAL_LPAR: Final = 19  # made by the layout, and not printed
REVEALED_LPAR: Final = 20  # an optional one that a split needed

# These enclose targets or parameters as brackets would.
FOR: Final = 21
COMPREHENSION_FOR: Final = 22
LAMBDA: Final = 23
TARGET_IN: Final = 24
LAMBDA_COLON: Final = 25

RPAR: Final = 26
RSQB: Final = 27
RBRACE: Final = 28
OPTIONAL_RPAR: Final = 29
REVEALED_RPAR: Final = 30

COMMA: Final = 31
TRAILING_COMMA: Final = 32  # the hint to go multi-line
LONE_COMMA: Final = 33  # makes a tuple of one, as in `(a,)` and `x[a,]`
INNER_COMMA: Final = 34  # between a lambda's parameters or a comprehension's targets

POWER: Final = 35
PLUS: Final = 36
MINUS: Final = 37
TILDE: Final = 38
STAR: Final = 39
SLASH: Final = 40
DOUBLE_SLASH: Final = 41
PERCENT: Final = 42
AT: Final = 43
SHIFT: Final = 44
AMPERSAND: Final = 45
CARET: Final = 46
BAR: Final = 47
COMPARATOR: Final = 48
DOUBLE_STAR: Final = 49

EQUAL: Final = 50
KEYWORD_EQUAL: Final = 51  # in a call, or after a parameter with no annotation
AUGMENTED: Final = 52
WALRUS: Final = 53
ARROW: Final = 54
BANG: Final = 55
COLON: Final = 56
SLICE_COLON: Final = 57
WIDE_SLICE_COLON: Final = 58  # made by the layout, between complex bounds
DOT: Final = 59
IMPORT_DOT: Final = 60
ELLIPSIS: Final = 61
SIGN: Final = 62
UNPACK_STAR: Final = 63
ARGUMENT_STAR: Final = 64
PARAMETER_STAR: Final = 65  # `/` too
EXCEPT_STAR: Final = 66
DECORATOR_AT: Final = 67
LOOSE_PREFIX: Final = 68  # made by the layout: an `@`, `*` or `:` with a space after it

# Made by the layout: text that needs a line of its own.
COMMENT: Final = 69
VERBATIM: Final = 70

# Words. With FOR to TARGET_IN, these are all the names and keywords.
NAME: Final = 71
CONSTANT: Final = 72  # None, True and False
AND: Final = 73
AS: Final = 74
ASSERT: Final = 75
BREAK: Final = 76
CLASS: Final = 77
CONTINUE: Final = 78
DEF: Final = 79
DEL: Final = 80
ELIF: Final = 81
ELSE: Final = 82
EXCEPT: Final = 83
FINALLY: Final = 84
FROM: Final = 85
GLOBAL: Final = 86  # nonlocal too
IF: Final = 87
IMPORT: Final = 88
IN: Final = 89
IS: Final = 90
NOT: Final = 91
OR: Final = 92
PASS: Final = 93
RAISE: Final = 94
RETURN: Final = 95
TRY: Final = 96
WHILE: Final = 97
WITH: Final = 98
YIELD: Final = 99
MATCH: Final = 100
CASE: Final = 101
LAZY: Final = 102
TERNARY: Final = 103  # its `if` and its `else`
COMPREHENSION_IF: Final = 104
NEGATED_IN: Final = 105  # the first word of `not in`
SECOND_WORD: Final = 106  # of `not in` and `is not`
RAISE_FROM: Final = 107  # and the one of `yield from`
ASYNC: Final = 108
AWAIT: Final = 109

COUNT: Final = 110


def ends_line(kind: i64) -> bool:
    return kind <= BLOCK_COLON


def is_string(kind: i64) -> bool:
    return FSTRING_START <= kind <= COMPLEX_STRING


def is_opener(kind: i64) -> bool:
    return LPAR <= kind <= REVEALED_LPAR


def is_closer(kind: i64) -> bool:
    return RPAR <= kind <= REVEALED_RPAR


def starts_group(kind: i64) -> bool:
    """An opening bracket, `for` or `lambda`: each has a partner further on."""
    return LPAR <= kind <= LAMBDA


def ends_group(kind: i64) -> bool:
    return TARGET_IN <= kind <= REVEALED_RPAR


def is_comma(kind: i64) -> bool:
    return COMMA <= kind <= INNER_COMMA


def is_word(kind: i64) -> bool:
    return kind >= NAME or FOR <= kind <= TARGET_IN
