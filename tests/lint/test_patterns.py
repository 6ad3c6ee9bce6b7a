"""What patterns match, and what templates write."""

import ast

import pytest
from cases import FIXTURES, load_case

from neaten import Options
from neaten.engine.checks import Checks
from neaten.engine.formatter import Formatter
from neaten.engine.reviewing import review
from neaten.lint.options import SAFE, LintOptions
from neaten.lint.patterns.compiling import BadRule, compiled
from neaten.lint.patterns.declared import Condition, PatternRule
from neaten.lint.patterns.running import may_match
from neaten.text.edits import apply_edits


def searched(source, pattern, template=None, formats=False, **more):
    rule = PatternRule("match", (pattern,), replace=template, **more)
    lint = LintOptions(fix_level=SAFE, patterns=(rule,))
    checks = Checks(lint, formats=False, formats_replaced=formats)
    result = review(Formatter(), source.encode(), Options(), checks)
    assert may_match((rule,), source.encode()) or not (result.edits or result.unfixed)
    return result


def found(source, pattern, **more):
    causes = searched(source, pattern, **more).unfixed
    spans = sorted((cause.start, cause.end) for cause in causes)
    return [source.encode()[start:end].decode() for start, end in spans]


def replaced(source, pattern, template, formats=False):
    edits = searched(source, pattern, template, formats).edits
    return apply_edits(source.encode(), edits).decode()


@pytest.mark.parametrize(
    ("pattern", "source", "matches"),
    [
        ("f($X)", "f(1); f(); f(1, 2); f(*a); f(k=1); g.f(1)", ["f(1)"]),
        ("f($$$)", "f(); f(*a, k=1, **b)", ["f()", "f(*a, k=1, **b)"]),
        (
            "f('a', 16)",
            'f(\n  ("a"),  # c\n  0x10,\n)',
            ['f(\n  ("a"),  # c\n  0x10,\n)'],
        ),
        ("f($$$, key=$K, $$$)", "f(a, key=1, b=2); f(key)", ["f(a, key=1, b=2)"]),
        ("$X == $X", "a.b == (a.b); a == b; 1 == 1.0", ["a.b == (a.b)"]),
        ("$_ + $_", "a + b - c + d", ["a + b", "a + b - c + d"]),
        ("[$$$A, $X, $$$B, $X]", "[1, 2, 3, 2]; [1, 2]", ["[1, 2, 3, 2]"]),
        ("{$$$, 'k': $V, $$$}", "{1: 2, 'k': 3}; {'k'}", ["{1: 2, 'k': 3}"]),
        ("$X.strip()", "f'{a.strip()}'; 'a.strip()'", ["a.strip()"]),
        ("$A and b", "a and b and c and b; a or b", ["a and b", "a and b and c and b"]),
        ("f(a.b or $X)", "f(a.b or c); f(a.b or c or d)", ["f(a.b or c)"]),
        (
            "def $F($$$, $LAST): $$$",
            "def f() -> a: 1\ndef g[T](b) -> c: 1",
            ["def g[T](b) -> c: 1"],
        ),
        (
            "def $F[T]() -> $R: $$$",
            "def f() -> a: 1\ndef g[T]() -> c: 1",
            ["def g[T]() -> c: 1"],
        ),
        ("f(($$$XS))", "f(a); f((a,)); f(()); f(a, b)", ["f((a,))", "f(())"]),
        ("lambda $X: $X", "lambda a: a; lambda a: b; lambda a=1: a", ["lambda a: a"]),
        ("$X.y", "match a:\n  case b.y: c.y", ["c.y"]),
        ("f('$X')", "f('$X'); f('a')", ["f('$X')"]),
        ("id = $X", "id = 1", ["id = 1"]),
        ("return $X", "def f():\n  return\n  return 1, 2", ["return 1, 2"]),
        (
            "$V = $X\nreturn $V",
            "def f():\n  a = 1\n  return a\n  b = 1\n  return a",
            ["a = 1\n  return a"],
        ),
        ("if $C:\n  $$$", "if a: b\nif c: d\nelse: e", ["if a: b"]),
        ("def $F($$$): $$$", "@d\ndef f(a) -> b: c", ["@d\ndef f(a) -> b: c"]),
        (
            "List[$X]",
            "from typing import List\na: 'List[int]'\nb: List[str]",
            ["List[str]"],
        ),
        ("f($X)", "f(1)  # noqa", ["f(1)"]),
    ],
)
def test_matches(pattern, source, matches):
    assert found(source + "\n", pattern) == matches


