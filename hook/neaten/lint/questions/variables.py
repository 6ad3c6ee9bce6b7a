"""Local variables that nothing reads."""

from neaten.lint.file import File
from neaten.lint.questions.remembering import remembered
from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts, scopes
from neaten.semantic.scopes import Binding
from neaten.syntax.view import Assignment, Collection, Node, Starred

# Debuggers and test runners look for these among a frame's locals.
READ_BY_TOOLS = (
    "__debuggerskip__",
    "__traceback_info__",
    "__traceback_supplement__",
    "__traceback_hide__",
    "__tracebackhide__",
)


def must_be_read(file: File, binding: Binding) -> bool:
    scope = file.model.scopes[binding.scope]
    return not (
        binding.is_declared
        or scope.calls_locals
        or file.is_dummy(binding.name)
        or binding.name in READ_BY_TOOLS
    )


@remembered
def unread_locals(file: File) -> list[Binding]:
    kinds = bk.ASSIGNMENT | bk.NAMED | bk.WITH_TARGET
    unread = file.model.unread(kinds, scopes.FUNCTION)
    return [binding for binding in unread if must_be_read(file, binding)]


def is_unpacked(file: File, name: Node) -> bool:
    """`a, b = pair` must take both, where `a, b = 1, 2` is two assignments."""
    if not isinstance(name.parent, Collection | Starred):
        return False
    if file.is_in(name, contexts.PATTERN):
        return False
    assignment = name.enclosing(Assignment)
    return assignment is None or not all(
        isinstance(part, Collection) for part in assignment.children
    )
