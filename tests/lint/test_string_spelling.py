"""Fixes to quotes and to joined strings keep the value, and settle."""

import pytest
from linting import fixed, reviewed

from neaten.lint.options import SAFE

CODES = "Q000 Q001 Q002 Q003 Q004 ISC001 ISC003"


@pytest.mark.parametrize(
    "source",
    [
        r""" "\1" "" "2" """,
        r""" "\\1" "2" """,
        r""" r"\1" r"2" """,
        r""" ''"a" """,
        r""" ''"\"" """,
        r""" ""'a' """,
        r""" 'a\'' 'b' """,
        r""" "\\\"" '\\"' """,
        r""" f"{{" f"{1}" f"}}" """,
        r""" f"\"{'a'}\"" """,
        """ ("a" +\n "b" +\n "c" * 2) """,
        """ (("a") +\n "b" +\n ("c")) """,
    ],
)
def test_the_value_stays(source):
    assert eval(fixed(source.strip(), CODES, target=11)) == eval(source.strip())


def test_a_long_sum_of_strings_needs_no_second_run():
    assert "+" not in fixed("text = (" + '"line" +\n' * 200 + '"end")\n', "ISC003")


def test_quote_rules_yield_to_the_formatter():
    single = {"flake8-quotes.inline-quotes": "single"}
    result = reviewed('unit = "inch"\n', CODES, SAFE, formats=True, **single)
    assert (result.edits, result.unfixed) == ([], [])
