"""What has no place in the body of a stub's function or class."""

import re

from neaten.lint.editing import delete_statement, replace, siblings
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.definitions import is_placeholder
from neaten.lint.questions.quoted_types import is_quoted_type, unquoted
from neaten.lint.registry import in_stubs, rule
from neaten.lint.sieves.shapes import starting_with
from neaten.syntax.view import (
    Class,
    Constant,
    ExpressionStatement,
    Function,
    Module,
    Pass,
    String,
)


@rule("pass-statement-stub-body", "PYI009", on=Pass, fix=SAFE, only=in_stubs)
def pass_statement_stub_body(file: File, statement: Pass) -> None:
    """A stub marks a body that it leaves out with `...`. `pass` says there is none.

    Flagged [path="a.pyi"]:
        def close() -> None: pass
    Fixed:
        def close() -> None: ...
    Fine:
        def close() -> None: pass
    """
    is_body = isinstance(statement.parent, Function | Class)
    if is_body and len(siblings(file, statement)) == 1:
        file.report(statement, "write '...', not 'pass'", replace(statement, "..."))


@rule("non-empty-stub-body", "PYI010", on=Function, fix=SAFE, only=in_stubs)
def non_empty_stub_body(file: File, function: Function) -> None:
    """Nothing runs or checks the code in a stub, so it only drifts from the real one.

    Flagged [path="a.pyi"]:
        def area(side: int) -> int:
            return side * side
    Fixed:
        def area(side: int) -> int:
            ...
    Fine [path="a.pyi"]:
        def area(side: int) -> int: ...
    """
    first, *others = function.body
    if not others and not is_placeholder(first):
        file.report(first, "in a stub, the body is '...'", replace(first, "..."))


@rule("stub-body-multiple-statements", "PYI048", on=Function, only=in_stubs)
def stub_body_multiple_statements(file: File, function: Function) -> None:
    """A stub gives only the signature. One statement, `...`, is all the body it needs.

    Flagged [path="a.pyi"]:
        def close() -> None:
            flush()
            release()
    Fine [path="a.pyi"]:
        def close() -> None: ...
    """
    if len(function.body) > 1:
        file.report(function.name_span, "in a stub, the body is one '...'")


@rule("pass-in-stub-class-body", "PYI012", on=Pass, fix=SAFE, only=in_stubs)
def pass_in_stub_class_body(file: File, statement: Pass) -> None:
    """A class that has members needs nothing to fill its body.

    Flagged [path="a.pyi"]:
        class Point:
            pass
            x: int
    Fixed:
        class Point:
            x: int
    Fine [path="a.pyi"]:
        class Point:
            pass
    """
    if isinstance(statement.parent, Class) and len(siblings(file, statement)) > 1:
        fix = delete_statement(file, statement)
        file.report(statement, "this class needs no 'pass'", fix)


@rule("ellipsis-in-non-empty-class-body", "PYI013", fix=SAFE)
def ellipsis_in_non_empty_class_body(file: File) -> None:
    """Beside other statements, `...` fills nothing, and hints at members left out.

    Flagged:
        class Point:
            x: int
            ...
    Fixed:
        class Point:
            x: int
    Fine:
        class Marker: ...
    """
    for statement in starting_with(file, ExpressionStatement, (Constant,)):
        if isinstance(statement.parent, Class) and statement.value.text == "...":
            if len(siblings(file, statement)) > 1:
                fix = delete_statement(file, statement)
                file.report(statement, "this class needs no '...'", fix)


@rule("docstring-in-stub", "PYI021", on=(Module, Class, Function), fix=UNSAFE,
      only=in_stubs)  # fmt: skip
def docstring_in_stub(file: File, owner: Module | Class | Function) -> None:
    """The documentation is in the real module. A copy in the stub goes out of date.

    The fix is unsafe because this may be the only copy.

    Flagged [path="a.pyi"]:
        def close() -> None:
            "Release the socket."
    Fixed:
        def close() -> None:
            ...
    Fine:
        def close() -> None:
            "Release the socket."
    """
    if docstring := owner.docstring:
        first, *others = owner.body
        fix = delete_statement(file, first) if others else replace(first, "...")
        file.report(docstring, "a stub has no docstrings", fix)


@rule("quoted-annotation-in-stub", "PYI020", on=String, fix=SAFE, only=in_stubs)
def quoted_annotation_in_stub(file: File, string: String) -> None:
    """A stub never runs, so it can name a class before it defines it, with no quotes.

    Flagged [path="a.pyi"]:
        def root() -> "Node": ...
    Fixed:
        def root() -> Node: ...
    Fine [path="a.pyi"]:
        from typing import Literal
        def kind() -> Literal["node"]: ...
    """
    if is_quoted_type(file, string) and string.index not in file.model.bad_annotations:
        text = unquoted(file, string)
        fix = rewrite(file, string, "$TYPE", type=text) if text else None
        file.report(string, "a type in a stub needs no quotes", fix)


@rule("legacy-type-comment", "PYI033", only=in_stubs)
def legacy_type_comment(file: File) -> None:
    """Type comments were for Python 2, and newer checkers skip them. Annotate instead.

    Flagged [path="a.pyi"]:
        retries = ...  # type: int
    Fine [path="a.pyi"]:
        retries: int  # type: ignore[assignment]
    """
    for comment in file.comments(b"type:"):
        if re.match(r"#\s*type:(?!\s*ignore)[^#]", file.text(comment)):
            file.report(comment, "write an annotation, not a type comment")
