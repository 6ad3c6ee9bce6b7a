"""EM: messages written inside `raise`."""

from neaten.lint.editing import indentation, insert, replace, starts_line
from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.questions.types import typing_member
from neaten.lint.registry import Option, rule
from neaten.syntax.view import (
    Attribute,
    Bytes,
    Call,
    FString,
    Literal,
    Node,
    Raise,
    String,
)

SHORTEST = Option("flake8-errmsg.max-string-length", 0)


def _message_of(file: File, statement: Raise) -> Node | None:
    call = statement.exception
    if not isinstance(call, Call) or typing_member(file, call.function) == "cast":
        return None
    return call.argument("", 0)


def _report(file: File, statement: Raise, message: Node) -> None:
    fix = None
    if starts_line(file, statement) and (name := _free_name(file, statement)):
        margin, text = indentation(file, statement), message.text
        if file.line_of(message) != file.lines.line_of(
            message.end
        ) and not _is_one_string(message):
            text = f"(\n{margin}    {text}\n{margin})"
        fix = insert(statement.start, f"{name} = {text}\n{margin}") + replace(
            message, name
        )
    file.report(
        message, "the traceback will show this twice: assign it to a name first", fix
    )


def _is_one_string(message: Node) -> bool:
    return isinstance(message, String | Bytes | FString) and len(message.parts) == 1


def _free_name(file: File, statement: Raise) -> str:
    """One that means nothing there yet."""
    for name in ("msg", "message", "error_message"):
        binding = file.lookup(name, statement) or file.scope(statement).bindings.get(
            name
        )
        if not binding:
            return name
    return ""


@rule("string-literal-in-exception", "EM101", on=Raise, fix=UNSAFE)
def string_in_raise(file: File, statement: Raise) -> None:
    """A traceback shows the `raise` line and then the message: the same text twice.

    Flagged:
        raise ValueError("the list is empty")
    Fixed:
        msg = "the list is empty"
        raise ValueError(msg)
    Fine [flake8-errmsg.max-string-length=20]:
        raise ValueError("the list is empty")
    """
    message = _message_of(file, statement)
    if isinstance(message, String | Bytes) and len(message.value) >= file.option(
        SHORTEST
    ):
        _report(file, statement, message)


@rule("f-string-in-exception", "EM102", on=Raise, fix=UNSAFE)
def f_string_in_raise(file: File, statement: Raise) -> None:
    """A traceback shows the template and the message, which are easily confused.

    Flagged:
        raise KeyError(f"no user {name}")
    Fixed:
        msg = f"no user {name}"
        raise KeyError(msg)
    Fine:
        raise KeyError(name)
    """
    message = _message_of(file, statement)
    if isinstance(message, FString) and not message.is_template:
        _report(file, statement, message)


@rule("str-format-in-exception", "EM103", on=Raise, fix=UNSAFE)
def format_in_raise(file: File, statement: Raise) -> None:
    """A traceback shows the call of `format` as well as its result. Format it first.

    Flagged:
        raise KeyError("no user {}".format(name))
    Fixed:
        msg = "no user {}".format(name)
        raise KeyError(msg)
    Fine:
        raise KeyError(NO_USER.format(name))
    """
    message = _message_of(file, statement)
    method = message.function if isinstance(message, Call) else None
    if message and isinstance(method, Attribute) and method.name == "format":
        if isinstance(method.value, Literal):
            _report(file, statement, message)
