"""Expressions that do not do what they seem to."""

import re

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import at_level, replace, respell
from neaten.lint.file import File
from neaten.lint.options import ALWAYS, SAFE, UNSAFE
from neaten.lint.questions.values import is_constant
from neaten.lint.registry import rule
from neaten.lint.sieves.shapes import having
from neaten.syntax import token_kinds as tk
from neaten.syntax.view import (
    Binary,
    Comparison,
    Constant,
    Dict,
    DictComprehension,
    ExpressionStatement,
    FString,
    List,
    ListComprehension,
    Node,
    Number,
    Set,
    SetComprehension,
    Span,
    String,
    Tuple,
)

DISPLAYS = (List, Set, Dict, ListComprehension, SetComprehension, DictComprehension)
DOUBLED_BRACE = r"\{(\{)|\}(\})"
ESCAPE_OR_BRACE = r"\\\\|\\N\{[^}]*\}|" + DOUBLED_BRACE


@rule("empty-f-string", "F541", on=FString, fix=ALWAYS)
def empty_f_string(file: File, string: FString) -> None:
    """An f-string has no fields: the `f` is needless, or a field was forgotten.

    It is fixed, unless the plain string could become a docstring.

    Flagged:
        print(f"done {{}}")
    Fixed:
        print("done {}")
    Fine:
        print(f"done " f"{count}")
    """
    if string.fields or string.is_template:
        return
    may_be_docstring = isinstance(string.parent, ExpressionStatement)
    for part in string.parts:
        if isinstance(part, FString):
            fix = None if may_be_docstring else _to_plain_string(file, part)
            noqa_at = string if file.options.follows_flake8 else None
            file.report(part, "this f-string has no fields", fix, noqa_at)


def _to_plain_string(file: File, part: FString) -> Fix:
    """Drop the `f`, and one of each doubled brace."""
    pattern = DOUBLED_BRACE if "r" in part.prefix.lower() else ESCAPE_OR_BRACE
    body = re.sub(
        pattern,
        lambda found: found[1] or found[2] or found[0],
        part.text[len(part.prefix) :],
    )
    return respell(file, part, part.prefix.strip("fF") + body)


@rule("is-literal", "F632", fix=SAFE)
def is_literal(file: File) -> None:
    """`is` compares identity, which a literal does not have. Use `==`.

    Beside a list, a set or a dict, `is` is always false, so there the fix is unsafe.

    Flagged:
        if mode is not "fast": ...
    Fixed:
        if mode != "fast": ...
    Fine:
        if mode is None: ...
    """
    for comparison in having(
        file, Comparison, (Number, String, Tuple, *DISPLAYS), tk.IS
    ):
        for left, operator, right in comparison.pairs:
            is_display = type(left) in DISPLAYS or type(right) in DISPLAYS
            is_flagged = _lacks_identity(left) or _lacks_identity(right)
            if operator.startswith("is") and (
                is_flagged or (is_display and not file.options.follows_flake8)
            ):
                advice = "==" if operator == "is" else "!="
                fix = replace(Span(left.outer.end, right.outer.start), f" {advice} ")
                file.report(
                    comparison,
                    f"compare with a literal by '{advice}'",
                    at_level(fix, UNSAFE if is_display else SAFE),
                )


def _lacks_identity(node: Node) -> bool:
    """None, True, False and `...` exist only once."""
    return is_constant(node) and not isinstance(node, Constant)


@rule("invalid-print-syntax", "F633", match="print >> $_")
def invalid_print_syntax(file: File, shift: Binary) -> None:
    """Python 2's `print >> stream` is a TypeError in Python 3.

    Flagged:
        print >> sys.stderr, "failed"
    Fine:
        print("failed", file=sys.stderr)
    """
    file.report(shift.left, "pass the stream as print(…, file=stream)")
