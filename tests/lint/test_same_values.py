"""Fixes of strings, collections and annotations, evaluated before and after."""

import random
import typing
import warnings

import pytest
from linting import findings, fixed

from neaten.lint.options import SAFE, UNSAFE

VALUES = """
class Box:
    size = 7
    def __repr__(self): return "Box()"
n, x, word, box, row = -42, 2.5, "é'\\"", Box(), (3, 1, 2)
table, pairs = {"k": 1, 0: "zero"}, [("b", 1), ("a", 1), ("c", 0)]
"""
PREFIXES = ["", "", "", "r", "u", "R"]
QUOTES = ['"', '"', "'", '"""', "'''"]
TEXTS = [
    "a", " ", "é", "'", '"', "#", r"\n", "\\\\", r"\N{BULLET}", r"\x7b", r"\x25",
    r"\u007d", r"\'", r"\d", "\\", "{{", "}}", "%%", "\\\n",
]  # fmt: skip
PLACEHOLDERS = """
    {} {} {} {0} {1} {2} {a} {!r} {0!s:>6} {:=+8} {:{}} {0.size} {.real} {[0]} {a[k]}
    {a:#x} {:'^5} {:} {00}
    """.split()
CONVERSIONS = """
    %s %s %s %r %a %f %.f %-9.2f %+e %08.3f %#x %-08X %o %.3x %.1s %5s %d %(k)s %(k)r
    %lf %-s %#g { } {}
    """.split() + ["% f"]
ARGUMENTS = [
    "n", "n", "x", "word", "box", "row", "table", "1_0", "-n", "n + 1", "n != 1",
    "(n, x)", "{n: x}", "[n]", "n if x else x", "(z := n)", "not n", "abs(n)", "None",
]  # fmt: skip


def outcome(source):
    names = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exec(VALUES + source, names)
    return names["result"]


def literal(rng, fields):
    def part():
        quote = rng.choice(QUOTES)
        pieces = [
            rng.choice(rng.choice([TEXTS, fields])) for _ in range(rng.randrange(4))
        ]
        return rng.choice(PREFIXES) + quote + "".join(pieces) + quote

    return rng.choice([" ", ""]).join(part() for _ in range(rng.choice([1, 1, 2])))


def format_call(rng):
    arguments = rng.choices(ARGUMENTS, k=rng.randrange(4))
    arguments += [f"a={rng.choice(ARGUMENTS)}"] * rng.randrange(2)
    return f"{literal(rng, PLACEHOLDERS)}.format({', '.join(arguments)})"


def percent(rng):
    values = "".join(f"{each}," for each in rng.choices(ARGUMENTS, k=rng.randrange(3)))
    right = rng.choice(
        [f"({values})"] * 3 + ["n", "(x)", "table", '{"k": word}', "row"]
    )
    return f"{literal(rng, CONVERSIONS)} % {right}"


def encode_call(rng):
    return f"{literal(rng, TEXTS)}.encode({rng.choice(['', repr('UTF8')])})"


def join_call(rng):
    items = [rng.choice([literal(rng, TEXTS), "word"]) for _ in range(rng.randrange(4))]
    return f"{literal(rng, TEXTS)}.join([{', '.join(items)}])"


@pytest.mark.parametrize(
    "make, codes",
    [
        (format_call, "UP030"),
        (format_call, "UP032 UP025"),
        (percent, "UP031"),
        (percent, "UP031 UP032"),
        (encode_call, "UP012"),
        (join_call, "FLY002"),
    ],
)
def test_a_string_keeps_its_value(make, codes):
    rng = random.Random(codes)
    changed = 0
    for _ in range(200):
        source = f"row = (3, 1, 2)\nresult = n and{' ' * rng.randrange(2)}{make(rng)}\n"
        try:
            before = outcome(source)
        except (SyntaxError, ValueError, TypeError, LookupError, AttributeError):
            continue
        after = fixed(source, codes)
        changed += after != source
        assert outcome(after) == before, source + after
    assert changed


