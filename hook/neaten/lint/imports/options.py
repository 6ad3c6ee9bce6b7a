"""The choices that shape a block of imports."""

from typing import Final, Literal

from neaten.records import Record
from neaten.style.options import Options

FUTURE: Final = "future"
STANDARD_LIBRARY: Final = "standard-library"
THIRD_PARTY: Final = "third-party"
FIRST_PARTY: Final = "first-party"
LOCAL_FOLDER: Final = "local-folder"
SECTIONS = (FUTURE, STANDARD_LIBRARY, THIRD_PARTY, FIRST_PARTY, LOCAL_FOLDER)
AUTOMATIC: Final = -1  # two blank lines before a definition, and otherwise one


class RequiredImport(Record):
    module: str  # what follows `from`; empty for a plain import
    name: str
    alias: str = ""

    def full_name(self) -> str:
        dot = "." if self.module.strip(".") else ""
        return self.module + dot + self.name

    def __str__(self) -> str:
        start = f"from {self.module} " if self.module else ""
        return f"{start}import {self.name}{' as ' if self.alias else ''}{self.alias}"


class ImportOptions(Record):
    """The defaults are Ruff's. A field that has a key in either tool has its name."""

    dialect: Literal["ruff", "isort"] = "ruff"
    skips_file: bool = False
    style: Literal["black", "ruff"] | None = None  # that the file is formatted in

    # Where first-party modules are looked for. The paths are absolute.
    source_roots: tuple[str, ...] = ()
    namespace_packages: tuple[str, ...] = ()
    detect_same_package: bool = True

    # Sections.
    section_order: tuple[str, ...] = SECTIONS
    default_section: str = THIRD_PARTY
    known: tuple[tuple[str, str], ...] = ()  # a glob and its section; the first wins
    target_version: int | None = 11  # whose standard library; None takes them all
    knows_standard_library: bool = True  # isort's can be replaced
    no_sections: bool = False
    forced_separate: tuple[str, ...] = ()
    headings: tuple[tuple[str, str], ...] = ()  # a section and its whole comment

    # Which names share a statement.
    force_single_line: bool = False
    single_line_exclusions: tuple[str, ...] = ()
    combine_as_imports: bool = False

    # Order.
    order_by_type: bool = True
    classes: tuple[str, ...] = ()
    constants: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    case_sensitive: bool = False
    force_sort_within_sections: bool = False
    force_to_top: tuple[str, ...] = ()
    from_first: bool = False
    length_sort: bool = False
    length_sort_straight: bool = False
    reverse_relative: bool = False

    # Blank lines.
    no_lines_before: tuple[str, ...] = ()
    lines_after_imports: int = AUTOMATIC
    lines_between_types: int = 0
    lines_between_sections: int = 1
    ensure_newline_before_comments: bool = True

    # Wrapping.
    line_length: int = 88
    tab_width: int = 4
    split_on_trailing_comma: bool = True
    force_wrap_aliases: bool = False
    keeps_wrapping: bool = False  # of each statement whose names stay as they are

    required_imports: tuple[RequiredImport, ...] = ()

    # Only isort has these.
    append_only: bool = False
    force_alphabetical_sort_within_sections: bool = False
    force_grid_wrap: int = 0
    group_by_package: bool = False
    honor_case_in_force_sorted_sections: bool = False
    include_trailing_comma: bool = True
    lexicographical: bool = False
    multi_line_output: int = 3
    no_inline_sort: bool = False
    only_sections: bool = False
    sort_relative_in_force_sorted_sections: bool = False
    star_first: bool = False


def beside_formatter(options: ImportOptions, style: Options) -> ImportOptions:
    """Give up what the formatter would undo, so that the two never take turns."""
    is_ruff = style.style == "ruff"
    # Black's style settles the blank lines after imports, and Ruff's also allows two.
    keeps_two = is_ruff and options.lines_after_imports >= 2
    # What the formatter wraps gets a trailing comma. If the sorter would join it again,
    # the two must measure a line alike.
    respects_comma = options.split_on_trailing_comma and not options.force_single_line
    measures_alike = is_ruff and style.line_length == options.line_length
    agrees_on_wrapping = (style.magic_trailing_comma and respects_comma) or (
        measures_alike
        and (style.magic_trailing_comma or not options.force_wrap_aliases)
    )
    return options._replace(
        lines_after_imports=2 if keeps_two else AUTOMATIC,
        ensure_newline_before_comments=True,
        style=style.style,
        keeps_wrapping=options.keeps_wrapping or not agrees_on_wrapping,
    )
