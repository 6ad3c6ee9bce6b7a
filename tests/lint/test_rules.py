import json

import pytest
from linting import findings, fixed, reviewed
from support import git, neaten, read, write

from neaten.engine.findings import make_findings
from neaten.lint.options import ALWAYS, SAFE
from neaten.lint.registry import find_rule
from neaten.text.edits import apply_edits

CODES = "B006 COM818 E501 E711 E722 F541 F601 F631 F632 ISC004 T100 W605"


def lint(source):
    text = (source + "\n").encode()
    result = reviewed(source + "\n", CODES, ALWAYS, formats=True)
    made = make_findings(text, result.edits, result.unfixed, False)
    found = [(each.code, each.line, each.column) for each in made if each.alias]
    return found, apply_edits(text, result.edits).decode().strip()


@pytest.mark.parametrize(
    ("source", "code", "line", "column"),
    [
        ("x = 1,", "bare-tuple", 1, 6),
        ('x = ["a" "b", "c"]', "missing-comma", 1, 6),
        ('x = "\\d"', "invalid-escape", 1, 6),
        ("breakpoint()", "debugger", 1, 1),
        ("import os, pdb", "debugger", 1, 1),
        ("import sys as s\ns.breakpointhook()", "debugger", 2, 1),
        ("x = {'a': 1, 2: 2, \"a\": 3}", "duplicate-key", 1, 20),
        ("x = {1: 1, True: 2}", "duplicate-key", 1, 12),
        ('x = f"a"', "empty-f-string", 1, 5),
        ('assert (a, "why")', "assert-tuple", 1, 1),
        ('x is not "a"', "is-literal", 1, 1),
        ("x != None", "none-comparison", 1, 6),
        ("try: a\nexcept:\n b", "bare-except", 2, 1),
        ("def f(a, b: list = []):\n pass", "mutable-default", 1, 20),
        ("# " + "word " * 20, "line-too-long", 1, 89),
    ],
)
def test_each_rule_and_its_noqa(source, code, line, column):
    def with_comment(comment):
        lines = source.split("\n")
        lines[line - 1] += f"  # {comment}"
        return "\n".join(lines)

    assert lint(source)[0] == [(code, line, column)]
    for comment in ("noqa", f"noqa: {code}", f"NOQA:X1,{find_rule(code).code}"):
        assert lint(with_comment(comment))[0] == []
    assert lint(with_comment("noqa: X1"))[0] != []


@pytest.mark.parametrize(
    "source",
    [
        "x = (1,)",
        'x = [("a" "b"), f("c" "d")]',
        'x = r"\\d", "\\\\d"',
        "pdb.set_trace()",
        "x = {'a': 1, b'a': 2, a: 3, a: 4}",
        'x = f"a" f"{b}"',
        "x is None",
        "try: a\nexcept: raise",
        "from typing import Sequence\ndef f(a=(), b: Sequence[int] | None = []): lambda c=[]: c",
        "# see https://example.com/" + "a" * 90,
        "f(" + "argument, " * 12 + ")",
        'x = """\\d\n"""  # noqa',
        "# flake8: noqa\nx == None",
    ],
)
def test_what_is_let_be(source):
    assert lint(source)[0] == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("x = '\\d\\w'", 'x = r"\\d\\w"'),
        ("x = '\\d\\n'", 'x = "\\\\d\\n"'),
        ("x = f'{{a}}'", 'x = "{a}"'),
        ("x = f'\\d'", 'x = "\\\\d"'),
        ('f"not a docstring"', 'f"not a docstring"'),
        ("x == None", "x == None"),
        ("x  = 1,", "x = 1,"),
    ],
)
def test_fixes_keep_the_behaviour(source, expected):
    assert lint(source)[1] == expected


def test_fixes_inside_one_reformatted_string_are_each_a_finding():
    assert lint("x = '\\d \\w'")[0] == [
        ("invalid-escape", 1, 6),
        ("invalid-escape", 1, 9),
    ]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("if x == None: pass  # noqa", "if x == None:  # noqa: E711\n    pass"),
        (
            'if f"a": pass  # noqa: F541, X1',
            'if f"a":  # noqa: F541\n    pass  # noqa: X1',
        ),
        (
            "def f(a, b=[],): pass  # noqa: B006 on purpose",
            "def f(\n    a,\n    b=[],  # noqa: B006\n):\n    pass  # on purpose",
        ),
    ],
)
def test_a_noqa_follows_its_finding_through_a_split(source, expected):
    assert lint(source) == ([], expected)
    assert lint(expected) == ([], expected)


