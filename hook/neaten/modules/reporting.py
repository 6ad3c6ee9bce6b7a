"""Turning a file's broken references into findings, in whatever text it has by now."""

from neaten.codes import BROKEN_IMPORT
from neaten.lint.diagnostics import Diagnostics
from neaten.lint.linter import Linter
from neaten.lint.options import FileFacts, LintOptions
from neaten.modules.references import Reference, references_in, where_it_must_hold
from neaten.text.edits import Cause


def report_broken(
    linter: Linter,
    messages: tuple[tuple[Reference, str], ...],
    diagnostics: Diagnostics,
) -> None:
    model = linter.bind_names(diagnostics.tree, LintOptions(), FileFacts())
    references = references_in(model)
    for reference, message in messages:
        for node in where_it_must_hold(model, reference, references.get(reference, [])):
            diagnostics.report(Cause(BROKEN_IMPORT, message, node.start, node.end), [])
