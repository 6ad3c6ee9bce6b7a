"""TID: imports that a project bans."""

from collections.abc import Callable, Iterator
from functools import partial

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import delete, insert, replace, token_after
from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.questions.generics import is_evaluated
from neaten.lint.questions.imports import BANNED_AT_TOP, full_name, import_of
from neaten.lint.questions.laziness import (
    BAN_LAZY,
    REQUIRE_LAZY,
    declared_lazy,
    is_lazy,
    is_within,
    may_be_lazy,
    selects,
)
from neaten.lint.questions.modules import absolute_name
from neaten.lint.registry import Option, outside_stubs, rule
from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts, scopes
from neaten.syntax.view import AnyImport, Attribute, Generator, ImportFrom, Node, Span

Bans = tuple[tuple[str, tuple[tuple[str, str], ...]], ...]

BANNED = Option[Bans]("flake8-tidy-imports.banned-api", ())
MORE_BANNED = Option[Bans]("flake8-tidy-imports.extend-banned-api", ())
BANNED_RELATIVE = Option("flake8-tidy-imports.ban-relative-imports", "parents")


def _matches(
    file: File, statement: AnyImport, is_wanted: Callable[[str], bool]
) -> Iterator[tuple[Node, str]]:
    """The statement if its module is wanted; else those of its names that are."""
    prefix = ""
    if isinstance(statement, ImportFrom):
        module = absolute_name(file, statement.module)
        if is_wanted(module):
            yield statement, module
            return
        prefix = f"{module}."
    for alias in statement.aliases:
        if is_wanted(name := prefix + alias.name):
            yield alias, name


def _keyword(file: File, statement: AnyImport) -> Span:
    """Its first word, with the blanks after that."""
    following = token_after(file, statement.start) + 1
    return Span(statement.start, file.tree.tokens.start(following))


@rule("banned-api", "TID251")
def banned_api(file: File) -> None:
    """The project's config bans this module or member, and says what to use instead.

    Flagged [flake8-tidy-imports.banned-api={"os.system": {"msg": "Use subprocess."}}]:
        import os
        os.system("make")
    Flagged [flake8-tidy-imports.banned-api={"xml": {"msg": "Use defusedxml."}}]:
        from xml.dom import minidom
    Fine [flake8-tidy-imports.banned-api={"xml": {"msg": "Use defusedxml."}}]:
        import xmlrpc
    """
    bans = dict(file.option(BANNED) + file.option(MORE_BANNED))
    if not bans:
        return
    found = [
        (node, next(ban for ban in bans if is_within(name, ban)))
        for statement in file.module.find(AnyImport)
        for node, name in _matches(file, statement, partial(selects, tuple(bans)))
    ]
    for node, name in found + _attributes(file, tuple(bans)):
        advice = " ".join(dict(bans[name]).get("msg", "").split())
        file.report(node, f"the config bans {name}: {advice}".removesuffix(": "))


def _attributes(file: File, names: tuple[str, ...]) -> list[tuple[Node, str]]:
    """Each `a.b` that stands for one of these."""
    found: dict[Node, str] = {}
    for binding in file.model.bindings_of(bk.ANY_IMPORT):
        prefix = absolute_name(file, binding.origin) + "."
        if any(name.startswith(prefix) for name in names):
            for read in file.reads(binding):
                node = read.parent
                while isinstance(node, Attribute):
                    if (name := absolute_name(file, file.resolve(node))) in names:
                        found[node] = name
                    node = node.parent
    return list(found.items())


@rule("relative-imports", "TID252", on=ImportFrom, fix=UNSAFE)
def relative_imports(file: File, statement: ImportFrom) -> None:
    """To follow `..`, a reader must know where the file is. It breaks if that moves.

    With `flake8-tidy-imports.ban-relative-imports = "all"`, one dot counts too. The fix
    is unsafe because it tells the package's name from the folders.

    Flagged [dotted_package="shop.web"]:
        from ..prices import total
    Fixed:
        from shop.prices import total
    Fine:
        from .prices import total
    """
    module = statement.module
    if not module.startswith("." if file.option(BANNED_RELATIVE) == "all" else ".."):
        return
    name, fix = absolute_name(file, module), None
    if all(map(str.isidentifier, name.split("."))):
        tokens = file.tree.tokens
        first = last = token_after(file, statement.start) + statement.is_lazy
        while tokens.text_of(last) != b"import":
            last += 1
        fix = replace(Span(tokens.end(first), tokens.start(last)), f" {name} ")
    file.report(statement, "write an absolute import", fix)


