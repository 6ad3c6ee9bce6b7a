"""The base class of users' own rules, and a helper that tests one."""

from functools import partial
from os import PathLike, fspath

from neaten.engine.checks import Checks
from neaten.engine.examples import example_failures
from neaten.lint.cst import run_rules
from neaten.lint.cst_rule import Rule
from neaten.style.options import Options

__all__ = ["Rule", "check_examples"]


def check_examples(rule: type[Rule] | str | PathLike[str]) -> None:
    """Assert that the rule passes its `valid` examples, and reports the `invalid`.

    Given a path, do so for each `[[tool.neaten.rule]]` of the config that holds there.
    """
    if isinstance(rule, type):
        assert (
            rule.valid and rule.invalid
        ), f"{rule.code} needs valid and invalid examples"
        invalid = [(x, None) if isinstance(x, str) else x for x in rule.invalid]
        checks = Checks(extra_rules=(partial(run_rules, rules=[rule]),))
        failures = list(
            example_failures(rule.code, rule.valid, invalid, Options(), checks)
        )
    else:
        from neaten.runner import own_rules
        from neaten.runner.request import Request

        _, failures = own_rules.check_examples(Request([fspath(rule)], {}))
    assert not failures, "\n".join(failures)
