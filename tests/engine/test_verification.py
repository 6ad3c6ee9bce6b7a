import pytest

from neaten import SourceError
from neaten.engine.formatter import Formatter
from neaten.text.edits import Cause, Edit


def verify(old, new):
    formatter = Formatter()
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
        ("'''Doc.'''", "'''Dog.'''"),
        ("if a:\n    b\n    c", "if a:\n    b\nc"),
        ("if a:\n    if b: c\n    else: d", "if a:\n    if b: c\nelse: d"),
        ("x = 1", "x = "),
    ],
)
def test_a_broken_layout_is_caught(old, new):
    with pytest.raises(SourceError) as caught:
        verify(old, new)
    assert caught.value.code == "unsafe"


def test_a_faithful_layout_passes():
    new = 'if a:\n    x = [\n        "it\'s",\n        0xFF,\n    ]  # c\n'
    assert verify("if (a): x=['it\\'s',0Xff] #c", new) == new.encode()
