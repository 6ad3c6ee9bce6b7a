"""The calls that `import neaten` offers. All are safe to make from several threads."""

from collections.abc import Iterator

from neaten.engine.checks import Checks
from neaten.engine.findings import Finding, TextEdit, make_findings
from neaten.engine.formatter import Formatter
from neaten.engine.inspection import Node, Token, build_tree, stream_tokens
from neaten.engine.reviewing import review
from neaten.style.options import Options
from neaten.text.edits import apply_edits
from neaten.text.errors import SourceError
from neaten.text.positions import LineTable

__all__ = ["Finding", "Node", "Options", "SourceError", "TextEdit", "Token"]
__all__ += ["check_source", "format_source", "parse", "scan"]

BOM = "\ufeff"


def format_source(text: str, options: Options | None = None) -> str:
    """The formatted text, verified to mean the same. Raises SourceError."""
    source = _encode(text)
    edits = review(Formatter(), source, options or Options(), Checks()).edits
    return (BOM if text.startswith(BOM) else "") + apply_edits(source, edits).decode()


def check_source(text: str, options: Options | None = None) -> list[Finding]:
    """What `format_source` would change, and why. Raises SourceError."""
    source = _encode(text)
    edits = review(Formatter(), source, options or Options(), Checks()).edits
    return make_findings(source, edits, [], with_fixes=True)


def scan(text: str) -> Iterator[Token]:
    """The tokens and comments, lazily. Raises SourceError on reaching a bad one."""
    return stream_tokens(_encode(text))


def parse(text: str) -> Node:
    """The module's tree. Raises SourceError."""
    return build_tree(_encode(text))


def _encode(text: str) -> bytes:
    text = text.removeprefix(BOM)
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        before = text[: error.start].encode()
        line, column = LineTable(before).locate(len(before))
        message = "a lone surrogate is not text"
        raise SourceError("encoding", message, line, column) from None
