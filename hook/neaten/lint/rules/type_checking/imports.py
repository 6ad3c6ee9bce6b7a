"""Imports on the wrong side of `if TYPE_CHECKING:`."""

from functools import cache
from typing import NamedTuple

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import delete_statement, insert
from neaten.lint.file import File
from neaten.lint.importing import add_import
from neaten.lint.imports.options import (
    FIRST_PARTY,
    LOCAL_FOLDER,
    STANDARD_LIBRARY,
    THIRD_PARTY,
    ImportOptions,
)
from neaten.lint.imports.sections import Sections
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.definitions import last_name
from neaten.lint.questions.imports import bound_span, full_name, import_of, is_required
from neaten.lint.questions.laziness import BAN_LAZY, is_lazy, may_be_lazy, selects
from neaten.lint.questions.remembering import remembered
from neaten.lint.registry import Option, outside_stubs, rule
from neaten.lint.rules.type_checking.moving import in_quotes, into_block, out_of_block
from neaten.lint.rules.type_checking.needs import (
    NEEDED,
    POSTPONES,
    QUOTES,
    UNLESS_QUOTED,
    need_of,
    never_needed,
)
from neaten.lint.sieves.names import guarded_imports
from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts
from neaten.semantic.scopes import Binding, Scope
from neaten.syntax.view import Alias, AnyImport, If, ImportFrom, Node, Pass

STRICT = Option("flake8-type-checking.strict", False)
EXEMPT = Option[tuple[str, ...]](
    "flake8-type-checking.exempt-modules", ("typing", "typing_extensions")
)
UNEVALUATED = contexts.NOT_AT_RUN_TIME | contexts.ANNOTATION


class Misplaced(NamedTuple):
    binding: Binding
    alias: Alias
    evaluated: list[Node]  # its reads that Python evaluates


def _is_last(file: File, binding: Binding) -> bool:
    return file.model.scopes[binding.scope].bindings.get(binding.name) is binding


def _module_of(binding: Binding) -> str:
    """That which its import shares with others: `a` for `import a.b`."""
    if binding.kind == bk.FROM_IMPORT:
        return binding.origin[: -len(binding.word)].removesuffix(".")
    return binding.origin.partition(".")[0]


def _evaluated_reads(file: File, binding: Binding) -> list[Node] | None:
    """Those that quotes would put off. None if the program needs it all the same."""
    model = file.model
    indexes = model.reads_of(binding)
    if not all(model.context(index) & UNEVALUATED for index in indexes):
        return None
    evaluated = []
    for read in map(file.node, indexes):
        need = need_of(file, read)
        if need == UNLESS_QUOTED and (file.option(QUOTES) or file.option(POSTPONES)):
            evaluated.append(read)
        elif need >= UNLESS_QUOTED:
            return None
    return evaluated


@remembered
def _only_for_types(file: File) -> dict[AnyImport, list[Misplaced]]:
    """The imports that run, though only a type checker needs them."""
    candidates = []
    loaded: set[tuple[int, str]] = set()  # each a scope, and a module that it needs
    for binding in file.model.bindings_of(bk.ANY_IMPORT):
        is_guarded = file.model.context(binding.node) & contexts.TYPE_CHECKING
        if binding.is_read and not is_guarded and _is_last(file, binding):
            evaluated = _evaluated_reads(file, binding)
            if evaluated is not None:
                candidates.append((binding, evaluated))
            elif not file.option(STRICT):
                loaded.add((binding.scope, _module_of(binding)))
    found: dict[AnyImport, list[Misplaced]] = {}
    for binding, evaluated in candidates:
        scope: Scope | None = file.model.scopes[binding.scope]
        while scope and (scope.number, _module_of(binding)) not in loaded:
            scope = scope.parent
        if scope is None and not _is_exempt(file, binding):
            alias, statement = import_of(file, binding)
            found.setdefault(statement, []).append(Misplaced(binding, alias, evaluated))
    return found


def _is_exempt(file: File, binding: Binding) -> bool:
    alias, statement = import_of(file, binding)
    name, cells = full_name(alias, binding), file.facts.cells
    return (
        selects(file.option(EXEMPT), name)
        or is_required(file, name, alias.as_name)
        or (file.target_version >= 15 and is_lazy(file, statement, alias))
        or (cells is not None and binding.name in cells.read)
    )


