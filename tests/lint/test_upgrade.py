"""What the UP rules make of code that their examples do not show."""

import pytest
from linting import findings, fixed


@pytest.mark.parametrize(
    "before, after",
    [
        ("if OLD:\n    a()\nelif x:\n    b()\n", "if x:\n    b()\n"),
        ("if x:\n    a()\nelif OLD:\n    b()\n", "if x:\n    a()\n"),
        (
            "if x:\n    a()\nelif OLD:\n    b()\nelse:\n    c()\n",
            "if x:\n    a()\nelse:\n    c()\n",
        ),
        (
            "if x:\n    a()\nelif NEW:\n    b()\nelse:\n    c()\n",
            "if x:\n    a()\nelse:\n    b()\n",
        ),
        ("def f():\n    if OLD:\n        a()\n", "def f():\n    pass\n"),
        (
            "if NEW:\n    # why\n    a('''\n    b''')\n    c()\n",
            "# why\na('''\n    b''')\nc()\n",
        ),
        ("if OLD:\n    a()\nelse:\n    @b\n    def c(): ...\n", "@b\ndef c(): ...\n"),
    ],
)
def test_a_dead_branch_is_removed(before, after):
    before = before.replace("OLD", "sys.version_info < (3, 9)")
    before = before.replace("NEW", "sys.version_info[:2] >= (3, 9)")
    assert fixed(f"import sys\n{before}", "UP036") == f"import sys\n{after}"


@pytest.mark.parametrize(
    "test",
    [
        "sys.version_info >= (3, 10, 1)",
        "sys.version_info[:2] > (3, 10)",
        "sys.version_info[:2] >= (3, 10, 0)",
        "sys.version_info[:1] > (3,)",
        "sys.version_info.minor >= 3",
    ],
)
def test_a_live_branch_stays(test):
    assert not findings(f"import sys\nif {test}: a()\n", "UP036", target=10)


def test_imports_are_moved_and_joined_in_one_run():
    source = (
        "from collections import Mapping, Counter\n"
        "from typing import Deque, DefaultDict\n"
        "a: Deque[Mapping]\nb: DefaultDict[str, Counter]\n"
    )
    assert fixed(source, "UP006 UP035 F401 I001") == (
        "from collections import Counter, defaultdict, deque\n"
        "from collections.abc import Mapping\n\n"
        "a: deque[Mapping]\nb: defaultdict[str, Counter]\n"
    )


def test_a_required_import_stays():
    required = {"isort.required-imports": ["from __future__ import division"]}
    assert not findings("from __future__ import division\n", "UP010", **required)


def test_an_encoding_stays_if_another_would_come_into_force():
    assert not findings("# coding: utf-8\n# coding: latin-1\n", "UP009")


def test_a_comma_in_an_f_string_makes_no_tuple():
    assert fixed('print((f"{a},{b}"))\n', "UP034") == 'print(f"{a},{b}")\n'


def test_singledispatch_keeps_its_quotes():
    source = (
        "from __future__ import annotations\nimport functools\n"
        "@functools.singledispatch\ndef show(value): ...\n"
        "@show.register\ndef _(value: 'int'): ...\n"
    )
    assert not findings(source, "UP037")


def test_a_last_part_that_is_a_quote_is_kept():
    assert fixed("'{}' '\"'.format(a)\n", "UP032") == "f'{a}' '\"'\n"


@pytest.mark.parametrize(
    "before, after",
    [
        ("builtins.super(A, self), super", "builtins.super(), super"),
        ("(super)(A, self)", "(super)()"),
        ("super(A, self, **more)", "super(A, self, **more)"),
        ("builtins.super(A, self)", None),  # `builtins.super()` would fail here
    ],
)
def test_other_spellings_of_super(before, after):
    head = "import builtins\nclass A(B):\n    def f(self): "
    assert bool(findings(f"{head}{before}\n", "UP008")) == bool(after)
    assert fixed(f"{head}{before}\n", "UP008") == f"{head}{after or before}\n"
