"""D: docstrings."""

from neaten.lint.file import File
from neaten.lint.questions.calls import is_listed
from neaten.lint.questions.definitions import uncalled
from neaten.lint.registry import Option, rule
from neaten.lint.sieves.text import odd_string_statements
from neaten.syntax.view import Class, Function, Module, String

IGNORED_DECORATORS = Option[tuple[str, ...]]("pydocstyle.ignore-decorators", ())


@rule("empty-docstring", "D419")
def empty_docstring(file: File) -> None:
    """An empty docstring tells nothing, and hides the one that a method would inherit.

    Flagged:
        def close():
            " "
    Fine:
        def close():
            "Release the socket."
    """
    ignored = file.option(IGNORED_DECORATORS)
    for statement in odd_string_statements(file):
        string, owner = statement.value, statement.parent
        if not isinstance(string, String) or string.value.strip():
            continue
        if isinstance(owner, Module | Class | Function) and owner.docstring == string:
            decorators = owner.decorators if isinstance(owner, Function) else []
            if not any(is_listed(file, uncalled(each), ignored) for each in decorators):
                file.report(string, "this docstring is empty")