_sections = cache(Sections)


def _party(file: File, module: str) -> str:
    """A section of the project's own making counts as third party."""
    options = file.options.imports or ImportOptions(target_version=file.target_version)
    rank, own_rank = _sections(options).ranks_of(module)
    if rank != own_rank and file.facts.is_first_party(module):
        rank = own_rank
    section = options.section_order[rank % len(options.section_order)]
    if section == LOCAL_FOLDER or module.startswith("."):
        return FIRST_PARTY
    return section if section in (FIRST_PARTY, STANDARD_LIBRARY) else THIRD_PARTY


def _unsilenced(
    file: File, statement: AnyImport, imports: list[Misplaced]
) -> list[Misplaced]:
    return [
        each
        for each in imports
        if not file.is_silenced(bound_span(file, each.binding), statement)
    ]


def _report_only_for_types(file: File, party: str) -> None:
    for statement, imports in _only_for_types(file).items():
        module = statement.module if isinstance(statement, ImportFrom) else ""
        own = [
            each for each in imports if _party(file, module or each.alias.name) == party
        ]
        moving = _unsilenced(file, statement, own)
        fix = _put_off(file, statement, moving) if moving else None
        for binding, alias, _ in own:
            message = f"only a type checker needs {full_name(alias, binding)}"
            message += ": import it under 'if TYPE_CHECKING:'"
            file.report(bound_span(file, binding), message, fix, noqa_at=statement)


def _put_off(file: File, statement: AnyImport, imports: list[Misplaced]) -> Fix | None:
    if file.target_version >= 15 and len(statement.aliases) == 1:
        name = full_name(imports[0].alias, imports[0].binding)
        if may_be_lazy(file, statement) and not selects(file.option(BAN_LAZY), name):
            return insert(statement.start, "lazy ")
    evaluated = [read for each in imports for read in each.evaluated]
    postpones = file.option(POSTPONES)
    if evaluated and postpones:
        annotations = add_import(file, "from __future__ import annotations")
    else:
        annotations = in_quotes(file, evaluated)
    reads = [read for each in imports for read in file.reads(each.binding)]
    first = min(reads, key=lambda read: read.start)
    moved = into_block(file, statement, [each.alias for each in imports], first)
    return annotations + moved if annotations and moved else None


@rule("typing-only-first-party-import", "TC001", fix=UNSAFE, only=outside_stubs)
def typing_only_first_party_import(file: File) -> None:
    """An import of the project's own code that only annotations use costs time at each
    start, and can close a cycle of imports.

    Under `flake8-type-checking`, `strict` reports it even if the module is loaded for
    another name, and `exempt-modules` never does. `runtime-evaluated-base-classes` and
    `runtime-evaluated-decorators` name the libraries that read annotations. With
    `quote-annotations`, or `future-annotations` beside that table, the fix puts off the
    annotations that Python would evaluate. From Python 3.15 on, `lazy` does as well.

    The fix is unsafe because an import can have effects, and code can read annotations.

    Flagged:
        from .orders import Order
        def ship(order: "Order"): ...
    Fixed:
        from typing import TYPE_CHECKING

        if TYPE_CHECKING:
            from .orders import Order
        def ship(order: "Order"): ...
    Fine:
        from .orders import Order, load
        def latest() -> "Order":
            return load()
    """
    _report_only_for_types(file, FIRST_PARTY)


@rule("typing-only-third-party-import", "TC002", fix=UNSAFE, only=outside_stubs)
def typing_only_third_party_import(file: File) -> None:
    """A library that only annotations name is loaded for nothing, and must be installed
    for nothing. The options and the fix are as for TC001.

    Flagged [flake8-type-checking.quote-annotations=True]:
        import typing
        import httpx
        def fetch(client: httpx.Client | None): ...
    Fixed:
        import typing

        if typing.TYPE_CHECKING:
            import httpx
        def fetch(client: "httpx.Client | None"): ...
    Fine [flake8-type-checking.runtime-evaluated-base-classes={"orm.Row": "ambiguous"}]:
        import httpx, orm
        class Job(orm.Row):
            url: "httpx.URL"
    """
    _report_only_for_types(file, THIRD_PARTY)


