"""The comments that silence findings, and the rules that judge them."""

import ast
import json

import pytest
from linting import findings, fixed
from support import neaten, write

from neaten.lint.options import SAFE


def lines_with(code, source, beside="", **settings):
    found = findings(source, f"{code} {beside}", **settings)
    return [line for alias, line, _ in found if alias == code]


@pytest.mark.parametrize(
    "comment",
    [
        "#NoQA",
        "#\N{NO-BREAK SPACE}noqa",
        "# noqa because",
        "# noqa, because",
        "# noqa : E741",
        "# noqa:E501,E741",
        "# noqa: E501 E741 because",
        "# noqa: E501E741",
        "# noqa: E741; because",
        "# noqa: E7",
        "# noqa: E501, ambiguous-variable-name",
        "# type: ignore  # noqa: E501  # noqa: E741",
        "# ruff: ignore[E741]",
        "# because #ruff:ignore[ E501, ambiguous-variable-name, ] so",
    ],
)
def test_a_comment_silences_its_own_line(comment):
    assert lines_with("E741", f"l = 1  {comment}\nl = 2\n") == [2]


@pytest.mark.parametrize(
    "comment",
    [
        "# noqa: E501",
        "# noqa: because",
        "# noqable",
        "# not noqa",
        "# ruff: noqa",
        "# flake8: noqa",
        "# ruff: ignore",
        "# ruff: ignore[E7]",
        "# ruff: disable[E741]",
        "# ruff: file-ignore[E741]",
        ', "# noqa"',
    ],
)
def test_what_silences_nothing(comment):
    assert lines_with("E741", f"l = 1  {comment}\nl = 2\n") == [1, 2]


@pytest.mark.parametrize(
    "comment",
    [
        "# ruff: noqa",
        "# flake8: NOQA",
        "# flake8=noqa",
        "# neaten: noqa: E741",
        "# ruff: file-ignore[E741]",
    ],
)
def test_a_comment_covers_the_file_from_anywhere(comment):
    assert lines_with("E741", f"l = 1\n{comment}\nl = 2\n") == []


@pytest.mark.parametrize("comment", ["# noqa: E741", "# ruff: ignore[E741]"])
@pytest.mark.parametrize("value", ['"""\n"""', "\\\n  1"])
def test_a_comment_covers_lines_that_can_hold_none(value, comment):
    assert lines_with("E741", f"l = {value}  {comment}\nl = 2\n") == [3]


def test_former_codes_and_ruffs_names_work():
    assert findings("x = 1  # noqa: F401, M001\n", "RUF100") == []
    source = 'f"a"  # ruff: ignore[f-string-missing-placeholders]\n'
    assert findings(source, "F541 RUF100") == []
    source = "def f():\n    from a import *  # noqa: {}\n"
    former = "undefined-local-with-nested-import-star-usage"
    assert findings(source.format(former), "F406") == []


def test_an_ignore_above_a_statement_covers_its_header():
    source = """\
# ruff: ignore[E741]
# because
def f(
    l,
    O,
):
    I = 1
"""
    assert lines_with("E741", source) == [7]


def test_an_ignore_inside_brackets_covers_the_next_line():
    source = "def f(\n    # ruff: ignore[E741]\n    l,\n    O,\n): ...\n"
    assert lines_with("E741", source) == [4]


def test_a_disable_runs_to_its_enable_or_the_end_of_its_block():
    source = """\
def f():
    l = 1
    # ruff: disable[E741]
    if l:
        l = 2
        # ruff: enable[E741]
    l = 3
l = 4
# ruff: disable[E741, E501]
l = 5
# ruff: enable[E741, E501]
l = 6
"""
    assert lines_with("E741", source) == [2, 8, 12]
    assert lines_with("RUF103", source) == [6]
    assert lines_with("RUF104", source, "E741") == [3]


