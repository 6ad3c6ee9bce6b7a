"""Comments: their spelling, and what they tell tools."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.width import display_width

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


def respell_comment(comment: str, annotation: str | None) -> str:
    """Put a space after the `#`, unless the next character has a meaning there."""
    if annotation is None and comment.startswith("#" + NO_BREAK_SPACE):
        return "# " + comment[2:]
    if annotation is not None and NO_BREAK_SPACE not in comment:
        return "# type: " + annotation if annotation else "# type:"
    if len(comment) == 1 or comment.startswith("# ") or comment[1] in "!:#'":
        return comment
    return "# " + comment[1:]


@final
class Comment:
    """A comment from `start` up to `end` in the source, and how it is to read."""

    def __init__(self, start: i64, end: i64, source: str) -> None:
        self.start = start
        self.end = end
        self.source: Final = source
        text = source.rstrip()
        self.directives: i64 = 0
        annotation: str | None = None
        if text.find(":") >= 0:  # as every directive and type comment has
            self.directives = directives_in(text)
            annotation = type_annotation(text)
        self.text = text if self.directives else respell_comment(text, annotation)
        self.is_region = False  # all the comments from `# fmt: off` to `# fmt: on`
        self.is_type = annotation is not None
        self.is_ignore = annotation is not None and annotation.startswith("ignore")

    def width(self) -> i64:
        return display_width(self.text)