@pytest.mark.parametrize(
    ("source", "is_match"),
    [
        ("import requests\nrequests.get(u)", True),
        ("import requests as r\nr.get(u)", True),
        ("from requests import get as fetch\nfetch(u)", True),
        ("def f():\n  from requests import get\n  get(u)", True),
        ("requests.get(u)", True),
        ("from requests import get\ndef f(get): get(u)", False),
        ("import requests\ndef f(requests): requests.get(u)", False),
        ("import httpx as requests\nrequests.get(u)", False),
        ("from other import get\nget(u)", False),
    ],
)
def test_a_dotted_name_goes_by_the_imports(source, is_match):
    assert bool(found(source + "\n", "requests.get($$$A)")) == is_match


def test_conditions_on_holes():
    def where(pattern, source, *condition):
        return found(source + "\n", pattern, conditions=(Condition(*condition),))

    assert where("f($X)", "f(a_id); f(b)", "X", "_id$") == ["f(a_id)"]
    assert where("f($X)", "f(1); f('a'); f(a)", "X", "", ("number", "name")) == [
        "f(1)",
        "f(a)",
    ]
    assert where(
        "f($$$, $X, $$$)", "f(a, f'{b}', c); f(a)", "X", "", ("f-string",)
    ) == ["f(a, f'{b}', c)"]
    assert where("f($$$A)", "f(1, 'a'); f(1, a)", "A", "", ("literal",)) == [
        "f(1, 'a')"
    ]
    assert where("def $F(): $$$", "def test_a(): 1\ndef b(): 1", "F", "^test") == [
        "def test_a(): 1"
    ]


def test_surroundings():
    source = """\
f(1)
async def a(x) -> None:
    for item in x:
        f(item)
        f(2)
    else:
        f(3)
if __name__ == "__main__":
    f(4)
else:
    f(5)
"""
    assert found(source, "f($X)", inside=("def $_($$$): $$$",)) == [
        "f(item)",
        "f(2)",
        "f(3)",
    ]
    assert found(source, "f($X)", inside=("for $X in $_: $$$",)) == ["f(item)"]
    outside = ("if __name__ == '__main__': $$$", "for $_ in $_: $$$")
    assert found(source, "f($X)", not_inside=outside) == ["f(1)", "f(3)", "f(5)"]


