"""Tests of the version and of the platform, which type checkers must work out."""

from neaten.lint.file import File
from neaten.lint.questions.definitions import unsubscripted
from neaten.lint.questions.values import constant_value
from neaten.lint.registry import in_stubs, rule
from neaten.syntax.view import (
    Boolean,
    Comparison,
    If,
    Node,
    Number,
    String,
    Subscript,
    Tuple,
)

VERSION = "sys.version_info"
PLATFORM = "sys.platform"
PLATFORMS = ("cygwin", "darwin", "linux", "win32")
EQUALITY = ("==", "!=")
SLICES = {":1": 1, ":2": 2}  # those that checkers know, and the length of each

Test = tuple[Comparison, Node, str, Node]  # with its left side, operator and right side


def _terms(test: Node) -> list[Node]:
    return test.operands if isinstance(test, Boolean) else [test]


def _tests_of(file: File, condition: Node | None, name: str) -> list[Test]:
    """The comparisons that start with this name, or with a part of it."""
    return [
        (term, *term.pairs[0])
        for term in (_terms(condition) if condition else ())
        if isinstance(term, Comparison)
        and len(operands := term.operands) == 2
        and file.resolve(unsubscripted(operands[0])) == name
    ]


def _is_integer(node: Node) -> bool:
    return isinstance(node, Number) and isinstance(constant_value(node), int)


def _integers(node: Node) -> list[Node] | None:
    is_wanted = isinstance(node, Tuple) and all(map(_is_integer, node.elements))
    return node.children if is_wanted else None


def _part(version: Node) -> str:
    """`:2` for `sys.version_info[:2]`; `` for the whole."""
    return version.key.text.replace(" ", "") if isinstance(version, Subscript) else ""


@rule("complex-if-statement-in-stub", "PYI002", on=If, only=in_stubs)
def complex_if_statement_in_stub(file: File, statement: If) -> None:
    """A type checker runs no code. It can follow a comparison that starts with
    `sys.version_info` or `sys.platform`, and takes both branches of any other test.

    Flagged [path="a.pyi"]:
        import os
        if os.name == "nt": ...
    Fine [path="a.pyi"]:
        import sys
        if sys.platform == "win32" and sys.version_info >= (3, 12): ...
    """
    for term in _terms(statement.test):
        operands = term.operands if isinstance(term, Comparison) else []
        if len(operands) != 2 or not (
            isinstance(operands[0], Subscript)
            or file.resolve(operands[0]) in (VERSION, PLATFORM)
        ):
            file.report(term, f"in a stub, compare only {VERSION} or {PLATFORM}")


@rule("unrecognized-version-info-check-in-stub", "PYI003", on=If, only=in_stubs)
def unrecognized_version_info_check(file: File, statement: If) -> None:
    """Type checkers know `sys.version_info[0]` against a number; and the whole, `[:1]`
    or `[:2]` against a tuple of numbers.

    Flagged [path="a.pyi"]:
        import sys
        if sys.version_info[1] >= 12: ...
    Fine [path="a.pyi"]:
        import sys
        if sys.version_info >= (3, 12): ...
    """
    for test, left, _, right in _tests_of(file, statement.test, VERSION):
        part = _part(left)
        has_tuple = (not part or part in SLICES) and _integers(right) is not None
        if not has_tuple and not (part == "0" and _is_integer(right)):
            file.report(test, "type checkers cannot follow this test of the version")


@rule("patch-version-comparison-in-stub", "PYI004", on=If, only=in_stubs)
def patch_version_comparison(file: File, statement: If) -> None:
    """A type checker is told only the major and the minor version, such as 3.12.

    Flagged [path="a.pyi"]:
        import sys
        if sys.version_info >= (3, 12, 4): ...
    Fine [path="a.pyi"]:
        import sys
        if sys.version_info >= (3, 12): ...
    """
    for test, left, _, right in _tests_of(file, statement.test, VERSION):
        if _part(left) in ("", *SLICES) and len(_integers(right) or ()) > 2:
            file.report(test, "compare only the major and the minor version")


