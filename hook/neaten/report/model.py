"""What the formats are given about one file."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from re import split

from neaten.codes import ERRORS, STYLE
from neaten.engine.findings import Finding, TextEdit
from neaten.text.positions import LineTable

LINE_END = "\r\n|\r|\n"
MOST_HASHED = 4000  # bytes of a line; a whole notebook can stand on one


class FileReport:
    def __init__(
        self,
        name: str,
        project_path: str,
        text: bytes,
        findings: Iterable[Finding],
        bom: bytes = b"",
    ) -> None:
        self.name = name  # as the user would type it
        self.project_path = project_path  # from the repository's root, with slashes
        self.text = text
        self.findings = findings  # they may be made anew for each loop over them
        self.bom = bom  # it stands before the text

    @cached_property
    def listed(self) -> list[Finding]:
        """For a format that relates a file's findings to each other."""
        return list(self.findings)

    @cached_property
    def lines(self) -> LineTable:
        return LineTable(self.text)

    def between(self, start: int, end: int) -> str:
        return self.text[start:end].decode(errors="replace")

    def line(self, number: int) -> str:
        return self.between(self.lines.start_of(number), self.lines.end_of(number))

    def span(self, span: Finding | TextEdit) -> tuple[int, int]:
        start = self.lines.position_of(span.line, span.column)
        return start, self.lines.position_of(span.end_line, span.end_column)

    def merged(self, fix: tuple[TextEdit, ...]) -> TextEdit:
        """One edit that does what these do."""
        parts = []
        position = self.span(fix[0])[0]
        for edit in fix:
            start, end = self.span(edit)
            parts += [self.between(position, start), edit.text]
            position = end
        return TextEdit(*fix[0][:2], *fix[-1][2:4], "".join(parts))

    def replacement(
        self, fix: tuple[TextEdit, ...]
    ) -> tuple[int, list[str], list[str]]:
        """The first line that the edits touch, and those lines before and after."""
        first, column, last, end_column, text = self.merged(fix)
        old = [self.line(number) for number in range(first, last + 1)]
        new = old[0][: column - 1] + text + old[-1][end_column - 1 :]
        return first, old, split(LINE_END, new)

    def with_fingerprints(self) -> Iterator[tuple[Finding, str]]:
        """Each is unique, and stays the same when lines move."""
        from hashlib import sha256

        seen: dict[str, int] = {}
        for finding in self.findings:
            start = self.lines.start_of(finding.line)
            end = min(self.lines.end_of(finding.line), start + MOST_HASHED)
            source = self.between(start, end).strip()
            key = ascii((self.project_path, finding.code, source))
            seen[key] = seen.get(key, 0) + 1
            yield finding, sha256(f"{key}{seen[key]}".encode()).hexdigest()[:32]


def is_error(finding: Finding) -> bool:
    return finding.code in ERRORS


def is_style(finding: Finding) -> bool:
    return finding.code in STYLE


def message_of(finding: Finding) -> str:
    """With the rule's short code, for a format that has no field for it."""
    return f"{finding.message} ({finding.alias})" if finding.alias else finding.message


def edits_of(findings: list[Finding]) -> tuple[TextEdit, ...]:
    """By position alone, so that insertions at one place keep their order."""
    edits = [edit for finding in findings for edit in finding.fix or ()]
    return tuple(sorted(edits, key=lambda edit: edit[:4]))
