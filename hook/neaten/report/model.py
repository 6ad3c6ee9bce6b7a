"""What the formats are given about one file."""

from functools import cached_property
from re import findall, split

from neaten.codes import ERRORS
from neaten.engine.findings import Finding, TextEdit

LINE_END = "\r\n|\r|\n"


class FileReport:
    def __init__(
        self,
        name: str,
        project_path: str,
        text: bytes,
        findings: list[Finding],
        bom: bytes = b"",
    ) -> None:
        self.name = name  # as the user would type it
        self.project_path = project_path  # from the repository's root, with slashes
        self.text = text
        self.findings = findings
        self.bom = bom  # it stands before the text

    @cached_property
    def lines(self) -> list[str]:
        return split(LINE_END, self.text.decode(errors="replace"))

    @cached_property
    def line_ends(self) -> list[str]:
        return findall(LINE_END, self.text.decode(errors="replace"))

    def line(self, number: int) -> str:
        return self.lines[number - 1] if number <= len(self.lines) else ""

    def column_in(self, encoding: str, line: int, column: int) -> int:
        """The column in UTF-8 bytes or in UTF-16 units, not in code points."""
        before = self.line(line)[: column - 1]
        unit = 2 if encoding == "utf-16-le" else 1
        return column + len(before.encode(encoding)) // unit - len(before)

    def merged(self, fix: tuple[TextEdit, ...]) -> TextEdit:
        """One edit that does what these do."""
        parts = []
        line, column = fix[0][:2]
        for edit in fix:
            while line < edit.line:
                parts += [self.line(line)[column - 1 :], self.line_ends[line - 1]]
                line, column = line + 1, 1
            parts += [self.line(line)[column - 1 : edit.column - 1], edit.text]
            line, column = edit.end_line, edit.end_column
        return TextEdit(*fix[0][:2], line, column, "".join(parts))

    def replacement(
        self, fix: tuple[TextEdit, ...]
    ) -> tuple[int, list[str], list[str]]:
        """The first line that the edits touch, and those lines before and after."""
        first, column, last, end_column, text = self.merged(fix)
        old = [self.line(number) for number in range(first, last + 1)]
        new = old[0][: column - 1] + text + old[-1][end_column - 1 :]
        return first, old, split(LINE_END, new)

    def fingerprints(self) -> list[str]:
        """Each is unique, and stays the same when lines move."""
        from hashlib import sha256

        seen: dict[str, int] = {}
        prints = []
        for finding in self.findings:
            source = self.line(finding.line).strip()
            key = ascii((self.project_path, finding.code, source))
            seen[key] = seen.get(key, 0) + 1
            prints.append(sha256(f"{key}{seen[key]}".encode()).hexdigest()[:32])
        return prints


def is_error(finding: Finding) -> bool:
    return finding.code in ERRORS


def edits_of(findings: list[Finding]) -> tuple[TextEdit, ...]:
    """By position alone, so that insertions at one place keep their order."""
    edits = [edit for finding in findings for edit in finding.fix or ()]
    return tuple(sorted(edits, key=lambda edit: edit[:4]))
