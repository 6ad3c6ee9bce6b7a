"""Comments that speak to a tool, and that therefore count towards no line's width."""

from typing import Final

TOOLS: Final = tuple("flake8: isort: pylint: pyrefly: pyright: ruff: ty: type:".split())


def without_pragma(comment: str) -> str:
    """Up to its first pragma: `# why  # noqa` leaves `# why`."""
    start = comment.find("#")
    while start >= 0:
        end = comment.find("#", start + 1)
        words = comment[start + 1 : end if end >= 0 else len(comment)].lstrip()
        if words[:4].lower() == "noqa" or words.startswith(("nosec", *TOOLS)):
            return comment[:start].rstrip()
        start = end
    return comment
