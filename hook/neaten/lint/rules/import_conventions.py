"""ICN: the usual names of imports."""

from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.questions.conventions import usual_aliases
from neaten.lint.questions.imports import bound_span, full_name, import_of, is_required
from neaten.lint.registry import Option, rule
from neaten.lint.renaming import import_as
from neaten.semantic import binding_kinds as bk
from neaten.syntax.view import ImportFrom

BANNED_ALIASES = Option[tuple[tuple[str, tuple[str, ...]], ...]](
    "flake8-import-conventions.banned-aliases", ()
)
BANNED_FROM = Option[tuple[str, ...]]("flake8-import-conventions.banned-from", ())


@rule("unconventional-import-alias", "ICN001", fix=UNSAFE)
def unconventional_import_alias(file: File) -> None:
    """Some libraries go by one short name everywhere, and readers know them by it.

    `flake8-import-conventions.aliases` replaces the list, and `extend-aliases` adds to
    it. The fix is unsafe because another module may import the old name from this one.

    Flagged:
        import numpy
        grid = numpy.zeros(9)
    Fixed:
        import numpy as np
        grid = np.zeros(9)
    Fine:
        from numpy import zeros
    """
    aliases = usual_aliases(file)
    packages = frozenset(name.partition(".")[0] for name in aliases)
    for binding in file.model.imports_from(packages):
        if binding.kind == bk.FROM_IMPORT and binding.origin not in aliases:
            continue
        alias, _ = import_of(file, binding)
        name = full_name(alias, binding)
        usual = aliases.get(name)
        if usual in (None, alias.as_name or alias.name):
            continue
        if usual and not is_required(file, name, alias.as_name):
            fix = import_as(file, binding, usual) if usual.isidentifier() else None
            file.report(bound_span(file, binding), f"import {name} as {usual}", fix)


@rule("banned-import-alias", "ICN002")
def banned_import_alias(file: File) -> None:
    """The project's config rules out this name for this import.

    Flagged [flake8-import-conventions.banned-aliases={"typing": ["t"]}]:
        import typing as t
    Fine [flake8-import-conventions.banned-aliases={"typing": ["t"]}]:
        import typing
    """
    banned = dict(file.option(BANNED_ALIASES))
    for binding in file.model.bindings_of(bk.ANY_IMPORT) if banned else ():
        if binding.name in banned.get(binding.origin, ()):
            alias, statement = import_of(file, binding)
            if alias.as_name:
                message = (
                    f"the config bans importing {binding.origin} as {binding.name}"
                )
                file.report(statement, message)


@rule("banned-import-from", "ICN003")
def banned_import_from(file: File) -> None:
    """The project's config wants this module's name before each of its members.

    Flagged [flake8-import-conventions.banned-from=["json"]]:
        from json import loads
    Fine [flake8-import-conventions.banned-from=["json"]]:
        import json
    """
    banned = file.option(BANNED_FROM)
    for statement in file.module.find(ImportFrom) if banned else ():
        if statement.module in banned:
            file.report(statement, f"import {statement.module} itself, not its members")
