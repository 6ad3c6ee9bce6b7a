import pytest

from neaten import SourceError
from neaten.engine.formatter import Formatter
from neaten.syntax.equivalence import EXAMPLES, NO_LEEWAY
from neaten.text.edits import Cause, Edit


def verify(old, new, leeway=NO_LEEWAY):
    formatter = Formatter()
    formatter.leeway = leeway
    formatter.parse(old.encode())
    return formatter.verify(
        [Edit(0, len(old.encode()), new.encode(), Cause("", "", 0, 0))]
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("x = not a", "x = a"),
        ("x = a", "x = b"),
        ("x = a < b", "x = a > b"),
        ("x = (a + b) * c", "x = a + b * c"),
        ("x = (a and b) and c", "x = a and b and c"),
        ("x = (a,)", "x = (a)"),
        ("x[a,]", "x[a]"),
        ("f((a, b))", "f(a, b)"),
        ("f()", "f"),
        ("f(a, -b)", "f(a - b)"),
        ("x = ['a', 'b']", "x = ['a' 'b']"),
        ("(x): int", "x: int"),
        ("with ((a, b)): pass", "with (a, b): pass"),
        ("x = 1  # why", "x = 1"),
        ("x = 1  # why", "x = 1  # who"),
        ("x = 'a b'", "x = 'a  b'"),
        ("x = ' a'", "x = 'a'"),
        ("x = r'\\''", 'x = r"\'"'),
        ("x = b'a'", "x = 'a'"),
        ("x = b'\\u00E9'", "x = b'\\u00e9'"),
        ("x = f'a{b}'", "x = f'A{b}'"),
        ("x = f'{a = }'", "x = f'{a=}'"),
        ("x = f'{\"\\xAB\"=}'", "x = f'{\"\\xab\"=}'"),
        ("x = 1.0", "x = 1"),
        ("t'{a+b}'", "t'{a + b}'"),
        ("'''Doc.'''", "'''Dog.'''"),
        ("if a:\n    b\n    c", "if a:\n    b\nc"),
        ("if a:\n    if b: c\n    else: d", "if a:\n    if b: c\nelse: d"),
        ("x = 1", "x = "),
        ("x = a,", "x = a"),
        ("del x[a,]", "del x[a]"),
        ("del (a,)[0]", "del a[0]"),
        # Strings that are joined.
        ("x = 'a' 'b'", "x = 'a b'"),
        ("x = 'a' 'b'", "x = 'ba'"),
        ("x = 'a' 'b'", "x = 'a'"),
        ("x = 'a'", "x = 'a' 'b'"),
        ("x = 'a ' 'b '", "x = 'a b'"),
        ("f('a', 'b')", "f('ab')"),
        ("'a'\n'b'", "'ab'"),
        (r"x = '\1' '2'", r"x = '\12'"),
        (r"x = r'\n' 'a'", r"x = '\na'"),
        (r"x = r'a' '\n'", r"x = r'a\n'"),
        ("x = b'a' b'b'", "x = 'ab'"),
        ("x = '{a}' f'{b}'", "x = f'{a}{b}'"),
        ("x = '{{' f'{b}'", "x = f'{{{b}'"),
        ("x = 'a' f'{b}'", "x = f'{b}a'"),
        ("'a' f'b'", "'ab'"),
        ("f'a '", "f'a'"),
        ("('a ', )", "('a', )"),
        ("f('a ')", "f('a')"),
        # Fields that are formatted.
        ("f'{a}'", "f'{b}'"),
        ("f'{a}'", "t'{a}'"),
        ("f'{a}{b}'", "f'{a} {b}'"),
        ("f'{a,}'", "f'{a}'"),
        ("f'{(a + b) * c}'", "f'{a + b * c}'"),
        ("f'{ {a} }'", "f'{{a}}'"),
        ("f'{(a := 1)}'", "f'{a:=1}'"),
        ("f'{a!r}'", "f'{a!s}'"),
        ("f'{a!r}'", "f'{a}'"),
        ("f'{a: >3}'", "f'{a:>3}'"),
        ("f'{a:>3 }'", "f'{a:>3}'"),
        ("f'{a:{b}c}'", "f'{a:{b}}c'"),
        ("f'{a:{b = }}'", "f'{a:{b=}}'"),
        ("f'{a+b=}'", "f'{a + b=}'"),
        ("f'{x[\"a\"]=}'", "f\"{x['a']=}\""),
        ("f'{x[\"a \"]}'", "f'{x[\"a\"]}'"),
        ("t'{a = }'", "t'{a=}'"),
    ],
)
@pytest.mark.parametrize("leeway", [NO_LEEWAY, EXAMPLES])
def test_a_broken_layout_is_caught(old, new, leeway):
    with pytest.raises(SourceError) as caught:
        verify(old, new, leeway)
    assert caught.value.code == "unsafe"


