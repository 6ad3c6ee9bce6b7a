"""Conversions of numbers that lose something, or do nothing."""

from neaten.lint.editing import at_level, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.inference import type_of, type_of_expression
from neaten.lint.questions.values import is_none
from neaten.lint.registry import rule
from neaten.syntax.view import Call, Name, Node, Number, Unary

GIVE_INTEGERS = frozenset("""
    hash id int len ord math.comb math.factorial math.gcd math.isqrt math.lcm math.perm
    """.split())
# These give what the value's own method does, which is an integer only as a rule.
ROUND = ("math.ceil", "math.floor", "math.trunc")


@rule(
    "decimal-from-float-literal", "RUF032", match="decimal.Decimal($VALUE)", fix=UNSAFE
)
def decimal_from_float_literal(file: File, call: Call, value: Node) -> None:
    """A float is rounded in binary first, so `Decimal(0.1)` is not a tenth.

    Flagged:
        from decimal import Decimal
        rate = Decimal(-0.1)
    Fixed:
        from decimal import Decimal
        rate = Decimal("-0.1")
    Fine:
        from decimal import Decimal
        rate = Decimal(2)
    """
    number, is_negative = value, False
    while isinstance(number, Unary) and number.operator in "+-":
        is_negative ^= number.operator == "-"
        number = number.operand
    if isinstance(number, Number) and isinstance(number.value, float):
        fix = replace(value, f'"{"-" * is_negative}{number.text}"')
        file.report(value, "give this number as a string, to keep it exact", fix)


def _is_literal_integer(file: File, node: Node) -> bool:
    """Such as `1 << 20`."""
    return type_of_expression(file, node) == "int" and not node.find(Call)


@rule("unnecessary-cast-to-int", "RUF046", match="int($VALUE)", fix=SAFE)
def unnecessary_cast_to_int(file: File, call: Call, value: Node) -> None:
    """The value is an integer already.

    The fix is unsafe for `round` and its kin, which some types answer with their own.

    Flagged:
        count = int(len(rows))
        width = int(round(size))
    Fixed:
        count = len(rows)
        width = round(size)
    Fine:
        width = int(round(size, 1))
    """
    level = None
    if isinstance(value, Call):
        level = _certainty_of_integer(file, value)
    elif _is_literal_integer(file, value):
        level = SAFE
    if level is not None:
        fix = at_level(rewrite(file, call, "$VALUE", value=value), level)
        file.report(call, "this is an integer without `int`", fix)


def _certainty_of_integer(file: File, call: Call) -> int | None:
    """The level of a fix that takes the call's result for an integer."""
    function = file.resolve(call.function)
    if function != "round":
        return (
            SAFE if function in GIVE_INTEGERS else UNSAFE if function in ROUND else None
        )
    number, digits = call.argument("number", 0), call.argument("ndigits", 1)
    if not number or call.unpacks or len(call.children) > 3:
        return None
    kind = type_of(file, number)
    if digits and not is_none(digits):
        if kind != "int" or not _is_literal_integer(file, digits):
            return None
    return SAFE if kind in ("int", "float") and not number.find(Name) else UNSAFE


@rule("unnecessary-round", "RUF057", calls="round", fix=SAFE)
def unnecessary_round(file: File, call: Call) -> None:
    """Rounding leaves an integer as it is, unless the number of digits is negative.

    Flagged:
        limit = round(1 << 20, 2)
    Fixed:
        limit = 1 << 20
    Fine:
        limit = round(1 << 20, -3)
    """
    number, digits = call.argument("number", 0), call.argument("ndigits", 1)
    if not number or call.unpacks:
        return
    if digits and not is_none(digits):
        if not isinstance(digits, Number) or not isinstance(digits.value, int):
            return
    is_name = isinstance(number, Name)
    if type_of(file, number) == "int" if is_name else _is_literal_integer(file, number):
        fix = rewrite(file, call, "$NUMBER", number=number)
        level = UNSAFE if is_name else SAFE
        file.report(call, "an integer needs no rounding", at_level(fix, level))
