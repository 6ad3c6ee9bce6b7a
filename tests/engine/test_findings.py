import pytest
from support import apply_fixes, meaning

from neaten import Options, check_source

LONG = "a" * 45


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("x = [1, 2, 3,]\n", [(1, 13, "trailing-comma")]),
        ("f(g([1, 2,]))\n", [(1, 10, "trailing-comma")]),
        (
            "x = [[1,], [2,],]\n",
            [
                (1, 8, "trailing-comma"),
                (1, 14, "trailing-comma"),
                (1, 16, "trailing-comma"),
            ],
        ),
        ("é = 'x'\n", [(1, 5, "quotes")]),
        ("x  = f( 1)\n", [(1, 2, "spacing"), (1, 8, "spacing")]),
        ("x = 1 # c\n", [(1, 6, "spacing")]),
        (f"f({LONG}, {LONG})\n", [(1, 3, "too-long")]),
        (f"x = {LONG} + {LONG}\n", [(1, 4, "too-long")]),
        ("x = [\n    1,\n    2\n]\n", [(1, 6, "fits-on-line")]),
        (f"f(\n    {LONG},\n    {LONG}\n)\n", [(3, 50, "final-comma")]),
        ("x = [\n  1,\n  2,\n]\n", [(2, 1, "indentation")]),
        ("if a:\n  b\n", [(2, 1, "indentation")]),
        ("a\n\n\n\nb\n", [(2, 1, "blank-lines")]),
        ("a \n", [(1, 2, "trailing-whitespace")]),
        ("if (a):\n    b\n", [(1, 3, "parentheses")]),
        ("from a import (b,\n    c)\n", [(1, 18, "fits-on-line")]),
        ("a; b\n", [(1, 2, "one-statement")]),
        ("a = \\\n    1\n", [(1, 4, "backslash")]),
        ("#c\n", [(1, 1, "comment")]),
        ('""" Doc. """\n', [(1, 1, "docstring")]),
        (
            'x = u"a", "\\xAB", 1E5\n',
            [(1, 5, "string-prefix"), (1, 11, "escape-case"), (1, 19, "number")],
        ),
        ("a", [(1, 2, "line-ending")]),
        ("a\r\nb\nc\n", [(2, 2, "line-ending")]),
        ("a\rb  = 1\r", [(2, 2, "spacing")]),
        ("x = (1,)\ny = x[1,]\n", []),
    ],
)
def test_one_finding_per_cause(source, expected):
    assert [
        (found.line, found.column, found.code) for found in check_source(source)
    ] == expected


@pytest.mark.parametrize(
    "source",
    [
        "while (not {table[a\n, b,].name:\n a\n ,\n }): pass\n",
        "x = {key: a + f(b,), other: a + long_name(c)}\n",
    ],
)
def test_no_fix_changes_half_of_a_pair_of_parentheses(source):
    for finding in check_source(source, Options(preview=True, line_length=20)):
        assert meaning(apply_fixes(source, finding.fix)) == meaning(source)


def test_a_skipped_first_line_still_counts():
    [finding] = check_source(
        "not python!\nx  = 1\n", Options(skip_source_first_line=True)
    )
    assert (finding.line, finding.column) == (2, 2)


def test_code_that_fits_is_not_called_too_long():
    [finding] = check_source(f"x = ({LONG} +\n    {LONG})\n")
    assert (finding.code, finding.message) == ("line-break", "the split belongs here")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        # It overflows only once it is spaced, or indented.
        ("f(aaaaa,bbbbb,ccccc)\n", (1, "line-break")),
        ("if a:\n f(aaaaa, bbbbb, cc)\n", (2, "line-break")),
        # Width is counted in columns, not in bytes.
        ("x = (ééééééééééé +\n    ééééé)\n", (1, "line-break")),
        ("f(漢字漢字漢字, 漢字)\n", (1, "too-long")),
        # The split starts on a line that fits, for the sake of one that does not.
        ("f(aaaaa,\n  bbbbbbbbbb, cccccccccc)\n", (2, "too-long")),
    ],
)
def test_too_long_stands_only_on_a_line_that_overflows(source, expected):
    findings = check_source(source, Options(line_length=20))
    splits = [found for found in findings if found.code in ("too-long", "line-break")]
    assert [(found.line, found.code) for found in splits] == [expected]
