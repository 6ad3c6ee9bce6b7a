"""The base class of users' own rules, and a helper that tests one."""

from typing import ClassVar, NamedTuple

import libcst as cst
from libcst.metadata import ParentNodeProvider, Scope, ScopeProvider

Replacement = cst.CSTNode | cst.RemovalSentinel | cst.FlattenSentinel[cst.CSTNode]


class Report(NamedTuple):
    node: cst.CSTNode
    message: str
    replacement: Replacement | None


class Rule(cst.CSTVisitor):
    """A LibCST visitor: `visit_Call` runs on entering a call, `leave_Call` on leaving.

    One instance is made for each file.
    """

    METADATA_DEPENDENCIES = (ParentNodeProvider, ScopeProvider)

    code: ClassVar[str] = ""
    message: ClassVar[str] = ""
    valid: ClassVar[list[str]] = []
    # Source that is reported; or a pair of that and its fixed, formatted text.
    invalid: ClassVar[list[str | tuple[str, str]]] = []

    def __init__(self) -> None:
        super().__init__()
        self.reports: list[Report] = []

    def report(
        self,
        node: cst.CSTNode,
        message: str = "",
        replacement: Replacement | None = None,
    ) -> None:
        self.reports.append(Report(node, message or self.message, replacement))

    def parent(self, node: cst.CSTNode) -> cst.CSTNode | None:
        return self.get_metadata(ParentNodeProvider, node, None)

    def scope(self, node: cst.CSTNode) -> Scope | None:
        return self.get_metadata(ScopeProvider, node, None)


def check_examples(rule: type[Rule]) -> None:
    """Assert that the rule passes its `valid` examples, and reports the `invalid`."""
    from functools import partial
    from textwrap import dedent

    from neaten.engine.formatter import Formatter
    from neaten.engine.reviewing import Scope, review
    from neaten.lint.cst import run_rules
    from neaten.style.options import Options
    from neaten.text.edits import apply_edits, causes_of

    def clean(example: str) -> str:
        return dedent(example).strip() + "\n"

    def run(example: str) -> tuple[bool, str]:
        source = clean(example).encode()
        scope = Scope(extra_rules=(partial(run_rules, rules=[rule]),))
        result = review(Formatter(), source, Options(), scope)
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
