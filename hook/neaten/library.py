"""The calls that `import neaten` offers. All are safe to make from several threads."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from neaten.depth import with_room
from neaten.engine.checks import Checks
from neaten.engine.findings import Finding, TextEdit, make_findings
from neaten.engine.formatter import Formatter
from neaten.engine.inspection import Node, Token, build_tree, stream_tokens
from neaten.engine.reviewing import Review, review
from neaten.lint.options import NEVER, SAFE, UNSAFE, FileFacts, LintOptions
from neaten.style.options import Options
from neaten.text.edits import apply_edits
from neaten.text.errors import SourceError
from neaten.text.positions import LineTable

__all__ = ["Finding", "Node", "Options", "SourceError", "TextEdit", "Token"]
__all__ += [
    "check_source",
    "fix_source",
    "format_source",
    "lint_source",
    "parse",
    "scan",
]

BOM = "\ufeff"


def format_source(text: str, options: Options | None = None) -> str:
    """The formatted text, verified to mean the same. Raises SourceError."""
    return _edited(text, options or Options(), Checks())


def check_source(text: str, options: Options | None = None) -> list[Finding]:
    """What `format_source` would change, and why. Raises SourceError."""
    source = _encode(text)
    edits = _reviewed(source, options or Options(), Checks()).edits
    return make_findings(source, edits, [], with_fixes=True)


def lint_source(
    text: str,
    options: Options | None = None,
    *,
    select: Iterable[str] | None = None,
    disable: Iterable[str] = (),
) -> list[Finding]:
    """What the lint rules find in the text as it is. Raises SourceError.

    Rules go by names, codes and prefixes; one that names none raises ValueError.
    """
    source, options = _encode(text), options or Options()
    checks = _lint_checks(options, select, disable, NEVER)._replace(formats=False)
    return make_findings(source, [], _reviewed(source, options, checks).unfixed, False)


def fix_source(
    text: str,
    options: Options | None = None,
    *,
    select: Iterable[str] | None = None,
    disable: Iterable[str] = (),
    unsafe: bool = False,
    format: bool = True,
) -> str:
    """The text with its safe fixes made, and formatted. Raises as `lint_source`."""
    options = options or Options()
    checks = _lint_checks(options, select, disable, UNSAFE if unsafe else SAFE)
    return _edited(text, options, checks._replace(formats=format))


def scan(text: str) -> Iterator[Token]:
    """The tokens and comments, lazily. Raises SourceError on reaching a bad one."""
    return stream_tokens(_encode(text))


def parse(text: str) -> Node:
    """The module's tree. Raises SourceError."""
    source = _encode(text)
    return with_room(lambda: build_tree(source))


def _reviewed(source: bytes, options: Options, checks: Checks) -> Review:
    formatter = Formatter()
    if checks.lint:
        # Indexing the rules costs more than most texts do, so each thread keeps that.
        formatter.known_linter = getattr(_thread_state(), "linter", None)
        _thread_state().linter = formatter.linter()
    return with_room(lambda: review(formatter, source, options, checks))


@cache
def _thread_state() -> Any:
    import threading

    return threading.local()


def _edited(text: str, options: Options, checks: Checks) -> str:
    source = _encode(text)
    edits = _reviewed(source, options, checks).edits
    return (BOM if text.startswith(BOM) else "") + apply_edits(source, edits).decode()


def _lint_checks(
    options: Options, select: Iterable[str] | None, disable: Iterable[str], level: int
) -> Checks:
    from neaten.settings.linting import DEFAULT_RULES
    from neaten.settings.selectors import chosen, is_known

    selected, disabled = list(select or ()), list(disable)
    for selector in selected + disabled:
        if not is_known(selector):
            raise ValueError(f"there is no rule {selector}")
    lint = LintOptions(
        frozenset(chosen(DEFAULT_RULES if select is None else (), selected, disabled)),
        level,
        target_version=options.target_version or LintOptions().target_version,
        line_length=options.line_length,
        tab_width=options.indent_width,
    )
    return Checks(lint, facts=FileFacts(is_stub=options.pyi))


def _encode(text: str) -> bytes:
    text = text.removeprefix(BOM)
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        before = text[: error.start].encode()
        line, column = LineTable(before).locate(len(before))
        message = "a lone surrogate is not text"
        raise SourceError("encoding", message, line, column) from None
