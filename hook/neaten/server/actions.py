"""Code actions: quick fixes, and fixing or sorting a whole text."""

from collections.abc import Iterator, Sequence
from itertools import islice

from lsprotocol import types

from neaten.codes import BLOCKWISE
from neaten.engine.findings import Finding
from neaten.report.grouping import independent_groups
from neaten.report.model import FileReport, is_style, message_of
from neaten.server.buffers import Buffer, on_lines
from neaten.server.diagnostics import diagnostic
from neaten.server.jobs import FIX_ALL, ORGANIZE_IMPORTS, Found
from neaten.server.session import Session

QUICK_FIX = "quickfix"
SOURCE_ACTIONS = {
    "source.fixAll.neaten": ("neaten: make all safe fixes", FIX_ALL),
    "source.organizeImports.neaten": ("neaten: sort the imports", ORGANIZE_IMPORTS),
}
KINDS = [QUICK_FIX, *SOURCE_ACTIONS]
MOST_QUICK_FIXES = 20  # a longer menu is of no use


def code_actions(
    session: Session, params: types.CodeActionParams
) -> list[types.CodeAction]:
    uri, context = params.text_document.uri, params.context
    # An editor asks on each move of the cursor, which is no time to fix a whole file.
    is_automatic = context.trigger_kind == types.CodeActionTriggerKind.Automatic
    wanted = context.only or ([QUICK_FIX] if is_automatic else KINDS)
    actions: list[types.CodeAction] = []
    if _is_among(QUICK_FIX, wanted):
        found = session.diagnosis(uri).get(uri, Found())
        fixes = _quick_fixes(uri, session.buffer(uri), found, params.range)
        actions += islice(fixes, MOST_QUICK_FIXES)
    for kind, (title, job) in SOURCE_ACTIONS.items():
        if _is_among(kind, wanted) and (edits := session.edits(uri, job)):
            edit = types.WorkspaceEdit({uri: edits})
            actions.append(types.CodeAction(title, kind, edit=edit))
    return actions


def _is_among(kind: str, wanted: Sequence[str]) -> bool:
    """Kinds nest: `source` asks for `source.fixAll.neaten` too."""
    return any(kind == each or kind.startswith(each + ".") for each in wanted)


def _quick_fixes(
    uri: str, buffer: Buffer, found: Found, span: types.Range
) -> Iterator[types.CodeAction]:
    """Those for lint findings come first."""

    def action(
        finding: Finding, fixed: list[Finding], note: str = ""
    ) -> types.CodeAction:
        return types.CodeAction(
            f"neaten: {message_of(finding)}{note}",
            QUICK_FIX,
            [diagnostic(buffer, finding)],
            edit=types.WorkspaceEdit({uri: buffer.text_edits(fixed)}),
        )

    for finding in on_lines(found.safe_offers, span):
        yield action(finding, [finding])
    for finding in on_lines(found.unsafe_offers, span):
        yield action(finding, [finding], "; the fix is unsafe")
    for finding, fixed in _fixed_together(buffer, found.findings, span):
        yield action(finding, fixed)


def _fixed_together(
    buffer: Buffer, findings: list[Finding], span: types.Range
) -> Iterator[tuple[Finding, list[Finding]]]:
    """Most fixes of style stand alone. Any other takes its group, once."""
    groups = None
    for finding in on_lines(findings, span):
        if finding.fix and is_style(finding) and finding.code not in BLOCKWISE:
            yield finding, [finding]
        elif finding.fix:
            if groups is None:
                found = independent_groups(
                    FileReport("", "", buffer.source(), findings)
                )
                groups = {id(each): group for group in found for each in group}
            if group := groups.get(id(finding)):
                yield finding, group
                for each in group:
                    del groups[id(each)]