@pytest.mark.parametrize(
    ("comment", "left"),
    [
        ("# noqa: F401", ""),
        ("# noqa: F401 re-exported", ""),
        ("# noqa: F401, since it is public", ""),
        ("# noqa: F401  # public", "  # public"),
        ("# public  # noqa: F401", "  # public"),
        ("# noqa: F401, E741 because", "  # noqa: E741 because"),
        ("# noqa: WPS100,F401,E501", "  # noqa: WPS100"),
        ("# noqa: E741, E741", "  # noqa: E741"),
        ("# noqa: E741  # ruff: ignore[E741]", "  # ruff: ignore[E741]"),
        ("# ruff: ignore[unused-import, E741]", "  # ruff: ignore[E741]"),
        ("# noqa: F401 pylint: disable=all", "  # noqa: F401 pylint: disable=all"),
    ],
)
def test_only_what_is_unused_is_removed(comment, left):
    assert fixed(f"l = 1  {comment}\n", "E741 RUF100", SAFE) == f"l = 1{left}\n"


@pytest.mark.parametrize(
    "source",
    [
        "run \\\n# noqa: E501\n(job)\n",
        "run \\\n# fmt: on\n(job)\n",
        "# why  # ruff: disable[E501]  # ruff: enable[E501]\nrun\n(job)\n",
    ],
)
def test_removing_a_comment_joins_no_lines(source):
    assert len(ast.parse(fixed(source, "RUF028 RUF100 RUF103")).body) == 2


def test_a_disable_and_its_enable_are_fixed_together():
    template = "# ruff: disable[{0}]\nl = 1\n# ruff: enable[{0}]\n"
    source = template.format("F401, E741")
    assert fixed(source, "E741 RUF100") == template.format("E741")
    assert fixed(source, "RUF100") == "l = 1\n"


@pytest.mark.parametrize(
    ("source", "beside"),
    [
        ("x = 1  # noqa: AIR001", ""),
        ("x = 1  # noqa", "AIR001"),
        ("x = 1  # noqa: E501; because", ""),
        ("x = 1  # noqa: line-too-long", ""),
        ("x = 1  # noqa: E501, RUF100", ""),
        ("# ruff: noqa\nx = 1  # noqa: E501", ""),
    ],
)
def test_what_is_never_called_unused(source, beside):
    assert lines_with("RUF100", source + "\n", beside) == []


def test_an_unreadable_file_is_no_lacking_rule():
    write("a.py", "x = 1  # noqa\n")
    result = neaten("--select", "E902,RUF100", "a.py")
    assert "RUF100" in result.out
    assert "lacks" not in result.err


def test_a_comment_for_the_file_covers_every_cell():
    sources = ["# ruff: noqa: E741\nx = 1", "l = 1\nl == None"]
    cells = [
        {"cell_type": "code", "metadata": {}, "source": [text]} for text in sources
    ]
    write("a.ipynb", json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}))
    result = neaten("--select=E7,RUF100", "--output-format=json", "--check", "a.ipynb")
    assert [each["alias"] for each in json.loads(result.out)] == ["E711"]


@pytest.mark.parametrize(
    ("code", "source"),
    [
        ("E501", '"""\n' + "word " * 20 + "# noqa: E501\n" + "word " * 20 + '\n"""'),
        ("E741", "l = 1  # noqa: because"),
        ("E501", "# " + "a" * 90),
        ("E501", "x = '" + "\N{CJK UNIFIED IDEOGRAPH-6F22}" * 50 + "'"),
        ("E402", "import a\n'''The docstring.'''\nimport b"),
        ("E713", "not (a in b)"),
        ("E714", "not f(a) is b"),
        ("E721", "kind == int"),
        ("E731", "f: Handler = lambda: 1"),
        ("E731", "f = (lambda: 1)"),
        ("E741", "for key, l in pairs: pass"),
        ("F507", "'%s %s' % 1"),
        ("F523", "'{}'.format(1, 2, **more)"),
        ("F541", "(f'a'  # noqa: F541\n f'b')"),
        ("F601", "{1: a, 1: a}"),
        ("F632", "a is []"),
        ("C901", "def f():\n match a:\n" + "  case 1: pass\n" * 10),
    ],
)
def test_what_only_flake8_lets_pass(code, source):
    assert findings(source + "\n", code)
    assert findings(source + "\n", code, follows_flake8=True) == []


def test_a_flake8_config_brings_its_limits():
    write("a.py", "print(not (1 in []))\nprint(not 1 in [])\n")
    write(".flake8", "[flake8]\n")
    result = neaten("--lint", "--output-format=json", "a.py")
    assert [each["line"] for each in json.loads(result.out)] == [2]
