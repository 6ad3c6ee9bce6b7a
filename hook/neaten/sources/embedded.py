"""What cells and code blocks share, as Python that stands in another kind of file."""

import re

from neaten.codes import BLOCKWISE
from neaten.text.edits import Edit, causes_of
from neaten.text.errors import SourceError

# Comments that other tools read: `#| echo: false` is an option of Quarto or nbdev,
# and `#> 3` is output that a test of the docs compares.
TOOL_COMMENT = rb"(?m)^[ \t]*(#[|>])"


class LeftAlone(Exception):
    """A cell or a block is not to be touched. The message says why."""


def does_not_parse(error: SourceError) -> LeftAlone:
    return LeftAlone(f"it does not parse: on its line {error.line}, {error.message}")


def keeping_tool_comments(code: bytes, edits: list[Edit]) -> list[Edit]:
    starts = {comment.start(1) for comment in re.finditer(TOOL_COMMENT, code)}
    return [
        edit
        for edit in edits
        if edit.start not in starts or edit.cause.code != "comment"
    ]


def indent_as_one(edits: list[Edit]) -> None:
    """Give a block's indentation one cause, so that no filter keeps only a part."""
    causes = causes_of(edits)
    moving = [cause for cause in causes if cause.moves_statement]
    for edit in edits:
        if moving and edit.cause.code in BLOCKWISE:
            edit.cause = moving[0]