@pytest.mark.parametrize(
    ("pattern", "template", "source", "expected"),
    [
        # Parentheses.
        ("double($X)", "$X * 2", "-double(a + b) ** c", "-((a + b) * 2) ** c"),
        (
            "len($X)",
            "$X.size",
            "len(1), len(await a), len((b))",
            "(1).size, (await a).size, b.size",
        ),
        (
            "f($X)",
            "g($X, 1)",
            "f(a for a in b); f((1, 2))",
            "g((a for a in b), 1); g((1, 2), 1)",
        ),
        ("f($$$A)", "[$$$A]", "f(a for a in b)", "[(a for a in b)]"),
        (
            "f($$$A)",
            "g(0, $$$A, k=1)",
            "f(); f(*a); f(a, b)",
            "g(0, k=1); g(0, *a, k=1); g(0, a, b, k=1)",
        ),
        ("f($X)", "x = $X", "f(a +\n  b)", "x = (a +\n  b)"),
        ("f($$$A)", "g($$$A)", "f(\n    a,\n    b,\n)", "g(\n    a,\n    b,\n)"),
        ("a and b", "c, d", "x = a and b and e", "x = (c, d) and e"),
        ("$A or $B", "$B or $A", "(a or b or c).d", "(c or b or a).d"),
        (
            "def f($$$P): $$$B",
            "def g($$$P): $$$B",
            "def f() -> a: 1",
            "def f() -> a: 1",
        ),
        ("f($$$A)", "g(($$$A))", "f(); f(a); f(a, b)", "g(()); g((a,)); g((a, b))"),
        ("f($$$A)", "g((0, $$$A))", "f()", "g((0, ))"),
        # Rounds.
        ("f($X)", "g($X)", "f(f(f(a)))", "g(g(g(a)))"),
        ("f($X)", "f(f($X))", "f(f(a))", "f(f(f(f(a))))"),
        ("$A + $B", "$B + $A", "a + b + c", "c + (b + a)"),
        # Statements.
        ("f($X)", "a = $X\nb = a", "if c:\n\tf(1)", "if c:\n\ta = 1\n\tb = a"),
        (
            "if $C:\n    $$$B",
            "with lock:\n    if $C:\n        $$$B",
            "if a:\n  # c\n  b = '''\n  x'''\n  d",
            "with lock:\n    if a:\n        # c\n        b = '''\n  x'''\n        d",
        ),
        (
            "$V = $X\nreturn $V",
            "return $X",
            "def f():\n    a = 1, 2\n    return a",
            "def f():\n    return 1, 2",
        ),
        (
            "print($$$)",
            "",
            "print(1)\nif a:\n    print(2)\n    print(3)",
            "if a:\n    pass",
        ),
        ("a()\nb()", "", "if c:\n    a()\n    b()\na()\nb()\nd", "if c:\n    pass\nd"),
        # Imports.
        (
            "old($X)",
            "json.dumps($X)",
            '"""Doc."""\nold(1); old(2)',
            '"""Doc."""\nimport json\njson.dumps(1); json.dumps(2)',
        ),
        (
            "old($X)",
            "json.dumps($X)",
            "from json import dumps as d\nold(1)",
            "from json import dumps as d\nd(1)",
        ),
        ("old($X)", "os.environ.get($X)", "old(1)", "import os\nos.environ.get(1)"),
        (
            "old($X)",
            "urllib.parse.quote($X)",
            "old(1)",
            "import urllib.parse\nurllib.parse.quote(1)",
        ),
        (
            "old($X)",
            "from flask import g\ng.get($X)",
            "old(1); old(2)",
            "from flask import g\ng.get(1); g.get(2)",
        ),
        (
            "old($X)",
            "from flask import g\ng.get($X)",
            "from flask import g\nold(1)",
            "from flask import g\ng.get(1)",
        ),
        (
            "old($X)",
            "done.wait($X)",
            "def f(done):\n    old(1)",
            "def f(done):\n    done.wait(1)",
        ),
        (
            "log.warn($X)",
            "log.warning($X)",
            "from a import *\nlog.warn(1)",
            "from a import *\nlog.warning(1)",
        ),
        (
            "old($X)",
            "with open($X) as f:\n    f.read()",
            "old(1)",
            "with open(1) as f:\n    f.read()",
        ),
        (
            "import old",
            "import new\nimport newer",
            "if a:\n    import old",
            "if a:\n    import new\n    import newer",
        ),
    ],
)
def test_replacing(pattern, template, source, expected):
    assert replaced(source + "\n", pattern, template) == expected + "\n"


@pytest.mark.parametrize(
    ("template", "source"),
    [
        ("new($X)", "old(  # why\n    1)"),
        ("new($X)", "f'{old(1)=}'"),
        ("x = $X", "y = old(1)"),
        ("", "y = old(1)"),
        ("a\nb", "if c: old(1)"),
        ("json.dumps($X)", "def f(json): old(1)"),
        ("httpx.get($X)", "import httpx\ndef f(httpx): old(1)"),
        ("list($X)", "list = 1\nold(1)"),
        ("done.wait($X)", "def f(done): pass\ndef g(): old(1)"),
        ("self.wait($X)", "def g(): old(1)"),
        ("from flask import g\ng.get($X)", "g = 1\nold(1)"),
    ],
)
def test_what_cannot_be_replaced_is_reported(template, source):
    result = searched(source + "\n", "old($X)", template, formats=True)
    assert (result.edits, len(result.unfixed)) == ([], 1)


