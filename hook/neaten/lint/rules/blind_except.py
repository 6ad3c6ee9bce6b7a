"""BLE: catching every exception."""

from neaten.lint.file import File
from neaten.lint.questions.flow import blocks_of, catches_all, raises_in
from neaten.lint.questions.inference import truth_of
from neaten.lint.questions.loggers import log_method
from neaten.lint.registry import rule
from neaten.syntax.view import Call, ExpressionStatement, Handler, Node, Try


@rule("catch-exception-or-base-exception", "BLE001", on=Handler)
def blind_except(file: File, handler: Handler) -> None:
    """Catching `Exception` hides bugs along with the failure that was expected.

    Name what can go wrong, or else raise it again, or log it with its traceback.

    Flagged:
        try: config = load()
        except Exception: config = {}
    Fine:
        import logging
        try: config = load()
        except Exception: logging.exception("no config")
    """
    if caught := catches_all(file, handler):
        if not _raises_again(handler) and not _logs_it(file, handler.body):
            file.report(
                caught, f"catching {caught.text} hides bugs: name what can go wrong"
            )


def _raises_again(handler: Handler) -> bool:
    """Or raises another, with this one as its cause."""
    name = handler.target.text if handler.target else ""
    return any(
        not statement.exception or name in [part.text for part in statement.children]
        for statement in raises_in(handler.body)
    )


def _logs_it(file: File, body: list[Node]) -> bool:
    for statement in body:
        call = statement.value if isinstance(statement, ExpressionStatement) else None
        if isinstance(call, Call) and _logs_traceback(file, call):
            return True
        if not isinstance(statement, Try):
            if any(_logs_it(file, block) for block in blocks_of(statement)):
                return True
    return False


def _logs_traceback(file: File, call: Call) -> bool:
    method = log_method(file, call)
    wanted = call.argument("exc_info") if method else None
    return method == "exception" or (
        wanted is not None and truth_of(file, wanted) is not False
    )
