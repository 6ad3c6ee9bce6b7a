"""The base class of users' LibCST rules, which they import from `neaten.rules`."""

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
