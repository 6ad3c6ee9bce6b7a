"""The kinds of tree node. Related kinds are numbered in runs."""

from typing import Final

from mypy_extensions import i64

# Leaves.
NAME: Final[i64] = 0
CONSTANT: Final[i64] = 1
NUMBER: Final[i64] = 2
STRING: Final[i64] = 3
ELLIPSIS: Final[i64] = 4

# Atoms, and the parts of them.
FSTRING: Final[i64] = 5
FIELD: Final[i64] = 6
JOINED_STRINGS: Final[i64] = 7
PARENTHESES: Final[i64] = 8  # around anything: a tuple or a generator is its child
EMPTY_TUPLE: Final[i64] = 9
LIST: Final[i64] = 10
SET: Final[i64] = 11
DICT: Final[i64] = 12
TUPLE: Final[i64] = 13
GENERATOR: Final[i64] = 14
FOR_CLAUSE: Final[i64] = 15
IF_CLAUSE: Final[i64] = 16
YIELD: Final[i64] = 17
KEYWORD: Final[i64] = 18
SLICE: Final[i64] = 19
UNARY: Final[i64] = 20

# Operations. A run of operators of one precedence is one node.
ATTRIBUTE: Final[i64] = 21
CALL: Final[i64] = 22
SUBSCRIPT: Final[i64] = 23
AWAIT: Final[i64] = 24
POWER: Final[i64] = 25
OR: Final[i64] = 26  # from here to PRODUCT, in order of precedence
AND: Final[i64] = 27
NOT: Final[i64] = 28
COMPARISON: Final[i64] = 29
BIT_OR: Final[i64] = 30
BIT_XOR: Final[i64] = 31
BIT_AND: Final[i64] = 32
SHIFT: Final[i64] = 33
SUM: Final[i64] = 34
PRODUCT: Final[i64] = 35
CONDITIONAL: Final[i64] = 36
LAMBDA: Final[i64] = 37
NAMED: Final[i64] = 38
STARRED: Final[i64] = 39

# The parts of statements.
AS: Final[i64] = 40
WITH_ITEMS: Final[i64] = 41  # inside `with (...):`
PARAMETER: Final[i64] = 42
TYPE_PARAMETER: Final[i64] = 43
GUARD: Final[i64] = 44
DECORATOR: Final[i64] = 45
EXCEPT: Final[i64] = 46  # the clause up to its colon
CASE: Final[i64] = 47
BLOCK: Final[i64] = 48

# Simple statements.
EXPRESSION: Final[i64] = 49
ASSIGNMENT: Final[i64] = 50
AUGMENTED_ASSIGNMENT: Final[i64] = 51
ANNOTATED_ASSIGNMENT: Final[i64] = 52
TYPE_ALIAS: Final[i64] = 53
RETURN: Final[i64] = 54
DELETE: Final[i64] = 55
ASSERT: Final[i64] = 56
RAISE: Final[i64] = 57
IMPORT: Final[i64] = 58
IMPORT_FROM: Final[i64] = 59
DECLARATION: Final[i64] = 60
JUMP: Final[i64] = 61  # pass, break and continue

# Compound statements.
IF: Final[i64] = 62
WHILE: Final[i64] = 63
FOR: Final[i64] = 64
TRY: Final[i64] = 65
WITH: Final[i64] = 66
MATCH: Final[i64] = 67
FUNCTION: Final[i64] = 68
CLASS: Final[i64] = 69
DECORATED: Final[i64] = 70
MODULE: Final[i64] = 71


def is_leaf(kind: i64) -> bool:
    return kind <= ELLIPSIS


def is_trailer(kind: i64) -> bool:
    return ATTRIBUTE <= kind <= SUBSCRIPT


def is_operation(kind: i64) -> bool:
    return ATTRIBUTE <= kind <= STARRED


def is_statement(kind: i64) -> bool:
    return EXPRESSION <= kind <= DECORATED


def is_compound(kind: i64) -> bool:
    return IF <= kind <= DECORATED
