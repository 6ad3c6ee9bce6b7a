"""A bad fix is dropped, and the file's other fixes are still made."""

import pytest

from neaten.engine.checks import Checks
from neaten.engine.formatter import Formatter
from neaten.engine.reviewing import review
from neaten.style.options import Options
from neaten.text.edits import Cause, Edit, apply_edits


def reviewed(source, fixes):
    """`fixes` gives each word's replacements, as spans from the word's start."""

    def rule(diagnostics):
        text = diagnostics.tree.tokens.text
        for word, replacements in fixes.items():
            if (at := text.find(word)) >= 0:
                cause = Cause(word.decode(), "change it", at, at + len(word))
                edits = [Edit(at + a, at + b, new, cause) for a, b, new in replacements]
                diagnostics.report(cause, edits)

    result = review(Formatter(), source, Options(), Checks(extra_rules=(rule,)))
    return apply_edits(source, result.edits), [each.code for each in result.unfixed]


@pytest.mark.parametrize(
    "replacements",
    [[(0, 2, b"x"), (1, 3, b"y")], [(0, 3, b"if")], [(0, 3, b"bad")]],
    ids=["overlaps itself", "does not parse", "changes nothing"],
)
def test_a_bad_fix_is_reported_and_not_made(replacements):
    fixes = {b"bad": replacements, b"good": [(0, 4, b"fine")]}
    assert reviewed(b"bad = good\n", fixes) == (b"bad = fine\n", ["bad"])


def test_fixes_that_fail_only_together_are_made_in_turn_and_blame_no_other():
    fixes = {b"a,": [(0, 2, b"")], b"b,": [(0, 2, b"")], b"good": [(0, 4, b"fine")]}
    source = b"from m import (a, b,)\ngood\n"
    assert reviewed(source, fixes) == (b"from m import (\n    b,\n)\n\nfine\n", ["b,"])
