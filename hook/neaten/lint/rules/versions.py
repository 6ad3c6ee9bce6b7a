"""YTT: tests of Python's version that will break."""

from neaten.lint.file import File
from neaten.lint.registry import rule
from neaten.syntax.view import Comparison, Node, Number, String, Subscript

ORDERINGS = ("<", "<=", ">", ">=")


def _ordered(left: str) -> tuple[str, ...]:
    return tuple(f"{left} {operator} $OTHER" for operator in ORDERINGS)


def _is_integer(node: Node) -> bool:
    return isinstance(node, Number) and isinstance(node.value, int)


@rule("sys-version-slice3", "YTT101", match="sys.version[:3]",
      message="this is '3.1' in Python 3.10; use 'sys.version_info'")  # fmt: skip
def sys_version_slice3(file: File, part: Subscript) -> None:
    """Three characters no longer hold the version: the minor number has two digits.

    Flagged:
        import sys
        folder = "python" + sys.version[:3]
    Fine:
        import sys
        folder = "python{}.{}".format(*sys.version_info[:2])
    """


@rule("sys-version2", "YTT102", match="sys.version[2]",
      message="this is '1' in Python 3.10; use 'sys.version_info'")  # fmt: skip
def sys_version2(file: File, part: Subscript) -> None:
    """One character no longer holds the minor number, which has two digits.

    Flagged:
        import sys
        minor = int(sys.version[2])
    Fine:
        import sys
        minor = sys.version_info[1]
    """


@rule("sys-version-cmp-str3", "YTT103", match=_ordered("sys.version"),
      message="as text, '3.10' is less than '3.9'; use 'sys.version_info'")  # fmt: skip
def sys_version_cmp_str3(file: File, test: Comparison, other: Node) -> bool:
    """Strings compare letter by letter, which puts Python 3.10 before 3.9.

    Flagged:
        import sys
        has_zoneinfo = sys.version >= "3.9"
    Fine:
        import sys
        has_zoneinfo = sys.version_info >= (3, 9)
    """
    return isinstance(other, String) and len(other.value) != 1


@rule("sys-version-info0-eq3", "YTT201",
      match=("sys.version_info[0] == 3", "sys.version_info[0] != 3"),
      message="this takes Python 4 for Python 2; use '>=' or '<'")  # fmt: skip
def sys_version_info0_eq3(file: File, test: Comparison) -> None:
    """A test for exactly 3 sends any later major version down the path for Python 2.

    Flagged:
        import sys
        is_modern = sys.version_info[0] == 3
    Fine:
        import sys
        is_modern = sys.version_info[0] >= 3
    """


@rule("six-py3", "YTT202", names="six.PY3")
def six_py3(file: File, name: Node) -> None:
    """`six.PY3` is true for exactly 3, so a later major version counts as Python 2.

    Flagged:
        import six
        text = str if six.PY3 else unicode
    Fine:
        import six
        text = unicode if six.PY2 else str
    """
    file.report(name, "this takes Python 4 for Python 2; use 'not six.PY2'")


@rule("sys-version-info1-cmp-int", "YTT203", match=_ordered("sys.version_info[1]"),
      message="compare 'sys.version_info' with a tuple")  # fmt: skip
def sys_version_info1_cmp_int(file: File, test: Comparison, other: Node) -> bool:
    """The minor number starts again at 0 with each major version.

    Flagged:
        import sys
        has_tomllib = sys.version_info[1] >= 11
    Fine:
        import sys
        has_tomllib = sys.version_info >= (3, 11)
    """
    return _is_integer(other)


@rule("sys-version-info-minor-cmp-int", "YTT204",
      match=_ordered("sys.version_info.minor"),
      message="compare 'sys.version_info' with a tuple")  # fmt: skip
def sys_version_info_minor_cmp_int(file: File, test: Comparison, other: Node) -> bool:
    """Without `major`, `minor` says nothing: Python 4.0 would count as old.

    Flagged:
        import sys
        needs_backport = sys.version_info.minor < 11
    Fine:
        import sys
        needs_backport = sys.version_info < (3, 11)
    """
    return _is_integer(other)


@rule("sys-version0", "YTT301", match="sys.version[0]",
      message="this is '1' in Python 10; use 'sys.version_info'")  # fmt: skip
def sys_version0(file: File, part: Subscript) -> None:
    """The first character is the major number only while that has one digit.

    Flagged:
        import sys
        major = int(sys.version[0])
    Fine:
        import sys
        major = sys.version_info[0]
    """


@rule("sys-version-cmp-str10", "YTT302", match=_ordered("sys.version"),
      message="as text, '10' is less than '3'; use 'sys.version_info'")  # fmt: skip
def sys_version_cmp_str10(file: File, test: Comparison, other: Node) -> bool:
    """Strings compare letter by letter, which would put Python 10 before Python 3.

    Flagged:
        import sys
        is_legacy = sys.version < "3"
    Fine:
        import sys
        is_legacy = sys.version_info < (3,)
    """
    return isinstance(other, String) and len(other.value) == 1


@rule("sys-version-slice1", "YTT303", match="sys.version[:1]",
      message="this is '1' in Python 10; use 'sys.version_info'")  # fmt: skip
def sys_version_slice1(file: File, part: Subscript) -> None:
    """A slice of one character cuts a major number of two digits in half.

    Flagged:
        import sys
        command = "python" + sys.version[:1]
    Fine:
        import sys
        command = f"python{sys.version_info.major}"
    """
