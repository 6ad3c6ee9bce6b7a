"""The kinds of tree node. Related kinds are numbered in runs."""

from typing import Final

from mypy_extensions import i64

# Leaves.
NAME: Final[i64] = 0  # one that is read
STORED_NAME: Final[i64] = 1  # the target of an assignment, a loop or an `as`
DELETED_NAME: Final[i64] = 2
CAPTURE: Final[i64] = 3  # a name that a `case` pattern binds, or its `_`
CONSTANT: Final[i64] = 4
NUMBER: Final[i64] = 5
STRING: Final[i64] = 6
ELLIPSIS: Final[i64] = 7

# Atoms, and the parts of them.
FSTRING: Final[i64] = 8
FIELD: Final[i64] = 9
JOINED_STRINGS: Final[i64] = 10
PARENTHESES: Final[i64] = 11  # around anything: a tuple or a generator is its child
EMPTY_TUPLE: Final[i64] = 12
LIST: Final[i64] = 13
SET: Final[i64] = 14
DICT: Final[i64] = 15
LIST_COMPREHENSION: Final[i64] = 16  # in the order of the three above
SET_COMPREHENSION: Final[i64] = 17
DICT_COMPREHENSION: Final[i64] = 18
TUPLE: Final[i64] = 19
GENERATOR: Final[i64] = 20
FOR_CLAUSE: Final[i64] = 21
IF_CLAUSE: Final[i64] = 22
YIELD: Final[i64] = 23
KEYWORD: Final[i64] = 24
SLICE: Final[i64] = 25
UNARY: Final[i64] = 26

# Operations. A run of operators of one precedence is one node.
ATTRIBUTE: Final[i64] = 27
CALL: Final[i64] = 28
SUBSCRIPT: Final[i64] = 29
AWAIT: Final[i64] = 30
POWER: Final[i64] = 31
OR: Final[i64] = 32  # from here to PRODUCT, in order of precedence
AND: Final[i64] = 33
NOT: Final[i64] = 34
COMPARISON: Final[i64] = 35
BIT_OR: Final[i64] = 36
BIT_XOR: Final[i64] = 37
BIT_AND: Final[i64] = 38
SHIFT: Final[i64] = 39
SUM: Final[i64] = 40
PRODUCT: Final[i64] = 41
CONDITIONAL: Final[i64] = 42
LAMBDA: Final[i64] = 43
NAMED: Final[i64] = 44
STARRED: Final[i64] = 45

# The parts of statements.
AS: Final[i64] = 46
WITH_ITEMS: Final[i64] = 47  # inside `with (...):`
ALIAS: Final[i64] = 48  # in an import: `a.b`, `a as b` or `*`
PARAMETER: Final[i64] = 49
TYPE_PARAMETER: Final[i64] = 50
GUARD: Final[i64] = 51
DECORATOR: Final[i64] = 52
EXCEPT: Final[i64] = 53  # the clause up to its colon
CASE: Final[i64] = 54
BLOCK: Final[i64] = 55

# Simple statements.
EXPRESSION: Final[i64] = 56
ASSIGNMENT: Final[i64] = 57
AUGMENTED_ASSIGNMENT: Final[i64] = 58
ANNOTATED_ASSIGNMENT: Final[i64] = 59
TYPE_ALIAS: Final[i64] = 60
RETURN: Final[i64] = 61
DELETE: Final[i64] = 62
ASSERT: Final[i64] = 63
RAISE: Final[i64] = 64
IMPORT: Final[i64] = 65
IMPORT_FROM: Final[i64] = 66
DECLARATION: Final[i64] = 67
JUMP: Final[i64] = 68  # pass, break and continue

# Compound statements.
IF: Final[i64] = 69
WHILE: Final[i64] = 70
FOR: Final[i64] = 71
TRY: Final[i64] = 72
WITH: Final[i64] = 73
MATCH: Final[i64] = 74
FUNCTION: Final[i64] = 75
CLASS: Final[i64] = 76
DECORATED: Final[i64] = 77
MODULE: Final[i64] = 78

COUNT: Final[i64] = 79


def is_name(kind: i64) -> bool:
    return kind <= CAPTURE


def is_display(kind: i64) -> bool:
    """A list, a set or a dict, written out or as a comprehension."""
    return LIST <= kind <= DICT_COMPREHENSION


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
