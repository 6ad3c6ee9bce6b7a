"""The styles. Each difference between them is a gate, read where its rule lives."""

from typing import Final, final

from neaten.style.options import Options


@final
class Style:
    """With every gate closed, this is Black's stable style."""

    def __init__(self, is_preview: bool, is_ruff: bool) -> None:
        # Black's preview style. fixtures/preview/ has an example under each name.
        self.lowercases_template_prefix: Final = is_preview
        self.hugs_powers_by_operands: Final = is_preview
        # Its blank lines.
        self.separates_after_nested_stub: Final = is_preview
        self.separates_verbatim_class: Final = is_preview
        self.separates_overload_groups: Final = is_preview
        self.separates_decorated_class: Final = is_preview
        self.separates_after_docstring_body: Final = is_preview
        # Its parentheses.
        self.drops_comparison_parentheses: Final = is_preview
        self.drops_generator_parentheses: Final = is_preview
        self.drops_list_parentheses: Final = is_preview
        self.drops_statement_parentheses: Final = is_preview
        self.drops_subscript_parentheses: Final = is_preview
        self.drops_target_parentheses: Final = is_preview
        self.wraps_boolean_statements: Final = is_preview
        self.wraps_comprehension_iterables: Final = is_preview
        self.wraps_dict_values: Final = is_preview
        self.wraps_one_item_patterns: Final = is_preview
        self.wraps_only_long_guards: Final = is_preview
        self.wraps_string_return_types: Final = is_preview
        self.wraps_yielded_values: Final = is_preview
        # Its splits at brackets.
        self.hugs_brackets: Final = is_preview
        self.keeps_single_imports_whole: Final = is_preview
        self.keeps_trailers_after_commented_bracket: Final = is_preview
        self.keeps_trailers_after_magic_comma: Final = is_preview
        self.omits_parentheses_after_split_index: Final = is_preview
        self.omits_parentheses_around_unbreakable: Final = is_preview
        self.splits_async_parameters_first: Final = is_preview
        self.splits_displays_symmetrically: Final = is_preview
        self.wraps_commented_expressions: Final = is_preview
        # Its splits at delimiters.
        self.hugs_comparators: Final = is_preview
        self.keeps_commented_expressions_whole: Final = is_preview
        self.keeps_dict_keys_whole: Final = is_preview
        self.splits_commented_chains: Final = is_preview
        self.splits_strings_at_newlines: Final = is_preview

        # Ruff's style: how tokens are spelled.
        self.formats_fstring_fields: Final = is_ruff  # and counts quotes to choose one
        self.aligns_all_docstrings: Final = is_ruff  # doctests and odd tabs included
        self.can_format_examples: Final = is_ruff  # with `docstring_code_format`
        self.keeps_type_comments: Final = is_ruff  # `#type:x` only gains `# `
        self.keeps_cell_options: Final = is_ruff  # Quarto's `#| echo: false`
        self.has_zero_width_marks: Final = is_ruff

        # Ruff's style: what stands between statements.
        self.spaces_by_statements: Final = is_ruff  # and has no docstring in an `if`
        self.joins_any_ellipsis_in_stubs: Final = is_ruff  # `if x: ...`
        self.has_statement_directives: Final = is_ruff  # none works in an expression

        # Ruff's style: how statements are split.
        self.splits_by_groups: Final = is_ruff
        # Black makes two. Ruff makes one, but may change its own result a few times.
        self.most_passes: Final = 6 if is_ruff else 2


BLACK: Final = Style(is_preview=False, is_ruff=False)
BLACK_PREVIEW: Final = Style(is_preview=True, is_ruff=False)
RUFF: Final = Style(is_preview=False, is_ruff=True)


def style_of(options: Options) -> Style:
    if options.style == "ruff":
        return RUFF
    return BLACK_PREVIEW if options.preview else BLACK
