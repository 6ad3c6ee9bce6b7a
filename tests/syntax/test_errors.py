import ast
import random
import warnings

import pytest
from programs import program

from neaten import SourceError, parse, scan


def error_of(source):
    with pytest.raises(SourceError) as caught:
        parse(source)
    return caught.value


@pytest.mark.parametrize(
    ("source", "line", "column", "words"),
    [
        ("x = (1,\ny = 2\n", 1, 5, "'(' was never closed"),
        ("f(a]\n", 1, 4, "does not match"),
        ("é = )\n", 1, 5, "unmatched"),
        ("x = 'a\n", 1, 5, "not closed"),
        ('x = """a\n', 1, 5, "never closed"),
        ("x = 1\0\n", 1, 6, "NUL"),
        ("x = “a”\n", 1, 5, "U+201C"),
        ("print 'a'\n", 1, 1, "Python 2"),
        ("if a:\n\tb\n        c\n", 3, 9, "tabs"),
        ("if a:\n    b\n  c\n", 3, 3, "no outer block"),
        ("if a:\nb\n", 2, 1, "indented block"),
        ("a\n  b\n", 2, 3, "unexpected indent"),
        ("if a\n    b\n", 1, 5, "':'"),
        ("f(a b)\n", 1, 5, "','"),
        ("f() = 1\n", 1, 1, "cannot assign"),
        ("f(a=1, b)\n", 1, 8, "positional"),
        ("def f(a=1, b): pass\n", 1, 12, "default"),
        ("x = [*a or b]\n", 1, 7, "parentheses"),
        ("x = 1\xa0+ 2\n", 1, 6, "U+00A0"),
        ("x = 012\n", 1, 5, "leading zero"),
        ("x = '\\x1'\n", 1, 6, "hexadecimal"),
        ("x = f'{a b}'\n", 1, 10, "'}'"),
        ("x = b'é'\n", 1, 7, "ASCII"),
        ("try: pass\nx\n", 2, 1, "except"),
        ("match a:\n    case a + b: pass\n", 2, 12, "':'"),
    ],
)
def test_cause_and_place(source, line, column, words):
    error = error_of(source)
    assert (error.code, error.line, error.column) == ("syntax-error", line, column)
    assert words in error.message


def test_any_expression_may_be_unpacked_in_a_comprehension():
    assert (
        parse("[*a or b for a in c]").children[0].children[0].kind
        == "list-comprehension"
    )


def test_conflict_markers():
    error = error_of("a\n<<<<<<< ours\nb\n=======\nc\n>>>>>>> theirs\n")
    assert (error.code, error.line, error.column) == ("merge-conflict", 2, 1)
    assert parse("'''\n<<<<<<< in a string\n>>>>>>> x\n'''").children


def accepts(parser, source):
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            parser(source)
    except (SyntaxError, SourceError):
        return False
    return True


def test_agrees_with_python_when_a_token_is_deleted_or_doubled():
    chance = random.Random(0)
    for seed in range(400):
        lines = program(seed).splitlines(keepends=True)
        token = chance.choice(
            [
                token
                for token in scan("".join(lines))
                if token.text.strip() and token.line == token.end_line
            ]
        )
        line = lines[token.line - 1]
        new = chance.choice(["", f"{token.text} {token.text}"])
        lines[token.line - 1] = (
            line[: token.column - 1] + new + line[token.end_column - 1 :]
        )
        source = "".join(lines)
        # Only what Python 3.12 and later added may set us apart from the host.
        if "f'" not in line and "*" not in line and "type" not in line:
            assert accepts(parse, source) == accepts(ast.parse, source), source