@rule("banned-module-level-imports", "TID253")
def banned_module_level_imports(file: File) -> None:
    """The project's config says that this is slow to load. Import it where it is used.

    Flagged [flake8-tidy-imports.banned-module-level-imports=["scipy"]]:
        from scipy import stats
    Fine [flake8-tidy-imports.banned-module-level-imports=["scipy"]]:
        def fit():
            from scipy import stats
    """
    banned = file.option(BANNED_AT_TOP)
    for statement in file.module.body if banned else ():
        if isinstance(statement, AnyImport):
            for node, name in _matches(file, statement, partial(selects, banned)):
                file.report(node, f"the config bans importing {name} at the top level")


@rule("lazy-import-mismatch", "TID254", fix=UNSAFE, only=outside_stubs)
def lazy_import_mismatch(file: File) -> None:
    """The project's config says which imports are `lazy`, so that a program starts
    sooner; and which are not, since loading them does something.

    Before Python 3.15, this counts only in a file that sets `__lazy_modules__`. The fix
    is unsafe because it changes when the module runs.

    Flagged [target=15, flake8-tidy-imports.require-lazy="all"]:
        import json
    Fixed:
        lazy import json
    Flagged [flake8-tidy-imports.ban-lazy={"include": "all", "exclude": ["json"]}]:
        __lazy_modules__ = ["plugins"]
        import plugins
    Fine [target=15, flake8-tidy-imports.require-lazy=["json"]]:
        def load():
            import json
    """
    required, banned = file.option(REQUIRE_LAZY), file.option(BAN_LAZY)
    has_keyword = file.target_version >= 15
    if not (required or banned) or not (has_keyword or declared_lazy(file)[0]):
        return
    for statement in filter(partial(may_be_lazy, file), file.module.find(AnyImport)):
        aliases = statement.aliases
        lazy = {alias for alias in aliases if is_lazy(file, statement, alias)}
        for selector, must_be_lazy in ((required, True), (banned, False)):
            for node, name in _matches(file, statement, partial(selects, selector)):
                if (
                    (aliases[0] if node == statement else node) in lazy
                ) != must_be_lazy:
                    fix = _eager(file, statement)
                    if must_be_lazy and has_keyword and len(aliases) == 1:
                        fix = insert(statement.start, "lazy ")
                    manner = "lazily" if must_be_lazy else "eagerly"
                    file.report(node, f"the config has {name} imported {manner}", fix)


def _eager(file: File, statement: AnyImport) -> Fix | None:
    is_own = statement.is_lazy and len(statement.aliases) == 1
    return delete(_keyword(file, statement)) if is_own else None


@rule("lazy-import-immediately-resolved", "TID255", fix=UNSAFE, only=outside_stubs)
def lazy_import_immediately_resolved(file: File) -> None:
    """The module reads this name as it loads, so the lazy import saves nothing.

    The fix is unsafe because it changes the order in which modules run.

    Flagged [target=15]:
        lazy import enum
        class Level(enum.Enum): ...
    Fixed:
        import enum
        class Level(enum.Enum): ...
    Fine [target=15]:
        lazy import json
        def load(text):
            return json.loads(text)
    """
    if b"lazy" not in file.source:
        return
    for binding in file.model.bindings_of(bk.ANY_IMPORT):
        alias, statement = import_of(file, binding)
        is_required = selects(file.option(REQUIRE_LAZY), full_name(alias, binding))
        if is_lazy(file, statement, alias) and not is_required:
            for read in file.reads(binding):
                if file.binding(read) is binding and _runs_at_once(file, read):
                    message = f"{binding.name} is imported lazily, but read at once"
                    file.report(read, message, _eager(file, statement))


def _runs_at_once(file: File, node: Node) -> bool:
    later = contexts.CONDITIONAL | contexts.HANDLER | contexts.POSTPONED
    if file.is_in(node, later) or not is_evaluated(file, node):
        return False
    scope = file.scope(node)
    while scope.parent and scope.kind not in (scopes.FUNCTION, scopes.LAMBDA):
        if scope.kind == scopes.COMPREHENSION and isinstance(
            file.node(scope.node), Generator
        ):
            return False
        scope = scope.parent
    return scope.kind == scopes.BUILTINS
