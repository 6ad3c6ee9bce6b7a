"""The comments that silence findings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from neaten.lint.families import OTHER_CODES
from neaten.lint.ruff_codes import renamed
from neaten.lint.ruff_comments import Code, Ranges, codes_in, read_ruff_comments
from neaten.syntax import token_kinds as tk
from neaten.syntax.packing import first_reaching
from neaten.syntax.tree import Tree
from neaten.text.characters import BACKSLASH
from neaten.text.columns import NONE
from neaten.text.edits import Cause
from neaten.text.positions import start_of_line

SHORT = rb"[A-Z]+[0-9]+"
NAME = rb"[a-z][\w-]*"
# After a short code, a plain word is prose: `# noqa: B006 on purpose`.
LATER_NAME = rb"[, ]+[a-z]\w*(?:-\w+)+|[ ]*,[, ]*%b(?=[ ]*[,#\n])" % NAME
NOQA = (
    rb"(?x) \#(?:[ \t]|\xc2\xa0)*"  # Black turns a no-break space into a space
    rb"(?:(?P<tool>(?i:flake8)|ruff|neaten) [ ]*[:=][ ]*)? (?i:noqa)\b"
    rb"(?:[ \t]*:[, \t]* (?P<codes>(?:%b|%b) (?:[, \t]*%b|%b)*))?"
    % (SHORT, NAME, SHORT, LATER_NAME)
)
# Beside `# noqa`, Ruff takes only `# noqa: A1, B2`, and either with a reason after it.
WELL_FORMED = (
    rb"#\s*(?:(?:flake8|ruff|neaten)\s*:\s*)?(?i:noqa)"
    rb"(?:\s*:(?:[,\s]*%b)+(?=[,\s#])|(?=[\s#])(?![ \t]*:))" % SHORT
)
# To flake8, a `noqa` with anything else after it has no codes.
FLAKE8_CODES = rb"#[ \t]*(?i:noqa):\s?[A-Z]+[0-9]"


class Noqa(NamedTuple):
    """`# noqa` or `# noqa: A1, B2`. After a tool's name, it covers the file."""

    start: int
    end: int
    codes: list[Code]  # none: it silences every rule
    used: set[str]  # those of its codes that silenced something; `` if it has none
    covers_file: bool

    def silences(self, cause: Cause) -> bool:
        if self.codes:
            named = [code.text for code in self.codes if is_named_by(cause, code.text)]
            self.used.update(named)
            return bool(named)
        # What is wrong with the comment itself must be named to be silenced.
        if cause.alias == "PGH004" or (
            cause.alias == "RUF100" and not self.covers_file
        ):
            return False
        self.used.add("")
        return True


def is_named_by(cause: Cause, code: str) -> bool:
    """As in flake8, `E7` stands for every code that starts so."""
    prefix = OTHER_CODES.get(code) or renamed(code)
    return code == cause.code or (cause.alias or "").startswith(prefix)


class Suppressions:
    """Only the first comment that silences a finding counts as used."""

    def __init__(self, tree: Tree, follows_flake8: bool) -> None:
        self.tokens = tokens = tree.tokens
        self.of_file: list[Noqa] = []
        self.by_line_end: dict[int, list[Noqa]] = {}
        self.in_strings: dict[int, list[Noqa]] = {}  # likewise
        self.ruff_comments = read_ruff_comments(tree, self.line_end)
        self.ranges = Ranges(self.ruff_comments)
        if follows_flake8:  # which reads lines, and cannot tell a string from a comment
            self.read_noqas(0, tokens.size, follows_flake8)
        else:
            for start, end in tokens.comments_with(b"noqa"):
                self.read_noqas(start, end + 1, follows_flake8)

    def read_noqas(self, start: int, end: int, follows_flake8: bool) -> None:
        tokens, text = self.tokens, self.tokens.text
        for match in re.compile(NOQA).finditer(text, start, end):
            tool, at = match["tool"], match.start()
            codes = codes_in(text, *match.span("codes"), b"%b|%b" % (SHORT, NAME))
            if follows_flake8 and not tool and not re.match(FLAKE8_CODES, match[0]):
                codes = []
            noqa = Noqa(at, match.end(), codes, set(), bool(tool))
            if tool:
                before = text[start_of_line(text, at) : at].lstrip()
                if not before or before.startswith(b"#") or tool == b"neaten":
                    self.of_file.append(noqa)
            else:
                starts, ends = tokens.comment_start, tokens.comment_end
                is_comment = starts.rank(at + 1) > ends.rank(at + 1)
                table = self.by_line_end if is_comment else self.in_strings
                table.setdefault(self.line_end(at), []).append(noqa)

    def well_formed(self) -> Iterator[Noqa]:
        """The `noqa`s that Ruff would read too. All the others are taken on trust."""
        for noqa in self.of_file + [first for first, *_ in self.by_line_end.values()]:
            if re.compile(WELL_FORMED).match(self.tokens.text, noqa.start):
                yield noqa

    def silences(self, cause: Cause, also_at: int = NONE) -> bool:
        """A comment on the line of `also_at` counts too."""
        if self.of_file and any(noqa.silences(cause) for noqa in self.of_file):
            return True
        if not self.by_line_end and not self.in_strings and not self.ruff_comments:
            return False
        ends = [self.line_end(at) for at in (also_at, cause.start) if at != NONE]
        return any(self.ranges.silences(cause, end) for end in ends) or any(
            noqa.silences(cause)
            for end in ends
            for noqa in self.by_line_end.get(end, []) + self.in_strings.get(end, [])
        )

    def silences_everywhere(self, cause: Cause) -> bool:
        ignores = [each for each in self.ruff_comments if each.covers_file]
        return Ranges(ignores).silences(cause, 0) or any(
            noqa.silences(cause) for noqa in self.of_file
        )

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
