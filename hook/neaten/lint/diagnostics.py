"""What the rules report about one text, less what `# noqa` silences."""

import re
from typing import Final, final

from mypy_extensions import i64

from neaten.codes import FLAKE8_CODES
from neaten.syntax import token_kinds as tk
from neaten.syntax.packing import first_reaching
from neaten.syntax.tree import Tree
from neaten.text.characters import BACKSLASH, LF
from neaten.text.edits import Cause, Edit, span_of
from neaten.text.positions import start_of_line
from neaten.text.searching import find_byte

CODE_LIST: Final = r"(?:\s*:\s*([\w-]+(?:[,\s]+[\w-]+)*))?"
LINE_NOQA: Final = r"(?i)#\s*noqa\b" + CODE_LIST
FILE_NOQA: Final = r"(?i)^#\s*(?:flake8|ruff|neaten)\s*:\s*noqa\b" + CODE_LIST


def silences(pattern: str, comment: str, code: str) -> bool:
    for match in re.finditer(pattern, comment):
        names: list[str] = (match[1] or code).replace(",", " ").split()
        for name in names:
            # As in flake8, `E7` stands for every code that starts so.
            aliases = FLAKE8_CODES.get(code, [])
            if name == code or any([alias.startswith(name) for alias in aliases]):
                return True
    return False


@final
class Diagnostics:
    def __init__(self, tree: Tree, rules: frozenset[str]) -> None:
        self.tree: Final = tree
        self.rules = rules  # the built-in ones that are wanted
        self.unfixed: list[Cause] = []
        self.proposed: list[Edit] = []
        self.has_silenced = False
        self.file_noqa: list[str] | None = None

    def flag(self, node: i64, code: str, message: str) -> None:
        cause = Cause(code, message, self.tree.start(node), self.tree.end(node))
        self.report(cause, [])

    def report(self, cause: Cause, fix: list[Edit]) -> None:
        is_unwanted = cause.code in FLAKE8_CODES and cause.code not in self.rules
        if is_unwanted:
            return
        if self.is_silenced(cause):
            self.has_silenced = True
        elif fix:
            self.proposed += fix
        else:
            self.unfixed.append(cause)

    def fixes(self) -> list[Edit]:
        """A fix that overlaps an earlier one waits, as a finding, for the next run."""
        edits: list[Edit] = []
        blocked: set[Cause] = set()
        for edit in sorted(self.proposed, key=span_of):
            if edit.cause in blocked:
                continue
            if edits and edit.start < edits[-1].end:
                blocked.add(edit.cause)
                self.unfixed.append(edit.cause)
            else:
                edits.append(edit)
        return [edit for edit in edits if edit.cause not in blocked]

    def is_silenced(self, cause: Cause) -> bool:
        tokens = self.tree.tokens
        if self.file_noqa is None:
            self.file_noqa = self.find_file_noqa()
        if any([silences(FILE_NOQA, text, cause.code) for text in self.file_noqa]):
            return True
        comment = tokens.comment_start.rank(start_of_line(tokens.text, cause.start))
        if comment == tokens.comment_start.count:
            return False
        if tokens.comment_start.values[comment] >= self.end_of_line(cause.start):
            return False
        return silences(LINE_NOQA, tokens.comment_text(comment).decode(), cause.code)

    def find_file_noqa(self) -> list[str]:
        tokens = self.tree.tokens
        found: list[str] = []
        for comment in range(tokens.comment_start.count):
            text = tokens.comment_text(comment)
            if b"noqa" in text.lower() and re.match(FILE_NOQA, text.decode()):
                found.append(text.decode())
        return found

    def end_of_line(self, position: i64) -> i64:
        """A line that ends in a string or a backslash can hold no comment: go on."""
        tokens = self.tree.tokens
        while True:
            position = find_byte(tokens.text, LF, position, tokens.size)
            token = first_reaching(tokens.entries, tokens.count, position + 1)
            if token == tokens.count:
                return position
            if tokens.kind(token) == tk.NEWLINE and tokens.start(token) == position:
                return position
            ends_comment = tokens.comment_end.has_any(position, position + 1)
            if tokens.start(token) <= position:
                position = tokens.end(token)
            elif tokens.text[position - 1] == BACKSLASH and not ends_comment:
                position += 1
            else:
                return position
