"""The base class of users' own rules, and a helper that tests one."""

from functools import partial
from textwrap import dedent

from neaten.engine.checks import Checks
from neaten.engine.formatter import Formatter
from neaten.engine.reviewing import review
from neaten.lint.cst import run_rules
from neaten.lint.cst_rule import Rule
from neaten.style.options import Options
from neaten.text.edits import apply_edits, causes_of

__all__ = ["Rule", "check_examples"]


def check_examples(rule: type[Rule]) -> None:
    """Assert that the rule passes its `valid` examples, and reports the `invalid`."""

    def clean(example: str) -> str:
        return dedent(example).strip() + "\n"

    def run(example: str) -> tuple[bool, str]:
        source = clean(example).encode()
        checks = Checks(extra_rules=(partial(run_rules, rules=[rule]),))
        result = review(Formatter(), source, Options(), checks)
        codes = {cause.code for cause in causes_of(result.edits) + result.unfixed}
        return rule.code in codes, apply_edits(source, result.edits).decode()

    assert rule.valid and rule.invalid, f"{rule.code} needs valid and invalid examples"
    for source in rule.valid:
        assert not run(source)[0], f"{rule.code} reports a valid example:\n{source}"
    for example in rule.invalid:
        source, expected = (example, None) if isinstance(example, str) else example
        is_reported, fixed = run(source)
        assert is_reported, f"{rule.code} passes an invalid example:\n{source}"
        if expected is not None:
            assert fixed == clean(expected), f"{rule.code} fixes\n{source}\nas\n{fixed}"
