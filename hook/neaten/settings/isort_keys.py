"""isort's keys, with its defaults and its profiles."""

from typing import Any

Keys = dict[str, Any]


def _all(names: str, default: object) -> Keys:
    return dict.fromkeys(names.split(), default)


# Each has the name and the meaning of a field of `ImportOptions`.
PLAIN: Keys = {
    **_all(
        """
        append_only case_sensitive combine_as_imports ensure_newline_before_comments
        force_alphabetical_sort_within_sections force_single_line
        force_sort_within_sections from_first group_by_package
        honor_case_in_force_sorted_sections include_trailing_comma length_sort
        length_sort_straight lexicographical no_inline_sort no_sections only_sections
        reverse_relative sort_relative_in_force_sorted_sections split_on_trailing_comma
        star_first
        """,
        False,
    ),
    **_all("classes constants variables", []),
    **_all("force_to_top forced_separate single_line_exclusions", []),
    "force_grid_wrap": 0,
    "line_length": 79,
    "lines_after_imports": -1,
    "lines_between_sections": 1,
    "lines_between_types": 0,
    "order_by_type": True,
}
# With another value, isort accepts blocks that we would change.
OTHER_ORDERS: Keys = {
    **_all("combine_straight_imports dedup_headings honor_noqa reverse_sort", False),
    **_all("length_sort_sections separate_packages treat_comments_as_code", []),
    "indented_import_headings": True,
    "sort_order": "natural",
    "treat_all_comments_as_code": False,
}
# With another value, isort does more than we do.
EXTRA_WORK: Keys = {
    **_all("combine_star float_to_top force_adds ignore_comments", False),
    **_all("remove_redundant_aliases sort_reexports", False),
    "lines_before_imports": -1,
    "remove_imports": [],
}
# By number and by name. Any other mode is written as the third is.
WRAP_MODES = {"0": 0, "GRID": 0, "4": 4, "VERTICAL_GRID": 4, "5": 5, "6": 5}
WRAP_MODES["VERTICAL_GRID_GROUPED"] = 5
SKIPPED = """
    .bzr .direnv .eggs .git .hg .mypy_cache .nox .pants.d .pytype .svn .tox .venv
    __pypackages__ _build buck-out build dist node_modules venv
    """.split()
ALPHABETICAL: Keys = {
    **_all("force_alphabetical_sort_within_sections from_first no_sections", True),
    "lines_between_types": 1,
}

_HANGING: Keys = {"multi_line_output": 3, "include_trailing_comma": True}
_BLACK: Keys = {
    **_HANGING,
    **_all("ensure_newline_before_comments split_on_trailing_comma", True),
    "line_length": 88,
}
_ONE_A_LINE = _all("force_single_line force_sort_within_sections lexicographical", True)
PROFILES: dict[str, Keys] = {
    "appnexus": {
        **_BLACK,
        **_all("force_sort_within_sections reverse_relative", True),
        "sort_relative_in_force_sorted_sections": True,
        "order_by_type": False,
        "sections": "FUTURE,STDLIB,THIRDPARTY,FIRSTPARTY,APPLICATION,LOCALFOLDER",
        "no_lines_before": "LOCALFOLDER",
    },
    "attrs": {**_HANGING, "lines_after_imports": 2, "lines_between_types": 1},
    "black": _BLACK,
    "django": {**_HANGING, "multi_line_output": 5, "combine_as_imports": True},
    "google": {
        **_ONE_A_LINE,
        "group_by_package": True,
        "line_length": 1000,
        "order_by_type": False,
        "single_line_exclusions": "collections.abc,six.moves,typing,typing_extensions",
    },
    "hug": {**_HANGING, "line_length": 100},
    "open_stack": _ONE_A_LINE,
    "plone": {**_BLACK, "force_alphabetical_sort": True, "force_single_line": True},
    "pycharm": {"multi_line_output": 3, "force_grid_wrap": 2, "lines_after_imports": 2},
    "wemake": {**_HANGING, "line_length": 80},
}
