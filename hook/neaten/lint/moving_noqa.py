"""Keeping a finding silenced when formatting puts its `# noqa` on another line."""

from bisect import bisect_left

from neaten.lint.diagnostics import Diagnostics
from neaten.lint.suppression import Noqa, is_named_by
from neaten.text.edits import Cause, Edit, span_of
from neaten.text.mapping import PositionMap

MESSAGE = "this noqa goes with the code that it silences"


def follow_findings(
    before: Diagnostics, after: Diagnostics, positions: PositionMap
) -> list[Edit]:
    """Edits to the formatted text. `positions` lead there from the text `before`."""
    suppressions = after.suppressions
    line_ends = sorted(suppressions.by_line_end)
    wanted: dict[int, list[str]] = {}  # codes, by the end of the line that needs them
    left: dict[int, tuple[Noqa, list[Cause]]] = (
        {}
    )  # each comment, and what went from it
    silenced: dict[str, list[tuple[int, int]]] = {}
    for code, start, end in before.silenced:
        silenced.setdefault(code, []).append(positions.span_forward(start, end))
    for lines in silenced.values():
        lines.sort(key=lambda line: line[1])
    for problem in after.problems:
        cause = problem.cause
        lines = silenced.get(cause.code, [])
        index = bisect_left(lines, cause.start, key=lambda line: line[1])
        if index == len(lines) or cause.start < lines[index][0]:
            continue
        wanted.setdefault(suppressions.line_end(cause.start), []).append(
            cause.alias or cause.code
        )
        last = suppressions.line_end(lines[index][1])
        for end in line_ends[
            bisect_left(line_ends, lines[index][0]) : bisect_left(line_ends, last + 1)
        ]:
            for noqa in suppressions.by_line_end[end]:
                left.setdefault(noqa.start, (noqa, []))[1].append(cause)
    text = after.tree.tokens.text
    edits = [
        _without(text, noqa, causes)
        for noqa, causes in left.values()
        if noqa.codes or not noqa.used
    ]
    for end, codes in wanted.items():
        edits.append(
            _edit(end, end, f"  # noqa: {', '.join(dict.fromkeys(codes))}".encode())
        )
    return sorted(edits, key=span_of)


def _without(text: bytes, noqa: Noqa, causes: list[Cause]) -> Edit:
    """Codes of other rules stay, and so does a comment that says more than `noqa`."""
    codes = [
        code for code, *_ in noqa.codes
        if code in noqa.used or not any(is_named_by(cause, code) for cause in causes)
    ]  # fmt: skip
    if codes:
        return _edit(noqa.start, noqa.end, f"# noqa: {', '.join(codes)}".encode())
    rest = text[noqa.end : text.index(b"\n", noqa.end)]
    if rest.strip():
        return _edit(
            noqa.start, noqa.end, b"" if rest.lstrip().startswith(b"#") else b"#"
        )
    start = noqa.start
    while text[start - 1] in b" \t":
        start -= 1
    return _edit(start, noqa.end, b"")


def _edit(start: int, end: int, text: bytes) -> Edit:
    return Edit(start, end, text, Cause("comment", MESSAGE, start, end))
