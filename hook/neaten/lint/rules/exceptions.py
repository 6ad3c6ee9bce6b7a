"""TRY: how exceptions are raised and caught."""

from itertools import takewhile

from neaten.lint.editing import replace
from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.questions.flow import blocks_of
from neaten.lint.questions.loggers import log_method
from neaten.lint.questions.remembering import remembered
from neaten.lint.registry import rule
from neaten.semantic import binding_kinds as bk
from neaten.syntax.view import (
    Attribute,
    Boolean,
    Break,
    Call,
    Continue,
    Handler,
    If,
    Keyword,
    Name,
    Node,
    Raise,
    Return,
    Try,
    Unary,
)

NO_TYPE_ERRORS = tuple("""
    ArithmeticError AssertionError AttributeError BufferError EOFError Exception
    ImportError LookupError MemoryError NameError ReferenceError RuntimeError
    SyntaxError SystemError ValueError
    """.split())


def _raising(name: Node) -> Raise | None:
    """The statement that raises this class, or a new instance of it."""
    parent = name.parent
    if isinstance(parent, Call) and parent.function == name:
        name, parent = parent, parent.parent
    return parent if isinstance(parent, Raise) and parent.exception == name else None


@rule(
    "raise-exception-or-base-exception", "TRY002", names=("BaseException", "Exception")
)
def raises_base_class(file: File, name: Node) -> None:
    """Callers can catch a plain `Exception` only by catching everything.

    Raise a builtin that fits, or a class of your own.

    Flagged:
        raise Exception("no such user")
    Fine:
        raise LookupError("no such user")
    """
    if (statement := _raising(name)) and (exception := statement.exception):
        file.report(exception, "raise a narrower class, which callers can catch alone")


@rule("type-check-without-type-error", "TRY004", names=NO_TYPE_ERRORS)
def wrong_class_for_type(file: File, name: Node) -> None:
    """For a value of the wrong type, callers expect `TypeError`.

    Flagged:
        if not isinstance(port, int):
            raise ValueError("the port must be a number")
    Fine:
        if not isinstance(port, int) or port < 0:
            raise ValueError("the port must be a positive number")
    """
    statement = _raising(name)
    if statement and isinstance(choice := statement.parent, If):
        if statement in _reached_by_type(file, choice):
            file.report(statement, "raise TypeError for a value of the wrong type")


@remembered
def _reached_by_type(file: File, choice: If) -> set[Node]:
    """Its statements to which nothing but tests of a type lead."""
    outer = choice.parent
    reached: set[Node] = set()
    for test, block in choice.branches:
        if test and not _tests_type(file, test):
            break
        reached.update(takewhile(lambda each: not _may_jump(each), block.statements))
    is_nested = reached and isinstance(outer, If) and not _tests_type(file, outer.test)
    return set() if is_nested else reached


def _tests_type(file: File, test: Node) -> bool:
    if isinstance(test, Boolean | Unary):
        return all(_tests_type(file, operand) for operand in test.children)
    return isinstance(test, Call) and file.resolve(test.function) in (
        "callable",
        "isinstance",
        "issubclass",
    )


def _may_jump(statement: Node) -> bool:
    return isinstance(statement, Return | Break | Continue) or any(
        _may_jump(inner) for block in blocks_of(statement) for inner in block
    )


@rule("verbose-raise", "TRY201", match="raise $NAME", fix=UNSAFE)
def raises_by_name(file: File, statement: Raise, name: Node) -> None:
    """A bare `raise` passes on what was caught, and adds no line to its traceback.

    Flagged:
        try: save()
        except OSError as error:
            undo()
            raise error
    Fixed:
        try: save()
        except OSError as error:
            undo()
            raise
    Fine:
        try: save()
        except OSError as error:
            raise error from None
    """
    binding = file.binding(name) if isinstance(name, Name) else None
    if (
        binding
        and binding.kind == bk.EXCEPTION
        and binding.scope == file.scope(name).number
    ):
        handler = file.node(binding.node).parent
        if handler and statement.enclosing(Try) == handler.parent:
            file.report(
                name, "a bare raise is enough here", replace(statement, "raise")
            )


@rule("useless-try-except", "TRY203", on=Try)
def only_raises_again(file: File, statement: Try) -> None:
    """Handlers that only raise again change nothing. Remove them.

    Flagged:
        try: save()
        except OSError: raise
    Fine:
        try: save()
        except KeyboardInterrupt: raise
        except BaseException: undo()
    """
    handlers = statement.handlers
    if all(map(_raises_at_once, handlers)):
        for handler in handlers:
            file.report(handler, "this handler only raises the exception again")


def _raises_at_once(handler: Handler) -> bool:
    first = handler.body[0]
    if not isinstance(first, Raise) or first.cause:
        return False
    exception, target = first.exception, handler.target
    return not exception or (target is not None and exception.text == target.text)


@rule("redundant-exception-in-logging-message", "TRY401")
def exception_logged_twice(file: File) -> None:
    """`logger.exception` adds the exception by itself, so the log would have it twice.

    Flagged:
        try: save()
        except OSError as error:
            logger.exception("cannot save: %s", error)
    Fine:
        try: save()
        except OSError as error:
            logger.exception("cannot save %s", error.filename)
    """
    for binding in file.model.bindings_of(bk.EXCEPTION):
        for read in file.reads(binding) if binding.is_read else ():
            if file.binding(read) is binding and _is_logged(file, read):
                file.report(read, "the log gets this exception anyway")


def _is_logged(file: File, part: Node) -> bool:
    """Is it in a positional argument of `exception`, and not just for an attribute?"""
    while (parent := part.parent) and not isinstance(parent, Attribute | Handler):
        if isinstance(parent, Call) and not isinstance(part, Keyword):
            if log_method(file, parent) == "exception":
                return True
        part = parent
    return False