@pytest.mark.parametrize(
    "expression",
    [
        "dict((k,v)for k,v in pairs)",
        "dict([((k, v) , (z := v)) for k, v in pairs])",
        "dict(((1, 2),))",
        "dict(  # sizes\n a=1,  # first\n b=(2, 3))",
        "tuple([(n)  # alone\n])",
        "tuple([*row])",
        "set((row,))",
        "list((  # all\n k for k, _ in pairs if k\n),  # done\n)",
        "list(reversed(sorted(k for k, _ in pairs)))",
        "list(reversed(sorted(row, reverse=x and n)))",
        "sorted(list(pairs), key=len)",
        "set(map(lambda k: k if k else x, row if n else pairs))",
        "dict(map(lambda k: [k, (k, k)], row))",
        'f"{set(k + 1 for k in row)}{dict(a=1)}"',
        "{k: -1 for k in row}",
        "any([k > 2 for k in row],)",
        "int(-1) ** 2, int(1_0).real, str('a'\n'b')",
    ],
)
def test_a_collection_keeps_its_value(expression):
    source = f"result = {expression}\n"
    codes = " ".join(f"C4{number:02}" for number in range(21)) + " UP018"
    after = fixed(source, codes)
    assert after != source
    assert after.count("#") == source.count("#")
    assert outcome(after) == outcome(source)


@pytest.mark.parametrize("future", ["", "from __future__ import annotations\n"])
@pytest.mark.parametrize(
    "annotation",
    [
        "Optional[int]",
        "Optional['Later']",
        "Union['Later', int, None]",
        "'Optional[Union[int, \"Later\"]]'",
        "Optional[Optional[int | None]]",
        "Union[None, None, int]",
        "None | Optional[int]",
        "Optional[\n int\n | str\n]",
        "Union[int,]",
    ],
)
def test_an_annotation_keeps_its_meaning(future, annotation):
    def hints(source):
        names = {}
        exec(source, names)
        return typing.get_type_hints(names["f"], names)

    source = (
        f"{future}from typing import Optional, Union\ndef f(a: {annotation}): ...\n"
    )
    source += "Later = float\n"
    assert hints(fixed(source, "UP007 UP045")) == hints(source)
    assert hints(fixed(source, "UP007 UP037 UP045")) == hints(source)


@pytest.mark.parametrize(
    "code, source",
    [
        ("UP045", "import threading, typing\nlock: typing.Optional[threading.Lock]\n"),
        ("UP045", "import typing\nKey = 'Later'\nkey: typing.Optional[Key]\n"),
        (
            "UP045",
            (
                "import typing\nfrom datetime import date\n"
                "class Event:\n    date: typing.Optional[date] = None\n"
            ),
        ),
        (
            "UP006",
            (
                "from __future__ import annotations\nimport typing\nclass Shelf:\n"
                "    books: typing.List[str]\n    def list(self): ...\n"
            ),
        ),
        ("UP015", "open(path, 'r', 1)\n"),
        ("UP031", "'%.3x' % n\n"),
        ("UP032", "class A:\n    text = '{0.__size}'.format(box)\n"),
        ("C413", "reversed(sorted(pairs, key=len))\n"),
        ("C413", "next(reversed(sorted(row)))\n"),
        ("C414", "sorted(reversed(pairs), key=len)\n"),
        ("C416", "table = {(1, 2): 3}\n{a: b for a, b in table}\n"),
    ],
)
def test_no_fix_where_it_would_change_the_result(code, source):
    assert findings(source, code)
    assert fixed(source, code) == source


@pytest.mark.parametrize(
    "code, source",
    [
        ("UP006", "import typing\nis_list = origin is typing.List\n"),
        ("UP008", "@wrap\nclass A:\n    def f(self):\n        super(A, self).f()\n"),
        ("UP014", "import typing\nA = typing.NamedTuple('B', [('a', int)])\n"),
        ("UP032", "'{}'.format(a, log())\n"),
        ("UP032", "'{1} {0}'.format(read(), read())\n"),
        ("UP032", "'{} {}'.format(stack, stack.pop())\n"),
        ("UP035", "from typing import Any, Iterator  # noqa: F401\n"),
        ("C420", "{key: table[0] for key in keys}\n"),
        (
            "PERF101",
            "hooks = {a, b}\ndef run():\n    for hook in list(hooks): hook()\n",
        ),
    ],
)
def test_a_fix_that_may_change_the_result_is_unsafe(code, source):
    assert fixed(source, code, SAFE) == source
    assert fixed(source, code, UNSAFE) != source
