"""Comments: their spelling, and what they tell tools."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from neaten.style.gates import Style
from neaten.text.characters import SPACE
from neaten.text.searching import find_byte, is_ascii
from neaten.text.width import display_width

FMT_OFF: Final[i64] = 1
FMT_ON: Final[i64] = 2
FMT_SKIP: Final[i64] = 4
DIRECTIVES: Final = {
    "fmt: off": FMT_OFF,
    "fmt:off": FMT_OFF,
    "yapf: disable": FMT_OFF,
    "fmt: on": FMT_ON,
    "fmt:on": FMT_ON,
    "yapf: enable": FMT_ON,
    "fmt: skip": FMT_SKIP,
    "fmt:skip": FMT_SKIP,
}
NO_BREAK_SPACE: Final = "\xa0"


def directives_in(comment: str) -> i64:
    """A directive may share its comment with others, set off by `# ` or `;`."""
    found: i64 = 0
    if "fmt:" in comment or "yapf:" in comment:
        for part in comment.split("# ")[1:] + comment.strip("# ").split(";"):
            found |= DIRECTIVES.get(part.strip(), 0)
    return found


def type_annotation(comment: str) -> str | None:
    """What follows `type:` in a type comment."""
    if "type:" not in comment:
        return None
    content = comment[1:].lstrip()
    return content[5:].strip() if content.startswith("type:") else None


def is_type_ignore(comment: str) -> bool:
    annotation = type_annotation(comment)
    return annotation is not None and annotation.startswith("ignore")


def respell_comment(comment: str, annotation: str | None, style: Style) -> str:
    """Put a space after the `#`, unless the next character has a meaning there."""
    if style.keeps_cell_options and comment.startswith("#|"):
        return comment
    if annotation is None and comment.startswith("#" + NO_BREAK_SPACE):
        return "# " + comment[2:]
    if (
        annotation is not None
        and NO_BREAK_SPACE not in comment
        and not style.keeps_type_comments
    ):
        return "# type: " + annotation if annotation else "# type:"
    if len(comment) == 1 or comment.startswith("# ") or comment[1] in "!:#'":
        return comment
    return "# " + comment[1:]


def is_plain(source: bytes, start: i64, end: i64) -> bool:
    """Spaced as it should be, and without the colon of a directive or a type."""
    return (
        (end == start + 1 or source[start + 1] == SPACE)
        and source[end - 1] > SPACE
        and find_byte(source, ord(":"), start, end) == end
        and is_ascii(source, start, end)
    )


@final
@mypyc_attr(acyclic=True)
class Comment:
    """A comment from `start` up to `end` in the source, and how it is to read."""

    def __init__(self, source: bytes, start: i64, end: i64, style: Style) -> None:
        self.source: Final = source
        self.start = start
        self.end = end
        self.respelled: str | None = None  # None if it reads as it does in the source
        self.length = end - start  # in code points
        self.width = end - start
        self.directives: i64 = 0
        self.is_region = False  # all the comments from `# fmt: off` to `# fmt: on`
        self.is_type = False
        self.is_ignore = False
        if not is_plain(source, start, end):
            self.interpret(style)

    def interpret(self, style: Style) -> None:
        text = self.original().rstrip()
        self.directives = directives_in(text)
        annotation = type_annotation(text)
        self.is_type = annotation is not None
        self.is_ignore = annotation is not None and annotation.startswith("ignore")
        if not self.directives or style.has_statement_directives:
            text = respell_comment(text, annotation, style)
        self.respell(text)

    def respell(self, text: str) -> None:
        self.respelled = None if text == self.original() else text
        self.length = len(text)
        self.width = display_width(text)

    def original(self) -> str:
        return self.source[self.start : self.end].decode()

    def text(self) -> str:
        return self.respelled or self.original()
