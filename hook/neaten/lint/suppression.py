"""The comments that silence findings."""

import re
from typing import NamedTuple

from neaten.lint.families import OTHER_CODES
from neaten.syntax import token_kinds as tk
from neaten.syntax.packing import first_reaching
from neaten.syntax.tree import Tree
from neaten.text.characters import BACKSLASH
from neaten.text.columns import NONE
from neaten.text.edits import Cause

CODE = rb"[A-Z]+[0-9]+|[a-z][\w-]*"
# After a short code, a plain word is prose: `# noqa: B006 on purpose`.
CODES = rb"(?:%b)(?:\s*,[,\s]*(?:%b)|\s*[A-Z]+[0-9]+|\s+[a-z]\w*(?:-\w+)+)*" % (
    CODE,
    CODE,
)
NOQA = (
    rb"#\s*(?:(?P<tool>flake8|ruff|neaten)\s*:\s*)?(?i:noqa)\b"
    rb"(?:\s*:\s*(?P<codes>%b))?" % CODES
)


class Noqa(NamedTuple):
    """`# noqa` or `# noqa: A1, B2`. After a tool's name, it covers the file."""

    start: int
    end: int
    codes: list[str]  # none: it silences every rule
    used: set[str]  # those of its codes that silenced something; `` if it has none

    def silences(self, cause: Cause) -> bool:
        named = [code for code in self.codes if is_named_by(cause, code)]
        self.used.update(named if self.codes else [""])
        return bool(named) or not self.codes


def is_named_by(cause: Cause, code: str) -> bool:
    """As in flake8, `E7` stands for every code that starts so."""
    code = OTHER_CODES.get(code, code)
    return code == cause.code or (cause.alias or "").startswith(code)


class Suppressions:
    def __init__(self, tree: Tree, follows_flake8: bool) -> None:
        self.tokens = tokens = tree.tokens
        self.of_file: list[Noqa] = []
        self.by_line_end: dict[int, list[Noqa]] = {}
        for start, end in tokens.comments_with(b"noqa"):
            for match in re.compile(NOQA).finditer(tokens.text, start, end):
                codes = re.findall(CODE.decode(), (match["codes"] or b"").decode())
                noqa = Noqa(*match.span(), codes, set())
                if not match["tool"]:
                    self.by_line_end.setdefault(end, []).append(noqa)
                elif match.start() == start:
                    self.of_file.append(noqa)

    def silences(self, cause: Cause, also_at: int = NONE) -> bool:
        """A comment on the line of `also_at` counts too."""
        candidates = list(self.of_file)
        for position in (cause.start, also_at):
            if position != NONE and self.by_line_end:
                candidates += self.by_line_end.get(self.line_end(position), ())
        return any(noqa.silences(cause) for noqa in candidates)

    def line_end(self, position: int) -> int:
        """A line that ends in a string or a backslash can hold no comment: go on."""
        tokens = self.tokens
        while True:
            position = tokens.text.find(b"\n", min(position, tokens.size - 1))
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
