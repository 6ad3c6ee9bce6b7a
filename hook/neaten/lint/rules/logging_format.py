"""G: the arguments of logging calls."""

from neaten.lint.editing import at_level, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.inference import type_of
from neaten.lint.questions.loggers import (
    LOG_FUNCTIONS,
    LOG_METHODS,
    log_method,
    method_span,
)
from neaten.lint.registry import rule
from neaten.syntax.view import (
    Attribute,
    Binary,
    Call,
    Dict,
    FString,
    Function,
    Handler,
    Keyword,
    Literal,
    Node,
    String,
)

RECORD_FIELDS = frozenset("""
    args asctime created exc_info exc_text filename funcName levelname levelno lineno
    message module msecs msg name pathname process processName relativeCreated
    stack_info thread threadName
    """.split())
LAZILY = "pass the values as arguments, for logging to fill in"


def _message(file: File, call: Call) -> Node | None:
    method = log_method(file, call)
    return call.argument("msg", 1 if method == "log" else 0) if method else None


@rule("logging-str-format", "G001", methods=LOG_METHODS, calls=LOG_FUNCTIONS)
def message_by_format(file: File, call: Call) -> None:
    """`format` does its work even if the record is dropped, and hides the template from
    tools that group records by it.

    A logger is the `logging` module, an import that `logger-objects` lists, or a
    variable with a name such as `log` or `app_logger`.

    Flagged:
        log.debug("took {} s".format(seconds))
    Flagged [logger-objects=["app.journal"]]:
        from app import journal
        journal.debug("took {} s".format(seconds))
    Fine:
        log.debug("took %s s", seconds)
    """
    message = _message(file, call)
    if isinstance(message, Call) and isinstance(method := message.function, Attribute):
        if method.name == "format" and isinstance(method.value, Literal):
            file.report(message, f"in place of format, {LAZILY}")


@rule("logging-percent-format", "G002", methods=LOG_METHODS, calls=LOG_FUNCTIONS)
def message_by_percent(file: File, call: Call) -> None:
    """Logging applies `%` itself, and only to the records that it keeps.

    Flagged:
        log.debug("took %s s" % seconds)
    Fine:
        log.debug("took %s s", seconds)
    """
    message = _message(file, call)
    if isinstance(message, Binary) and message.operator == "%":
        file.report(message, f"in place of %, {LAZILY}")


@rule("logging-string-concat", "G003", methods=LOG_METHODS, calls=LOG_FUNCTIONS)
def message_by_plus(file: File, call: Call) -> None:
    """`+` does its work even if the record is dropped, and raises on what is no string.

    Flagged:
        log.log(level, "reading " + path)
    Fine:
        log.log(level + 10, "reading %s", path)
    """
    message = _message(file, call)
    if isinstance(message, Binary) and message.operator == "+":
        file.report(message, f"in place of +, {LAZILY}")


@rule("logging-f-string", "G004", methods=LOG_METHODS, calls=LOG_FUNCTIONS)
def message_by_f_string(file: File, call: Call) -> None:
    """An f-string is built even if the record is dropped, and hides the template from
    tools that group records by it.

    Flagged:
        log.debug(f"took {seconds} s")
    Fine:
        parser.error(f"took {seconds} s")
    """
    message = _message(file, call)
    if isinstance(message, FString) and not message.is_template:
        file.report(message, f"in place of an f-string, {LAZILY}")


@rule("logging-warn", "G010", methods="warn", calls="logging.warn", fix=SAFE)
def warn_method(file: File, call: Call) -> None:
    """`warn` is a deprecated name of `warning`.

    Some other libraries' loggers have only `warn`. So, unlike Ruff's, the fix is unsafe
    unless the logger plainly comes from `logging`.

    Flagged:
        log.warn("disk is full")
    Fixed:
        log.warning("disk is full")
    Fine:
        import warnings
        warnings.warn("disk is full")
    """
    if not log_method(file, call):
        return
    function = call.function
    if isinstance(function, Attribute):
        origin = file.resolve(function.value) or type_of(file, function.value)
        level = SAFE if origin.partition(".")[0] == "logging" else UNSAFE
        fix = at_level(replace(function.name_span, "warning"), level)
    else:
        fix = rewrite(file, function, "logging.warning", from_imports=True)
    file.report(method_span(call), "write warning in place of warn", fix)


@rule("logging-extra-attr-clash", "G101", methods=LOG_METHODS, calls=LOG_FUNCTIONS)
def extra_hides_field(file: File, call: Call) -> None:
    """Logging raises KeyError if `extra` has a key that the record has too.

    Flagged:
        log.info("saved", extra={"filename": path})
    Flagged:
        log.info("saved", extra=dict(name=title))
    Fine:
        log.info("saved", extra={"target": path})
    """
    keyword = call.keyword("extra")
    if keyword is None or not log_method(file, call):
        return
    extra = keyword.value
    keys: list[tuple[Node, str | None]] = []
    if isinstance(extra, Dict):
        keys = [(key, key.value) for key, _ in extra.entries if isinstance(key, String)]
    elif isinstance(extra, Call) and file.resolve(extra.function) == "dict":
        keys = [(each, each.name) for each in extra.keywords]
    for place, name in keys:
        if name in RECORD_FIELDS:
            file.report(place, f"a log record has its own '{name}': rename this key")


def _current_exc_info(file: File, call: Call) -> Keyword | None:
    """The argument by which a logging call in a handler asks for what was caught."""
    keyword = call.keyword("exc_info")
    if keyword is None or not log_method(file, call):
        return None
    value = keyword.value
    is_current = value.text == "True" or (
        isinstance(value, Call) and file.resolve(value.function) == "sys.exc_info"
    )
    handler, function = call.enclosing(Handler), call.enclosing(Function)
    is_handling = handler and not (function and function.start > handler.start)
    return keyword if is_current and is_handling else None


@rule("logging-error-with-exc-info", "G201", methods="error", calls="logging.error")
def error_with_traceback(file: File, call: Call) -> None:
    """`exception` is the name for an error that comes with its traceback.

    Flagged:
        try: save()
        except OSError: log.error("not saved", exc_info=True)
    Fine:
        try: save()
        except OSError: log.error("not saved", exc_info=is_verbose)
    """
    if _current_exc_info(file, call):
        file.report(method_span(call), "call exception, which adds the traceback")


@rule(
    "logging-redundant-exc-info", "G202", methods="exception", calls="logging.exception"
)
def exception_with_traceback(file: File, call: Call) -> None:
    """`exception` adds the traceback without being asked.

    Flagged:
        try: save()
        except OSError: log.exception("not saved", exc_info=True)
    Fine:
        try: save()
        except OSError: log.exception("not saved", exc_info=first_error)
    """
    if keyword := _current_exc_info(file, call):
        file.report(keyword, "this is the default of exception: drop it")
