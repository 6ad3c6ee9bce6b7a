"""Which findings an editor is shown."""

from lsprotocol import types

from neaten.engine.findings import Finding
from neaten.report.model import is_error, is_style, message_of
from neaten.server.buffers import Buffer

MOST_STYLE_FINDINGS = 25  # more would bury what is worth reading


def diagnostics_for(buffer: Buffer, findings: list[Finding]) -> list[types.Diagnostic]:
    """A text that was never formatted gets one note that says so."""
    style = [finding for finding in findings if is_style(finding)]
    if len(style) > MOST_STYLE_FINDINGS:
        first = style[0]
        more = f"; formatting makes this change and {len(style) - 1:,} more"
        findings = [finding for finding in findings if not is_style(finding)]
        findings.append(first._replace(message=first.message + more))
    return [diagnostic(buffer, finding) for finding in findings]


def diagnostic(buffer: Buffer, finding: Finding) -> types.Diagnostic:
    span, message = buffer.range_of(finding), message_of(finding)
    severity = _severity(finding)
    return types.Diagnostic(span, message, severity, finding.code, source="neaten")


def _severity(finding: Finding) -> types.DiagnosticSeverity:
    if is_error(finding):
        return types.DiagnosticSeverity.Error
    if is_style(finding):
        return types.DiagnosticSeverity.Information
    return types.DiagnosticSeverity.Warning