@rule("wrong-tuple-length-version-comparison-in-stub", "PYI005", on=If, only=in_stubs)
def wrong_tuple_length_version_comparison(file: File, statement: If) -> None:
    """Tuples of different lengths are never equal, so this test has one outcome.

    Flagged [path="a.pyi"]:
        import sys
        if sys.version_info[:1] == (3, 12): ...
    Fine [path="a.pyi"]:
        import sys
        if sys.version_info[:2] == (3, 12): ...
    """
    for test, left, operator, right in _tests_of(file, statement.test, VERSION):
        length, numbers = SLICES.get(_part(left)), _integers(right)
        if length and operator in EQUALITY and numbers and len(numbers) != length:
            file.report(test, f"compare this with a tuple of length {length}")


@rule("bad-version-info-comparison", "PYI006", names=VERSION)
def bad_version_info_comparison(file: File, version: Node) -> None:
    """`sys.version_info` has five items, so on 3.12.0 it is already above `(3, 12)`,
    and it never equals that. Only `<` and `>=` mean what they seem to.

    Flagged:
        import sys
        if sys.version_info > (3, 12): ...
    Fine:
        import sys
        if sys.version_info >= (3, 13): ...
    """
    test = version.parent
    if not isinstance(test, Comparison) or len(pairs := test.pairs) > 1:
        return
    left, operator, _ = pairs[0]
    owner = test.parent
    if isinstance(owner, Boolean):
        owner = owner.parent
    if isinstance(owner, If) and left == version and operator not in ("<", ">="):
        file.report(test, f"compare the version with '<' or '>=', not '{operator}'")


@rule("bad-version-info-order", "PYI066", on=If, only=in_stubs)
def bad_version_info_order(file: File, statement: If) -> None:
    """With the newest Python first, readers meet today's signature before the old ones.

    Flagged [path="a.pyi"]:
        import sys
        if sys.version_info < (3, 12):
            def walk() -> None: ...
        else:
            def walk(depth: int) -> None: ...
    Fine [path="a.pyi"]:
        import sys
        if sys.version_info < (3, 12):
            def walk() -> None: ...
    """
    for condition, _ in statement.branches if statement.else_block else ():
        for test, left, operator, _ in _tests_of(file, condition, VERSION):
            if operator == "<" and not _part(left):
                file.report(test, "put the newer version first, with '>='")


@rule("unrecognized-platform-check-in-stub", "PYI007", on=If, only=in_stubs)
def unrecognized_platform_check(file: File, statement: If) -> None:
    """Every type checker knows `==` and `!=` against a string. Not all know more.

    Flagged [path="a.pyi"]:
        import sys
        if sys.platform in ("linux", "darwin"): ...
    Fine [path="a.pyi"]:
        import sys
        if sys.platform == "linux" or sys.platform == "darwin": ...
    """
    for test, left, operator, right in _tests_of(file, statement.test, PLATFORM):
        is_known = operator in EQUALITY and isinstance(right, String)
        if not is_known and not _part(left):
            file.report(test, "compare the platform with a string, by '==' or '!='")


@rule("unrecognized-platform-name-in-stub", "PYI008", on=If, only=in_stubs)
def unrecognized_platform_name(file: File, statement: If) -> None:
    """A name other than `cygwin`, `darwin`, `linux` or `win32` is most often a slip,
    which hides the whole branch from type checkers.

    Flagged [path="a.pyi"]:
        import sys
        if sys.platform == "windows": ...
    Fine [path="a.pyi"]:
        import sys
        if sys.platform == "win32": ...
    """
    for _, left, operator, right in _tests_of(file, statement.test, PLATFORM):
        if isinstance(right, String) and operator in EQUALITY and not _part(left):
            if right.value not in PLATFORMS:
                file.report(right, f"the known platforms are {', '.join(PLATFORMS)}")
