"""Colour, and keeping users' text from acting on the terminal."""

BOLD, REVERSE, RED, GREEN, YELLOW, CYAN = "1", "7", "31", "32", "33", "36"


def paint(text: str, style: str, color: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if color and text else text


def printable(text: str) -> str:
    """Control characters, and bytes that are no text, are shown as escapes."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def source_line(text: str) -> str:
    return printable(text.replace("\t", "    "))


def visible(text: str) -> str:
    return printable(text.replace(" ", "·").replace("\t", "→"))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
