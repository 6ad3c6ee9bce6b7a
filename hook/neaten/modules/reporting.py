"""Turning a file's broken references into findings, in whatever text it has by now."""

from neaten.codes import BROKEN_IMPORT
from neaten.lint.diagnostics import Diagnostics, Problem
from neaten.lint.linter import Linter
from neaten.lint.options import BY_HAND, FileFacts, LintOptions
from neaten.modules.references import Broken, references_in, where_it_must_hold
from neaten.text.edits import Cause


def report_broken(
    linter: Linter, broken: tuple[Broken, ...], diagnostics: Diagnostics
) -> None:
    """A bare `noqa` on an import that used to work is there for another rule."""
    model = linter.bind_names(diagnostics.tree, LintOptions(), FileFacts())
    references = references_in(model)
    is_named = BROKEN_IMPORT.encode() in diagnostics.tree.tokens.text
    for reference, message, was_there in broken:
        for node in where_it_must_hold(model, reference, references.get(reference, [])):
            cause = Cause(BROKEN_IMPORT, message, node.start, node.end)
            cause.fix_level = BY_HAND
            if was_there and not is_named:
                diagnostics.problems.append(Problem(cause, None))
            else:
                diagnostics.add(Problem(cause, None))
