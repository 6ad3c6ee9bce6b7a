"""The choices that shape the output."""

from typing import Literal, NamedTuple

LineRanges = tuple[tuple[int, int], ...]  # the first and last line of each, from 1


class Options(NamedTuple):
    """How to format. The defaults are Black's."""

    line_length: int = 88
    target_version: int | None = None  # the oldest Python 3.N; None infers it
    quote_style: Literal["double", "single", "preserve"] = "double"
    magic_trailing_comma: bool = True
    pyi: bool = False
    skip_source_first_line: bool = False
    indent_style: Literal["space", "tab"] = "space"
    indent_width: int = 4
    line_ending: Literal["auto", "lf", "crlf"] = "auto"
    one_per_line: bool = False
    line_ranges: LineRanges = ()
    style: Literal["black", "ruff"] = "black"
    preview: bool = False  # Black's next style
    # Ruff's style alone: format the examples in docstrings, by default in the room
    # that their indentation leaves.
    docstring_code_format: bool = False
    docstring_code_line_length: int | None = None
    # Ruff's style alone, from Python 3.12: `f"{x['k']}"`, or `f"{x["k"]}"`.
    nested_string_quote_style: Literal["alternating", "preferred"] = "alternating"
    # False for a cell or a doctest, where a first string is a value to show.
    module_docstring: bool = True
    # For an example: the quote of its docstring, which its triple quotes must avoid.
    enclosing_quote: str = ""


def for_embedded_code(options: Options) -> Options:
    """Without the choices that are about a whole file, for a cell or a code block."""
    return options._replace(
        line_ending="auto", line_ranges=(), skip_source_first_line=False, pyi=False
    )
