"""What the examples of PLC, PLE, PLR and PLW cannot show."""

import pytest
from linting import findings, fixed
from support import neaten, write

from neaten.lint.options import SAFE


@pytest.mark.parametrize(
    ("code", "source"),
    [
        ("PLR1730", "if size >= limit:\n    size = limit\n"),
        ("PLR1730", "if read() > size:\n    size = read()\n"),
        ("PLC0207", 'last = "a:::b".split("::")[-1]\n'),
        ("PLC0207", 'last = "a:::b".split(separator)[-1]\n'),
        ("PLC1802", "rows = load()\nif fresh:\n    rows = []\nif len(rows): pass\n"),
        ("PLR1733", "for k, v in d.items():\n    refresh(d)\n    print(d[k])\n"),
        ("PLR1733", "for k, v in d.items():\n    d[other] = 0\n    print(d[k])\n"),
        ("PLR1736", "for i, x in enumerate(xs):\n    xs.sort()\n    print(xs[i])\n"),
        ("PLR1736", "for i, x in enumerate(xs):\n    later(lambda: xs[i])\n"),
    ],
)
def test_a_fix_that_may_change_a_value_is_unsafe(code, source):
    assert fixed(source, code, SAFE) == source
    assert fixed(source, code) != source


@pytest.mark.parametrize(
    ("code", "source", "expected"),
    [
        ("PLE2513", 'a = "\\\\\x1b"\n', 'a = "\\\\\\x1b"\n'),
        ("PLE2513", 'a = f"\x1b{b}"\n', 'a = f"\\x1b{b}"\n'),
        (
            "PLR1711",
            "def f():\n    g()\n    return  # done\n",
            "def f():\n    g()\n    # done\n",
        ),
        ("PLR1716", "a < b and b < c and c < d\n", "a < b < c < d\n"),
        ("PLR1716", "(a < b) and (b < c)\n", "a < b < c\n"),
        ("PLR1722", "quit(code=2)\n", "import sys\nsys.exit(2)\n"),
        ("PLW3301", "max(0, max(x for x in xs))\n", "max(0, *(x for x in xs))\n"),
        ("PLW3301", "max(0, max(a or b))\n", "max(0, *(a or b))\n"),
        ("PLC0207", 'a = "a b".split()[0]\n', 'a = "a b".split(maxsplit=1)[0]\n'),
        ("PLC0208", "for a in {1}: pass\n", "for a in (1,): pass\n"),
        (
            "PLC1802",
            "if not len([a] if b else []): pass\n",
            "if not ([a] if b else []): pass\n",
        ),
    ],
)
def test_fixes(code, source, expected):
    assert fixed(source, code) == expected


@pytest.mark.parametrize("source", ['r"\x1b"', '"\\\x1b"', "f'{\"\x1b\"=}'"])
def test_no_escape_is_written_where_it_would_change_the_string(source):
    assert len(findings(source, "PLE2513")) == 1
    assert fixed(source, "PLE2513") == source


@pytest.mark.parametrize(
    ("code", "source"),
    [
        ("PLE0117", "class A:\n    def f():\n        nonlocal __class__\n"),
        ("PLE0117", "def f():\n    class A:\n        nonlocal a\n    a = 1\n"),
        ("PLE0304", "class A:\n    def __bool__(s): return bool(s.a) & bool(s.b)\n"),
        ("PLE0643", "[*rows][3]\n"),
        ("PLE1142", "def f(): return ([await x for x in xs] for xs in rows)\n"),
        ("PLE1142", "async def f(): return [x async for x in xs]\n"),
        ("PLE1300", '"{:z.2f}".format(a)\n'),
        ("PLE1307", '"%d" % ((1,) if a else (2,))\n'),
        ("PLR1736", "for i, x in enumerate(xs):\n    f(lambda i: xs[i])\n"),
        ("PLW0108", "early = lambda: late()\ndef late(): pass\n"),
        ("PLW0602", "def f():\n    global a\n    if a:\n        del a\n"),
    ],
)
def test_correct_code_passes(code, source):
    assert findings(source, code) == []


def test_a_call_of_logging_is_reported_once():
    source = 'import logging\nlogging.info("saved", path)\n'
    assert findings(source, "PLE1205") == [("PLE1205", 2, 1)]


def test_a_module_is_known_by_its_package():
    write("shop/__init__.py", "")
    write("shop/json.py", "import json\nimport shop.json\n")
    result = neaten("--check", "--select", "PLW0406", "shop")
    assert "json.py:2:8" in result.out
    assert "json.py:1:" not in result.out


def test_a_nul_byte_needs_no_rule():
    write("a.py", 'a = "\0"\n')
    result = neaten("--check", "--select", "PLE2514", "a.py")
    assert "NUL" in result.out + result.err
    assert "lacks" not in result.err
