"""The fixes of RUF, SIM and FURB: evaluated before and after, and at their limits."""

import itertools

import pytest
from linting import findings, fixed

from neaten.lint.options import SAFE

NAN = float("nan")
OPERANDS = [0, 1, 1.0, True, -2, NAN]
# Each is the body of a function of `a` and `b`.
BODIES = [
    *(
        ("FURB136", f"return {first} if a {operator} b else {second}")
        for operator in ("<", ">")
        for first, second in ("ab", "ba")
    ),
    ("FURB110", "return -(a if a else b)"),
    ("FURB116", "return hex(255)[2:]"),
    ("FURB157", "import decimal\nreturn decimal.Decimal(' +0_07 ')"),
    ("FURB161", "return bin(6 + 1).count('1')"),
    ("FURB168", "return -isinstance(a or None, type(None))"),
    ("RUF005", "c = [a]\nreturn [b] + c + ([] + c[:1]) + [a or b]"),
    ("RUF005", "c = (a,)\nreturn () + c"),
    ("RUF007", "c = [a, b, 3, 4]\nreturn list(zip(c[1:], c[2:]))"),
    ("RUF010", "return f'{str({a}):>9}{repr(a != b)}{ascii(c := a)}'"),
    ("RUF015", "return [c for c in (a, b)][0]"),
    ("RUF021", "return a and b or not a and 3"),
    ("RUF046", "return int(1 + 2) * 3"),
    ("RUF046", "c = int(1\n+ 2)\nreturn c"),
    ("RUF057", "c = round(2\n* 3)\nreturn c"),
    ("SIM101", "return (isinstance(a, bool))or isinstance(a, (float, str))"),
    ("SIM102", "if a or b:\n  if (c := b):\n    return '''x\n    y''', c"),
    ("SIM103", "if a < b:\n  return False\nreturn True"),
    ("SIM103", "if (not a\n< b):\n  return False\nreturn True"),
    ("SIM103", "if a:\n  pass\nelif b:\n  return True\nelse:\n  return False"),
    ("SIM108", "if a:\n  c = 1, 2\nelse:\n  c = b, 3\nreturn c"),
    ("SIM108", "if not a:\n  c = a\nelse:\n  c = b or 3\nreturn c"),
    ("SIM110", "for c in a, b:\n  if c < 1:\n    return False\nreturn True"),
    ("SIM114", "if a if b else 0:\n  return 1\nelif b:\n  return 1"),
    ("SIM208", "return 1 + (not not a)"),
    ("SIM210", "return True if a and b else False"),
    ("SIM222", "return a or 0 or 'x' or b"),
    ("SIM223", "return a and 1 and [] and b"),
    ("SIM300", "return not(1)<=a"),
    ("SIM905", r"""return ' a "b\\ c\'d e '.rsplit(maxsplit=2)"""),
]


def function_of(body):
    return "def run(a, b):\n" + "".join(f" {line}\n" for line in body.split("\n"))


def results(source):
    names = {}
    exec(source, names)
    return [repr(names["run"](a, b)) for a, b in itertools.product(OPERANDS, repeat=2)]


@pytest.mark.parametrize(("code", "body"), BODIES)
def test_a_fix_keeps_the_value(code, body):
    source = function_of(body)
    result = fixed(source, code)
    assert result != source
    assert results(result) == results(source)


def test_an_operand_on_several_lines_keeps_brackets():
    assert fixed("size = int(1\n+ 2)\n", "RUF046") == "size = (1\n+ 2)\n"


@pytest.mark.parametrize("value", ["2**-1", "True & True", "1 / 1", "int(a) + b"])
def test_what_may_be_no_integer_keeps_its_conversion(value):
    assert findings(f"int({value})\nround({value})\n", "RUF046 RUF057") == []


@pytest.mark.parametrize(
    ("code", "source"),
    [
        ("FURB129", "with open(a) as f:\n  rows = (x for x in f.readlines())\n"),
        ("FURB188", "stem = a[:-len(b)] if a.endswith(b) else a\n"),
        ("RUF019", "if 'a' in row and row['a']: ...\n"),
        ("RUF022", "__all__ = [\n  # old\n  'b',\n  'a',\n]\n"),
        ("RUF023", "class A:\n  __slots__ = 'b', 'a'\nprint(A.__slots__)\n"),
        ("SIM118", "for name in row.keys(): ...\n"),
        ("SIM911", "a = {}\nnext(zip(a.keys(), a.values()))\n"),
    ],
)
def test_a_fix_that_may_change_behaviour_is_unsafe(code, source):
    assert fixed(source, code, SAFE) == source != fixed(source, code)


@pytest.mark.parametrize(
    ("code", "source"),
    [
        ("RUF007", "pairs = zip(a[:3], a[1:])\n"),
        ("RUF068", "__all__ = 'a', 'a'\n"),
        ("RUF020", "from typing import Never\na: None | Never | None\n"),
        ("SIM102", "if a:  # why\n  if b:\n    c\n"),
        ("SIM905", "'a'.split('')\n"),
    ],
)
def test_no_fix_where_none_is_faithful(code, source):
    assert findings(source, code)
    assert fixed(source, code) == source


def test_a_name_is_marked_wherever_it_is_unpacked():
    source = "def f():\n" + "  a, b = g()\n  print(a)\n" * 30
    assert fixed(source, "RUF059") == source.replace(" b ", " _b ")


def test_lookalikes_are_reported_by_place_and_column():
    source = (
        'def f():\n  "\u2019"\n  return f"\u0430x{y}\xa0", \u0430  # \uff08\U0001d400\n'
    )
    assert findings(source, "RUF001 RUF002 RUF003") == [
        ("RUF002", 2, 4),
        ("RUF001", 3, 12),
        ("RUF001", 3, 17),
        ("RUF003", 3, 26),
        ("RUF003", 3, 27),
    ]


def test_long_chains_need_no_recursion():
    total = " + ".join(["[a]", "b"] * 1500)
    union = " | ".join(["None", *["int"] * 3000])
    source = f"c: {union} = {total}\nint({' + '.join('1' * 3000)})\n"
    found = findings(source, "RUF005 RUF036 RUF046")
    assert [code for code, *_ in found] == ["RUF036", "RUF005"]
