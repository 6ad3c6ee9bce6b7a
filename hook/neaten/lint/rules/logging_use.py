"""LOG: mistakes with the logging module."""

from neaten.lint.editing import delete_items, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.inference import truth_of
from neaten.lint.questions.loggers import LOG_FUNCTIONS, LOG_METHODS, log_method
from neaten.lint.registry import rule
from neaten.syntax.view import Attribute, Call, Handler, Literal, Name, Node


@rule("direct-logger-instantiation", "LOG001", calls="logging.Logger", fix=UNSAFE)
def logger_outside_tree(file: File, call: Call) -> None:
    """A logger that is made by hand has no parent, so no configuration reaches it.

    Flagged:
        import logging
        log = logging.Logger("app")
    Fixed:
        import logging
        log = logging.getLogger("app")
    Fine:
        import logging
        class Journal(logging.Logger): ...
    """
    function = call.function
    has_level = call.unpacks or call.argument("level", 1)  # getLogger takes none
    fix = None if has_level else rewrite(file, function, "logging.getLogger")
    file.report(function, "get a logger from logging.getLogger", fix)


@rule("file-path-as-logger-name", "LOG002", calls="logging.getLogger", fix=UNSAFE)
def logger_named_by_path(file: File, call: Call) -> None:
    """Loggers nest by the dots in their names. Named by a path, one is outside its
    package's logger.

    Flagged:
        import logging
        log = logging.getLogger(__file__)
    Fixed:
        import logging
        log = logging.getLogger(__name__)
    Fine:
        import logging
        log = logging.getLogger("app.files")
    """
    name = call.argument("name", 0)
    if isinstance(name, Name) and file.resolve(name) in ("__file__", "__cached__"):
        file.report(name, "name the logger by __name__", replace(name, "__name__"))


@rule(
    "logging-exception-outside-except-handler",
    "LOG004",
    methods="exception",
    calls="logging.exception",
    fix=UNSAFE,
)
def exception_outside_handler(file: File, call: Call) -> None:
    """Where no exception is being handled, the traceback reads `NoneType: None`.

    Flagged:
        if not rows: log.exception("no rows")
    Fixed:
        if not rows: log.error("no rows")
    Fine:
        try: save()
        except OSError: log.exception("not saved")
    """
    if log_method(file, call) and not call.enclosing(Handler):
        method = call.function
        fix = (
            replace(method.name_span, "error")
            if isinstance(method, Attribute)
            else None
        )
        file.report(call, "outside an except clause, call error", fix)


@rule(
    "logging-exception-with-falsy-exc-info",
    "LOG007",
    methods="exception",
    calls="logging.exception",
)
def exception_without_traceback(file: File, call: Call) -> None:
    """Less its traceback, `exception` is `error` under a misleading name.

    Flagged:
        log.exception("not saved", exc_info=False)
    Fine:
        log.exception("not saved", exc_info=is_verbose)
    """
    wish = call.argument("exc_info")
    if wish and truth_of(file, wish) is False and log_method(file, call):
        file.report(call, "to log no traceback, call error")


@rule("logging-warn-constant", "LOG009", names="logging.WARN", fix=SAFE)
def warn_level(file: File, name: Node) -> None:
    """`WARN` is an undocumented name of the level `WARNING`.

    Flagged:
        import logging
        log.setLevel(logging.WARN)
    Fixed:
        import logging
        log.setLevel(logging.WARNING)
    Fine:
        log.setLevel(Level.WARN)
    """
    fix = rewrite(file, name, "logging.WARNING")
    file.report(name, "write WARNING in place of WARN", fix)


@rule(
    "logging-exc-info-outside-except-handler",
    "LOG014",
    methods=LOG_METHODS,
    calls=LOG_FUNCTIONS,
    fix=UNSAFE,
)
def traceback_outside_handler(file: File, call: Call) -> None:
    """Where no exception is being handled, `exc_info=True` logs `NoneType: None`.

    Flagged:
        log.warning("no rows", exc_info=True)
    Fixed:
        log.warning("no rows")
    Fine:
        log.warning("no rows", exc_info=error)
    """
    keyword = call.keyword("exc_info")
    if keyword and isinstance(keyword.value, Literal) and truth_of(file, keyword.value):
        if log_method(file, call) and not call.enclosing(Handler):
            fix = delete_items(file, call.children[1:], [keyword])
            file.report(keyword, "outside an except clause, there is no traceback", fix)


@rule("root-logger-call", "LOG015", calls=LOG_FUNCTIONS)
def root_logger(file: File, call: Call) -> None:
    """The root logger's records do not say where they come from, and cannot be turned
    down on their own. The first such call also configures logging for everyone.

    Flagged:
        import logging
        logging.info("ready")
    Fine:
        import logging
        logging.getLogger(__name__).info("ready")
    """
    file.report(call, "this writes to the root logger: use one of your own")
