import pytest
from sorting import lines, with_required
from support import write

FUTURE = "from __future__ import annotations"


@pytest.mark.parametrize(
    "before, after",
    [
        ("x = 1", f"{FUTURE}|x = 1"),
        ("#!/bin/sh||# Licence|x = 1", f"#!/bin/sh||# Licence|{FUTURE}|x = 1"),
        ('"""Doc."""  # c|x = 1', f'"""Doc."""  # c|{FUTURE}|x = 1'),
        ('"""Doc."""; x = 1', f'"""Doc."""; {FUTURE}; x = 1'),
        ('b"bytes"|x = 1', f'{FUTURE}|b"bytes"|x = 1'),
        ("from __future__ import division, annotations", None),
        ('"""Only a docstring."""', None),
        ("# Only a comment.", None),
        ("# isort: skip_file|x = 1", None),
    ],
)
def test_where_it_goes(before, after):
    write("ruff.toml", f"lint.isort.required-imports = ['{FUTURE}']\n")
    assert with_required(lines(before)) == lines(after or before)


def test_others_follow_the_future_which_a_stub_does_without():
    write("ruff.toml", f"lint.isort.required-imports = ['import a as b', '{FUTURE}']\n")
    assert with_required(lines("import a")) == lines(f"{FUTURE}|import a as b|import a")
    assert with_required(lines(FUTURE)) == lines(f"{FUTURE}|import a as b")
    assert with_required(lines("x: int"), "a.pyi") == lines("import a as b|x: int")


def test_isorts_short_forms_and_exceptions():
    write(".isort.cfg", "[settings]\nadd_imports = os, a.b\nappend_only = true\n")
    assert with_required(lines("import os")) == lines("from a import b|import os")
    for text in (
        "x = 1",
        "# isort: dont-add-imports|import os",
        "# isort: dont-add-import: from a import b|import os",
    ):
        assert with_required(lines(text)) == lines(text)
