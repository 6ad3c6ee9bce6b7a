"""Corners of the families B, PIE, RET, EM and N that their examples leave out."""

import pytest
from linting import findings, fixed

from neaten.lint.options import SAFE


@pytest.mark.parametrize(
    "code, source",
    [
        ("B006", "def f(size, sizes=[size]):\n    use(sizes)\n"),
        ("B006", "class A:\n    n = 1\n    def f(self, ns=[n]):\n        use(ns)\n"),
        ("B006", "def f(rows=[]): use(rows)\n"),
        ("B905", "zip(a, b, **options)\n"),
        ("EM101", "if a: raise E('b')\n"),
        ("N805", "class A:\n    def f(this):\n        return f'{this=}'\n"),
        ("N805", "class A:\n    def f(this, self):\n        return this\n"),
        ("PIE794", "class A:\n    size = 1\n    size = 2\n"),
        ("PIE804", "f(a=1, **{'a': 2})\n"),
        ("PIE807", "list = 1\nmake = lambda: []\n"),
        ("RET503", "def f():\n    if a:\n        return 1 \\\n        ;\n"),
        ("RET505", "def f():\n    if a:\n        return\n    else\\\n:\n        b()\n"),
    ],
)
def test_no_fix_where_it_would_change_a_value_or_break_the_code(code, source):
    assert findings(source, code)
    assert fixed(source, code) == source


@pytest.mark.parametrize(
    "code, source, expected",
    [
        ("B009", "getattr(1, 'real')\n", "(1).real\n"),
        ("B010", "setattr(a, 'b', (c := 1))\n", "a.b = (c := 1)\n"),
        ("B033", "{1, 1, 2, 1.0, 2}\n", "{1, 2}\n"),
        ("B033", "{\n    1,\n    1,\n    1,\n}\n", "{\n    1,\n}\n"),
        (
            "PIE790",
            "class A:\n    b = 1\n    pass  # c\n",
            "class A:\n    b = 1\n    # c\n",
        ),
        ("PIE790", "class A:\n    pass\n    'b'\n", "class A:\n    pass\n    'b'\n"),
        ("PIE800", "{**{'a': 1,}, **{**(b or c)}}\n", "{'a': 1, **(b or c)}\n"),
        ("RSE102", "raise KeyError()from a\n", "raise KeyError from a\n"),
        ("RSE102", "from a import B\nraise B()\n", "from a import B\nraise B()\n"),
    ],
)
def test_safe_fixes(code, source, expected):
    assert fixed(source, code, SAFE) == expected


def test_a_lone_generator_gets_parentheses_beside_a_new_keyword():
    source = "from warnings import warn\nwarn(a for a in b)\n"
    assert fixed(source, "B028").endswith("warn((a for a in b), stacklevel=2)\n")


def test_a_default_that_is_a_comprehension_moves_into_the_body():
    source = "def f(n, ns=[n for n in NS]):\n    use(ns)\n"
    assert fixed(source, "B006") == (
        "def f(n, ns=None):\n"
        "    if ns is None:\n"
        "        ns = [n for n in NS]\n"
        "    use(ns)\n"
    )


def test_dropping_else_moves_its_comments_but_not_its_strings():
    source = """\
def f():
    if a:
        return
    else:  # one
        # two
        b('''
        text''')
        # three
    # four
"""
    assert fixed(source, "RET505", SAFE) == """\
def f():
    if a:
        return
    # one
    # two
    b('''
        text''')
    # three
    # four
"""


@pytest.mark.parametrize(
    "code, source",
    [
        ("B009", "getattr(a, 'ſ'), getattr(a, '__b'), getattr(a, 'class')\n"),
        ("B020", "for i in [i for i in a]: pass\n"),
        ("PIE808", "range(0, *rest)\n"),
        ("RSE102", "raise self._error()\n"),
        ("S110", "try: a()\nexcept:\n    def b(): pass\n"),
        ("S110", "try: a()\nexcept:\n    try: pass\n    finally: b()\n"),
        ("TRY201", "try: a()\nexcept A as e:\n    e = B()\n    raise e\n"),
        ("RET504", "def f():\n try:\n  a = 1\n  return a\n finally:\n  use(a)\n"),
    ],
)
def test_near_misses(code, source):
    assert not findings(source, code)


@pytest.mark.parametrize("listed", ["shop.deps.inject", "shop.example.inject"])
def test_an_option_may_name_what_is_local_or_imported_relatively(listed):
    binding = "from .deps import inject" if "deps" in listed else "def inject(): ..."
    source = f"{binding}\ndef show(user=inject()): ...\n"
    assert findings(source, "B008")
    assert not findings(
        source, "B008", **{"flake8-bugbear.extend-immutable-calls": [listed]}
    )