def test_a_faithful_layout_passes():
    new = 'if a:\n    x = [\n        "it\'s",\n        0xFF,\n    ]  # c\n'
    assert verify("if (a): x=['it\\'s',0Xff] #c", new) == new.encode()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("x = 'a' \"it's\"", "x = 'ait\\'s'"),
        ("x = '{' f'{a}' '' f'{b:>{c}}'", "x = f'{{{a}{b:>{c}}'"),
        ('f\'{ a+(( b )) !r} {x["k" "l"]}\'', "f\"{a + (b)!r} {x['kl']}\""),
        ("(' Doc' 'string. ')", "'Docstring.'"),
        ("del a,", "del a"),
    ],
)
def test_strings_are_compared_by_value(old, new):
    assert verify(old, new) == new.encode()


def docstring(*lines):
    return "\n    ".join(['def f():\n    """Summary.', *lines, '"""\n'])


@pytest.mark.parametrize(
    ("old", "new", "leeway"),
    [
        (
            docstring(">>> f(1,2,)"),
            docstring(">>> f(", "...     1,", "...     2,", "... )"),
            EXAMPLES,
        ),
        (
            docstring("```", "a = 1", "b='b'", "```"),
            docstring("```", "a = 1", 'b = "b"', "```"),
            EXAMPLES,
        ),
        (
            docstring("So::", "", "  a;b", "", "End."),
            docstring("So::", "", "  a", "  b", "", "End."),
            EXAMPLES,
        ),
    ],
)
def test_what_only_one_style_may_change(old, new, leeway):
    assert verify(old, new, leeway) == new.encode()
    with pytest.raises(SourceError):
        verify(old, new, NO_LEEWAY)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ([">>> f( 1 )"], [">>> f(2)"]),
        ([">>> f( 1 )  # why"], [">>> f(1)"]),
        ([">>> f( 1 )"], ["f(1)"]),
        ([">>> f( 1 )"], []),
        ([">>> f( 1 )", "[1,2]"], [">>> f(1)", "[1, 2]"]),
        ([">>> f( 1 )", "1"], [">>> f(1)"]),
        ([">>> f(1,2)"], [">>> f(", "1, 2", ")"]),
        ([">>> f(1,2)"], [">>> f(", ">>> 1, 2)"]),
        (["Prose  a+b"], ["Prose  a + b"]),
        (["```", "a", "```", "So a+b"], ["```", "a", "```", "So a + b"]),
        (["```py", "a+b", "```"], ["```", "a + b", "```"]),
        (["```", "a+b", "```"], ["```", "a + b"]),
        (["```", "if a :", "  b", "  c", "```"], ["```", "if a:", "  b", "c", "```"]),
        (["So::", "", "  a+b", "", "End."], ["So::", "", "a + b", "", "End."]),
        (["So::", "", "  a+b", "", "End."], ["So::", "", "  a + b", "End."]),
        (
            [".. code-block:: py", "  :a:", "", "  a+b"],
            [".. code-block:: py", "", "  a + b"],
        ),
    ],
)
def test_a_broken_example_is_caught(old, new):
    with pytest.raises(SourceError) as caught:
        verify(docstring(*old), docstring(*new), EXAMPLES)
    assert caught.value.code == "unsafe"