def test_lint_is_off_by_default_and_chosen_in_the_config():
    write("a.py", "1 + 1 == None\n2 is 1\n")
    assert neaten("a.py").status == 0
    write("pyproject.toml", "[tool.neaten]\nlint = true\ndisable = ['is-literal']\n")
    result = neaten("a.py")
    assert (result.status, result.out) == (
        1,
        "a.py:1:10: none-comparison compare with None by 'is' (E711)\n",
    )
    assert neaten("--select", "COM818", "a.py").status == 0


def test_a_remaining_finding_is_shown_where_it_now_stands(repo):
    write("a.py", "y = [f'a',]\ny == None\n")
    git("add", ".")
    result = neaten("--staged", "--lint")
    assert result.status == 1
    assert "a.py:4:6: none-comparison" in result.out
    assert git("show", ":a.py") == read("a.py") == 'y = [\n    "a",\n]\ny == None\n'


@pytest.mark.parametrize(
    ("source", "codes"),
    [
        ("'%(a(b))s %%' % {'a(b)': 1}", []),
        ("'%(a' % values", ["F501"]),
        ("'%*.*f' % (5, 2)", ["F507"]),
        ("'%s %s' % [1, 2]", ["F507"]),
        ("'%s %s' % (*pair,)", []),
        ("a * 'b' % c", []),
        ("b'%b' % c", []),
        ("'{0[a]:{1}}' '{b.c!r}'.format(1, 2, b=3)", []),
        ("'{a..b}'.format(a=1)", ["F521"]),
        ("'{1}'.format(1)", ["F523", "F524"]),
        ("call('{}'.format)", []),
        ("""{'a': 1, "\\x61": 2}""", ["F601"]),
        ("{16: 1, 0x10: 2, **rest}", ["F601"]),
        ("for [*a, *b] in rows: pass", ["F622"]),
        ("while a:\n    class B: break", ["F701"]),
        ("for a in b:\n    for c in a: pass\n    else: continue", []),
        ("async def f(): [await a for a in b]", []),
        ("[await a for a in b]", ["F704"]),
    ],
)
def test_formats_keys_and_jumps(source, codes):
    rules = "F501 F504 F505 F507 F509 F521 F523 F524 F601 F622 F701 F702 F704"
    assert sorted(code for code, *_ in findings(source + "\n", rules)) == codes


@pytest.mark.parametrize(
    ("code", "source", "unsafely"),
    [
        ("F504", "'%(a)s' % {'a': 1, 'b': f()}", "'%(a)s' % {'a': 1}"),
        ("F523", "'{{'.format(f())", "'{{'.format()"),
        ("F632", "a is []", "a == []"),
        ("W291", "'''a \n'''", "'''a\n'''"),
        ("E712", "(a == False) + 1", "(not a) + 1"),
        (
            "E731",
            "import typing as t\nf: t.Callable[[int], str] = lambda a: str(a)",
            "import typing as t\ndef f(a: int) -> str:\n    return str(a)",
        ),
    ],
)
def test_a_fix_that_may_change_behaviour_is_unsafe(code, source, unsafely):
    assert fixed(source + "\n", code, SAFE) == source + "\n"
    assert fixed(source + "\n", code) == unsafely + "\n"


def test_imports_on_a_shared_line_stay_in_their_block():
    assert fixed("if a: import b, c\n", "E401") == "if a: import b; import c\n"


def test_what_complexity_counts():
    source = """\
def f(a):
    try:
        b = [c for c in a if c] if a else None
    except A: pass
    else:
        def g(): pass
    match a:
        case 1: pass
        case _: pass
"""
    assert findings(source, "C901", **{"mccabe.max-complexity": 4}) == [("C901", 1, 5)]
    assert findings(source, "C901", **{"mccabe.max-complexity": 5}) == []


def test_what_a_notebook_may_do():
    sources = ["x = 1", "%matplotlib inline\nimport json\nawait json;"]
    cells = [{"cell_type": "code", "metadata": {}, "source": text} for text in sources]
    write("a.ipynb", json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}))
    result = neaten("--select=E402,E703,F704,W292", "--no-format", "a.ipynb")
    assert (result.status, result.out) == (0, "")


@pytest.mark.parametrize(
    "source, count",
    [
        ("(zip)(a, b)", 1),
        ("((zip))(a, b)", 1),
        ("f(zip)(a, b)", 0),
        ("(a, zip)(a, b)", 0),
    ],
)
def test_a_callee_may_be_in_parentheses(source, count):
    assert len(findings(source + "\n", "B905")) == count


def test_a_backslash_before_a_blank_line_belongs_to_its_statement():
    head = "import os \\\n\n"
    assert fixed(head + "exit()\n", "PLR1722") == head + "import sys\nsys.exit()\n"
    assert fixed(head + "a = 1\n", "F401") == "a = 1\n"
