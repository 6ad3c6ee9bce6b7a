"""Where imports stand."""

import re

from neaten.lint.editing import indentation, replace, starts_line
from neaten.lint.file import File
from neaten.lint.options import SAFE
from neaten.lint.registry import rule
from neaten.syntax.view import (
    AnnotatedAssignment,
    AnyImport,
    Assignment,
    AugmentedAssignment,
    Call,
    Delete,
    ExpressionStatement,
    If,
    Import,
    Match,
    Name,
    Node,
    String,
    Subscript,
    Try,
    With,
)

# Code that must run before an import, since it decides what the import does.
PREPARING_CALLS = frozenset("""
    matplotlib.use os.putenv os.unsetenv pytest.importorskip site.addsitedir
    os.environ.clear os.environ.pop os.environ.popitem os.environ.setdefault
    os.environ.update sys.path.append sys.path.clear sys.path.extend sys.path.insert
    sys.path.pop sys.path.remove sys.path.reverse sys.path.sort
    """.split())


@rule("multiple-imports-on-one-line", "E401", on=Import, fix=SAFE)
def multiple_imports_on_one_line(file: File, statement: Import) -> None:
    """With a line for each module, imports are easier to find, sort and merge.

    Flagged:
        import json, os.path as paths
    Fixed:
        import json
        import os.path as paths
    Fine:
        from os import getcwd, sep
    """
    aliases = statement.aliases
    if len(aliases) > 1:
        keywords = "lazy import" if statement.is_lazy else "import"
        is_alone = starts_line(file, statement)
        between = f"\n{indentation(file, statement)}" if is_alone else "; "
        text = between.join(f"{keywords} {alias.text}" for alias in aliases)
        file.report(statement, "import one module a line", replace(statement, text))


@rule("module-import-not-at-top-of-file", "E402")
def module_import_not_at_top_of_file(file: File) -> None:
    """Readers look for a module's imports at its top; in a notebook, at that of a cell.

    A docstring, dunders, conditional code, and changes to `sys.path` or `os.environ`
    may come first.

    Flagged:
        LIMIT = 10
        import json
    Fine:
        import sys
        sys.path.insert(0, "vendor")
        import toolkit
    """
    body = file.module.body
    while body and not isinstance(body[-1], AnyImport):
        body.pop()
    is_late = has_docstring = False
    for index, statement in enumerate(body):
        if isinstance(statement, AnyImport):
            if is_late:
                file.report(statement, "this import belongs at the top of the file")
        elif not is_late:
            may_be_docstring = not index or (
                file.options.follows_flake8 and not has_docstring
            )
            if may_be_docstring and _is_string(statement):
                has_docstring = True
            else:
                is_late = not _may_precede_imports(file, statement)


def _is_string(statement: Node) -> bool:
    return isinstance(statement, ExpressionStatement) and isinstance(
        statement.value, String
    )


def _may_precede_imports(file: File, statement: Node) -> bool:
    if isinstance(statement, ExpressionStatement):
        value = statement.value
        if isinstance(value, Name):  # a notebook's magic is masked as `____`
            return bool(file.facts.cells) and not value.name.strip("_")
        return (
            isinstance(value, Call) and file.resolve(value.function) in PREPARING_CALLS
        )
    if isinstance(statement, Assignment | Delete):
        targets = statement.targets
    elif isinstance(statement, AnnotatedAssignment | AugmentedAssignment):
        targets = [statement.target]
    else:
        return isinstance(statement, If | Try | With | Match)
    if isinstance(statement, AugmentedAssignment):
        if file.resolve(statement.target) == "sys.path":
            return True
    elif re.fullmatch(r"__\w*__", targets[0].text):
        return not isinstance(statement, Delete)
    return any(
        isinstance(target, Subscript) and file.resolve(target.value) == "os.environ"
        for target in targets
    )
