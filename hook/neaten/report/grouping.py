"""Joining fixes into suggestions, of which a reviewer may accept any and no other."""

from bisect import bisect_right

from neaten.engine.findings import Finding
from neaten.engine.formatter import Formatter
from neaten.report.model import FileReport
from neaten.text.errors import SourceError
from neaten.text.line_endings import with_lf
from neaten.text.positions import LineTable


def independent_groups(report: FileReport) -> list[list[Finding]]:
    """Fixes that share a line go together, and so do all that indent one statement.

    Indenting only some lines of a block would break it, or change what it does.
    A group is left out if one of its fixes relies on a fix made elsewhere.
    """
    spans = sorted(
        (finding.fix[0].line, finding.fix[-1].end_line, number)
        for number, finding in enumerate(report.listed)
        if finding.fix
    )
    moving = [span for span in spans if report.listed[span[2]].moves_statement]
    tops = _top_level_lines(report.text) if moving else []
    ends = {bisect_right(tops, first): last for first, last, _ in moving}
    reach = {number: ends[bisect_right(tops, first)] for first, _, number in moving}
    groups: list[list[int]] = []
    end = 0
    for first, last, number in spans:
        if first > end:
            groups.append([])
        groups[-1].append(number)
        end = max(end, last, reach.get(number, 0))
    found = [[report.listed[number] for number in sorted(group)] for group in groups]
    return [group for group in found if not any(each.needs_others for each in group)]


def _top_level_lines(text: bytes) -> list[int]:
    """Where each statement begins. A text that is not Python counts as one."""
    source = with_lf(text)
    try:
        tree = Formatter().parse(source)
    except SourceError:
        return []
    lines = LineTable(source)
    return [lines.line_of(tree.start(node)) for node in tree.children(tree.count - 1)]
