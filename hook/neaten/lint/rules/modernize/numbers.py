"""Numbers, and their conversions."""

import re

from neaten.lint.editing import at_level, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.definitions import last_name
from neaten.lint.questions.inference import type_of, type_of_expression
from neaten.lint.questions.values import constant_value
from neaten.lint.registry import rule, since
from neaten.syntax.view import Call, Node, Number, String, Subscript

BASE_LETTERS = {"bin": "b", "oct": "o", "hex": "x"}
LOGARITHMS: dict[object, str] = {2: "math.log2", 10: "math.log10"}
NOT_FINITE = r"(?i)[-+]?(?:inf|infinity|nan)"
LONGEST_INTEGER = 640  # digits that every Python reads in a literal
# Each method, the name of its parameter, and the types that it takes.
CONVERTERS = {
    "decimal.Decimal.from_float": ("", ("bool", "int")),
    "fractions.Fraction.from_float": ("f", ("bool", "int", "float")),
    "fractions.Fraction.from_decimal": ("dec", ("bool", "int", "decimal.Decimal")),
}


@rule("sliced-integer-base-conversion", "FURB116", fix=SAFE,
      match=tuple(f"{name}($NUMBER)[2:]" for name in BASE_LETTERS))  # fmt: skip
def sliced_base_conversion(file: File, digits: Subscript, number: Node) -> None:
    """A format gives the digits with no prefix to cut off, and gets a minus sign right.

    Since that differs for a negative number, only a literal is fixed.

    Flagged:
        mask = bin(200)[2:]
    Fixed:
        mask = f"{200:b}"
    Fine:
        mask = bin(200)
    """
    if type_of_expression(file, number) not in ("float", "complex") or isinstance(
        number, Call
    ):
        letter = BASE_LETTERS[type_of_expression(file, digits.value)]
        fix = None
        if isinstance(number, Number):
            fix = rewrite(file, digits, "$NEW", new=f'f"{{{number.text}:{letter}}}"')
        file.report(digits, f"format the number with `:{letter}`", fix)


def _not_finite(file: File, node: Node) -> str:
    """A string for `Decimal` in place of `float("inf")` and its kin; else ``."""
    if not isinstance(node, Call) or file.resolve(node.function) != "float":
        return ""
    text = node.argument("", 0)
    if not isinstance(text, String) or not re.fullmatch(NOT_FINITE, text.value.strip()):
        return ""
    # `Decimal` keeps the sign of a string's NaN, and not always that of a float's.
    return '"nan"' if text.value.strip().lower() == "-nan" else text.outer_text


@rule(
    "verbose-decimal-constructor", "FURB157", match="decimal.Decimal($VALUE)", fix=SAFE
)
def verbose_decimal_constructor(file: File, call: Call, value: Node) -> None:
    """`Decimal` takes an integer exactly, and reads `"inf"` and `"nan"` itself.

    Flagged:
        from decimal import Decimal
        bounds = Decimal("-1_000"), Decimal(float("inf"))
    Fixed:
        from decimal import Decimal
        bounds = Decimal(-1_000), Decimal("inf")
    Fine:
        from decimal import Decimal
        zeros = Decimal("0.0"), Decimal("-0")
    """
    text = (
        _integer_in(value.value)
        if isinstance(value, String)
        else _not_finite(file, value)
    )
    if text:
        file.report(value, f"write {text}", replace(value, text))


def _integer_in(text: str) -> str:
    """A literal for the whole number that `Decimal` reads in a text; else ``."""
    text = text.strip()
    found = re.fullmatch(r"([-+]?)0*([0-9]+)", text.replace("_", ""))
    if not found or len(found[2]) > LONGEST_INTEGER or found.groups() == ("-", "0"):
        return ""
    is_literal = re.fullmatch(r"[-+]?[1-9](?:_?[0-9])*", text)
    return text if is_literal else found[1] + found[2]


@rule("bit-count", "FURB161", match='bin($NUMBER).count("1")', fix=SAFE, only=since(10))
def bit_count(file: File, call: Call, number: Node) -> None:
    """Since Python 3.10, an integer counts its ones itself, with no string between.

    The fix is safe only for what is plainly an `int`.

    Flagged:
        ones = bin(mask).count("1")
    Fixed:
        ones = mask.bit_count()
    Fine [target=9]:
        ones = bin(mask).count("1")
    """
    fix = rewrite(file, call, "$NUMBER.bit_count()", number=number)
    level = SAFE if type_of_expression(file, number) == "int" else UNSAFE
    file.report(call, "use `bit_count`", at_level(fix, level))


@rule("redundant-log-base", "FURB163", match="math.log($NUMBER, $BASE)", fix=SAFE)
def redundant_log_base(file: File, call: Call, number: Node, base: Node) -> None:
    """The bases 2, 10 and e have their own functions, which are more exact.

    So the fix is unsafe for 2 and 10: the last digit may change.

    Flagged:
        import math
        digits = math.log(count, 10)
    Fixed:
        import math
        digits = math.log10(count)
    Fine:
        import math
        digits = math.log(count, 16)
    """
    is_natural = file.resolve(base) == "math.e"
    if function := "math.log" if is_natural else LOGARITHMS.get(constant_value(base)):
        fix = rewrite(file, call, f"{function}($NUMBER)", number=number)
        level = SAFE if is_natural else UNSAFE
        file.report(call, f"use `{function}`, with no base", at_level(fix, level))


@rule("unnecessary-from-float", "FURB164", calls=tuple(CONVERTERS), fix=SAFE)
def unnecessary_from_float(file: File, call: Call) -> None:
    """`Decimal` and `Fraction` take such numbers directly.

    The fix is unsafe where the argument's type is in doubt, and for a float given to
    `Decimal`, which a context may trap.

    Flagged:
        from fractions import Fraction
        half = Fraction.from_float(0.5)
    Fixed:
        from fractions import Fraction
        half = Fraction(0.5)
    Fine:
        from fractions import Fraction
        half = Fraction(1, 2)
    """
    method = call.function
    parameter, types = CONVERTERS[file.resolve(method)]
    fix, value = None, call.argument(parameter, 0)
    if value and len(call.children) == 2:
        text = "" if parameter else _not_finite(file, value)
        fix = rewrite(
            file, call, "$KIND($VALUE)", kind=method.first_part(), value=text or value
        )
        fix = at_level(fix, SAFE if text or type_of(file, value) in types else UNSAFE)
    file.report(call, f"call the class itself, not `{last_name(method)}`", fix)


@rule("int-on-sliced-str", "FURB166", replace="int($TEXT, 0)", fix=UNSAFE,
      match=("int($TEXT[2:], $BASE)", "int($TEXT[2:], base=$BASE)"),
      message="with base 0, `int` reads the prefix")  # fmt: skip
def int_on_sliced_string(file: File, call: Call, base: Node) -> bool:
    """`int` knows `0b`, `0o` and `0x`. The fix is unsafe: the prefix may be another.

    Flagged:
        address = int(text[2:], 16)
    Fixed:
        address = int(text, 0)
    Fine:
        year = int(text[2:], 10)
    """
    return constant_value(base) in (2, 8, 16)
