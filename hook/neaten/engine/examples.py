"""Trying a user's rule on its own examples."""

from collections.abc import Iterable, Iterator
from textwrap import dedent

from neaten.engine.checks import Checks
from neaten.engine.formatter import Formatter
from neaten.engine.reviewing import review
from neaten.style.options import Options
from neaten.text.edits import apply_edits, causes_of
from neaten.text.errors import SourceError


def example_failures(
    code: str,
    valid: Iterable[str],
    invalid: Iterable[tuple[str, str | None]],
    options: Options,
    checks: Checks,
) -> Iterator[str]:
    """An invalid example may come with its fixed and formatted text."""
    examples = [(source, False, None) for source in valid]
    for source, is_invalid, expected in [
        *examples,
        *((a, True, b) for a, b in invalid),
    ]:
        text = _clean(source)
        try:
            result = review(Formatter(), text, options, checks)
        except SourceError as error:
            yield f"{code} fails at {error} in the example:\n{source}"
            continue
        codes = {cause.code for cause in causes_of(result.edits) + result.unfixed}
        fixed = apply_edits(text, result.edits)
        if code in codes and not is_invalid:
            yield f"{code} reports a valid example:\n{source}"
        elif code not in codes and is_invalid:
            yield f"{code} passes an invalid example:\n{source}"
        elif expected is not None and fixed.strip() != _clean(expected).strip():
            yield f"{code} fixes\n{source}\nas\n{fixed.decode()}"


def _clean(example: str) -> bytes:
    return dedent(example).strip().encode() + b"\n"
