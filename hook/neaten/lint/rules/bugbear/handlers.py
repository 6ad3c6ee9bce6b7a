"""Raising exceptions, and the clauses of `try`."""

from collections.abc import Iterator

from neaten.lint.editing import delete_items
from neaten.lint.file import File
from neaten.lint.options import SAFE
from neaten.lint.patterns.matcher import dotted_name
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.flow import blocks_of, caught_by, raises_in
from neaten.lint.questions.remembering import remembered
from neaten.lint.registry import rule
from neaten.lint.sieves.shapes import having
from neaten.syntax.view import (
    Attribute,
    Binary,
    Break,
    Call,
    Collection,
    Continue,
    FString,
    Handler,
    Literal,
    Loop,
    Name,
    Node,
    Raise,
    Return,
    Starred,
    Subscript,
    Try,
    Tuple,
)


@rule("jump-statement-in-finally", "B012", on=Try)
def jump_in_finally(file: File, statement: Try) -> None:
    """A `return`, `break` or `continue` that leaves `finally` discards any exception.

    Flagged:
        def load():
            try:
                rows = read()
            finally:
                return rows
    Fine:
        try:
            read()
        finally:
            for stream in streams:
                if stream.closed:
                    continue
    """
    if block := statement.finally_block:
        for jump in _jumps_out_of(block.statements, (Return, Break, Continue)):
            file.report(jump, "leaving `finally` here discards any exception")


def _jumps_out_of(body: list[Node], kinds: tuple[type, ...]) -> Iterator[Node]:
    for statement in body:
        if isinstance(statement, kinds):
            yield statement
        blocks = blocks_of(statement)
        if isinstance(statement, Try) and statement.finally_block:
            blocks.pop()  # it is checked as a `finally` of its own
        for index, block in enumerate(blocks):
            is_loop_body = index == 0 and isinstance(statement, Loop)
            yield from _jumps_out_of(block, (Return,) if is_loop_body else kinds)


@remembered
def _caught_tuples(file: File) -> list[tuple[Handler, Tuple]]:
    return [
        (handler, types)
        for handler in having(file, Handler, (Tuple,))
        if isinstance(types := handler.types, Tuple)
    ]


@rule("redundant-tuple-in-exception-handler", "B013", fix=SAFE, needs=_caught_tuples)
def tuple_of_one(file: File) -> None:
    """One class needs no tuple, and the comma suggests that another went missing.

    Flagged:
        try: load()
        except (OSError,): retry()
    Fixed:
        try: load()
        except OSError: retry()
    Fine:
        try: load()
        except (*TRANSIENT,): retry()
    """
    for _, types in _caught_tuples(file):
        elements = types.elements
        if len(elements) == 1 and not isinstance(elements[0], Starred):
            fix = rewrite(file, types, "$ONLY", only=elements[0])
            file.report(types, "one exception needs no tuple", fix)


@rule("duplicate-handler-exception", "B014", fix=SAFE, needs=_caught_tuples)
def caught_twice_in_clause(file: File) -> None:
    """One clause names a class twice. The second may be a slip for another.

    Flagged:
        try: load()
        except (OSError, KeyError, OSError): retry()
    Fixed:
        try: load()
        except (OSError, KeyError): retry()
    Fine:
        try: load()
        except (OSError, KeyError): retry()
    """
    for _, types in _caught_tuples(file):
        elements = types.elements
        firsts = {dotted_name(each): each for each in reversed(elements)}
        repeats = [
            each
            for each in elements
            if (name := dotted_name(each)) and firsts[name] != each
        ]
        if not repeats:
            continue
        if len(elements) - len(repeats) == 1:
            fix = rewrite(file, types, "$ONLY", only=elements[0])
        else:
            fix = delete_items(file, elements, repeats)
        file.report(types, f"this names {dotted_name(repeats[0])} twice", fix)


@rule("raise-literal", "B016")
def raise_literal(file: File) -> None:
    """Only an exception can be raised: this raises `TypeError`, and loses the message.

    Flagged:
        raise "no such user"
    Fine:
        raise LookupError("no such user")
    """
    for statement in having(file, Raise, (Literal, FString)):
        if isinstance(value := statement.exception, Literal | FString):
            file.report(value, "a literal cannot be raised: wrap it in an exception")


@rule("duplicate-try-block-exception", "B025", on=Try)
def caught_by_two_clauses(file: File, statement: Try) -> None:
    """The first clause that names a class gets it, so a later one never does.

    Flagged:
        try: load()
        except OSError: retry()
        except (KeyError, OSError): give_up()
    Fine:
        try: load()
        except OSError: retry()
        except KeyError: give_up()
    """
    handlers = statement.handlers
    seen: set[str] = set()
    for handler in handlers if len(handlers) > 1 else ():
        named = {dotted_name(each): each for each in reversed(caught_by(handler))}
        for name in seen.intersection(named) - {""}:
            file.report(named[name], f"an earlier clause catches {name}")
        seen.update(named)


@rule("except-with-empty-tuple", "B029", needs=_caught_tuples)
def catches_nothing(file: File) -> None:
    """`except ():` catches nothing at all. Name the exceptions.

    Flagged:
        try: load()
        except (): retry()
    Fine:
        try: load()
        except OSError: retry()
    """
    for handler, types in _caught_tuples(file):
        if not types.elements:
            file.report(handler, "an empty tuple catches nothing")


@rule("except-with-non-exception-classes", "B030", on=Handler)
def catches_no_class(file: File, handler: Handler) -> None:
    """`except` takes a class or a tuple of them. `A or B` catches only `A`, and a list
    raises `TypeError` once an exception comes.

    Flagged:
        try: load()
        except OSError or KeyError: retry()
    Fine:
        try: load()
        except (OSError, *TRANSIENT) + EXTRA: retry()
    """
    waiting = caught_by(handler)
    while waiting:
        part = waiting.pop()
        if isinstance(part, Name | Attribute | Subscript | Call):
            continue
        if isinstance(part, Starred):
            value = part.value
            waiting += value.elements if isinstance(value, Collection) else [value]
        elif isinstance(part, Binary) and part.operator == "+":
            for side in part.children:
                waiting += side.elements if isinstance(side, Tuple) else [side]
        else:
            file.report(part, "except takes only classes, or a tuple of them")


@rule("raise-without-from-inside-except", "B904", on=Handler)
def raise_without_cause(file: File, handler: Handler) -> None:
    """Without `from`, the traceback reads as if the handler itself had failed.

    Add `from error` to show the cause, or `from None` to hide it.

    Flagged:
        try: port = int(text)
        except ValueError:
            raise UsageError("no port")
    Fine:
        try: port = int(text)
        except ValueError as error:
            raise UsageError("no port") from error
    """
    target = handler.target
    for statement in raises_in(handler.body):
        exception = statement.exception
        if (
            exception
            and not statement.cause
            and not (target and exception.text == target.text)
        ):
            file.report(
                statement, "say what caused this, with `from error` or `from None`"
            )
