"""Expressions that do not do what they seem to."""

import re

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import replace
from neaten.lint.file import File
from neaten.lint.options import ALWAYS, SAFE
from neaten.lint.questions.values import UNKNOWN, constant_value, is_constant
from neaten.lint.registry import rule
from neaten.syntax.view import (
    Comparison,
    Comprehension,
    Constant,
    Dict,
    ExpressionStatement,
    FString,
    Generator,
    List,
    Node,
    Set,
    Span,
    Tuple,
)
from neaten.text.characters import is_quote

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
            file.report(part, "this f-string has no fields", fix)


def _to_plain_string(file: File, part: FString) -> Fix:
    """Drop the `f`, and one of each doubled brace."""
    pattern = DOUBLED_BRACE if "r" in part.prefix.lower() else ESCAPE_OR_BRACE
    body = re.sub(
        pattern,
        lambda found: found[1] or found[2] or found[0],
        part.text[len(part.prefix) :],
    )
    space = " " if is_quote(file.source[part.start - 1]) else ""  # as in `""f""`
    return replace(part, space + part.prefix.strip("fF") + body)


@rule("duplicate-key", "F601", on=Dict)
def duplicate_key(file: File, display: Dict) -> None:
    """A dict has the same literal key twice, so one value is lost.

    Flagged:
        sizes = {"small": 1, "large": 2, "small": 3}
    Flagged:
        names = {1: "one", True: "yes"}
    Fine:
        sizes = {"small": 1, b"small": 2}
    """
    seen: set[object] = set()
    for key, _ in display.entries:
        value = UNKNOWN if key is None else constant_value(key)
        if value is UNKNOWN and isinstance(key, Tuple | FString):
            value = (UNKNOWN, "".join(key.text.split()))
        if key is not None and value is not UNKNOWN:
            if value in seen:
                file.report(key, "this key is already in the dict")
            seen.add(value)


@rule("is-literal", "F632", on=Comparison, fix=SAFE)
def is_literal(file: File, comparison: Comparison) -> None:
    """`is` compares identity, which a literal does not have. Use `==`.

    Flagged:
        if mode is not "fast": ...
    Fixed:
        if mode != "fast": ...
    Fine:
        if mode is None: ...
    """
    for left, operator, right in comparison.pairs:
        if operator.startswith("is") and (
            _lacks_identity(left) or _lacks_identity(right)
        ):
            fix = None
            if not isinstance(left, DISPLAYS) and not isinstance(right, DISPLAYS):
                fix = replace(
                    Span(left.outer.end, right.outer.start),
                    " == " if operator == "is" else " != ",
                )
            file.report(comparison, "compare with a literal by '==' or '!='", fix)


DISPLAYS = (List, Set, Dict, Comprehension)


def _lacks_identity(node: Node) -> bool:
    """None, True, False and `...` exist only once."""
    if isinstance(node, Constant | Generator):
        return False
    return is_constant(node) or isinstance(node, DISPLAYS)
