"""Characters that readers cannot see or type, and comments with none."""

import re

from neaten.lint.editing import delete_comment, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE
from neaten.lint.registry import rule
from neaten.lint.sieves.text import empty_comments
from neaten.semantic import binding_kinds as bk
from neaten.syntax.view import Bytes, FString, Span, String
from neaten.text.positions import start_of_line

# Marks, embeddings, overrides and isolates, in UTF-8, each with the rest of its line.
# One pattern for both would lose the quick search for its first byte.
DIRECTIONAL = (rb"\xe2(?:\x80[\x8f\xaa-\xae]|\x81[\xa6-\xa9]).*", rb"\xd8\x9c.*")
DEFINING = bk.ANY & ~(bk.ANY_IMPORT | bk.BUILTIN | bk.DELETION | bk.OTHER_CELL)


def _check_names(file: File, kinds: int) -> None:
    if not file.source.isascii():
        # The first `global` of a name binds it in the module too.
        for binding in {
            each.token: each for each in file.model.bindings_of(kinds)
        }.values():
            is_dotted = binding.kind == bk.SUBMODULE_IMPORT
            span = file.node(binding.node) if is_dotted else file.name_span(binding)
            if not file.text(span).isascii():
                file.report(span, f"{file.text(span)} is not all ASCII")


@rule("non-ascii-name", "PLC2401")
def non_ascii_name(file: File) -> None:
    """Not everyone can type such a name, and it may look just like another.

    Flagged:
        größe = 3
    Fine:
        size = "größe"
    """
    _check_names(file, DEFINING)


@rule("non-ascii-import-name", "PLC2403")
def non_ascii_import(file: File) -> None:
    """Not everyone can type such a name. Give it an ASCII one with `as`.

    Flagged:
        from units import größe
    Fine:
        from units import größe as size
    """
    _check_names(file, bk.ANY_IMPORT)


@rule("bidirectional-unicode", "PLE2502")
def bidirectional_character(file: File) -> None:
    """These characters reorder a line on screen, so a reviewer can see other code than
    Python runs. In a string, write an escape.

    Flagged:
        role = "user⟨202E⟩"
    Fine:
        role = "user\\u202e"
    """
    source = file.source
    if 0xE2 in source or 0xD8 in source:
        ends = {
            found.end() for each in DIRECTIONAL for found in re.finditer(each, source)
        }
        for end in ends:
            line = Span(start_of_line(source, end), end)
            file.report(line, "a character here changes the direction of the text")


def _check_unescaped(file: File, character: bytes, escape: str, name: str) -> None:
    source = file.source
    if character[0] not in source or character not in source:  # the first is quicker
        return
    for string in file.strings_with(character):
        assert isinstance(string, String | Bytes | FString)
        can_escape = "r" not in string.prefix.lower() and not file.tree.is_in_field(
            string.index
        )
        for text in string.text_spans if isinstance(string, FString) else [string]:
            # An escape comes first, so that its backslash is seen with what follows.
            for found in re.compile(rb"\\\\|(\\?)(%s)" % character).finditer(
                source, text.start, text.end
            ):
                if found[2]:
                    span = Span(*found.span(2))
                    fix = replace(span, escape) if can_escape and not found[1] else None
                    file.report(span, f"write this {name} as {escape}", fix)


@rule("unescaped-backspace-character", "PLE2510", fix=SAFE)
def unescaped_backspace(file: File) -> None:
    r"""A terminal that shows the source hides the character before a backspace.

    Flagged:
        undo = "⟨08⟩"
    Fixed:
        undo = "\b"
    Fine:
        undo = "\x08"
    """
    _check_unescaped(file, b"\b", r"\b", "backspace")


@rule("unescaped-substitute-character", "PLE2512", fix=SAFE)
def unescaped_substitute(file: File) -> None:
    r"""Some Windows tools take this character, Ctrl-Z, for the end of the file.

    Flagged:
        end = b"⟨1A⟩"
    Fixed:
        end = b"\x1a"
    Fine:
        end = b"\032"
    """
    _check_unescaped(file, b"\x1a", r"\x1a", "Ctrl-Z")


@rule("unescaped-escape-character", "PLE2513", fix=SAFE)
def unescaped_escape(file: File) -> None:
    r"""A terminal that shows the source, as in a diff, obeys what follows an ESC.

    Flagged:
        bold = "⟨1B⟩[1m"
    Fixed:
        bold = "\x1b[1m"
    Fine:
        bold = "\033[1m"
    """
    _check_unescaped(file, b"\x1b", r"\x1b", "ESC")


@rule("unescaped-zero-width-space-character", "PLE2515", fix=SAFE)
def unescaped_zero_width_space(file: File) -> None:
    r"""Two strings that look the same differ if one has this. It often comes with text
    that is pasted from a web page.

    Flagged:
        key = "user⟨200B⟩"
    Fixed:
        key = "user\u200b"
    Fine:
        key = "user\N{ZERO WIDTH SPACE}"
    """
    _check_unescaped(file, "\u200b".encode(), r"\u200b", "zero-width space")


@rule("empty-comment", "PLR2044", fix=SAFE)
def empty_comment(file: File) -> None:
    """A `#` with no text says nothing. In a block of comments it may part paragraphs.

    Flagged:
        total = 0  #
    Fixed:
        total = 0
    Fine:
        # Sums the rows.
        #
        # Empty ones count as zero.
    """
    source, block = file.source, Span(0, 0)
    has_text = False
    for comment in empty_comments(file):
        start = start_of_line(source, comment.start)
        margin = source[start : comment.start]
        is_alone = not margin.strip()
        if is_alone and start >= block.end:
            # Had the line above been empty too, it would have started the block.
            above = source[start_of_line(source, start - 1) : start] if start else b""
            lines = re.compile(b"(?:%s#.*\n)*" % margin).match(source, start)
            block = Span(start, lines.end() if lines else start)
            has_text = above.startswith(margin + b"#") or any(
                line.strip() != b"#" for line in source[start : block.end].splitlines()
            )
        if not (is_alone and has_text):
            file.report(comment, "this comment is empty", delete_comment(file, comment))
