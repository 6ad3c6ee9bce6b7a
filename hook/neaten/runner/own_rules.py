"""A project's pattern rules as a whole: explaining one, and checking their examples."""

import os
from collections.abc import Iterator, Sequence
from textwrap import dedent, indent

from neaten.engine.checks import Checks
from neaten.engine.examples import example_failures
from neaten.lint.options import SAFE
from neaten.lint.patterns.declared import PatternRule
from neaten.project.discovery import check_exists
from neaten.runner.request import Request
from neaten.runner.run import Run
from neaten.settings.keys import UsageError
from neaten.settings.layers import LINT
from neaten.settings.model import Settings


def declared_rules(request: Request) -> list[tuple[PatternRule, Settings]]:
    """Those of the configs of the request's paths, whether or not they are selected."""
    linting = request.settings | {"lint": True}
    run = Run(request._replace(paths=request.paths or ["."], settings=linting))
    found: dict[PatternRule, Settings] = {}
    for named in run.named:
        check_exists(named)
        rules = run.lookup.folder(named.folder()).rules
        declared = rules.value("rule")
        settings = rules.settings(os.path.join(named.folder(), ""), LINT)
        found |= dict.fromkeys(
            declared if isinstance(declared, tuple) else (), settings
        )
    return list(found.items())


def check_examples(request: Request) -> tuple[int, list[str]]:
    """How many examples there are, and what is wrong with them."""
    rules = declared_rules(request)
    count = sum(len(rule.valid) + len(rule.invalid) for rule, _ in rules)
    if not count:
        raise UsageError(
            "no [[tool.neaten.rule]] here has a valid or an invalid example"
        )
    return count, [failure for pair in rules for failure in _failures(*pair)]


def _failures(rule: PatternRule, settings: Settings) -> Iterator[str]:
    lint = settings.lint._replace(rules=frozenset(), fix_level=SAFE, patterns=(rule,))
    options = settings.options._replace(
        skip_source_first_line=False, line_ending="auto"
    )
    return example_failures(rule.code, rule.valid, rule.invalid, options, Checks(lint))


def describe(rule: PatternRule) -> str:
    def titled(title: str, sources: Sequence[str | None]) -> list[str]:
        blocks = [indent(dedent(each).strip(), "    ") for each in sources if each]
        return [f"{title}:\n{block}" for block in blocks]

    parts = [f"{rule.code}: {rule.message}", *titled("Matches", rule.patterns)]
    parts += titled("Inside", rule.inside) + titled("Not inside", rule.not_inside)
    parts += titled("Under --fix, becomes", [rule.replace])
    for source, fixed in rule.invalid:
        parts += titled("Flagged", [source]) + titled("Fixed", [fixed])
    return "\n\n".join(parts + titled("Fine", rule.valid))
