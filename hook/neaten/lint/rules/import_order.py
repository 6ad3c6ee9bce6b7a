"""I: the order of imports."""

from neaten.lint.diagnostics import Fix
from neaten.lint.file import File
from neaten.lint.imports.options import ImportOptions
from neaten.lint.imports.sorter import find_unsorted
from neaten.lint.options import SAFE
from neaten.lint.registry import rule
from neaten.syntax.view.base import Span


@rule("unsorted-imports", "I001", fix=SAFE, spans_lines=True, reads_names=False)
def unsorted_imports(file: File) -> None:
    """Imports in one order are easy to scan, and seldom conflict in a merge.

    The standard library comes first, then other packages, then the project's own.
    Ruff's or isort's config can ask for another order.

    Flagged:
        import requests
        from os import sep, getcwd
        import json
    Fixed:
        import json
        from os import getcwd, sep

        import requests
    Fine:
        import setup_paths  # isort: skip
        import json
    """
    options = file.options.imports or ImportOptions(
        line_length=file.options.line_length, target_version=file.target_version
    )
    for block in find_unsorted(
        file.tree, options, file.facts.is_first_party, file.is_stub
    ):
        fix = None
        if block.fix:
            fix = Fix([block.fix])
            fix.drops_comments = True  # none but the heading of a section that is gone
        file.report(Span(block.start, block.end), "these imports are out of order", fix)


@rule("missing-required-import", "I002", fix=SAFE, reads_names=False)
def missing_required_import(file: File) -> None:
    """The project's config asks for an import in every file, and this one lacks it.

    Flagged [isort.required-imports=["from __future__ import annotations"]]:
        import json
    Fixed:
        from __future__ import annotations
        import json
    Fine [isort.required-imports=["from __future__ import annotations"]]:
        # A file with no code needs none.
    """
    options = file.options.imports
    if options is None or not options.required_imports:
        return
    if file.facts.cells or file.facts.path.endswith(".ipynb"):
        return  # a cell is no module
    from neaten.lint.imports.required import find_missing

    for required, position, text in find_missing(file.tree, options, file.is_stub):
        fix = Fix([(position, position, text)])
        file.report(Span(0, 0), f"the config requires `{required}`", fix)