def test_only_the_changed_statements_are_formatted():
    source = "a  =  'a'\n\n\n\n\nb  =  old( 'b' )\nif  old(c) :\n  d  =  1\n"
    result = searched(source, "old($X)", "new($X)", formats=True)
    assert apply_edits(source.encode(), result.edits).decode() == (
        "a  =  'a'\n\n\n\n\nb = new(\"b\")\nif new(c):\n  d  =  1\n"
    )
    assert [cause.start for cause in dict.fromkeys(e.cause for e in result.edits)] == [
        source.index("old("),
        source.index("old(c"),
    ]


def real_sources():
    sample = "x = [a if b else (c if d else e), (f if g else h).i, lambda: j if k else m and n and o]\n"
    yield sample, ast.dump(ast.parse(sample))
    for path in sorted(FIXTURES.rglob("*.case"))[::3]:
        source = load_case(path)[1]
        try:
            yield source, ast.dump(ast.parse(source))
        except (SyntaxError, SyntaxWarning):
            continue


# Each pattern, and a form that hides its precedence.
FORMS = {
    "$A + $B": "hidden_($A, $B)",
    "$A and $B": "hidden_($A, $B)",
    "not $A": "hidden_($A)",
    "$A if $B else $C": "hidden_($A, $B, $C)",
    "$F($$$A)": None,
    "return $A": "hidden_($A)",
    "if $C:\n    $$$B": "while hidden_($C):\n    $$$B",
    "$A = $B": None,
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("pattern", FORMS)
def test_a_pattern_that_replaces_itself_changes_nothing(pattern):
    for source, _ in real_sources():
        assert searched(source, pattern, pattern, formats=True).edits == []


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("pattern", [each for each in FORMS if FORMS[each]])
def test_there_and_back_gives_the_same_tree(pattern):
    changed = 0
    for source, tree in real_sources():
        hidden = replaced(source, pattern, FORMS[pattern])
        back = replaced(hidden, FORMS[pattern], pattern)
        if "hidden_" not in back:
            changed += hidden != source
            assert ast.dump(ast.parse(back)) == tree
    assert changed


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"patterns": ("f($X",)}, "pattern 'f($X' at 1:2"),
        ({"patterns": ("a\nf($x)",)}, "at 2:3: $x is no hole"),
        ({"patterns": ("f($$X)",)}, "$$X is no hole"),
        ({"patterns": ("f($X, $$$X)",)}, "at 1:7: this was $X before"),
        ({"patterns": ("$X",)}, "more than a hole"),
        ({"patterns": ("",)}, "empty"),
        ({"patterns": ("f($$$A, $$$B, $$$C, $$$D)",)}, "over 3 of $$$"),
        ({"patterns": ("f(" + "a, " * 700 + ")",)}, "over 2000 characters"),
        ({"patterns": ("[" * 50 + "]" * 50,)}, "nested over 40"),
        ({"replace": "g($Y)"}, "replace 'g($Y)' at 1:3: the pattern has no hole $Y"),
        ({"replace": "g($_)"}, "has no name"),
        ({"replace": "g("}, "replace 'g(' at 1:2"),
        ({"inside": ("a\nb",)}, "one statement"),
        ({"conditions": (Condition("Y"),)}, "no pattern has the hole $Y"),
        ({"conditions": (Condition("X", "("),)}, "not valid"),
        ({"conditions": (Condition("X", "", ("text",)),)}, "f-string"),
    ],
)
def test_a_bad_rule_is_refused(rule, words):
    with pytest.raises(BadRule) as caught:
        compiled(PatternRule(**{"code": "a", "patterns": ("f($X)",)} | rule))
    assert words in str(caught.value)
