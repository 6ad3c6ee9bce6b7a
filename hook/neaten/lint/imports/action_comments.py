"""The comments that steer sorting, such as `# isort: skip`."""

from typing import Final, final

from mypy_extensions import i64

from neaten.lint.imports.options import ImportOptions
from neaten.syntax import token_kinds as tk
from neaten.syntax.tokens import Tokens, pack, packed_word
from neaten.text.columns import Stack
from neaten.text.searching import find_byte

MARK: Final[i64] = pack(b"isort")
MARK_SIZE: Final[i64] = 5


@final
class ActionComments:
    """Each stack holds where its comments start."""

    def __init__(self, tokens: Tokens, options: ImportOptions) -> None:
        self.is_isort = options.dialect == "isort"
        self.actions: list[str] = []  # what follows each `isort:`
        self.skips_file = options.skips_file
        self.skips: Final = Stack()
        self.splits: Final = Stack()
        self.switches: Final = Stack()  # off and on, in turn
        text = tokens.text
        for comment in range(tokens.comment_start.count):
            start = tokens.comment_start.values[comment]
            end = tokens.comment_end.values[comment]
            colon = find_byte(text, ord(":"), min(start + MARK_SIZE, end), end)
            while colon < end and packed_word(text, colon - MARK_SIZE, colon) != MARK:
                colon = find_byte(text, ord(":"), colon + 1, end)
            if colon < end:
                self.note(start, text[start:colon].decode(), text[colon:end].decode())
        if self.is_isort and tk.is_whole_string(tokens.kind(0)):
            docstring = tokens.text_of(0).decode().replace("isort: ", "isort:")
            self.skips_file = self.skips_file or "isort:skip_file" in docstring

    def note(self, start: i64, before_colon: str, rest: str) -> None:
        action = rest[1:].strip()
        self.actions.append(action)
        is_whole_comment = before_colon in ("# isort", "# ruff: isort")
        is_off = self.switches.count % 2 == 1
        if action.startswith("skip_file") and self.is_isort:
            self.skips_file = True
        elif action == "skip_file" and is_whole_comment:
            self.skips_file = True
        elif action.startswith("imports-") and self.is_isort:
            self.skips_file = True  # it sends a section elsewhere, which we cannot do
        elif action.startswith("skip"):
            self.skips.push(start)
        elif is_whole_comment and rest.startswith(": "):
            if action == "split":
                self.splits.push(start)
            elif action == ("on" if is_off else "off"):
                self.switches.push(start)
                self.splits.push(start)

    def exempts(self, start: i64, end: i64) -> bool:
        """Is the statement to stay? A `skip` counts up to `end`."""
        return self.skips.has_any(start, end) or self.switches.rank(start) % 2 == 1