@rule("typing-only-standard-library-import", "TC003", fix=UNSAFE, only=outside_stubs)
def typing_only_standard_library_import(file: File) -> None:
    """Modules of the standard library take time to load too, which is wasted if only
    annotations name them. The options and the fix are as for TC001.

    Flagged [target=15]:
        from decimal import Decimal
        def total() -> Decimal: ...
    Fixed:
        lazy from decimal import Decimal
        def total() -> Decimal: ...
    Fine:
        from decimal import Decimal
        def total() -> Decimal: ...
    """
    _report_only_for_types(file, STANDARD_LIBRARY)


@rule("runtime-import-in-type-checking-block", "TC004", fix=UNSAFE, only=outside_stubs)
def runtime_import_in_type_checking_block(file: File) -> None:
    """`if TYPE_CHECKING:` never runs, so code that reads this name raises `NameError`.

    Unlike Ruff, we let pass a name that is also bound before the block. The fix is
    unsafe because the import may close a cycle. With
    `flake8-type-checking.quote-annotations`, it quotes annotations instead.

    Flagged:
        import typing
        if typing.TYPE_CHECKING:
            from decimal import Context, Decimal
        ZERO = Decimal(0)
    Fixed:
        import typing
        from decimal import Decimal
        if typing.TYPE_CHECKING:
            from decimal import Context
        ZERO = Decimal(0)
    Fine:
        import typing
        if typing.TYPE_CHECKING:
            from decimal import Decimal
        def total() -> "Decimal": ...
    """
    found: dict[AnyImport, list[Misplaced]] = {}
    for binding in guarded_imports(file, never_needed(file)):
        if (reads := _running_reads(file, binding)) and _is_last(file, binding):
            alias, statement = import_of(file, binding)
            if _is_bound_earlier(file, binding):
                file.is_silenced(bound_span(file, binding), statement)
            else:
                found.setdefault(statement, []).append(Misplaced(binding, alias, reads))
    for statement, imports in found.items():
        moving = [
            each
            for each in _unsilenced(file, statement, imports)
            if not _is_quotable(file, each)
        ]
        fix = (
            out_of_block(file, statement, [each.alias for each in moving])
            if moving
            else None
        )
        for each in imports:
            own = in_quotes(file, each.evaluated) if _is_quotable(file, each) else fix
            message = (
                f"{each.binding.name} is read as the program runs, but not imported"
            )
            file.report(bound_span(file, each.binding), message, own, noqa_at=statement)


def _running_reads(file: File, binding: Binding) -> list[Node]:
    # A module's `__getattr__` may supply what `__all__` lists.
    is_supplied = "__getattr__" in file.model.module().bindings
    return [
        read
        for read in file.reads(binding)
        if need_of(file, read) in (UNLESS_QUOTED, NEEDED)
        and not (is_supplied and file.is_in(read, contexts.EXPORT))
    ]


def _is_bound_earlier(file: File, binding: Binding) -> bool:
    earlier = binding.previous
    while earlier and earlier.kind & ~(bk.OTHER_CELL | bk.UNBOUND):
        if not file.model.context(earlier.node) & contexts.TYPE_CHECKING:
            return True
        earlier = earlier.previous
    return earlier is not None and earlier.kind == bk.OTHER_CELL


def _is_quotable(file: File, misplaced: Misplaced) -> bool:
    return file.option(QUOTES) and all(
        need_of(file, read) == UNLESS_QUOTED for read in misplaced.evaluated
    )


@rule("empty-type-checking-block", "TC005", on=Pass, fix=SAFE)
def empty_type_checking_block(file: File, statement: Pass) -> None:
    """Its last import has gone, and the block now guards nothing.

    Flagged:
        from typing import TYPE_CHECKING
        if TYPE_CHECKING:
            pass
    Fixed:
        from typing import TYPE_CHECKING
    Fine:
        from typing import TYPE_CHECKING
        if TYPE_CHECKING:
            pass
        else:
            import uvloop
    """
    block = statement.parent if file.is_in(statement, contexts.TYPE_CHECKING) else None
    if isinstance(block, If) and len(block.branches) == len(block.body) == 1:
        if last_name(block.test) == "TYPE_CHECKING":
            file.report(
                statement, "remove this empty block", delete_statement(file, block)
            )
