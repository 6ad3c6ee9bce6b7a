"""The rounds of `--replace`, which formats only the statements that it changes."""

from bisect import bisect_right

from neaten.codes import MATCH
from neaten.engine.changed import Region, format_changes
from neaten.engine.checks import Checks
from neaten.engine.formatter import ByteSpans, Formatter
from neaten.engine.rounds import Rounds
from neaten.style.options import Options
from neaten.text.edits import Cause, Edit
from neaten.text.positions import LineTable


class Replacing(Rounds):
    def __init__(
        self,
        formatter: Formatter,
        options: Options,
        checks: Checks,
        changes: ByteSpans | None,
    ) -> None:
        super().__init__(formatter, options, checks._replace(formats=True), changes)

    def layout_edits(self, bare_commas: set[int]) -> list[Edit]:
        """The blank lines above a statement are not its own."""
        if not (spans := self.written.get(MATCH)):
            return []
        written = Region(spans)
        edits = format_changes(self.formatter, self.options, spans, bare_commas)
        return [
            edit
            for edit in edits
            if edit.cause.code != "blank-lines"
            or written.covers(edit.start - 1, edit.end + 1)
        ]

    def with_absorbed_fixes(self) -> list[Edit]:
        """The layout of a statement is part of the replacement that is nearest."""
        edits = super().with_absorbed_fixes()
        line_of = LineTable(self.source).line_of
        matches = sorted(self.fixed, key=lambda cause: cause.start)
        starts = [cause.start for cause in matches]
        owners: dict[Cause, Cause] = {cause: cause for cause in matches}
        for edit in edits:
            if edit.cause not in owners:
                index = bisect_right(starts, edit.start)
                before = matches[max(index - 1, 0)]
                after = matches[min(index, len(matches) - 1)]
                line = line_of(edit.start)
                is_nearer = line_of(after.start) - line < line - line_of(before.end)
                owners[edit.cause] = after if is_nearer else before
            edit.cause = owners[edit.cause]
        return edits
