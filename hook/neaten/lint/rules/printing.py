"""T20: prints left in the code."""

from neaten.lint.editing import delete_statement
from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.questions.values import is_none
from neaten.lint.registry import rule
from neaten.syntax.view import Call, ExpressionStatement, Node


def _report_if_to_console(file: File, call: Call, stream: Node | None) -> None:
    if (
        not stream
        or is_none(stream)
        or file.resolve(stream) in ("sys.stdout", "sys.stderr")
    ):
        statement = call.parent
        fix = (
            delete_statement(file, statement)
            if isinstance(statement, ExpressionStatement)
            else None
        )
        file.report(call.function, "remove this print, or log instead", fix)


@rule("print", "T201", calls="print", fix=UNSAFE)
def print_call(file: File, call: Call) -> None:
    """A `print` is often left from debugging, and unlike a log it has no off switch.

    Flagged:
        total = sum(prices)
        print("total", total)
    Fixed:
        total = sum(prices)
    Fine:
        print("total", total, file=report)
    """
    _report_if_to_console(file, call, call.argument("file"))


@rule("pprint", "T203", calls="pprint.pprint", fix=UNSAFE)
def pprint_call(file: File, call: Call) -> None:
    """A `pprint` is nearly always left over from debugging. To keep it, log `pformat`.

    Flagged:
        from pprint import pprint
        pprint(settings)
    Fixed:
        from pprint import pprint
    Fine:
        from pprint import pformat
        logger.debug(pformat(settings))
    """
    _report_if_to_console(file, call, call.argument("stream", 1))
