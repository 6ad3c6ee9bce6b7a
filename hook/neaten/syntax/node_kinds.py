"""The kinds of tree node. Related kinds are numbered in runs."""

from typing import Final

from mypy_extensions import i64

# Leaves.
NAME: Final = 0
CONSTANT: Final = 1
NUMBER: Final = 2
STRING: Final = 3
ELLIPSIS: Final = 4

# Atoms, and the parts of them.
FSTRING: Final = 5
FIELD: Final = 6
JOINED_STRINGS: Final = 7
PARENTHESES: Final = 8  # around anything: a tuple or a generator is its child
EMPTY_TUPLE: Final = 9
LIST: Final = 10
SET: Final = 11
DICT: Final = 12
TUPLE: Final = 13
GENERATOR: Final = 14
FOR_CLAUSE: Final = 15
IF_CLAUSE: Final = 16
YIELD: Final = 17
KEYWORD: Final = 18
SLICE: Final = 19
UNARY: Final = 20

# Operations. A run of operators of one precedence is one node.
ATTRIBUTE: Final = 21
CALL: Final = 22
SUBSCRIPT: Final = 23
AWAIT: Final = 24
POWER: Final = 25
OR: Final = 26  # from here to PRODUCT, in order of precedence
AND: Final = 27
NOT: Final = 28
COMPARISON: Final = 29
BIT_OR: Final = 30
BIT_XOR: Final = 31
BIT_AND: Final = 32
SHIFT: Final = 33
SUM: Final = 34
PRODUCT: Final = 35
CONDITIONAL: Final = 36
LAMBDA: Final = 37
NAMED: Final = 38
STARRED: Final = 39

# The parts of statements.
AS: Final = 40
WITH_ITEMS: Final = 41  # inside `with (...):`
PARAMETER: Final = 42
TYPE_PARAMETER: Final = 43
GUARD: Final = 44
DECORATOR: Final = 45
EXCEPT: Final = 46  # the clause up to its colon
CASE: Final = 47
BLOCK: Final = 48

# Simple statements.
EXPRESSION: Final = 49
ASSIGNMENT: Final = 50
AUGMENTED_ASSIGNMENT: Final = 51
ANNOTATED_ASSIGNMENT: Final = 52
TYPE_ALIAS: Final = 53
RETURN: Final = 54
DELETE: Final = 55
ASSERT: Final = 56
RAISE: Final = 57
IMPORT: Final = 58
IMPORT_FROM: Final = 59
DECLARATION: Final = 60
JUMP: Final = 61  # pass, break and continue

# Compound statements.
IF: Final = 62
WHILE: Final = 63
FOR: Final = 64
TRY: Final = 65
WITH: Final = 66
MATCH: Final = 67
FUNCTION: Final = 68
CLASS: Final = 69
DECORATED: Final = 70
MODULE: Final = 71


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
