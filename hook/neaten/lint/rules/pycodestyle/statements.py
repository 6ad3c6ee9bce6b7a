"""Statements that PEP 8 advises against."""

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import delete, indentation, replace, starts_line
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.types import type_arguments, typing_member
from neaten.lint.registry import rule
from neaten.lint.sieves.text import tokens_of_kind
from neaten.semantic import binding_kinds as bk
from neaten.semantic import scopes
from neaten.syntax import token_kinds as tk
from neaten.syntax.view import (
    AnnotatedAssignment,
    Assignment,
    Function,
    Handler,
    Lambda,
    List,
    Name,
    Node,
    Raise,
    Span,
    Subscript,
)

EMPTY_BODY = (tk.ELLIPSIS, tk.NEWLINE)


@rule("multiple-statements-on-one-line-colon", "E701")
def multiple_statements_on_one_line_colon(file: File) -> None:
    """A body on the line of its colon is easily overlooked. Formatting moves it.

    Flagged:
        if ready: start()
    Fine:
        class Marker: ...
    """
    tokens = file.tree.tokens
    for colon in tokens_of_kind(file, tk.BLOCK_COLON, not_before=tk.NEWLINE):
        owner = file.node(file.tree.smallest_around(colon))
        is_stub = (tokens.kind(colon + 1), tokens.kind(colon + 2)) == EMPTY_BODY
        if not is_stub and not isinstance(owner, Function):
            file.report(owner.token_span(colon), "put the body on a line of its own")


@rule("multiple-statements-on-one-line-semicolon", "E702")
def multiple_statements_on_one_line_semicolon(file: File) -> None:
    """A statement after a semicolon is easily overlooked. Formatting moves it.

    Flagged:
        stop(); start()
    Fine:
        print("stop; start")
    """
    for semicolon in tokens_of_kind(file, tk.SEMICOLON, not_before=tk.NEWLINE):
        file.report(
            file.module.token_span(semicolon), "give each statement its own line"
        )


@rule("useless-semicolon", "E703", fix=SAFE)
def useless_semicolon(file: File) -> None:
    """A semicolon at the end of a line does nothing, but hide the output of a cell.

    Flagged:
        start();
    Fixed:
        start()
    Fine:
        stop(); start()
    """
    tokens = file.tree.tokens
    for semicolon in tokens_of_kind(file, tk.SEMICOLON):
        ends_cell = file.facts.cells and tokens.kind(semicolon + 2) == tk.END
        if tokens.kind(semicolon + 1) == tk.NEWLINE and not ends_cell:
            span = file.module.token_span(semicolon)
            fix = delete(Span(tokens.gap_start(semicolon), span.end))
            file.report(span, "this semicolon does nothing", fix)


@rule("bare-except", "E722", on=Handler)
def bare_except(file: File, handler: Handler) -> None:
    """`except:` also catches Ctrl-C and `SystemExit`. One that raises again is let be.

    Flagged:
        try: save()
        except: pass
    Fine:
        try: save()
        except: raise
    """
    if handler.types is None and not any(
        isinstance(each, Raise) and not each.exception for each in handler.body
    ):
        keyword = Span(handler.start, handler.start + len("except"))
        file.report(keyword, "this also catches Ctrl-C: name the exceptions")


@rule("lambda-assignment", "E731", on=Lambda, fix=UNSAFE)
def lambda_assignment(file: File, function: Lambda) -> None:
    """A `def` gives the function its name, where tracebacks would say `<lambda>`.

    In a class, an annotated one is let be: it may be the default of a field.

    Flagged:
        double = lambda size: size * 2
    Fixed:
        def double(size):
            return size * 2
    Fine:
        handlers["double"] = lambda size: size * 2
    """
    statement = function.parent
    if not isinstance(statement, Assignment | AnnotatedAssignment):
        return
    is_annotated = isinstance(statement, AnnotatedAssignment)
    target, *rest = statement.children
    if not isinstance(target, Name) or rest[is_annotated:] != [function]:
        return
    is_plain = not is_annotated and function.outer is function
    is_field = is_annotated and file.scope(statement).kind == scopes.CLASS
    if is_field or (file.options.follows_flake8 and not is_plain):
        return
    fix = _to_definition(file, statement, target, function)
    file.report(statement, f"define '{target.name}' with 'def'", fix)


def _to_definition(
    file: File, statement: Node, name: Name, function: Lambda
) -> Fix | None:
    declared = file.binding(name)  # a `def` would contradict an earlier `name: type`
    while declared and declared.kind != bk.ANNOTATION:
        declared = declared.previous
    is_followed = file.tree.kind_after(statement.index) != tk.NEWLINE
    signature = _signature(file, statement, function)
    if declared or is_followed or not signature or not starts_line(file, statement):
        return None
    body = function.body.outer_text
    if "\n" in body and function.outer is not function and body == function.body.text:
        body = f"({body})"  # it relied on the parentheses around the lambda
    indent = indentation(file, statement)
    inner = indent + ("\t" if "\t" in indent else "    ")
    return replace(statement, f"def {name.name}{signature}:\n{inner}return {body}")


def _signature(file: File, statement: Node, function: Lambda) -> str | None:
    """With the types of a `Callable` annotation. None if those would be lost."""
    header = file.text(Span(function.start, function.body.outer.start))
    parameters = header.removeprefix("lambda").rpartition(":")[0].strip()
    if not isinstance(statement, AnnotatedAssignment):
        return f"({parameters})"
    annotation = statement.annotation
    if not isinstance(annotation, Subscript) or not (
        typing_member(file, annotation.value) == "Callable"
        or file.resolve(annotation.value) == "collections.abc.Callable"
    ):
        return None
    types, returned = type_arguments(annotation)[0], type_arguments(annotation)[-1]
    if isinstance(types, List):
        names = [parameter.name for parameter in function.parameters]
        if parameters != ", ".join(names) or len(names) != len(types.elements):
            return None
        pairs = zip(names, types.elements, strict=True)
        parameters = ", ".join(f"{name}: {kind.text}" for name, kind in pairs)
    return f"({parameters}) -> {returned.text}"
