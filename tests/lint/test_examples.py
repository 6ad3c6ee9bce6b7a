"""The examples in each rule's docstring."""

import pytest
from linting import findings, fixed

from neaten.lint.examples import examples_of, explanation_of
from neaten.lint.options import BY_HAND
from neaten.lint.registry import all_rules

RULES = list(all_rules())
ON_PYTHON = [rule for rule in RULES if rule.code != "RUF200"]  # see test_pyproject.py


@pytest.mark.parametrize("rule", ON_PYTHON, ids=lambda rule: rule.code)
def test_examples(rule):
    examples = examples_of(rule)
    headings = {example.heading for example in examples}
    assert explanation_of(rule)
    assert headings >= {"Flagged", "Fine"}
    assert ("Fixed" in headings) == (rule.fix != BY_HAND)
    for before, example in zip([None, *examples], examples, strict=False):
        settings = dict((before if example.heading == "Fixed" else example).settings)
        codes = f"{rule.code} {settings.pop('beside', '')}"
        found = [
            each
            for each in findings(example.source, codes, **settings)
            if each[0] == rule.code
        ]
        assert bool(found) == (example.heading == "Flagged"), example.source
        if example.heading == "Fixed":
            assert fixed(before.source, codes, **settings) == example.source


def test_each_rule_has_a_name_of_its_own():
    assert len({rule.name for rule in RULES}) == len(RULES)
