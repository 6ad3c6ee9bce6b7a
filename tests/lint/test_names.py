"""The model of names, as the rules about unused and undefined names show it."""

import re

import pytest
from linting import findings, fixed

CODES = "F401 F402 F405 F722 F811 F821 F822 F823 F841 F842"
# A comment names the findings of its line.
CASES = {
    "class scopes are hidden from what they hold": """
class A:
    size = 1
    sizes = [size for _ in range(size)]  # F821
    def method(self):
        return size, __class__  # F821
    label = __qualname__
""",
    "a comprehension keeps its targets, and lets a walrus out": """
rows = [last := row for row in range(3)]
print(last, row)  # F821
print(found if (found := rows) else None)
""",
    "type parameters": """
type Pair[T: Later] = tuple[T, T]
def first[T](pair: Pair[T]) -> T: ...
class Later[U](list[U]): ...
print(T)  # F821
""",
    "global and nonlocal": """
def read():
    return shared
def write():
    global shared
    shared = 1
def outer():
    count: int
    def inner():
        nonlocal count
        count = 1
    return inner, count
""",
    "del": """
a = b = 1
del a
print(a)  # F821
if b:
    del b
print(b)
del never  # F821
""",
    "an exception's name ends with its clause": """
kept = None
try: pass
except OSError as error: print(error)
except ValueError as kept: print(kept)
print(kept, error)  # F821
""",
    "captures": """
def f(point):
    match point:
        case [x, *rest]:  # F841
            return x
        case {"k": _, **others} | Missing(others):  # F821
            return others
""",
    "bodies wait for their module": """
def first(default=later):  # F821
    return later, lambda: last
later = last = 1
""",
    "quoted and postponed types": """
from __future__ import annotations
from typing import TYPE_CHECKING, Annotated, Literal, TypedDict, TypeVar, cast
if TYPE_CHECKING:
    from a import A, B, C, D
    from a import E  # F401
def f(a: A, b: "list['B']", c: Literal["E"], d: Annotated[Later, "E"]): ...
T = TypeVar("T", bound="C")
cast("D", 1)
Row = TypedDict("Row", {"name": "Missing"})  # F821
class Later: ...
""",
    "a type sees a name that is deleted later": """
def test():
    global User
    users: "list[User]" = []
    class User: ...
    del User
    return users
""",
    "exports": """
from a import b, c
__all__ = ["b"] + ["missing"]  # F822
__all__.append("c")
""",
    "star imports": """
from a import *
print(anything)  # F405
""",
    "submodules": """
import os.path
import xml.dom, xml.sax
import concurrent as other
import concurrent.futures
print(os, xml.dom, other.futures)
""",
    "redefinition": """
from typing import overload
@overload
def f(a: int): ...
def f(a): ...
if f:
    def g(): ...
else:
    def g(): ...
def f(): ...
def h(): ...
class h: ...  # F811
""",
    "locals": """
def f(pair):
    a, b = pair
    c, d = 1, 2  # F841 F841
    with pair as e:  # F841
        pass
def g():
    kept = 1
    return locals()
""",
}


@pytest.mark.parametrize("name", CASES)
def test_findings(name):
    lines = enumerate(CASES[name].split("\n"), 1)
    expected = [(code, at) for at, line in lines for code in re.findall(r"F\d+", line)]
    assert [found[:2] for found in findings(CASES[name], CODES)] == expected


def test_builtins_go_by_the_target():
    assert findings("ExceptionGroup\n", CODES, target=10) == [("F821", 1, 1)]
    assert findings("ExceptionGroup\n", CODES, target=11) == []


def test_a_stub_may_name_what_comes_later():
    source = "class A(B): ...\nclass B: ...\nsize: int\nalias = size\n"
    assert findings(source, CODES, path="a.pyi") == []
    assert len(findings(source, CODES)) == 2


def test_a_finding_in_a_quoted_type_has_its_own_column():
    assert findings('a: "list[Missing]"\n', CODES) == [("F821", 1, 10)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("from a import (\n    b,\n    c,\n)\nb\n", "from a import (\n    b,\n)\nb\n"),
        ("from a import b, c, d\nc\n", "from a import c\nc\n"),
        ("import a; import b; b\n", "import b; b\n"),
        ("def f():\n    import a\n    import b\n", "def f():\n    pass\n"),
        ("if x: import a\n", "if x: pass\n"),
        ("import a", ""),
        ("import a  # why\n", None),
        ("from a import b, c  # noqa: F401\n", None),
        ("try:\n    import a\nexcept ImportError:\n    pass\n", None),
    ],
)
def test_removing_imports(source, expected):
    assert fixed(source, "F401") == (source if expected is None else expected)


def test_a_packages_exports_stay():
    assert (
        fixed("from .a import b\n", "F401", path="__init__.py") == "from .a import b\n"
    )


def test_rounds_go_on_until_nothing_is_left():
    source = "import os\ndef f():\n    a = os.sep\n    b = a\n    return 1\n"
    assert fixed(source, "F401 F841") == "def f():\n    return 1\n"
