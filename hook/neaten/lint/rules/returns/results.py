"""What a function gives back."""

from typing import NamedTuple

from neaten.lint.file import File
from neaten.lint.questions.remembering import remembered
from neaten.lint.questions.values import is_none
from neaten.syntax.view import (
    Function,
    Node,
    Return,
    Yield,
)


class Results(NamedTuple):
    function: Function
    has_value: bool  # some `return` has one other than None
    is_generator: bool


@remembered
def results_of(file: File, function: Function) -> Results:
    values = (each.value for each in function.find(Return, is_local=True))
    has_value = any(value and not is_none(value) for value in values)
    return Results(function, has_value, bool(function.find(Yield, is_local=True)))


def results_around(file: File, statement: Node) -> Results | None:
    """None outside a function, and in a generator."""
    function = file.node(file.scope(statement).node)
    results = results_of(file, function) if isinstance(function, Function) else None
    return results if results and not results.is_generator else None
