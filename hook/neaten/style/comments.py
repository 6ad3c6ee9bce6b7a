"""Comments: their spelling, and what they tell tools."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.width import display_width

FMT_OFF: Final = 1
FMT_ON: Final = 2
FMT_SKIP: Final = 4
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


def respell_comment(comment: str) -> str:
    """Put a space after the `#`, unless the next character has a meaning there."""
    annotation = type_annotation(comment)
    if annotation is None and comment.startswith("#" + NO_BREAK_SPACE):
        return "# " + comment[2:]
    if annotation is not None and NO_BREAK_SPACE not in comment:
        return "# type: " + annotation if annotation else "# type:"
    if len(comment) == 1 or comment[1] in " !:#'":
        return comment
    return "# " + comment[1:]


@final
class Comment:
    """A comment from `start` up to `end` in the source, and how it is to read."""

    def __init__(self, start: i64, end: i64, source: str) -> None:
        self.start = start
        self.end = end
        self.source = source
        text = source.rstrip()
        self.directives = directives_in(text)
        self.text = text if self.directives else respell_comment(text)
        self.is_region = False  # all the comments from `# fmt: off` to `# fmt: on`
        self.is_type = type_annotation(self.text) is not None
        self.is_ignore = self.is_type and is_type_ignore(self.text)

    def width(self) -> i64:
        return display_width(self.text)
