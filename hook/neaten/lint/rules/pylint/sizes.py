"""Functions that have too much of something. Each is counted as Ruff counts it."""

from collections.abc import Iterator

from neaten.lint.file import File
from neaten.lint.questions.definitions import (
    FUNCTION,
    STATIC_METHOD,
    function_kind,
    is_overload,
    is_override,
)
from neaten.lint.questions.flow import blocks_of
from neaten.lint.registry import Option, outside_stubs, rule
from neaten.lint.sieves.statements import functions_with_blocks
from neaten.syntax.view import (
    For,
    Function,
    If,
    Match,
    Node,
    Parameter,
    Return,
    Try,
    With,
)

MAX_RETURNS = Option("pylint.max-returns", 6)
MAX_BRANCHES = Option("pylint.max-branches", 12)
MAX_STATEMENTS = Option("pylint.max-statements", 50)
MAX_PARAMETERS = Option("pylint.max-args", 5)
MAX_POSITIONAL = Option(
    "pylint.max-positional-args", -1
)  # unset: that of all parameters


def _check(file: File, function: Function, what: str, count: int, limit: int) -> None:
    if count > limit:
        file.report(function.name_span, f"it has {count} {what}; the limit is {limit}")


def _statements(function: Function, enters_functions: bool = False) -> Iterator[Node]:
    waiting = function.body
    for statement in waiting:
        yield statement
        is_entered = enters_functions and isinstance(statement, Function)
        for block in (
            [statement.last_part().children] if is_entered else blocks_of(statement)
        ):
            waiting += block


@rule("too-many-return-statements", "PLR0911", on=Function)
def too_many_returns(file: File, function: Function) -> None:
    """With many ways out, it is hard to say what a function gives. A table may serve.

    Flagged [pylint.max-returns=1]:
        def sign(number):
            if number < 0: return "-"
            return "+"
    Fine [pylint.max-returns=1]:
        def sign(number):
            return "-" if number < 0 else "+"
    """
    count = len(function.find(Return, is_local=True))
    _check(file, function, "returns", count, file.option(MAX_RETURNS))


@rule("too-many-branches", "PLR0912")
def too_many_branches(file: File) -> None:
    """Each branch is a case to keep in mind. Split the function. Each clause of an
    `if`, a loop or a `match` counts, and each after a `try`.

    Flagged [pylint.max-branches=2]:
        def send(jobs):
            for job in jobs:
                if job.is_ready: job.start()
                else: job.wait()
    Fine [pylint.max-branches=2]:
        def send(jobs):
            for job in jobs:
                if job.is_ready: job.start()
    """
    limit = file.option(MAX_BRANCHES)
    for function in functions_with_blocks(file, limit + 1):
        count = sum(
            len(blocks_of(each)) - isinstance(each, Try)
            for each in _statements(function)
            if not isinstance(each, With)
        )
        _check(file, function, "branches", count, limit)


@rule("too-many-statements", "PLR0915", on=Function)
def too_many_statements(file: File, function: Function) -> None:
    """A long function does several things. Give each a function and a name.

    Flagged [pylint.max-statements=2]:
        def main():
            load()
            convert()
            save()
    Fine [pylint.max-statements=2]:
        def main():
            load()
            convert()
            return save()
    """
    limit = file.option(MAX_STATEMENTS)
    if function.end - function.start > limit:
        count = sum(map(_weight, _statements(function, enters_functions=True)))
        _check(file, function, "statements", count, limit)


def _weight(statement: Node) -> int:
    if isinstance(statement, Try):
        return (
            len(blocks_of(statement))
            + (len(statement.handlers) > 1)
            + bool(statement.finally_block)
        )
    if isinstance(statement, If):
        return len(statement.branches)
    if isinstance(statement, Match):
        return 1 + len(statement.cases)
    return 0 if isinstance(statement, For | Return) else 1


def _check_parameters(
    file: File, function: Function, parameters: list[Parameter], what: str, limit: int
) -> None:
    """Those that go unused do not count, nor `self`, `*args` and `**options`."""
    if (
        len(parameters) > limit
        and not is_overload(file, function)
        and not is_override(file, function)
    ):
        count = sum(
            not each.stars and not file.is_dummy(each.name) for each in parameters
        )
        has_receiver = function_kind(file, function) not in (FUNCTION, STATIC_METHOD)
        _check(file, function, what, count - has_receiver, limit)


@rule("too-many-parameters", "PLR0913", on=Function, only=outside_stubs)
def too_many_parameters(file: File, function: Function) -> None:
    """Many parameters are hard to remember and to pass on. Those that belong together
    can be one object. An `@override` has no choice, and is let be.

    Flagged:
        def draw(left, top, width, height, colour, border): pass
    Fine:
        def draw(box, colour, border): pass
    """
    _check_parameters(
        file, function, function.parameters, "parameters", file.option(MAX_PARAMETERS)
    )


@rule("too-many-positional-parameters", "PLR0917", on=Function, only=outside_stubs)
def too_many_positional(file: File, function: Function) -> None:
    """In a long row of arguments, two are easily swapped. After a `*`, callers must
    name them.

    Flagged:
        def draw(left, top, width, height, colour, border): pass
    Fine:
        def draw(left, top, width, height, *, colour, border): pass
    """
    limit = file.option(MAX_POSITIONAL)
    limit = file.option(MAX_PARAMETERS) if limit < 0 else limit
    _check_parameters(
        file, function, function.positional, "positional parameters", limit
    )
