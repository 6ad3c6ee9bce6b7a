import pytest
from linting import reviewed
from support import git, neaten, read, write

from neaten.engine.findings import make_findings
from neaten.lint.options import ALWAYS
from neaten.lint.registry import find_rule
from neaten.text.edits import apply_edits

CODES = "B006 COM818 E501 E711 E722 F541 F601 F631 F632 ISC004 T100 W605"


def lint(source):
    text = (source + "\n").encode()
    result = reviewed(source + "\n", CODES, ALWAYS, formats=True)
    findings = make_findings(text, result.edits, result.unfixed, False)
    found = [(each.code, each.line, each.column) for each in findings if each.alias]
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
    ("source", "fixed"),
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
def test_fixes_keep_the_behaviour(source, fixed):
    assert lint(source)[1] == fixed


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
