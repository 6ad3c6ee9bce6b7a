"""The styles. Each difference between them is a gate, read where its rule lives."""

from typing import Final, final

from neaten.style.options import Options


@final
class Style:
    """With every gate closed, this is Black's stable style."""

    def __init__(self, is_preview: bool, is_ruff: bool) -> None:
        # Black's preview style.
        self.hugs_simple_powers_once: Final = is_preview

        # Ruff's style: how tokens are spelled.
        self.formats_fstring_fields: Final = is_ruff  # and counts quotes to choose one
        self.aligns_all_docstrings: Final = is_ruff  # doctests and odd tabs included
        self.keeps_type_comments: Final = is_ruff  # `#type:x` only gains `# `
        self.keeps_cell_options: Final = is_ruff  # Quarto's `#| echo: false`
        self.has_zero_width_marks: Final = is_ruff

        # Ruff's style: what stands between statements.
        self.has_statement_directives: Final = is_ruff  # none works in an expression

        # Ruff's style: how statements are split.
        self.splits_by_groups: Final = is_ruff


BLACK: Final = Style(is_preview=False, is_ruff=False)
BLACK_PREVIEW: Final = Style(is_preview=True, is_ruff=False)
RUFF: Final = Style(is_preview=False, is_ruff=True)


def style_of(options: Options) -> Style:
    if options.style == "ruff":
        return RUFF
    return BLACK_PREVIEW if options.preview else BLACK
